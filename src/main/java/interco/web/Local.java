package interco.web;

import static java.util.Objects.requireNonNullElse;

import com.ibm.icu.number.LocalizedNumberFormatter;
import com.ibm.icu.number.NumberFormatter;
import com.ibm.icu.number.Precision;
import com.ibm.icu.text.NumberingSystem;
import interco.access.Region;
import interco.base.Refusal;
import interco.base.Text;
import interco.data.table.Field;
import interco.data.table.FieldType;
import interco.files.read.Cell;
import interco.files.spelling.DecimalMark;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.FormatStyle;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes and reads numbers, dates and times as a person's region has them. Without a region, values stand as they are stored, and times are in UTC. */
public final class Local {
    private static final Duration RECENT = Duration.ofDays(1);
    private static final DateTimeFormatter PLAIN_TIME =
            DateTimeFormatter.ofPattern("d MMM yyyy, HH:mm", Locale.ENGLISH);
    private static final DateTimeFormatter ZONE = DateTimeFormatter.ofPattern("z", Locale.UK);

    private final Region region;
    private final @Nullable Locale locale;
    private final ZoneId zone;
    private final LocalizedNumberFormatter numbers;

    Local(Region region) {
        this.region = region;
        locale = region.region() == null ? null : Locale.forLanguageTag(region.region());
        zone = ZoneId.of(requireNonNullElse(region.timeZone(), "UTC"));
        numbers = NumberFormatter.withLocale(requireNonNullElse(locale, Locale.US))
                .symbols(NumberingSystem.LATIN);
    }

    public Region region() {
        return region;
    }

    public ZoneId zone() {
        return zone;
    }

    public boolean isKnown() {
        return locale != null;
    }

    /** By whose rules text is sorted. */
    public String language() {
        return locale == null ? "und" : locale.getLanguage();
    }

    public String number(long count) {
        return numbers.format(count).toString();
    }

    public String count(long count, String noun) {
        return number(count) + " " + noun + (count == 1 ? "" : "s");
    }

    public String time(Instant time) {
        return time(time, FormatStyle.SHORT);
    }

    private String time(Instant time, FormatStyle clock) {
        ZonedDateTime here = time.atZone(zone);
        return (locale == null
                                ? PLAIN_TIME
                                : DateTimeFormatter.ofLocalizedDateTime(FormatStyle.MEDIUM, clock)
                                        .withLocale(locale))
                        .format(here)
                + " " + ZONE.format(here);
    }

    public String ago(Instant time, Instant now) {
        Duration age = Duration.between(time, now);
        if (age.isNegative() ? age.toMinutes() < 0 : age.compareTo(RECENT) >= 0) {
            return time(time);
        }
        return age.toMinutes() < 1
                ? "just now"
                : age.toHours() < 1 ? age.toMinutes() + " min ago" : Text.count(age.toHours(), "hour") + " ago";
    }

    public String value(Field field, @Nullable String value) {
        return value(field.type(), value);
    }

    /** Whole numbers get no marks, since most are years, codes and numbers of things. A value from before its field had this type stays as it is. */
    public String value(FieldType type, @Nullable String value) {
        if (value == null || !value.equals(type.spell(value))) {
            return requireNonNullElse(value, "");
        }
        if (type == FieldType.BOOLEAN) {
            return value.equals("true") ? "Yes" : "No";
        }
        if (locale == null) {
            return value;
        }
        return switch (type) {
            case DECIMAL ->
                numbers.precision(Precision.fixedFraction(new BigDecimal(value).scale()))
                        .format(new BigDecimal(value))
                        .toString();
            case DATE ->
                DateTimeFormatter.ofLocalizedDate(FormatStyle.MEDIUM)
                        .withLocale(locale)
                        .format(LocalDate.parse(value));
            case DATETIME -> time(OffsetDateTime.parse(value).toInstant(), FormatStyle.MEDIUM);
            case TEXT, CHOICE, INTEGER, BOOLEAN -> value;
        };
    }

    private DecimalMark mark() {
        return numbers.format(new BigDecimal("0.5")).toString().contains(",") ? DecimalMark.COMMA : DecimalMark.POINT;
    }

    /** A stored value as an input holds it. A browser shows a date and a time in its own way. */
    public String typed(FieldType type, String value) {
        if (locale == null || !value.equals(type.spell(value))) {
            return value;
        }
        if (type == FieldType.DATETIME) {
            ZonedDateTime here = OffsetDateTime.parse(value).atZoneSameInstant(zone);
            // A browser's input takes only these years, and has no way to tell the two hours apart when clocks go back.
            return here.getYear() < 1 || here.getYear() > 9999 || !here.equals(here.withEarlierOffsetAtOverlap())
                    ? value
                    : here.toLocalDateTime().truncatedTo(ChronoUnit.SECONDS).toString();
        }
        return type == FieldType.DECIMAL && mark() == DecimalMark.COMMA ? value.replace('.', ',') : value;
    }

    /**
     * What was typed, in the spelling that its type reads. A number is read by the region's marks, and by the others where those make no
     * sense of it. What can't be read is passed on, for its field to refuse.
     */
    public String read(FieldType type, String typed) {
        String text = Cell.trim(typed);
        if (type.isNumber()) {
            return marksFor(text)
                    .flatMap(mark -> Stream.ofNullable(mark.read(text)))
                    .findFirst()
                    .map(number -> type.spell(
                            (type == FieldType.INTEGER ? number.stripTrailingZeros() : number).toPlainString()))
                    .orElse(text);
        }
        if (type == FieldType.DATETIME && FieldType.DATETIME.spell(text + "Z") != null) {
            ZonedDateTime here = LocalDateTime.parse(text).atZone(zone);
            // Before there were time zones, an offset had seconds.
            return (here.getOffset().getTotalSeconds() % 60 == 0 ? here : here.withZoneSameInstant(ZoneOffset.UTC))
                    .format(DateTimeFormatter.ISO_OFFSET_DATE_TIME);
        }
        return text;
    }

    /** Where thousands are marked by a space or an apostrophe, a lone point or comma stands before the decimals. */
    private Stream<DecimalMark> marksFor(String number) {
        DecimalMark own = mark();
        DecimalMark other = own == DecimalMark.COMMA ? DecimalMark.POINT : DecimalMark.COMMA;
        String sign = other == DecimalMark.POINT ? "." : ",";
        return number.contains(sign) && !number(1_000_000).contains(sign)
                ? Stream.of(other, own)
                : Stream.of(own, other);
    }

    /** For an input of a date and a time. */
    public Instant instant(Form form, String input) {
        String time = read(FieldType.DATETIME, form.get(input));
        if (FieldType.DATETIME.spell(time) == null) {
            throw Refusal.invalid(input, "Give the date and the time of day, such as 2026-12-31T23:59.");
        }
        return OffsetDateTime.parse(time).toInstant();
    }
}
