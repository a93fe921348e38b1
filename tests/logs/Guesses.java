import java.util.function.IntUnaryOperator;

/** The argument names a method. It gets 0 until it is optimised, then 1, which breaks one guess, then 0 again. */
public class Guesses {
    static class Base {
        int value() { return 1; }
    }

    static class Late extends Base {
        @Override int value() { return 2; }
    }

    interface Shape {
        int corners();
    }

    record Triangle() implements Shape {
        public int corners() { return 3; }
    }

    record Square() implements Shape {
        public int corners() { return 4; }
    }

    static int[][] arrays = {{5}, null};
    static int[] cell = {5};
    static int[] row = new int[20];
    static Object[] objects = {"text", 1};
    static Shape[] shapes = {new Triangle(), new Square()};
    static Base base = new Base();

    static int unreached(int x) { return x == 0 ? 5 : 6; }
    static int nullCheck(int x) { return arrays[x].length; }
    static int rangeCheck(int x) { return cell[x]; }
    static int zeroDivisor(int x) { return 10 / (1 - x); }
    static int castCheck(int x) { return ((String) objects[x]).length(); }
    static int classCheck(int x) { return shapes[x].corners(); }
    static int intrinsic(int x) { return String.class.cast(objects[x]).length(); }
    static int unlinked(int x) { return x == 0 ? 5 : Unused.value; }

    static int loopPredicate(int x) {
        int sum = 0;
        for (int i = 0; i < row.length + x; i++) sum += row[i];
        return sum;
    }

    static int turn;

    static int branchPredicate(int x) {
        int coin = row.length + turn++ & 1, first = row[0];
        return coin * (1 - x) == 0 ? first * 0 : row[x * 99];
    }

    static int exception(int x) {
        try {
            return Callees.mayThrow(x);
        } catch (IllegalStateException e) {
            return 9;
        }
    }

    static int assumption(int x) {
        Callees.mayLoadSubclass(x);
        return base.value();
    }

    static int inlined(int x) {
        synchronized (Guesses.class) {
            return 100 + unreached(x);
        }
    }

    static class Callees {
        static int mayThrow(int x) {
            if (x != 0) throw new IllegalStateException();
            return 5;
        }

        static void mayLoadSubclass(int x) {
            if (x != 0) base = Loader.late();
        }
    }

    static class Unused {
        static int value = 7;
    }

    /** Keeps the verifier from loading Late early. */
    static class Loader {
        static Base late() { return new Late(); }
    }

    public static void main(String[] args) {
        IntUnaryOperator method = switch (args[0]) {
            case "unreached" -> Guesses::unreached;
            case "nullCheck" -> Guesses::nullCheck;
            case "rangeCheck" -> Guesses::rangeCheck;
            case "zeroDivisor" -> Guesses::zeroDivisor;
            case "castCheck" -> Guesses::castCheck;
            case "classCheck" -> Guesses::classCheck;
            case "intrinsic" -> Guesses::intrinsic;
            case "unlinked" -> Guesses::unlinked;
            case "loopPredicate" -> Guesses::loopPredicate;
            case "branchPredicate" -> Guesses::branchPredicate;
            case "exception" -> Guesses::exception;
            case "assumption" -> Guesses::assumption;
            default -> Guesses::inlined;
        };
        for (int round = 0; round < 2; round++) {
            for (int i = 0; i < 30_000; i++) method.applyAsInt(0);
            try {
                System.out.println("result " + method.applyAsInt(1));
            } catch (RuntimeException e) {
                System.out.println("result " + e.getClass().getSimpleName());
            }
        }
    }
}
