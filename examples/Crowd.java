import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Three phases, each with hot methods of its own. Run with -XX:ReservedCodeCacheSize=64k -Xlog:codecache. */
public class Crowd {
    static int formatting(int i) {
        return String.format("%05d:%s", i, i % 3).length();
    }

    static int streaming(int i) {
        return IntStream.range(0, i % 9).boxed().collect(Collectors.groupingBy(n -> n % 2)).size();
    }

    static int sorting(int i) {
        TreeMap<String, Integer> counts = new TreeMap<>();
        for (String word : List.of("kiln", "clay", "glaze", "fire")) counts.merge(word + i % 5, 1, Integer::sum);
        return counts.firstKey().length();
    }

    public static void main(String[] args) {
        int total = 0;
        for (int i = 0; i < 2_000; i++) total += formatting(i);
        for (int i = 0; i < 2_000; i++) total += streaming(i);
        for (int i = 0; i < 2_000; i++) total += sorting(i);
        System.out.println(total);
    }
}
