// flags: -Xmx64m
// What keeps a class loaded, and that the tables of surviving loaders and types forget those that are gone.
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup.ClassOption;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.lang.reflect.Proxy;

public class Unloading extends ClassFiles {
    public interface Shape { int sides(); }

    static Object anchor;

    static Cf shape(String name, int sides) { return cls(name, "~Object", "Unloading$Shape").ctor().returns(PUBLIC, "sides", sides); }

    static boolean clears(Reference<?> reference) throws InterruptedException {
        for (int i = 0; i < 20 && !reference.refersTo(null); i++) {
            System.gc();
            Thread.sleep(5);
        }
        return reference.refersTo(null);
    }

    static void expectAnchored(String label, Reference<?> reference) throws InterruptedException {
        System.gc();
        boolean early = reference.refersTo(null);
        anchor = null;
        System.out.println(label + ": unloaded while held " + early + ", afterwards " + clears(reference));
    }

    static Reference<?> hidden(int sides, ClassOption... options) throws Exception {
        Class<?> type = MethodHandles.lookup().defineHiddenClass(shape("H", sides).bytes(), true, options).lookupClass();
        anchor = type.getConstructor().newInstance();
        return new WeakReference<>(type);
    }

    /** A loader that keeps no reference to the one that it once delegated to. */
    static class Forgetful extends ClassLoader {
        ClassLoader helper;
        @Override protected Class<?> findClass(String name) throws ClassNotFoundException { return helper.loadClass(name); }
    }

    static Reference<?> initiated() throws Exception {
        Forgetful asker = new Forgetful();
        asker.helper = new Space(cls("Lent"));
        Reference<?> lent = new WeakReference<>(Class.forName("Lent", false, asker));
        asker.helper = null;
        anchor = asker;
        return lent;
    }

    static Reference<?> inStackTrace() throws Exception {
        Space space = new Space(cls("Thrower").method(PUBLIC | STATIC, "make()L~Object;", 2, 0, "new ~Error dup invokespecial ~Error.<init>()V areturn"));
        anchor = call(space, "Thrower", "make");
        return new WeakReference<>(space);
    }

    static Reference<?> proxy() {
        Space space = new Space();
        anchor = Proxy.newProxyInstance(space, new Class<?>[] {Shape.class}, (self, method, arguments) -> 3);
        return new WeakReference<>(space);
    }

    static int total(Shape shape) {
        int sum = 0;
        for (int i = 0; i < 30_000; i++) sum += shape.sides();
        return sum;
    }

    public static void main(String[] args) throws Exception {
        expectAnchored("weak hidden class", hidden(1));
        expectAnchored("initiated by another loader", initiated());
        expectAnchored("in a stack trace", inStackTrace());
        expectAnchored("proxy in a module of its own", proxy());

        // Each class is in turn the only one that implements Shape, and may get the memory of the one before it.
        for (int sides = 3; sides < 9; sides++) {
            Reference<?> type = hidden(sides);
            System.out.println("sides " + total((Shape) anchor));
            anchor = null;
            clears(type);
        }

        // Each child binds the parent to agree on V, which neither loads.
        Space parent = new Space(cls("Api").method(PUBLIC | STATIC, "get()LV;", 1, 0, "aconst_null areturn"), cls("V"));
        Cf user = cls("User").method(PUBLIC | STATIC, "run()L~Object;", 1, 0, "invokestatic Api.get()LV; areturn");
        for (int i = 1; i <= 600; i++) {
            call(new Space(parent, user), "User", "run");
            if (i % 200 == 0) System.gc();
        }
        System.out.println("after its peers have gone: " + parent.loadClass("V"));

        Reference<?> strong = hidden(2, ClassOption.STRONG);
        anchor = null;
        System.gc();
        System.out.println("strong hidden class: unloaded " + strong.refersTo(null));
    }
}
