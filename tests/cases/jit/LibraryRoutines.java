// The methods of the library that compiled code replaces by routines of the VM, at many lengths and at their edges.
import java.lang.ref.WeakReference;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Random;

public class LibraryRoutines {
    static final Random RANDOM = new Random(5);

    static class Sheep implements Cloneable {
        final long tag = RANDOM.nextLong();
        Object mother = "Dolly";

        Sheep copy() throws CloneNotSupportedException { return (Sheep) clone(); }
    }

    static class Lamb extends Sheep {
        byte age = 3;
    }

    static String text(int length) {
        char[] letters = new char[length];
        for (int i = 0; i < length; i++) letters[i] = RANDOM.nextInt(200) == 0 ? "\u00e9\u20ac".charAt(RANDOM.nextInt(2)) : (char) ('a' + RANDOM.nextInt(2));
        return new String(letters);
    }

    static long strings() {
        String first = text(RANDOM.nextInt(80)), tail = text(RANDOM.nextInt(4));
        String second = first.substring(0, RANDOM.nextInt(first.length() + 1)) + tail;
        long hash = first.compareTo(second) * 31L + second.compareTo(first) + (first.equals(second) ? 7 : 0);
        hash = hash * 31 + first.indexOf(tail, RANDOM.nextInt(90) - 5) * 100 + first.indexOf('\u00e9', RANDOM.nextInt(90) - 5);
        String wide = "\u0100" + first, otherWide = "\u0100" + second;
        hash = hash * 31 + wide.compareTo(otherWide) * 100 + wide.indexOf('\u20ac', RANDOM.nextInt(90) - 5) + wide.indexOf('b', 3);
        hash = hash * 31 + Arrays.hashCode(first.toCharArray()) + new StringBuilder("\u20ac").append(second).substring(1).hashCode();
        return hash * 31 + new String(first.getBytes(StandardCharsets.UTF_8), StandardCharsets.UTF_8).hashCode();
    }

    static long mismatches() {
        int[] first = new int[RANDOM.nextInt(300) + 1];
        int[] second = first.clone();
        second[RANDOM.nextInt(second.length)] = RANDOM.nextInt(2) << RANDOM.nextInt(32);
        return Arrays.mismatch(first, second);
    }

    static BigInteger number(int mostBits) {
        int bits = 1 + RANDOM.nextInt(mostBits);
        return RANDOM.nextInt(8) == 0 ? BigInteger.ONE.shiftLeft(bits).subtract(BigInteger.ONE) : new BigInteger(bits, RANDOM);
    }

    static long bigIntegers(int round) {
        BigInteger first = number(2000), second = number(round % 500 == 0 ? 90_000 : 2000);
        long hash = first.multiply(second).hashCode() * 31L + first.multiply(first).hashCode();
        return round % 8 != 0 ? hash : hash * 31 + first.modPow(number(70), number(700).setBit(0)).hashCode();
    }

    static long clones(Sheep sheep) throws CloneNotSupportedException {
        Sheep copy = sheep.copy();
        return copy.tag + copy.mother.hashCode() + (copy instanceof Lamb lamb ? lamb.age : 0) + (copy == sheep ? 1 : 0);
    }

    static long shortCopies(long[] values, int from, int to, int columns) {
        System.arraycopy(values, from, values, to, 3);
        int[][] table = new int[2][columns];
        return Arrays.hashCode(values) + table[1].length + (table[0] == table[1] ? 1 : 0);
    }

    static final Class<?>[] CLASSES = {Lamb.class, Object.class, Runnable.class, int.class, int[].class, String[][].class};

    static long classes(Class<?> type, Object[] values) {
        long depth = 0;
        for (int i = 0; i < 3; i++) depth += type.getSuperclass() == null ? 0 : type.getSuperclass().getName().length();
        depth = depth * 16 + (type.isArray() ? 8 : 0) + (type.isPrimitive() ? 4 : 0) + (type.isInterface() ? 2 : 0) + (type.isInstance(values) ? 1 : 0);
        Comparable<?>[] copy = new Comparable<?>[values.length];
        try {
            System.arraycopy(values, 0, copy, 0, values.length);
        } catch (ArrayStoreException e) {
            depth++;
        }
        return depth * 31 + Arrays.hashCode(copy) + (Object[].class.isAssignableFrom(type) ? 1 : 0);
    }

    public static void main(String[] args) throws Exception {
        long[] hashes = new long[6];
        WeakReference<Object> weak = new WeakReference<>(RANDOM);
        for (int round = 0; round < 8000; round++) {
            hashes[0] = hashes[0] * 31 + strings();
            hashes[1] = hashes[1] * 31 + mismatches();
            hashes[2] = hashes[2] * 31 + bigIntegers(round);
            hashes[3] = hashes[3] * 31 + clones(round < 7900 ? new Sheep() : new Lamb()) + (weak.refersTo(round % 3 == 0 ? RANDOM : null) ? 1 : 0);
            hashes[4] = hashes[4] * 31 + shortCopies(new long[] {1, 2, 3, 4, round}, round % 3, round / 3 % 3, round % 4);
            hashes[5] = hashes[5] * 31 + classes(CLASSES[round % 6], new Object[] {"a", null, round, round < 7950 ? "b" : RANDOM, 'c'});
        }
        System.out.println(Arrays.toString(hashes));
        for (int[] edge : new int[][] {{3, 0, 1}, {0, -1, 1}, {0, Integer.MAX_VALUE, 1}, {0, 0, -2}}) {
            try {
                System.out.println(shortCopies(new long[5], edge[0], edge[1], edge[2]));
            } catch (RuntimeException e) {
                System.out.println(e);
            }
        }
    }
}
