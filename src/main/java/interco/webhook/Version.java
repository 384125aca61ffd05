package interco.webhook;

import interco.data.FieldType;
import java.time.DateTimeException;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A record's version: a number, or a time in a form that can be read in only one way. */
final class Version {
    private static final Pattern YEAR_FIRST = Pattern.compile(
            "(\\d{4})[-/](\\d\\d)[-/](\\d\\d)(?:[T ](\\d\\d:\\d\\d(?::\\d\\d(?:[.,]\\d{1,9})?)?) ?(?:Z|UTC|GMT|([+-]\\d\\d):?(\\d\\d)?)?)?",
            Pattern.CASE_INSENSITIVE);

    private Version() {}

    /** The spelling that {@link #compare} takes. A time without a zone is taken as UTC. */
    static Optional<String> spell(String text) {
        String number = FieldType.DECIMAL.spell(text);
        if (number != null) {
            return Optional.of(number);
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

    /** 0 also where one is missing, or one is a number and the other a time. */
    static int compare(@Nullable String one, @Nullable String other) {
        if (one == null || other == null || isTime(one) != isTime(other)) {
            return 0;
        }
        return (isTime(one) ? FieldType.DATETIME : FieldType.DECIMAL).compare(one, other);
    }

    private static boolean isTime(String spelled) {
        return spelled.endsWith("Z");
    }
}
