// javac: -parameters
// Parameters, type annotations, the order of members, and the conversions and errors of reflective calls and arrays.
import java.lang.annotation.*;
import java.lang.reflect.*;
import java.util.*;
import java.util.concurrent.Callable;

public class ReflectedDetails {
    @Retention(RetentionPolicy.RUNTIME) @Target({ElementType.TYPE_USE, ElementType.TYPE_PARAMETER})
    @interface Typed { int value(); }

    @Retention(RetentionPolicy.RUNTIME)
    @interface Numbers { float f() default 1.5f; double d() default -2.25; long l() default 1L << 40; char c() default 'x'; }

    record Pair<@Typed(1) T>(@Typed(2) T first, @Numbers(f = 3f) List<@Typed(3) String> second) implements @Typed(4) Cloneable {}

    sealed interface Shape permits Round, Flat {}
    static final class Round implements Shape {}
    enum Flat implements Shape { ONE }

    abstract static class Overloads {
        Overloads() {}
        Overloads(int a) {}
        Overloads(long a) {}
        Overloads(String a) {}
        void wobble() {}
        void wobble(int a) {}
        void wobble(long a) {}
        @Override public int hashCode() { return 0; }
        @Override public String toString() { return ""; }
        void run() {}
    }

    class Inner {
        Inner(final int count, @Numbers String... names) throws @Typed(5) Exception {}
    }

    static String widened(short s, int i, long l, float f, double d) { return s + " " + i + " " + l + " " + f + " " + d; }

    static void attempt(String what, Callable<Object> action) {
        try {
            System.out.println(what + " = " + action.call());
        } catch (Throwable t) {
            System.out.println(what + " ! " + t + (t.getCause() == null ? "" : " / " + t.getCause()));
        }
    }

    static Object set(Object array, int index, Object value) {
        Array.set(array, index, value);
        return Array.get(array, index);
    }

    public static void main(String[] args) throws Exception {
        Constructor<?> inner = Inner.class.getDeclaredConstructors()[0];
        for (Parameter p : inner.getParameters()) System.out.println(p + " " + p.isImplicit() + " " + p.getAnnotations().length);
        System.out.println(Arrays.toString(inner.getAnnotatedExceptionTypes()));
        System.out.println(Arrays.toString(Pair.class.getTypeParameters()[0].getAnnotations()));
        System.out.println(Arrays.toString(Pair.class.getAnnotatedInterfaces()));
        for (RecordComponent c : Pair.class.getRecordComponents()) {
            System.out.println(c.getAnnotatedType() + " " + c.getAccessor().getAnnotatedReturnType() + " "
                    + Pair.class.getDeclaredField(c.getName()).getAnnotatedType());
        }
        Numbers n = Pair.class.getRecordComponents()[1].getAnnotation(Numbers.class);
        System.out.println(n.f() + " " + n.d() + " " + n.l() + " " + n.c());
        System.out.println(Arrays.toString(Shape.class.getPermittedSubclasses()) + " " + Round.class.getPermittedSubclasses());
        System.out.println(Arrays.toString(Overloads.class.getDeclaredConstructors()));
        System.out.println(Arrays.stream(Overloads.class.getDeclaredMethods()).map(Method::getName).toList());
        for (Class<?> c : List.of(int.class, void.class, int[][].class, Flat[].class, Shape.class, Inner.class, Typed.class)) {
            System.out.println(c + " " + c.getModifiers() + " " + c.getSuperclass() + " " + Arrays.toString(c.getInterfaces())
                    + " " + c.getDeclaredMethods().length + " " + c.getNestHost() + " " + c.getDeclaringClass());
        }

        Method widened = ReflectedDetails.class.getDeclaredMethod("widened", short.class, int.class, long.class, float.class, double.class);
        attempt("widen", () -> widened.invoke(null, (byte) -1, 'a', -3, Long.MIN_VALUE + 1, 0.1f));
        attempt("char to short", () -> widened.invoke(null, 'a', 1, 1, 1, 1));
        attempt("null", () -> widened.invoke(null, null, 1, 1, 1, 1));
        attempt("count", () -> widened.invoke(null));
        attempt("receiver", () -> String.class.getMethod("length").invoke(1));
        attempt("thrown", () -> List.class.getMethod("clear").invoke(List.of(1)));
        attempt("abstract", () -> Overloads.class.getDeclaredConstructor().newInstance());
        attempt("polymorphic", () -> java.lang.invoke.MethodHandle.class.getMethod("invoke", Object[].class)
                .invoke(java.lang.invoke.MethodHandles.zero(int.class), (Object) new Object[0]));

        attempt("set long", () -> set(new long[1], 0, 'a'));
        attempt("set int", () -> set(new int[1], 0, 1L));
        attempt("set null", () -> set(new int[1], 0, null));
        attempt("set string", () -> set(new String[1], 0, 1));
        attempt("set beyond", () -> set(new String[1], 1, ""));
        attempt("no array", () -> Array.getLength(""));
        attempt("get double", () -> Array.getDouble(new float[] {0.1f}, 0));
        attempt("get byte", () -> Array.getByte(new int[1], 0));
        attempt("get boxed", () -> Array.getInt(new Integer[1], 0));
        attempt("set byte", () -> {
            double[] numbers = new double[1];
            Array.setByte(numbers, 0, (byte) -7);
            return numbers[0];
        });
        attempt("void", () -> Array.newInstance(void.class, 1));
        attempt("negative", () -> Array.newInstance(int.class, 1, -2));
        attempt("none", () -> Array.newInstance(int.class));
        attempt("deepest", () -> Array.newInstance(int[].class, new int[254]).getClass().getName().length());
        attempt("too deep", () -> Array.newInstance(int[].class, new int[255]));
    }
}
