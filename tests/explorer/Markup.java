/** Has markup and odd characters wherever the page shows text. </script><img src=x onerror=alert(1)> <!-- */
public class Markup {
    static int größe(int i) {
        return "</script><img src=x onerror=alert(1)><!-- @RUN@ \"\\ \0 \uD83D\uDE00".length() + i;
    }

    public static void main(String[] args) {
        int sum = 0;
        for (int i = 0; i < 1_000; i++) sum += größe(i);
        switch (args[0]) {
            case "throw" -> throw new IllegalStateException("sum " + sum);
            case "exit" -> System.exit(7);
            default -> Runtime.getRuntime().halt(9);
        }
    }
}
