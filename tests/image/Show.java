import java.io.File;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.file.*;
import java.text.*;
import java.time.*;
import java.time.format.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.jar.JarFile;

/** Prints one line for each argument: something that a start-up image might have fixed. name=value sets a property. */
public class Show {
    public static void main(String[] topics) throws Exception {
        for (String topic : topics) {
            String[] property = topic.split("=");
            if (property.length == 2) {
                System.setProperty(property[0], property[1]);
            } else {
                System.out.println(describe(topic));
            }
        }
    }

    static Object describe(String topic) throws Exception {
        return switch (topic) {
            case "shared" -> System.getProperty("java.vm.info").contains("sharing");
            case "mapped" -> Files.readString(Path.of("/proc/self/maps"));
            case "folder" -> List.of(new File("").getAbsolutePath(), Path.of("").toAbsolutePath());
            case "variable" -> System.getenv("COLOUR");
            case "properties" -> properties();
            case "parallelism" -> ForkJoinPool.getCommonPoolParallelism();
            case "locale" -> Locale.getDefault() + String.format(" %,.2f", 1234.5);
            case "formats" -> formats();
            case "sort" -> sortBadly();
            case "accessor" -> Show.class.getDeclaredMethod("caller").invoke(null);
            case "jar" -> JarFile.runtimeVersion().feature();
            case "display" -> Locale.getDefault(Locale.Category.DISPLAY) + " " + Locale.getDefault(Locale.Category.FORMAT);
            case "encoding" -> Charset.defaultCharset() + " " + "\u00e9".getBytes().length;
            case "zone" -> new Date(0);
            case "assertions" -> Show.class.desiredAssertionStatus() + " " + ArrayList.class.desiredAssertionStatus();
            case "heap" -> Runtime.getRuntime().maxMemory() >> 20;
            case "direct" -> directMemory();
            case "processors" -> Runtime.getRuntime().availableProcessors();
            case "echo" -> echo();
            case "names" -> names();
            case "ids" -> Thread.getAllStackTraces().keySet().stream().map(Thread::getId).sorted().toList() + " " + new Thread().getId();
            case "seeds" -> List.of(new Random().nextLong(), Math.random(), ThreadLocalRandom.current().nextLong(), new SplittableRandom().nextLong());
            case "order" -> Set.of(1, 2, 3, 4, 5, 6, 7, 8, 9, 10);
            default -> throw new IllegalArgumentException(topic);
        };
    }

    static Object properties() {
        Map<Object, Object> all = new TreeMap<>(System.getProperties());
        all.remove("java.vm.info");
        return all;
    }

    static Object formats() {
        List<Object> all = new ArrayList<>();
        for (Locale locale : List.of(Locale.getDefault(), Locale.ROOT, Locale.US, Locale.FRANCE)) {
            all.addAll(List.of(String.format(locale, "%,.2f %tb", -1234.5, Month.MAY), NumberFormat.getCurrencyInstance(locale).format(-1),
                    NumberFormat.getInstance(locale).format(Double.NaN), new Scanner("NaN").useLocale(locale).hasNextDouble(),
                    new DecimalFormatSymbols(locale).getCurrencySymbol(), Calendar.getInstance(locale).getFirstDayOfWeek(),
                    DateFormat.getDateTimeInstance(DateFormat.LONG, DateFormat.LONG, locale).format(0),
                    DateTimeFormatter.ofLocalizedDate(FormatStyle.SHORT).withLocale(locale).format(LocalDate.EPOCH)));
        }
        return List.of(all, NumberFormat.getAvailableLocales().length);
    }

    /** Only the newer sort notices a comparator that contradicts itself. */
    static Object sortBadly() {
        Random random = new Random(1);
        try {
            Arrays.sort(new Object[5000], (first, second) -> random.nextInt(3) - 1);
            return "sorted";
        } catch (IllegalArgumentException e) {
            return e.getMessage();
        }
    }

    static Object caller() {
        return new Throwable().getStackTrace()[1].getClassName();
    }

    static Object directMemory() {
        ByteBuffer buffer = ByteBuffer.allocateDirect(1000);
        return ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream().mapToLong(BufferPoolMXBean::getTotalCapacity).sum()
                + " for " + buffer.capacity();
    }

    static Object echo() {
        String line = new Scanner(System.in).nextLine();
        System.err.println(line.toUpperCase());
        return line;
    }

    static Object names() {
        Runnable nothing = () -> {};
        return List.of(nothing.getClass().getName().split("/")[0], Thread.currentThread(), Thread.activeCount(), new Thread(nothing),
                Executors.defaultThreadFactory().newThread(nothing));
    }
}
