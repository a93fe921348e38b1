// Double-entry bookkeeping in BigDecimal: sales with tax and currencies, monthly interest, and a trial balance.
import java.math.*;
import java.time.*;
import java.util.*;

public class Ledger {
    static final int ROUNDS = 30;
    static final BigDecimal TAX = new BigDecimal("0.19"), YEARLY_INTEREST = new BigDecimal("0.0425");

    enum Money {
        EUR("1"), USD("1.0873"), GBP("0.8541"), JPY("162.37");

        final BigDecimal perEuro;

        Money(String perEuro) { this.perEuro = new BigDecimal(perEuro); }

        BigDecimal inEuros(BigDecimal amount) { return amount.divide(perEuro, 2, RoundingMode.HALF_EVEN); }
    }

    record Entry(LocalDate date, String debited, String credited, BigDecimal amount) {}

    final List<Entry> journal = new ArrayList<>();
    final Map<String, BigDecimal> balances = new HashMap<>();

    void post(LocalDate date, String debited, String credited, BigDecimal amount) {
        if (amount.signum() == 0) return;
        journal.add(new Entry(date, debited, credited, amount));
        balances.merge(debited, amount, BigDecimal::add);
        balances.merge(credited, amount.negate(), BigDecimal::add);
    }

    void sell(LocalDate date, String customer, BigDecimal price, int count, Money money) {
        BigDecimal net = money.inEuros(price.multiply(BigDecimal.valueOf(count)));
        post(date, customer, "sales", net);
        post(date, customer, "tax", net.multiply(TAX).setScale(2, RoundingMode.HALF_UP));
    }

    void closeMonth(LocalDate date, List<String> customers) {
        BigDecimal rate = YEARLY_INTEREST.divide(BigDecimal.valueOf(12), MathContext.DECIMAL128);
        for (String customer : customers) {
            BigDecimal owed = balances.getOrDefault(customer, BigDecimal.ZERO);
            post(date, customer, "interest", owed.multiply(rate).setScale(2, RoundingMode.HALF_EVEN));
            post(date, "bank", customer, owed.divide(BigDecimal.valueOf(3), 2, RoundingMode.DOWN));
        }
    }

    String report() {
        Map<YearMonth, BigDecimal> sales = new TreeMap<>();
        for (Entry entry : journal) {
            if (!entry.credited().equals("sales")) continue;
            sales.merge(YearMonth.from(entry.date()), entry.amount(), BigDecimal::add);
        }
        return sales + " " + new TreeMap<>(balances) + " " + balances.values().stream().reduce(BigDecimal::add).get();
    }

    public static void main(String[] args) {
        int percent = args.length > 0 ? Integer.parseInt(args[0]) : 100;
        int rounds = Math.max(1, ROUNDS * percent / 100);
        List<String> customers = new ArrayList<>();
        for (int i = 0; i < 400; i++) customers.add("customer " + i);
        long total = 0;
        for (int round = 0; round < rounds; round++) {
            SplittableRandom random = new SplittableRandom(round);
            Ledger ledger = new Ledger();
            for (LocalDate date = LocalDate.of(2024, 1, 1); date.getYear() == 2024; date = date.plusDays(1)) {
                for (int sale = 0; sale < 100; sale++) {
                    BigDecimal price = new BigDecimal(random.nextInt(500) + "." + random.nextInt(10, 100));
                    ledger.sell(date, customers.get(random.nextInt(customers.size())), price, random.nextInt(1, 9),
                            Money.values()[random.nextInt(4)]);
                }
                if (date.getDayOfMonth() == date.lengthOfMonth()) ledger.closeMonth(date, customers);
            }
            total += ledger.report().hashCode();
        }
        System.out.println(total);
    }
}
