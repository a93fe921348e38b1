// flags: -Xmx48m
// Arrays of every length and element size come zeroed and do not overlap, also when they fill the gaps between survivors.
import java.lang.reflect.Array;
import java.util.*;

public class ArraySizes {
    static Object make(int kind, int length) {
        return switch (kind) {
            case 0 -> new byte[length];
            case 1 -> new char[length / 2];
            case 2 -> new int[length / 4];
            case 3 -> new long[length / 8];
            default -> new Object[length / 4];
        };
    }

    // Checks that the array is full of `before`, and fills it with `after`.
    static boolean refill(Object array, int before, int after) {
        boolean intact = true;
        if (array instanceof byte[] a) for (int i = 0; i < a.length; i++) { intact &= a[i] == before; a[i] = (byte) after; }
        if (array instanceof char[] a) for (int i = 0; i < a.length; i++) { intact &= a[i] == before; a[i] = (char) after; }
        if (array instanceof int[] a) for (int i = 0; i < a.length; i++) { intact &= a[i] == before; a[i] = after; }
        if (array instanceof long[] a) for (int i = 0; i < a.length; i++) { intact &= a[i] == before; a[i] = after; }
        if (array instanceof Object[] a) for (int i = 0; i < a.length; i++) { intact &= a[i] == (before == 0 ? null : a); a[i] = a; }
        return intact;
    }

    public static void main(String[] args) {
        Object[] kept = new Object[9001];
        int[] fillings = new int[kept.length];
        long elements = 0;
        int broken = 0, refused = 0;
        for (int step = 0; step < 150_000; step++) {
            int length = step % 4 == 0 ? step / 4 % 8400 : step % 67, filling = 1 + step % 100;
            Object array = make(step % 5, length);
            elements += Array.getLength(array);
            if (!refill(array, 0, filling)) broken++;
            if (step % 3 == 0) {
                int slot = step * 31 % kept.length;
                if (kept[slot] != null && !refill(kept[slot], fillings[slot], 1)) broken++;
                kept[slot] = array;
                fillings[slot] = filling;
            }
            if (step % 1001 == 0) try { make(step % 5, step % 2 == 0 ? -8 : Integer.MIN_VALUE); } catch (NegativeArraySizeException e) { refused++; }
        }
        System.out.println(elements + " elements, " + broken + " broken, " + refused + " refused");
    }
}
