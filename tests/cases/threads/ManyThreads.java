// flags: -Xmx32m
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;

/** 2,000 threads live at once, and then many short-lived ones, which must leave nothing behind. */
public class ManyThreads {
    static final AtomicInteger ran = new AtomicInteger();

    static void runTogether(int count) throws Exception {
        CountDownLatch arrived = new CountDownLatch(count), released = new CountDownLatch(1);
        Thread[] threads = new Thread[count];
        for (int i = 0; i < count; i++) {
            threads[i] = new Thread(() -> {
                int[] own = {1};
                arrived.countDown();
                try {
                    released.await();
                } catch (InterruptedException e) {
                    throw new AssertionError(e);
                }
                ran.addAndGet(own[0]);
            });
            threads[i].start();
        }
        arrived.await();
        System.gc();
        released.countDown();
        for (Thread thread : threads) thread.join();
    }

    static long residentKilobytes() throws Exception {
        return 4 * Long.parseLong(Files.readAllLines(Path.of("/proc/self/statm")).get(0).split(" ")[1]);
    }

    public static void main(String[] args) throws Exception {
        int shortLived = args.length > 0 ? Integer.parseInt(args[0]) : 40_000;  // more than a lock word can number
        runTogether(2000);
        System.out.println("together " + ran.getAndSet(0));

        long before = 0;
        for (int i = 0; i < shortLived; i++) {
            if (i == shortLived / 2) before = residentKilobytes();
            Thread thread = new Thread(ran::incrementAndGet);
            thread.start();
            thread.join();
        }
        System.out.println("in turn " + ran.get() + ", active " + Thread.activeCount());
        System.out.println("grew by less than 16 MB: " + (residentKilobytes() - before < 16 * 1024));
    }
}
