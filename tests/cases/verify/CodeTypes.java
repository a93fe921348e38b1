// Verification stage 3 (JVMS 4.9, 4.10.1): stack depth, locals, operand types, uninitialised objects and protected access.
import java.io.*;
import java.lang.reflect.*;
import java.util.*;

public class CodeTypes extends ClassFiles {
    static final int VERSION = 61;

    static void init(String label, String text) {
        link(label, cls("C", "A").field(0, "own:I").method(0, "<init>(I)V", 3, 2, text), cls("A", "~Object").field(0, "base:I").ctor());
    }

    static void guarded(String label, String parameter, String text) {
        link(label, cls("q/C", "p/A").method(STATIC, "m(L" + parameter + ";)V", 3, 1, text + " return"), cls("q/Below", "q/C"), cls("q/Beside", "p/A"),
            cls("p/A").field(PROTECTED, "f:I").returns(PROTECTED, "g", 1).method(PROTECTED, "<init>()V", 1, 1, "aconst_null athrow"));
    }

    public static void main(String[] args) {
        code("pop of nothing", "()V", 1, 0, "pop return");
        code("iadd of one value", "()V", 2, 0, "iconst_1 iadd return");
        code("stack exactly full", "()V", 3, 0, "lconst_0 iconst_0 return");
        code("stack one too deep", "()V", 2, 0, "iconst_0 lconst_0 return");
        code("call result overflows", "()V", 1, 0, "invokestatic C.g()D return");
        code("pop of half a long", "()V", 2, 0, "lconst_0 pop pop return");
        code("swap with a double", "()V", 3, 0, "dconst_0 iconst_0 swap return");
        code("dup_x1 under a long", "()V", 4, 0, "lconst_0 iconst_0 dup_x1 return");
        code("dup2 across half a long", "()V", 5, 0, "lconst_0 iconst_0 dup2 return");
        code("local past max_locals", "()V", 1, 1, "iconst_0 istore_1 return");
        code("long in the last local", "()V", 2, 1, "lconst_0 lstore_0 return");
        code("unset local", "()V", 1, 1, "iload_0 return");
        code("long with its upper half overwritten", "(J)J", 2, 2, "iconst_0 istore_1 lload_0 lreturn");
        code("iinc of a float", "(F)V", 0, 1, "iinc 0 1 return");
        code("int as reference", "(I)I", 1, 1, "iload_0 arraylength ireturn");
        code("reference as int", "(L~Object;)I", 1, 1, "aload_0 ireturn");
        code("two ints as long", "()J", 2, 0, "iconst_0 iconst_0 lreturn");
        code("float as int", "()I", 2, 0, "fconst_1 iconst_1 iadd ireturn");
        code("return without a value", "()I", 0, 0, "return");
        code("ireturn from void", "()V", 1, 0, "iconst_0 ireturn");
        code("Object as String", "(L~Object;)L~String;", 1, 1, "aload_0 areturn");
        code("Object as an interface", "(L~Object;)L~Runnable;", 1, 1, "aload_0 areturn");
        code("array as Cloneable", "([I)L~Cloneable;", 1, 1, "aload_0 areturn");
        code("array as Runnable", "([I)L~Runnable;", 1, 1, "aload_0 areturn");
        code("int[] as Object[]", "([I)[L~Object;", 1, 1, "aload_0 areturn");
        code("int[][] as Object[]", "([[I)[L~Object;", 1, 1, "aload_0 areturn");
        code("missing class as Number", "(Lno/Such;)L~Number;", 1, 1, "aload_0 areturn");
        code("iaload from float[]", "([F)I", 2, 1, "aload_0 iconst_0 iaload ireturn");
        code("baload from boolean[]", "([Z)I", 2, 1, "aload_0 iconst_0 baload ireturn");
        code("aaload from null", "()L~String;", 2, 0, "aconst_null iconst_0 aaload areturn");
        code("field of another class", "(L~String;)I", 1, 1, "aload_0 getfield C.n:I ireturn");
        code("throw of a String", "()V", 1, 0, "ldc 'a athrow");
        code("ldc of a long", "()V", 2, 0, "ldc 1L return");
        code("ldc2_w of an int", "()V", 2, 0, "ldc2_w 1 return");
        code("ldc past the pool", "()V", 1, 0, "ldc #200 return");
        code("getstatic of a method", "()V", 1, 0, "getstatic C.g()I return");
        code("new of an array class", "()V", 1, 0, "new [I return");
        code("newarray of type 3", "()V", 1, 0, "iconst_1 newarray 3 return");
        code("multianewarray, too many dimensions", "()V", 2, 0, "iconst_1 dup multianewarray [I 2 return");
        for (int count = 1; count <= 2; count++) {
            Cf c = cls("C");
            String call = String.format("xb9%04x%02x00", c.constant("iface:~Runnable.run()V"), count);
            link("invokeinterface with count " + count, c.method(STATIC, "m()V", 2, 0, "aconst_null dup " + call + " return"));
        }
        code("invokevirtual of <init>", "()V", 1, 0, "new C invokevirtual C.<init>()V return");

        code("uninitialised receiver", "()V", 1, 0, "new C invokevirtual C.g()V return");
        code("uninitialised result", "()LC;", 1, 0, "new C areturn");
        code("uninitialised object dropped", "()V", 1, 1, "new C astore_0 return");
        code("all copies become initialised", "()LC;", 2, 1, "new C dup astore_0 invokespecial C.<init>()V aload_0 areturn");
        code("the other new stays uninitialised", "()LC;", 2, 0, "new C new C invokespecial C.<init>()V areturn");
        code("initialised twice", "()V", 2, 0, "new C dup invokespecial C.<init>()V invokespecial C.<init>()V return");
        code("constructor of another class", "()V", 1, 0, "new C invokespecial ~Object.<init>()V return");
        init("constructor without super", "return");
        init("constructor that only throws", "aconst_null athrow");
        init("constructor that skips its parent", "aload_0 invokespecial ~Object.<init>()V return");
        init("own field set before super", "aload_0 iload_1 putfield C.own:I aload_0 invokespecial A.<init>()V return");
        init("inherited field set before super", "aload_0 iload_1 putfield A.base:I aload_0 invokespecial A.<init>()V return");
        init("own field read before super", "aload_0 getfield C.own:I aload_0 invokespecial A.<init>()V return");
        init("super on one path only", "iload_1 ifeq z aload_0 invokespecial A.<init>()V .locals T,I z:: return");

        guarded("protected field through own class", "q/C", "aload_0 getfield p/A.f:I");
        guarded("protected field through a subclass", "q/Below", "aload_0 getfield p/A.f:I");
        guarded("protected field through the superclass", "p/A", "aload_0 getfield p/A.f:I");
        guarded("protected method through a sibling", "q/Beside", "aload_0 invokevirtual p/A.g()I");
        guarded("protected constructor", "q/C", "new p/A invokespecial p/A.<init>()V");
        guarded("clone of any Object", "~Object", "aload_0 invokevirtual ~Object.clone()L~Object;");
        guarded("invokespecial on an unrelated class", "q/C", "aload_0 invokespecial ~String.length()I");
    }

    /** Links a class whose one static method has this code. Nothing runs. */
    static void code(String label, String type, int maxStack, int maxLocals, String text) {
        link(label, cls("C").version(VERSION).field(0, "n:I").method(STATIC, "m" + type, maxStack, maxLocals, text));
    }
}
