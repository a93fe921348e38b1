import java.util.Random;

/** The % of floats and doubles, near whole quotients, at the edges of the range and for any distance in size. */
public class FloatingRemainders {
    static long both(double dividend, double divisor) {
        return Double.doubleToLongBits(dividend % divisor) * 31 + Float.floatToIntBits((float) dividend % (float) divisor);
    }

    public static void main(String[] arguments) {
        double[] edges = {0, Double.MIN_VALUE, 3 * Double.MIN_VALUE, Double.MIN_NORMAL, Float.MIN_VALUE, 0.1, 1, 3, 0x1p53 - 1,
                0x1p53, 0x1p63, Float.MAX_VALUE, Double.MAX_VALUE, Double.POSITIVE_INFINITY, Double.NaN};
        for (double dividend : edges) {
            for (double divisor : edges) System.out.print(dividend % divisor + " " + both(-dividend, -divisor) + " ");
            System.out.println();
        }
        Random random = new Random(8);
        for (int distance = -2; distance < 70; distance++) {
            long sum = 0;
            for (int round = 0; round < 500; round++) {
                double divisor = Math.scalb(random.nextDouble() - 0.5, round % 2 == 0 ? 0 : random.nextInt(2000) - 1070);
                double multiple = divisor * Math.rint(Math.scalb(random.nextDouble(), distance));
                sum = sum * 31 + both(multiple, divisor) + both(Math.nextUp(multiple), divisor);
                sum = sum * 31 + both(Math.nextDown(multiple), -divisor) + both(multiple * 1.3, divisor);
            }
            System.out.println(distance + " " + sum);
        }
    }
}
