import java.lang.ref.*;
import java.lang.reflect.Array;
import java.util.Map;

/** What compiled code reads from a class, an array of unknown type or a reference, for every kind of each. */
public class ClassQuestions {
    private static final class Closed {}
    protected interface Open {}

    static int describe(Class<?> type) { return type.getModifiers() * 2 + (type.isHidden() ? 1 : 0); }

    static int length(Object array) {
        try {
            return Array.getLength(array);
        } catch (IllegalArgumentException | NullPointerException e) {
            return e.getClass().getName().length();
        }
    }

    public static void main(String[] arguments) {
        Runnable lambda = () -> {};
        Class<?>[] types = {int.class, void.class, int[][].class, Object.class, Closed.class, Closed[].class, Open.class,
                Open[][].class, Map.Entry.class, Thread.State.class, Deprecated.class, lambda.getClass(),
                lambda.getClass().arrayType(), new Object() {}.getClass()};
        Object[] arrays = {new long[3], new String[0], new boolean[9][1], "no array", null};
        Object held = new Object();
        Reference<Object>[] references = new Reference[] {new WeakReference<>(held), new SoftReference<>(held),
                new PhantomReference<>(held, null), new PhantomReference<>(null, null)};
        long sum = 0;
        for (int round = 0; round < 40_000; round++) {
            sum = sum * 31 + describe(types[round % types.length]) + describe(Closed.class);
            sum += length(arrays[round % (round < 30_000 ? 3 : 5)]);
            sum += references[round % 4].refersTo(round % 3 == 0 ? null : held) ? 1 : 0;
            if (round % 10_000 == 9_999) System.out.println(sum);
        }
    }
}
