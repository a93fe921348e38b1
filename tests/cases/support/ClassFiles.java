import java.lang.reflect.InvocationTargetException;

/** The base of cases that write class files and print what becomes of them. */
class ClassFiles {
    static final int PUBLIC = 1, PRIVATE = 2, PROTECTED = 4, STATIC = 8, FINAL = 0x10, SUPER = 0x20, SYNCHRONIZED = 0x20,
        VOLATILE = 0x40, VARARGS = 0x80, NATIVE = 0x100, INTERFACE = 0x200, ABSTRACT = 0x400, STRICT = 0x800;

    static Cf cls(String name) { return cls(name, "~Object"); }
    static Cf cls(String name, String parent, String... faces) { return new Cf(PUBLIC | SUPER, name, parent, faces); }
    static Cf iface(String name, String... faces) { return new Cf(PUBLIC | INTERFACE | ABSTRACT, name, "~Object", faces); }

    static String nameOf(Throwable t) {
        return (t instanceof InvocationTargetException ? t.getCause() : t).getClass().getSimpleName();
    }

    /** Loads, links and initialises the first class. */
    static void link(String label, Cf... classes) {
        System.out.println(label + ": " + outcome(new Space(classes), classes[0].name.replace('/', '.')));
    }

    static String outcome(ClassLoader loader, String name) {
        try {
            Class.forName(name, true, loader);
            return "ok";
        } catch (Throwable t) {
            return nameOf(t);
        }
    }

    static String outcome(byte[] file) {
        try {
            Space space = new Space();
            return outcome(space, space.define(null, file).getName());
        } catch (Throwable t) {
            return nameOf(t);
        }
    }

    interface Check { Object get() throws Throwable; }

    static void show(String label, Check check) {
        Object result;
        try {
            result = check.get();
        } catch (Throwable t) {
            result = nameOf(t);
        }
        System.out.println(label + ": " + result);
    }

    static Object call(ClassLoader loader, String name, String method) throws Exception {
        return loader.loadClass(name).getDeclaredMethod(method).invoke(null);
    }
}
