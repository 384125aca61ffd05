package interco.data.table;

import java.time.OffsetDateTime;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * The order of a table's keys. Most sort as they are spelled, but 10 must come after 9, and a time goes by its instant. Such a key is
 * stored a second time, in a spelling that does sort, so that a list can follow an index.
 */
public record KeyOrder(List<FieldType> types) {
    /** Numbers begin with a character that lies above this one by their whole digits, or if negative below it. */
    private static final char ZERO_DIGITS = 'P';

    /** It sorts after every digit, and after the beginning of every number. */
    private static final char LAST = '~';

    /** Makes the seconds since 1970 positive from the year 1 on. */
    private static final long SECONDS_SHIFT = 63_000_000_000L;

    public static KeyOrder of(Table table) {
        return new KeyOrder(table.keyFields().stream().map(Field::type).toList());
    }

    boolean isAsSpelled() {
        return types.stream().noneMatch(type -> type.isNumber() || type == FieldType.DATETIME);
    }

    /** Whether keys of the same values are stored alike under both. */
    public boolean agreesWith(KeyOrder other) {
        return equals(other) || (isAsSpelled() && other.isAsSpelled());
    }

    /** The column of {@code record} that sorts. */
    public String column() {
        return isAsSpelled() ? "key" : "sort_key";
    }

    /** Different keys get different ones. Null where none is needed. */
    @Nullable
    public String sortKey(@Nullable String key) {
        if (key == null || isAsSpelled()) {
            return null;
        }
        StringJoiner sortKey = new StringJoiner(Table.KEY_SEPARATOR);
        List<String> parts = Table.keyParts(key);
        for (int i = 0; i < parts.size(); i++) {
            sortKey.add(respell(i < types.size() ? types.get(i) : FieldType.TEXT, parts.get(i)));
        }
        return sortKey.toString();
    }

    /** What is no value of its type goes last, rather than fail a write. */
    private static String respell(FieldType type, String value) {
        if (!type.isNumber() && type != FieldType.DATETIME) {
            return value;
        }
        return !value.equals(type.spell(value)) ? LAST + value : type.isNumber() ? number(value) : time(value);
    }

    private static String number(String value) {
        boolean negative = value.startsWith("-");
        String size = negative ? value.substring(1) : value;
        int wholeDigits = size.contains(".") ? size.indexOf('.') : size.length();
        String digits = size.replace(".", "");
        if (!negative) {
            return (char) (ZERO_DIGITS + wholeDigits) + digits;
        }
        StringBuilder reversed = new StringBuilder().append((char) (ZERO_DIGITS - wholeDigits));
        digits.chars().forEach(digit -> reversed.append((char) ('9' - digit + '0')));
        return reversed.append(LAST).toString();
    }

    private static String time(String value) {
        OffsetDateTime time = OffsetDateTime.parse(value);
        return String.format(Locale.ROOT, "%012d%09d%s", time.toEpochSecond() + SECONDS_SHIFT, time.getNano(), value);
    }
}
