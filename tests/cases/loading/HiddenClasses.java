// Lookup.defineHiddenClass and defineClass: names, visibility, self-reference, nest membership, class data and initialisation.
import java.io.*;
import java.lang.invoke.*;
import java.lang.reflect.*;
import java.util.*;

public class HiddenClasses extends ClassFiles {
    static int started;

    private static int secret() { return 41; }

    static Cf hidden(String text) { return cls("H").ctor().method(PUBLIC | STATIC, "run()I", 2, 0, text + " ireturn"); }
    static Object run(MethodHandles.Lookup in) throws Exception { return in.lookupClass().getMethod("run").invoke(null); }

    public static void main(String[] args) throws Exception {
        MethodHandles.Lookup here = MethodHandles.lookup();
        MethodHandles.Lookup.ClassOption nestmate = MethodHandles.Lookup.ClassOption.NESTMATE;
        byte[] plain = hidden("iconst_1").bytes();
        Class<?> h = here.defineHiddenClass(plain, true).lookupClass();
        show("hidden", () -> h.isHidden() + " " + h.getName().startsWith("H/") + " " + h.getCanonicalName());
        show("loader", () -> h.getClassLoader() == HiddenClasses.class.getClassLoader());
        show("found by its own name", () -> Class.forName(h.getName()));
        show("found by the name in the file", () -> Class.forName("H"));
        show("same bytes, same class", () -> here.defineHiddenClass(plain, true).lookupClass() == h);
        show("array of it", () -> h.arrayType().getComponentType() == h);
        show("refers to itself", () -> run(here.defineHiddenClass(hidden("new H dup invokespecial H.<init>()V instanceof H").bytes(), true)));
        show("names itself in an array type", () -> run(here.defineHiddenClass(hidden("ldc class:[LH; pop iconst_1").bytes(), true)));

        byte[] prying = hidden("invokestatic HiddenClasses.secret()I").bytes();
        show("private access as a nestmate", () -> run(here.defineHiddenClass(prying, true, nestmate)));
        show("private access otherwise", () -> run(here.defineHiddenClass(prying, true)));
        show("nest host", () -> here.defineHiddenClass(plain, true, nestmate).lookupClass().getNestHost() + " " + (h.getNestHost() == h));
        byte[] reader = hidden("ldc condy:0:_:I").bootstrap("handle:6:^MethodHandles.classData(L^MethodHandles$Lookup;L~String;L~Class;)L~Object;").bytes();
        show("class data", () -> run(here.defineHiddenClassWithClassData(reader, 1234, true)));

        byte[] eager = hidden("iconst_2").method(STATIC, "<clinit>()V", 1, 0, "iconst_1 putstatic HiddenClasses.started:I return").bytes();
        MethodHandles.Lookup lazy = here.defineHiddenClass(eager, false);
        show("initialised on first use", () -> started + " " + run(lazy) + " " + started);
        show("final field resists reflection", () -> {
            Class<?> c = here.defineHiddenClass(hidden("iconst_1").field(FINAL, "k:I").bytes(), true).lookupClass();
            Field k = c.getDeclaredField("k");
            k.setAccessible(true);
            k.setInt(c.getConstructor().newInstance(), 1);
            return "changed";
        });
        show("other package", () -> here.defineHiddenClass(cls("p/H").bytes(), true));
        show("unverifiable", () -> here.defineHiddenClass(hidden("fconst_0").bytes(), false));
        show("truncated", () -> here.defineHiddenClass(Arrays.copyOf(plain, 20), true));
        show("weak lookup", () -> here.dropLookupMode(MethodHandles.Lookup.PRIVATE).defineHiddenClass(plain, true));
        show("ordinary class under the same name", () -> here.defineClass(plain) == Class.forName("H"));
        show("ordinary class again", () -> here.defineClass(plain));
    }
}
