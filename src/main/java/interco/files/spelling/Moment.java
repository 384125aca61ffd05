package interco.files.spelling;

import static java.util.Objects.requireNonNullElse;

import interco.base.MonthNames;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.TextStyle;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A date as people write it, with the time and offset that came with it.
 *
 * @param shortYear whether the century had to be supplied
 */
public record Moment(
        LocalDate date, @Nullable LocalTime time, @Nullable ZoneOffset offset, boolean shortYear) {
    private static final int LONGEST = 60;
    private static final int COMPACT_LENGTH = 8;

    /** As in Windows: 49 is 2049, and 50 is 1950. */
    private static final int PIVOT = 50;

    private static final Pattern TIME = Pattern.compile(
            "(?i)(?:T|,? +)(\\d\\d?):(\\d\\d)(?::(\\d\\d)(?:[.,](\\d{1,9}))?)? ?([ap]\\.?m\\.?)? ?(Z|UTC|GMT|[+-]\\d\\d(?::?\\d\\d)?)?$");
    private static final Pattern NUMBERS = Pattern.compile("(\\d{1,4})([./-]) ?(\\d\\d?)\\2 ?(\\d{1,4})\\.?");
    private static final Pattern COMPACT = Pattern.compile("((?:19|20)\\d\\d)(\\d\\d)(\\d\\d)");
    private static final Pattern EASTERN = Pattern.compile("(\\d{4})[年년] ?(\\d\\d?)[月월] ?(\\d\\d?)[日일]");
    private static final Pattern NAME = Pattern.compile("\\p{L}{3}");

    private static final String WEEKDAY = "(?:(?iu:" + weekdays() + ")\\.?,? )?";
    private static final Pattern DAY_THEN_NAME = Pattern.compile(WEEKDAY
            + "(\\d\\d?)(?:st|nd|rd|th|er|\\.)?(?: de |[ /-])?(\\p{L}{3,})\\.?(?: de |,? |[/-])?(\\d{4}|\\d\\d)");
    private static final Pattern NAME_THEN_DAY =
            Pattern.compile(WEEKDAY + "(\\p{L}{3,})\\.?[ /-](\\d\\d?)(?:st|nd|rd|th)?(?:, ?|[ /-])(\\d{4}|\\d\\d)");
    private static final Pattern YEAR_THEN_NAME = Pattern.compile("(\\d{4})[ /-](\\p{L}{3,})\\.?[ /-](\\d\\d?)");

    /** Null if the text is no date in that order. */
    public static @Nullable Moment read(String written, DateOrder order) {
        if (written.length() > LONGEST) {
            return null;
        }
        String text = DecimalMark.plain(written);
        if (text.length() != COMPACT_LENGTH && isOneNumber(text)) {
            return null;
        }
        Matcher clock = text.indexOf(':') < 0 ? null : TIME.matcher(text);
        try {
            if (clock == null || !clock.find()) {
                return date(text, order);
            }
            Moment day = date(text.substring(0, clock.start()), order);
            return day == null ? null : new Moment(day.date, time(clock), offset(clock.group(6)), day.shortYear);
        } catch (DateTimeException e) {
            return null;
        }
    }

    /** Digits with one other character at most. Every value of a file is tried as a date, and amounts and codes need no pattern. */
    private static boolean isOneNumber(String text) {
        int others = 0;
        for (int i = 0; i < text.length(); i++) {
            others += text.charAt(i) < '0' || text.charAt(i) > '9' ? 1 : 0;
        }
        return others < 2;
    }

    private static @Nullable Moment date(String text, DateOrder order) {
        Matcher parts = NUMBERS.matcher(text);
        if (parts.matches()) {
            return switch (parts.group(1).length() == 4 ? DateOrder.YEAR_FIRST : order) {
                case DAY_FIRST -> of(parts.group(4), parts.group(3), parts.group(1));
                case MONTH_FIRST -> of(parts.group(4), parts.group(1), parts.group(3));
                case YEAR_FIRST -> of(parts.group(1), parts.group(3), parts.group(4));
            };
        }
        if (parts.usePattern(COMPACT).matches() || parts.usePattern(EASTERN).matches()) {
            return of(parts.group(1), parts.group(2), parts.group(3));
        }
        // The patterns with weekdays are by far the dearest.
        if (!parts.usePattern(NAME).find(0)) {
            return null;
        }
        if (parts.usePattern(DAY_THEN_NAME).matches()) {
            return of(parts.group(3), month(parts.group(2)), parts.group(1));
        }
        if (parts.usePattern(YEAR_THEN_NAME).matches()) {
            return of(parts.group(1), month(parts.group(2)), parts.group(3));
        }
        return parts.usePattern(NAME_THEN_DAY).matches()
                ? of(parts.group(3), month(parts.group(1)), parts.group(2))
                : null;
    }

    private static @Nullable Moment of(String year, String month, String day) {
        if ((year.length() != 2 && year.length() != 4) || day.length() > 2 || year.equals("0000")) {
            return null;
        }
        int number = Integer.parseInt(year);
        int century = year.length() == 4 ? 0 : number < PIVOT ? 2000 : 1900;
        return new Moment(
                LocalDate.of(century + number, Integer.parseInt(month), Integer.parseInt(day)),
                null,
                null,
                century > 0);
    }

    private static String month(String name) {
        return Integer.toString(MonthNames.number(name));
    }

    private static LocalTime time(Matcher clock) {
        int hour = Integer.parseInt(clock.group(1));
        String half = clock.group(5);
        if (half != null) {
            hour = hour > 12 ? -1 : hour % 12 + (Character.toLowerCase(half.charAt(0)) == 'p' ? 12 : 0);
        }
        return LocalTime.of(
                hour,
                Integer.parseInt(clock.group(2)),
                Integer.parseInt(requireNonNullElse(clock.group(3), "0")),
                Integer.parseInt((requireNonNullElse(clock.group(4), "") + "000000000").substring(0, 9)));
    }

    private static @Nullable ZoneOffset offset(@Nullable String text) {
        return text == null ? null : Character.isLetter(text.charAt(0)) ? ZoneOffset.UTC : ZoneOffset.of(text);
    }

    /** Only these may lead a date: another word, such as "until", would change what it means. */
    private static String weekdays() {
        Set<String> names = new TreeSet<>(Set.of("Tues", "Thur", "Thurs"));
        for (String language : MonthNames.LANGUAGES) {
            for (DayOfWeek day : DayOfWeek.values()) {
                for (TextStyle style : List.of(TextStyle.FULL, TextStyle.SHORT)) {
                    names.add(day.getDisplayName(style, Locale.forLanguageTag(language))
                            .replace(".", ""));
                }
            }
        }
        return String.join("|", names);
    }
}
