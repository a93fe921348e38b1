import java.util.*;

/** Narrow and wide needles in UTF-16 text, from every start; and long texts that differ in one place. */
public class WideSearch {
    static String word(Random random, String letters, int length) {
        StringBuilder word = new StringBuilder();
        while (word.length() < length) word.append(letters.charAt(random.nextInt(letters.length())));
        return word.toString();
    }

    public static void main(String[] arguments) {
        Random random = new Random(3);
        for (int length = 0; length < 40; length++) {
            long digest = 0;
            for (int round = 0; round < 60; round++) {
                String text = word(random, "a\u00e9\uffe9", length);
                String needle = word(random, round % 2 == 0 ? "a\u00e9" : "a\uffe9", round % 5);
                StringBuilder shortened = new StringBuilder(text).append(needle).append('\u0100');
                shortened.setLength(length);
                for (int from = -1; from <= length + 1; from++) {
                    digest = 31 * (31 * digest + text.indexOf(needle, from)) + shortened.indexOf(needle, from);
                }
                digest = 31 * digest + text.indexOf(needle) + text.replace(needle, "-").hashCode();
            }
            System.out.println(length + " " + digest);
        }
        String plain = "\u03b1".repeat(700);
        char[] letters = plain.toCharArray();
        for (int round = 0; round < 10; round++) {
            long digest = 0;
            for (int place = 0; place < plain.length(); place++) {
                String marked = plain.substring(0, place) + '\u03b9' + plain.substring(place + round % 2);
                digest = 31 * digest + marked.indexOf('\u03b9', round) + marked.indexOf("\u03b9\u03b1", round);
                digest = 31 * digest + marked.compareTo(plain) + Arrays.mismatch(marked.toCharArray(), letters);
            }
            System.out.println(digest);
        }
    }
}
