package interco.web.files;

import static java.util.Objects.requireNonNull;

import interco.data.table.Field;
import interco.files.plan.SheetPlan;
import interco.web.Option;
import java.util.List;

/** For a new table from a package, the template's fields that a column can be. */
public final class TemplateFields {
    private TemplateFields() {}

    public static List<Option> of(SheetPlan sheet) {
        return sheet.grid()
                .sheet()
                .template()
                .filter(template -> sheet.isNew())
                .map(template -> Option.all(
                        template.fields(),
                        field -> requireNonNull(field.code()),
                        field -> requireNonNull(field.label())))
                .orElse(List.of());
    }

    /** Empty where the column becomes a field of its own. */
    static String chosen(SheetPlan sheet, SheetPlan.Binding binding) {
        Field field = binding.field();
        return field != null
                        && of(sheet).stream().anyMatch(option -> option.value().equals(field.code()))
                ? field.code()
                : "";
    }
}
