// Hoisting, range-check elimination and polls, and the inputs on which a guess in front of a loop is wrong.
import java.util.Arrays;
import java.util.function.LongSupplier;

public class LoopPasses {
    static final int WARM = 6_000;

    static class Settings {
        int factor = 3;
        volatile int live = 2;
    }

    // ir before hoist-invariants: ArrayLength in loop
    // ir after hoist-invariants: no ArrayLength in loop
    // ir after simplify: no Guard RangeCheck
    // ir before remove-polls: Poll in loop
    // ir after remove-polls: no Poll
    static int sum(int[] values) {
        int sum = 0;
        for (int i = 0; i < values.length; i++) sum += values[i];
        return sum;
    }

    // ir after remove-polls: Poll in loop
    static int copies(int[] from, int[] to) {
        for (int i = 0; i < 20; i++) System.arraycopy(from, 0, to, 0, from.length);
        return to[3];
    }

    // ir after remove-polls: Poll in loop
    static int watches(Settings settings, int[] values) {
        int sum = 0;
        for (int i = 0; i < values.length; i++) sum += values[i] * settings.live;
        return sum;
    }

    // ir after hoist-invariants: no Load .*factor in loop
    // ir after hoist-invariants: no Div in loop
    // ir after remove-polls: Poll in loop
    static int invariants(Settings settings, int divisor, int turns) {
        int sum = 0;
        for (int i = 0; i < turns; i++) sum = sum * 7 + settings.factor / divisor;
        return sum;
    }

    // ir after hoist-invariants: Load .*live in loop
    static int volatileField(Settings settings, int turns) {
        int sum = 0;
        for (int i = 0; i < turns; i++) sum += settings.live;
        return sum;
    }

    // ir after hoist-invariants: Load .*factor in loop
    static int behindTest(Object maybe, int turns) {
        int sum = 0;
        for (int i = 0; i < turns; i++) sum += maybe instanceof Settings settings ? settings.factor : i;
        return sum;
    }

    // ir after hoist-invariants: no Load a0\[ in loop
    static int[] newArrayIsDistinct(int[] source, int turns) {
        int[] target = new int[turns];
        for (int i = 0; i < turns; i++) target[i] = source[0] + i;
        return target;
    }

    // ir before remove-range-checks: Guard RangeCheck in loop
    // ir after remove-range-checks: no Guard in loop
    static void stencil(int[] from, int[] to, int start, int end) {
        for (int i = start; i < end; i++) to[i] = from[i - 1] + from[i + 1];
    }

    // ir after remove-range-checks: no Guard in loop
    static int strided(int[] values, int start, int end, int step) {
        int sum = 0;
        for (int i = start; i < end; i += step) sum += values[i];
        return sum;
    }

    // ir after remove-range-checks: no Guard in loop
    static int column(int[] matrix, int width, int column, int rows) {
        int sum = 0;
        for (int row = rows - 1; row >= 0; row--) sum = sum * 3 + matrix[row * width + column];
        return sum;
    }

    // ir after simplify-loops: no Guard|[!=]= in loop
    static int until(int[] values, int start, int end) {
        int sum = 0;
        for (int i = start; i != end; i++) sum += values[i];
        return sum;
    }

    static void attempt(String name, LongSupplier action) {
        try {
            System.out.println(name + " " + action.getAsLong());
        } catch (RuntimeException e) {
            System.out.println(name + " " + e);
        }
    }

    public static void main(String[] args) {
        int[] values = new int[40], results = new int[40], copy = new int[40];
        Arrays.setAll(values, i -> i * i);
        Settings settings = new Settings();
        long sum = 0;
        for (int i = 0; i < WARM; i++) {
            stencil(values, results, 1, 39);
            sum += sum(values) + invariants(settings, 2, 9) + volatileField(settings, 9) + results[i % 40];
            sum += copies(values, copy) + watches(settings, values);
            sum += behindTest(i % 2 == 0 ? settings : "text", 9) + newArrayIsDistinct(values, 9)[8];
            sum += strided(values, i % 5, 40, 1 + i % 4) + column(values, 4, i % 4, 10) + until(values, i % 9, 30);
        }
        System.out.println(sum);
        attempt("no turn", () -> invariants(null, 0, 0));
        attempt("zero divisor", () -> invariants(settings, 0, 1));
        attempt("null", () -> behindTest(null, 4));
        attempt("empty source", () -> newArrayIsDistinct(new int[0], 0).length);
        attempt("past the end", () -> { stencil(results, values, 30, 40); return 0; });
        System.out.println(Arrays.toString(values));
        attempt("wrapping counter", () -> strided(values, 3, Integer.MAX_VALUE, Integer.MAX_VALUE - 1));
        attempt("falling counter", () -> strided(values, 3, 10, -1));
        attempt("start after end", () -> until(values, 5, 4));
        attempt("wrapping index", () -> column(values, 1 << 30, 1, 5));
    }
}
