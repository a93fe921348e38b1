/** An old object comes to hold the only reference to two young ones. Run with -Xexplain=run.html and open Marking. */
public class Barrier {
    static class Node {
        final char name;
        Node left, right;

        Node(char name) { this.name = name; }
    }

    static Node tree;
    static byte[] litter;

    static void plant() {
        tree = new Node('a');
        tree.left = new Node('b');
        tree.right = new Node('c');
        tree.left.left = new Node('d');
        tree.right.left = tree.left.left;

        Node ring = new Node('x');  // a cycle that nothing else points at
        ring.left = new Node('y');
        ring.left.left = ring;
    }

    static void graft() {
        Node shoot = new Node('e');
        shoot.left = new Node('f');
        tree.right.right = shoot;  // the write barrier remembers c
    }

    public static void main(String[] args) {
        plant();
        System.gc();  // the survivors are old from now on
        graft();
        Node local = new Node('g');
        for (int i = 0; i < 20_000; i++) litter = new byte[1000];  // brings on young collections
        System.out.println("still there: " + tree.right.right.left.name + " and " + local.name);
    }
}
