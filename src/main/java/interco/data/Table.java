package interco.data;

import static java.util.Objects.requireNonNullElse;

import interco.base.Json;
import interco.base.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A company's table. Its record count is of active records, as of when it was read. */
public record Table(long id, String code, String name, Layout layout, long recordCount) {
    static final String KEY_SEPARATOR = "\u001f";
    public static final int LONGEST_KEY = 500;
    private static final int LARGEST_RECORD = 128 * 1024;

    /** The fields. Those that were removed are kept, so that history can name them and their slots stay taken. */
    @Json.Stored(often = true)
    public record Layout(List<String> key, List<Field> fields, List<Field> removed) {}

    public List<Field> fields() {
        return layout.fields;
    }

    public Optional<Field> field(@Nullable String code) {
        for (Field field : layout.fields) {
            if (field.code().equals(code)) {
                return Optional.of(field);
            }
        }
        return Optional.empty();
    }

    public Optional<Field> fieldAt(int slot) {
        return layout.fields.stream().filter(field -> field.slot() == slot).findFirst();
    }

    /** Every field that history may mention. */
    public List<Field> fieldsEver() {
        return Stream.concat(layout.fields.stream(), layout.removed.stream()).toList();
    }

    public List<Field> keyFields() {
        List<Field> fields = new ArrayList<>(layout.key.size());
        layout.key.forEach(code -> fields.add(field(code).orElseThrow()));
        return fields;
    }

    public boolean isKey(Field field) {
        return layout.key.contains(field.code());
    }

    /** The first text outside the key, which is usually what people call a record by. */
    public Optional<Field> caption() {
        return layout.fields.stream()
                .filter(field -> field.type() == FieldType.TEXT && !isKey(field) && field.references() == null)
                .findFirst();
    }

    public String keyOf(Values values) {
        if (layout.key.size() == 1) {
            return requireNonNullElse(values.get(field(layout.key.get(0)).orElseThrow()), "");
        }
        StringJoiner key = new StringJoiner(KEY_SEPARATOR);
        keyFields().forEach(field -> key.add(requireNonNullElse(values.get(field), "")));
        return key.toString();
    }

    public static String key(List<String> parts) {
        return String.join(KEY_SEPARATOR, parts);
    }

    public static List<String> keyParts(String key) {
        return List.of(key.split(KEY_SEPARATOR, -1));
    }

    public static String showKey(String key) {
        return key.replace(KEY_SEPARATOR, " · ");
    }

    /** "Item 1000". */
    public String title(String key) {
        return (name + " " + showKey(key)).strip();
    }

    /** What is wrong with a whole record whose values were each read by their field: by field, or null for none in particular. */
    public void checkWhole(Values values, BiConsumer<@Nullable Field, String> problem) {
        for (Field field : layout.fields) {
            if (field.required() && values.get(field) == null) {
                problem.accept(field, field.label() + " is required");
            }
        }
        if (!isSoundKey(values)) {
            problem.accept(
                    keyFields().get(0),
                    "a key can't hold the control character U+001F, or be longer than %d characters"
                            .formatted(LONGEST_KEY));
        }
        if (values.bytes() > LARGEST_RECORD) {
            problem.accept(null, "a record can't be larger than 128 kB");
        }
    }

    public boolean isSoundKey(Values values) {
        int length = 0;
        for (Field field : keyFields()) {
            String part = requireNonNullElse(values.get(field), "");
            length += part.length();
            if (!Text.isStorable(part) || part.contains(KEY_SEPARATOR)) {
                return false;
            }
        }
        return length <= LONGEST_KEY;
    }

    public TableSpec spec() {
        return new TableSpec(
                name, layout.key, layout.fields.stream().map(Field::spec).toList());
    }

    /** Raised when this table's records or its definition change. */
    public String signal() {
        return "table " + id;
    }
}
