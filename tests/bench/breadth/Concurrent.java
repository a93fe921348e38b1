import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;

/** Locks, hand-offs and threads. */
class Concurrent {
    @Breadth.Size(30_000)
    static long contendedMonitor(int size) throws Exception {
        long[] total = {0};
        Breadth.inThreads(4, index -> {
            for (int i = 0; i < size; i++) synchronized (total) { total[0] += index; }
            return 0;
        });
        return total[0];
    }

    @Breadth.Size(30_000)
    static long contendedLock(int size) throws Exception {
        Lock lock = new ReentrantLock();
        long[] total = {0};
        Breadth.inThreads(4, index -> {
            for (int i = 0; i < size; i++) {
                lock.lock();
                total[0] += index;
                lock.unlock();
            }
            return 0;
        });
        return total[0];
    }

    @Breadth.Size(100_000)
    static long synchronizedClasses(int size) {
        Vector<Integer> vector = new Vector<>(List.of(1, 2, 3));
        StringBuffer buffer = new StringBuffer();
        for (int i = 0; i < size; i++) buffer.append(vector.get(i % 3).intValue());
        return buffer.length();
    }

    @Breadth.Size(200)
    static long waitAndNotify(int size) throws Exception {
        int[] turn = {0};
        return Breadth.inThreads(2, index -> {
            for (int i = 0; i < size; i++) {
                synchronized (turn) {
                    while (turn[0] != index) turn.wait();
                    turn[0] = 1 - index;
                    turn.notifyAll();
                }
            }
            return size;
        });
    }

    @Breadth.Size(10_000)
    static long blockingQueue(int size) throws Exception {
        BlockingQueue<Integer> queue = new ArrayBlockingQueue<>(64);
        return Breadth.inThreads(2, index -> {
            long sum = 0;
            for (int i = 0; i < size; i++) {
                if (index == 0) queue.put(i);
                else sum += queue.take();
            }
            return sum;
        });
    }

    @Breadth.Size(30_000)
    static long concurrentMap(int size) throws Exception {
        Map<Integer, LongAdder> counts = new ConcurrentHashMap<>();
        Breadth.inThreads(4, index -> {
            for (int i = 0; i < size; i++) counts.computeIfAbsent(i % 999, key -> new LongAdder()).add(index);
            return 0;
        });
        return counts.values().stream().mapToLong(LongAdder::sum).sum();
    }

    @Breadth.Size(50)
    static long threadStarts(int size) throws Exception {
        long sum = 0;
        for (int i = 0; i < size; i++) sum += Breadth.inThreads(1, index -> 1);
        return sum;
    }

    @Breadth.Size(500_000)
    static long threadLocals(int size) {
        ThreadLocal<int[]> local = ThreadLocal.withInitial(() -> new int[1]);
        for (int i = 0; i < size; i++) local.get()[0] += Thread.interrupted() ? 0 : i;
        return local.get()[0];
    }

    @Breadth.Size(50_000)
    static long futureChains(int size) {
        long sum = 0;
        for (int i = 0; i < size; i++) {
            CompletableFuture<Integer> first = new CompletableFuture<>();
            CompletableFuture<Integer> last = first.thenApply(x -> x + 1).thenCombine(first, Integer::sum);
            first.complete(i);
            sum += last.join();
        }
        return sum;
    }

    @Breadth.Size(100_000)
    static long clockReads(int size) {
        long count = 0;
        for (int i = 0; i < size; i++) count += System.nanoTime() != 0 && System.currentTimeMillis() > 0 ? 1 : 0;
        return count;
    }
}
