package interco.files.plan;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import interco.base.Text;
import interco.data.table.Field;
import interco.data.table.Table;
import interco.data.write.Templates;
import interco.files.read.HeaderFinder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Finds the fields of an existing table for a sheet's columns, by the surest sign first. */
final class Matching {
    private final Survey.Grid grid;
    private final List<Survey.Column> columns;
    private final Table table;
    private final Choices choices;
    private final Plan.Notes notes;
    private final Map<Integer, Field> fields = new HashMap<>();
    private final Set<Integer> settled = new HashSet<>();
    private final Map<String, Field> byName = new HashMap<>();

    Matching(Survey.Grid grid, List<Survey.Column> columns, Table table, Choices choices, Plan.Notes notes) {
        this.grid = grid;
        this.columns = columns;
        this.table = table;
        this.choices = choices;
        this.notes = notes;
        table.fields().forEach(field -> byName.put(field.label(), field));
        table.fields()
                .forEach(field -> List.of(
                                field.code(), HeaderFinder.loosely(field.label()), HeaderFinder.loosely(field.code()))
                        .forEach(name -> byName.putIfAbsent(name, field)));
    }

    Plan.Mapping match(Memory memory) {
        columns.forEach(this::takeChosen);
        if (grid.headerRow() == Survey.Grid.NO_HEADER) {
            byPosition();
        } else {
            // A header such as Name may mean another field in an ERP's files, but not in the table's own export.
            if (!isHeadedBy(Field::label) && !isHeadedBy(Field::code)) {
                recall(memory);
            }
            pair(Survey.Column::header, Field::label, false);
            pair(Survey.Column::header, Field::code, false);
            pair(Survey.Column::header, Field::label, true);
            pair(Survey.Column::header, Field::code, true);
            byAlias();
        }
        List<String> keyless = table.keyFields().stream()
                .filter(field -> !fields.containsValue(field))
                .map(field -> Text.quote(field.label()))
                .toList();
        // A JSON file without records has no columns either.
        if (!keyless.isEmpty() && !grid.columns().isEmpty()) {
            notes.ask(
                    "key",
                    "No column names the key of %s, %s. %s"
                            .formatted(
                                    table.name(),
                                    Text.some(keyless),
                                    grid.headerRow() == Survey.Grid.NO_HEADER
                                            ? "The file seems to have no header: match its columns to fields, or say that it has none (headerRow=none) to take them in the order of the fields."
                                            : "The file's columns are %s. Rename one, or match it to the key (column.HEADER=FIELD)."
                                                    .formatted(Text.some(columns.stream()
                                                            .map(column -> Text.quote(column.name()))
                                                            .toList()))));
        }
        List<String> unmatched = columns.stream()
                .filter(column -> !fields.containsKey(column.index()))
                .map(column -> Text.quote(column.name()))
                .toList();
        if (!unmatched.isEmpty()) {
            notes.warn("Not imported, since no field of %s is matched: the column%s %s."
                    .formatted(table.name(), unmatched.size() == 1 ? "" : "s", String.join(", ", unmatched)));
        }
        List<String> missing = table.fields().stream()
                .filter(field -> !fields.containsValue(field))
                .map(field -> Text.quote(field.label()))
                .toList();
        if (!missing.isEmpty()) {
            notes.warn("%s, for want of a column in the file: %s."
                    .formatted(
                            choices.mode() == Choices.Mode.COMPARE ? "Not compared" : "Left unchanged",
                            Text.some(missing)));
        }
        return new Plan.Mapping(table, fields);
    }

    private boolean isHeadedBy(Function<Field, String> name) {
        return columns.stream()
                .map(Survey.Column::header)
                .toList()
                .equals(table.fields().stream().map(name).toList());
    }

    private void recall(Memory memory) {
        List<Survey.Column> open = columns.stream()
                .filter(column -> !settled.contains(column.index()))
                .toList();
        Map<Integer, String> remembered = new HashMap<>();
        Map<String, List<Survey.Column>> namers = new HashMap<>();
        for (Survey.Column column : open) {
            String code = memory.fields().get(HeaderFinder.loosely(column.name()));
            if (code != null) {
                remembered.put(column.index(), code);
            }
            ownField(column)
                    .filter(field -> code == null || code.equals(field.code()))
                    .ifPresent(field -> namers.computeIfAbsent(field.code(), unseen -> new ArrayList<>())
                            .add(column));
        }
        // A column that bears a field's own name has a better claim than one that stood in for it last time.
        remembered
                .entrySet()
                .removeIf(match -> namers.containsKey(match.getValue())
                        && namers.get(match.getValue()).stream().noneMatch(column -> column.index() == match.getKey()));
        pair(column -> remembered.getOrDefault(column.index(), "?"), Field::code, false);
        for (Survey.Column column : open) {
            Field field = fields.get(column.index());
            if (field != null || "".equals(remembered.get(column.index()))) {
                settled.add(column.index());
                ownField(column)
                        .filter(own -> !own.equals(field))
                        .ifPresent(own -> notes.warn("As chosen last time, the column %s is %s, though it names %s."
                                .formatted(
                                        Text.quote(column.name()),
                                        field == null ? "left out" : "read into " + field.label(),
                                        own.label())));
            }
        }
    }

    /** The field that a header names by itself. */
    private Optional<Field> ownField(Survey.Column column) {
        return Optional.ofNullable(
                byName.getOrDefault(column.header(), byName.get(HeaderFinder.loosely(column.header()))));
    }

    /** Business Central's US edition has captions of its own for some of a template's fields. */
    private void byAlias() {
        Map<String, String> aliases = grid.sheet()
                .template()
                .or(() -> Templates.all().stream()
                        .filter(template -> template.code().equals(table.code()))
                        .findFirst())
                .map(Templates.Template::aliases)
                .orElse(Map.of());
        List<Survey.Column> open = columns.stream()
                .filter(column -> !settled.contains(column.index()))
                .toList();
        pair(Survey.Column::header, field -> aliases.getOrDefault(field.code(), field.label()), true);
        List<String> matched = open.stream()
                .filter(column -> fields.containsKey(column.index()))
                .map(column -> Text.quote(column.name()) + " as "
                        + requireNonNull(fields.get(column.index())).label())
                .toList();
        if (!matched.isEmpty()) {
            notes.warn("Matched by Business Central's other captions: %s.".formatted(String.join(", ", matched)));
        }
    }

    private void takeChosen(Survey.Column column) {
        String choice = "column." + column.name();
        if (!choices.given().containsKey(choice)) {
            return;
        }
        settled.add(column.index());
        choices.one(choice).ifPresent(code -> {
            Field field = table.field(code).orElse(null);
            if (field == null) {
                notes.ask(choice, "%s has no field with the code %s.".formatted(table.name(), Text.quote(code)));
            } else if (fields.containsValue(field)) {
                notes.ask(choice, "Two columns are matched to %s. Leave one out.".formatted(field.label()));
            } else {
                fields.put(column.index(), field);
            }
        });
    }

    /** Only when asked to: a header that was not recognised looks no different from data in the wrong order. */
    private void byPosition() {
        if (choices.one("headerRow").isPresent() && settled.isEmpty()) {
            int first = columns.isEmpty() ? 0 : columns.get(0).index();
            columns.stream()
                    .filter(column -> column.index() - first < table.fields().size())
                    .forEach(column -> fields.put(column.index(), table.fields().get(column.index() - first)));
        }
    }

    private void pair(Function<Survey.Column, String> ofColumn, Function<Field, String> ofField, boolean loosely) {
        UnaryOperator<String> form = loosely ? HeaderFinder::loosely : UnaryOperator.identity();
        Map<String, List<Field>> free = table.fields().stream()
                .filter(field -> !fields.containsValue(field))
                .collect(Collectors.groupingBy(field -> form.apply(ofField.apply(field))));
        columns.stream()
                .filter(column -> !settled.contains(column.index()))
                .collect(Collectors.groupingBy(
                        column -> form.apply(ofColumn.apply(column)), LinkedHashMap::new, Collectors.toList()))
                .forEach((name, rivals) -> {
                    List<Field> named = free.getOrDefault(name, List.of());
                    if (named.isEmpty()) {
                        return;
                    }
                    Survey.Column first = rivals.get(0);
                    rivals.forEach(column -> settled.add(column.index()));
                    if (rivals.size() == 1 && named.size() == 1) {
                        fields.put(first.index(), named.get(0));
                    } else {
                        notes.ask(
                                "column." + first.name(),
                                "It is not clear which column is for which field: %s could be for %s. Match them (column.HEADER=FIELD)."
                                        .formatted(
                                                rivals.stream()
                                                        .map(column -> Text.quote(column.name()))
                                                        .collect(joining(" and ")),
                                                named.stream().map(Field::label).collect(joining(" or "))));
                    }
                });
    }
}
