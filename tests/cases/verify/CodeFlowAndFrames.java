// Verification stage 3 (JVMS 4.7.4, 4.9, 4.10.1): branch targets, the end of the code, switches, handlers and the StackMapTable.
import java.io.*;
import java.lang.reflect.*;
import java.util.*;

public class CodeFlowAndFrames extends ClassFiles {
    static final int VERSION = 61;

    /** The branch target is at offset 4, with one int local and an empty stack. */
    static void table(String label, String bytes) { code("table, " + label, "(I)V", 1, 2, "iload_0 ifeq z z: return .attr StackMapTable " + bytes); }

    public static void main(String[] args) {
        code("falls off the end", "()V", 0, 0, "nop");
        code("branch falls off the end", "(I)V", 1, 1, "a:: iload_0 ifeq a");
        code("ends in a goto", "()V", 0, 0, "a:: goto a");
        code("last instruction cut short", "()V", 1, 0, "return a:: x1100");
        code("jump into an operand", "()V", 1, 0, "goto a+1 a:: sipush 177 return");
        code("jump past the end", "()V", 0, 0, "goto z z:");
        code("jump before the start", "()V", 0, 0, "xa7fffd");
        code("goto_w by 2^31-1", "()V", 0, 0, "nop xc87fffffff");
        for (String op : new String[] {"ca", "cb", "fe"}) code("opcode " + op, "()V", 1, 1, "x" + op + " nop nop nop return");
        code("wide nop", "()V", 0, 1, "wide nop nop nop return");
        code("wide load of local 0", "(I)I", 1, 1, "wide iload 0 ireturn");
        code("jsr in version 61", "()V", 1, 1, "jsr s return s: astore_0 ret 0");
        code("lookupswitch, sorted", "(I)V", 1, 1, "iload_0 lookupswitch z -5=z,9=z z:: return");
        code("lookupswitch, unsorted", "(I)V", 1, 1, "iload_0 lookupswitch z 9=z,-5=z z:: return");
        code("lookupswitch, no pairs", "(I)V", 1, 1, "iload_0 xab0000 x0000000b x00000000 z:: return");
        code("lookupswitch, 2^29 pairs", "(I)V", 1, 1, "iload_0 xab0000 x0000000b x20000000 z:: return");
        code("tableswitch, low above high", "(I)V", 1, 1, "iload_0 xaa0000 x0000000f x00000002 x00000001 z:: return");
        code("tableswitch, whole int range", "(I)V", 1, 1, "iload_0 xaa0000 x0000000f x80000000 x7fffffff z:: return");
        code("tableswitch, arm without a frame", "(I)V", 1, 1, "iload_0 tableswitch z 0 z,y z:: nop y: return");

        code("target without a frame", "(I)V", 1, 1, "iload_0 ifeq z z: return");
        code("dead code without a frame", "()V", 0, 0, "return return");
        code("dead code with a frame", "()V", 1, 0, "return a::~Throwable athrow");
        code("ill-typed dead code", "()V", 1, 0, "return a::I athrow");
        code("frame where none is needed", "()V", 0, 0, "nop a:: return");
        code("frame with a deeper stack", "()V", 1, 0, "goto z z::I return");
        code("frame with a shallower stack", "()V", 1, 0, "iconst_0 goto z z:: return");
        code("frame retypes a local", "(I)V", 0, 1, "goto z .locals F z:: return");
        code("frame invents a local", "()V", 0, 1, "goto z .locals I z:: return");
        code("frame forgets a local", "(I)V", 0, 1, "goto z .locals T z:: return");
        code("forgotten local is read", "(I)I", 1, 1, "goto z .locals T z:: iload_0 ireturn");
        code("frame widens a reference", "(L~Integer;)V", 0, 1, "goto z .locals ~Number z:: return");
        code("frame narrows a reference", "(L~Number;)V", 0, 1, "goto z .locals ~Integer z:: return");
        code("back edge breaks the frame", "(I)V", 1, 1, "a:: fconst_0 fstore_0 goto a");
        code("loop that grows the stack", "()V", 9, 0, "a:: iconst_0 goto a");
        code("uninitialised object across a jump", "()V", 1, 0, "n: new C goto z z::@n invokespecial C.<init>()V return");
        code("uninitialised object claimed as initialised", "()V", 1, 0, "new C goto z z::C return");
        table("same", "x0001,x04");
        table("same, extended", "x0001,xfb0004");
        table("chop one", "x0001,xfa0004");
        table("append top", "x0001,xfc0004,x00");
        table("append int", "x0001,xfc0004,x01");
        table("no entries", "x0000");
        table("offset inside an instruction", "x0002,x02,x01");
        table("reserved frame type", "x0001,x80");
        table("unknown verification type", "x0001,xfc0004,x09");
        table("fewer frames than stated", "x0002,x04");
        table("twice", "x0001,x04 .attr StackMapTable x0001,x04");

        String body = "a: sipush 1 pop b: return h::~Throwable athrow e: .catch ";
        code("handler, plain", "()V", 1, 0, body + "a b h any");
        code("handler, covers itself up to the end", "()V", 1, 0, body + "a e h any");
        code("handler, empty range", "()V", 1, 0, body + "a a h any");
        code("handler, reversed range", "()V", 1, 0, body + "b a h any");
        code("handler, range past the end", "()V", 1, 0, body + "a e+1 h any");
        code("handler, starts inside an instruction", "()V", 1, 0, body + "a+1 b h any");
        code("handler, target past the end", "()V", 1, 0, body + "a b e any");
        code("handler, target without a frame", "()V", 1, 0, body + "a b b any");
        code("handler, catches String", "()V", 1, 0, body + "a b h ~String");
        code("handler, catches a missing class", "()V", 1, 0, body + "a b h no/Such");
        code("handler, frame narrower than the catch type", "()V", 1, 0, "a: return h::~Error athrow .catch a h h ~Exception");
        code("handler, relies on a local that the range retypes", "(I)V", 1, 1, "a: fconst_0 fstore_0 return h::~Throwable athrow .catch a h h any");
    }

    /** Links a class whose one static method has this code. Nothing runs. */
    static void code(String label, String type, int maxStack, int maxLocals, String text) {
        link(label, cls("C").version(VERSION).field(0, "n:I").method(STATIC, "m" + type, maxStack, maxLocals, text));
    }
}
