import java.util.ArrayList;
import java.util.List;

/** Threads that spin for one lock, sleep on it, wait on it and hold it deeply. A lost wake-up would hang them. */
public class CrowdedMonitor {
    static final int THREADS = 6;
    static final Object LOCK = new Object();
    static long entries;
    static int arrivals;

    static void nest(int depth) {
        synchronized (LOCK) {
            if (depth > 0) nest(depth - 1);
            else Thread.yield();
        }
    }

    static void meetOthers(int meeting) throws InterruptedException {
        if (++arrivals == meeting * THREADS) LOCK.notifyAll();
        while (arrivals < meeting * THREADS) LOCK.wait();
    }

    static void work() {
        try {
            for (int step = 1; step <= 20_000; step++) {
                synchronized (LOCK) {
                    entries++;
                    if (step % 97 == 0) Thread.yield();
                    if (step % 1009 == 0) nest(300);
                    if (step % 1499 == 0) LOCK.wait(1);
                    if (step % 4000 == 0) meetOthers(step / 4000);
                }
            }
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    public static void main(String[] arguments) throws InterruptedException {
        List<Thread> threads = new ArrayList<>();
        for (int i = 0; i < THREADS; i++) threads.add(new Thread(CrowdedMonitor::work));
        threads.forEach(Thread::start);
        for (Thread thread : threads) thread.join();
        System.out.println(entries + " entries, " + arrivals + " arrivals");
    }
}
