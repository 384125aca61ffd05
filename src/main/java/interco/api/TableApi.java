package interco.api;

import static java.util.Objects.requireNonNullElse;

import interco.access.Permission;
import interco.base.Expected;
import interco.base.Saved;
import interco.data.record.RecordCounts;
import interco.data.table.Catalog;
import interco.data.table.Table;
import interco.data.table.TableSpec;
import interco.data.write.Tables;
import interco.data.write.Templates;
import interco.db.Tx;
import interco.http.Parameters;
import io.javalin.http.HttpStatus;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Tables, and the templates that they can start from. */
public final class TableApi extends SetupRoutes<Table, TableSpec> {
    private record FromTemplates(@Nullable List<String> templates) {}

    private final Tables tables;
    private final Templates templates;

    public TableApi(Tables tables, Templates templates) {
        super("/tables", "table", TableSpec.class, Permission.DESIGN_TABLES);
        this.tables = tables;
        this.templates = templates;
    }

    @Override
    public void register(Api api) {
        super.register(api);
        api.get("/templates", call -> call.page().of(Templates.all(), Templates.Template::code));
        api.needing(Permission.DESIGN_TABLES)
                .post(
                        "/tables",
                        call -> call.reply(
                                HttpStatus.CREATED,
                                Map.of(
                                        "tables",
                                        templates
                                                .create(
                                                        call.actor(),
                                                        requireNonNullElse(
                                                                call.body(FromTemplates.class).templates, List.of()))
                                                .stream()
                                                .map(Table::code)
                                                .toList())));
    }

    @Override
    List<Table> all(Tx tx) {
        return Catalog.of(tx).all();
    }

    @Override
    Table get(Tx tx, String code) {
        return Catalog.of(tx).get(code);
    }

    @Override
    String code(Table table) {
        return table.code();
    }

    @Override
    TableSpec spec(Tx tx, Table table) {
        return table.spec();
    }

    @Override
    Object readOnly(Tx tx, Table table) {
        return Map.of("recordCount", RecordCounts.of(tx).in(table));
    }

    @Override
    Saved<Table> put(ApiCall call, String code, TableSpec spec, Expected expected) {
        return tables.put(call.actor(), code, spec, expected, Parameters.flag(call.ctx(), "discard"));
    }

    @Override
    void delete(ApiCall call, String code) {
        tables.delete(call.actor(), code, call.expected(), Parameters.flag(call.ctx(), "discard"));
    }
}
