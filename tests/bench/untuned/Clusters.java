// Groups points by k-means, from centres that k-means++ chooses.
import java.util.*;

public class Clusters {
    static final int ROUNDS = 36, POINTS = 6000, DIMENSIONS = 8, GROUPS = 12;

    static double distance(double[] a, double[] b) {
        double sum = 0;
        for (int i = 0; i < a.length; i++) sum += (a[i] - b[i]) * (a[i] - b[i]);
        return sum;
    }

    static int nearest(double[] point, List<double[]> centres) {
        int best = 0;
        double least = Double.MAX_VALUE;
        for (int i = 0; i < centres.size(); i++) {
            double distance = distance(point, centres.get(i));
            if (distance < least) {
                least = distance;
                best = i;
            }
        }
        return best;
    }

    static List<double[]> firstCentres(List<double[]> points, SplittableRandom random) {
        List<double[]> centres = new ArrayList<>(List.of(points.get(0)));
        while (centres.size() < GROUPS) {
            double[] weights = points.stream()
                    .mapToDouble(p -> distance(p, centres.get(nearest(p, centres)))).toArray();
            double left = random.nextDouble(Arrays.stream(weights).sum());
            int chosen = 0;
            while (chosen < weights.length - 1 && (left -= weights[chosen]) > 0) chosen++;
            centres.add(points.get(chosen));
        }
        return centres;
    }

    static double[] mean(List<double[]> points) {
        double[] mean = new double[DIMENSIONS];
        for (double[] point : points) {
            for (int i = 0; i < DIMENSIONS; i++) mean[i] += point[i];
        }
        for (int i = 0; i < DIMENSIONS; i++) mean[i] /= points.size();
        return mean;
    }

    public static void main(String[] args) {
        int percent = args.length > 0 ? Integer.parseInt(args[0]) : 100;
        int rounds = Math.max(1, ROUNDS * percent / 100);
        long total = 0;
        for (int round = 0; round < rounds; round++) {
            SplittableRandom random = new SplittableRandom(round);
            List<double[]> points = new ArrayList<>();
            for (int i = 0; i < POINTS; i++) {
                int shift = i % 7;
                points.add(random.doubles(DIMENSIONS).map(x -> 10 * x + shift).toArray());
            }
            List<double[]> centres = firstCentres(points, random);
            for (int step = 0; step < 25; step++) {
                Map<Integer, List<double[]>> groups = new TreeMap<>();
                for (double[] point : points) {
                    groups.computeIfAbsent(nearest(point, centres), group -> new ArrayList<>()).add(point);
                }
                groups.forEach((group, members) -> centres.set(group, mean(members)));
            }
            for (double[] point : points) total += distance(point, centres.get(nearest(point, centres)));
        }
        System.out.println(total);
    }
}
