// Stores that can go, beside stores that look the same but are seen: through an alias, or after an exception.
public class DeadStores {
    static class Cell {
        int value = 0;
        double weight;
        Cell next = null;
    }

    static Cell kept;

    // ir before remove-dead-stores: Store .*value.* 17
    // ir after remove-dead-stores: no Store .*value.* 17
    static void overwrite(Cell cell, int value) {
        cell.value = 17;
        cell.weight = value;
        cell.value = value;
    }

    // ir before remove-dead-stores: Store .*next
    // ir after remove-dead-stores: no Store .*next
    static Cell fresh(int value) {
        Cell cell = new Cell();
        cell.weight = -0.0;
        cell.value += value;
        return cell;
    }

    static int readThroughAlias(Cell cell, Cell other) {
        int sum = cell.value + other.value;
        cell.value = 5;
        sum += other.value;
        cell.value = 6;
        return sum;
    }

    static void failBetween(Cell cell, int divisor) {
        cell.value = -1;
        cell.value = 100 / divisor;
    }

    static int[] zeroAgain(int index) {
        int[] values = new int[4];
        values[index & 3] = 9;
        values[1] = 0;
        return values;
    }

    static int writeThroughAlias(Cell holder, Cell other) {
        Cell cell = new Cell();
        holder.next = cell;
        other.next.value = 3;
        int seen = cell.value;
        cell.value = 0;
        return seen;
    }

    public static void main(String[] args) {
        Cell first = new Cell(), second = new Cell();
        second.next = first;
        long sum = 0;
        for (int round = 1; round <= 30_000; round++) {
            Cell either = round % 3 == 0 ? first : second;
            overwrite(first, round);
            kept = fresh(round);
            sum = sum * 31 + first.value + kept.value + Double.hashCode(kept.weight) + readThroughAlias(first, either);
            sum = sum * 31 + java.util.Arrays.hashCode(zeroAgain(round)) + writeThroughAlias(first, either) + first.next.value;
            try {
                failBetween(first, 29_000 - round);
            } catch (ArithmeticException expected) {
                System.out.println(first.value);
            }
        }
        System.out.println(sum);
    }
}
