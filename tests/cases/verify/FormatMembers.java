// Verification stage 1 (JVMS 4.2 to 4.7): names, descriptors, access flags and attributes, both malformed and odd but legal.
import java.io.*;
import java.lang.reflect.*;
import java.util.*;

public class FormatMembers extends ClassFiles {
    static void body(String label, int access, String sig) { link(label, cls("C").method(access, sig, 1, 4, "aconst_null athrow")); }

    public static void main(String[] args) {
        for (String d : new String[] {"", "V", "Q", "II", "[", "[V", "L;", "La", "La.b;", "La//b;", "La;x", "[[Lno/Such;", "La b;"})
            link("field descriptor '" + d + "'", cls("C").field(0, "f:" + d));
        for (String d : new String[] {"V", "()", "(V)V", "(I", "()VV", "()[V", "(La)V", "([[JLa;)[La;"})
            link("method descriptor '" + d + "'", cls("C").declare(NATIVE, "m:" + d));
        for (String n : new String[] {"", "a.b", "a;b", "a/b", "<x>", "1 + 1", "class"}) {
            link("field name '" + n + "'", cls("C").field(0, n + ":I"));
            link("method name '" + n + "'", cls("C").declare(NATIVE, n + ":()V"));
        }
        link("static, 255 ints", cls("C").declare(STATIC | NATIVE, "m(" + "I".repeat(255) + ")V"));
        link("static, 256 ints", cls("C").declare(STATIC | NATIVE, "m(" + "I".repeat(256) + ")V"));
        link("instance, 255 ints", cls("C").declare(NATIVE, "m(" + "I".repeat(255) + ")V"));

        link("class, final and abstract", cls("C").flags(FINAL | ABSTRACT));
        link("class, no flags", cls("C").flags(0));
        link("class, unassigned flag bits", cls("C").flags(PUBLIC | 0x01C0));
        link("class, annotation but no interface", cls("C").flags(0x2000));
        link("interface, not abstract", cls("C").flags(INTERFACE));
        link("interface, ACC_SUPER", cls("C").flags(INTERFACE | ABSTRACT | SUPER));
        link("field, public and private", cls("C").field(PUBLIC | PRIVATE, "f:I"));
        link("field, final and volatile", cls("C").field(FINAL | VOLATILE, "f:I"));
        link("interface field, not static", iface("C").field(PUBLIC | FINAL, "f:I"));
        body("method, private and protected", PRIVATE | PROTECTED, "m()V");
        body("abstract method with code", ABSTRACT, "m()V");
        body("native method with code", NATIVE, "m()V");
        body("static <init>", STATIC, "<init>()V");
        body("<init> that returns int", PUBLIC, "<init>()I");
        body("<clinit> that is not static", 0, "<clinit>()V");
        link("plain method without code", cls("C").declare(PUBLIC, "m()V"));
        link("abstract and private", cls("C").declare(ABSTRACT | PRIVATE, "m()V"));
        link("abstract and strict, version 60", cls("C").version(60).declare(ABSTRACT | STRICT, "m()V"));
        link("abstract and strict, version 61", cls("C").declare(ABSTRACT | STRICT, "m()V"));
        link("abstract method in a concrete class", cls("C").declare(ABSTRACT, "m()V"));
        link("default method, version 51", iface("C").version(51).returns(PUBLIC, "m", 1));
        link("default method, version 52", iface("C").version(52).returns(PUBLIC, "m", 1));
        link("protected interface method", iface("C").returns(PROTECTED, "m", 1));

        link("unknown attribute", cls("C").attr("Remark x0102030405"));
        link("attribute that runs past the end", cls("C").attr("Remark@1 x01"));
        link("attribute of length 2^32-1", cls("C").attr("Remark@-1"));
        link("SourceFile, too long", cls("C").attr("SourceFile utf:a x00"));
        link("SourceFile, naming a class", cls("C").attr("SourceFile class:C"));
        link("SourceFile, twice", cls("C").attr("SourceFile utf:a").attr("SourceFile utf:a"));
        link("ConstantValue, string for an int", cls("C").field(STATIC, "f:I", "ConstantValue 'a"));
        link("ConstantValue, int for a long", cls("C").field(STATIC, "f:J", "ConstantValue 1"));
        link("ConstantValue, ignored on an instance field", cls("C").field(0, "f:I", "ConstantValue 'a"));
        link("Exceptions, count too high", cls("C").declare(NATIVE, "m()V", "Exceptions x0002 class:~Error"));
        link("Code, written by hand", cls("C").declare(STATIC, "m()V", "Code x00000000 x00000001 xb1 x00000000"));
        link("Code, one byte of slack", cls("C").declare(STATIC, "m()V", "Code x00000000 x00000001 xb1 x00000000 x00"));
        link("Code, twice", cls("C").method(STATIC, "m()V", 0, 0, "return", "Code x00000000 x00000001 xb1 x00000000"));
        link("Code, empty", cls("C").method(STATIC, "m()V", 0, 0, ""));
        link("Code, 65535 bytes", cls("C").method(STATIC, "m()V", 0, 0, "x" + "00".repeat(65534) + " return"));
        link("Code, 65536 bytes", cls("C").method(STATIC, "m()V", 0, 0, "x" + "00".repeat(65535) + " return"));
        link("Code, too few locals for the parameters", cls("C").method(STATIC, "m(J)V", 0, 1, "return"));
        link("LineNumberTable, past the code", cls("C").method(STATIC, "m()V", 0, 0, "return .attr LineNumberTable x0001,x00010007"));
        link("NestHost and NestMembers together", cls("C").attr("NestHost class:H").attr("NestMembers x0001 class:M"));
        link("broken NestHost, ignored in version 54", cls("C").version(54).attr("NestHost x00"));
        link("broken annotation, ignored", cls("C").attr("RuntimeInvisibleAnnotations x0009ff"));
    }
}
