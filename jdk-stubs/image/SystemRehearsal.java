import java.io.*;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Stream;

/** Files, class paths and threads. It reads only the JDK's own files, and writes only to /dev/null. */
final class SystemRehearsal {
    private static final int ROUNDS = 4;

    static void rehearse() throws Exception {
        Path home = Path.of(System.getProperty("java.home"));
        for (int round = 0; round < ROUNDS; round++) {
            files(home.resolve("release"));
            classPaths(home.resolve("lib"));
            threads();
            concurrentCollections();
        }
    }

    private static void files(Path text) throws IOException {
        File file = text.toFile();
        Objects.hash(file.exists(), file.isDirectory(), file.length(), file.getName(), file.getCanonicalPath(), file.getParentFile().list(),
                Files.exists(text), Files.size(text), Files.isRegularFile(text), Files.readString(text), Files.readAllLines(text),
                text.toAbsolutePath().normalize().getFileName().toString(), text.compareTo(text.getParent()));
        try (BufferedReader in = new BufferedReader(new FileReader(file)); InputStream bytes = new FileInputStream(file);
                Stream<String> lines = Files.lines(text); Stream<Path> siblings = Files.list(text.getParent())) {
            Objects.hash(in.readLine(), bytes.available(), bytes.readAllBytes(), lines.count(), siblings.sorted().count());
        }
        Path nowhere = Path.of("/dev/null");
        try (Writer old = new FileWriter(nowhere.toFile()); Writer buffered = Files.newBufferedWriter(nowhere)) {
            old.write("text");
            buffered.write("text");
        }
        Files.writeString(nowhere, "text");
    }

    private static void classPaths(Path folder) throws Exception {
        URL[] path = {folder.toUri().toURL(), folder.resolve("jrt-fs.jar").toFile().toURI().toURL()};
        try (URLClassLoader loader = new URLClassLoader(path, null)) {
            for (String name : List.of("jrt-fs.jar", "java/lang/Object.class", "META-INF/MANIFEST.MF")) {
                try (InputStream in = loader.getResourceAsStream(name)) {
                    in.read(new byte[100]);
                }
            }
        }
        try {
            ClassLoader.getSystemClassLoader().loadClass("no.such.Class");
        } catch (ClassNotFoundException expected) {
            // The search is what was wanted.
        }
    }

    private static void threads() throws Exception {
        Thread thread = new Thread(Thread::yield);
        thread.start();
        thread.join();
        ExecutorService pool = Executors.newFixedThreadPool(2);
        for (Future<Integer> result : pool.invokeAll(Collections.nCopies(4, (Callable<Integer>) () -> 1))) result.get();
        pool.submit(Thread::yield).get();
        CountDownLatch done = new CountDownLatch(1);
        pool.execute(done::countDown);
        done.await();
        pool.shutdown();
        pool.awaitTermination(1, TimeUnit.MINUTES);
    }

    private static void concurrentCollections() throws InterruptedException {
        for (BlockingQueue<Integer> queue : List.of(new LinkedBlockingQueue<Integer>(), new ArrayBlockingQueue<Integer>(2))) {
            queue.put(1);
            queue.take();
            queue.poll(1, TimeUnit.MICROSECONDS);
        }
        Queue<Integer> queue = new ConcurrentLinkedQueue<>(new CopyOnWriteArrayList<>(List.of(1, 2)));
        queue.add(queue.poll());
        ReentrantLock lock = new ReentrantLock();
        lock.lock();
        lock.newCondition().signalAll();
        lock.unlock();
        LongAdder sum = new LongAdder();
        sum.add(new AtomicInteger().incrementAndGet() + new AtomicLong().addAndGet(2));
        Objects.hash(new AtomicBoolean().compareAndSet(false, true), new AtomicReference<>("").updateAndGet(String::trim),
                new Semaphore(1).tryAcquire(), ThreadLocal.withInitial(sum::sum).get());
    }
}
