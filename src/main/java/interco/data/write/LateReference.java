package interco.data.write;

import interco.access.Audit;
import interco.access.Caller;
import interco.base.Refusal;
import interco.data.table.Catalog;
import interco.data.table.Field;
import interco.data.table.Layouts;
import interco.data.table.Table;
import interco.data.table.TableSpec;
import interco.data.table.TableUse;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** A reference that a template's field would have got, had the other table been there first. */
public record LateReference(Table from, Field field, Table to) {
    public static List<LateReference> all(Catalog catalog) {
        return catalog.all().stream()
                .flatMap(from -> Templates.find(from.code()).stream()
                        .flatMap(template -> template.fields().stream())
                        // Which dimensions are the global ones differs from company to company.
                        .filter(spec -> spec.via() == null)
                        .flatMap(spec -> from
                                .field(spec.code())
                                .filter(field -> field.references() == null)
                                .flatMap(field ->
                                        catalog.find(spec.references()).map(to -> new LateReference(from, field, to)))
                                .stream()))
                .filter(late -> Layouts.referenceProblem(catalog, late.from, late.referring())
                        .isEmpty())
                .toList();
    }

    /**
     * Adds those to tables that have just been made, and returns the ones that are left to a person: where records have values that
     * the new table lacks, or where a subscription or a source fills the field, whose records would then be held.
     */
    public static List<LateReference> addThoseTo(Writing writing, Caller caller, Collection<String> newTables) {
        List<LateReference> left = new ArrayList<>();
        for (LateReference late : all(writing.catalog())) {
            if (newTables.contains(late.to.code()) && !late.tryAdd(writing, caller)) {
                left.add(late);
            }
        }
        return left;
    }

    private boolean tryAdd(Writing writing, Caller caller) {
        if (TableUse.of(writing.tx(), from).stream().anyMatch(TableUse::feeds)) {
            return false;
        }
        try {
            add(writing, caller);
            return true;
        } catch (Refusal broken) {
            return false;
        }
    }

    void add(Writing writing, Caller caller) {
        Table table = writing.catalog().get(from.code());
        Table referring = Tables.define(
                writing,
                table.code(),
                new TableSpec(
                        table.name(),
                        table.layout().key(),
                        table.fields().stream()
                                .map(other -> (other.slot() == field.slot() ? referring() : other).spec())
                                .toList()));
        Audit.change(writing.tx(), caller, "table", table.name(), table.spec(), referring.spec());
    }

    private Field referring() {
        return new Field(
                field.slot(),
                field.code(),
                field.label(),
                field.type(),
                field.required(),
                field.maxLength(),
                field.options(),
                to.code(),
                Map.of());
    }

    public String describe() {
        return "%s in %s does not refer to %s yet, so it won't follow a rename there."
                .formatted(field.label(), from.name(), to.name());
    }
}
