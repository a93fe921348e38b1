// A sleeper gets to run although the only busy thread does nothing but stop the world.
public class WakeBesideCollections {
    static volatile int awake;

    public static void main(String[] args) throws InterruptedException {
        long digits = 0;
        for (int round = 1; round <= 4; round++) {
            Thread sleeper = new Thread(() -> {
                try {
                    Thread.sleep(60);
                } catch (InterruptedException e) {
                    throw new AssertionError(e);
                }
                awake++;
            });
            sleeper.start();
            for (int i = 0; i < 20_000; i++) digits += Integer.toString(i * round).length();
            while (awake < round) System.gc();
            sleeper.join();
        }
        System.out.println(awake + " " + digits);
    }
}
