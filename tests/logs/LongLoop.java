/** Spends its time in one call of main, and late in that call takes a new path. */
public class LongLoop {
    public static void main(String[] args) {
        long sum = 0;
        for (int i = 0; i < 1_000_000; i++) sum += i < 500_000 ? 1 : 2;
        System.out.println(sum);
    }
}
