import java.util.Arrays;

// A failed guess may resume at an earlier instruction, but never before a copy that has happened.
public class CopiedOnce {
    static int shiftAndPick(int[] row, int count, int[] table, int first, int second, int choice) {
        System.arraycopy(row, 0, row, 1, count);
        return choice > 0 ? table[first] : table[second];
    }

    public static void main(String[] args) {
        int[] row = new int[12], table = {3, 5};
        int sum = 0;
        for (int round = 0; round < 1_000_000; round++) sum += shiftAndPick(row, 11, table, 0, 1, round & 1);
        Arrays.setAll(row, index -> index);
        sum += shiftAndPick(row, 11, table, 0, 99, 1);
        System.out.println(sum + " " + Arrays.toString(row));
    }
}
