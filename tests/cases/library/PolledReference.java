import java.lang.ref.WeakReference;

/** A hot loop that polls a weak reference sees the collector clear it, and sees System.out change. */
public class PolledReference {
    static volatile Object strong = new Object();

    static void spinOnGet(WeakReference<Object> reference) {
        while (reference.get() != null) {}
    }

    static Object currentOut() { return System.out; }

    public static void main(String[] args) throws Exception {
        WeakReference<Object> reference = new WeakReference<>(strong);
        Thread spinner = new Thread(() -> spinOnGet(reference));
        spinner.start();
        Thread.sleep(300);
        strong = null;
        while (spinner.isAlive()) {
            System.gc();
            spinner.join(10);
        }
        System.out.println("cleared " + reference.get());

        java.io.PrintStream original = System.out;
        int same = 0;
        for (int i = 0; i < 200_000; i++) {
            if (i == 150_000) System.setOut(System.err);
            if (currentOut() == original) same++;
        }
        original.println("same " + same);
    }
}
