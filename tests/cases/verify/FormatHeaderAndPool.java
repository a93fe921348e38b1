// Verification stage 1 (JVMS 4.1, 4.4, 4.8): magic, versions, truncation, trailing bytes, constant-pool tags and indices, modified UTF-8.
import java.io.*;
import java.lang.reflect.*;
import java.util.*;

public class FormatHeaderAndPool extends ClassFiles {
    static Cf sample() {
        return cls("C", "~Object", "java/io/Serializable").field(STATIC | FINAL, "k:J", "ConstantValue 77L").ctor()
            .method(STATIC, "m(I)I", 2, 1, "iload_0 ifeq z ldc 'text pop z:: iload_0 ireturn").attr("SourceFile utf:C.java");
    }

    static void patch(String label, int offset, int... values) {
        byte[] b = sample().bytes();
        for (int v : values) b[offset++] = (byte) v;
        System.out.println(label + ": " + outcome(b));
    }

    static void entry(String label, String template) { link(label, cls("C").pool(template)); }

    public static void main(String[] args) {
        patch("untouched", 0);
        patch("magic, first byte", 0, 0xCB);
        patch("magic, last byte", 3, 0xBF);
        patch("pool count 0", 8, 0, 0);
        patch("pool count 1", 8, 0, 1);
        patch("pool count 65535", 8, 255, 255);
        for (int[] v : new int[][] {{0, 0}, {44, 0}, {45, 3}, {48, 0}, {50, 0}, {52, 9}, {55, 65535}, {56, 1}, {60, 65535}, {61, 0}, {61, 65535}, {62, 0}}) {
            Cf c = cls("C").version(v[0]).ctor();
            c.minor = v[1];
            link("version " + v[0] + "." + v[1], c);
        }

        byte[] whole = sample().bytes();
        Map<String, Integer> tally = new TreeMap<>();
        for (int n = 0; n < whole.length; n++) tally.merge(outcome(Arrays.copyOf(whole, n)), 1, Integer::sum);
        System.out.println("cut at every length: " + tally);
        System.out.println("one trailing byte: " + outcome(Arrays.copyOf(whole, whole.length + 1)));

        for (String tag : new String[] {"00", "02", "0d", "15", "ff"}) entry("tag " + tag, "x" + tag + " x0001");
        entry("class naming index 0", "x07 #0");
        entry("class naming an index past the end", "x07 #900");
        entry("class naming itself", "x07 #5");
        entry("string naming an integer", "x08 7");
        entry("field of a utf8 owner", "x09 utf:C nat:f:I");
        entry("field with a method descriptor", "x09 class:C nat:f()V");
        entry("method with a field descriptor", "x0a class:C nat:f:I");
        entry("method named <clinit>", "x0a class:C nat:<clinit>()V");
        entry("<init> that returns int", "x0a class:C nat:<init>()I");
        entry("method type with a field descriptor", "x10 utf:I");
        entry("handle kind 0", "x0f00 C.m()V");
        entry("handle kind 10", "x0f0a C.m()V");
        entry("getField handle on a method", "x0f01 C.m()V");
        entry("newInvokeSpecial handle on a plain method", "x0f08 C.m()V");
        entry("invokedynamic without BootstrapMethods", "x12 x0000 nat:m()V");
        entry("class name with a dot", "x07 utf:a.b");
        entry("array class of 255 dimensions", "x07 utf:" + "[".repeat(255) + "I");
        entry("array class of 256 dimensions", "x07 utf:" + "[".repeat(256) + "I");
        entry("unused reference to a missing class", "x0a class:no/Such nat:m()V");
        entry("long whose second slot is missing", "x05 x0000000000000001");
        link("forward reference", cls("C").pool("x08 #6").pool("x01 x0001 x41"));
        link("second slot of a long used", cls("C").pool("x08 9L").pool("x08 #6"));
        link("method type in version 50", cls("C").version(50).pool("x10 utf:()V"));
        link("method type in version 51", cls("C").version(51).pool("x10 utf:()V"));

        entry("utf8, empty", "x01 x0000");
        entry("utf8, zero byte", "x01 x0001 x00");
        entry("utf8, two-byte zero", "x01 x0002 xc080");
        entry("utf8, four-byte form", "x01 x0004 xf09f9880");
        entry("utf8, surrogate pair", "x01 x0006 xeda0bdedb880");
        entry("utf8, lone continuation byte", "x01 x0001 x80");
        entry("utf8, cut inside a character", "x01 x0002 xe282");
        entry("utf8, 65535 bytes", "x01 xffff x" + "61".repeat(65535));

        for (int index : new int[] {0, 1, 999}) {
            Cf c = cls("C");
            c.thisIndex = index;
            link("this_class " + index, c);
        }
        link("no superclass", new Cf(PUBLIC, "C", null));
        link("array as superclass", cls("C", "[I"));
    }
}
