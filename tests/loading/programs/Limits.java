// Goes up to one of the limits of class loading and past it, and prints what happens.
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.TreeSet;

public class Limits extends ClassFiles {
    static Cf level(int depth) { return cls("C" + depth, depth == 1 ? "~Object" : "C" + (depth - 1)).ctor(); }

    static void depth() throws Exception {
        Space space = new Space();
        for (int depth = 1; depth <= 2048; depth++) space.define(null, level(depth).bytes());
        System.out.println(space.loadClass("C1").isInstance(space.loadClass("C2048").getConstructor().newInstance()));
        space.define(null, level(2049).bytes());
    }

    /** Asked for the deepest class first, the loader and the VM call each other once for each level. */
    static void recursion() throws Exception {
        Space space = new Space();
        for (int depth = 1; depth <= 2000; depth++) space.add(level(depth));
        System.out.println(outcome(space, "C2000") + " " + outcome(space, "C10"));
    }

    /** Each level's two interfaces extend both of the level above, so 2^60 paths lead to the top. */
    static void lattice() throws Exception {
        Space space = new Space(iface("L0").returns(PUBLIC, "m", 7), iface("R0"), cls("Base").ctor().field(PUBLIC | STATIC, "f:I", "ConstantValue 30"));
        for (int i = 1; i <= 60; i++) space.add(iface("L" + i, "L" + (i - 1), "R" + (i - 1)), iface("R" + i, "L" + (i - 1), "R" + (i - 1)));
        space.add(cls("Sub", "Base", "L60", "R60").ctor(), cls("Main").method(PUBLIC | STATIC, "run()I", 2, 0,
            "new Sub dup invokespecial Sub.<init>()V invokevirtual Sub.m()I getstatic Sub.f:I iadd ireturn"));
        System.out.println(call(space, "Main", "run"));
    }

    static void size() { new Space().define("Big", Arrays.copyOf(cls("Big").bytes(), (64 << 20) + 1)); }

    /** Two gigabytes of metadata in all. */
    static void churn(List<Object> kept) {
        Cf wide = cls("Wide");
        for (int i = 0; i < 7000; i++) wide.declare(PUBLIC | NATIVE, "m" + i + "()V");
        byte[] file = wide.bytes();
        for (int i = 0; i < 1000; i++) {
            Class<?> type = new Space().define(null, file);
            if (kept != null) kept.add(type);
        }
        System.out.println("done");
    }

    /** More new names than the metadata area holds: in constants, and in the descriptors that the verifier takes apart. */
    static void names() throws Exception {
        String filler = "x".repeat(33_000);
        for (int i = 0; i < 1000; i++) {
            Cf file = cls("Named");
            for (int k = 0; k < 8; k++) file.method(PUBLIC | STATIC, "m(L" + filler + i + "_" + k + ";)V", 0, 1, "return");
            Class.forName("Named", true, new Space(file));
        }
        System.out.println("done");
    }

    /** More refused class files than the metadata area holds, in one loader that still works afterwards. */
    static void refusals() {
        Space space = new Space();
        TreeSet<String> errors = new TreeSet<>();
        for (Cf file : List.of(cls("Orphan", "Missing"), cls("Twice"), cls("Heir", "java/lang/String"))) {
            for (int k = 0; k < 8; k++) file.method(PUBLIC | STATIC, "m" + k + "()V", 0, 0, "nop ".repeat(60_000) + "return");
            byte[] bytes = file.bytes();
            for (int i = 0; i < 1100; i++) {
                try {
                    space.define(null, bytes);
                } catch (LinkageError error) {
                    errors.add(error.getClass().getSimpleName());
                }
            }
        }
        System.out.println(errors + " " + space.define(null, cls("Late").bytes()));
    }

    public static void main(String[] args) throws Exception {
        try {
            switch (args[0]) {
                case "churn" -> churn(null);
                case "hoard" -> churn(new ArrayList<>());
                default -> Limits.class.getDeclaredMethod(args[0]).invoke(null);
            }
        } catch (Throwable thrown) {
            System.out.println(thrown.getCause() == null ? thrown : thrown.getCause());
        }
    }
}
