import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.spi.ToolProvider;

/** Runs javac once for each line of the input, whose arguments are separated by tabs. Stops at the first failure. */
public class CompileEach {
    public static void main(String[] args) throws IOException {
        ToolProvider javac = ToolProvider.findFirst("javac").orElseThrow();
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        for (String line; (line = input.readLine()) != null; ) {
            if (javac.run(System.out, System.err, line.split("\t")) != 0) System.exit(1);
        }
    }
}
