// Filters a picture: blurs and sharpens it, finds its edges, and dithers it to black and white.
import java.util.*;
import java.util.function.IntUnaryOperator;

public class Darkroom {
    static final int ROUNDS = 40, WIDTH = 480, HEIGHT = 320;

    record Picture(int width, int height, int[] pixels) {
        Picture(int width, int height) { this(width, height, new int[width * height]); }

        int get(int x, int y) { return pixels[clamp(y, height - 1) * width + clamp(x, width - 1)]; }

        void set(int x, int y, int pixel) { pixels[y * width + x] = pixel; }

        Picture map(IntUnaryOperator change) {
            return new Picture(width, height, Arrays.stream(pixels).map(change).toArray());
        }
    }

    static final int[][] BLUR = {{1, 2, 1}, {2, 4, 2}, {1, 2, 1}}, SHARPEN = {{0, -1, 0}, {-1, 5, -1}, {0, -1, 0}},
            EDGES = {{-1, -1, -1}, {-1, 8, -1}, {-1, -1, -1}};

    static int clamp(int value, int most) { return Math.max(0, Math.min(most, value)); }

    static int colour(int red, int green, int blue) {
        return clamp(red, 255) << 16 | clamp(green, 255) << 8 | clamp(blue, 255);
    }

    static int grey(int pixel) { return (299 * (pixel >> 16) + 587 * (pixel >> 8 & 255) + 114 * (pixel & 255)) / 1000; }

    static Picture convolve(Picture source, int[][] kernel, int divisor) {
        Picture result = new Picture(source.width(), source.height());
        for (int y = 0; y < source.height(); y++) {
            for (int x = 0; x < source.width(); x++) {
                int red = 0, green = 0, blue = 0;
                for (int row = 0; row < kernel.length; row++) {
                    for (int column = 0; column < kernel[row].length; column++) {
                        int pixel = source.get(x + column - 1, y + row - 1), weight = kernel[row][column];
                        red += weight * (pixel >> 16);
                        green += weight * (pixel >> 8 & 255);
                        blue += weight * (pixel & 255);
                    }
                }
                result.set(x, y, colour(red / divisor, green / divisor, blue / divisor));
            }
        }
        return result;
    }

    static BitSet dither(Picture greys) {
        BitSet white = new BitSet();
        int[] errors = new int[greys.width() + 2];
        for (int y = 0; y < greys.height(); y++) {
            int[] below = new int[errors.length];
            for (int x = 0; x < greys.width(); x++) {
                int level = greys.get(x, y) + errors[x + 1] / 16;
                if (level > 127) {
                    white.set(y * greys.width() + x);
                    level -= 255;
                }
                errors[x + 2] += 7 * level;
                below[x] += 3 * level;
                below[x + 1] += 5 * level;
                below[x + 2] += level;
            }
            errors = below;
        }
        return white;
    }

    public static void main(String[] args) {
        int percent = args.length > 0 ? Integer.parseInt(args[0]) : 100;
        int rounds = Math.max(1, ROUNDS * percent / 100);
        long total = 0;
        for (int round = 0; round < rounds; round++) {
            SplittableRandom random = new SplittableRandom(round);
            Picture picture = new Picture(WIDTH, HEIGHT);
            for (int y = 0; y < HEIGHT; y++) {
                for (int x = 0; x < WIDTH; x++) picture.set(x, y, colour(x / 2, (x ^ y) & 255, y + random.nextInt(40)));
            }
            Picture retouched = convolve(convolve(picture, BLUR, 16), SHARPEN, 1);
            total += dither(retouched.map(Darkroom::grey)).cardinality();
            total += Arrays.hashCode(convolve(retouched.map(pixel -> pixel ^ 0xffffff), EDGES, 1).pixels());
        }
        System.out.println(total);
    }
}
