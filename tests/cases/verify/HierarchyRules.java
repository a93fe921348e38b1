// Verification stage 2 (JVMS 4.10, 5.3.5): final classes and methods, kinds of supertypes, circularity, duplicate members, sealing.
import java.io.*;
import java.lang.reflect.*;
import java.util.*;

public class HierarchyRules extends ClassFiles {
    static Cf sealed(Cf c, String permitted) { return c.attr("PermittedSubclasses x0001 class:" + permitted); }

    public static void main(String[] args) {
        link("plain subclass", cls("B", "A"), cls("A"));
        link("final superclass", cls("B", "A"), cls("A").flags(PUBLIC | FINAL));
        link("String as superclass", cls("B", "~String"));
        link("interface as superclass", cls("B", "A"), iface("A"));
        link("class as superinterface", cls("B", "~Object", "A"), cls("A"));
        link("interface with a superclass", cls("B", "~Number").flags(INTERFACE | ABSTRACT));
        link("missing superclass", cls("B", "A"));
        link("missing superinterface", cls("B", "~Object", "A"));
        link("malformed superclass", cls("B", "A"), cls("A").field(0, "f:V"));
        link("superclass from the future", cls("B", "A"), cls("A").version(99));
        link("unverifiable superclass", cls("B", "A"), cls("A").method(0, "m()V", 0, 1, "pop return"));
        link("package-private superclass, same package", cls("p/B", "p/A"), cls("p/A").flags(SUPER));
        link("package-private superclass, other package", cls("q/B", "p/A"), cls("p/A").flags(SUPER));
        link("superclass that its module does not export", cls("B", "sun/security/util/Debug"));

        link("own superclass", cls("A", "A"));
        link("cycle of two classes", cls("A", "B"), cls("B", "A"));
        link("cycle of two interfaces", iface("A", "B"), iface("B", "A"));
        for (String parent : new String[] {"A", "java/util/A", "~Object", "~String", "~Runnable"}) {
            for (String name : new String[] {"A", "java/util/A"}) {
                System.out.println(name + " without a stated name, extends " + parent + ": " + outcome(cls(name, parent).bytes()));
            }
        }
        link("diamond of interfaces", cls("E", "~Object", "B", "C"), iface("B", "A"), iface("C", "A"), iface("A"));

        link("overrides a final method", cls("B", "A").returns(PUBLIC, "m", 2), cls("A").returns(PUBLIC | FINAL, "m", 1));
        link("overrides a grandparent's final method", cls("C", "B").returns(PUBLIC, "m", 2), cls("B", "A"), cls("A").returns(PROTECTED | FINAL, "m", 1));
        link("overrides Object.notify", cls("B").method(PUBLIC, "notify()V", 0, 1, "return"));
        link("repeats a private final method", cls("B", "A").returns(PUBLIC, "m", 2), cls("A").returns(PRIVATE | FINAL, "m", 1));
        link("repeats a static final method", cls("B", "A").returns(STATIC, "m", 2), cls("A").returns(STATIC | FINAL, "m", 1));
        link("final method, other return type", cls("B", "A").declare(PUBLIC | NATIVE, "m()J"), cls("A").returns(PUBLIC | FINAL, "m", 1));
        link("override with weaker access", cls("B", "A").returns(0, "m", 2), cls("A").returns(PUBLIC, "m", 1));
        link("interface method left unimplemented", cls("B", "~Object", "~Runnable"));

        link("field twice", cls("A").field(0, "f:I").field(STATIC, "f:I"));
        link("fields that differ in type alone", cls("A").field(0, "f:I").field(0, "f:J"));
        link("method twice", cls("A").returns(0, "m", 1).returns(STATIC, "m", 2));
        link("constructor twice", cls("A").ctor().ctor());
        link("methods that differ in return type alone", cls("A").returns(0, "m", 1).declare(NATIVE, "m()V"));

        link("sealed class, permitted", cls("B", "A"), sealed(cls("A"), "B"));
        link("sealed class, not permitted", cls("C", "A"), sealed(cls("A"), "B"));
        link("sealed interface, not permitted", cls("C", "~Object", "A"), sealed(iface("A"), "B"));
        link("sealed class, grandchild", cls("C", "B"), cls("B", "A"), sealed(cls("A"), "B"));
        link("sealing ignored in version 60", cls("C", "A"), sealed(cls("A").version(60), "B"));
        link("sealed and final", sealed(cls("A").flags(FINAL), "B"));
        link("sealed interface of the library", cls("C", "~Object", "~constant/ConstantDesc"));

        Space space = new Space(cls("A", "B"), cls("B", "A"));
        System.out.println("cycle, tried twice: " + outcome(space, "A") + " " + outcome(space, "A"));
        space.files.put("Alias", cls("Real").bytes());
        System.out.println("file holds another name: " + outcome(space, "Alias"));
    }
}
