/** The base of cases that fold many results into a few numbers. */
class Checksums {
    static long mix(long h, long v) {
        h = (h ^ v) * 0x9E3779B97F4A7C15L + 1;
        return h ^ (h >>> 29);
    }

    static long bits(double d) {
        return Double.doubleToLongBits(d);
    }

    static void show(String label, long value) {
        System.out.print(label);
        System.out.print(' ');
        System.out.println(value);
    }
}
