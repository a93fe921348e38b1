import java.lang.annotation.*;
import java.lang.management.*;
import java.lang.reflect.Method;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Runs each operation once at its size and once at ten times that. A run gives one line on stderr: name, scale,
 * checksum, wall time and processor time. Arguments: the percentage of the work, and a pattern that selects names.
 */
public class Breadth {
    /** Marks a method that takes a size and returns a checksum. */
    @Retention(RetentionPolicy.RUNTIME)
    @interface Size { int value(); }

    interface Worker { long run(int index) throws Exception; }

    static final ThreadMXBean CLOCK = ManagementFactory.getThreadMXBean();
    static final AtomicLong WORKERS_TIME = new AtomicLong();

    /** Sums the results of so many threads, whose processor time counts as the operation's. */
    static long inThreads(int count, Worker worker) throws Exception {
        List<FutureTask<Long>> tasks = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            int index = i;
            tasks.add(new FutureTask<>(() -> {
                long result = worker.run(index);
                WORKERS_TIME.addAndGet(CLOCK.getCurrentThreadCpuTime());
                return result;
            }));
            new Thread(tasks.get(i)).start();
        }
        long sum = 0;
        for (FutureTask<Long> task : tasks) sum += task.get();
        return sum;
    }

    static long processorTime() { return CLOCK.getCurrentThreadCpuTime() + WORKERS_TIME.get(); }

    static void measure(Method operation, int scale, int percent) throws Exception {
        int size = (int) Math.max(1, operation.getAnnotation(Size.class).value() * (long) scale * percent / 100);
        long wall = System.nanoTime(), processor = processorTime();
        Object checksum = operation.invoke(null, size);
        processor = processorTime() - processor;
        wall = System.nanoTime() - wall;
        System.err.println(operation.getName() + " " + scale + " " + checksum + " " + wall + " " + processor);
    }

    public static void main(String[] arguments) throws Exception {
        for (Class<?> family : List.of(Dynamic.class, Concurrent.class, InputOutput.class, Text.class, Values.class)) {
            Method[] methods = family.getDeclaredMethods();
            Arrays.sort(methods, Comparator.comparing(Method::getName));
            for (Method method : methods) {
                if (!method.isAnnotationPresent(Size.class) || !method.getName().matches(arguments[1])) continue;
                for (int scale : new int[] {1, 10}) measure(method, scale, Integer.parseInt(arguments[0]));
            }
        }
    }
}
