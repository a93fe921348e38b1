// Asynchronous steps: orders pass through CompletableFutures, and a parallel stream adds up the takings.
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.LongAccumulator;
import java.util.concurrent.locks.StampedLock;
import java.util.stream.Collectors;

public class Kitchen {
    record Order(int table, String dish, int cents) {}

    static final StampedLock TILL = new StampedLock();
    static long takings;

    static Order pay(Order order) {
        long stamp = TILL.writeLock();
        takings += order.cents();
        TILL.unlockWrite(stamp);
        return order;
    }

    static int price(String dish) {
        if (dish.equals("eel")) throw new NoSuchElementException(dish);
        return 150 * dish.length();
    }

    public static void main(String[] args) {
        String[] menu = {"soup", "risotto", "eel", "dumplings", "tart"};
        ConcurrentNavigableMap<Integer, Integer> bills = new ConcurrentSkipListMap<>();
        LongAccumulator dearest = new LongAccumulator(Math::max, 0);
        List<CompletableFuture<Order>> orders = new ArrayList<>();
        for (int number = 0; number < 200; number++) {
            int table = number % 12;
            String dish = menu[number * number % 7 % menu.length];
            orders.add(CompletableFuture.supplyAsync(() -> price(dish), ForkJoinPool.commonPool())
                    .exceptionally(soldOut -> 0)
                    .thenCombine(CompletableFuture.completedFuture(table * 10), Integer::sum)
                    .thenApply(cents -> pay(new Order(table, dish, cents)))
                    .whenComplete((order, failure) -> {
                        bills.merge(order.table(), order.cents(), Integer::sum);
                        dearest.accumulate(order.cents());
                    }));
        }
        CompletableFuture.allOf(orders.toArray(CompletableFuture[]::new)).orTimeout(1, TimeUnit.MINUTES).join();
        System.out.println(bills.descendingMap() + " " + takings + " " + dearest);
        System.out.println(new TreeMap<>(orders.parallelStream().map(CompletableFuture::join)
                .collect(Collectors.groupingByConcurrent(Order::dish, Collectors.summingInt(Order::cents)))));
    }
}
