package interco.web.tables;

import interco.access.People;
import interco.access.Permission;
import interco.base.Refusal;
import interco.data.proposal.Deferred;
import interco.data.record.DataRecord;
import interco.data.record.Records;
import interco.data.table.Catalog;
import interco.data.table.Field;
import interco.data.table.Table;
import interco.data.write.Edits;
import interco.web.Site;
import interco.web.Visit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Editing one value within a list. These are parts of a page, for its script; without that, the record's form does the same. */
public final class CellPages {
    private static final String PATH = "/tables/{table}/records/{id}/cell/{field}";

    public record Editor(Table table, RecordForm.Input input) {}

    /** {@code waiting} is the page of the proposal or the request, where the change has become one. */
    public record Shown(
            Field field, @Nullable String value, @Nullable String waiting) {}

    private final Edits edits;

    public CellPages(Edits edits) {
        this.edits = edits;
    }

    public void register(Site site) {
        Site.Pages editing = site.needing(Permission.EDIT_RECORDS);
        editing.get(PATH, CellPages::edit);
        editing.post(PATH, visit -> visit.attempt(() -> save(visit), () -> edit(visit)));
    }

    private static Field field(Visit visit, Table table) {
        return table.field(visit.path("field")).orElseThrow(() -> Refusal.notFound("field", visit.path("field")));
    }

    private static void edit(Visit visit) {
        visit.show("records/cellEditor.jte", visit.read(tx -> {
            Table table = Catalog.of(tx).get(visit.path("table"));
            People.requireEditing(tx, visit.caller(), table.id(), table.name());
            DataRecord record = Records.get(tx, table, visit.path("id"));
            return new Editor(
                    table,
                    RecordFormPages.inputs(tx, visit, table, record, List.of(field(visit, table)))
                            .get(0));
        }));
    }

    private void save(Visit visit) {
        String waiting = null;
        try {
            edits.update(
                    visit.actor(),
                    visit.path("table"),
                    visit.path("id"),
                    visit.form().expected(),
                    table -> RecordForm.draft(visit, table));
        } catch (Deferred deferred) {
            waiting = "/%ss/%s".formatted(deferred.kind(), deferred.id());
        }
        Table table = TablePages.table(visit);
        Field field = field(visit, table);
        visit.show(
                "records/cell.jte",
                new Shown(
                        field,
                        visit.read(tx -> Records.get(tx, table, visit.path("id")))
                                .values()
                                .get(field),
                        waiting));
    }
}
