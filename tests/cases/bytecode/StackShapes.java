// Run hot: swap and every form of dup and pop, locals reused with other types, wide, and narrowing on return and on stores.
import java.io.*;
import java.lang.reflect.*;
import java.util.*;
import java.util.function.*;

public class StackShapes extends HotCode {
    /** Pushes distinct values of the types in "before", applies the instruction, and hashes the types in "after" from the top down. */
    static void shuffle(String op, String before, String after) throws Exception {
        StringBuilder code = new StringBuilder("iconst_0 istore_1 ");
        for (int i = 0; i < before.length(); i++) {
            char t = before.charAt(i);
            code.append("iload_0 bipush ").append(3 + 10 * i).append(t == 'i' ? " imul " : " imul i2" + t + " ");
        }
        code.append(op);
        for (int i = after.length() - 1; i >= 0; i--) {
            char t = after.charAt(i);
            code.append(t == 'i' ? "" : " " + t + "2i").append(" iload_1 bipush 37 imul iadd istore_1");
        }
        hot(op + " on " + before, 61, 8, 2, code + " iload_1 ireturn");
    }

    public static void main(String[] args) throws Exception {
        String[] forms = Cf.words("""
            swap if fi   dup f ff   dup_x1 if fif   dup_x2 iif fiif   dup_x2 li ili   dup2 if ifif   dup2 d dd
            dup2_x1 ifi fiifi   dup2_x1 il lil   dup2_x2 iiif ifiiif   dup2_x2 ifl lifl   dup2_x2 dif ifdif   dup2_x2 ld dld
            pop2 ifi i   pop2 il i""");
        for (int i = 0; i < forms.length; i += 3) shuffle(forms[i], forms[i + 1], forms[i + 2]);

        hot("one local with five types", 61, 4, 2, """
            iload_0 i2f fstore_0 fload_0 f2l lstore_0 lload_0 l2d dstore_0 dload_0 d2i iconst_3 iand newarray 10 astore_0
            aload_0 arraylength istore_0 iload_0 ireturn""");
        hot("longs that overlap", 61, 4, 4, "iload_0 i2l lstore_1 lload_1 lload_1 lmul lstore_2 iload_0 istore_1 lload_2 l2i iload_1 iadd ireturn");
        hot("local that is an int or a reference at a join", 61, 2, 2, """
            iload_0 istore_1 iload_0 iconst_1 iand ifeq z ldc 'a astore_1 .locals I,T z:: iconst_5 newarray 8 arraylength iload_0 iadd ireturn""");
        hot("old value on the stack while its local changes", 61, 3, 1, "iload_0 iinc 0 9 iload_0 iconst_2 istore_0 imul iload_0 isub ireturn");
        hot("wide forms", 61, 4, 700, """
            iload_0 wide istore 256 wide iinc 256 -32768 wide iinc 0 32767 wide iload 256 i2d wide dstore 698
            wide iload 0 i2l wide lstore 255 wide dload 698 d2l wide lload 255 lmul l2i ireturn""");

        for (String t : new String[] {"Z", "B", "C", "S"}) {
            String big = "iload_0 sipush 259 imul ";
            hot("int returned as " + t, shape(61).method(STATIC, "g(I)" + t, 2, 1, big + "ireturn")
                .method(STATIC, "f(I)I", 1, 1, "iload_0 invokestatic S.g(I)" + t + " ireturn"));
            hot("int stored in a field of type " + t, shape(61).field(0, "v:" + t)
                .method(STATIC, "f(I)I", 4, 1, "new S dup invokespecial S.<init>()V dup " + big + "putfield S.v:" + t + " getfield S.v:" + t + " ireturn"));
        }
        hot("int stored in a boolean array", 61, 4, 1, "iconst_1 newarray 4 dup iconst_0 iload_0 bastore iconst_0 baload ireturn");
    }
}
