package interco.files.plan;

import interco.base.Fault;
import interco.data.table.Field;
import interco.data.table.Table;
import interco.files.spelling.Spelling;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How one sheet's columns become one table's fields.
 *
 * @param table for a new table, as it would be
 * @param marker the column by which an export of changes marks its rows, or -1
 * @param previousKey the column in which it has a renamed record's old key, or -1
 * @param questions what must be answered or mended before the import can run; each names the choice that would do it
 */
public record SheetPlan(
        Survey.Grid grid,
        Choices choices,
        Table table,
        boolean isNew,
        List<Binding> bindings,
        int marker,
        int previousKey,
        List<Fault> questions,
        List<String> warnings,
        List<Suspicion> doubts) {
    /**
     * What becomes of one column.
     *
     * @param field null for a column that is left out
     * @param open the choices, such as {@code decimal}, on which the column's values leave two readings
     */
    public record Binding(Survey.Column column, @Nullable Field field, Spelling spelling, Set<String> open) {}

    /** Whether the person has said how a column is written, for {@code decimal} or {@code dates}. */
    public boolean isChosen(String name, Binding binding) {
        return choices.one(name + "." + binding.column.name())
                .or(() -> choices.one(name))
                .isPresent();
    }

    public String columnOf(Field field) {
        return bindings.stream()
                .filter(binding -> binding.field != null && binding.field.slot() == field.slot())
                .map(binding -> binding.column.name())
                .findFirst()
                .orElse(field.label());
    }
}
