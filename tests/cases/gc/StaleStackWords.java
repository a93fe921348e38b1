// flags: -Xmx64m
// Calls that have returned leave references all over the stack. They must not keep an object alive for good, in whichever
// part of the VM each collection finds the thread.
import java.lang.ref.*;
import java.lang.reflect.*;
import java.util.*;

public class StaleStackWords {
    static final byte[] ORIGINAL = new byte[4096];
    static Object sink;

    interface Allocation { Object make() throws Exception; }

    static int spread(int depth, Object a, Object b, Object c, Object d, Object e, Object f, Object g, Object h) {
        if (depth == 0) return 0;
        return spread(depth - 1, b, c, d, e, f, g, h, a) + (a == b && c == d && e == f && g == h ? 1 : 0);
    }

    static Reference<Object> litter(int depth) {
        Object o = new Object();
        Reference<Object> reference = new WeakReference<>(o);
        spread(depth, o, o, o, o, o, o, o, o);
        return reference;
    }

    static boolean diesDuring(Allocation allocation, int depth) throws Exception {
        for (int i = 0; i < 200; i++) sink = allocation.make();  // linking and compiling would sweep the stack clean
        Reference<Object> reference = litter(depth);
        for (int i = 0; i < 1_000_000 && !reference.refersTo(null); i++) sink = allocation.make();
        return reference.refersTo(null);
    }

    public static void main(String[] args) throws Exception {
        Map<String, Allocation> allocations = new LinkedHashMap<>();
        allocations.put("new", () -> new byte[4096]);
        allocations.put("large", () -> new byte[100_000]);
        allocations.put("nested", () -> new int[2][2][256]);
        allocations.put("clone", () -> ORIGINAL.clone());
        allocations.put("reflective", () -> Array.newInstance(byte.class, 2, 2048));
        for (var entry : allocations.entrySet()) {
            System.out.println(entry.getKey() + " " + diesDuring(entry.getValue(), 10) + " " + diesDuring(entry.getValue(), 50));
        }
    }
}
