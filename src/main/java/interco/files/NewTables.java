package interco.files;

import interco.access.Audit;
import interco.access.Caller;
import interco.base.Refusal;
import interco.data.table.Catalog;
import interco.data.table.Field;
import interco.data.table.Table;
import interco.data.table.TableSpec;
import interco.data.write.Tables;
import interco.data.write.Writing;
import interco.db.Tx;
import interco.files.plan.Plan;
import interco.files.plan.SheetPlan;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** The tables that an import is to make. They get their references afterwards, since those may run in a circle. */
record NewTables(Plan plan) {
    void create(Writing writing, Caller caller) {
        define(writing.catalog(), (code, spec) -> Tables.define(writing, code, spec))
                .forEach(table -> Audit.change(writing.tx(), caller, "table", table.name(), null, table.spec()));
    }

    /** Only this transaction's catalog has them. */
    void suppose(Tx tx) {
        define(Catalog.of(tx), (code, spec) -> Tables.suppose(tx, code, spec));
    }

    private List<Table> define(Catalog catalog, BiFunction<String, TableSpec, Table> define) {
        plan.sheets().forEach(sheet -> refuseIfChanged(catalog, sheet));
        List<Table> planned = plan.sheets().stream()
                .filter(SheetPlan::isNew)
                .map(SheetPlan::table)
                .toList();
        List<Table> bare = planned.stream()
                .map(table -> define.apply(
                        table.code(),
                        new TableSpec(
                                table.name(),
                                table.layout().key(),
                                table.fields().stream()
                                        .map(field ->
                                                field.spec().withoutReference().with(table.ruleOf(field)))
                                        .toList())))
                .toList();
        return IntStream.range(0, planned.size())
                .mapToObj(i -> define.apply(
                        bare.get(i).code(),
                        Tables.referring(
                                catalog,
                                bare.get(i),
                                planned.get(i).fields().stream()
                                        .map(Field::spec)
                                        .toList())))
                .toList();
    }

    private static void refuseIfChanged(Catalog catalog, SheetPlan sheet) {
        Table planned = sheet.table();
        Table found = catalog.find(planned.code()).orElse(null);
        if (sheet.isNew()
                ? found != null
                : found == null || found.id() != planned.id() || !found.layout().equals(planned.layout())) {
            throw Refusal.conflict(
                    "The table %s was changed while the file was being checked, so nothing was imported. Try again."
                            .formatted(planned.name()));
        }
    }
}
