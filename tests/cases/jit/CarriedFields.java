import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Fields that a loop keeps in registers, also beside raw stores as buffers make them, and reachability fences. */
public class CarriedFields {
    static final VarHandle INTS_IN_BYTES = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    static long total;

    int count;
    byte small;
    double mean;
    CarriedFields next = this;

    // ir before hoist-invariants: Load in loop
    // ir after hoist-invariants: no Load in loop
    int counted(int turns) {
        for (int i = 0; i < turns; i++) count = count * 3 + i;
        return count;
    }

    // ir before hoist-invariants: Load a\d+\[i2\] in loop
    // ir after hoist-invariants: no Load a\d+\[i2\] in loop
    static double accumulated(double[] sums, double[] terms, int at) {
        for (int i = 0; i < terms.length; i++) sums[at] += terms[i] / 4;
        return sums[at];
    }

    int aliased(CarriedFields other, int turns) {
        for (int i = 0; i < turns; i++) {
            count += i;
            other.count ^= 5;
        }
        return count;
    }

    int sometimes(int turns) {
        for (int i = 0; i < turns; i++) {
            if (count % 3 != i % 3) count += i;
            small += 100;
            mean += i;
            if (i % 4 == 0) mean /= 2;
        }
        return count + small + (int) mean;
    }

    int nested(int[] values, int turns) {
        for (int i = 0; i < turns; i++) {
            int before = count;
            for (int j = 0; j < i; j++) total += values[j] + before;
            count = before + (int) total;
            next = next.next;
        }
        return count + next.count;
    }

    static int viewed(byte[] bytes, int turns) {
        int sum = 0;
        for (int i = 0; i < turns; i++) {
            sum += bytes[1];
            INTS_IN_BYTES.set(bytes, 0, i * 0x301);
            sum = sum * 3 + bytes[1];
        }
        return sum;
    }

    // ir after build: no CallLeaf
    static long buffered(ByteBuffer buffer, int seed) {
        long sum = 0;
        for (buffer.clear(); buffer.remaining() >= 4;) buffer.putInt(seed++);
        try {
            for (buffer.flip(); buffer.hasRemaining();) sum += buffer.getLong();
        } catch (BufferUnderflowException e) {
            sum += buffer.position();
        }
        return sum;
    }

    static boolean isKeptByFence(boolean collects) {
        Object kept = new Object();
        Reference<Object> weak = new WeakReference<>(kept);
        if (collects) System.gc();
        boolean isKept = !weak.refersTo(null);
        Reference.reachabilityFence(kept);
        return isKept;
    }

    public static void main(String[] arguments) {
        CarriedFields first = new CarriedFields(), second = new CarriedFields();
        first.next = second;
        second.next = new CarriedFields();
        second.next.next = first;
        ByteBuffer[] buffers = {ByteBuffer.allocate(32), ByteBuffer.allocateDirect(32), ByteBuffer.allocateDirect(22)};
        int[] values = {3, 1, 4, 1, 5, 9};
        double[] sums = new double[4], terms = {2, 7, 1, 8, 2, 8};
        long sum = 0;
        for (int round = 0; round < 40_000; round++) {
            boolean isLate = round > 35_000;
            sum = sum * 31 + first.counted(round % 9) + first.aliased(isLate ? first : second, round % 7);
            sum += first.sometimes(round % 11) + viewed(new byte[4], round % 6);
            try {
                sum += first.nested(values, round % (isLate ? 10 : 7));
            } catch (ArrayIndexOutOfBoundsException e) {
                sum += first.count + total;
            }
            sum += (long) accumulated(sums, isLate ? sums : terms, round % 4);
            if (round % 8 == 0) java.util.Arrays.fill(sums, round);
            sum += buffered(buffers[isLate ? round % 3 : 1], round);
            if (!isKeptByFence(round % 4000 == 0)) System.out.println("collected before its fence");
            if (round % 5000 == 4999) System.out.println(sum);
        }
    }
}
