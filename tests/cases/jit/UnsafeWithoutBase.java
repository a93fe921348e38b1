import sun.misc.Unsafe;

// A reference cannot be stored at a bare address, but code that would do so may stand on a path that never runs.
public class UnsafeWithoutBase {
    static Object field;
    static int never = -1;

    static void store(Unsafe unsafe, Object base, long offset, int round) {
        if (round == never) {
            unsafe.putObject(null, offset, "lost");
            unsafe.putObjectVolatile(null, 64, "lost");
            unsafe.compareAndSwapObject(null, offset, null, "lost");
        }
        unsafe.putObject(base, offset, round);
    }

    public static void main(String[] args) throws Exception {
        var instance = Unsafe.class.getDeclaredField("theUnsafe");
        instance.setAccessible(true);
        var unsafe = (Unsafe) instance.get(null);
        var target = UnsafeWithoutBase.class.getDeclaredField("field");
        for (int round = 0; round < 20_000; round++) {
            store(unsafe, unsafe.staticFieldBase(target), unsafe.staticFieldOffset(target), round);
        }
        System.out.println(field);
    }
}
