// Legal control flow that javac never emits, run hot: subroutines, irreducible loops, values on the stack at loop headers, goto_w.
import java.io.*;
import java.lang.reflect.*;
import java.util.*;
import java.util.function.*;

public class ControlShapes extends HotCode {
    public static void main(String[] args) throws Exception {
        hot("subroutine with three callers", 49, 2, 3, """
            iload_0 istore_1 jsr s iload_0 iconst_1 iand ifeq a jsr s a: iinc 1 5 jsr s iload_1 ireturn
            s: astore_2 iload_1 bipush 31 imul iload_0 ixor istore_1 ret 2""");
        hot("nested subroutines", 49, 2, 3, """
            jsr s iinc 0 1 jsr s iload_0 ireturn
            s: astore_1 jsr t iinc 0 3 jsr t ret 1
            t: astore_2 iload_0 iconst_5 imul istore_0 ret 2""");
        hot("subroutine that works on the caller's stack", 49, 3, 2, "iload_0 jsr s jsr s ireturn s: astore_1 dup imul iload_0 isub ret 1");
        hot("finally in the old style", 46, 3, 4, """
            a: sipush 1000 iload_0 bipush 100 irem idiv istore_1 b: jsr s iload_1 iload_0 iadd ireturn
            h: astore_2 jsr s aload_2 athrow
            s: astore_3 iload_0 iconst_3 irem ifne r bipush -7 ireturn r: iinc 0 11 ret 3
            .catch a b h any""");
        loop("loop inside a subroutine", 49, 2, 3, """
            iconst_1 istore_1 jsr s iload_1 ireturn
            s: astore_2 a: iload_1 bipush 33 imul iload_0 iadd istore_1 iinc 0 -1 iload_0 ifgt a ret 2""");

        for (int version : new int[] {49, 61}) {
            String v = " (" + version + ")";
            loop("loop with two entries" + v, version, 2, 2, """
                iconst_1 istore_1 iload_0 iconst_1 iand ifne b .locals I,I
                a:: iload_1 iconst_3 imul iload_0 iadd istore_1
                b:: iload_1 iload_0 ixor istore_1 iinc 0 -1 iload_0 ifgt a iload_1 ireturn""");
            loop("three blocks that all reach each other" + v, version, 2, 2, """
                iload_0 istore_1 iload_0 iconst_3 irem tableswitch c 0 a,b .locals I,I
                a:: iinc 1 7 iinc 0 -1 iload_0 iflt z iload_1 iconst_2 iand ifeq b goto c
                b:: iload_1 iconst_5 imul istore_1 iinc 0 -1 iload_0 iflt z iload_1 bipush 8 iand ifeq c goto a
                c:: iload_1 iload_0 ixor istore_1 iinc 0 -1 iload_0 iflt z iload_1 iconst_4 iand ifeq a goto b
                z:: iload_1 ireturn""");
            loop("accumulator on the stack" + v, version, 4, 1, """
                lconst_1 a::J ldc2_w 6364136223846793005L lmul iload_0 i2l ladd iinc 0 -1 iload_0 ifgt a
                bipush 29 lushr l2i ireturn""");
            loop("loop header at offset 0" + v, version, 2, 1, "a:: iinc 0 -3 iload_0 ifgt a iload_0 ireturn");
        }
        loop("two stack values swapped on every trip", 61, 3, 1, "iconst_1 iconst_2 a::I,I iload_0 iadd swap iinc 0 -1 iload_0 ifgt a iconst_3 imul isub ireturn");
        loop("uninitialised object on the stack during a loop", 61, 4, 2, """
            iconst_0 istore_1 m: new ~Integer dup .locals I,I
            a::@m,@m iload_1 iload_0 iadd istore_1 iinc 0 -1 iload_0 ifgt a
            iload_1 invokespecial ~Integer.<init>(I)V invokevirtual ~Integer.intValue()I ireturn""");
        loop("goto_w as the back edge", 61, 2, 2, """
            iconst_0 istore_1 goto_w t .locals I,I z:: iload_1 ireturn
            t:: iload_0 ifle z iload_1 iload_0 iadd istore_1 iinc 0 -1 goto_w t""");
        loop("switch as the back edge", 61, 2, 2, """
            iconst_0 istore_1 .locals I,I a:: iinc 1 3 iinc 0 -1 iload_0 lookupswitch a -1=z,0=z z:: iload_1 ireturn""");
        hot("branch whose two ways meet at once", 61, 3, 1, "iload_0 iload_0 iconst_1 iand ifeq z z::I ineg ireturn");
        hot("dead code between live blocks", 61, 2, 1, "goto z d::J l2i ireturn e:: goto e z:: iload_0 ireturn");
    }

    /** One long call first, which invites on-stack replacement, then many short ones. */
    static void loop(String label, int version, int maxStack, int maxLocals, String text) throws Exception {
        IntUnaryOperator f = load(shape(version).method(STATIC, "f(I)I", maxStack, maxLocals, text));
        System.out.println(label + ", one long call: " + f.applyAsInt(300_001));
        sum(label + ", short calls", i -> f.applyAsInt(i % 23), 50_000);
    }
}
