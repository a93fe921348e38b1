// Tests at the start of a method that is too large to inline are inlined alone. The rest must still run exactly once.
public class EarlyExits {
    static class Node {
        Node left, right;
        int visits;
    }

    static long[] known = new long[64];
    static int misses;

    static long lookUp(int key) {
        key -= 3;
        if (known[key] != 0) return known[key];
        misses++;
        long value = key;
        value = Long.parseLong(Long.toString(value * 3 + 1, 7), 7) + Long.parseLong(Long.toString(value * 5 + 2, 9), 9) + String.valueOf(value).length();
        value = Long.parseLong(Long.toString(value * 3 + 1, 7), 7) + Long.parseLong(Long.toString(value * 5 + 2, 9), 9) + String.valueOf(value).length();
        value = Long.parseLong(Long.toString(value * 3 + 1, 7), 7) + Long.parseLong(Long.toString(value * 5 + 2, 9), 9) + String.valueOf(value).length();
        value = Long.parseLong(Long.toString(value * 3 + 1, 7), 7) + Long.parseLong(Long.toString(value * 5 + 2, 9), 9) + String.valueOf(value).length();
        value = Long.parseLong(Long.toString(value * 3 + 1, 7), 7) + Long.parseLong(Long.toString(value * 5 + 2, 9), 9) + String.valueOf(value).length();
        value = Long.parseLong(Long.toString(value * 3 + 1, 7), 7) + Long.parseLong(Long.toString(value * 5 + 2, 9), 9) + String.valueOf(value).length();
        value = Long.parseLong(Long.toString(value * 3 + 1, 7), 7) + Long.parseLong(Long.toString(value * 5 + 2, 9), 9) + String.valueOf(value).length();
        return known[key] = value;
    }

    // ir after build: Load .*known
    // ir after build: Call .*lookUp
    // ir after build: no Store
    static long twice(int key) { return 2 * lookUp(key); }

    static int visit(Node node) {
        if (node == null) return 0;
        return ++node.visits + visit(node.left) + 2 * visit(node.right);
    }

    static Node grow(int depth) {
        if (depth <= 0) return null;
        Node node = new Node();
        node.left = grow(depth - 1);
        node.right = grow(depth - 2);
        return node;
    }

    public static void main(String[] args) {
        long sum = 0;
        for (int round = 0; round < 30_000; round++) {
            if (round % 200 == 0) java.util.Arrays.fill(known, 0);
            try {
                sum = sum * 31 + twice(round == 29_000 ? 1 : 3 + round % 64);
            } catch (ArrayIndexOutOfBoundsException e) {
                System.out.println(e.getMessage() + " in " + e.getStackTrace()[0] + " from " + e.getStackTrace()[1]);
            }
            if (round % 10 == 0) sum += visit(grow(round % 9));
        }
        System.out.println(sum + " " + misses);
    }
}
