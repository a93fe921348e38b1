/** Moves the only reference to each leaf from holder to holder while the concurrent marker runs. */
public class Shuffle {
    static class Leaf {}

    static class Holder {
        Leaf leaf = new Leaf();
    }

    static byte[] litter;

    public static void main(String[] args) {
        Holder[] holders = new Holder[20];
        for (int i = 0; i < holders.length; i++) holders[i] = new Holder();
        for (int i = 0; i < 20_000; i++) {
            Holder from = holders[i % 20], to = holders[i * 7 % 19];
            Leaf leaf = from.leaf;
            from.leaf = to.leaf;
            to.leaf = leaf;
            litter = new byte[4000];
        }
    }
}
