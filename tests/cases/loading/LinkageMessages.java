// The words of the errors of verification stages 2 and 4, of loader constraints, and of initialisation.
import java.lang.reflect.InvocationTargetException;

public class LinkageMessages extends ClassFiles {
    static Cf a() {
        return cls("p/A").ctor().field(PUBLIC, "i:I").field(PUBLIC | STATIC, "s:I").field(PUBLIC | STATIC | FINAL, "k:I")
            .field(PRIVATE | STATIC, "hidden:I").field(PROTECTED | STATIC, "kin:I").returns(PUBLIC, "v", 1).returns(PUBLIC | STATIC, "t", 2)
            .returns(PRIVATE | STATIC, "secret", 3).returns(STATIC, "local", 4).returns(PUBLIC | FINAL, "last", 5);
    }

    static Cf abs(String name, String... parents) { return iface(name, parents).declare(PUBLIC | ABSTRACT, "m()I"); }
    static Cf def(String name) { return iface(name).returns(PUBLIC, "m", 1); }
    static Cf impl(String... faces) { return cls("B", "~Object", faces).ctor(); }
    static Cf base() { return cls("Base").flags(PUBLIC | ABSTRACT).ctor().declare(PUBLIC | ABSTRACT, "m()I"); }
    static String make(String c) { return "new " + c + " dup invokespecial " + c + ".<init>()V "; }
    static Cf caller(Cf c, String code) { return c.method(PUBLIC | STATIC, "run()I", 6, 2, code + " ireturn"); }

    public static void main(String[] args) {
        metadata();
        fields();
        methods();
        selection();
        constraints();
        Space space = new Space(cls("A"));
        report(() -> space.loadClass("A"));
        report(() -> space.define("A", cls("A").bytes()));
        report(() -> space.define(null, cls("Own", "Own").bytes()));
        report(() -> space.define("Other", cls("q/Real").bytes()));
        report(() -> space.define(null, cls("java/evil/C").bytes()));
        run("new Gone pop iconst_0");
        run("new K pop iconst_0", abs("K"));
        run("new p/B pop iconst_0", cls("p/B").flags(SUPER));
        run("iconst_0 anewarray [Lp/B; arraylength", cls("p/B").flags(SUPER));
        run("invokestatic jdk/internal/misc/VM.isBooted()Z");
        run("getstatic B.f:I", cls("B").field(PUBLIC | STATIC, "f:I").method(STATIC, "<clinit>()V", 2, 0, "iconst_1 iconst_0 idiv pop return"));
    }

    static void metadata() {
        load(cls("S", "K"), abs("K"));
        load(cls("S", "~Object", "p/A"), a());
        load(cls("S", "~String"));
        load(cls("S", "p/A").returns(PUBLIC, "last", 1), a());
        load(cls("S", "T"), cls("T", "S"));
        load(cls("S", "Gone"));
        load(cls("S", "p/B"), cls("p/B").flags(SUPER));
        load(cls("S", "p/B"), cls("p/B").flags(SUPER | ABSTRACT));
        load(cls("S", "~Object", "p/K"), iface("p/K").flags(INTERFACE | ABSTRACT));
        load(cls("S", "jdk/internal/misc/VM"));
        load(cls("S", "~Object", "jdk/internal/access/JavaLangAccess"));
        String sealed = "PermittedSubclasses x0001 class:Other";
        load(cls("S", "T"), cls("T").attr(sealed));
        load(cls("S", "~Object", "K"), iface("K").attr(sealed));
        load(iface("S", "K"), iface("K").attr(sealed));
        load(cls("S", "T").returns(PUBLIC, "m", 1), cls("T").returns(PUBLIC | STATIC | FINAL, "m", 1));
    }

    static void fields() {
        run("getstatic p/A.none:I", a());
        run("getstatic p/A.i:I", a());
        run("aconst_null getfield p/A.s:I", a());
        run("getstatic p/A.hidden:I", a());
        run("getstatic p/A.kin:I", a());
        run("iconst_1 dup putstatic p/A.k:I", a());
        run(caller(cls("Main").field(STATIC | FINAL, "k:I"), "iconst_1 dup putstatic Main.k:I"));
        run(caller(cls("Main").field(FINAL, "k:I"), "aconst_null iconst_1 putfield Main.k:I iconst_0"));
    }

    static void methods() {
        run("aconst_null lconst_0 invokestatic p/A.none([L~String;J)I", a());
        run("invokestatic B.v()I", cls("B", "p/A"), a());
        run("aconst_null invokevirtual B.t()I", cls("B", "p/A"), a());
        run("aconst_null invokeinterface K.t()I", iface("K").returns(PUBLIC | STATIC, "t", 1));
        run("invokestatic p/A.secret()I", a());
        run("invokestatic p/A.local()I", a());
        run(make("B") + "pop iconst_0", cls("B", "p/A"), a());
        run("aconst_null invokeinterface p/A.v()I", a());
        run("aconst_null invokevirtual K.m()I", abs("K"));
        run("invokestatic K.t()I", iface("K").returns(PUBLIC | STATIC, "t", 1));
        run("invokestatic iface:p/A.t()I", a());
        run(caller(cls("Main", "Base").ctor(), make("Main") + "invokespecial Base.m()I"), base());
        run(caller(cls("Main", "B").ctor(), make("Main") + "invokespecial B.m()I"), impl("K", "L"), def("K"), def("L"));
    }

    static void selection() {
        String viaK = make("B") + "invokeinterface K.m()I";
        run(viaK, impl(), abs("K"));
        run(viaK, impl("K"), abs("K"));
        run(viaK, impl("K").returns(0, "m", 1), abs("K"));
        run(viaK, impl("K", "L"), def("K"), def("L"));
        run(viaK, impl("L"), def("K"), abs("L", "K"));
        run(viaK, cls("B", "Base", "K").ctor(), abs("K"), base());
        run(make("B") + "invokevirtual B.m()I", impl("K", "L"), def("K"), def("L"));
        run(make("B") + "invokevirtual B.m()I", impl("K"), abs("K"));
        run(make("B") + "invokevirtual Base.m()I", cls("B", "Base").ctor(), base());
    }

    /** Defines its own classes even where its parent has some of the same name. */
    static class Rebel extends Space {
        Rebel(ClassLoader parent, Cf... classes) { super(parent, classes); }

        @Override protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            return files.containsKey(name) && findLoadedClass(name) == null ? findClass(name) : super.loadClass(name, resolve);
        }
    }

    static void constraints() {
        Cf api = cls("Api").field(PUBLIC | STATIC, "f:LV;").method(PUBLIC | STATIC, "get()LV;", 1, 0, "aconst_null areturn")
            .method(PUBLIC, "take(LV;)V", 0, 2, "return").ctor();
        Cf face = iface("Face").declare(PUBLIC | ABSTRACT, "take(LV;)V");
        Cf[] users = {
            caller(cls("Main"), "invokestatic Api.get()LV; pop iconst_0"),
            caller(cls("Main"), "getstatic Api.f:LV; pop iconst_0"),
            caller(cls("Main"), "aconst_null aconst_null invokeinterface Face.take(LV;)V iconst_0"),
            caller(cls("Main", "Api").method(PUBLIC, "take(LV;)V", 0, 2, "return"), "iconst_0"),
            caller(cls("Main", "~Object", "Face").method(PUBLIC, "take(LV;)V", 0, 2, "return"), "iconst_0"),
        };
        for (Cf user : users) {
            Space parent = new Space(api, face, cls("V")), child = new Rebel(parent, user, cls("V"));
            report(() -> parent.loadClass("V") != child.loadClass("V") ? call(child, "Main", "run") : null);
        }
        Space parent = new Space(api, cls("V")), child = new Rebel(parent, users[0], cls("V"));
        report(() -> call(child, "Main", "run") + " " + parent.loadClass("V") + " " + child.loadClass("V"));
    }

    static void load(Cf... classes) { report(() -> new Space(classes).loadClass(classes[0].name)); }

    static void run(String code, Cf... others) { run(caller(cls("Main"), code), others); }

    /** Runs it twice; the second outcome shows only if it differs. */
    static void run(Cf main, Cf... others) {
        Space space = new Space(others);
        space.add(main);
        String first = describe(() -> call(space, "Main", "run")), second = describe(() -> call(space, "Main", "run"));
        System.out.println(first.equals(second) ? first : first + "\n  then " + second);
    }

    static void report(Check check) { System.out.println(describe(check)); }

    static String describe(Check check) {
        try {
            return String.valueOf(check.get());
        } catch (Throwable thrown) {
            Throwable t = thrown instanceof InvocationTargetException ? thrown.getCause() : thrown;
            return (t.getCause() == null ? t.toString() : t + " <- " + t.getCause()).replaceAll("@(0x)?\\p{XDigit}+", "@");
        }
    }
}
