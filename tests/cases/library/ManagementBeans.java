// flags: -Dmarker=1
// The beans of java.lang.management, by the facts that hold on any VM.
import java.lang.management.*;
import java.util.*;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.*;
import javax.management.*;

public class ManagementBeans {
    static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    static class Late {}

    static void show(String what, Object value) {
        System.out.println(what + ": " + value);
    }

    static long collections() {
        return ManagementFactory.getGarbageCollectorMXBeans().stream().mapToLong(b -> b.getCollectionCount()).sum();
    }

    static void memory() {
        MemoryMXBean memory = ManagementFactory.getMemoryMXBean();
        byte[] held = new byte[20 << 20];
        long before = collections();
        memory.gc();
        show("collected", collections() > before);
        show("heap", memory.getHeapMemoryUsage().getUsed() >= held.length);
        show("non-heap", memory.getNonHeapMemoryUsage().getUsed() > 0);
        long peak = 0;
        for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
            if (pool.getType() == MemoryType.HEAP) peak += pool.getPeakUsage().getUsed();
            if (pool.getMemoryManagerNames().length == 0) show("unmanaged", pool.getName());
        }
        show("peak", peak >= held.length);
        show("pools", ManagementFactory.getMemoryManagerMXBeans().stream().allMatch(m -> m.getMemoryPoolNames().length > 0));
    }

    static void cpuTime() {
        long start = THREADS.getCurrentThreadCpuTime();
        while (THREADS.getCurrentThreadCpuTime() - start < 30_000_000) {
            for (int i = 0; i < 1000; i++) Integer.toString(i);
        }
        show("user time", THREADS.getCurrentThreadUserTime() > 0);
        show("by id", THREADS.getThreadCpuTime(Thread.currentThread().getId()) > start);
        show("no such thread", THREADS.getThreadCpuTime(1_000_000) + " " + THREADS.getThreadInfo(1_000_000));
    }

    static Thread start(String name, Runnable body) {
        Thread thread = new Thread(body, name);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }

    static void meet(CountDownLatch latch) {
        latch.countDown();
        while (latch.getCount() != 0) Thread.yield();
    }

    static void crossMonitors(Object first, Object second, CountDownLatch latch) {
        synchronized (first) {
            meet(latch);
            synchronized (second) {
                show("entered", second);
            }
        }
    }

    static void crossLocks(Lock first, Lock second, CountDownLatch latch) {
        first.lock();
        meet(latch);
        second.lock();
    }

    static void deadlocks() throws InterruptedException {
        show("no deadlock", THREADS.findDeadlockedThreads());
        int live = THREADS.getThreadCount();
        long started = THREADS.getTotalStartedThreadCount();
        Object a = new Object(), b = new ArrayList<>();
        Lock c = new ReentrantLock(), d = new ReentrantLock();
        CountDownLatch latch = new CountDownLatch(4);
        start("ab", () -> crossMonitors(a, b, latch));
        start("ba", () -> crossMonitors(b, a, latch));
        start("cd", () -> crossLocks(c, d, latch));
        start("dc", () -> crossLocks(d, c, latch));
        long[] ids;
        while ((ids = THREADS.findDeadlockedThreads()) == null || ids.length < 4) Thread.sleep(5);
        Arrays.sort(ids);
        for (ThreadInfo info : THREADS.getThreadInfo(ids, true, true)) {
            show(info.getThreadName(), info.getThreadState() + " on " + info.getLockInfo().getClassName() + " of "
                    + info.getLockOwnerName() + " in " + info.getStackTrace()[0].getMethodName());
            for (MonitorInfo m : info.getLockedMonitors()) show("  monitor", m.getClassName() + " " + m.getLockedStackDepth());
            for (LockInfo lock : info.getLockedSynchronizers()) show("  synchronizer", lock.getClassName());
        }
        show("on monitors", THREADS.findMonitorDeadlockedThreads().length);
        show("depth", THREADS.getThreadInfo(ids[0]).getStackTrace().length + " " + THREADS.getThreadInfo(ids[0], 1).getStackTrace().length);
        show("more threads", THREADS.getThreadCount() - live + " " + (THREADS.getTotalStartedThreadCount() - started));
        show("counts agree", THREADS.getPeakThreadCount() >= THREADS.getThreadCount()
                && THREADS.getAllThreadIds().length == THREADS.getThreadCount()
                && THREADS.dumpAllThreads(false, false).length == THREADS.getDaemonThreadCount() + 1);
    }

    public static void main(String[] args) throws Exception {
        RuntimeMXBean runtime = ManagementFactory.getRuntimeMXBean();
        show("pid", runtime.getPid() == ProcessHandle.current().pid());
        show("argument", runtime.getInputArguments().contains("-Dmarker=1"));
        show("clock", Math.abs(runtime.getStartTime() + runtime.getUptime() - System.currentTimeMillis()) < 5000);
        show("version", runtime.getManagementSpecVersion());
        show("processors", ManagementFactory.getOperatingSystemMXBean().getAvailableProcessors() > 0);

        ClassLoadingMXBean loading = ManagementFactory.getClassLoadingMXBean();
        long loaded = loading.getTotalLoadedClassCount();
        new Late();
        show("loaded", loading.getTotalLoadedClassCount() - loaded);
        CompilationMXBean compiler = ManagementFactory.getCompilationMXBean();
        show("compiler", compiler == null || compiler.getTotalCompilationTime() >= 0);

        memory();
        cpuTime();
        deadlocks();
        MBeanServer server = ManagementFactory.getPlatformMBeanServer();
        show("server", server.getAttribute(new ObjectName("java.lang:type=Runtime"), "SpecVersion"));
    }
}
