// Branches whose arms load and store, which become conditional moves, and tests in a row, which become one.
import java.util.Arrays;
import java.util.Random;

public class ConvertedBranches {
    record Tree(int key, Tree left, Tree right) {
        static Tree of(int from, int to) {
            int middle = (from + to) / 2;
            return from >= to ? null : new Tree(2 * middle, of(from, middle), of(middle + 1, to));
        }
    }

    // ir before convert-branches: no Select
    // ir after convert-branches: Select in loop
    // ir after convert-branches: Guard BranchPredicate in loop
    static void merge(int[] from, int[] to, int middle) {
        int left = 0, right = middle, next = 0;
        while (left < middle && right < from.length) {
            if (from[left] <= from[right]) to[next++] = from[left++];
            else to[next++] = from[right++];
        }
    }

    // ir after convert-branches: Select in loop
    static int commonLength(byte[] a, byte[] b) {
        int[][] table = new int[a.length + 1][b.length + 1];
        for (int i = 1; i <= a.length; i++) {
            for (int j = 1; j <= b.length; j++) {
                if (a[i - 1] == b[j - 1]) table[i][j] = table[i - 1][j - 1] + 1;
                else table[i][j] = Math.max(table[i - 1][j], table[i][j - 1]);
            }
        }
        return table[a.length][b.length];
    }

    // ir after rewrite-test-chains: Branch i\d+ == i\d+ in loop
    // ir after convert-branches: a\d+ = Select in loop
    static boolean contains(Tree tree, int key) {
        while (tree != null) {
            if (key < tree.key) tree = tree.left;
            else if (key > tree.key) tree = tree.right;
            else return true;
        }
        return false;
    }

    // ir after rewrite-test-chains: Branch i\d+ u<= 25 in loop
    static long letters(byte[] text) {
        long hash = 0;
        for (byte c : text) if (c >= 'a' && c <= 'z') hash = hash / 3 + c;
        return hash;
    }

    static int inWideRange(int x) { return x > -2_000_000_000 && x < 2_000_000_000 ? x / 7 : 1; }

    // Only the branch keeps these loads from null and from past the end.
    static int keyOf(Tree tree) { return tree != null ? tree.key : -1; }

    static int elementOf(int[] values, int index) { return index < values.length ? values[index] : -1; }

    static int ifLong(int[] values, int salt) { return values.length + (salt & 0) > 3 ? values[3] : salt; }

    static int pick(boolean first, int[] a, int[] b, int index) {
        int salt = a.length;
        return first ? a[index] + salt : b[index];
    }

    static void split(int[] values, Object[] low, Object[] high, Object item) {
        int lows = 0, highs = 0;
        for (int value : values) {
            if (value < 50) low[lows++] = item;
            else high[highs++] = item;
        }
    }

    public static void main(String[] args) {
        Random random = new Random(1);
        Tree tree = Tree.of(0, 500);
        long sum = 0;
        for (int round = 0; round < 12_000; round++) {
            int[] values = random.ints(12, 0, 100).toArray(), merged = new int[round == 11_900 ? 3 : 12];
            byte[] a = new byte[6], b = new byte[9], text = new byte[10];
            for (int i = 0; i < 6; i++) b[i + 3] = (byte) random.nextInt(3);
            for (int i = 0; i < 6; i++) a[i] = (byte) random.nextInt(3);
            for (int i = 0; i < 10; i++) text[i] = (byte) (80 + random.nextInt(50));
            Object[] low = new Object[12], high = round == 11_950 ? new Integer[12] : new Object[12];
            boolean first = random.nextBoolean();
            try {
                merge(values, merged, 6);
                split(values, low, high, "item");
                sum = sum * 31 + pick(first, values, round > 11_000 && first ? null : merged, round % 12);
            } catch (RuntimeException e) {
                System.out.println(round + " " + e);
            }
            sum = sum * 31 + Arrays.hashCode(merged) + Arrays.hashCode(low) + 3 * Arrays.hashCode(high) + commonLength(a, b);
            sum = sum * 31 + (contains(tree, random.nextInt(1000)) ? 1 : 0) + letters(text) + inWideRange(random.nextInt());
            sum = sum * 31 + keyOf(first ? tree : null) + elementOf(values, random.nextInt(24)) + ifLong(first ? values : new int[0], round);
        }
        System.out.println(sum);
    }
}
