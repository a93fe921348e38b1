import java.io.*;
import java.math.*;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.text.DecimalFormat;
import java.text.NumberFormat;
import java.time.*;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.*;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Text in and out: formatting, scanning, patterns, streams in memory, big numbers and dates. */
final class LibraryRehearsal {
    private static final int ROUNDS = 4;
    private static final String TEXT = "Ada 36 1.75\nAlan 41 1.80 alan@example.org, \"quoted\" (2024-02-29)\n";

    static void rehearse() throws IOException {
        for (int round = 0; round < ROUNDS; round++) {
            formatting();
            scanning();
            patterns();
            streams();
            bigNumbers();
            dates();
        }
    }

    private static void formatting() {
        PrintStream out = System.out;
        out.printf("%d %5d %-8s| %08.3f %,d %,.2f %x %c %b %e %10s %%%n", 1, 22L, "left", 3.14159, 1234567, 1e6, 255, 'c', true, 1e-3, List.of());
        out.println(String.format(Locale.ROOT, "%+d %6.1f %2$s", 5, 2.5f) + "%.2f".formatted(0.125) + String.format(Locale.US, "%f", 1.0));
        out.print(1);
        out.print('c');
        out.print("");
        out.println(1);
        out.println(2L);
        out.println(2.5);
        out.println(true);
        out.println((Object) TEXT);
        out.println();
        out.println(new DecimalFormat("#,##0.00").format(1234.5) + NumberFormat.getInstance().format(12345));
        out.flush();
    }

    private static void scanning() {
        for (Scanner in : List.of(new Scanner(TEXT), new Scanner(new ByteArrayInputStream(TEXT.getBytes())))) {
            Objects.hash(in.next(), in.hasNextInt(), in.nextInt(), in.hasNextDouble(), in.hasNextLine(), in.nextLine(), in.next(), in.nextLong());
            in.useLocale(Locale.ROOT).nextDouble();
            while (in.hasNext()) in.next();
            in.close();
        }
        for (StringTokenizer tokens = new StringTokenizer(TEXT); tokens.hasMoreTokens(); ) tokens.nextToken();
    }

    private static void patterns() {
        for (String pattern : List.of("\\s+", "\\W+", "[^a-zA-Z']+", "(\\w+)@(\\w+)\\.(org|com)", "^[A-Z][a-z]*\\b", "\\d{4}-\\d{1,2}",
                "\"(.*?)\"", "(?i)ada|alan", "(?<whole>\\d+)(?:\\.\\d+)?", "\\p{L}+", "[,;.]\\s*", ".*$")) {
            Matcher matcher = Pattern.compile(pattern).matcher(TEXT);
            while (matcher.find()) Objects.hash(matcher.group(), matcher.group(matcher.groupCount()), matcher.start(), matcher.end());
            Objects.hash(TEXT.matches(pattern), TEXT.replaceAll(pattern, "<$0>"), TEXT.split(pattern));
        }
    }

    private static void streams() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (PrintWriter out = new PrintWriter(new BufferedWriter(new OutputStreamWriter(bytes, StandardCharsets.UTF_8)))) {
            out.println(TEXT);
            out.printf("%d%n", 1);
        }
        try (BufferedReader in = new BufferedReader(new InputStreamReader(new BufferedInputStream(new ByteArrayInputStream(bytes.toByteArray()))))) {
            Objects.hash(in.read(), in.readLine(), in.lines().count(), new BufferedReader(new StringReader(TEXT)).readLine());
        }
        bytes.reset();
        try (DataOutputStream out = new DataOutputStream(new BufferedOutputStream(bytes))) {
            out.writeUTF(TEXT);
            out.writeInt(1);
            out.writeLong(2);
        }
        try (DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes.toByteArray()))) {
            Objects.hash(in.readUTF(), in.readInt(), in.readLong());
        }
        ByteBuffer buffer = ByteBuffer.allocate(32).putInt(1).putLong(2).flip();
        Objects.hash(buffer.getInt(), buffer.getLong(), Base64.getDecoder().decode(Base64.getEncoder().encodeToString(buffer.array())));
    }

    private static void bigNumbers() {
        BigInteger large = BigInteger.valueOf(3).pow(900).add(BigInteger.ONE).multiply(new BigInteger("123456789012345678901234567890"));
        BigInteger small = BigInteger.TWO.shiftLeft(200).subtract(BigInteger.TEN).setBit(0);
        Objects.hash(large.toString(), large.divide(small), large.mod(small), large.gcd(small), large.multiply(large).multiply(large),
                large.compareTo(small), small.modPow(small, large.setBit(0)), small.sqrt(), small.toString(16), large.divide(BigInteger.TEN));
        BigDecimal price = new BigDecimal("19.99").multiply(BigDecimal.valueOf(3)).add(BigDecimal.valueOf(0.5)).subtract(BigDecimal.ONE);
        Objects.hash(price.setScale(1, RoundingMode.HALF_UP).toString(), price.divide(new BigDecimal(7), 4, RoundingMode.HALF_EVEN),
                price.divide(new BigDecimal(7), new MathContext(40)).toPlainString(), price.compareTo(BigDecimal.ZERO), price.doubleValue());
    }

    /** With no clock and no time zone, which are the process's own. */
    private static void dates() {
        LocalDate day = LocalDate.parse("2024-02-29").plusDays(40).minusMonths(1);
        LocalDateTime moment = day.atTime(LocalTime.of(9, 30)).plus(Duration.ofMinutes(90));
        Objects.hash(day.toString(), day.getDayOfWeek(), ChronoUnit.DAYS.between(day, LocalDate.of(2030, 1, 1)), Period.between(day, day).toString(),
                moment.format(DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm")), moment.toString(), Duration.ofSeconds(75).toString());
    }
}
