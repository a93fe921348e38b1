// A grid of enums and booleans: the game of life, then a breadth-first flood over what is left.
import java.util.ArrayDeque;
import java.util.Random;

public class Colony {
    static final int ROUNDS = 550, SIZE = 256;

    enum Step {
        UP(-1, 0), DOWN(1, 0), LEFT(0, -1), RIGHT(0, 1);

        final int dy, dx;

        Step(int dy, int dx) {
            this.dy = dy;
            this.dx = dx;
        }
    }

    record Place(int y, int x) {}

    static boolean[][] evolve(boolean[][] grid) {
        boolean[][] next = new boolean[SIZE][SIZE];
        for (int y = 0; y < SIZE; y++) {
            for (int x = 0; x < SIZE; x++) {
                int around = 0;
                for (int dy = -1; dy <= 1; dy++) {
                    for (int dx = -1; dx <= 1; dx++) {
                        if ((dy != 0 || dx != 0) && grid[Math.floorMod(y + dy, SIZE)][(x + dx + SIZE) % SIZE]) around++;
                    }
                }
                next[y][x] = around == 3 || around == 2 && grid[y][x];
            }
        }
        return next;
    }

    static int flood(boolean[][] walls) {
        boolean[][] seen = new boolean[SIZE][SIZE];
        ArrayDeque<Place> frontier = new ArrayDeque<>();
        frontier.add(new Place(SIZE / 2, SIZE / 2));
        int reached = 0;
        for (Place place; (place = frontier.poll()) != null; reached++) {
            for (Step step : Step.values()) {
                int y = place.y() + step.dy, x = place.x() + step.dx;
                if (y < 0 || x < 0 || y >= SIZE || x >= SIZE || walls[y][x] || seen[y][x]) continue;
                seen[y][x] = true;
                frontier.add(new Place(y, x));
            }
        }
        return reached;
    }

    public static void main(String[] args) {
        int percent = args.length > 0 ? Integer.parseInt(args[0]) : 100;
        int rounds = Math.max(1, ROUNDS * percent / 100);
        Random random = new Random(1);
        boolean[][] grid = new boolean[SIZE][SIZE];
        long sum = 0;
        for (int round = 0; round < rounds; round++) {
            for (int i = 0; i < 2000; i++) grid[random.nextInt(SIZE)][random.nextInt(SIZE)] = true;
            grid = evolve(grid);
            sum = sum * 31 + flood(grid);
        }
        System.out.println(sum);
    }
}
