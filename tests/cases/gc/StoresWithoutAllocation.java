// flags: -Xmx96m
// Hot loops move the only references to old and new objects among very many old holders, while whole-heap markings run.
import java.util.*;

public class StoresWithoutAllocation {
    static final int N = 200_000;
    static final class Holder { int[] item; }
    static Object sink;

    public static void main(String[] args) {
        Holder[] holders = new Holder[N];
        int[][] shelf = new int[N][];
        for (int i = 0; i < N; i++) { holders[i] = new Holder(); holders[i].item = new int[] {i}; shelf[i] = new int[] {-i}; }
        SplittableRandom random = new SplittableRandom(3);
        Deque<byte[]> ballast = new ArrayDeque<>();
        for (int round = 0; round < 40; round++) {
            for (int i = 0; i < N / 2; i++) {
                Holder holder = holders[random.nextInt(N)];
                int slot = random.nextInt(N);
                int[] moved = holder.item;
                holder.item = shelf[slot];
                shelf[slot] = i % 1000 == 0 ? moved.clone() : moved;
            }
            for (int i = 0; i < 40; i++) { ballast.add(new byte[100_000]); if (ballast.size() > 100) ballast.remove(); }
            for (int i = 0; i < 50_000; i++) sink = new int[] {7};
        }
        long hash = 0;
        for (int i = 0; i < N; i++) hash = hash * 31 + holders[i].item[0] * 7L + shelf[i][0];
        System.out.println(hash);
    }
}
