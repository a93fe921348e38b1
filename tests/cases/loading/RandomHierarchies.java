// Resolution and selection in random hierarchies, as no compiler would write them: each type may declare m() with any
// flags, and each kind of call is made through each type. A letter stands for an error, a digit for the method that ran.
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

public class RandomHierarchies extends ClassFiles {
    static final int INTERFACES = 4, CLASSES = 4;
    static final int[] IN_INTERFACE = {PUBLIC, PUBLIC, PUBLIC | ABSTRACT, PUBLIC | ABSTRACT, PRIVATE, PUBLIC | STATIC};
    // Not private: on HotSpot such a method can hide a default one, against JVMS 5.4.6.
    static final int[] IN_CLASS = {PUBLIC, PUBLIC, PUBLIC | ABSTRACT, PROTECTED, 0, 0, PUBLIC | STATIC};

    static Cf perhapsWithMethod(Cf type, int[] choices, int value, Random random) {
        if (random.nextInt(5) < (choices == IN_CLASS ? 3 : 2)) return type;
        int access = choices[random.nextInt(choices.length)];
        return (access & ABSTRACT) != 0 ? type.declare(access, "m()I") : type.returns(access, "m", value);
    }

    static String[] someOf(List<Cf> types, int count, Random random) {
        return types.stream().limit(count).filter(type -> random.nextInt(3) == 0).map(type -> type.name).toArray(String[]::new);
    }

    /** The calls are static methods of the last class, and their receiver is an instance of it. */
    static String trial(Random random) throws Exception {
        List<Cf> types = new ArrayList<>();
        for (int i = 0; i < INTERFACES; i++) types.add(perhapsWithMethod(iface("p/I" + i, someOf(types, i, random)), IN_INTERFACE, i, random));
        for (int i = INTERFACES; i < INTERFACES + CLASSES; i++) {
            String name = (random.nextInt(3) == 0 ? "q/C" : "p/C") + i, parent = i == INTERFACES ? "~Object" : types.get(i - 1).name;
            types.add(perhapsWithMethod(cls(name, parent, someOf(types, INTERFACES, random)).ctor(), IN_CLASS, i, random));
        }
        Cf last = types.get(types.size() - 1);
        List<String> calls = new ArrayList<>();
        for (Cf type : types) {
            boolean isInterface = types.indexOf(type) < INTERFACES;
            calls.add((isInterface ? "invokeinterface " : "invokevirtual ") + type.name);
            calls.add((isInterface ? "invokestatic iface:" : "invokestatic ") + type.name);
            if (!isInterface) calls.add("invokespecial " + type.name);
        }
        for (int i = 0; i < calls.size(); i++)
            last.method(PUBLIC | STATIC, "call" + i + "()I", 2, 0, "new " + last.name + " dup invokespecial " + last.name + ".<init>()V " + calls.get(i) + ".m()I ireturn");
        Class<?> caller = new Space(types.toArray(new Cf[0])).loadClass(last.name.replace('/', '.'));
        StringBuilder line = new StringBuilder();
        for (int i = 0; i < calls.size(); i++) line.append(result(caller, "call" + i));
        return line.toString();
    }

    static Object result(Class<?> caller, String method) throws Exception {
        try {
            return caller.getDeclaredMethod(method).invoke(null);
        } catch (InvocationTargetException failed) {
            Throwable error = failed.getCause();
            return error instanceof IllegalAccessError ? 'X' : error.getClass().getSimpleName().charAt(0);
        }
    }

    public static void main(String[] args) throws Exception {
        // Some hierarchies crash HotSpot, which is the oracle. This seed makes none of them.
        Random random = new Random(args.length == 0 ? 3 : Long.parseLong(args[0]));
        for (int i = 0; i < 600; i++) System.out.println(i + " " + trial(random));
    }
}
