// Prints the offsets of the fields of a class and its subclass.
import java.lang.reflect.Field;
import sun.misc.Unsafe;

public class Layout {
    static class A { byte b; long l; }
    static class B extends A { int i; char c; boolean z; Object o; }

    public static void main(String[] args) throws Exception {
        Field instance = Unsafe.class.getDeclaredField("theUnsafe");
        instance.setAccessible(true);
        for (Class<?> type : new Class<?>[] {A.class, B.class})
            for (Field field : type.getDeclaredFields()) System.out.print(field.getName() + ((Unsafe) instance.get(null)).objectFieldOffset(field) + " ");
    }
}
