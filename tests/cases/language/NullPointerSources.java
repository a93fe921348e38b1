// How a NullPointerException's message spells the null value: parameters, locals, indices, long chains and joins.
// javac: -g:none
public class NullPointerSources {
    static class Node { Node next; Node[] all = new Node[400]; int index; }

    static Node root = new Node();
    static int[] numbers = {0, 0};
    static byte[] bytes = {0};
    static int zero() { return 0; }
    static Node[] nodes() { return new Node[1]; }
    Node field;

    static void parameter(long a, Node n) { n.index++; }
    static void overwritten(Node n) { n = n.next; n.index++; }
    static void overwrittenOnOnePath(Node n, boolean change) { if (change) n = null; n.index++; }
    static void overwrittenLater(Node n) { for (;;) { n.index++; n = n.next; } }
    static void inHandler(Node n) { n = null; try { throw new Error(); } catch (Error e) { n.index++; } }
    static void incremented(Node[] a, int i) { i++; a[i].index++; }
    void instance(double d, Node n) { n.index++; }
    void ownField() { field.index++; }
    void take(StringBuilder a, Object[] b, String c, Integer d) {}

    static void show(Runnable action) {
        try { action.run(); } catch (NullPointerException e) { System.out.println(e.getMessage()); }
    }

    public static void main(String[] args) {
        show(() -> parameter(0, null));
        show(() -> overwritten(root));
        show(() -> overwrittenOnOnePath(null, false));
        show(() -> overwrittenLater(root));
        show(() -> inHandler(null));
        show(() -> incremented(root.all, 0));
        show(() -> new NullPointerSources().instance(0, null));
        show(() -> new NullPointerSources().ownField());
        show(() -> ((NullPointerSources) null).take(null, null, null, null));
        show(() -> root.all[100].index++);
        show(() -> root.all[300].index++);
        show(() -> root.all[zero()].index++);
        show(() -> root.all[zero() + 1].index++);
        show(() -> root.all[numbers[root.index]].index++);
        show(() -> root.all[bytes[0]].index++);
        show(() -> nodes()[0].index++);
        show(() -> (new Node[1])[0].index++);
        show(() -> { Node[][][][][][] deep = new Node[1][1][1][1][1][1]; deep[0][0][0][0][0][0].index++; });
        show(() -> (args.length == 0 ? root.next : root).toString());
        show(() -> (args.length == 0 ? root : null).next.toString());
        show(() -> ((String) (Object) root.next).length());
        show(() -> ((int[]) null).clone());
        show(() -> { long[] a = null; a[0] = 1; });
        show(() -> { String s = null; switch (s) { case "a": root = null; } });
    }
}
