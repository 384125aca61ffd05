package interco.data.table;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import interco.base.Json;
import interco.base.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A company's table.
 *
 * @param idOffset a random number; see {@link #copyId}
 */
public record Table(long id, String code, String name, Layout layout, long idOffset) {
    public static final String KEY_SEPARATOR = "\u001f";
    public static final int LONGEST_KEY = 500;

    /** The fields. Those that were removed are kept, so that history can name them and their slots stay taken. */
    @Json.Stored(often = true)
    public record Layout(
            List<String> key,
            List<Field> fields,
            List<Field> removed,
            Control control,
            List<TableSpec.Section> sections) {
        public Layout {
            control = requireNonNullElse(control, Control.NONE);
            sections = requireNonNullElse(sections, List.of());
        }

        public Layout(List<String> key, List<Field> fields, List<Field> removed) {
            this(key, fields, removed, Control.NONE, List.of());
        }
    }

    /** One that is not stored. */
    public Table(long id, String code, String name, Layout layout) {
        this(id, code, name, layout, 0);
    }

    /**
     * The id that a copy of a record gets here, unless another record has it. Since it follows from the origin's, the index on ids
     * finds copies too, and they need none of their own.
     */
    public UUID copyId(UUID origin) {
        return shift(origin, idOffset);
    }

    /** The inverse of {@link #copyId}. */
    public UUID originOf(UUID copy) {
        return shift(copy, -idOffset);
    }

    /** Only the last 62 bits change, which in a version 7 UUID are random. */
    private static UUID shift(UUID id, long by) {
        long random = -1L >>> 2;
        long low = id.getLeastSignificantBits();
        return new UUID(id.getMostSignificantBits(), (low & ~random) | ((low + by) & random));
    }

    public List<Field> fields() {
        return layout.fields;
    }

    public Optional<Field> field(@Nullable String code) {
        for (int i = 0; i < layout.fields.size(); i++) {
            if (layout.fields.get(i).code().equals(code)) {
                return Optional.of(layout.fields.get(i));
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

    /** The key's fields, and then those of some codes that it has. */
    public List<Field> keyAnd(List<String> codes) {
        return Stream.concat(keyFields().stream(), codes.stream().flatMap(code -> field(code).stream()))
                .distinct()
                .toList();
    }

    public boolean isKey(Field field) {
        return layout.key.contains(field.code());
    }

    /** What people usually call a record by: its name or description, or else the first text outside the key. */
    public Optional<Field> caption() {
        return layout.fields.stream()
                .filter(field -> field.type() == FieldType.TEXT && !isKey(field) && field.references() == null)
                .min(Comparator.comparing(field -> !field.code().matches("name|description")));
    }

    /** What people call a record by, or nothing. */
    public String captionOf(Values values) {
        return caption().map(values::get).orElse("");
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

    /** The key that an outside system means by these texts, which are by slot. A problem completes "... is held: ". */
    public Field.Reading readKey(Map<Integer, @Nullable String> values) {
        Map<Integer, @Nullable String> parts = new HashMap<>();
        for (Field field : keyFields()) {
            Field.Reading reading = field.readKeyPart(values);
            if (reading.problem() != null) {
                return reading;
            }
            parts.put(field.slot(), reading.value());
        }
        Values key = Values.EMPTY.with(parts);
        return isSoundKey(key) && !PlainKey.of(keyOf(key)).isEmpty()
                ? new Field.Reading(keyOf(key), null)
                : new Field.Reading(
                        null,
                        "its key is blank, longer than %d characters, or holds the control character U+001F"
                                .formatted(LONGEST_KEY));
    }

    public boolean isSoundKey(Values values) {
        int length = 0;
        for (int i = 0; i < layout.key.size(); i++) {
            String part = requireNonNullElse(values.get(field(layout.key.get(i)).orElseThrow()), "");
            length += part.length();
            if (!Text.isStorable(part) || part.contains(KEY_SEPARATOR)) {
                return false;
            }
        }
        return length <= LONGEST_KEY && (length > 0 || layout.key.size() == 1);
    }

    public TableSpec spec() {
        return controlled(new TableSpec(
                name, layout.key, layout.fields.stream().map(Field::spec).toList()));
    }

    /** A spec with this table's rules, approval and sections, for one that is only meant to change its fields. */
    public TableSpec controlled(TableSpec spec) {
        List<TableSpec.FieldSpec> fields = requireNonNull(spec.fields());
        Function<List<Integer>, Optional<List<String>>> codes = slots -> Optional.of(slots.stream()
                        .map(slot -> fieldAt(slot).orElseThrow().code())
                        .filter(code -> fields.stream().anyMatch(one -> code.equals(one.code())))
                        .toList())
                .filter(kept -> !kept.isEmpty());
        return new TableSpec(
                        spec.name(),
                        spec.key(),
                        fields.stream()
                                .map(one -> field(one.code())
                                        .map(this::ruleOf)
                                        .map(one::with)
                                        .orElse(one))
                                .toList(),
                        control().approvesAll()
                                ? new TableSpec.Approval(null)
                                : codes.apply(control().approved())
                                        .map(TableSpec.Approval::new)
                                        .orElse(null),
                        codes.apply(control().duplicatesBy()).orElse(null),
                        null)
                .withSections(layout.sections.stream()
                        .flatMap(section -> codes
                                .apply(requireNonNull(section.fields()).stream()
                                        .map(code -> field(code).orElseThrow().slot())
                                        .toList())
                                .map(kept -> new TableSpec.Section(section.name(), kept))
                                .stream())
                        .toList());
    }

    public Control control() {
        return layout.control;
    }

    public @Nullable Rule ruleOf(Field field) {
        return layout.control.rules().get(field.slot());
    }

    /** Raised when this table's records or its definition change. */
    public String signal() {
        return "table " + id;
    }

    /** A key's parts, as the values of its fields by slot. */
    public Map<Integer, @Nullable String> keyValues(String key) {
        Map<Integer, @Nullable String> values = new HashMap<>();
        List<String> parts = keyParts(key);
        List<Field> fields = keyFields();
        for (int i = 0; i < fields.size(); i++) {
            values.put(fields.get(i).slot(), parts.get(i).isEmpty() ? null : parts.get(i));
        }
        return values;
    }

    /** The inverse of {@link #showKey}, for a key of several parts. */
    public static Stream<String> keysShownAs(String shown, int parts) {
        return parts == 1
                ? Stream.of(shown)
                : IntStream.iterate(shown.indexOf(" · "), at -> at >= 0, at -> shown.indexOf(" · ", at + 1))
                        .limit(parts + 2L)
                        .boxed()
                        .flatMap(at -> keysShownAs(shown.substring(at + " · ".length()), parts - 1)
                                .map(rest -> shown.substring(0, at) + KEY_SEPARATOR + rest));
    }
}
