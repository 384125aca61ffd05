package interco.data.table;

import com.fasterxml.jackson.databind.JsonNode;
import interco.base.Json;
import interco.base.Text;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A field of a table. Its slot is its place in each record's values, and is never given to another field.
 *
 * @param via for a reference to a key of several fields: where each key field but one comes from
 */
public record Field(
        int slot,
        String code,
        String label,
        FieldType type,
        boolean required,
        @Nullable Integer maxLength,
        List<String> options,
        @Nullable String references,
        Map<String, TableSpec.Via> via) {
    private static final Pattern MIDNIGHT =
            Pattern.compile("(\\d{4}-\\d\\d-\\d\\d)[T ]00:00(:00(\\.0+)?)?(Z|[+-]\\d\\d(:?\\d\\d)?)?");

    /** A value in its stored spelling, or why the field can't take it. */
    public record Reading(@Nullable String value, @Nullable String problem) {}

    public Reading read(@Nullable String text) {
        if (text == null || text.isEmpty()) {
            return new Reading(null, required ? label + " is required" : null);
        }
        if (!Text.isStorable(text)) {
            return refuse("%s holds a character that can't be stored, in %s", Text.quote(text));
        }
        String value = type.spell(text);
        if (value == null) {
            return refuse("%s is %s, which is not %s", Text.quote(text), type.expectation());
        }
        if (type == FieldType.CHOICE && !options.contains(value)) {
            return refuse("%s is %s, which is not one of %s", Text.quote(text), Text.some(options));
        }
        if (maxLength != null && value.length() > maxLength && value.codePointCount(0, value.length()) > maxLength) {
            return refuse(
                    "%s is %d characters, and the most is %d: %s",
                    value.codePointCount(0, value.length()), maxLength, Text.quote(text));
        }
        return new Reading(value, null);
    }

    /** A JSON value as a text to {@link #read}. Many senders have only one kind of number, and write 12 as 12.0. */
    public @Nullable String text(JsonNode value) {
        String text = Json.text(value);
        return text != null && type == FieldType.INTEGER && value.isFloatingPointNumber()
                ? text.replaceFirst("\\.0+$", "")
                : text;
    }

    /** Many senders have no type for a date, and write one as its first moment. */
    public String withoutMidnight(String text) {
        Matcher midnight = type == FieldType.DATE ? MIDNIGHT.matcher(text) : null;
        return midnight != null && midnight.matches() ? midnight.group(1) : text;
    }

    private Reading refuse(String format, Object... rest) {
        return new Reading(
                null,
                format.formatted(
                        Stream.concat(Stream.of(label), Stream.of(rest)).toArray()));
    }

    /** An SQL expression for its value in a row of {@code record}. */
    public String sql() {
        return type.isText() ? Values.sql(Integer.toString(slot)) : Values.escapedSql(Integer.toString(slot));
    }

    /** An SQL expression to sort rows by. Text goes without regard to case, and its escapes sort as what they stand for. */
    public String sortSql() {
        String value = Values.escapedSql(Integer.toString(slot));
        return type.sql(type.isText() ? "lower(" + value + ")" : value);
    }

    public TableSpec.FieldSpec spec() {
        return new TableSpec.FieldSpec(
                code,
                label,
                type,
                required,
                maxLength,
                options.isEmpty() ? null : options,
                references,
                via.isEmpty() ? null : via);
    }

    /** A part of a key may be blank, but leaving it out must not pass for that. */
    public Reading readKeyPart(Map<Integer, @Nullable String> values) {
        return required || values.containsKey(slot)
                ? read(values.get(slot))
                : new Reading(null, label + " is part of the key, and must be given even where it is blank");
    }
}
