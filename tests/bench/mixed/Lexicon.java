// Pointer chasing and recursion: a balanced search tree and a trie, filled, searched and pruned.
import java.util.SplittableRandom;

public class Lexicon {
    static final int ROUNDS = 45;

    static final class Node<K extends Comparable<K>> {
        final K key;
        Node<K> left, right;
        int height = 1;

        Node(K key) { this.key = key; }

        static int height(Node<?> node) { return node == null ? 0 : node.height; }

        Node<K> measured() {
            height = 1 + Math.max(height(left), height(right));
            return this;
        }

        Node<K> rotated(boolean toRight) {
            Node<K> top = toRight ? left : right;
            if (toRight) {
                left = top.right;
                top.right = measured();
            } else {
                right = top.left;
                top.left = measured();
            }
            return top.measured();
        }

        static <K extends Comparable<K>> Node<K> insert(Node<K> node, K key) {
            if (node == null) return new Node<>(key);
            int order = key.compareTo(node.key);
            if (order < 0) node.left = insert(node.left, key);
            if (order > 0) node.right = insert(node.right, key);
            int lean = height(node.left) - height(node.right);
            if (lean > 1 && height(node.left.left) < height(node.left.right)) node.left = node.left.rotated(false);
            if (lean < -1 && height(node.right.right) < height(node.right.left)) node.right = node.right.rotated(true);
            return Math.abs(lean) > 1 ? node.rotated(lean > 0) : node.measured();
        }
    }

    static final class Trie {
        final Trie[] next = new Trie[8];
        int words;

        void add(String word) {
            Trie node = this;
            for (char letter : word.toCharArray()) {
                if (node.next[letter - '0'] == null) node.next[letter - '0'] = new Trie();
                node = node.next[letter - '0'];
            }
            node.words++;
        }

        int prune() {
            int total = words;
            for (int i = 0; i < next.length; i++) {
                int below = next[i] == null ? 0 : next[i].prune();
                if (below < 2) next[i] = null;
                total += below;
            }
            return total;
        }
    }

    public static void main(String[] args) {
        int percent = args.length > 0 ? Integer.parseInt(args[0]) : 100;
        int rounds = Math.max(1, ROUNDS * percent / 100);
        SplittableRandom random = new SplittableRandom(2);
        long sum = 0;
        for (int round = 0; round < rounds; round++) {
            Node<String> words = null;
            Node<Integer> numbers = null;
            Trie trie = new Trie();
            for (int i = 0; i < 30_000; i++) {
                int number = random.nextInt(40_000);
                String word = Integer.toOctalString(number);
                words = Node.insert(words, word);
                numbers = Node.insert(numbers, number);
                trie.add(word);
            }
            sum = sum * 31 + words.key.hashCode() + numbers.key + trie.prune() + trie.prune();
        }
        System.out.println(sum);
    }
}
