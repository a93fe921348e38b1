// Verification stage 4 (JVMS 5.4.3 to 5.4.6, 6.5): a bad reference fails only when it is used, and the same way the second time.
import java.io.*;
import java.lang.reflect.*;
import java.util.*;

public class SymbolicReferences extends ClassFiles {
    static Cf a() {
        return cls("p/A").ctor().field(PUBLIC, "i:I").field(PUBLIC | STATIC, "s:I", "ConstantValue 5").field(PUBLIC | STATIC | FINAL, "k:I")
            .field(PRIVATE | STATIC, "hidden:I").field(STATIC, "local:I").returns(PUBLIC, "v", 1).returns(PUBLIC | STATIC, "t", 2)
            .returns(PRIVATE | STATIC, "secret", 3).returns(PROTECTED | STATIC, "family", 4).declare(PUBLIC | STATIC | NATIVE, "nat()I");
    }

    static Cf abs(String name) { return iface(name).declare(PUBLIC | ABSTRACT, "m()I"); }
    static Cf def(String name, int value, String... parents) { return iface(name, parents).returns(PUBLIC, "m", value); }
    static Cf impl(String... faces) { return cls("B", "~Object", faces).ctor(); }

    public static void main(String[] args) {
        run("good field", "getstatic p/A.s:I", a());
        run("missing field", "getstatic p/A.none:I", a());
        run("field of another type", "getstatic p/A.s:S", a());
        run("getstatic of an instance field", "getstatic p/A.i:I", a());
        run("getfield of a static field", make("p/A") + "getfield p/A.s:I", a());
        run("missing field comes before null", "aconst_null getfield p/A.none:I", a());
        run("private field", "getstatic p/A.hidden:I", a());
        run("package field from outside", "getstatic p/A.local:I", a());
        run("package field from inside", caller(cls("p/Main"), "getstatic p/A.local:I"), a());
        run("final field of another class", "iconst_1 dup putstatic p/A.k:I", a());
        for (int version : new int[] {53, 61})
            run("own final field outside <clinit>, version " + version, caller(cls("Main").version(version).field(STATIC | FINAL, "k:I"), "iconst_1 dup putstatic Main.k:I"));

        run("missing method", "invokestatic p/A.none()I", a());
        run("invokestatic of an instance method", "invokestatic p/A.v()I", a());
        run("invokevirtual of a static method", make("p/A") + "invokevirtual p/A.t()I", a());
        run("private method", "invokestatic p/A.secret()I", a());
        run("protected method from a stranger", "invokestatic p/A.family()I", a());
        run("protected method from a subclass", caller(cls("Main", "p/A"), "invokestatic p/A.family()I"), a());
        run("native method without a body", "invokestatic p/A.nat()I", a());
        run("constructors are not inherited", make("B") + "pop iconst_0", cls("B", "p/A"), a());
        run("invokeinterface on a class", make("p/A") + "invokeinterface p/A.v()I", a());
        run("invokevirtual on an interface", "aconst_null invokevirtual K.m()I", abs("K"));

        String viaK = make("B") + "invokeinterface K.m()I";
        run("receiver lacks the interface", viaK, impl().returns(PUBLIC, "m", 1), abs("K"));
        run("receiver lacks the method", viaK, impl("K"), abs("K"));
        run("implementation is package-private", viaK, impl("K").returns(0, "m", 1), abs("K"));
        run("one default and one abstract", viaK, impl("K", "L"), abs("K"), def("L", 7));
        run("more specific default wins", viaK, impl("K", "L"), def("K", 1), def("L", 2, "K"));
        run("two unrelated defaults", make("B") + "invokevirtual B.m()I", impl("K", "L"), def("K", 1), def("L", 2));
        run("default made abstract again", viaK, impl("L"), def("K", 1), iface("L", "K").declare(PUBLIC | ABSTRACT, "m()I"));
        run("abstract method of a class", make("B") + "invokevirtual B.m()I", impl().declare(PUBLIC | ABSTRACT, "m()I"));

        run("new of an interface", "new K pop iconst_0", abs("K"));
        run("new of an abstract class", "new B pop iconst_0", impl().flags(PUBLIC | ABSTRACT));
        run("new of a missing class", "new Gone pop iconst_0");
        run("new of a package-private class", "new p/B pop iconst_0", cls("p/B").flags(SUPER));
        run("array of a missing class", "iconst_0 anewarray Gone arraylength");
        run("instanceof a missing class", "ldc 'a instanceof Gone");
        run("bad references on a path not taken", "iconst_0 ifeq z new Gone getstatic Gone.f:I pop2 z:: bipush 9");
        run("error caught in the same method", "a: invokestatic Gone.m()I ireturn h::~Throwable pop bipush 8 .catch a h h ~NoClassDefFoundError");
        run("class that is not exported", "invokestatic jdk/internal/misc/VM.isBooted()Z");
        run("initialiser that throws", "getstatic B.f:I", cls("B").field(PUBLIC | STATIC, "f:I").method(STATIC, "<clinit>()V", 1, 0, "aconst_null athrow"));
        run("nestmate", caller(cls("p/Main").attr("NestHost class:p/A"), "invokestatic p/A.secret()I"), a().attr("NestMembers x0001 class:p/Main"));
        run("nestmate that the host does not list", caller(cls("p/Main").attr("NestHost class:p/A"), "invokestatic p/A.secret()I"), a());

        Space space = new Space(caller(cls("First"), "invokestatic p/A.t()I"), caller(cls("Second"), "invokestatic p/A.t()I"));
        System.out.println("before the class exists: " + runOnce(space, "First"));
        space.add(a());
        System.out.println("a fresh reference finds it: " + runOnce(space, "Second"));
        System.out.println("the failed reference stays failed: " + runOnce(space, "First"));
    }

    /** A class whose method run() has this code. */
    static Cf caller(Cf c, String text) { return c.method(PUBLIC | STATIC, "run()I", 6, 2, text + " ireturn"); }
    static String make(String c) { return "new " + c + " dup invokespecial " + c + ".<init>()V "; }
    static void run(String label, String text, Cf... others) { run(label, caller(cls("Main"), text), others); }

    /** Prints the outcome of linking the caller and of two calls. */
    static void run(String label, Cf main, Cf... others) {
        Space space = new Space(others);
        space.add(main);
        String name = main.name.replace('/', '.');
        System.out.println(label + ": " + outcome(space, name) + " " + runOnce(space, name) + " " + runOnce(space, name));
    }

    static String runOnce(ClassLoader loader, String name) {
        try {
            return String.valueOf(loader.loadClass(name).getDeclaredMethod("run").invoke(null));
        } catch (Throwable t) {
            return nameOf(t);
        }
    }
}
