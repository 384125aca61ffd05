package interco.data.table;

import static java.util.Objects.requireNonNullElse;

import interco.base.Codes;
import interco.base.Faults;
import interco.base.Text;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks a table's spec, and gives each of its fields a slot. */
public final class Layouts {
    public static final int MOST_FIELDS = 500;
    private static final int MOST_KEY_FIELDS = 10;
    private static final int MOST_OPTIONS = 1000;
    private static final Pattern FIELD_CODE = Pattern.compile("[A-Za-z0-9_-]{1," + Codes.LONGEST + "}");

    private Layouts() {}

    /** A field keeps its slot for as long as it keeps its code. */
    public static Table.Layout of(TableSpec spec, @Nullable Table present, Faults faults) {
        List<TableSpec.FieldSpec> specs = requireNonNullElse(spec.fields(), List.of());
        List<String> key = requireNonNullElse(spec.key(), List.of());
        if (specs.isEmpty() || specs.size() > MOST_FIELDS) {
            faults.add("fields", "A table needs 1 to %d fields, and this has %d.".formatted(MOST_FIELDS, specs.size()));
            return new Table.Layout(List.of(), List.of(), List.of());
        }
        int nextSlot = present == null ? 0 : present.fieldsEver().size();
        Map<String, Field> fields = new LinkedHashMap<>();
        Set<String> labels = new HashSet<>();
        for (int i = 0; i < specs.size(); i++) {
            String at = "fields[" + i + "]";
            Field known =
                    present == null ? null : present.field(specs.get(i).code()).orElse(null);
            Field field = field(specs.get(i), known == null ? nextSlot++ : known.slot(), key, at, faults);
            if (fields.putIfAbsent(field.code(), field) != null) {
                faults.add(at + ".code", "Two fields have the code %s.".formatted(Text.quote(field.code())));
            } else if (!labels.add(field.label()) && !field.label().isEmpty()) {
                faults.add(at + ".label", "Two fields are called %s.".formatted(Text.quote(field.label())));
            }
        }
        if (key.isEmpty() || key.size() > MOST_KEY_FIELDS || Set.copyOf(key).size() < key.size()) {
            faults.add("key", "The key must be 1 to %d different fields.".formatted(MOST_KEY_FIELDS));
        }
        key.stream()
                .filter(code -> !fields.containsKey(code))
                .forEach(code ->
                        faults.add("key", "The key names %s, which is not a field.".formatted(Text.quote(code))));
        List<Field> removed = present == null
                ? List.of()
                : Stream.concat(
                                present.layout().removed().stream(),
                                present.fields().stream().filter(field -> !fields.containsKey(field.code())))
                        .toList();
        return new Table.Layout(
                List.copyOf(key),
                List.copyOf(fields.values()),
                removed,
                Control.of(spec, List.copyOf(fields.values()), faults),
                sections(spec, fields.keySet(), faults));
    }

    private static List<TableSpec.Section> sections(TableSpec spec, Set<String> codes, Faults faults) {
        Set<String> free = new HashSet<>(codes);
        List<TableSpec.Section> sections = new ArrayList<>();
        for (TableSpec.Section section : requireNonNullElse(spec.sections(), List.<TableSpec.Section>of())) {
            String at = "sections[" + sections.size() + "]";
            List<String> own = requireNonNullElse(section.fields(), List.of());
            if (own.isEmpty() || !own.stream().allMatch(free::remove)) {
                faults.add(
                        at + ".fields", "A section needs some of the table's fields, and a field can be in only one.");
            }
            sections.add(new TableSpec.Section(faults.name(at + ".name", section.name()), List.copyOf(own)));
        }
        return sections;
    }

    private static Field field(TableSpec.FieldSpec spec, int slot, List<String> key, String at, Faults faults) {
        String code = requireNonNullElse(spec.code(), "");
        if (!FIELD_CODE.matcher(code).matches()) {
            faults.add(
                    at + ".code",
                    "%s can't be a field's code: use 1 to %d letters, digits, - and _."
                            .formatted(Text.quote(code), Codes.LONGEST));
        }
        String label = faults.name(at + ".label", requireNonNullElse(spec.label(), code));
        if (spec.type() == null) {
            faults.add(at + ".type", label + " needs a type.");
        }
        FieldType type = requireNonNullElse(spec.type(), FieldType.TEXT);
        if (spec.maxLength() != null && (type != FieldType.TEXT || spec.maxLength() < 1)) {
            faults.add(
                    at + ".maxLength",
                    label
                            + (type == FieldType.TEXT
                                    ? " must allow at least 1 character."
                                    : " can't have a length, since it is not text."));
        }
        List<String> options = requireNonNullElse(spec.options(), List.of());
        if ((type == FieldType.CHOICE) == options.isEmpty()) {
            faults.add(
                    at + ".options",
                    label
                            + (options.isEmpty()
                                    ? " is a choice, and needs options."
                                    : " can't have options, since it is not a choice."));
        } else if (options.size() > MOST_OPTIONS
                || Set.copyOf(options).size() < options.size()
                || options.stream().anyMatch(option -> option.isBlank() || !Text.isOneLine(option))) {
            faults.add(
                    at + ".options",
                    "%s can have up to %s options, each different and none blank."
                            .formatted(label, Text.number(MOST_OPTIONS)));
        }
        Map<String, TableSpec.Via> via = requireNonNullElse(spec.via(), Map.of());
        if (spec.references() == null && !via.isEmpty()) {
            faults.add(at + ".via", label + " refers to no table, so it can't have \"via\".");
        }
        return new Field(
                slot,
                code,
                label,
                type,
                key.equals(List.of(code)) || Boolean.TRUE.equals(spec.required()),
                spec.maxLength(),
                List.copyOf(options),
                spec.references(),
                new TreeMap<>(via));
    }

    /** Why a field's reference can't work, if it can't. */
    public static Optional<String> referenceProblem(Catalog catalog, Table from, Field field) {
        if (field.references() == null) {
            return Optional.empty();
        }
        Table to = catalog.find(field.references()).orElse(null);
        if (to == null) {
            return Optional.of("%s refers to the table %s, which doesn't exist."
                    .formatted(field.label(), Text.quote(field.references())));
        }
        List<Field> open = to.keyFields().stream()
                .filter(key -> !field.via().containsKey(key.code()))
                .toList();
        if (open.size() != 1 || field.via().size() != to.keyFields().size() - 1) {
            return Optional.of(
                    "%s refers to %s, whose key is %s. It gives one of those, and each other one needs a constant or a field."
                            .formatted(
                                    field.label(),
                                    to.name(),
                                    Text.some(to.keyFields().stream()
                                            .map(Field::label)
                                            .toList())));
        }
        for (Field key : to.keyFields()) {
            TableSpec.Via via = field.via().get(key.code());
            Field giver = via == null
                    ? field
                    : from.field(via.field())
                            .filter(sibling -> sibling.slot() != field.slot())
                            .orElse(null);
            boolean fits = (via != null && via.constant() != null)
                    ? via.field() == null
                            && Text.isOneLine(via.constant())
                            && via.constant().equals(key.read(via.constant()).value())
                    : giver != null
                            && (giver.type() == key.type()
                                    || (giver.type().isText() && key.type().isText()));
            if (!fits) {
                return Optional.of("%s can't refer to %s: its key field %s needs one field or constant of the type %s."
                        .formatted(field.label(), to.name(), key.label(), Text.word(key.type())));
            }
        }
        return Optional.empty();
    }
}
