import java.math.BigDecimal;
import java.util.TreeMap;

/** Uses one method, then far more code than a small code cache holds, then the first method again. */
public class Phases {
    static int favourite(int x) { return x * 31 + 7; }

    static void useFavourite() {
        int hash = 0;
        for (int i = 0; i < 20_000; i++) hash = favourite(hash);
        System.out.println("hash " + hash);
    }

    public static void main(String[] args) {
        useFavourite();
        TreeMap<String, BigDecimal> sums = new TreeMap<>();
        for (int i = 0; i < 3_000; i++) {
            sums.merge(String.format("%03d", i % 50).replaceAll("0+", "o"), BigDecimal.valueOf(i, 2), BigDecimal::add);
        }
        System.out.println("sum " + sums.firstEntry());
        useFavourite();
    }
}
