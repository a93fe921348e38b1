// A call whose receivers inherit one method is one case, until a class overrides the method or an outsider comes.
public class InheritedTargets {
    interface Priced { int price(); }

    abstract static class Item implements Priced {
        int cents = getClass().getSimpleName().length();

        @Override public int price() { return cents; }
    }

    static class Tea extends Item {}
    static class Milk extends Item {}
    static class Bread extends Item {}
    static class Butter extends Item {}
    static class Cabbage extends Item {}
    static class Lemonade extends Item {}

    static class Bargain extends Item {
        @Override public int price() { return -cents; }

        static Object make() { return new Bargain(); }
    }

    // ir after build: Guard ClassCheck .*Item
    // ir after build: no Call
    static int priceAtFirst(Object item) { return ((Priced) item).price(); }

    // ir after build: Branch .*Item
    static int twiceAtFirst(Priced item) { return 2 * item.price(); }

    static int priceOf(Object item) { return ((Priced) item).price(); }

    static int twice(Priced item) { return 2 * item.price(); }

    static long total(Object[] items) {
        long sum = 0;
        for (int i = 0; i < 30_000; i++) sum = sum * 31 + priceOf(items[i % items.length]) + twice((Priced) items[i % items.length]);
        return sum;
    }

    public static void main(String[] args) {
        Object[] items = {new Tea(), new Milk(), new Bread(), new Butter(), new Cabbage(), new Lemonade()};
        Priced outsider = () -> 99;
        long sum = 0;
        for (int i = 0; i < 30_000; i++) sum = sum * 31 + priceAtFirst(items[i % items.length]) + twiceAtFirst((Priced) items[i % items.length]);
        System.out.println(sum + " " + total(items));
        items[1] = Bargain.make();
        System.out.println(total(items));
        items[2] = outsider;
        System.out.println(total(items));
        try {
            priceOf("text");
        } catch (ClassCastException expected) {
            System.out.println("not priced");
        }
    }
}
