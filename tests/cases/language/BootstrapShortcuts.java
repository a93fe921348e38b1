// What a program can see of lambdas, string concatenation and record methods: values, order of calls, stack traces and
// the shape of the classes. It must be the same whether or not their bootstrap methods ran.
import java.io.*;
import java.util.*;
import java.util.function.*;

public class BootstrapShortcuts {
    record Loud(String name) {
        @Override public String toString() { return say("toString", name.equals("nothing") ? null : name); }
        @Override public int hashCode() { return say("hashCode", name.length()); }
        @Override public boolean equals(Object other) { return say("equals", other instanceof Loud l && l.name.equals(name)); }

        <T> T say(String method, T result) {
            if (name.equals("bad")) throw new IllegalStateException(method);
            System.out.print("<" + method + " " + name + ">");
            return result;
        }
    }

    record Empty() {}
    record Three(Object a, Object b, Object c) {}
    record Every(boolean z, byte b, char c, short s, int i, long j, float f, double d, String t, int[] none) {}

    interface Widening { double apply(byte b, char c, int i, long j, float f); }
    interface Lenient extends Runnable, Serializable {}
    interface Marker {}
    interface Noisy {
        Noisy ONCE = (Noisy) trace("interface initialised", (Noisy) () -> {});
        void run();
        default void other() {}
    }

    private int field = 5;

    static Object trace(String text, Object result) { System.out.println(text); return result; }
    static double sum(long b, float c, double i, float j, double f) { return b + c + i + j + f; }
    @SuppressWarnings("unchecked") static <T> T pretend(Object value) { return (T) value; }
    private int scaled(int by) { return field * by; }

    static void attempt(Supplier<Object> action) {
        try {
            System.out.println(action.get());
        } catch (RuntimeException e) {
            System.out.println(e + " " + Arrays.toString(e.getStackTrace()));
        }
    }

    static void shape(Object lambda) {
        Class<?> c = lambda.getClass();
        System.out.println(c.getName().replaceAll("[0-9]+/.*", "") + " " + c.getModifiers() + " " + c.isHidden() + " "
                + c.getNestHost() + " " + Arrays.toString(c.getInterfaces()) + " " + c.getDeclaredConstructors()[0].getModifiers()
                + " " + Arrays.stream(c.getDeclaredMethods()).map(m -> m.getName() + m.getModifiers()).sorted().toList()
                + " " + Arrays.stream(c.getDeclaredFields()).map(f -> f.getName() + f.getType() + f.getModifiers()).toList()
                + " " + (c.getProtectionDomain() == BootstrapShortcuts.class.getProtectionDomain()));
    }

    static <T> T copy(T value) throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        new ObjectOutputStream(bytes).writeObject(value);
        System.out.println(Arrays.hashCode(bytes.toByteArray()));
        return pretend(new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject());
    }

    static Runnable nothing() { return () -> {}; }

    static void lambdas(long wide, double real, String text) throws Exception {
        Widening widening = BootstrapShortcuts::sum;
        System.out.println(widening.apply((byte) -1, 'a', 3, 4L, 0.5f));
        ToLongFunction<Character> unboxing = Long::valueOf;
        Function<Integer, Object> boxing = new BootstrapShortcuts()::scaled;
        IntSupplier number = () -> BootstrapShortcuts.<Integer>pretend(3);
        ToIntFunction<Object> generic = BootstrapShortcuts::<Integer>pretend;
        Consumer<Long> dropping = Long::reverse;
        Function<String, StringBuilder> constructing = StringBuilder::new;
        Function<List<?>, Object> inherited = List::toString;
        Supplier<String> capturing = () -> wide + text + real;
        dropping.accept(1L);
        System.out.println(unboxing.applyAsLong('b') + " " + boxing.apply(3) + " " + number.getAsInt() + " "
                + constructing.apply("new") + " " + inherited.apply(List.of(1)) + " " + capturing.get());
        attempt(() -> generic.applyAsInt(2.5));
        attempt(() -> generic.applyAsInt("text"));
        attempt(() -> boxing.apply(null));
        attempt(() -> inherited.apply(null));
        attempt(() -> BootstrapShortcuts.<Function<Object, Object>>pretend(constructing).apply(1));
        System.out.println(nothing() == nothing());

        Supplier<String> saved = (Supplier<String> & Serializable) () -> text + wide;
        Function<String, Integer> reference = (Function<String, Integer> & Serializable) String::length;
        System.out.println(copy(saved).get() + " " + copy(reference).apply("four"));
        for (Object lambda : List.of(nothing(), capturing, saved, (Lenient) () -> {}, (Runnable & Marker) () -> {})) shape(lambda);
        ((Noisy) () -> trace("ran", null)).run();
    }

    static void concatenation(byte b, short s, char c, int i, long j, float f, double d, boolean z, Object none) {
        String empty = "";
        for (String text : List.of("" + b, "" + s, "" + c, "" + j, "" + f, "" + d, "" + z, "" + none, "a" + i, i + "\u00e9",
                "\u20ac" + none, none + "\ud83d\ude00", c + "\u0001" + b + "\u0002", b + "" + s + c + i + j + f + d + z + none,
                "\u00e9" + i + "\0" + d + "\u20ac", "\u20ac" + z + "\u00ff", empty + none, empty + empty + empty)) {
            System.out.println(text.length() + " " + text.hashCode() + " " + text.equals(new String(text.toCharArray())));
        }
        System.out.println(("" + empty == empty) + " " + (empty + empty == empty) + " " + ("" + z == "true"));
        Loud x = new Loud("x"), y = new Loud("y"), bad = new Loud("bad");
        attempt(() -> x + "," + y + "," + new Loud("nothing"));
        attempt(() -> "" + bad);
        attempt(() -> "a" + bad);
        attempt(() -> x + "" + bad);
        attempt(() -> i + "" + bad);
    }

    static void records() {
        Every every = new Every(true, (byte) -1, 'c', (short) -2, 3, -4L, Float.NaN, -0.0, null, null);
        System.out.println(every + " " + every.hashCode() + " " + every.equals(null) + " " + every.equals(every.toString()));
        System.out.println(every.equals(new Every(true, (byte) -1, 'c', (short) -2, 3, -4L, Float.NaN, -0.0, null, null)));
        System.out.println(every.equals(new Every(true, (byte) -1, 'c', (short) -2, 3, -4L, Float.NaN, 0.0, null, null)));
        System.out.println(every.equals(new Every(true, (byte) -1, 'c', (short) -2, 3, 4L, Float.NaN, -0.0, null, null)));
        System.out.println(every.equals(new Every(false, (byte) -1, 'c', (short) -2, 3, -4L, Float.NaN, -0.0, null, null)));
        System.out.println(new Empty() + " " + new Empty().hashCode() + " " + new Empty().equals(new Empty()));
        for (String last : List.of("nothing", "bad")) {
            Supplier<Three> three = () -> new Three(new Loud("a"), new Loud("bb"), new Loud(last));
            attempt(() -> three.get().toString());
            attempt(() -> three.get().hashCode());
            attempt(() -> three.get().equals(three.get()));
        }
    }

    public static void main(String[] args) throws Exception {
        lambdas(1L << 40, 2.5, "text");
        concatenation((byte) -8, (short) 300, '\u03bb', Integer.MIN_VALUE, Long.MIN_VALUE, 1e10f, 0.1, true, null);
        records();
    }
}
