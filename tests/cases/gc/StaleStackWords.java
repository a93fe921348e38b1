// flags: -Xmx64m
// Calls that have returned leave references all over the stack. They keep nothing alive while the thread allocates,
// waits, spins, or runs Java code that the VM has called.
import java.lang.ref.*;
import java.lang.reflect.*;
import java.util.concurrent.*;

public class StaleStackWords {
    static final byte[] ORIGINAL = new byte[4096];
    static volatile Reference<Object> littered;
    static volatile boolean stop;
    static Object sink;

    static int spread(int depth, Object a, Object b, Object c, Object d, Object e, Object f, Object g, Object h) {
        if (depth == 0) return 0;
        return spread(depth - 1, b, c, d, e, f, g, h, a) + (a == b && c == d && e == f && g == h ? 1 : 0);
    }

    static Reference<Object> spreadNewObject() {
        Object o = new Object();
        Reference<Object> reference = new WeakReference<>(o);
        spread(60, o, o, o, o, o, o, o, o);
        return reference;
    }

    static void litter() { littered = spreadNewObject(); }

    public static boolean diesOnCue() {
        System.gc();
        return littered.refersTo(null);
    }

    static boolean diesDuring(Callable<Object> allocation) throws Exception {
        for (int i = 0; i < 200; i++) sink = allocation.call();  // linking would overwrite the litter
        litter();
        for (int i = 0; i < 1_000_000 && !littered.refersTo(null); i++) sink = allocation.call();
        return littered.refersTo(null);
    }

    static boolean use(Object o) { return spread(20, o, o, o, o, o, o, o, o) != 0 && o != null; }

    // Each turn writes the references anew, just before it allocates.
    static boolean diesThoughUsed() {
        litter();
        for (int i = 0; i < 1_000_000 && use(littered.get()); i++) sink = new byte[4096];
        return littered.refersTo(null);
    }

    static void whileAllocating() throws Exception {
        System.out.println("new " + diesDuring(() -> new byte[4096]));
        System.out.println("large " + diesDuring(() -> new byte[100_000]));
        System.out.println("nested " + diesDuring(() -> new int[2][2][256]));
        System.out.println("clone " + diesDuring(() -> ORIGINAL.clone()));
        System.out.println("reflective " + diesDuring(() -> Array.newInstance(byte.class, 2, 2048)));
        System.out.println("used " + diesThoughUsed());
    }

    static class UsedDirectly { static final boolean DIED = diesOnCue(); }
    static class FoundByName { static final boolean DIED = diesOnCue(); }
    public static class Constructed { final boolean died = diesOnCue(); }

    public static class Base {}
    public static class Derived extends Base {}

    static class Collecting extends ClassLoader {
        boolean died;

        @Override public Class<?> loadClass(String name) throws ClassNotFoundException {
            died = diesOnCue();
            return super.loadClass(name);
        }

        boolean diesWhileDefining(byte[] file) {
            litter();
            defineClass(null, file, 0, file.length);
            return died;
        }
    }

    static void whileTheVmCallsJava() throws Exception {
        Method method = StaleStackWords.class.getMethod("diesOnCue");
        Constructor<Constructed> constructor = Constructed.class.getConstructor();
        for (int round = 0; round < 2; round++) {
            litter();
            System.out.println("invoke " + method.invoke(null));
            litter();
            System.out.println("construct " + constructor.newInstance().died);
            litter();
            System.out.println("walk " + StackWalker.getInstance().walk(frames -> diesOnCue()));
        }
        litter();
        System.out.println("initializer " + UsedDirectly.DIED);
        litter();
        Class.forName("StaleStackWords$FoundByName");
        System.out.println("forName " + FoundByName.DIED);

        byte[] derived = StaleStackWords.class.getResourceAsStream("StaleStackWords$Derived.class").readAllBytes();
        System.out.println("superclass " + new Collecting().diesWhileDefining(derived));
    }

    static Thread startLittering(Runnable body) {
        littered = null;
        Thread thread = new Thread(body);
        thread.start();
        while (littered == null) Thread.yield();
        return thread;
    }

    static void inAnotherThread() throws Exception {
        Object lock = new Object();
        synchronized (lock) {
            Thread blocked = startLittering(() -> { litter(); synchronized (lock) {} });
            while (blocked.getState() != Thread.State.BLOCKED) Thread.yield();
            System.out.println("blocked " + diesOnCue());
        }
        startLittering(() -> { litter(); while (!stop) {} });
        System.out.println("spinning " + diesOnCue());
        stop = true;
    }

    public static void main(String[] args) throws Exception {
        whileAllocating();
        whileTheVmCallsJava();
        inAnotherThread();
    }
}
