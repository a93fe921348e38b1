// Measures how the cost of loading grows: each shape is loaded and used at two sizes, the second ten times the first.
// Run it as docs/class-loading.md says. Only loading is timed, not the writing of the class files.
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

public class Scale extends ClassFiles {
    static List<Cf> manyClasses(int count) {
        List<Cf> classes = new ArrayList<>();
        for (int i = 0; i < count; i++) classes.add(cls("p" + i % 100 + "/C" + i, "~Object", "~Cloneable").ctor().returns(PUBLIC, "m", i));
        return classes;
    }

    /** A class that overrides each of its superclass's methods and implements as many of an interface. */
    static List<Cf> manyMethods(int count) {
        Cf face = iface("Face"), base = cls("Base"), sub = cls("Sub", "Base", "Face");
        for (int i = 0; i < count; i++) {
            face.declare(PUBLIC | ABSTRACT, "m" + i + "()I");
            base.returns(PUBLIC, "m" + i, 1);
            sub.returns(PUBLIC, "m" + i, 2);
        }
        return List.of(face, base, sub);
    }

    /** An initialiser that reads each field of another class. */
    static List<Cf> manyFields(int count) {
        Cf owner = cls("Owner");
        StringBuilder code = new StringBuilder();
        for (int i = 0; i < count; i++) {
            owner.field(PUBLIC | STATIC, "f" + i + ":I");
            code.append("getstatic Owner.f" + i + ":I pop ");
        }
        return List.of(owner, cls("User").method(STATIC, "<clinit>()V", 1, 0, code + "return"));
    }

    static List<Cf> manyInterfaces(int count) {
        List<Cf> classes = new ArrayList<>();
        for (int i = 0; i < count; i++) classes.add(iface("I" + i).returns(PUBLIC, "m" + i, 1));
        classes.add(cls("All", "~Object", classes.stream().map(face -> face.name).toArray(String[]::new)));
        return classes;
    }

    static long cpuTime() { return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime(); }

    static double milliseconds(List<Cf> classes) throws Exception {
        List<byte[]> files = classes.stream().map(Cf::bytes).toList();
        long least = Long.MAX_VALUE;
        for (int round = 0; round < 5; round++) {
            Space space = new Space();
            long start = cpuTime();
            for (byte[] file : files) Class.forName(space.define(null, file).getName(), true, space);
            least = Math.min(least, cpuTime() - start);
        }
        return least / 1e6;
    }

    static void measure(String what, int size, IntFunction<List<Cf>> shape) throws Exception {
        double small = milliseconds(shape.apply(size)), large = milliseconds(shape.apply(10 * size));
        System.out.printf("%-12s %6d: %7.2f ms %7d: %7.2f ms  ratio %.1f%n", what, size, small, 10 * size, large, large / small);
    }

    public static void main(String[] args) throws Exception {
        measure("classes", 2000, Scale::manyClasses);
        measure("methods", 3000, Scale::manyMethods);
        measure("fields", 1500, Scale::manyFields);
        measure("interfaces", 500, Scale::manyInterfaces);
    }
}
