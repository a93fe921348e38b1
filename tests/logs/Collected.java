/** Collects garbage under a loop that has moved into compiled code, and again after that frame has been deoptimised. */
public class Collected {
    static int twice(int value) {
        return 2 * value;
    }

    static void collect(int turn) {
        boolean now = turn == 200_000 || turn == 200_001;
        if (now) System.gc();
        for (int index = 0; now && index < 100_000; index++) litter = new int[] {-1};
    }

    static Object litter;

    public static void main(String[] args) {
        int[] sum = {0};
        for (int turn = 0; turn < 300_000; turn++) {
            sum = new int[] {sum[0] + twice(1)};
            collect(turn);
            if (turn == 200_000) litter = null;
        }
        System.out.println(sum[0]);
    }
}
