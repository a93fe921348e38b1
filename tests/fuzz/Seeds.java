import java.net.URI;
import java.nio.file.*;
import java.util.List;

/** Writes the fuzzer's first inputs into a folder: small classes of the JDK, and code that javac no longer emits. */
public class Seeds extends ClassFiles {
    static final List<String> OLD_CODE = List.of(
        "jsr s iload_0 ifeq z jsr s z: return s: astore_1 jsr t ret 1 t: wide astore 2 iinc 0 1 wide ret 2",
        "a: lconst_0 lstore_2 jsr_w s b: lload_2 pop2 return h: astore_2 jsr s aload_2 athrow s: astore_1 ret 1 .catch a b h any",
        "a: new C dup astore_1 iload_0 ifeq b invokespecial C.<init>()V goto a b: invokespecial C.<init>()V return",
        "iload_0 tableswitch z 1 a,b a: iconst_1 newarray 10 goto y b: iconst_1 dup multianewarray [[LC; 2 y: astore_1 z: return",
        "dconst_1 iconst_0 dup_x2 pop dup2_x1 pop2 dup swap dup2_x2 pop2 pop2 pop2 lookupswitch z 1=z,5=z z: return");

    public static void main(String[] args) throws Exception {
        Path folder = Path.of(args[0]);
        int count = 0;
        for (String code : OLD_CODE) {
            Files.write(folder.resolve("old" + count++), cls("C").version(49).ctor().method(STATIC, "m(I)V", 8, 4, code).bytes());
        }
        try (var files = Files.walk(Path.of(URI.create("jrt:/java.base/java")))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                if (Files.size(file) > 3000 || count++ % 4 != 0) continue;
                byte[] bytes = Files.readAllBytes(file);
                if (count % 3 == 0) bytes[7] = 49; // the major version: verify by inference
                Files.write(folder.resolve("jdk" + count), bytes);
            }
        }
    }
}
