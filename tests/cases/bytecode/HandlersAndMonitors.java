// Run hot: overlapping, self-covering and backward exception handlers, and monitors that are not block-structured.
import java.io.*;
import java.lang.reflect.*;
import java.util.*;
import java.util.function.*;

public class HandlersAndMonitors extends HotCode {
    static final String OBJECT = "new ~Object dup invokespecial ~Object.<init>()V ", HOLDS = " invokestatic ~Thread.holdsLock(L~Object;)Z ";

    public static void main(String[] args) throws Exception {
        hot("ranges that overlap without nesting", 61, 3, 1, """
            a: iconst_1 iload_0 bipush 61 irem idiv pop b: iconst_1 iload_0 bipush 67 irem idiv pop
            c: iconst_1 iload_0 bipush 71 irem idiv d: ireturn
            g::~Throwable pop bipush 10 ireturn h::~Throwable pop bipush 20 ireturn
            .catch b d h any .catch a c g any""");
        hot("general handler listed before the specific one", 61, 3, 1, """
            a: iload_0 iload_0 bipush 63 iand idiv ireturn g::~Throwable pop iconst_m1 ireturn h::~Throwable pop bipush -2 ireturn
            .catch a g g ~RuntimeException .catch a g h ~ArithmeticException""");
        hot("handler that covers itself", 61, 3, 2, """
            iload_0 bipush 63 iand istore_1 aconst_null .locals I,I
            h::~Throwable pop iinc 1 1 iload_0 iload_1 iconst_2 ishr idiv ireturn e: .catch h e h any""");
        hot("handler before its range", 61, 3, 1, """
            goto a h::~Throwable pop iinc 0 1 a:: sipush 9999 iload_0 bipush 127 iand idiv ireturn e: .catch a e h any""");
        hot("throw discards a deep stack", 61, 7, 1, """
            a: lconst_1 iload_0 ldc 'a iload_0 iload_0 bipush 50 irem idiv ireturn h::~Throwable pop iload_0 ineg ireturn .catch a h h any""");
        hot("one handler sees three values of a local", 61, 3, 2, """
            iconst_0 istore_1 a: iconst_1 iload_0 bipush 91 irem idiv istore_1 iinc 1 10 iconst_1 iload_0 bipush 93 irem idiv pop
            iinc 1 100 iconst_1 iload_0 bipush 97 irem idiv ireturn .locals I,I h::~Throwable pop iload_1 ireturn .catch a h h any""");
        hot("loop made of athrow", shape(61).field(STATIC, "e:L~Error;")
            .method(STATIC, "<clinit>()V", 2, 0, "new ~Error dup invokespecial ~Error.<init>()V putstatic S.e:L~Error; return")
            .method(STATIC, "f(I)I", 3, 1, """
                getstatic S.e:L~Error; h::~Error iinc 0 1 iload_0 iconst_3 iand ifeq z athrow z::~Error iload_0 ireturn
                .catch h z h ~Error"""));

        hot("released in the order taken", 61, 3, 3, OBJECT + "astore_1 " + OBJECT + "astore_2 aload_1 monitorenter aload_2 monitorenter aload_1 monitorexit "
            + "aload_1" + HOLDS + "iconst_2 imul aload_2" + HOLDS + "iadd aload_2 monitorexit iload_0 imul ireturn");
        hot("taken n times in one loop, released in another", 61, 3, 3, OBJECT + """
            astore_1 iconst_0 istore_2 .locals I,~Object,I
            a:: aload_1 monitorenter iinc 2 1 iload_2 iload_0 iconst_3 iand if_icmple a
            b:: aload_1 monitorexit iinc 2 -1 iload_0 iconst_3 imul aload_1""" + HOLDS + "iadd istore_0 iload_2 ifgt b iload_0 ireturn");
        hot("taken on one path only", 61, 3, 2, OBJECT + "astore_1 iload_0 iconst_1 iand ifeq a aload_1 monitorenter .locals I,~Object a:: aload_1"
            + HOLDS + "dup ifeq z aload_1 monitorexit z::I iload_0 iadd ireturn");
        hot("released through an alias", shape(61).field(STATIC, "o:L~Object;").method(STATIC, "f(I)I", 3, 1,
            OBJECT + "dup putstatic S.o:L~Object; monitorenter getstatic S.o:L~Object; dup monitorexit" + HOLDS + "iload_0 iadd ireturn"));
        hot("released without being taken", 61, 3, 1, "iload_0 sipush 255 iand ifne z " + OBJECT + "monitorexit z:: iload_0 ireturn");
        hot("monitorenter of null", 61, 2, 1, "iload_0 sipush 255 iand ifne z aconst_null monitorenter z:: iload_0 ireturn");
    }
}
