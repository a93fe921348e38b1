import java.io.*;
import java.util.concurrent.atomic.AtomicInteger;

// An object becomes finalizable when the constructor of Object has run for it (JLS 12.6.1), or when it is a clone.
@SuppressWarnings("deprecation")
public class UnfinishedObjects {
    static final AtomicInteger finalized = new AtomicInteger();
    static Object last;

    static class Plain {
        Plain(int number) { if (number == 2) throw new IllegalStateException(); }
        Plain() { }
    }

    static class Mortal extends Plain implements Cloneable, Serializable {
        Mortal(int number) { super(checked(number)); }
        Object copy() throws CloneNotSupportedException { return clone(); }
        @Override protected void finalize() { finalized.incrementAndGet(); }
    }

    static int checked(int number) {
        if (number == 1) throw new IllegalStateException();
        return number;
    }

    interface Maker { void make(int round) throws Exception; }

    static void count(String label, int rounds, int expected, Maker maker) throws InterruptedException {
        var worker = new Thread(() -> {
            for (int round = 0; round < rounds; round++) {
                try {
                    maker.make(round);
                } catch (Exception refused) {
                    last = refused;
                }
            }
        });
        worker.start();
        worker.join();
        for (int attempt = 0; attempt == 0 || (attempt < 50 && finalized.get() < expected); attempt++) {
            System.gc();
            System.runFinalization();
            Thread.sleep(10);
        }
        System.out.println(label + ": " + finalized.getAndSet(0));
    }

    public static void main(String[] args) throws Exception {
        count("the shared constructor gets hot", 30_000, 0, round -> last = new Plain(0));
        count("refused before Object()", 10, 0, round -> new Mortal(1));
        count("refused after Object()", 10, 10, round -> new Mortal(2));
        count("never escapes", 20_000, 20_000, round -> new Mortal(0));
        count("cloned", 10, 20, round -> new Mortal(0).copy());
        count("deserialised", 10, 20, round -> {
            var bytes = new ByteArrayOutputStream();
            new ObjectOutputStream(bytes).writeObject(new Mortal(0));
            new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
        });
    }
}
