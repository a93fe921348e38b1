// Dates and time zones: a weekly flight, its local arrival times across a change of clocks, and a calendar page.
import java.time.*;
import java.time.format.DateTimeFormatter;
import java.time.format.TextStyle;
import java.time.temporal.TemporalAdjusters;
import java.util.List;
import java.util.Locale;

public class Flights {
    record Leg(String from, String to, LocalTime leaves, Duration takes) {}

    public static void main(String[] args) {
        List<Leg> legs = List.of(new Leg("Europe/London", "America/New_York", LocalTime.of(9, 40), Duration.parse("PT7H55M")),
                new Leg("America/Los_Angeles", "Australia/Sydney", LocalTime.of(22, 15), Duration.parse("PT15H5M")),
                new Leg("Asia/Kolkata", "Europe/Berlin", LocalTime.of(2, 50), Duration.parse("PT8H30M")));
        DateTimeFormatter board = DateTimeFormatter.ofPattern("EEE d MMM HH:mm xxx", Locale.US);
        YearMonth month = YearMonth.of(2025, Month.MARCH);
        for (Leg leg : legs) {
            LocalDate day = month.atDay(1).with(TemporalAdjusters.firstInMonth(DayOfWeek.SUNDAY));
            for (; day.getMonth() == month.getMonth(); day = day.plusWeeks(1)) {
                ZonedDateTime departure = day.atTime(leg.leaves()).atZone(ZoneId.of(leg.from()));
                ZonedDateTime arrival = departure.plus(leg.takes()).withZoneSameInstant(ZoneId.of(leg.to()));
                System.out.println(board.format(departure) + " -> " + board.format(arrival) + "  " + arrival.toInstant());
            }
            System.out.println(ZoneId.of(leg.to()).getRules().nextTransition(Instant.parse("2025-03-01T00:00:00Z")));
        }
        System.out.println(month.getMonth().getDisplayName(TextStyle.FULL, Locale.US) + " " + month.getYear());
        StringBuilder page = new StringBuilder("   ".repeat(month.atDay(1).getDayOfWeek().ordinal()));
        for (int day = 1; day <= month.lengthOfMonth(); day++) {
            page.append(day < 10 ? "  " : " ").append(day).append(month.atDay(day).getDayOfWeek() == DayOfWeek.SUNDAY ? "\n" : "");
        }
        System.out.println(page);
    }
}
