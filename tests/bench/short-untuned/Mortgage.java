// Money and messages: a repayment plan in BigDecimal, told with java.text's formats and the old calendar.
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.text.*;
import java.util.*;

public class Mortgage {
    public static void main(String[] args) throws ParseException {
        NumberFormat dollars = NumberFormat.getCurrencyInstance(Locale.US);
        NumberFormat percent = NumberFormat.getPercentInstance(Locale.US);
        percent.setMinimumFractionDigits(2);
        BigDecimal debt = new BigDecimal(dollars.parse("$240,000.00").toString());
        BigDecimal yearly = new BigDecimal("0.0475");
        BigDecimal monthly = yearly.divide(BigDecimal.valueOf(12), MathContext.DECIMAL64);
        int months = 240;
        BigDecimal growth = BigDecimal.ONE.add(monthly).pow(months, MathContext.DECIMAL128);
        BigDecimal payment = debt.multiply(monthly).multiply(growth).divide(growth.subtract(BigDecimal.ONE), 2, RoundingMode.HALF_EVEN);
        System.out.println(dollars.format(debt) + " at " + percent.format(yearly) + " costs " + dollars.format(payment) + " a month");

        Calendar due = Calendar.getInstance(Locale.US);
        due.setTime(new SimpleDateFormat("yyyy-MM-dd", Locale.US).parse("2025-01-31"));
        MessageFormat line = new MessageFormat("{0,date,MMM d, yyyy}: {1,number,currency} left, {2,choice,0#done|1#one year|1<{2} years}", Locale.US);
        for (int month = 1; month <= months; month++) {
            debt = debt.add(debt.multiply(monthly).setScale(2, RoundingMode.HALF_EVEN)).subtract(payment).max(BigDecimal.ZERO);
            due.add(Calendar.MONTH, 1);
            if (month % 12 == 0) System.out.println(line.format(new Object[] {due.getTime(), debt, (months - month) / 12}));
        }
    }
}
