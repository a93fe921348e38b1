// Writes classes for the bootstrap loader, or loads one and prints its loader, module and package.
import java.nio.file.Files;
import java.nio.file.Path;

public class BootFiles extends ClassFiles {
    static void write(String folder, Cf... classes) throws Exception {
        for (Cf c : classes) {
            Path file = Path.of(folder, c.name + ".class");
            Files.createDirectories(file.getParent());
            Files.write(file, c.bytes());
        }
    }

    public static void main(String[] args) throws Exception {
        if (args[0].equals("write")) {
            write("boot", cls("extra/Good"), cls("extra/Bad").method(STATIC, "m()I", 1, 0, "aconst_null ireturn"), cls("java/util/Added"));
            write("patch", cls("java/util/Added"));
            return;
        }
        try {
            Class<?> type = Class.forName(args[0]);
            System.out.println(type.getClassLoader() + " " + type.getModule().getName() + " " + type.getPackage().getName());
        } catch (Throwable thrown) {
            System.out.println(nameOf(thrown));
        }
    }
}
