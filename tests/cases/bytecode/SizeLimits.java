// Methods at the limits of the class-file format (JVMS 4.11), run repeatedly: 65535 bytes of code, 255 arguments, 40,000 locals, a deep stack.
import java.io.*;
import java.lang.reflect.*;
import java.util.*;
import java.util.function.*;

public class SizeLimits extends HotCode {
    public static void main(String[] args) throws Exception {
        // The common path is short and crosses the whole method; one call in 512 runs all of it.
        String filler = "iload_0 bipush 31 imul iconst_1 iadd istore_0 ".repeat(9359);
        hot("65535 bytes of code", 61, 2, 1, "iload_0 sipush 511 iand ifeq a goto_w z a:: " + filler + "nop ".repeat(7) + "z:: iload_0 ireturn");

        StringBuilder push = new StringBuilder(), fold = new StringBuilder("iconst_0 ");
        for (int i = 0; i < 255; i++) {
            push.append("iload_0 sipush ").append(i).append(" ixor ");
            fold.append("iconst_3 imul iload ").append(i).append(" iadd ");
        }
        String wideCall = "g(" + "I".repeat(255) + ")I";
        hot("255 arguments", shape(61).method(STATIC, wideCall, 2, 255, fold + "ireturn")
            .method(STATIC, "f(I)I", 256, 1, push + "invokestatic S." + wideCall + " ireturn"));

        StringBuilder chain = new StringBuilder("iload_0 ");
        for (int slot = 999; slot < 40_000; slot += 1000) chain.append("dup iconst_5 imul wide istore ").append(slot).append(" iconst_1 iadd ");
        for (int slot = 999; slot < 40_000; slot += 1000) chain.append("iconst_3 imul wide iload ").append(slot).append(" ixor ");
        sum("40,000 locals", load(shape(61).method(STATIC, "f(I)I", 3, 40_000, chain + "ireturn")), 6000);

        hot("stack 600 deep", 61, 600, 1, "iload_0 iinc 0 1 ".repeat(600) + "isub ixor iadd ".repeat(199) + "isub iadd ireturn");

        StringBuilder arms = new StringBuilder(), bodies = new StringBuilder();
        for (int i = 0; i < 700; i++) {
            arms.append(i == 0 ? "" : ",").append('c').append(i);
            bodies.append(" c").append(i).append(":: sipush ").append(i * i % 30_011).append(" ireturn");
        }
        hot("switch with 700 arms", 61, 2, 1, "iload_0 sipush 709 irem tableswitch z 0 " + arms + bodies + " z:: iconst_m1 ireturn");

        Cf crowded = shape(61);
        for (int i = 0; crowded.count < 65_400; i++) crowded.constant(i + "L");
        hot("constants at the top of the pool", crowded.method(STATIC, "f(I)I", 3, 1,
            "ldc_w 'far invokevirtual ~String.length()I ldc_w 123456789 iload_0 imul iadd ireturn"));
        sum("array of 255 dimensions", load(shape(61).method(STATIC, "f(I)I", 255, 1,
            "iload_0 iconst_3 iand " + "iconst_1 ".repeat(254) + "multianewarray " + "[".repeat(255) + "B 255 arraylength ireturn")), 200);
    }
}
