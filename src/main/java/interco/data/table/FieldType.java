package interco.data.table;

import interco.base.Text;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.Arrays;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a field holds. Every value is kept as text, in the one spelling that its type gives it. */
public enum FieldType {
    TEXT("Text"),
    INTEGER("Whole number"),
    DECIMAL("Decimal number"),
    BOOLEAN("Yes or no"),
    DATE("Date"),
    DATETIME("Date and time"),
    CHOICE("Choice");

    public static final int MOST_DIGITS = 38;
    private static final long LARGEST_INTEGER = (1L << 53) - 1;
    private static final Pattern INTEGER_FORM = Pattern.compile("[+-]?\\d{1,18}");
    private static final Pattern DECIMAL_FORM = Pattern.compile("[+-]?(\\d{1,60}(\\.\\d{0,60})?|\\.\\d{1,60})");
    private static final Pattern DATE_FORM = Pattern.compile("(?!0000)\\d{4}-\\d\\d-\\d\\d");
    private static final Pattern DATETIME_FORM =
            Pattern.compile(DATE_FORM + "T\\d\\d:\\d\\d(:\\d\\d(\\.\\d{1,9})?)?(Z|[+-](0\\d|1[0-4]):\\d\\d)");

    private final String label;

    FieldType(String label) {
        this.label = label;
    }

    public String label() {
        return label;
    }

    public boolean isText() {
        return this == TEXT || this == CHOICE;
    }

    public boolean isNumber() {
        return this == INTEGER || this == DECIMAL;
    }

    /** The stored spelling of a text, or null if it is no value of this type. A decimal keeps its scale. */
    public @Nullable String spell(String text) {
        if (isNumber() && isPlainNumber(text)) {
            return text;
        }
        try {
            return switch (this) {
                case TEXT, CHOICE -> text;
                case INTEGER ->
                    INTEGER_FORM.matcher(text).matches() && Math.abs(Long.parseLong(text)) <= LARGEST_INTEGER
                            ? Long.toString(Long.parseLong(text))
                            : null;
                case DECIMAL -> DECIMAL_FORM.matcher(text).matches() ? decimal(new BigDecimal(text)) : null;
                case BOOLEAN -> text.equals("true") || text.equals("false") ? text : null;
                case DATE -> isDate(text) ? text : null;
                case DATETIME ->
                    DATETIME_FORM.matcher(text).matches()
                                    && OffsetDateTime.parse(text).getYear() > 0
                            ? text
                            : null;
            };
        } catch (DateTimeException e) {
            return null;
        }
    }

    /** Most numbers are short, unsigned and in their stored spelling already, which takes no pattern to see. */
    private boolean isPlainNumber(String text) {
        int point = this == DECIMAL ? text.indexOf('.') : -1;
        int whole = point < 0 ? text.length() : point;
        return text.length() < 16
                && isDigits(text, 0, whole)
                && (whole == 1 || text.charAt(0) != '0')
                && (point < 0 || isDigits(text, point + 1, text.length()));
    }

    private static boolean isDate(String text) {
        return text.length() == 10
                && text.charAt(4) == '-'
                && text.charAt(7) == '-'
                && isDigits(text, 0, 4)
                && isDigits(text, 5, 7)
                && isDigits(text, 8, 10)
                && LocalDate.of(
                                        Integer.parseInt(text, 0, 4, 10),
                                        Integer.parseInt(text, 5, 7, 10),
                                        Integer.parseInt(text, 8, 10, 10))
                                .getYear()
                        > 0;
    }

    private static boolean isDigits(String text, int start, int end) {
        for (int i = start; i < end; i++) {
            if (text.charAt(i) < '0' || text.charAt(i) > '9') {
                return false;
            }
        }
        return start < end;
    }

    private static @Nullable String decimal(BigDecimal number) {
        return Math.max(number.precision(), number.scale()) <= MOST_DIGITS ? number.toPlainString() : null;
    }

    /** Completes "... is not ...". */
    public String expectation() {
        return switch (this) {
            case TEXT, CHOICE -> "text";
            case INTEGER -> "a whole number within ±" + Text.number(LARGEST_INTEGER);
            case DECIMAL -> "a number such as 1234.50, of up to " + MOST_DIGITS + " digits";
            case BOOLEAN -> "true or false";
            case DATE -> "a date such as 2026-12-31";
            case DATETIME -> "a date and time with its offset, such as 2026-12-31T23:59:00+01:00";
        };
    }

    /** Orders two stored values. Text goes by code point, as PostgreSQL's "C" collation does. */
    public int compare(String one, String other) {
        return switch (this) {
            case INTEGER, DECIMAL -> new BigDecimal(one).compareTo(new BigDecimal(other));
            case DATETIME ->
                OffsetDateTime.parse(one)
                        .toInstant()
                        .compareTo(OffsetDateTime.parse(other).toInstant());
            case TEXT, CHOICE, BOOLEAN, DATE ->
                Arrays.compare(one.codePoints().toArray(), other.codePoints().toArray());
        };
    }

    /** A stored value as JSON has it. History may hold a value from before its field had this type: that stays text. */
    public @Nullable Object toJson(@Nullable String value) {
        if (value == null || (this != INTEGER && this != BOOLEAN) || !value.equals(spell(value))) {
            return value;
        }
        return this == INTEGER ? (Object) Long.valueOf(value) : (Object) Boolean.valueOf(value);
    }

    /** Whether some values of another type can be values of this one. */
    public boolean canTake(FieldType other) {
        return this == other || isText() || other.isText() || (isNumber() && other.isNumber());
    }

    /** Wraps an SQL expression for a stored value, so that it compares as {@link #compare} does. */
    public String sql(String text) {
        return switch (this) {
            case INTEGER, DECIMAL -> "cast(" + text + " as numeric)";
            case DATETIME -> "cast(" + text + " as timestamptz)";
            case TEXT, CHOICE, BOOLEAN, DATE -> "(" + text + " collate \"C\")";
        };
    }
}
