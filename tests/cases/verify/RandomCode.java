// Links random methods from a fixed seed, under type inference and, where they need no frames, under type checking.
// A method grows by one random piece at a time and keeps the piece if it still links, so the verdicts reach deep states.
// Prints one letter per verdict. Nothing runs.
import java.util.*;

public class RandomCode extends ClassFiles {
    static final String SIGNATURE = "(IL~Integer;[L~Long;[I)V";
    static final String[] PLAIN = ("""
        iconst_0|iconst_1|iconst_2|lconst_0|fconst_0|dconst_0|aconst_null|ldc 'a|pop|pop2|dup|dup_x1|dup_x2|dup2|dup2_x1|dup2_x2|swap|\
        iload $|lload $|fload $|dload $|aload $|aload $|aload $|aload $|istore $|lstore $|fstore $|dstore $|astore $|astore $|iinc $ 1|\
        iadd|ladd|lshl|lcmp|i2l|d2i|iaload|aaload|baload|iastore|aastore|arraylength|newarray 10|newarray 4|anewarray [I|\
        anewarray ~Integer|anewarray ~Cloneable|multianewarray [[J 2|checkcast ~Runnable|checkcast [L~Number;|instanceof C|\
        monitorenter|new C|new ~Object|invokespecial C.<init>()V|invokespecial ~Object.<init>()V|getfield C.n:I|putfield C.n:I|\
        putfield C.absent:I|putstatic C.s:L~Number;|putstatic C.s:L~Runnable;|putstatic C.s:L~Cloneable;|putstatic C.s:[L~Object;|\
        putstatic C.s:[L~Runnable;|putstatic C.s:[L~Number;|invokevirtual ~Object.clone()L~Object;|invokevirtual ~Object.finalize()V|\
        invokespecial ~Object.hashCode()I|invokespecial ~Number.intValue()I|invokeinterface ~Runnable.run()V""").split("\\|");
    static final String[] FLOW = ("""
        goto @|iload 1 ifeq @|iconst_0 ifeq @|iconst_0 ifeq @|ifnull @|if_acmpeq @|iconst_0 lookupswitch @ 1=@|jsr @|jsr @|jsr @|\
        ret $|ret $|astore $|astore $|return|athrow|.catch @ @ @ any|.catch @ @ @ ~Error|\
        jsr s# goto e# s#: astore 5 ret 5 e#:|jsr s# goto e# s#: astore 6 ret 6 e#:""").split("\\|");

    static final Random random = new Random(2718);

    public static void main(String[] args) {
        int methods = args.length > 0 ? Integer.parseInt(args[0]) : 90;
        for (int number = 0; number < methods; number++) {
            int version = new int[] {49, 49, 61, 49, 50}[number % 5];
            System.out.println(number + " " + grow(version, number % 3 == 0 ? "<init>" : "m", args.length > 1));
        }
    }

    static String grow(int version, String name, boolean verbose) {
        List<String> pieces = new ArrayList<>(List.of("a: nop", "b: nop", "c: nop", "d: nop"));
        StringBuilder verdicts = new StringBuilder();
        for (int step = 0; step < 80; step++) {
            List<String> grown = new ArrayList<>(pieces);
            String[] choices = version != 61 && random.nextInt(3) == 0 ? FLOW : PLAIN;
            String piece = fill(choices[random.nextInt(choices.length)], step);
            if (piece.contains(" ret ")) { // a subroutine, into which later pieces can fall
                int split = piece.indexOf("ret ");
                grown.addAll(random.nextInt(grown.size() + 1), List.of(piece.substring(0, split), piece.substring(split)));
            } else {
                grown.add(random.nextBoolean() ? grown.size() : random.nextInt(grown.size() + 1), piece);
            }
            String code = String.join(" ", grown) + " aconst_null athrow";
            String verdict = outcome(cls("C").version(version).field(0, "n:I").method(0, name + SIGNATURE, 9, 8, code).bytes());
            if (verbose) System.out.println(version + " " + name + " " + code + " -> " + verdict);
            verdicts.append(verdict.charAt(0));
            if (verdict.equals("ok")) pieces = grown;
        }
        return verdicts.toString();
    }

    /** $ is a local, @ a label, and # makes a label unique. */
    static String fill(String piece, int step) {
        StringBuilder text = new StringBuilder();
        for (char c : piece.toCharArray()) {
            text.append(c == '$' ? "" + random.nextInt(8) : c == '@' ? "" + "abcd".charAt(random.nextInt(4)) : c == '#' ? "" + step : "" + c);
        }
        return text.toString();
    }
}
