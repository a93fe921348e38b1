// flags: -ea -da:VmNatives$Quiet -ea:java.util... -Dgreeting=grüße -Dempty=
import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.security.Permission;
import java.time.Instant;
import java.util.Arrays;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import sun.misc.Signal;
import sun.misc.SignalHandler;
import sun.misc.Unsafe;

/** The corners of the natives that any VM must supply itself. */
@SuppressWarnings("removal")
public class VmNatives {
    static class Quiet {}

    static class Broken {
        static final int VALUE = Integer.parseInt("x");
    }

    static class Untraced extends RuntimeException {
        @Override public Throwable fillInStackTrace() { return super.fillInStackTrace(); }
    }

    static Object shared = "first";
    static volatile boolean spinning;
    short small = -2;

    interface Action {
        void run() throws Throwable;
    }

    static void show(String label, Callable<Object> action) {
        fails(label, () -> System.out.println(label + ": " + action.call()));
    }

    static void fails(String label, Action action) {
        try {
            action.run();
        } catch (Throwable thrown) {
            System.out.println(label + " threw " + thrown + (thrown.getCause() == null ? "" : " from " + thrown.getCause()));
        }
    }

    static void unsafe() throws Exception {
        Field instance = Unsafe.class.getDeclaredField("theUnsafe");
        instance.setAccessible(true);
        Unsafe unsafe = (Unsafe) instance.get(null);
        Field field = VmNatives.class.getDeclaredField("shared");
        Object base = unsafe.staticFieldBase(field);
        long offset = unsafe.staticFieldOffset(field);
        show("swap", () -> unsafe.compareAndSwapObject(base, offset, "first", new StringBuilder("second")));
        System.gc();
        show("static", () -> shared + " " + unsafe.compareAndSwapObject(base, offset, "first", null));
        show("short", () -> unsafe.getShort(new VmNatives(), unsafe.objectFieldOffset(VmNatives.class.getDeclaredField("small"))));
        show("bare", () -> ((VmNatives) unsafe.allocateInstance(VmNatives.class)).small);
        for (Class<?> type : new Class<?>[] {Number.class, Runnable.class, Class.class}) {
            fails("allocate", () -> unsafe.allocateInstance(type));
        }
        fails("kind", () -> unsafe.objectFieldOffset(field));
        show("layout", () -> unsafe.addressSize() + " " + unsafe.pageSize() + " " + unsafe.arrayIndexScale(char[].class));
        long memory = unsafe.reallocateMemory(unsafe.allocateMemory(4), 16);
        unsafe.setMemory(memory, 16, (byte) 0x11);
        unsafe.putInt(memory + 1, -1);
        show("memory", () -> Long.toHexString(unsafe.getLong(memory)));
        unsafe.freeMemory(memory);
        show("swapped", () -> {
            ByteBuffer buffer = ByteBuffer.allocateDirect(64).order(ByteOrder.BIG_ENDIAN);
            buffer.asIntBuffer().put(new int[] {1, 2, 3, 4, 5, 6, 7, 8});
            return buffer.get(31);
        });
    }

    static void signals() throws Exception {
        CountDownLatch handled = new CountDownLatch(2);
        Signal signal = new Signal("USR1");
        show("default", () -> Signal.handle(signal, arrived -> handled.countDown()) == SignalHandler.SIG_DFL);
        Signal.raise(signal);
        Signal.raise(signal);
        handled.await();
        show("numbers", () -> new Signal("TERM").getNumber() + " " + new Signal("IO").getNumber());
        fails("unknown", () -> new Signal("NOPE"));
        fails("reserved", () -> Signal.handle(new Signal("SEGV"), arrived -> {}));
        fails("kill", () -> Signal.handle(new Signal("KILL"), arrived -> {}));
    }

    static void threads() throws Exception {
        fails("sleep", () -> Thread.sleep(-1));
        fails("wait", () -> new Object().wait(1));
        fails("holds", () -> Thread.holdsLock(null));
        Thread.currentThread().interrupt();
        fails("for ever", () -> Thread.sleep(Long.MAX_VALUE));
        LockSupport.parkUntil(1);
        LockSupport.parkUntil(System.currentTimeMillis() + 2);
        LockSupport.unpark(new Thread());

        Thread spinner = new Thread(() -> fails("spinner", () -> { while (true) spinning = true; }));
        spinner.start();
        while (!spinning) Thread.yield();
        show("trace", () -> spinner.getStackTrace()[0].getFileName() + " " + spinner.getStackTrace().length);
        spinner.stop();
        spinner.join();
        show("ended", () -> spinner.getState() + " " + spinner.getStackTrace().length + " " + spinner.getThreadGroup());

        Thread stillborn = new Thread(() -> System.out.println("a stopped thread ran"));
        stillborn.stop();
        stillborn.start();
        stillborn.join();
        show("names", () -> {
            TreeSet<String> names = new TreeSet<>();
            Thread.getAllStackTraces().keySet().forEach(thread -> names.add(thread.getName()));
            return names.containsAll(Arrays.asList("main", "Reference Handler", "Signal Dispatcher"));
        });
    }

    static WeakReference<String> internFresh() {
        return new WeakReference<>(new StringBuilder("fre").append("sh\u20ac").toString().intern());
    }

    static void values() {
        WeakReference<String> fresh = internFresh();
        System.gc();
        show("interned", () -> fresh.refersTo(null) + " " + (new String("\0\u00e9\ud83d").intern() == "\0\u00e9\ud83d"));
        show("assertions", () -> VmNatives.class.desiredAssertionStatus() + " " + Quiet.class.desiredAssertionStatus() + " "
                + Callable.class.desiredAssertionStatus() + " " + String.class.desiredAssertionStatus());
        ClassLoader.getSystemClassLoader().setPackageAssertionStatus("other", false);
        show("directives", () -> VmNatives.class.desiredAssertionStatus() + " " + Quiet.class.desiredAssertionStatus());
        show("properties", () -> System.getProperty("greeting").chars().sum() + " [" + System.getProperty("empty") + "]");
        show("clock", () -> Math.abs(Instant.now().toEpochMilli() - System.currentTimeMillis()) < 60_000);
        show("math", () -> Math.exp(1) + " " + StrictMath.exp(1) + " " + Math.pow(-1, 1 / 0.0) + " " + Math.pow(1, Double.NaN) + " "
                + Math.pow(Double.NaN, 0) + " " + Math.pow(10, 15) + " " + Math.log10(1e-5) + " " + Math.sin(Math.PI) + " " + Math.log(-0.0));
        show("modifiers", () -> Math.class.getMethod("sin", double.class));
    }

    static void throwables() {
        show("top", () -> new Untraced().getStackTrace()[0].getMethodName().startsWith("lambda$throwables"));
        show("explicit", () -> new NullPointerException().getMessage());
        fails("first", () -> System.out.println(Broken.VALUE));
        fails("second", () -> System.out.println(Broken.VALUE));
        fails("huge", () -> System.out.println(new long[Integer.MAX_VALUE]));
        fails("library", () -> System.load("/no/such/library.so"));
    }

    // The first finalizable object appears where the program has no rights, and a context class loader of its own.
    static void firstFinalizer() throws Exception {
        CountDownLatch finalized = new CountDownLatch(1);
        ClassLoader own = new ClassLoader() {};
        Thread.currentThread().setContextClassLoader(own);
        System.setSecurityManager(new SecurityManager() {
            @Override public void checkPermission(Permission permission) {
                if (permission.getName().startsWith("modifyThread")
                        && Arrays.asList(getClassContext()).contains(VmNatives.class)) throw new SecurityException();
            }
        });
        new Object() {
            @Override @SuppressWarnings("deprecation") protected void finalize() {
                System.out.println("finalizer has the caller's loader: " + (Thread.currentThread().getContextClassLoader() == own));
                finalized.countDown();
            }
        };
        System.setSecurityManager(null);
        System.gc();
        finalized.await();
    }

    public static void main(String[] args) throws Exception {
        unsafe();
        signals();
        threads();
        values();
        throwables();
        firstFinalizer();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook after SIGTERM")));
        Signal.raise(new Signal("TERM"));
        Thread.sleep(Long.MAX_VALUE);
    }
}
