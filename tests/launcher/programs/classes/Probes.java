import java.util.concurrent.CountDownLatch;

// Programs that show what the launcher has done.

class Props {
    public static void main(String[] names) {
        for (String name : names) System.out.println(System.getProperty(name));
    }
}

class Asserts {
    public static void main(String[] args) {
        for (Class<?> type : new Class<?>[] {Asserts.class, p.Pk.class, java.util.BitSet.class}) {
            System.out.print(type.desiredAssertionStatus() ? "+" : "-");
        }
    }
}

class MaxHeap {
    public static void main(String[] args) {
        System.out.println(Math.round(Runtime.getRuntime().maxMemory() / (16.0 * 1024 * 1024)) * 16);
    }
}

class Depth {
    static int depth;

    static void descend() {
        depth++;
        descend();
    }

    public static void main(String[] args) {
        try {
            descend();
        } catch (StackOverflowError error) {
            System.out.println(args.length == 0 ? depth : error.getStackTrace().length);
        }
    }
}

class Access {
    public static void main(String[] args) {
        Module base = String.class.getModule(), own = Access.class.getModule();
        System.out.println(base.isOpen("java.lang", own) + " " + base.isExported("jdk.internal.misc", own));
    }
}

class Ends {
    public static void main(String[] args) throws InterruptedException {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
        Thread main = Thread.currentThread();
        switch (args[0]) {
            case "exit" -> System.exit(Integer.parseInt(args[1]));
            case "halt" -> Runtime.getRuntime().halt(7);
            case "worker-throws" -> new Thread(() -> { throw new IllegalStateException(); }).start();
            case "main-throws" -> {
                new Thread(() -> {
                    while (main.isAlive()) Thread.yield();
                    System.out.println("worker");
                }).start();
                throw new IllegalStateException("uncaught");
            }
            default -> {
                System.out.println("ready");
                Thread.sleep(Long.MAX_VALUE);
            }
        }
    }
}

class Deadlock {
    static final CountDownLatch bothHoldOne = new CountDownLatch(2);

    static Thread locker(String name, Object first, Object second) {
        Thread thread = new Thread(() -> {
            synchronized (first) {
                bothHoldOne.countDown();
                while (bothHoldOne.getCount() > 0) Thread.yield();
                synchronized (second) {}
            }
        }, name);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }

    public static void main(String[] args) throws java.io.IOException {
        Object fork = new StringBuilder(), knife = new int[0];
        for (Thread thread : new Thread[] {locker("left", fork, knife), locker("right", knife, fork)}) {
            while (bothHoldOne.getCount() > 0 || thread.getState() != Thread.State.BLOCKED) Thread.yield();
        }
        System.out.println("ready");
        System.in.read();
        System.out.println("went on");
    }
}
