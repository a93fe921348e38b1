import java.util.concurrent.locks.ReentrantReadWriteLock;

/** A StackOverflowError may come before or after a lock's critical section, but not inside it (JEP 270). */
public class OverflowInLock {
    static final ReentrantReadWriteLock[] LOCKS = new ReentrantReadWriteLock[20_000];
    static int next;

    /** A second reader first counts itself in the lock, and then, many calls deeper, in a ThreadLocal. */
    static void descend() {
        LOCKS[next++].readLock().lock();
        descend();
    }

    /** Shifts the stack, so that the overflow strikes at another call each time. */
    static void descendFrom(int depth) {
        if (depth == 0) descend();
        descendFrom(depth - 1);
    }

    static void overflow(int depth) {
        try {
            next = 0;
            descendFrom(depth);
        } catch (StackOverflowError expected) {
            ReentrantReadWriteLock last = LOCKS[next - 1];
            System.out.println(last.getReadLockCount() == 1 + last.getReadHoldCount() ? "consistent" : "broken");
        }
    }

    public static void main(String[] args) throws InterruptedException {
        for (int round = 0; round < 8; round++) {
            for (int index = 0; index < LOCKS.length; index++) {
                LOCKS[index] = new ReentrantReadWriteLock();
                LOCKS[index].readLock().lock();
            }
            int depth = round;
            Thread thread = new Thread(null, () -> overflow(depth), "small stack", 150_000);
            thread.start();
            thread.join();
        }
    }
}
