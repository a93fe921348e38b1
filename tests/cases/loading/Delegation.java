// The order in which loaders are asked: parent-first and child-first chains, initiating loaders, and the variants of Class.forName.
import java.io.*;
import java.lang.reflect.*;
import java.util.*;

public class Delegation extends ClassFiles {
    static final List<String> log = new ArrayList<>();

    public static void initialised() { log.add("<clinit>"); }

    static class Traced extends Space {
        final String tag;
        final boolean childFirst;

        Traced(String tag, boolean childFirst, ClassLoader parent, Cf... classes) {
            super(parent, classes);
            this.tag = tag;
            this.childFirst = childFirst;
        }

        @Override protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (name.startsWith("p.")) log.add(tag + " asked for " + name);
            if (childFirst && files.containsKey(name) && findLoadedClass(name) == null) return findClass(name);
            return super.loadClass(name, resolve);
        }

        @Override protected Class<?> findClass(String name) throws ClassNotFoundException {
            log.add(tag + " looks for " + name);
            return super.findClass(name);
        }

        boolean knows(String name) { return findLoadedClass(name) != null; }
        @Override public String toString() { return tag; }
    }

    static Cf valued(String name, int value) { return cls(name).returns(PUBLIC | STATIC, "get", value); }

    static void traced(String label, Check check) {
        log.clear();
        show(label, check);
        System.out.println("  " + log);
    }

    public static void main(String[] args) {
        ClassLoader app = Delegation.class.getClassLoader();
        show("built-in chain", () -> app.getName() + " " + app.getParent().getName() + " " + app.getParent().getParent());
        show("loader of String", () -> String.class.getClassLoader());
        show("loader of java.sql.Date", () -> Class.forName("java.sql.Date").getClassLoader().getName());
        show("null parent sees java.base", () -> new Space((ClassLoader) null).loadClass("java.util.BitSet"));
        show("null parent does not see the class path", () -> new Space((ClassLoader) null).loadClass("Delegation"));

        Traced top = new Traced("top", false, app, valued("p/A", 1), cls("p/Base"), cls("p/Up").method(PUBLIC | STATIC, "get()I", 1, 0, "invokestatic p/Low.get()I ireturn"),
            cls("p/Init").method(STATIC, "<clinit>()V", 0, 0, "invokestatic Delegation.initialised()V return"));
        Traced middle = new Traced("middle", false, top, valued("p/A", 2));
        Cf user = cls("p/User").method(PUBLIC | STATIC, "get()I", 1, 0, "invokestatic p/A.get()I ireturn");
        Traced low = new Traced("low", false, middle, valued("p/A", 3), valued("p/Low", 4), cls("p/Sub", "p/Base"), user);
        Traced rebel = new Traced("rebel", true, top, valued("p/A", 5), user);

        traced("parent first", () -> call(low, "p.User", "get"));
        traced("child first", () -> call(rebel, "p.User", "get"));
        show("low is an initiating loader of p.A", () -> low.knows("p.A"));
        traced("the VM does not ask an initiating loader again", () -> Class.forName("p.A", false, low).getClassLoader());
        traced("superclass comes through the defining loader", () -> low.loadClass("p.Sub").getSuperclass().getClassLoader());
        traced("a parent cannot see its child's classes", () -> call(low, "p.Up", "get"));
        traced("nobody has it", () -> Class.forName("p.None", false, low));
        traced("forName without initialisation", () -> Class.forName("p.Init", false, top));
        traced("forName of an array does not initialise", () -> Class.forName("[[Lp.Init;", true, top).getClassLoader());
        traced("forName with initialisation", () -> Class.forName("p.Init", true, top));
        traced("and only once", () -> Class.forName("p.Init", true, top));

        for (String name : new String[] {"[I", "[[Ljava.lang.String;", "int", "", "[", "[V", "[Ljava.lang.String", "java/lang/String",
                "Ljava.lang.String;", "java.lang.String[]", "java.util.Map$Entry", "java.util.Map.Entry"})
            show("forName '" + name + "'", () -> Class.forName(name));
        show("forName null", () -> Class.forName(null));
        show("forName in the boot loader", () -> Class.forName("Delegation", false, null));
        show("forName in a module", () -> Class.forName(Object.class.getModule(), "java.util.List") + " " + Class.forName(Object.class.getModule(), "java.sql.Date"));
        show("loadClass of an array name", () -> app.loadClass("[I"));
    }
}
