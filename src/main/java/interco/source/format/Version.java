package interco.source.format;

import static java.util.stream.Collectors.joining;

import interco.base.Text;
import interco.data.table.FieldType;
import java.time.DateTimeException;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A record's version: a number, a time in a form that can be read in only one way, or a position in a database's log. One of a
 * snapshot row is marked as such.
 */
public final class Version {
    private static final Pattern YEAR_FIRST = Pattern.compile(
            "(\\d{4})[-/](\\d\\d)[-/](\\d\\d)(?:[T ](\\d\\d:\\d\\d(?::\\d\\d(?:[.,]\\d{1,9})?)?) ?(?:Z|UTC|GMT|([+-]\\d\\d):?(\\d\\d)?)?)?",
            Pattern.CASE_INSENSITIVE);

    private static final Pattern LSN = Pattern.compile("(\\p{XDigit}{8}):(\\p{XDigit}{8}):(\\p{XDigit}{4})");
    private static final String SNAPSHOT = "~";
    private static final char POSITION = '@';

    private Version() {}

    /** The spelling that {@link #compare} takes. A time without a zone is taken as UTC. */
    public static Optional<String> spell(String text) {
        String number = FieldType.DECIMAL.spell(text);
        if (number != null) {
            return Optional.of(number);
        }
        if (LSN.matcher(text).matches()) {
            return Optional.of(position("", lsn(text)));
        }
        Matcher time = YEAR_FIRST.matcher(text);
        try {
            OffsetDateTime parsed = time.matches()
                    ? OffsetDateTime.parse(time.group(1) + "-" + time.group(2) + "-" + time.group(3) + "T"
                            + (time.group(4) == null ? "00:00" : time.group(4).replace(',', '.'))
                            + (time.group(5) == null
                                    ? "Z"
                                    : time.group(5) + ":" + (time.group(6) == null ? "00" : time.group(6))))
                    : OffsetDateTime.parse(text.replace(" UTC", " GMT"), DateTimeFormatter.RFC_1123_DATE_TIME);
            return Optional.of(parsed.toInstant().toString());
        } catch (DateTimeException e) {
            return Optional.empty();
        }
    }

    /** Positions compare number by number, within one log. */
    static String position(String log, List<Long> numbers) {
        return Text.fold(log) + POSITION + numbers.stream().map(String::valueOf).collect(joining(":"));
    }

    /** The three numbers of one of SQL Server's, which are 0 where there is none. */
    static List<Long> lsn(String text) {
        Matcher lsn = LSN.matcher(text);
        return IntStream.rangeClosed(1, 3)
                .mapToObj(group -> lsn.matches() ? Long.parseLong(lsn.group(group), 16) : 0)
                .toList();
    }

    public static String ofSnapshot(String spelled) {
        return SNAPSHOT + spelled;
    }

    public static boolean isOfSnapshot(@Nullable String spelled) {
        return spelled != null && spelled.startsWith(SNAPSHOT);
    }

    /** Where a snapshot row was read, to compare with changes. */
    public static String unmarked(String spelled) {
        return isOfSnapshot(spelled) ? spelled.substring(SNAPSHOT.length()) : spelled;
    }

    /**
     * 0 also where one is missing, or they are of different kinds. A snapshot row and a change are: a transaction that was open during
     * the snapshot has an earlier position, and is yet the later.
     */
    public static int compare(@Nullable String one, @Nullable String other) {
        if (one == null || other == null || !kind(one).equals(kind(other))) {
            return 0;
        }
        return one.indexOf(POSITION) >= 0
                ? Arrays.compare(numbers(one), numbers(other))
                : (one.endsWith("Z") ? FieldType.DATETIME : FieldType.DECIMAL).compare(unmarked(one), unmarked(other));
    }

    private static String kind(String spelled) {
        int at = spelled.indexOf(POSITION);
        return at >= 0
                ? spelled.substring(0, at + 1)
                : (isOfSnapshot(spelled) ? SNAPSHOT : "") + (spelled.endsWith("Z") ? "time" : "number");
    }

    private static long[] numbers(String position) {
        return Stream.of(position.substring(position.indexOf(POSITION) + 1).split(":"))
                .mapToLong(Long::parseLong)
                .toArray();
    }
}
