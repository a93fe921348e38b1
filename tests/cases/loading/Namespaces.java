// One name in two loaders: distinct types and statics, run-time packages, loader constraints (JVMS 5.3.4), and what defineClass refuses.
import java.io.*;
import java.lang.reflect.*;
import java.util.*;

public class Namespaces extends ClassFiles {
    static Cf data() {
        return cls("Data").ctor().field(STATIC, "n:I")
            .method(PUBLIC | STATIC, "next()I", 2, 0, "getstatic Data.n:I iconst_1 iadd dup putstatic Data.n:I ireturn");
    }

    static Cf api() {
        return cls("Api").ctor().field(PUBLIC | STATIC, "held:LData;").method(PUBLIC, "take(LData;)V", 0, 2, "return")
            .method(PUBLIC | STATIC, "make()LData;", 2, 0, "new Data dup invokespecial Data.<init>()V areturn")
            .method(PUBLIC | STATIC, "opaque()L~Object;", 1, 0, "invokestatic Api.make()LData; areturn");
    }

    static Cf user(String text) { return cls("User").method(PUBLIC | STATIC, "run()I", 2, 0, text + " ireturn"); }

    /** A child whose own Data differs from the Data of its parent, which also holds Api. */
    static Space split(Cf... classes) throws Exception {
        Space parent = new Space(api(), data()), child = new Space(parent, classes);
        parent.loadClass("Data");
        child.define("Data", data().bytes());
        return child;
    }

    public static void main(String[] args) throws Exception {
        Space one = new Space(data()), two = new Space(data());
        Class<?> first = one.loadClass("Data"), second = two.loadClass("Data");
        show("same class", () -> first == second);
        show("same array class", () -> first.arrayType() == second.arrayType());
        show("separate statics", () -> call(one, "Data", "next") + " " + call(one, "Data", "next") + " " + call(two, "Data", "next"));
        show("array store across loaders", () -> ((Object[]) Array.newInstance(first, 1))[0] = second.getConstructor().newInstance());
        show("instanceof across loaders", () -> call(split(user("invokestatic Api.opaque()L~Object; instanceof Data")), "User", "run"));
        show("checkcast across loaders", () -> call(split(user("invokestatic Api.opaque()L~Object; checkcast Data pop iconst_1")), "User", "run"));

        Cf viaMethod = user("invokestatic Api.make()LData; pop iconst_1");
        show("constraint on a method", () -> call(split(viaMethod), "User", "run"));
        show("constraint on a field", () -> call(split(user("getstatic Api.held:LData; pop iconst_1")), "User", "run"));
        show("constraint on an override", () -> Class.forName("Sub", true, split(cls("Sub", "Api").method(PUBLIC, "take(LData;)V", 0, 2, "return"))));
        show("no override, no constraint", () -> Class.forName("Sub", true, split(cls("Sub", "Api").method(PUBLIC, "other(LData;)V", 0, 2, "return"))));
        Space late = new Space(new Space(api(), data()), viaMethod);
        show("constraint recorded before the child has Data", () -> call(late, "User", "run"));
        show("later definition breaks it", () -> late.define("Data", data().bytes()));
        show("delegation still satisfies it", () -> Class.forName("Data", false, late).getClassLoader() == late.getParent());

        Cf owner = cls("Owner").returns(STATIC, "local", 7), visitor = user("invokestatic Owner.local()I");
        show("package access, one loader", () -> call(new Space(owner, visitor), "User", "run"));
        show("package access, two loaders", () -> call(new Space(new Space(owner), visitor), "User", "run"));

        show("defined twice", () -> one.define("Data", data().bytes()));
        show("defined twice, name left out", () -> one.define(null, data().bytes()));
        show("the first definition survives", () -> one.loadClass("Data") == first);
        show("wrong name", () -> one.define("Other", cls("Real").bytes()));
        show("name with slashes", () -> one.define("p/A", cls("p/A").bytes()));
        show("java.lang package", () -> one.define("java.lang.Extra", cls("~Extra").bytes()));
        show("java package, name left out", () -> one.define(null, cls("java/kiln/Extra").bytes()));
        show("javax package", () -> one.define(null, cls("javax/kiln/Extra").bytes()));
        show("malformed definition", () -> one.define("Retry", Arrays.copyOf(cls("Retry").bytes(), 30)));
        show("leaves the name free", () -> one.define("Retry", cls("Retry").bytes()));
    }
}
