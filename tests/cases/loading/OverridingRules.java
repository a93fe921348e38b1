// Which method a call selects where package-private methods meet (JVMS 5.4.5), and subtype tests in deep hierarchies.
import java.util.ArrayList;
import java.util.List;

public class OverridingRules extends ClassFiles {
    static final int[] ACCESS = {PUBLIC, PROTECTED, 0, PRIVATE};

    /** Its static call() invokes m() as this class names it. */
    static Cf link(String name, String parent, int access, int value) {
        return cls(name, parent).ctor().returns(access, "m", value)
            .method(PUBLIC | STATIC, "call(L" + name + ";)I", 1, 1, "aload_0 invokevirtual " + name + ".m()I ireturn");
    }

    /** Every chain of three classes, over up to three packages and four kinds of access. */
    static void chains() throws Exception {
        for (String packages : new String[] {"ppp", "ppq", "pqp", "pqq", "pqr"}) {
            StringBuilder line = new StringBuilder(packages);
            for (int choice = 0; choice < 64; choice++) {
                Cf[] chain = new Cf[3];
                for (int i = 0; i < 3; i++)
                    chain[i] = link(packages.charAt(i) + "/C" + i, i == 0 ? "~Object" : chain[i - 1].name, ACCESS[choice >> 2 * i & 3], i);
                Space space = new Space(chain);
                Object receiver = space.loadClass(chain[2].name.replace('/', '.')).getConstructor().newInstance();
                line.append(' ');
                for (Cf c : chain) {
                    Class<?> type = space.loadClass(c.name.replace('/', '.'));
                    line.append(type.getDeclaredMethod("call", type).invoke(null, receiver));
                }
            }
            System.out.println(line);
        }
    }

    /** Subtype tests past the end of the display, also between arrays. */
    static void depth() throws Exception {
        Space space = new Space();
        List<Class<?>> types = new ArrayList<>(List.of(Object.class, Cloneable.class, int[].class));
        for (int i = 0; i < 12; i++) types.add(space.define("D" + i, cls("D" + i, i == 0 ? "~Object" : "D" + (i - 1), i == 5 ? new String[] {"~Cloneable"} : new String[0]).bytes()));
        for (int i = 0; i < 45; i++) types.add(types.get(i).arrayType());
        for (Class<?> type : types) {
            StringBuilder line = new StringBuilder();
            for (Class<?> other : types) line.append(other.isAssignableFrom(type) ? '1' : '.');
            System.out.println(line + " " + type.getName());
        }
    }

    public static void main(String[] args) throws Exception {
        chains();
        depth();
    }
}
