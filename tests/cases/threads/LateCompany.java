// A thread that has run alone gets company in the middle of its work: new threads, and one that wakes from a long wait.
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;

public class LateCompany {
    static final AtomicLong added = new AtomicLong(), swapped = new AtomicLong();
    static final AtomicReference<Integer> boxed = new AtomicReference<>(0);
    static final Object lock = new Object();
    static long guarded;

    static void work(int turns) {
        for (int i = 0; i < turns; i++) {
            added.incrementAndGet();
            swapped.updateAndGet(value -> value + 1);
            boxed.updateAndGet(value -> value + 1);
            synchronized (lock) {
                guarded++;
            }
        }
    }

    public static void main(String[] args) throws InterruptedException {
        final int rounds = 6, turns = 30_000;
        Semaphore go = new Semaphore(0), done = new Semaphore(0);
        work(turns);
        Thread sleeper = new Thread(() -> {
            for (int round = 0; round < rounds; round++) {
                go.acquireUninterruptibly();
                work(turns);
                done.release();
            }
        });
        sleeper.start();
        for (int round = 0; round < rounds; round++) {
            while (sleeper.getState() != Thread.State.WAITING) Thread.yield();
            System.gc();
            work(turns);
            go.release();
            work(turns);
            done.acquire();

            Thread newcomer = new Thread(() -> {
                System.gc();
                work(turns);
            });
            newcomer.start();
            newcomer.join();
        }
        System.out.println(added + " " + swapped + " " + boxed + " " + guarded);
    }
}
