// Churns objects, threads and class loaders, and prints the resident memory now and then.
// usage: Churn SECONDS
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.*;
import java.util.function.IntSupplier;

public class Churn {
    public static class Plugin implements IntSupplier {
        public int getAsInt() {
            List<String> words = new ArrayList<>();
            for (int i = 0; i < 3000; i++) words.add("word " + i);
            return words.stream().mapToInt(word -> word.length()).sum();
        }
    }

    static class PluginLoader extends ClassLoader {
        IntSupplier load(byte[] bytes) throws ReflectiveOperationException {
            return (IntSupplier) defineClass(null, bytes, 0, bytes.length).getConstructor().newInstance();
        }
    }

    static String resident() throws Exception {
        return Files.readAllLines(Path.of("/proc/self/status")).stream().filter(line -> line.startsWith("VmRSS")).findAny().get();
    }

    public static void main(String[] args) throws Exception {
        long length = Long.parseLong(args[0]) * 1000, start = System.currentTimeMillis();
        byte[] bytes = Churn.class.getResourceAsStream("Churn$Plugin.class").readAllBytes();
        Object[] survivors = new Object[5000];
        Random random = new Random(1);
        for (int round = 0, tenth = 1; tenth <= 10; round++) {
            PluginLoader loader = new PluginLoader();
            IntSupplier plugin = loader.load(bytes);
            Runnable work = (Runnable) Proxy.newProxyInstance(loader, new Class<?>[] {Runnable.class}, (self, method, none) -> plugin.getAsInt());
            Thread thread = new Thread(work);
            thread.start();
            for (int i = 0; i < 100; i++) survivors[random.nextInt(survivors.length)] = new byte[random.nextInt(1 << random.nextInt(15))];
            thread.join();
            Thread.sleep(5);
            if (System.currentTimeMillis() - start >= length * tenth / 10) System.out.println(length * tenth++ / 10_000 + " s, " + round + " rounds, " + resident());
        }
    }
}
