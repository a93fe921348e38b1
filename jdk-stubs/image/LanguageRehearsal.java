import java.lang.reflect.Method;
import java.util.*;
import java.util.function.*;
import java.util.stream.*;

/**
 * What nearly every program does: strings, boxes, collections, lambdas, streams, exceptions and reflection.
 * Like the other rehearsals it is one class file, and its results do not matter: the image keeps what it has touched.
 */
final class LanguageRehearsal {
    private static final int ROUNDS = 4;

    static void rehearse() throws Exception {
        for (int round = 0; round < ROUNDS; round++) {
            List<String> words = strings(round);
            numbers(round);
            arrays();
            collections(words);
            maps(words);
            streams(words);
            collectors(words);
            primitiveStreams();
            exceptions();
            reflection();
        }
    }

    private static List<String> strings(int round) {
        String text = "  The kiln fires " + round + " pots, " + 3L * round + " cups and " + 0.5 * round + " jugs; " + true + '!' + 1.5f;
        for (String sample : List.of(text, text + "\u00e9", text + "\u20ac")) {
            StringBuilder builder = new StringBuilder(sample.trim()).append(' ').append(round).append(1L).append(2.5).append((Object) sample);
            builder.insert(0, "> ").reverse().deleteCharAt(0).delete(0, 2).replace(0, 1, "x").setCharAt(0, 'y');
            builder.setLength(builder.indexOf("e") + 2);
            new StringBuffer(builder).append(sample).append(1).append('c').toString();
            sample.strip().toUpperCase().toLowerCase(Locale.ROOT).replace('a', 'b').replace("kiln", "oven").substring(1, 9).repeat(2).concat("s");
            Objects.hash(sample.indexOf('k'), sample.lastIndexOf("s"), sample.contains("cup"), sample.startsWith("T"), sample.endsWith("!"),
                    sample.isBlank(), sample.equalsIgnoreCase(text), sample.compareTo(text), sample.compareToIgnoreCase(text),
                    sample.lines().count(), sample.chars().filter(Character::isLetter).count(), sample.codePointAt(3), sample.intern());
            for (char letter : sample.toCharArray()) {
                Objects.hash(Character.isDigit(letter), Character.isUpperCase(letter), Character.isWhitespace(letter),
                        Character.isLetterOrDigit(letter), Character.toUpperCase(letter), String.valueOf(letter), letter);
            }
            new String(new String(sample.getBytes()).toCharArray());
        }
        List<String> words = new ArrayList<>(Arrays.asList(text.trim().split(" ")));
        new StringJoiner(", ", "[", "]").add(String.join("-", words)).toString();
        return words;
    }

    private static void numbers(int round) {
        Objects.hash(Integer.parseInt("-123"), Long.parseLong("12345678901"), Double.parseDouble("3.25e2"), Float.parseFloat("0.1"),
                Boolean.parseBoolean("true"), Integer.valueOf("1000"), Integer.toBinaryString(round), Integer.toHexString(-1),
                Integer.toString(round, 7), Long.toHexString(round), Long.toString(Long.MIN_VALUE), (short) round, (byte) round);
        for (double value : new double[] {0.1, 1.0 / 3, 1e10, 123456.789, 2.5e-9, 100}) {
            Objects.hash(Double.toString(value), Float.toString((float) value), Math.round(value), Math.floor(value), Math.ceil(value),
                    Math.pow(value, 2), Math.sqrt(value), Math.log(value), Math.sin(value), Math.abs(value), Math.max(value, 1),
                    Math.floorMod(round, 3), Math.addExact(round, 1), Double.compare(value, 1));
        }
        Random random = new Random(round);
        Objects.hash(random.nextInt(), random.nextInt(10), random.nextLong(), random.nextDouble(), random.nextBoolean(), random.nextGaussian());
    }

    private static void arrays() {
        Random random = new Random(1);
        int[] ints = random.ints(500, 0, 1000).toArray();
        long[] longs = random.longs(100).toArray();
        double[] doubles = random.doubles(100).toArray();
        char[] letters = "the quick brown fox".toCharArray();
        Integer[] boxes = Arrays.stream(ints).boxed().toArray(Integer[]::new);
        Arrays.sort(boxes.clone());
        Arrays.sort(boxes, Comparator.reverseOrder());
        Arrays.sort(ints);
        Arrays.sort(longs);
        Arrays.sort(doubles);
        Arrays.sort(letters);
        Objects.hash(Arrays.binarySearch(ints, 5), Arrays.equals(ints, Arrays.copyOf(ints, 500)), Arrays.hashCode(ints),
                Arrays.toString(Arrays.copyOfRange(ints, 0, 9)), Arrays.toString(longs), Arrays.toString(doubles),
                Arrays.toString(letters), Arrays.toString(boxes), Arrays.deepToString(new int[2][2]));
        Arrays.fill(ints, 0);
        Arrays.fill(longs, 0);
        Arrays.fill(doubles, 0);
        Arrays.fill(new boolean[9], true);
    }

    private static void collections(List<String> words) {
        for (Collection<String> items : List.of(new ArrayList<String>(), new LinkedList<String>(), new ArrayDeque<String>(),
                new HashSet<String>(), new LinkedHashSet<String>(), new TreeSet<String>(), new PriorityQueue<String>(),
                new PriorityQueue<String>(Comparator.comparingInt(String::length)), new Stack<String>())) {
            items.addAll(words);
            for (String word : words) items.add(word + items.size());
            for (String item : items) items.contains(item);
            items.remove("kiln");
            items.removeIf(String::isEmpty);
            items.forEach(Objects::requireNonNull);
            Objects.hash(items, items.toString(), items.toArray(), items.toArray(new String[0]), items.stream().count(), items.equals(words));
            if (items instanceof List<String> list) list(list);
            if (items instanceof Deque<String> deque) {
                deque.push(deque.pollLast());
                deque.addLast(deque.pop());
            }
            if (items instanceof TreeSet<String> set) Objects.hash(set.first(), set.last(), set.floor("m"), set.headSet("m"));
            while (items instanceof Queue<String> queue && queue.peek() != null) queue.poll();
            items.clear();
        }
        Objects.hash(List.of(1).toString(), List.of(1, 2, 3).contains(2), Set.of(1, 2, 3), Set.copyOf(words).contains(""), List.copyOf(words),
                Map.of(1, 2, 3, 4).get(1), Map.entry(1, 2), Collections.unmodifiableList(words).toString(), Collections.emptyList(),
                Collections.nCopies(2, ""), Collections.max(words), Collections.frequency(words, ""),
                Optional.of("").map(String::length).filter(length -> length > 0).orElse(0), Optional.empty().orElseGet(() -> 1));
        BitSet bits = new BitSet();
        bits.set(3, 200);
        bits.clear(bits.nextSetBit(bits.cardinality()));
    }

    private static void list(List<String> list) {
        list.add(1, list.remove(0));
        list.set(list.indexOf(list.get(2)), "");
        list.subList(1, 3).toString();
        Collections.sort(list);
        Collections.reverse(list);
        Collections.shuffle(list, new Random(1));
        list.sort(Comparator.comparing(String::length).reversed().thenComparing(Comparator.naturalOrder()));
        list.sort(Comparator.<String>comparingDouble(String::length).thenComparingInt(String::hashCode).thenComparing(String::trim));
        Iterator<String> iterator = list.iterator();
        iterator.next();
        iterator.remove();
    }

    private static void maps(List<String> words) {
        for (Map<String, Integer> map : List.<Map<String, Integer>>of(new HashMap<>(), new LinkedHashMap<>(), new TreeMap<>(),
                new java.util.concurrent.ConcurrentHashMap<>())) {
            for (String word : words) {
                map.put(word + map.size(), map.getOrDefault(word, 0));
                map.merge(word, 1, Integer::sum);
                map.computeIfAbsent(word + "s", String::length);
                map.compute(word, (key, count) -> count + 1);
                map.putIfAbsent(word, map.get(word));
                if (map.containsKey(word + "s")) map.remove(word + "s");
            }
            for (Map.Entry<String, Integer> entry : map.entrySet()) entry.setValue(entry.getKey().length() + entry.getValue());
            for (String key : map.keySet()) map.get(key);
            for (int value : map.values()) Integer.signum(value);
            map.forEach(Objects::equals);
            Objects.hash(map, map.toString(), new TreeMap<>(map).firstEntry(), new HashMap<>(map).equals(map), map.values().stream().count(),
                    map.keySet().stream().count(), map.entrySet().stream()
                            .sorted(Map.Entry.<String, Integer>comparingByValue().reversed().thenComparing(Map.Entry.comparingByKey())).toList());
        }
        Map<Thread.State, Integer> byState = new EnumMap<>(Thread.State.class);
        for (Thread.State state : EnumSet.allOf(Thread.State.class)) byState.put(Thread.State.valueOf(state.name()), state.ordinal());
        byState.toString();
    }

    private static void streams(List<String> words) {
        Supplier<Stream<String>> all = words::stream;
        Predicate<String> isLong = word -> word.length() > 3;
        Objects.hash(all.get().filter(isLong.negate().or(isLong)).map(String::toUpperCase).sorted().distinct().skip(1).limit(5).toList(),
                all.get().flatMap(word -> Stream.of(word, word)).peek(String::length).count(), all.get().anyMatch(isLong),
                all.get().allMatch(isLong), all.get().findFirst().get(), all.get().reduce("", String::concat), all.get().reduce(String::concat),
                all.get().max(Comparator.naturalOrder()).orElseThrow(), all.get().toArray(String[]::new), all.get().takeWhile(isLong).count(),
                Stream.iterate(1, number -> number + 1).limit(5).map(Function.<Integer>identity().andThen(number -> -number)).toList(),
                Stream.concat(all.get(), Stream.generate(() -> "").limit(3)).count());
        all.get().sorted(Comparator.comparingLong(String::length)).forEach(String::length);
    }

    private static void collectors(List<String> words) {
        for (Collector<String, ?, ?> collector : List.<Collector<String, ?, ?>>of(Collectors.toList(), Collectors.toSet(),
                Collectors.toCollection(TreeSet::new), Collectors.toUnmodifiableList(), Collectors.counting(),
                Collectors.mapping(String::trim, Collectors.joining(", ")), Collectors.mapping(String::trim, Collectors.joining()),
                Collectors.toMap(String::length, String::trim, String::concat), Collectors.groupingBy(String::length),
                Collectors.toMap(String::length, String::trim, String::concat, LinkedHashMap::new),
                Collectors.groupingBy(String::length, TreeMap::new, Collectors.summingInt(String::length)),
                Collectors.partitioningBy(String::isEmpty), Collectors.summingLong(String::length), Collectors.summingDouble(String::length),
                Collectors.averagingInt(String::length), Collectors.averagingDouble(String::length),
                Collectors.summarizingInt(String::length), Collectors.maxBy(Comparator.<String>naturalOrder()))) {
            words.stream().collect(collector).toString();
        }
    }

    private static void primitiveStreams() {
        Objects.hash(IntStream.rangeClosed(1, 9).filter(n -> n % 2 == 0).map(n -> n * n).sum(), IntStream.of(3, 1, 2).sorted().max().getAsInt(),
                IntStream.range(0, 9).mapToObj(Integer::toString).mapToInt(String::length).average().orElse(0),
                IntStream.iterate(1, n -> n + 1).limit(9).summaryStatistics().toString(), IntStream.range(2, 9).noneMatch(n -> n > 9),
                LongStream.rangeClosed(1, 9).filter(n -> n > 1).map(n -> n + 1).reduce(1, (a, b) -> a * b),
                Stream.of(1, 2, 3).mapToLong(n -> n).sum(), Stream.of(1, 2, 3).mapToDouble(n -> n).sum(),
                DoubleStream.of(1, 2, 3).map(Math::sqrt).average().getAsDouble(), Arrays.stream(new double[3]).summaryStatistics().getMax());
        IntStream.range(0, 9).forEach(Integer::signum);
    }

    private static void exceptions() {
        for (Runnable fails : List.<Runnable>of(() -> Integer.parseInt("x"), () -> "".charAt(1), () -> new ArrayList<>().get(0),
                () -> (new int[0])[0]++, () -> ((String) null).length(), () -> ((Integer) (Object) "").intValue(),
                () -> Optional.empty().get(), () -> List.of().clear())) {
            try {
                fails.run();
            } catch (RuntimeException e) {
                new IllegalStateException(e.getMessage(), e).printStackTrace(new java.io.PrintWriter(new java.io.StringWriter()));
            }
        }
    }

    private static void reflection() throws Exception {
        Class<?> own = Class.forName("LanguageRehearsal");
        Method numbers = own.getDeclaredMethod("numbers", int.class);
        numbers.setAccessible(true);
        numbers.invoke(null, 1);
        Objects.hash(own.getSimpleName(), own.getPackage(), own.getDeclaredFields(), own.getMethod("toString"), numbers.toString(),
                own.getDeclaredConstructor().newInstance().toString(), own.getAnnotations());
    }
}
