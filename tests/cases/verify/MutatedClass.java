// Changes one byte of a valid class 2500 times from a fixed seed, and links each mutant; the class has no initialiser, so no code runs.
// Prints + (accepted) or . (rejected) per mutant. The magic and version bytes are left alone.
import java.io.*;
import java.lang.reflect.*;
import java.util.*;

public class MutatedClass extends ClassFiles {
    public static void main(String[] args) {
        byte[] valid = cls("M").field(PRIVATE, "n:I").field(STATIC, "k:J", "ConstantValue 9L").ctor()
            .method(STATIC, "a([II)J", 5, 4, """
                lconst_0 lstore_2 .locals [I,I,J top:: iload_1 ifle end iinc 1 -1
                lload_2 aload_0 iload_1 iaload i2l ladd lstore_2 goto top end:: lload_2 getstatic M.k:J lxor lreturn""")
            .method(PUBLIC, "b(I)I", 3, 3, """
                iload_1 tableswitch other 1 one,two one:: aload_0 getfield M.n:I iload_1 idiv ireturn
                two:: new M dup invokespecial M.<init>()V astore_2 aload_2 bipush 7 putfield M.n:I
                other:: iconst_m1 ireturn h::~Throwable athrow .catch one two h any""")
            .method(STATIC, "c(FD)D", 6, 3, "fload_0 f2d dload_1 dup2_x2 dmul dadd iconst_3 newarray 7 iconst_0 daload dsub dreturn").bytes();
        System.out.println("original: " + outcome(valid));
        Random random = new Random(4101);
        for (int row = 0; row < 50; row++) {
            StringBuilder line = new StringBuilder().append(row * 50).append(' ');
            for (int i = 0; i < 50; i++) {
                byte[] mutant = valid.clone();
                int at = 8 + random.nextInt(valid.length - 8);
                switch (random.nextInt(3)) {
                    case 0 -> mutant[at] ^= 1 << random.nextInt(8);
                    case 1 -> mutant[at] += random.nextBoolean() ? 1 : -1;
                    default -> mutant[at] = (byte) random.nextInt(256);
                }
                // The specification does not settle whether <init> may be called through an InterfaceMethodref.
                if (valid[at] == 10 && mutant[at] == 11) mutant[at] = 0;
                line.append(accepted(mutant) ? '+' : '.');
            }
            System.out.println(line);
        }
    }

    static boolean accepted(byte[] file) { return outcome(file).equals("ok"); }
}
