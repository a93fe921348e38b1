import java.io.StringWriter;
import java.lang.reflect.Proxy;
import java.io.ByteArrayOutputStream;
import java.net.URI;
import java.util.List;
import javax.tools.*;

/** For the image of source-file mode and of javac: compiles a small program in memory. */
final class CompilerRehearsal {
    private static final String SOURCE = """
            import java.util.*;
            import java.util.stream.*;

            public class Sample {
                enum Glaze { MATT, GLOSS }

                interface Shape { double area(); }

                record Pot(String name, Glaze glaze, int radius) implements Shape {
                    @Override public double area() { return Math.PI * radius * radius; }
                }

                static class Shelf<T extends Shape> {
                    private final List<T> items = new ArrayList<>();

                    double total() {
                        double sum = 0;
                        for (T item : items) sum += item.area();
                        return sum;
                    }
                }

                public static void main(String[] args) throws Exception {
                    var shelf = new Shelf<Pot>();
                    int[] sizes = {1, 2, 3};
                    for (int i = 0; i < sizes.length && !shelf.items.isEmpty() || i == 0; i++) {
                        shelf.items.add(new Pot("pot " + i, i % 2 == 0 ? Glaze.MATT : Glaze.GLOSS, sizes[i]));
                    }
                    Map<Glaze, Long> counts = shelf.items.stream().filter(pot -> pot.radius() > 0)
                            .collect(Collectors.groupingBy(Pot::glaze, Collectors.counting()));
                    try (Scanner in = new Scanner(System.in)) {
                        while (in.hasNext()) {
                            switch (in.next()) {
                                case "total" -> System.out.printf("%.1f%n", shelf.total());
                                default -> throw new IllegalArgumentException(counts.toString());
                            }
                        }
                    } catch (RuntimeException e) {
                        System.out.println((Object) e instanceof Shape shape ? shape.area() : 'x');
                    }
                }
            }
            """;

    static void rehearse() throws Exception {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        for (int round = 0; round < 2; round++) {
            try (StandardJavaFileManager files = compiler.getStandardFileManager(null, null, null)) {
                files.setLocation(StandardLocation.CLASS_PATH, List.of());
                // Proxies stand in for subclasses, which would be class files of their own.
                JavaFileManager inMemory = proxy(JavaFileManager.class, (self, method, arguments) ->
                        method.getName().equals("getJavaFileForOutput") ? file() : method.invoke(files, arguments));
                if (!compiler.getTask(new StringWriter(), inMemory, null, List.of("-proc:none", "-Xlint:all"), null, List.of(file())).call()) {
                    throw new IllegalStateException("the sample does not compile");
                }
            }
        }
    }

    private static JavaFileObject file() {
        return proxy(JavaFileObject.class, (self, method, arguments) -> switch (method.getName()) {
            case "getKind" -> JavaFileObject.Kind.SOURCE;
            case "getCharContent" -> SOURCE;
            case "openOutputStream" -> new ByteArrayOutputStream();
            case "toUri" -> URI.create("memory:///Sample.java");
            case "getName", "toString" -> "Sample.java";
            case "isNameCompatible" -> arguments[0].equals("Sample");
            case "getLastModified" -> 0L;
            case "hashCode" -> System.identityHashCode(self);
            case "equals" -> self == arguments[0];
            default -> null;
        });
    }

    private static <T> T proxy(Class<T> type, java.lang.reflect.InvocationHandler handler) {
        return type.cast(Proxy.newProxyInstance(CompilerRehearsal.class.getClassLoader(), new Class<?>[] {type}, handler));
    }
}
