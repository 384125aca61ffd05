package interco.files.spelling;

import static java.util.Objects.requireNonNullElse;

import interco.base.Text;
import interco.data.table.Field;
import interco.data.table.FieldType;
import interco.files.read.Cell;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How one column writes its values.
 *
 * @param zone where its times without an offset were taken
 * @param oneCurrency whether all its currency signs are the same, so that leaving them out confuses no amounts
 */
public record Spelling(
        DecimalMark mark, DateOrder order, @Nullable ZoneId zone, boolean nullAsEmpty, boolean oneCurrency) {
    public static final String NULL = "NULL";
    private static final int SPREADSHEET_DIGITS = 15;
    private static final Pattern ACCOUNTING_ZERO = Pattern.compile("\\p{Sc}\\h*-|-\\h*\\p{Sc}");
    private static final Pattern SERIAL_DATE = Pattern.compile("\\d{5}([.,]\\d+)?");

    public Spelling with(DecimalMark other) {
        return new Spelling(other, order, zone, nullAsEmpty, oneCurrency);
    }

    public Spelling with(DateOrder other) {
        return new Spelling(mark, other, zone, nullAsEmpty, oneCurrency);
    }

    /** A cell as a field's stored value, or why it can't be one. */
    public Field.Reading read(Cell cell, Field field) {
        String text = cell.text();
        if (cell.kind() == Cell.Kind.BROKEN) {
            return new Field.Reading(null, field.label() + " " + text);
        }
        if (text.isEmpty() || (nullAsEmpty && text.equals(NULL))) {
            return field.read(null);
        }
        return switch (field.type()) {
            case TEXT ->
                hasLostDigits(cell)
                        ? refuse(
                                cell,
                                field,
                                "a number of which a spreadsheet keeps only 15 digits; format the column as text and enter it again")
                        : field.read(cell.asText());
            case CHOICE -> field.read(option(text, field.options()));
            case BOOLEAN ->
                YesNo.read(text)
                        .map(yes -> field.read(yes.toString()))
                        .orElseGet(() -> refuse(cell, field, "neither yes nor no"));
            case INTEGER, DECIMAL -> number(cell, field);
            case DATE, DATETIME -> moment(cell, field);
        };
    }

    private static boolean hasLostDigits(Cell cell) {
        return cell.isFloat()
                && cell.asNumber().length() > SPREADSHEET_DIGITS
                && cell.asNumber().matches("\\d{15}0+");
    }

    private static String option(String text, List<String> options) {
        if (options.contains(text)) {
            return text;
        }
        List<String> alike = options.stream()
                .filter(option -> squeezed(option).equalsIgnoreCase(squeezed(text)))
                .toList();
        return alike.size() == 1 ? alike.get(0) : text;
    }

    private static String squeezed(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFKC).replaceAll("\\s+", "");
    }

    /** The Accounting format shows zero as a dash with padding or a currency sign. A bare dash may as well mean "unknown". */
    static boolean isAccountingZero(Cell cell) {
        return cell.text().equals("-")
                ? cell.written().endsWith(" ")
                : (cell.text().startsWith("-") || cell.text().endsWith("-"))
                        && ACCOUNTING_ZERO.matcher(cell.text()).matches();
    }

    private Field.Reading number(Cell cell, Field field) {
        BigDecimal number = isAccountingZero(cell)
                ? BigDecimal.ZERO
                : (cell.isNumber() ? DecimalMark.POINT : mark)
                        .read(oneCurrency ? CurrencySign.without(cell.asNumber()) : cell.asNumber());
        if (number == null && !oneCurrency && CurrencySign.of(cell.text()) != null) {
            return refuse(cell, field, "an amount in a column of several currencies");
        }
        if (number == null) {
            return refuse(cell, field, "not a number written like " + mark.example());
        }
        String value = field.type()
                .spell((field.type() == FieldType.INTEGER ? number.stripTrailingZeros() : number).toPlainString());
        return value == null
                ? refuse(cell, field, "not " + field.type().expectation())
                : new Field.Reading(value, null);
    }

    private Field.Reading moment(Cell cell, Field field) {
        if (field.type().spell(cell.text()) != null) {
            return new Field.Reading(cell.text(), null);
        }
        Moment moment = Moment.read(cell.text(), order);
        if (moment == null) {
            return refuse(
                    cell,
                    field,
                    SERIAL_DATE.matcher(cell.text()).matches()
                            ? "a spreadsheet's number for a date; format the column as dates and save it again"
                            : "not a date written like %s or 2026-12-31".formatted(order.example()));
        }
        LocalTime time = requireNonNullElse(moment.time(), LocalTime.MIDNIGHT);
        if (field.type() == FieldType.DATE) {
            return time.equals(LocalTime.MIDNIGHT)
                    ? field.read(moment.date().toString())
                    : refuse(cell, field, "a date with a time of day, and the field holds only dates");
        }
        ZoneId place = moment.offset() != null ? moment.offset() : zone;
        LocalDateTime local = moment.date().atTime(time);
        List<ZoneOffset> offsets = place == null ? List.of() : place.getRules().getValidOffsets(local);
        if (offsets.size() != 1) {
            return refuse(
                    cell,
                    field,
                    place == null
                            ? "a time without an offset"
                            : "a time that the change of clocks in %s skips or repeats; add its offset"
                                    .formatted(place));
        }
        return field.read(DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(local.atOffset(offsets.get(0))));
    }

    private static Field.Reading refuse(Cell cell, Field field, String what) {
        return new Field.Reading(null, "%s is %s, which is %s".formatted(field.label(), Text.quote(cell.text()), what));
    }
}
