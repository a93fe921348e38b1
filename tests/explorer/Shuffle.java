import java.lang.ref.WeakReference;

/** Moves the only reference to each leaf from holder to holder while the concurrent marker runs. */
public class Shuffle {
    static class Leaf {}

    static class Holder {
        Leaf leaf = new Leaf();
    }

    static byte[] litter;
    static Object held = new Object();

    public static void main(String[] args) {
        Holder[] holders = new Holder[20];
        for (int i = 0; i < holders.length; i++) holders[i] = new Holder();
        // An object that has grown old dies only in a marking of the whole heap, however long a busy machine takes.
        WeakReference<Object> old = new WeakReference<>(held);
        for (int i = 0; !old.refersTo(null); i++) {
            if (i == 20_000) held = null;
            Holder from = holders[i % 20], to = holders[i % 19 * 7 % 19];
            Leaf leaf = from.leaf;
            from.leaf = to.leaf;
            to.leaf = leaf;
            litter = new byte[4000];
        }
    }
}
