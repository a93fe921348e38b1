// Rules that seldom apply, and the classes that verification loads in order to apply the common ones.
import java.util.*;

public class CornerRules extends ClassFiles {
    public static void main(String[] args) {
        link("no permitted subclasses", cls("C").attr("PermittedSubclasses x0000"));
        link("inner classes in a ring", cls("C").attr("InnerClasses x0002 class:C class:D utf:C x0000 class:D class:C utf:D x0000"));
        link("inner class listed twice", cls("C").attr("InnerClasses x0002 class:D class:C utf:D x0000 class:D class:C utf:D x0000"));
        link("inner class, slack in version 48", cls("C").version(48).attr("InnerClasses x0000 x00"));
        link("Exceptions twice", cls("C").declare(NATIVE, "m()V", "Exceptions x0000", "Exceptions x0000"));
        link("MethodParameters twice", cls("C").declare(NATIVE, "m()V", "MethodParameters x00", "MethodParameters x00"));
        link("module descriptor", cls("C").flags(0x8000).pool("x13 utf:m"));
        link("module constant in a class", cls("C").pool("x13 utf:m"));
        link("native <clinit> with code", cls("C").method(STATIC | NATIVE, "<clinit>()V", 0, 0, "return"));
        link("<clinit> with a parameter, version 50", cls("C").version(50).method(STATIC, "<clinit>(I)V", 0, 1, "return"));
        link("<clinit> with a parameter, version 51", cls("C").version(51).method(STATIC, "<clinit>(I)V", 0, 1, "return"));
        link("interface method named <clinit>", cls("C").pool("x0b class:C nat:<clinit>()V"));
        for (int version : new int[] {48, 49}) {
            for (String name : new String[] {"a-b", "/a", "a/", "a/1", "1a"}) {
                link("class name '" + name + "', version " + version, cls("C").version(version).pool("x07 utf:" + name));
            }
        }
        link("handler around super()", cls("C").method(0, "<init>()V", 1, 1,
            "aload_0 a: invokespecial ~Object.<init>()V b: return .locals T h::~Throwable athrow .catch a b h any"));
        link("handler before super()", cls("C").method(0, "<init>()V", 1, 1,
            "a: aload_0 b: invokespecial ~Object.<init>()V return h::~Throwable athrow .catch a b h any"));
        link("uninitialised this in a loop", cls("C").method(0, "<init>()V", 1, 1, "a:: nop goto a"));
        link("uninitialised object in a loop", cls("C").method(STATIC, "m()V", 1, 0, "n: new C a::@n nop goto a"));
        link("top on the stack is popped", cls("C").method(STATIC, "m()V", 1, 0, "iconst_0 a::T pop return"));
        link("long as two tops", cls("C").method(STATIC, "m()V", 2, 0, "lconst_0 a::T,T return"));
        for (int version : new int[] {49, 50, 51}) {
            link("switch padding, version " + version, cls("C").version(version).method(STATIC, "m()V", 1, 0,
                "iconst_0 xab0100 x0000000b x00000000 z:: return"));
            link("field of an array, version " + version, cls("C").version(version).method(STATIC, "m([I)V", 1, 1, "aload_0 getfield [I.length:I return"));
            link("two rets, version " + version, cls("C").version(version).method(STATIC, "m(I)V", 1, 2,
                "jsr s return s: astore_1 iload_0 ifeq t ret 1 t: ret 1"));
        }

        for (int version : new int[] {49, 61}) {
            loads(version, "(LA;)LA;", "aload_0 areturn");
            loads(version, "(LA;)L~Object;", "aload_0 areturn");
            loads(version, "(LA;)LBase;", "aload_0 areturn");
            loads(version, "(LA;)LFace;", "aload_0 areturn");
            loads(version, "([LA;)[LBase;", "aload_0 areturn");
            loads(version, "([LA;)LFace;", "aload_0 areturn");
            loads(version, "()LA;", "aconst_null areturn");
            loads(version, "(LA;)V", "aload_0 getfield A.f:LB; checkcast Base instanceof Face new A invokespecial A.<init>()V return");
            loads(version, "(LA;LB;)V", "aload_0 ifnull z aload_1 astore_0 .locals Base z:: return");
            loads(version, "(LA;LFace;)V", "aload_0 ifnull z aload_1 astore_0 .locals Face z:: return");
            loads(version, "(LFace;LA;)V", "aload_0 ifnull z aload_1 astore_0 .locals Face z:: return");
            loads(version, "()V", "a: return h::Trouble athrow .catch a h h Trouble");
        }
    }

    static void loads(int version, String type, String code) {
        Set<String> loaded = new TreeSet<>();
        Space space = new Space(cls("C").version(version).method(STATIC, "m" + type, 3, 2, code), cls("Base"), cls("A", "Base"),
                                cls("B", "Base"), iface("Face"), cls("Trouble", "~Error")) {
            @Override protected Class<?> findClass(String name) throws ClassNotFoundException {
                loaded.add(name);
                return super.findClass(name);
            }
        };
        System.out.println(version + " " + type + " " + code + ": " + outcome(space, "C") + " " + loaded);
    }
}
