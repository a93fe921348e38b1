/** Makes much garbage and keeps a little. Run with -Xlog:gc, and again with -XX:-GenerationalGC or -XX:+UseBoehmGC. */
public class Garbage {
    record Node(int value, Node next) {}

    public static void main(String[] args) {
        Node[] kept = new Node[200];
        for (int round = 0; round < 2_000; round++) {
            Node list = null;
            for (int i = 0; i < 5_000; i++) list = new Node(i, list);
            if (round % 10 == 0) kept[round / 10] = list;
        }
        System.out.println("the last list starts with " + kept[kept.length - 1].value());
    }
}
