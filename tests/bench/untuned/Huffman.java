// Compresses a text with a Huffman code, and expands it again.
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.*;

public class Huffman {
    static final int ROUNDS = 100;

    record Tree(int weight, int symbol, Tree zero, Tree one) {
        boolean isLeaf() { return zero == null; }
    }

    record Code(int bits, int length) {}

    static class BitWriter {
        final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        long pending;
        int count;

        void write(Code code) {
            pending = pending << code.length() | code.bits();
            for (count += code.length(); count >= 8; count -= 8) bytes.write((int) (pending >>> count - 8));
        }

        byte[] finish() {
            write(new Code(0, 7));
            return bytes.toByteArray();
        }
    }

    static class BitReader {
        final byte[] bytes;
        int position;

        BitReader(byte[] bytes) { this.bytes = bytes; }

        boolean read() { return (bytes[position / 8] >> 7 - position++ % 8 & 1) != 0; }
    }

    static Tree treeOf(byte[] text) {
        int[] counts = new int[256];
        for (byte b : text) counts[b & 255]++;
        PriorityQueue<Tree> trees = new PriorityQueue<>(Comparator.comparingInt(Tree::weight));
        for (int symbol = 0; symbol < 256; symbol++) {
            if (counts[symbol] > 0) trees.add(new Tree(counts[symbol], symbol, null, null));
        }
        while (trees.size() > 1) {
            Tree zero = trees.poll(), one = trees.poll();
            trees.add(new Tree(zero.weight() + one.weight(), -1, zero, one));
        }
        return trees.poll();
    }

    static void assign(Tree tree, Code code, Code[] codes) {
        if (tree.isLeaf()) {
            codes[tree.symbol()] = code;
            return;
        }
        assign(tree.zero(), new Code(code.bits() * 2, code.length() + 1), codes);
        assign(tree.one(), new Code(code.bits() * 2 + 1, code.length() + 1), codes);
    }

    static byte[] expand(byte[] packed, Tree root) {
        BitReader reader = new BitReader(packed);
        byte[] text = new byte[root.weight()];
        for (int i = 0; i < text.length; i++) {
            Tree tree = root;
            while (!tree.isLeaf()) tree = reader.read() ? tree.one() : tree.zero();
            text[i] = (byte) tree.symbol();
        }
        return text;
    }

    public static void main(String[] args) {
        int percent = args.length > 0 ? Integer.parseInt(args[0]) : 100;
        int rounds = Math.max(1, ROUNDS * percent / 100);
        String[] words = "The potter wedges grey clay, throws a jug and fires it; by evening, the glaze is quite fixed."
                .split(" ");
        long total = 0;
        for (int round = 0; round < rounds; round++) {
            SplittableRandom random = new SplittableRandom(round);
            StringBuilder prose = new StringBuilder();
            while (prose.length() < 300_000) {
                prose.append(words[random.nextInt(words.length)]).append(' ');
                if (random.nextInt(20) == 0) prose.append(random.nextInt(2000)).append('\n');
            }
            byte[] text = prose.toString().getBytes(StandardCharsets.UTF_8);
            Tree tree = treeOf(text);
            Code[] codes = new Code[256];
            assign(tree, new Code(0, 0), codes);
            BitWriter writer = new BitWriter();
            for (byte b : text) writer.write(codes[b & 255]);
            byte[] packed = writer.finish();
            if (!Arrays.equals(text, expand(packed, tree))) throw new AssertionError("round " + round);
            total += packed.length;
        }
        System.out.println(total);
    }
}
