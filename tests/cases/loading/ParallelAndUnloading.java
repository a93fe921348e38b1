// flags: -Xmx64m
// Threads that load the same classes at once, and unloading: unreachable loaders are collected, even 20,000 of them, and reachable ones are not.
import java.io.*;
import java.lang.ref.*;
import java.lang.reflect.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.function.*;

public class ParallelAndUnloading extends ClassFiles {
    static final AtomicInteger initialised = new AtomicInteger();

    public static void count() { initialised.incrementAndGet(); }

    static class Parallel extends ClassLoader {
        static { registerAsParallelCapable(); }
        final AtomicInteger defined = new AtomicInteger();

        @Override protected Class<?> findClass(String name) {
            int n = Integer.parseInt(name.substring(1));
            byte[] b = cls(name, n == 0 ? "~Object" : "C" + n / 2).method(STATIC, "<clinit>()V", 0, 0, "invokestatic ParallelAndUnloading.count()V return").bytes();
            defined.incrementAndGet();
            return defineClass(name, b, 0, b.length);
        }
    }

    static boolean clears(Reference<?> ref, int tries) throws InterruptedException {
        for (int i = 0; i < tries && !ref.refersTo(null); i++) {
            System.gc();
            Thread.sleep(5);
        }
        return ref.refersTo(null);
    }

    static byte[] throwaway() {
        return cls("T", "~Object", "java/util/function/IntSupplier").ctor().field(STATIC, "ballast:[B")
            .method(STATIC, "<clinit>()V", 1, 0, "sipush 3000 newarray 8 putstatic T.ballast:[B return")
            .method(PUBLIC, "getAsInt()I", 1, 1, "getstatic T.ballast:[B arraylength ireturn").bytes();
    }

    static final byte[] THROWAWAY = throwaway();
    static Object anchor;

    static IntSupplier fresh() throws Exception { return (IntSupplier) new Space().define("T", THROWAWAY).getConstructor().newInstance(); }

    static Reference<?> anchored(int calls, Function<Object, Object> keep) throws Exception {
        IntSupplier s = fresh();
        for (int i = 0; i < calls; i++) s.getAsInt();
        anchor = keep.apply(s);
        return new WeakReference<>(s.getClass().getClassLoader());
    }

    static void unload(String label, int calls, Function<Object, Object> keep) throws Exception {
        Reference<?> loader = anchored(calls, keep);
        boolean early = clears(loader, 2);
        anchor = null;
        System.out.println(label + ": collected while held " + early + ", afterwards " + clears(loader, 50));
    }

    public static void main(String[] args) throws Exception {
        Parallel loader = new Parallel();
        Class<?>[][] seen = new Class<?>[4][200];
        CyclicBarrier start = new CyclicBarrier(seen.length);
        List<FutureTask<Object>> tasks = new ArrayList<>();
        for (int t = 0; t < seen.length; t++) {
            Class<?>[] mine = seen[t];
            int step = new int[] {1, 199, 7, 13}[t];
            tasks.add(new FutureTask<>(() -> {
                start.await();
                for (int i = 1; i <= 200; i++) mine[i * step % 200] = Class.forName("C" + i * step % 200, true, loader);
                return null;
            }));
            new Thread(tasks.get(t)).start();
        }
        for (FutureTask<Object> task : tasks) task.get();
        System.out.println("parallel capable: " + loader.isRegisteredAsParallelCapable());
        System.out.println("defined " + loader.defined + ", initialised " + initialised);
        for (Class<?>[] mine : seen) System.out.println("same classes: " + Arrays.equals(mine, seen[0]));

        unload("held by an instance", 1, s -> s);
        unload("held by its class", 1, Object::getClass);
        unload("held by an empty array", 1, s -> Array.newInstance(s.getClass(), 0));
        unload("held by an instance, code run hot", 50_000, s -> s);

        long total = 0; // The statics add up to 60 MB, which with their loaders fits only if classes are unloaded.
        for (int i = 0; i < 20_000; i++) total += fresh().getAsInt();
        System.out.println("20,000 throw-away classes: " + total);
    }
}
