// Three-way comparisons, remainders and comparisons of strings, which the compiler writes in other forms.
import java.util.Random;

public class FoldedComparisons {
    static final long[] EDGES = {Long.MIN_VALUE, Integer.MIN_VALUE, -257, -256, -9, -8, -1, 0, 1, 7, 8, 256, Integer.MAX_VALUE, Long.MAX_VALUE};

    // ir after remove-dead-code: no Select .* -1
    // ir after remove-dead-code: l\d+ (<=|>) l\d+
    static boolean isGreater(long a, long b) { return Long.compare(a, b) > 0; }

    static int everyTest(int a, int b) {
        int order = Integer.compare(a, b), bits = 0;
        if (order < 0) bits |= 1;
        if (order <= 0) bits |= 2;
        if (order == 0) bits |= 4;
        if (order != 0) bits |= 8;
        if (order >= 0) bits |= 16;
        if (order > 0) bits |= 32;
        if (order == 1) bits |= 64;
        if (order != -1) bits |= 128;
        if (order < 2) bits |= 256;
        return bits * 4 + order;
    }

    // ir before divide-by-constants: no Rem
    // ir before divide-by-constants: no Div
    static long byPowersOfTwo(int a, long b) {
        return Math.floorMod(a, 256) + 3 * Math.floorDiv(a, 8) + 5 * Math.floorMod(b, 1L << 40) + 7 * Math.floorDiv(b, 2L) + (a % 8 == 0 ? 11 : 0) + (b % 2 != 0 ? 13 : 0);
    }

    static long byOthers(int a, long b, int divisor) {
        int positive = (divisor & 63) + 1;
        return Math.floorMod(a, 7) + 3 * Math.floorDiv(a, positive) + 5 * Math.floorMod(b, (long) positive) + 7 * Math.floorDiv(b, 1000L) + 11 * Math.floorMod(a, divisor | 1);
    }

    // ir after build: FirstDifference
    // ir after build: no CallLeaf
    static int texts(String a, String b) { return a.compareTo(b) * 2 + (a.equals(b) ? 1 : 0); }

    static String text(Random random, int length, char letter) {
        char[] letters = String.valueOf(letter).repeat(length).toCharArray();
        if (length > 0 && random.nextBoolean()) letters[random.nextInt(length)] ^= (char) (1 << random.nextInt(letter < 256 ? 8 : 14));
        return new String(letters);
    }

    public static void main(String[] args) {
        Random random = new Random(1);
        long numbers = 0, strings = 0;
        for (int round = 0; round < 40_000; round++) {
            long a = EDGES[random.nextInt(EDGES.length)], b = EDGES[random.nextInt(EDGES.length)];
            numbers = numbers * 31 + (isGreater(a, b) ? 1 : 0) + everyTest((int) a, (int) b) + byPowersOfTwo((int) a, b) + byOthers((int) a, b, random.nextInt());
            int length = random.nextInt(round % 8 == 0 ? 600 : 20);
            char letter = round % 3 == 0 ? '\u8434' : '\u00e9';
            strings = strings * 31 + texts(text(random, length, letter), text(random, length + random.nextInt(3) / 2, letter));
        }
        System.out.println(numbers + " " + strings);
    }
}
