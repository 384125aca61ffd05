package interco.files.plan;

import static java.util.Objects.requireNonNull;

import interco.base.Text;
import interco.data.table.TableSpec;
import interco.data.write.Templates;
import interco.doubt.Doubt;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds which columns of a package's sheet are the fields of its table's template. */
final class TemplateColumns {
    private TemplateColumns() {}

    /** By the columns' indexes. The sheet is known by its table's id, but its captions are in the language of whoever exported it. */
    static Map<Integer, TableSpec.FieldSpec> match(
            Survey.Grid grid, List<Survey.Column> columns, Choices choices, Plan.Notes notes) {
        Templates.Template template = grid.sheet().template().orElse(null);
        Map<Integer, TableSpec.FieldSpec> matched = new HashMap<>();
        if (template == null) {
            return matched;
        }
        List<Survey.Column> open = new ArrayList<>(columns);
        open.removeIf(column -> takeChosen(template, column, choices, matched, notes));
        boolean anyChosen = matched.values().stream()
                .anyMatch(field -> !requireNonNull(template.table().key()).contains(field.code()));
        for (TableSpec.FieldSpec field : template.fields()) {
            Survey.Column.named(open, requireNonNull(field.label()))
                    .or(() -> Optional.ofNullable(template.aliases().get(field.code()))
                            .flatMap(alias -> Survey.Column.named(open, alias)))
                    .filter(column -> !matched.containsValue(field))
                    .ifPresent(column -> matched.put(column.index(), field));
        }
        List<String> key = requireNonNull(template.table().key());
        boolean keyNamed = matched.values().stream()
                .map(TableSpec.FieldSpec::code)
                .toList()
                .containsAll(key);
        // Business Central puts the key first.
        for (int i = 0; !keyNamed && i < Math.min(key.size(), columns.size()); i++) {
            TableSpec.FieldSpec part = field(template, key.get(i)).orElseThrow();
            if (open.contains(columns.get(i)) && !matched.containsValue(part)) {
                matched.putIfAbsent(columns.get(i).index(), part);
            }
        }
        List<String> unknown = open.stream()
                .filter(column -> !matched.containsKey(column.index()))
                .map(Survey.Column::name)
                .toList();
        boolean foreign = !keyNamed
                || !Text.fold(requireNonNull(grid.sheet().source()).name()).equals(Text.fold(template.name()))
                || unknown.stream().anyMatch(name -> name.chars().anyMatch(c -> c > 0x7f && Character.isLetter(c)));
        if (foreign
                && !anyChosen
                && !unknown.isEmpty()
                && 2 * matched.size() < template.fields().size()) {
            notes.doubt(
                    Doubt.CAPTIONS,
                    "The sheet is Business Central's %s, but %s would get none of the template's field codes and references. Say which column is which field (column.HEADER=FIELD)"
                            .formatted(
                                    template.name(),
                                    Text.some(unknown.stream().map(Text::quote).toList())));
        }
        return matched;
    }

    private static boolean takeChosen(
            Templates.Template template,
            Survey.Column column,
            Choices choices,
            Map<Integer, TableSpec.FieldSpec> matched,
            Plan.Notes notes) {
        String choice = "column." + column.name();
        choices.one(choice).ifPresent(code -> {
            TableSpec.FieldSpec field = field(template, code).orElse(null);
            if (field == null) {
                notes.ask(
                        choice,
                        "The template %s has no field with the code %s.".formatted(template.name(), Text.quote(code)));
            } else if (matched.containsValue(field)) {
                notes.ask(choice, "Two columns are matched to %s. Choose one.".formatted(field.label()));
            } else {
                matched.put(column.index(), field);
            }
        });
        return choices.given().containsKey(choice);
    }

    private static Optional<TableSpec.FieldSpec> field(Templates.Template template, String code) {
        return template.fields().stream()
                .filter(field -> code.equals(field.code()))
                .findFirst();
    }
}
