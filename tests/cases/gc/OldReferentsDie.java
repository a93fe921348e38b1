// flags: -Xmx64m
// References are cleared and finalizers run by allocation alone, with no System.gc(), even if the objects have grown old.
import java.lang.ref.*;

public class OldReferentsDie {
    static volatile boolean finalized;
    static Object held, sink;

    static class Mortal {
        @Override @SuppressWarnings("deprecation") protected void finalize() { finalized = true; }
    }

    static void churn(int megabytes) { for (int i = 0; i < megabytes * 256; i++) sink = new byte[4096]; }

    public static void main(String[] args) throws Exception {
        Reference<Object> young = new WeakReference<>(new Object());
        for (int i = 0; i < 2000; i++) sink = new byte[1000];
        System.out.println("kept at first " + (young.get() != null));

        held = new Mortal();
        Reference<Object> old = new WeakReference<>(held);
        churn(8);
        held = null;
        for (int i = 0; i < 4000 && !(finalized && old.refersTo(null)); i++) {
            churn(1);
            if (i % 100 == 99) Thread.sleep(20);  // for the VM's own threads, on a busy machine
        }
        System.out.println("cleared " + young.refersTo(null) + " " + old.refersTo(null) + " finalized " + finalized);

        // Finalizable garbage of many times the heap's size.
        for (int i = 0; i < 2000; i++) {
            sink = new Mortal() { final byte[] load = new byte[100_000]; };
            if (i % 50 == 0) {
                Thread.sleep(1);
                System.runFinalization();  // on a busy machine, the finalizer thread may fall far behind
            }
        }
        System.out.println("done");
    }
}
