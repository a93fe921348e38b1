// A spreadsheet: parses formulas, and recalculates the cells that depend on each edit.
import java.util.*;

public class Spreadsheet {
    static final int ROUNDS = 85, ROWS = 120, COLUMNS = 12;

    interface Formula { double value(); }

    class Cell implements Formula {
        final Set<Cell> readers = new LinkedHashSet<>();
        Formula formula = () -> 0;
        double cached;
        boolean isStale = true;

        @Override public double value() {
            if (isStale) cached = formula.value();
            isStale = false;
            return cached;
        }

        void invalidate() {
            if (isStale) return;
            isStale = true;
            for (Cell reader : readers) reader.invalidate();
        }
    }

    class Parser {
        final String text;
        final Cell owner;
        int at;

        Parser(String text, Cell owner) {
            this.text = text;
            this.owner = owner;
        }

        boolean take(String token) {
            if (!text.startsWith(token, at)) return false;
            at += token.length();
            return true;
        }

        Formula sum() {
            Formula left = product();
            if (take("+")) {
                Formula right = sum();
                return () -> left.value() + right.value();
            }
            return left;
        }

        Formula product() {
            Formula left = atom();
            if (take("*")) {
                Formula right = product();
                return () -> left.value() * right.value();
            }
            return left;
        }

        Formula atom() {
            if (take("MAX(")) {
                List<Formula> terms = new ArrayList<>();
                do terms.add(sum()); while (take(","));
                take(")");
                return () -> terms.stream().mapToDouble(Formula::value).max().orElse(0);
            }
            int start = at;
            while (at < text.length() && "+*,)".indexOf(text.charAt(at)) < 0) at++;
            String word = text.substring(start, at);
            if (Character.isDigit(word.charAt(0))) {
                double number = Double.parseDouble(word);
                return () -> number;
            }
            Cell cell = cell(word);
            cell.readers.add(owner);
            return cell;
        }
    }

    final Map<String, Cell> cells = new HashMap<>();

    Cell cell(String name) { return cells.computeIfAbsent(name, unused -> new Cell()); }

    void set(String name, String text) {
        Cell cell = cell(name);
        cell.formula = new Parser(text, cell).sum();
        cell.invalidate();
    }

    static String name(int column, int row) { return (char) ('A' + column) + Integer.toString(row + 1); }

    public static void main(String[] args) {
        int percent = args.length > 0 ? Integer.parseInt(args[0]) : 100;
        int rounds = Math.max(1, ROUNDS * percent / 100);
        long total = 0;
        for (int round = 0; round < rounds; round++) {
            SplittableRandom random = new SplittableRandom(round);
            Spreadsheet sheet = new Spreadsheet();
            for (int row = 0; row < ROWS; row++) {
                for (int column = 0; column < COLUMNS; column++) {
                    String above = name(column, row - 1), other = name(random.nextInt(COLUMNS), row - 1);
                    sheet.set(name(column, row), row == 0 ? "" + column : switch (random.nextInt(3)) {
                        case 0 -> above + "*0.5+" + other + "*0.25+" + row;
                        case 1 -> "MAX(" + above + "," + other + "*0.75,3)";
                        default -> above + "+1.5";
                    });
                }
            }
            for (int edit = 0; edit < 100; edit++) {
                sheet.set(name(random.nextInt(COLUMNS), random.nextInt(ROWS)), "" + random.nextInt(1000));
                for (int column = 0; column < COLUMNS; column++) total += sheet.cell(name(column, ROWS - 1)).value();
            }
        }
        System.out.println(total);
    }
}
