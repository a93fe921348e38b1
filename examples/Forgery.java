import java.io.IOException;
import java.io.InputStream;

/** Changes one opcode of a class before defining it. Run with -Xlog:verification -XX:LogOnly=app. */
public class Forgery extends ClassLoader {
    public static class Victim {
        public static int add(int a, int b) { return a + b; }
    }

    static final byte ILOAD_1 = 0x1b, ACONST_NULL = 0x01, IADD = 0x60;

    public static void main(String[] args) throws IOException, ClassNotFoundException {
        byte[] bytes;
        try (InputStream file = Forgery.class.getResourceAsStream("Forgery$Victim.class")) {
            bytes = file.readAllBytes();
        }
        for (int i = 0; i + 1 < bytes.length; i++) {
            if (bytes[i] == ILOAD_1 && bytes[i + 1] == IADD) bytes[i] = ACONST_NULL;  // a + null
        }
        Forgery loader = new Forgery();
        Class<?> victim = loader.defineClass(null, bytes, 0, bytes.length);
        System.out.println("defined " + victim.getName());
        try {
            Class.forName(victim.getName(), true, loader);
        } catch (VerifyError e) {
            System.out.println("refused on first use");
        }
    }
}
