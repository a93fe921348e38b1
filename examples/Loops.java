/** Work for the optimiser. Run with -Xbatch -Xexplain=run.html, and step through the passes at level 4. */
public class Loops {
    record Point(int x, int y) {}

    int scale = 3;

    /** The field and the bounds check need not be in the loop. */
    long weigh(int[] values) {
        long sum = 0;
        for (int i = 0; i < values.length; i++) sum += values[i] * scale;
        return sum;
    }

    /** The point need not exist. */
    static int distance(int x, int y) {
        Point point = new Point(x, y);
        return point.x() * point.x() + point.y() * point.y();
    }

    public static void main(String[] args) {
        Loops loops = new Loops();
        int[] values = {3, 1, 4, 1, 5, 9, 2, 6};
        long total = 0;
        for (int i = 0; i < 20_000; i++) total += loops.weigh(values) + distance(i % 7, 2);
        System.out.println(total);
    }
}
