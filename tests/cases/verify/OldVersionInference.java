// Verification stage 3 for class files before version 50 (JVMS 4.10.2): type inference, merging at joins, and jsr/ret.
import java.io.*;
import java.lang.reflect.*;
import java.util.*;

public class OldVersionInference extends ClassFiles {
    static final int VERSION = 49;

    static void merge(String label, String left, String right, String result) {
        code("merge " + label, "(I" + left + right + ")" + result, 1, 3, "iload_0 ifeq a aload_1 goto z a: aload_2 z: areturn");
    }

    public static void main(String[] args) {
        code("loop without frames", "(I)I", 1, 1, "a: iinc 0 -1 iload_0 ifgt a iload_0 ireturn");
        code("StackMapTable is ignored", "()V", 0, 0, "return .attr StackMapTable xffff");
        code("stack underflow", "()V", 1, 0, "pop return");
        code("stack overflow", "()V", 1, 0, "iconst_0 dup return");
        code("falls off the end", "()V", 0, 0, "nop");
        code("jump into an operand", "()V", 1, 0, "goto a+2 a: sipush 177 return");
        code("int as reference", "(I)V", 1, 1, "iload_0 monitorenter return");
        code("ill-typed code that is never reached", "()V", 1, 0, "return iconst_0 athrow");
        code("depths differ at a join", "(I)V", 1, 1, "iload_0 ifeq z iconst_0 z: return");
        code("int and float on the stack at a join", "(I)I", 1, 1, "iload_0 ifeq a iconst_0 goto z a: fconst_0 z: ireturn");
        code("int and float in a local, unused", "(I)V", 1, 1, "iload_0 ifeq z fconst_0 fstore_0 z: return");
        code("int and float in a local, used", "(I)I", 1, 1, "iload_0 ifeq z fconst_0 fstore_0 z: iload_0 ireturn");
        code("local set on one path", "(I)I", 1, 2, "iload_0 ifeq z iconst_0 istore_1 z: iload_1 ireturn");
        code("fault that shows on the third trip", "(L~String;L~String;L~Integer;)V", 1, 3,
            "a: aload_0 invokevirtual ~String.length()I pop aload_1 astore_0 aload_2 astore_1 goto a");
        merge("Integer and Long as Number", "L~Integer;", "L~Long;", "L~Number;");
        merge("Integer and Long as Integer", "L~Integer;", "L~Long;", "L~Integer;");
        merge("Integer and String as Comparable", "L~Integer;", "L~String;", "L~Comparable;");
        merge("Integer[] and Long[] as Number[]", "[L~Integer;", "[L~Long;", "[L~Number;");
        merge("int[] and long[] as Object", "[I", "[J", "L~Object;");
        merge("int[] and long[] as int[]", "[I", "[J", "[I");
        code("uninitialised receiver", "()V", 1, 0, "new C invokevirtual C.g()V return");
        code("handler sees a retyped local", "(I)I", 1, 1, "a: fconst_0 fstore_0 aconst_null athrow h: pop iload_0 ireturn .catch a h h any");
        code("handler reached by falling through", "()V", 1, 0, "a: aconst_null h: athrow .catch a h h any");
        link("constructor without super", cls("C").version(46).method(0, "<init>()V", 0, 1, "return"));
        link("ldc of a class, version 48", cls("C").version(48).method(STATIC, "m()V", 1, 0, "ldc class:C return"));
        link("ldc of a class, version 49", cls("C").version(49).method(STATIC, "m()V", 1, 0, "ldc class:C return"));

        code("subroutine", "()V", 1, 1, "jsr s return s: astore_0 ret 0");
        code("subroutine with jsr_w and wide ret", "()V", 1, 301, "jsr_w s return s: wide astore 300 wide ret 300");
        code("subroutine that never returns", "()V", 1, 0, "jsr s return s: pop return");
        code("subroutine keeps a local of either type", "()F", 1, 2, "iconst_0 istore_1 jsr s iload_1 i2f fstore_1 jsr s fload_1 freturn s: astore_0 ret 0");
        code("subroutine retypes a local", "()I", 1, 2, "iconst_0 istore_1 jsr s iload_1 ireturn s: astore_0 fconst_0 fstore_1 ret 0");
        code("subroutine leaves a result", "()I", 1, 1, "jsr s ireturn s: astore_0 iconst_1 ret 0");
        code("nested subroutines", "()V", 1, 2, "jsr s return s: astore_0 jsr t ret 0 t: astore_1 ret 1");
        code("recursive subroutine", "()V", 1, 1, "jsr s return s: astore_0 jsr s ret 0");
        code("ret through an int", "(I)V", 0, 1, "ret 0");
        code("ret through null", "()V", 1, 1, "aconst_null astore_0 ret 0");
        code("aload of a return address", "()V", 1, 1, "jsr s return s: astore_0 aload_0 pop ret 0");
        code("istore of a return address", "()V", 1, 1, "jsr s return s: istore_0 return");
        code("return address used twice", "()V", 1, 1, "jsr s ret 0 s: astore_0 ret 0");
        code("jsr without room on the stack", "()V", 0, 1, "jsr s return s: astore_0 ret 0");
    }

    /** Links a class whose one static method has this code. Nothing runs. */
    static void code(String label, String type, int maxStack, int maxLocals, String text) {
        link(label, cls("C").version(VERSION).field(0, "n:I").method(STATIC, "m" + type, maxStack, maxLocals, text));
    }
}
