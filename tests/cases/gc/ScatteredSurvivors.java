// flags: -Xmx48m
// A few survivors among objects of each size must not use up a heap that has little live data.
import java.util.ArrayList;
import java.util.List;

public class ScatteredSurvivors {
    public static void main(String[] args) {
        List<byte[]> kept = new ArrayList<>();
        for (int size = 16; size <= 400; size += 16) {
            byte[][] batch = new byte[(4 << 20) / (size + 16)][];
            for (int i = 0; i < batch.length; i++) batch[i] = new byte[size];
            for (int i = 0; i < batch.length; i += 40) kept.add(batch[i]);
        }
        byte[] large = new byte[16 << 20];
        System.out.println(kept.size() + " " + kept.stream().mapToLong(array -> array.length).sum() + " " + large.length);
    }
}
