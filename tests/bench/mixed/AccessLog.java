// The library's regular expressions, splitting and number parsing, on the lines of a web server's log.
import java.util.*;
import java.util.regex.*;

public class AccessLog {
    static final int ROUNDS = 170;
    static final Pattern LINE = Pattern.compile("(\\d+(?:\\.\\d+){3}) \"(GET|POST) ([^ ?]+)(?:\\?(\\S+))?\" (\\d{3}) (\\d+)");

    public static void main(String[] args) {
        int percent = args.length > 0 ? Integer.parseInt(args[0]) : 100;
        int rounds = Math.max(1, ROUNDS * percent / 100);
        Random random = new Random(3);
        List<String> lines = new ArrayList<>();
        for (int i = 0; i < 5000; i++) {
            lines.add("10.0." + random.nextInt(9) + "." + random.nextInt(250) + (i % 5 == 0 ? " \"POST" : " \"GET") + " /shop/item" + random.nextInt(80)
                    + (i % 3 == 0 ? "" : "?page=" + random.nextInt(20) + "&sort=Price") + "\" " + (200 + 100 * random.nextInt(4)) + " " + random.nextInt(90_000));
        }
        long sum = 0;
        for (int round = 0; round < rounds; round++) {
            Map<String, Long> bytesByPath = new TreeMap<>();
            Set<String> parameters = new HashSet<>();
            for (String line : lines) {
                Matcher match = LINE.matcher(line);
                if (!match.matches() || Integer.parseInt(match.group(5)) >= 500) continue;
                bytesByPath.merge(match.group(3), Long.parseLong(match.group(6)) + round, Long::sum);
                if (match.group(4) == null) continue;
                for (String pair : match.group(4).split("&")) parameters.add(pair.toLowerCase(Locale.ROOT));
            }
            sum = sum * 31 + bytesByPath.hashCode() + parameters.size();
        }
        System.out.println(sum);
    }
}
