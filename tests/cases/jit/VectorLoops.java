// Loops that are vectorised or unrolled, at every length around a vector's, and with arrays that overlap.
import java.util.Arrays;
import java.util.Random;

public class VectorLoops {
    // ir after vectorize-loops: VectorLoop
    static void shift(int[] to, int[] from, int by, int n) {
        for (int i = 0; i < n; i++) to[i + by] = from[i] * 3 + i;
    }

    static void shiftDown(long[] to, long[] from, int by, int n) {
        for (int i = n; i >= by; i--) to[i] = (from[i - by] << 3 ^ to[i] >>> by) - 1;
    }

    static void storeThenLoad(int[] a, int[] b, int[] c, int by, int n) {
        for (int i = 0; i < n; i++) {
            a[i] = -i;
            c[i] = Math.abs(b[i + by]) >> by;
        }
    }

    // ir after vectorize-loops: no VectorLoop
    static void prefix(int[] a, int n) {
        for (int i = 1; i < n; i++) a[i] += a[i - 1];
    }

    // ir after vectorize-loops: VectorLoop
    static void scaleBy(int[] a, int[] b, int pivot, int n) {
        for (int i = 3; i < n; i++) a[i] += b[pivot] * b[i];
        for (int i = n; i > 5; i--) {
            a[i] ^= i;
            b[i] -= a[pivot];
        }
    }

    // ir after vectorize-loops: VectorLoop
    static long summary(int[] a, int n) {
        int low = 0, high = 0;
        long sum = 0;
        for (int i = n; i >= 0; i--) {
            sum += a[i];
            low = Math.min(low, a[i]);
            high = Math.max(high, a[i] ^ i);
        }
        return sum * 31 + low - high;
    }

    // ir before unroll-loops: no Max
    // ir after unroll-loops: Max
    static int search(int[] a, int key, int from, int to) {
        int sum = 0;
        for (int i = from; i < to; i++) {
            if ((a[i] & 127) == key) return sum + i;
            sum += a[i];
        }
        return -sum;
    }

    // ir before convert-branches: no Select
    // ir after convert-branches: Select
    // ir before divide-by-constants: Rem
    // ir after divide-by-constants: no Rem
    static int choose(int x, int y) {
        return (x > y ? x + 3 : y ^ x) % 10;
    }

    // ir after vectorize-loops: VectorLoop
    static void narrow(byte[] bytes, char[] chars, short[] shorts, int n) {
        for (int i = 0; i < n; i++) {
            chars[i] = (char) (bytes[i] * 517 + shorts[i]);
            shorts[i] = (short) (chars[i] >> 1 ^ (byte) shorts[i]);
            bytes[i] ^= (byte) (i * 7);
        }
    }

    // ir after vectorize-loops: VectorLoop
    static void packed(byte[] bytes, char[] chars, boolean[] marks, int key, int by, int n) {
        for (int i = 0; i < n; i++) bytes[i + by] = (byte) ((bytes[i] ^ key) - 200);
        for (int i = n; i > 0; i--) chars[i] += chars[i + by] | key;
        for (int i = by; i < n; i++) marks[i] = key > 0;
    }

    static double clamp(double[] doubles, float[] floats, double bound, int n) {
        double sum = 0;
        for (int i = 0; i < n; i++) {
            double value = i % 7 == 0 ? Double.NaN : doubles[i] % 2;
            sum += value < bound ? value : -bound;
            sum *= !(value >= bound) ? 0.5 : 1.25;
            float small = floats[i] % 2;
            sum += small > -1f ? small + 1 : 3f;
        }
        return sum;
    }

    // ir after vectorize-loops: VectorLoop
    static void mixed(double[] doubles, float[] floats, int[] ints, byte[] bytes, double scale, int n) {
        for (int i = 0; i < n; i++) {
            doubles[i] = Math.sqrt(Math.abs(doubles[i] - ints[i])) / scale + floats[i];
            floats[i] = -(float) doubles[i] * 0.75f + bytes[i];
            bytes[i] += 3;
        }
    }

    static long reductions(int[] ints, long[] longs, double[] doubles, int bound, int n) {
        int sum = 7, low = bound, high = -bound, all = -1, above = 0, hash = 1;
        long wide = 5, parity = 9, chosen = 0;
        double ordered = 0.1;
        for (int i = 0; i < n; i++) sum -= ints[i] * i;
        for (int i = 0; i < n; i++) low = Math.min(low, ints[i]);
        for (int i = n - 1; i > 0; i--) if (ints[i] > high) high = ints[i];
        for (int i = 0; i < n; i++) all &= ints[i] | 0x5555_5555;
        for (int i = 0; i < n; i++) if (ints[i] >= bound) above++;
        for (int i = 0; i < n; i++) wide += ints[i];
        for (int i = 0; i <= n; i++) parity ^= longs[i];
        for (int i = 0; i < n; i++) if (ints[i] < bound) chosen += ints[i];
        for (int i = 0; i < n; i++) hash = 31 * hash + ints[i];
        for (int i = 0; i < n; i++) ordered += doubles[i];
        return Arrays.hashCode(new long[] {sum, low, high, all, above, hash, wide, parity, chosen, Double.doubleToLongBits(ordered)});
    }

    /** The unrolled loop's own limit must not wrap round. */
    static int nearTheEnds(int from, int to) {
        int hash = 0;
        for (int i = from; i < to; i++) hash = hash * 33 ^ i;
        for (int i = to; i > from; i--) hash = hash * 35 ^ i;
        return hash;
    }

    /** The parts of the index overflow, and their sum does not. */
    static void wrapped(int[] a, int from, int by, int n) {
        for (int i = from; i < from + n; i++) a[i + by] += 11;
    }

    // ir before unroll-short-loops: Load in loop
    // ir after unroll-short-loops: no Load in loop
    static int written(int[] a) {
        int hash = 0;
        for (int i = 0; i < 3; i++) {
            for (int j = 6; j >= 0; j -= 3) hash = a[i + j] % 2 == 0 ? hash * 7 + a[j] : hash - i;
        }
        for (int i = 5; i < 5; i++) hash++;
        return hash;
    }

    public static void main(String[] args) {
        Random random = new Random(6);
        int[] ints = random.ints(120).toArray(), others = random.ints(120).toArray();
        long[] longs = random.longs(120).toArray(), moreLongs = random.longs(120).toArray();
        double[] doubles = random.doubles(120).toArray();
        float[] floats = new float[120];
        byte[] bytes = new byte[120];
        char[] chars = new char[120];
        short[] shorts = new short[120];
        boolean[] marks = new boolean[120];
        random.nextBytes(bytes);
        long hash = 0;
        for (int round = 1; round <= 12_000; round++) {
            int n = random.nextInt(100), by = random.nextInt(12);
            boolean same = random.nextBoolean();
            shift(ints, same ? ints : others, by, n);
            shiftDown(longs, same ? longs : moreLongs, by, n);
            storeThenLoad(others, same ? others : ints, ints, by, n);
            prefix(others, n);
            scaleBy(ints, same ? ints : others, random.nextInt(120), n);
            hash += summary(ints, n) + search(ints, round & 127, by, n) + choose(random.nextInt(), random.nextInt());
            narrow(bytes, chars, shorts, n);
            packed(bytes, chars, marks, random.nextInt(), by, n);
            hash += Double.doubleToLongBits(clamp(doubles, floats, 1, n / 4)) + Arrays.hashCode(marks);
            mixed(doubles, floats, ints, bytes, 3 + by, n);
            wrapped(ints, Integer.MIN_VALUE + 4, Integer.MAX_VALUE - 3 + by, n);
            for (int i = 0; i < 120; i += 2) ints[i] ^= random.nextInt();
            hash = hash * 31 + reductions(ints, longs, doubles, random.nextInt(), n) + written(ints);
            hash = hash * 31 + nearTheEnds(Integer.MAX_VALUE - n, Integer.MAX_VALUE) + nearTheEnds(Integer.MIN_VALUE, Integer.MIN_VALUE + n);
            hash = hash * 31 + Arrays.hashCode(others) + Arrays.hashCode(chars) + Arrays.hashCode(shorts) + Arrays.hashCode(floats);
            if (round % 2000 == 0) System.out.println(round + " " + hash);
        }
    }
}
