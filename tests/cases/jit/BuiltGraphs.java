// What the graph builder folds, inlines and guesses. Each method gets hot on ordinary input, then meets the rest.
import java.lang.invoke.*;
import java.util.function.IntUnaryOperator;

public class BuiltGraphs {
    static final int WARM = 12_000;
    static final int SCALE = Integer.parseInt("6");
    static final MethodHandle TWICE;
    static final VarHandle COUNT;

    static {
        try {
            TWICE = MethodHandles.lookup().findStatic(BuiltGraphs.class, "twice", MethodType.methodType(int.class, int.class));
            COUNT = MethodHandles.lookup().findVarHandle(Cell.class, "count", int.class);
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    static class Cell {
        int count;
    }

    interface Shape {
        int sides();
    }

    record Triangle() implements Shape { public int sides() { return 3; } }
    record Square() implements Shape { public int sides() { return 4; } }
    record Hexagon() implements Shape { public int sides() { return 6; } }

    static int twice(int x) { return x + x; }

    // ir after build: Mul i\d+ 42
    // ir after build: no Load
    static int constants(int x) { return x * SCALE * 7; }

    // ir after build: Return 0
    static int equalValues(int x, int y) { return (x * y + 1) - (x * y + 1); }

    // ir after build: no Load .*count
    static int storedValue(Cell cell, int x) {
        cell.count = x;
        return cell.count;
    }

    // ir after build: Load .*count
    static int aliasedValue(Cell cell, Cell other, int x) {
        cell.count = x;
        other.count = 1;
        return cell.count;
    }

    // ir after build: no Guard NullCheck
    static int testedForNull(Cell cell) { return cell == null ? -1 : cell.count; }

    // ir after build: no Guard RangeCheck
    static int maskedIndex(int x) { return new int[] {2, 3, 5, 7}[x & 3]; }

    // ir after build: Guard Unreached
    // ir after build: no Call
    static String rarePath(int x) { return x < 0 ? "negative " + x : "fine"; }

    // ir after build: Guard ClassCheck
    // ir after build: no Call
    static int twoReceivers(Shape shape) { return shape.sides(); }

    // ir after build: no Call
    static int throughLambda(int x) {
        IntUnaryOperator shift = y -> y + x;
        return shift.applyAsInt(3);
    }

    // ir after build: no Call
    static int throughHandle(int x) throws Throwable { return (int) TWICE.invokeExact(x); }

    // ir after build: FetchAdd .*count
    // ir after build: no Call
    static int throughVarHandle(Cell cell) { return (int) COUNT.getAndAdd(cell, 2); }

    static int digit(String text) { return text.length() == 1 ? text.charAt(0) - '0' : fail(); }
    static int otherDigit(String text) { return text.length() == 1 ? text.charAt(0) - '0' : fail(); }
    static int fail() { throw new IllegalStateException(); }

    // ir after build: no Try|Return -1
    static int unusedHandler(String text) {
        try {
            return digit(text);
        } catch (IllegalStateException e) {
            return -1;
        }
    }

    // ir after build: Return -1
    static int usedHandler(String text) {
        try {
            return otherDigit(text);
        } catch (IllegalStateException e) {
            return -1;
        }
    }

    public static void main(String[] args) throws Throwable {
        Cell cell = new Cell(), other = new Cell();
        long sum = 0;
        for (int i = 0; i < WARM; i++) {
            sum += constants(i) + equalValues(i, 3) + storedValue(cell, i) + aliasedValue(cell, other, i);
            sum += testedForNull(i % 2 == 0 ? null : cell) + maskedIndex(i) + rarePath(i).length();
            sum += twoReceivers(i % 3 == 0 ? new Triangle() : new Square()) + throughLambda(i) + throughHandle(i);
            sum += throughVarHandle(other) + unusedHandler("2") + usedHandler(i % 50 == 0 ? "xx" : "7");
        }
        System.out.println(sum);
        System.out.println(constants(Integer.MAX_VALUE) + " " + aliasedValue(cell, cell, 5) + " " + maskedIndex(-1));
        System.out.println(rarePath(-4) + " " + twoReceivers(new Hexagon()) + " " + unusedHandler("twelve"));
        try {
            throughVarHandle(null);
        } catch (NullPointerException e) {
            System.out.println("no cell");
        }
    }
}
