import java.util.*;

/**
 * A class-file writer that checks nothing.
 *
 * In every name, ~ stands for java/lang/ and ^ for java/lang/invoke/.
 * Constants: 7 7L 7F 7D 'text utf:s class:C C.field:I C.method()V iface:C.method()V nat:name:I type:()V
 *   handle:kind:member condy:bootstrap:name:I indy:bootstrap:name()V #index #last (the latest pool() entry).
 * Templates: xCAFE is raw bytes, any other word is the two-byte index of that constant.
 * Attributes: "Name template"; "Name@1 template" misstates the length by one.
 * Code: mnemonics with operands; "a:" is a label, "a::I,J" a label with a frame whose stack is I,J (left out before
 *   version 50); ".locals I,T" sets the locals of later frames (at first, the parameters); ".catch from to handler C|any";
 *   ".attr Name template,with,commas"; xCAFE is raw bytes; "a+1" is one byte past label a.
 * Frame types: T(op) I F D J N(ull) U(ninitialised this), @a (uninitialised, made at label a), or a class name.
 */
final class Cf {
    static final Map<String, Integer> OPCODES = new HashMap<>();
    static {
        for (String op : words("""
            nop aconst_null iconst_m1 iconst_0 iconst_1 iconst_2 iconst_3 iconst_4 iconst_5 lconst_0 lconst_1 fconst_0
            fconst_1 fconst_2 dconst_0 dconst_1 bipush sipush ldc ldc_w ldc2_w iload lload fload dload aload iload_0 iload_1
            iload_2 iload_3 lload_0 lload_1 lload_2 lload_3 fload_0 fload_1 fload_2 fload_3 dload_0 dload_1 dload_2 dload_3
            aload_0 aload_1 aload_2 aload_3 iaload laload faload daload aaload baload caload saload istore lstore fstore
            dstore astore istore_0 istore_1 istore_2 istore_3 lstore_0 lstore_1 lstore_2 lstore_3 fstore_0 fstore_1 fstore_2
            fstore_3 dstore_0 dstore_1 dstore_2 dstore_3 astore_0 astore_1 astore_2 astore_3 iastore lastore fastore dastore
            aastore bastore castore sastore pop pop2 dup dup_x1 dup_x2 dup2 dup2_x1 dup2_x2 swap iadd ladd fadd dadd isub lsub
            fsub dsub imul lmul fmul dmul idiv ldiv fdiv ddiv irem lrem frem drem ineg lneg fneg dneg ishl lshl ishr lshr
            iushr lushr iand land ior lor ixor lxor iinc i2l i2f i2d l2i l2f l2d f2i f2l f2d d2i d2l d2f i2b i2c i2s lcmp
            fcmpl fcmpg dcmpl dcmpg ifeq ifne iflt ifge ifgt ifle if_icmpeq if_icmpne if_icmplt if_icmpge if_icmpgt if_icmple
            if_acmpeq if_acmpne goto jsr ret tableswitch lookupswitch ireturn lreturn freturn dreturn areturn return getstatic
            putstatic getfield putfield invokevirtual invokespecial invokestatic invokeinterface invokedynamic new newarray
            anewarray arraylength athrow checkcast instanceof monitorenter monitorexit wide multianewarray ifnull ifnonnull
            goto_w jsr_w
            """)) OPCODES.put(op, OPCODES.size());
    }

    final String name, parent;
    final Buf pool = new Buf();
    final Map<String, Integer> known = new HashMap<>(), labels = new HashMap<>();
    final List<Buf> faces = new ArrayList<>(), fields = new ArrayList<>(), methods = new ArrayList<>(),
        attrs = new ArrayList<>(), bootstraps = new ArrayList<>();
    int major = 61, minor, flags, count = 1, last, thisIndex, superIndex;
    boolean sizing;

    Cf(int flags, String name, String parent, String... faceNames) {
        this.flags = flags;
        this.name = name;
        this.parent = parent;
        thisIndex = constant("class:" + name);
        superIndex = parent == null ? 0 : constant("class:" + parent);
        for (String f : faceNames) faces.add(new Buf().u2(constant("class:" + f)));
    }

    Cf version(int v) { major = v; return this; }
    Cf flags(int f) { flags = f; return this; }
    Cf pool(String entry) { Buf b = template(entry); pool.put(b); last = count++; return this; }
    Cf attr(String text) { attrs.add(attribute(text)); return this; }
    Cf field(int access, String sig, String... more) { fields.add(member(access, sig, null, more)); return this; }
    Cf declare(int access, String sig, String... more) { methods.add(member(access, sig, null, more)); return this; }
    Cf ctor() { return method(ClassFiles.PUBLIC, "<init>()V", 1, 1, "aload_0 invokespecial " + parent + ".<init>()V return"); }
    Cf returns(int access, String method, int value) { return method(access, method + "()I", 1, 1, "ldc_w " + value + " ireturn"); }

    Cf bootstrap(String handle, String... arguments) {
        Buf b = new Buf().u2(constant(handle)).u2(arguments.length);
        for (String a : arguments) b.u2(constant(a));
        bootstraps.add(b);
        return this;
    }

    Cf method(int access, String sig, int maxStack, int maxLocals, String text, String... more) {
        String[] w = words(text);
        labels.clear();
        sizing = true;
        assemble(access, sig, w);
        sizing = false;
        Buf body = new Buf().u2(maxStack).u2(maxLocals).put(assemble(access, sig, w));
        methods.add(member(access, sig, attribute("Code", body, 0), more));
        return this;
    }

    byte[] bytes() {
        List<Buf> all = new ArrayList<>(attrs);
        if (!bootstraps.isEmpty()) all.add(attribute("BootstrapMethods", new Buf().table(bootstraps), 0));
        return new Buf().u4(0xCAFEBABE).u2(minor).u2(major).u2(count).put(pool).u2(flags).u2(thisIndex).u2(superIndex)
            .table(faces).table(fields).table(methods).table(all).toByteArray();
    }

    static String[] words(String text) {
        StringTokenizer t = new StringTokenizer(text);
        String[] w = new String[t.countTokens()];
        for (int i = 0; i < w.length; i++) w[i] = t.nextToken();
        return w;
    }

    static String[] nameAndType(String sig) {
        int colon = sig.indexOf(':'), cut = colon >= 0 ? colon : sig.indexOf('(');
        return new String[] {sig.substring(0, cut), sig.substring(colon >= 0 ? cut + 1 : cut)};
    }

    Buf member(int access, String sig, Buf code, String[] more) {
        List<Buf> list = new ArrayList<>();
        if (code != null) list.add(code);
        for (String a : more) list.add(attribute(a));
        String[] p = nameAndType(sig);
        return new Buf().u2(access).u2(utf(p[0])).u2(utf(p[1])).table(list);
    }

    Buf attribute(String text) {
        String head = words(text)[0];
        String[] p = head.split("@");
        return attribute(p[0], template(text.substring(head.length())), p.length > 1 ? Integer.parseInt(p[1]) : 0);
    }

    Buf attribute(String title, Buf body, int error) { return new Buf().u2(utf(title)).u4(body.size() + error).put(body); }

    Buf template(String text) {
        Buf b = new Buf();
        for (String w : words(text)) {
            if (w.charAt(0) != 'x') b.u2(constant(w));
            else for (int i = 1; i < w.length(); i += 2) b.u1(Integer.parseInt(w.substring(i, i + 2), 16));
        }
        return b;
    }

    int utf(String s) { return constant("utf:" + s); }

    int constant(String text) {
        if (text.charAt(0) == '#') return text.equals("#last") ? last : Integer.parseInt(text.substring(1));
        String s = text.replace("~", "java/lang/").replace("^", "java/lang/invoke/");
        if (known.containsKey(s)) return known.get(s);
        String[] p = s.split(":", 3);
        String rest = s.substring(s.indexOf(':') + 1), digits = s.substring(0, s.length() - 1);
        Buf b = new Buf();
        int slots = 1;
        if (s.charAt(0) == '\'') b.u1(8).u2(utf(s.substring(1)));
        else if (s.charAt(0) == '-' || Character.isDigit(s.charAt(0))) switch (s.charAt(s.length() - 1)) {
            case 'F' -> b.u1(4).u4(Float.floatToRawIntBits(Float.parseFloat(digits)));
            case 'L' -> { b.u1(5).u8(Long.parseLong(digits)); slots = 2; }
            case 'D' -> { b.u1(6).u8(Double.doubleToRawLongBits(Double.parseDouble(digits))); slots = 2; }
            default -> b.u1(3).u4(Integer.parseInt(s));
        } else switch (p[0]) {
            case "utf" -> { b.u1(1).u2(rest.length()); for (char c : rest.toCharArray()) b.u1(c); } // one byte per char
            case "class" -> b.u1(7).u2(utf(rest));
            case "nat" -> b.u1(12).u2(utf(nameAndType(rest)[0])).u2(utf(nameAndType(rest)[1]));
            case "handle" -> b.u1(15).u1(Integer.parseInt(p[1])).u2(constant(p[2]));
            case "type" -> b.u1(16).u2(utf(rest));
            case "condy", "indy" -> b.u1(p[0].equals("condy") ? 17 : 18).u2(Integer.parseInt(p[1])).u2(constant("nat:" + p[2]));
            default -> {
                String ref = p[0].equals("iface") ? rest : s;
                int dot = ref.indexOf('.');
                b.u1(p[0].equals("iface") ? 11 : ref.contains("(") ? 10 : 9);
                b.u2(constant("class:" + ref.substring(0, dot))).u2(constant("nat:" + ref.substring(dot + 1)));
            }
        }
        pool.put(b);
        known.put(s, count);
        count += slots;
        return count - slots;
    }

    static List<String> parameters(String sig) {
        List<String> types = new ArrayList<>();
        for (int i = sig.indexOf('(') + 1, end; sig.charAt(i) != ')'; i = end) {
            for (end = i; sig.charAt(end) == '['; ) end++;
            end = (sig.charAt(end) == 'L' ? sig.indexOf(';', end) : end) + 1;
            String t = sig.substring(i, end);
            types.add(t.charAt(0) == 'L' ? t.substring(1, t.length() - 1) : "ZBCS".contains(t) ? "I" : t);
        }
        return types;
    }

    int at(String label) {
        String[] p = label.split("\\+");
        return sizing ? 0 : labels.get(p[0]) + (p.length > 1 ? Integer.parseInt(p[1]) : 0);
    }

    Buf frameTypes(String list) {
        List<Buf> rows = new ArrayList<>();
        for (String t : words(list.replace(',', ' '))) {
            int simple = t.length() == 1 ? "TIFDJNU".indexOf(t) : -1;
            rows.add(simple >= 0 ? new Buf().u1(simple)
                : t.charAt(0) == '@' ? new Buf().u1(8).u2(at(t.substring(1))) : new Buf().u1(7).u2(constant("class:" + t)));
        }
        return new Buf().table(rows);
    }

    Buf assemble(int access, String sig, String[] w) {
        Buf c = new Buf();
        List<Buf> frames = new ArrayList<>(), handlers = new ArrayList<>(), extra = new ArrayList<>();
        String locals = ((access & ClassFiles.STATIC) != 0 ? "" : sig.startsWith("<init>") ? "U," : name + ",") + String.join(",", parameters(sig));
        int framed = -1, op = 0;
        for (int i = 0; i < w.length; ) {
            String t = w[i++];
            int pc = c.size(), colon = t.indexOf(':');
            if (colon > 0) {
                labels.put(t.substring(0, colon), pc);
                if (!t.contains("::") || major < 50) continue;
                frames.add(new Buf().u1(255).u2(pc - framed - 1).put(frameTypes(locals)).put(frameTypes(t.substring(colon + 2))));
                framed = pc;
            } else if (t.equals(".locals")) locals = w[i++];
            else if (t.equals(".attr")) extra.add(attribute(w[i++] + " " + w[i++].replace(',', ' ')));
            else if (t.equals(".catch")) {
                handlers.add(new Buf().u2(at(w[i])).u2(at(w[i + 1])).u2(at(w[i + 2])).u2(w[i + 3].equals("any") ? 0 : classRef(w[i + 3])));
                i += 4;
            } else if (t.charAt(0) == 'x') c.put(template(t));
            else {
                boolean wide = op == 196;
                c.u1(op = OPCODES.get(t));
                if (op == 16 || op == 17 || op >= 21 && op <= 25 || op >= 54 && op <= 58 || op == 132 || op == 169 || op == 188) {
                    for (int n = op == 132 ? 2 : 1; n > 0; n--) {
                        int v = Integer.parseInt(w[i++]);
                        if (wide || op == 17) c.u2(v); else c.u1(v);
                    }
                } else if (op == 18) c.u1(constant(w[i++]));
                else if (op == 19 || op == 20 || op >= 178 && op <= 184) c.u2(constant(w[i++]));
                else if (op == 185) {
                    int slots = 1;
                    for (String p : parameters(w[i])) slots += p.equals("J") || p.equals("D") ? 2 : 1;
                    c.u2(constant("iface:" + w[i++])).u1(slots).u1(0);
                } else if (op == 186) c.u2(constant("indy:" + w[i++])).u2(0);
                else if (op == 187 || op == 189 || op == 192 || op == 193) c.u2(classRef(w[i++]));
                else if (op == 197) c.u2(classRef(w[i++])).u1(Integer.parseInt(w[i++]));
                else if (op >= 153 && op <= 168 || op == 198 || op == 199) c.u2(at(w[i++]) - pc);
                else if (op == 200 || op == 201) c.u4(at(w[i++]) - pc);
                else if (op == 170 || op == 171) { // tableswitch default low a,b,c    lookupswitch default 1=a,5=b
                    while (c.size() % 4 != 0) c.u1(0);
                    c.u4(at(w[i++]) - pc);
                    int low = op == 170 ? Integer.parseInt(w[i++]) : 0;
                    String[] arms = w[i++].split(",");
                    if (op == 170) c.u4(low).u4(low + arms.length - 1); else c.u4(arms.length);
                    for (String arm : arms) {
                        String[] p = arm.split("=");
                        if (op == 171) c.u4(Integer.parseInt(p[0]));
                        c.u4(at(p[p.length - 1]) - pc);
                    }
                }
            }
        }
        if (!frames.isEmpty()) extra.add(attribute("StackMapTable", new Buf().table(frames), 0));
        return new Buf().u4(c.size()).put(c).table(handlers).table(extra);
    }

    int classRef(String s) { return constant(s.charAt(0) == '#' || s.charAt(0) == '\'' ? s : "class:" + s); }
}
