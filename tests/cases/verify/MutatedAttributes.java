// Changes each byte of a class that has every kind of attribute and of stack map frame, and prints the first letter of
// what linking it throws. The same class is tried in three versions, since each brings its own rules.
public class MutatedAttributes extends ClassFiles {
    static byte[] sample(int version) {
        Cf c = cls("M", "~Object", "~Cloneable").version(version).field(STATIC, "k:L~String;", "ConstantValue 'a", "Signature utf:TT;", "Synthetic")
            .declare(NATIVE, "n(I)V", "Exceptions x0001 class:~Error", "MethodParameters x01 utf:p x0010", "Deprecated", "AnnotationDefault x49")
            .method(0, "<init>(J)V", 4, 5, """
                aload_0 invokespecial ~Object.<init>()V fconst_0 fstore_3 a: new M dup iconst_0 ifeq b nop b: lconst_0 invokespecial M.<init>(J)V
                ifnull c nop c: return h: athrow .catch a c h ~Error
                .attr StackMapTable x0003,xff000f,x0003,x07,class:M,x0402,x0002,x080006,x080006,xfa0007,x4007,class:~Error
                .attr LineNumberTable x0001,x00000001 .attr LocalVariableTable x0001,x00000004,utf:v,utf:J,x0001
                .attr LocalVariableTypeTable x0001,x00000004,utf:v,utf:TT;,x0001""")
            .attr("SourceFile utf:s").attr("InnerClasses x0001 class:M$I class:M utf:I x0609").attr("EnclosingMethod class:O nat:m()V")
            .attr("NestMembers x0001 class:M$I").attr("PermittedSubclasses x0001 class:M$I").attr("RuntimeVisibleAnnotations x0001 utf:LA; x0000")
            .attr("Record x0001 utf:r utf:I x0001 utf:Signature x00000002 utf:TT;");
        if (version >= 55) {
            c.bootstrap("handle:6:M.b()V", "type:()V", "7", "handle:1:M.f:I")
                .method(STATIC, "d()V", 2, 0, "ldc condy:0:c:I invokedynamic 0:m(I)V aconst_null invokeinterface ~Runnable.run()V return");
        }
        return c.bytes();
    }

    public static void main(String[] args) {
        for (int version : new int[] {48, 50, 61}) {
            byte[] valid = sample(version);
            System.out.println("version " + version + ": " + outcome(valid));
            for (int row = 8; row < valid.length; row += 32) {
                StringBuilder line = new StringBuilder().append(row);
                for (int at = row; at < Math.min(row + 32, valid.length); at++) {
                    line.append(' ');
                    for (int value : new int[] {valid[at] + 1, valid[at] - 1, valid[at] == 0 ? 0x80 : 0}) {
                        byte[] mutant = valid.clone();
                        mutant[at] = (byte) value;
                        line.append(outcome(mutant).charAt(0));
                    }
                }
                System.out.println(line);
            }
        }
    }
}
