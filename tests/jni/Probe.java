// flags: -Xmx64m
import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.concurrent.Callable;

/** Uses each part of JNI through probe.c, which must be on java.library.path. */
public class Probe {
    static class Base {
        String describe() { return "base"; }
    }

    static class Derived extends Base {
        final double weight;

        Derived(float weight, byte factor) { this.weight = weight * factor; }
        @Override String describe() { return "derived " + weight; }
    }

    static long counter = 40;
    boolean flag;
    char letter = 'a';
    float ratio = 0.5f;
    Object link;

    static native int loadedVersion();
    static native String registered(int value);
    static native int overloaded(int value);
    static native int overloaded(String[] values);
    static native int with_odd$n\u00e4me();
    static native void unregister();
    static native void absent();
    static native double manyArguments(byte a, float b, long c, double d, short e, float f, char g, double h, int i,
            float j, boolean k, double l, long m, float n, int o, double p, Object q, float r, int s, double t);
    static native byte narrow(int value);
    static native float half(float value);
    native void changeFields();
    static native String[] callBack();
    static native void changeArrays(int[] kept, double[] discarded, byte[] critical);
    static native void readPastEnd(int[] values);
    static native Object[] fill(Class<?> type, Object first, Object second);
    static native String reverse(String text);
    static native String modifiedUtf8(String text);
    static native void throwNew();
    static native Throwable catchFrom(Runnable action);
    static native void findMissing(int what);
    static native void hold(Object strong, Object weak);
    static native String referenceKinds(Object local);
    static native boolean weakIsCleared();
    static native void release();
    static native String survivesCollections();
    static native ByteBuffer wrapNativeMemory();
    static native int sumDirect(ByteBuffer buffer);
    static native void runOnNativeThread(Runnable action);
    static native void whileLocked(Object lock, Runnable action);
    static synchronized native void synchronizedCall(Runnable action);
    static native Object defineAndFindModule(ClassLoader loader, byte[] bytes);
    static native Object roundTrip(Method method, Field field);

    static String mix(boolean a, byte b, char c, short d, int e, long f, float g, double h, String i) {
        return a + " " + b + " " + c + " " + d + " " + e + " " + f + " " + g + " " + h + " " + i;
    }

    static void show(String label, Callable<Object> action) {
        try {
            System.out.println(label + ": " + action.call());
        } catch (Throwable thrown) {
            System.out.println(label + " threw " + thrown);
        }
    }

    static void fails(String label, Runnable action) {
        show(label, () -> { action.run(); return "no exception"; });
    }

    static void binding() {
        show("version", () -> Integer.toHexString(loadedVersion()));
        show("registered", () -> registered(7));
        show("names", () -> overloaded(1) + " " + overloaded(new String[3]) + " " + with_odd$n\u00e4me());
        unregister();
        fails("unregistered", () -> registered(7));
        fails("absent", Probe::absent);
        show("arguments", () -> manyArguments((byte) -1, 2, 3, 4, (short) -5, 6, '\uffff', 8, -9, 10, true, 12, 1L << 40,
                14, 15, 16, "q", 18, 19, 20));
        show("results", () -> narrow(0x1f0) + " " + half(3));
    }

    static void members() throws Exception {
        Probe probe = new Probe();
        probe.changeFields();
        show("fields", () -> counter + " " + probe.flag + " " + probe.letter + " " + probe.ratio + " " + (probe.link == probe));
        show("calls", () -> Arrays.toString(callBack()));
        ClassLoader loader = new ClassLoader(null) {};
        byte[] bytes = Probe.class.getResourceAsStream("Probe$Base.class").readAllBytes();
        show("defined", () -> defineAndFindModule(loader, bytes) == loader.getUnnamedModule());
        show("reflection", () -> roundTrip(Base.class.getDeclaredMethod("describe"), Probe.class.getDeclaredField("counter")));
    }

    static void arraysAndStrings() {
        int[] kept = {1, 2, 3};
        double[] discarded = {1.5};
        byte[] critical = {1, 2};
        changeArrays(kept, discarded, critical);
        show("arrays", () -> Arrays.toString(kept) + Arrays.toString(discarded) + Arrays.toString(critical));
        fails("region", () -> readPastEnd(kept));
        show("objects", () -> Arrays.toString(fill(String.class, "a", "b")));
        fails("store", () -> fill(String.class, "a", 1));
        show("reverse", () -> reverse("ab\u20ac\u00e9").equals("\u00e9\u20acba") + " " + reverse("xyz"));
        show("utf8", () -> modifiedUtf8("a\0\u00e9\ud83d\ude00"));
    }

    static void exceptions() {
        fails("throw", Probe::throwNew);
        show("catch", () -> catchFrom(() -> { throw new IllegalStateException("from Java"); }));
        for (int what = 0; what < 8; what++) {
            int chosen = what;
            fails("missing " + what, () -> findMissing(chosen));
        }
    }

    static WeakReference<Object> holdNewObjects() {
        Object strong = new Object();
        hold(strong, new Object());
        return new WeakReference<>(strong);
    }

    static void references() {
        WeakReference<Object> strong = holdNewObjects();
        show("kinds", () -> referenceKinds("local"));
        System.gc();
        show("held", () -> !strong.refersTo(null) + " " + weakIsCleared());
        release();
        System.gc();
        show("released", () -> strong.refersTo(null));
        show("locals", Probe::survivesCollections);
        show("buffers", () -> sumDirect(wrapNativeMemory().put(0, (byte) 100)) + " " + sumDirect(ByteBuffer.allocate(4)));
    }

    static void threads() {
        Thread[] attached = new Thread[1];
        runOnNativeThread(() -> {
            attached[0] = Thread.currentThread();
            System.gc();
            show("attached", () -> attached[0].getName() + " " + attached[0].getThreadGroup().getName() + " " + attached[0].isDaemon());
        });
        show("detached", () -> attached[0].getState());
        Object lock = new Object();
        whileLocked(lock, () -> show("locked", () -> Thread.holdsLock(lock)));
        show("unlocked", () -> Thread.holdsLock(lock));
        synchronizedCall(() -> show("synchronized", () -> Thread.holdsLock(Probe.class)));
    }

    public static void main(String[] args) throws Exception {
        System.loadLibrary("probe");
        binding();
        members();
        arraysAndStrings();
        exceptions();
        references();
        threads();
    }
}
