import java.lang.invoke.*;
import java.lang.reflect.*;
import java.lang.reflect.Proxy;
import java.util.function.*;

/** Calls and lookups that the VM resolves as the program runs, and walks of the stack. */
class Dynamic {
    public int count;

    public Dynamic() {}

    public int add(int step) { return count += step; }

    static native int increment(int value);
    static native int readCount(Dynamic holder, int[] addends);

    @Breadth.Size(300_000)
    static long reflectiveCalls(int size) throws Exception {
        Method add = Dynamic.class.getMethod("add", int.class);
        Constructor<Dynamic> constructor = Dynamic.class.getConstructor();
        long sum = 0;
        for (int i = 0; i < size; i++) sum += (Integer) add.invoke(constructor.newInstance(), i);
        return sum;
    }

    @Breadth.Size(300_000)
    static long reflectiveFields(int size) throws Exception {
        Field count = Dynamic.class.getField("count");
        Dynamic target = new Dynamic();
        for (int i = 0; i < size; i++) count.setInt(target, count.getInt(target) + i);
        return target.count;
    }

    @Breadth.Size(30_000)
    static long reflectiveArrays(int size) {
        long sum = 0;
        for (int i = 0; i < size; i++) {
            Object array = Array.newInstance(i % 2 == 0 ? int.class : long.class, 3);
            Array.set(array, 1, i);
            sum += Array.getLength(array) + Array.getLong(array, 1);
        }
        return sum;
    }

    @Breadth.Size(10_000)
    static long memberLookup(int size) throws Exception {
        long sum = 0;
        for (int i = 0; i < size; i++) {
            Class<?> found = Class.forName(i % 2 == 0 ? "java.util.ArrayList" : "java.util.HashMap");
            sum += found.getMethod("size").getModifiers() + found.getSimpleName().length();
        }
        return sum;
    }

    @Breadth.Size(300_000)
    static long classQueries(int size) {
        Object[] samples = {"text", 1, Thread.State.NEW, new int[0], new StringBuilder()};
        long sum = 0;
        for (int i = 0; i < size; i++) {
            for (Class<?> type = samples[i % 5].getClass(); type != null; type = type.getSuperclass()) {
                sum += type.getModifiers();
            }
        }
        return sum;
    }

    @Breadth.Size(500_000)
    static long proxies(int size) {
        var twice = (IntUnaryOperator) Proxy.newProxyInstance(null, new Class<?>[] {IntUnaryOperator.class},
                (proxy, method, arguments) -> 2 * (Integer) arguments[0]);
        long sum = 0;
        for (int i = 0; i < size; i++) sum += twice.applyAsInt(i);
        return sum;
    }

    static MethodHandle adder() throws Exception {
        return MethodHandles.lookup().findVirtual(Dynamic.class, "add", MethodType.methodType(int.class, int.class));
    }

    @Breadth.Size(500_000)
    static long methodHandles(int size) throws Throwable {
        MethodHandle add = adder().bindTo(new Dynamic());
        long sum = 0;
        for (int i = 0; i < size; i++) sum += (int) add.invokeExact(i) + (long) add.invoke(1);
        return sum;
    }

    @Breadth.Size(3_000)
    static long handleCombinators(int size) throws Throwable {
        long sum = 0;
        for (int i = 0; i < size; i++) {
            sum += (Integer) MethodHandles.insertArguments(adder(), 1, i).invokeWithArguments(new Dynamic());
        }
        return sum;
    }

    @Breadth.Size(300_000)
    static long varHandles(int size) throws Exception {
        VarHandle count = MethodHandles.lookup().findVarHandle(Dynamic.class, "count", int.class);
        Dynamic target = new Dynamic();
        for (int i = 0; i < size; i++) count.setRelease(target, (int) count.getAcquire(target) + i);
        return target.count;
    }

    @Breadth.Size(300_000)
    static long jniCalls(int size) {
        System.loadLibrary("breadth");
        int value = 0;
        for (int i = 0; i < size; i++) value = increment(value);
        return value;
    }

    @Breadth.Size(30_000)
    static long jniCallbacks(int size) {
        System.loadLibrary("breadth");
        Dynamic holder = new Dynamic();
        long sum = 0;
        for (int i = 0; i < size; i++) sum += readCount(holder, new int[] {i, 1});
        return sum;
    }

    static long atDepth(int depth, LongSupplier action) {
        return depth == 0 ? action.getAsLong() : atDepth(depth - 1, action) + 1;
    }

    @Breadth.Size(100)
    static long deepStackTraces(int size) {
        long sum = 0;
        for (int i = 0; i < size; i++) sum += atDepth(300, () -> new Throwable().getStackTrace()[9].getLineNumber());
        return sum;
    }

    @Breadth.Size(3_000)
    static long thrownThroughFrames(int size) {
        long sum = 0;
        for (int i = 0; i < size; i++) {
            try {
                atDepth(20, () -> { throw new IllegalStateException("deep"); });
            } catch (IllegalStateException e) {
                sum += e.getMessage().length();
            }
        }
        return sum;
    }

    @Breadth.Size(10_000)
    static long failedParses(int size) {
        long sum = 0;
        for (int i = 0; i < size; i++) {
            try {
                sum += Integer.parseInt(i % 3 == 0 ? "x" : "12");
            } catch (NumberFormatException e) {
                sum--;
            }
        }
        return sum;
    }

    @Breadth.Size(30_000)
    static long implicitExceptions(int size) {
        int[] values = {1, 2, 3};
        long sum = 0;
        for (int i = 0; i < size; i++) {
            try {
                sum += values[i % 4];
            } catch (ArrayIndexOutOfBoundsException e) {
                sum--;
            }
        }
        return sum;
    }

    @Breadth.Size(1_000)
    static long stackWalker(int size) {
        long sum = 0;
        for (int i = 0; i < size; i++) {
            sum += atDepth(20, () -> StackWalker.getInstance().walk(
                    frames -> frames.limit(10).mapToInt(frame -> frame.getMethodName().length()).sum()));
        }
        return sum;
    }

    @Breadth.Size(100)
    static long classDefinition(int size) throws Exception {
        byte[] bytes = Dynamic.class.getResourceAsStream("Dynamic.class").readAllBytes();
        long sum = 0;
        for (int i = 0; i < size; i++) {
            Class<?> copy = new ClassLoader() {
                Class<?> define() { return defineClass(null, bytes, 0, bytes.length); }
            }.define();
            sum += copy.getFields().length;
        }
        return sum;
    }

    @Breadth.Size(3_000)
    static long hugeMethod(int size) {
        int value = 0;
        for (int i = 0; i < size; i++) value = Huge.mix(value + i);
        return value;
    }
}
