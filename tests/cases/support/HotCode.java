import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;

/** The base of cases that run bytecode which javac would not write, often enough to have it compiled. */
class HotCode extends ClassFiles {
    static Cf shape(int version) { return cls("S", "~Object", "java/util/function/IntUnaryOperator").version(version); }

    /** Runs the code as the body of "static int f(int)" in a class file of the given version. */
    static void hot(String label, int version, int maxStack, int maxLocals, String text) throws Exception {
        hot(label, shape(version).method(STATIC, "f(I)I", maxStack, maxLocals, text));
    }

    static void hot(String label, Cf c) throws Exception { sum(label, load(c), 50_000); }

    static IntUnaryOperator load(Cf c) throws Exception {
        c.ctor().method(PUBLIC, "applyAsInt(I)I", 1, 2, "iload_1 invokestatic S.f(I)I ireturn");
        return (IntUnaryOperator) new Space(c).loadClass("S").getConstructor().newInstance();
    }

    /** Prints a checksum of f(0), f(1) ... and how many of the calls threw. */
    static void sum(String label, IntUnaryOperator f, int calls) {
        long sum = 0;
        Map<String, Integer> thrown = new TreeMap<>();
        for (int i = 0; i < calls; i++) {
            try {
                sum = sum * 1_000_003 + f.applyAsInt(i);
            } catch (RuntimeException | LinkageError e) {
                thrown.put(nameOf(e), thrown.getOrDefault(nameOf(e), 0) + 1);
            }
        }
        System.out.println(label + ": " + Long.toHexString(sum) + (thrown.isEmpty() ? "" : " " + thrown));
    }
}
