// Objects that are taken apart, and that must come back as they were when a rare path deoptimises.
public class ScalarReplacement {
    static final int WARM = 12_000;
    static Object kept;

    record Point(int x, int y) {
        Point plus(Point other) { return new Point(x + other.x, y + other.y); }
    }

    record Line(Point from, Point to) {}

    static class Counter {
        byte low;
        long total;

        synchronized void add(int amount, boolean rare) {
            low += amount;
            total += amount;
            if (rare) System.out.println("locked " + Thread.holdsLock(this) + " " + low + " " + total);
        }
    }

    // ir before replace-scalars: NewInstance
    // ir after replace-scalars: no NewInstance
    static int nested(int x, boolean rare) {
        Point point = new Point(x, 2);
        Line line = new Line(point, point);
        if (rare) System.out.println(line + " " + (line.from == line.to));
        return line.from.x + line.to.y;
    }

    // ir before replace-scalars: Lock
    // ir after replace-scalars: no Lock|NewInstance
    static long locked(int turns, int rareTurn) {
        Counter counter = new Counter();
        for (int i = 0; i < turns; i++) counter.add(100 + i, i == rareTurn);
        return counter.total + counter.low;
    }

    // ir before replace-scalars: NewInstance in loop
    // ir after replace-scalars: no NewInstance
    static int carried(int turns, int rareTurn) {
        Point sum = new Point(0, 1);
        for (int i = 0; i < turns; i++) {
            sum = i % 2 == 0 ? sum.plus(new Point(i, 1)) : new Point(sum.y, sum.x);
            if (i == rareTurn) System.out.println(sum);
        }
        return sum.x * 31 + sum.y;
    }

    // Here one object may have two names, so the phi cannot stand in for it.
    // ir after replace-scalars: NewInstance
    static long twoNames(boolean same, boolean rare) {
        Counter first = new Counter();
        Counter second = same ? first : new Counter();
        second.total = 5;
        if (rare) System.out.println(first == second);
        return first.total;
    }

    // ir before replace-scalars: NewInstance in loop
    // ir after replace-scalars: no NewInstance
    static long boxes(int turns, long step, int rareTurn) {
        Long sum = 0L;
        for (int i = 0; i < turns; i++) {
            sum += step;
            if (i == rareTurn) System.out.println(sum + " is cached: " + (sum == Long.valueOf(sum.longValue())));
        }
        return sum;
    }

    // ir after replace-scalars: no NewInstance
    static int smallBoxes(int number, char letter, boolean rare) {
        Integer boxedNumber = number;
        Character boxedLetter = letter;
        if (rare) System.out.println((boxedNumber == Integer.valueOf(number)) + " " + (boxedLetter == Character.valueOf(letter)));
        return boxedNumber + boxedLetter;
    }

    // ir after replace-scalars: no NewArray
    static int array(int x, boolean rare) {
        short[] pair = {(short) x, 9};
        pair[1] += pair[0];
        if (rare) System.out.println(java.util.Arrays.toString(pair));
        return pair[1];
    }

    // ir after replace-scalars: NewInstance
    static int escaping(int x) {
        Line line = new Line(new Point(x, x), null);
        kept = line;
        return line.from.x;
    }

    // ir after replace-scalars: no NewInstance in loop
    // ir after replace-scalars: NewInstance
    static Point returnedSum(int turns) {
        Point sum = new Point(0, 1);
        for (int i = 0; i < turns; i++) sum = sum.plus(new Point(i, 2));
        return sum;
    }

    // The object is used again after it has escaped, so it must be the same one.
    static long changedAfterEscape(int x) {
        Counter counter = new Counter();
        counter.total = x;
        if (x % 16 == 0) kept = counter;
        counter.total++;
        return counter.total + (kept instanceof Counter last ? last.total : 0);
    }

    static long sometimesKept(int x, long[][] shelf) {
        long[] pair = {x, 0};
        long sum = pair[0] * 3;
        if (x % 16 == 0) shelf[0] = pair;
        return sum + shelf[0][0];
    }

    public static void main(String[] args) {
        long sum = 0;
        long[][] shelf = {{0}};
        for (int i = 0; i < WARM; i++) {
            sum += nested(i, false) + locked(5, -1) + carried(6, -1) + twoNames(i % 2 == 0, false) + boxes(6, 50, -1);
            sum += smallBoxes(i % 400 - 200, (char) (i % 300), false) + array(i * 7, false) + escaping(i);
            sum += returnedSum(7).hashCode() + changedAfterEscape(i) + sometimesKept(i, shelf);
        }
        System.out.println(sum);
        System.out.println(nested(4, true) + " " + locked(5, 3) + " " + carried(6, 4) + " " + twoNames(true, true));
        System.out.println(boxes(6, -20, 2) + " " + boxes(6, 500, 2) + " " + array(40_000, true) + " " + escaping(3) + kept);
        System.out.println(smallBoxes(-7, 'a', true) + " " + smallBoxes(700, '\u20ac', true));
    }
}
