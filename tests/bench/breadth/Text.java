import static java.nio.charset.StandardCharsets.*;

import java.time.*;
import java.time.format.DateTimeFormatter;
import java.util.*;
import java.util.regex.*;

/** Strings: searching, converting and formatting. */
class Text {
    static final String[] WORDS = "the quick brown fox jumps over a lazy dog".split(" ");
    static final String PROSE = "The quick brown fox, aged 12, wrote to dog@example.org on 2021-03-04. ".repeat(20);
    static final String GREEK = "Η γρήγορη αλεπού and the lazy σκύλος. ".repeat(30);

    @Breadth.Size(1_000_000)
    static long stringSwitch(int size) {
        long sum = 0;
        for (int i = 0; i < size; i++) {
            sum += switch (WORDS[i % WORDS.length]) {
                case "the", "a" -> 1;
                case "fox", "dog" -> 2;
                case "jumps" -> 3;
                default -> 4;
            };
        }
        return sum;
    }

    @Breadth.Size(100)
    static long regex(int size) {
        Pattern pattern = Pattern.compile("(\\w+)@(\\w+)\\.org|\\d{4}-\\d\\d");
        long sum = 0;
        for (int i = 0; i < size; i++) sum += pattern.matcher(PROSE).results().count();
        return sum;
    }

    @Breadth.Size(3_000)
    static long format(int size) {
        long sum = 0;
        for (int i = 0; i < size; i++) sum += String.format("%5d %-8s %.2f", i, WORDS[i % 9], i / 7.0).length();
        return sum;
    }

    @Breadth.Size(500)
    static long splitAndJoin(int size) {
        long sum = 0;
        for (int i = 0; i < size; i++) sum += String.join("-", PROSE.split(" ")).toUpperCase().replace("FOX", "CAT").length();
        return sum;
    }

    @Breadth.Size(20_000)
    static long wideStrings(int size) {
        String other = GREEK.substring(0, GREEK.length() - 1) + "!";
        long sum = 0;
        for (int i = 0; i < size; i++) sum += other.indexOf('!', i % 8) + other.indexOf(".!", i % 8) + GREEK.compareTo(other);
        return sum;
    }

    @Breadth.Size(2_000)
    static long charsets(int size) {
        long sum = 0;
        for (int i = 0; i < size; i++) sum += new String((i % 2 == 0 ? GREEK : PROSE).getBytes(UTF_8), UTF_8).length();
        return sum;
    }

    @Breadth.Size(5_000)
    static long base64(int size) {
        byte[] bytes = PROSE.getBytes(UTF_8);
        long sum = 0;
        for (int i = 0; i < size; i++) sum += Base64.getDecoder().decode(Base64.getEncoder().encode(bytes))[i % 99];
        return sum;
    }

    @Breadth.Size(20_000)
    static long interning(int size) {
        long sum = 0;
        for (int i = 0; i < size; i++) sum += ("name" + i % 50_000).intern().length();
        return sum;
    }

    @Breadth.Size(10_000)
    static long doubleConversions(int size) {
        double sum = 0;
        for (int i = 0; i < size; i++) sum += Double.parseDouble(Double.toString(i / 7.0));
        return (long) sum;
    }

    @Breadth.Size(3_000)
    static long dates(int size) {
        DateTimeFormatter formatter = DateTimeFormatter.ISO_LOCAL_DATE_TIME;
        LocalDateTime start = LocalDateTime.of(2020, 1, 1, 0, 0);
        long sum = 0;
        for (int i = 0; i < size; i++) sum += LocalDateTime.parse(start.plusHours(i).format(formatter)).getDayOfYear();
        return sum;
    }
}
