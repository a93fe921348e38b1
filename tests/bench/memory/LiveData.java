// Keeps a number of trees of 6 MB each alive, and replaces their branches for a fixed amount of work.
// Run with -Xlog:gc to see how pauses depend on the live data.
// usage: LiveData TREES
import java.util.SplittableRandom;

public class LiveData {
    static class Node {
        Node left, right;
        long payload;

        Node(int height) {
            if (height == 1) return;
            left = new Node(height - 1);
            right = new Node(height - 1);
        }
    }

    public static void main(String[] args) {
        Node[] trees = new Node[Integer.parseInt(args[0])];
        for (int i = 0; i < trees.length; i++) trees[i] = new Node(18);
        SplittableRandom random = new SplittableRandom(1);
        for (int step = 0; step < 400_000; step++) {
            Node node = trees[random.nextInt(trees.length)];
            for (int depth = 1; depth < 10; depth++) node = random.nextBoolean() ? node.left : node.right;
            node.left = new Node(8);
        }
    }
}
