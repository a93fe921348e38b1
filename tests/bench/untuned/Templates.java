// A template engine: fills a page's variables and sections from nested maps, and escapes the text for HTML.
import java.util.*;

public class Templates {
    static final int ROUNDS = 7000;
    static final String PAGE = """
            <h1>{{shop}}: order {{number}} for {{customer.name}}</h1>
            <p>{{customer.street}}, {{customer.town}}</p>
            <table>{{#lines}}
              <tr><td>{{article}}</td><td>{{count}}</td><td>{{cents}} {{currency}}</td>
              <td>{{#isGift}}A gift from {{customer.name}}{{/isGift}}{{#tags}}<i>{{tag}}</i> {{/tags}}</td></tr>
            {{/lines}}</table>
            """;

    record Scope(Object values, Scope outer) {
        Object find(String[] path) {
            if (!(values instanceof Map<?, ?> map) || !map.containsKey(path[0])) {
                return outer == null ? "" : outer.find(path);
            }
            Object value = map;
            for (String name : path) value = ((Map<?, ?>) value).get(name);
            return value;
        }
    }

    sealed interface Part {
        void render(Scope scope, StringBuilder out);
    }

    record Text(String text) implements Part {
        @Override public void render(Scope scope, StringBuilder out) { out.append(text); }
    }

    record Variable(String[] path) implements Part {
        @Override public void render(Scope scope, StringBuilder out) {
            for (char c : String.valueOf(scope.find(path)).toCharArray()) {
                switch (c) {
                    case '<' -> out.append("&lt;");
                    case '>' -> out.append("&gt;");
                    case '&' -> out.append("&amp;");
                    case '"' -> out.append("&quot;");
                    default -> out.append(c);
                }
            }
        }
    }

    record Section(String[] path, List<Part> body) implements Part {
        @Override public void render(Scope scope, StringBuilder out) {
            Object value = scope.find(path);
            if (Boolean.FALSE.equals(value)) return;
            for (Object item : value instanceof List<?> list ? list : List.of(value)) {
                Scope inner = new Scope(item, scope);
                body.forEach(part -> part.render(inner, out));
            }
        }
    }

    static List<Part> parse(String template) {
        Deque<List<Part>> open = new ArrayDeque<>(List.of(new ArrayList<>()));
        int at = 0;
        for (int start; (start = template.indexOf("{{", at)) >= 0; ) {
            open.peek().add(new Text(template.substring(at, start)));
            at = template.indexOf("}}", start) + 2;
            String tag = template.substring(start + 2, at - 2);
            if (tag.startsWith("#")) {
                Section section = new Section(tag.substring(1).split("\\."), new ArrayList<>());
                open.peek().add(section);
                open.push(section.body());
            } else if (tag.startsWith("/")) {
                open.pop();
            } else {
                open.peek().add(new Variable(tag.split("\\.")));
            }
        }
        open.peek().add(new Text(template.substring(at)));
        return open.pop();
    }

    static Map<String, Object> order(int number) {
        String[] articles = {"Cup & saucer", "12\" platter", "Teapot <large>", "Butter dish", "Vase"};
        SplittableRandom random = new SplittableRandom(number);
        List<Object> lines = new ArrayList<>();
        for (int i = 0; i < 150; i++) {
            Map<String, Object> line = new HashMap<>();
            line.put("article", articles[random.nextInt(articles.length)]);
            line.put("count", random.nextInt(1, 13));
            line.put("cents", random.nextInt(20_000));
            line.put("isGift", random.nextInt(5) == 0);
            line.put("tags", Collections.nCopies(random.nextInt(3), Map.of("tag", "batch " + i)));
            lines.add(line);
        }
        return Map.of("shop", "Clay & Fire", "currency", "EUR", "number", number, "lines", lines,
                "customer", Map.of("name", "Customer " + number, "street", number + " Long Lane", "town", "Stoke"));
    }

    public static void main(String[] args) {
        int percent = args.length > 0 ? Integer.parseInt(args[0]) : 100;
        int rounds = Math.max(1, ROUNDS * percent / 100);
        long total = 0;
        for (int round = 0; round < rounds; round++) {
            StringBuilder page = new StringBuilder();
            Scope scope = new Scope(order(round), null);
            for (Part part : parse(PAGE)) part.render(scope, page);
            total += page.toString().hashCode();
        }
        System.out.println(total);
    }
}
