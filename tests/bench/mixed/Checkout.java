// A discrete-event simulation: customers queue at tills, as events of several kinds in a priority queue.
import java.util.*;

public class Checkout {
    static final int ROUNDS = 90;

    abstract static class Event implements Comparable<Event> {
        long time;

        abstract void happen(Checkout shop);

        @Override public int compareTo(Event other) { return Long.compare(time, other.time); }
    }

    static class Arrival extends Event {
        @Override void happen(Checkout shop) {
            shop.schedule(new Browse(1 + shop.random.nextInt(4)), 500);
            if (--shop.customersLeft > 0) shop.schedule(this, 4);
        }
    }

    static class Browse extends Event {
        final int aisles;

        Browse(int aisles) { this.aisles = aisles; }

        @Override void happen(Checkout shop) {
            if (aisles > 0) {
                shop.schedule(new Browse(aisles - 1), 300);
                return;
            }
            Deque<Long> till = Collections.min(shop.tills, Comparator.comparingInt(Deque::size));
            till.add(time);
            if (till.size() == 1) shop.schedule(new Pay(till), 16);
        }
    }

    static class Pay extends Event {
        final Deque<Long> till;

        Pay(Deque<Long> till) { this.till = till; }

        @Override void happen(Checkout shop) {
            shop.waited += time - till.remove();
            if (!till.isEmpty()) shop.schedule(this, 16);
        }
    }

    final PriorityQueue<Event> agenda = new PriorityQueue<>();
    final List<Deque<Long>> tills = new ArrayList<>();
    final SplittableRandom random;
    int customersLeft = 20_000;
    long now, waited;

    Checkout(int seed) {
        random = new SplittableRandom(seed);
        for (int i = 0; i < 6; i++) tills.add(new LinkedList<>());
    }

    void schedule(Event event, int longestDelay) {
        event.time = now + 1 + random.nextInt(longestDelay);
        agenda.add(event);
    }

    public static void main(String[] args) {
        int percent = args.length > 0 ? Integer.parseInt(args[0]) : 100;
        int rounds = Math.max(1, ROUNDS * percent / 100);
        long sum = 0;
        for (int round = 0; round < rounds; round++) {
            Checkout shop = new Checkout(round);
            shop.schedule(new Arrival(), 1);
            for (Event event; (event = shop.agenda.poll()) != null; event.happen(shop)) shop.now = event.time;
            sum = sum * 31 + shop.waited;
        }
        System.out.println(sum);
    }
}
