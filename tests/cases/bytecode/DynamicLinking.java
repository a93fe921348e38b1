// Run hot: dynamic constants, ldc of method handles and types, and invokedynamic with custom bootstraps and retargeted call sites.
import java.io.*;
import java.lang.invoke.*;
import java.lang.reflect.*;
import java.util.*;
import java.util.function.*;

public class DynamicLinking extends HotCode {
    static final String HEAD = "(L^MethodHandles$Lookup;L~String;";
    static int bootstrapCalls;
    static MutableCallSite site;

    public static int twice(int x) { return 2 * x; }
    public static int negate(int x) { return -x; }

    public static long scaled(MethodHandles.Lookup caller, String name, Class<?> type, long factor) {
        bootstrapCalls++;
        return name.length() * factor;
    }

    public static Object nothing(MethodHandles.Lookup caller, String name, Class<?> type) {
        bootstrapCalls++;
        if (name.equals("broken")) throw new IllegalStateException();
        return null;
    }

    public static CallSite link(MethodHandles.Lookup caller, String name, MethodType type, MethodHandle target) {
        bootstrapCalls++;
        return name.equals("mutable") ? site = new MutableCallSite(target) : new ConstantCallSite(target);
    }

    static Cf with(String text) {
        String scaled = "handle:6:DynamicLinking.scaled" + HEAD + "L~Class;J)J";
        return shape(61).bootstrap(scaled, "1000000007L").bootstrap(scaled, "condy:0:abc:J")
            .bootstrap("handle:6:DynamicLinking.nothing" + HEAD + "L~Class;)L~Object;")
            .bootstrap("handle:6:DynamicLinking.link" + HEAD + "L^MethodType;L^MethodHandle;)L^CallSite;", "handle:6:DynamicLinking.twice(I)I")
            .field(STATIC, "v:I").method(STATIC, "f(I)I", 4, 1, text);
    }

    static void counted(String label, String text) throws Exception {
        bootstrapCalls = 0;
        hot(label, with(text));
        System.out.println("  bootstrap calls: " + bootstrapCalls);
    }

    public static void main(String[] args) throws Exception {
        String rarely = "iload_0 sipush 4095 iand sipush 4095 if_icmpne z ", exact = " invokevirtual ^MethodHandle.invokeExact";
        counted("long constant used twice", "ldc2_w condy:0:abc:J iload_0 i2l lmul ldc2_w condy:0:abc:J lxor l2i ireturn");
        counted("constant made from a constant", "ldc2_w condy:1:ab:J l2i iload_0 iadd ireturn");
        counted("null constant", "ldc condy:2:a:L~String; ifnull z iconst_0 ireturn z:: iload_0 ireturn");
        counted("constant that fails", rarely + "ldc condy:2:broken:L~String; pop z:: iload_0 ireturn");
        counted("constant never reached", "iload_0 ifge z ldc condy:2:broken:L~String; pop z:: iload_0 ireturn");
        counted("two sites share one pool entry", "iload_0 invokedynamic 3:fixed(I)I invokedynamic 3:fixed(I)I ireturn");
        counted("site of the wrong type", rarely + "invokedynamic 3:fixed()V z:: iload_0 ireturn");

        hot("handle of a static method", with("ldc handle:6:~Integer.reverse(I)I iload_0" + exact + "(I)I ireturn"));
        hot("handles of a static field", with("ldc handle:4:S.v:I iload_0" + exact + "(I)V ldc handle:2:S.v:I" + exact + "()I ireturn"));
        hot("handle of a virtual method", with("ldc handle:5:~String.charAt(I)C ldc 'kiln iload_0 iconst_3 iand" + exact + "(L~String;I)C ireturn"));
        hot("method type", with("ldc type:(I[JL~String;)V invokevirtual ^MethodType.parameterCount()I iload_0 imul ireturn"));

        IntUnaryOperator f = load(with("iload_0 invokedynamic 3:mutable(I)I iconst_1 iadd ireturn"));
        sum("mutable site, first target", f, 50_000);
        MethodHandle twice = site.getTarget(), negate = MethodHandles.lookup().findStatic(DynamicLinking.class, "negate", site.type());
        site.setTarget(negate);
        sum("mutable site, second target", f, 50_000);
        sum("mutable site, retargeted as it runs", i -> {
            if (i % 5000 == 0) site.setTarget(i % 10_000 == 0 ? twice : negate);
            return f.applyAsInt(i);
        }, 50_000);
    }
}
