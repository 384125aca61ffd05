package interco.web.tables;

import interco.access.People;
import interco.access.Permission;
import interco.base.Refusal;
import interco.data.record.DataRecord;
import interco.data.record.Records;
import interco.data.record.Source;
import interco.data.table.Catalog;
import interco.data.table.Field;
import interco.data.table.Table;
import interco.data.table.Values;
import interco.data.write.Edits;
import interco.data.write.Ownership;
import interco.data.write.Validation;
import interco.db.Tx;
import interco.quality.Duplicates;
import interco.request.Asking;
import interco.web.Form;
import interco.web.Site;
import interco.web.Visit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Creating and editing a record. */
public final class RecordFormPages {
    /** The record is null while it is new, and may then be like some that exist. */
    public record Model(
            Table table, @Nullable DataRecord record, List<RecordForm.Input> inputs, List<DataRecord> alike) {}

    private final Edits edits;

    public RecordFormPages(Edits edits) {
        this.edits = edits;
    }

    public void register(Site site) {
        Site.Pages editing = site.needing(Permission.EDIT_RECORDS);
        editing.get("/tables/{table}/new-record", visit -> {
            Table table = TablePages.table(visit);
            visit.query("copy")
                    .ifPresent(id -> RecordForm.copy(visit, table, visit.read(tx -> Records.get(tx, table, id))));
            show(visit, false, List.of());
        });
        editing.post(
                "/tables/{table}/new-record",
                visit -> visit.attempt(() -> create(visit), () -> show(visit, false, List.of())));
        editing.get("/tables/{table}/records/{id}/edit", visit -> show(visit, true, List.of()));
        editing.post(
                "/tables/{table}/records/{id}/edit",
                visit -> visit.attempt(
                        () -> saved(
                                visit,
                                edits.update(
                                        visit.intending(),
                                        visit.path("table"),
                                        visit.path("id"),
                                        visit.form().expected(),
                                        table -> RecordForm.draft(visit, table))),
                        () -> show(visit, !offerAsNew(visit), List.of())));
    }

    private void create(Visit visit) {
        Form form = visit.form();
        Table shown = TablePages.table(visit);
        List<DataRecord> alike = form.has("anyway")
                ? List.of()
                : visit.read(tx -> Duplicates.like(
                        tx,
                        shown,
                        Values.EMPTY.with(Validation.spell(
                                        shown, RecordForm.draft(visit, shown).values())
                                .values())));
        if (alike.isEmpty()) {
            saved(visit, edits.create(visit.intending(), shown.code(), table -> RecordForm.draft(visit, table)));
        } else {
            show(visit, false, alike);
        }
    }

    /** Where someone has deleted the record meanwhile, turns its form into that of a new one, with all that it holds. */
    private static boolean offerAsNew(Visit visit) {
        Table table = TablePages.table(visit);
        if (visit.read(tx -> Records.find(tx, table, visit.path("id")))
                .filter(record -> record.key() == null)
                .isEmpty()) {
            return false;
        }
        Refusal deleted = Refusal.conflict(
                "Someone deleted this record since you opened it, so nothing was saved. Saving again creates it as a new record.");
        RecordForm.forgetShown(visit.form(), table);
        visit.form().reject(deleted);
        visit.ctx().status(deleted.kind().status());
        return true;
    }

    private static void saved(Visit visit, DataRecord record) {
        visit.done("/tables/" + visit.path("table") + "/records/" + record.id(), "The record is saved.");
    }

    private static void show(Visit visit, boolean exists, List<DataRecord> alike) {
        visit.show("records/form.jte", visit.read(tx -> {
            Table table = Catalog.of(tx).get(visit.path("table"));
            People.requireEditing(tx, visit.caller(), table.id(), table.name());
            DataRecord record = exists ? Records.get(tx, table, visit.path("id")) : null;
            return new Model(table, record, inputs(tx, visit, table, record, table.fields()), alike);
        }));
    }

    static List<RecordForm.Input> inputs(
            Tx tx, Visit visit, Table table, @Nullable DataRecord record, List<Field> fields) {
        Ownership ownership = Ownership.of(table, record, Source.all(tx));
        List<Field> maintained = record == null
                ? List.of()
                : Asking.about(tx, table, record).map(Asking::maintained).orElse(List.of());
        return fields.stream()
                .map(field -> RecordForm.input(
                        tx,
                        visit,
                        table,
                        record,
                        field,
                        ownership.ruleOf(field) == Source.LocalEdits.LOCKED && !maintained.contains(field),
                        remark(ownership, field, maintained.contains(field))))
                .toList();
    }

    private static @Nullable String remark(Ownership ownership, Field field, boolean maintained) {
        Source.LocalEdits rule = ownership.ruleOf(field);
        return maintained
                ? "This company maintains it: a change goes to the record's owner, and from there to all."
                : rule == Source.LocalEdits.LOCKED
                        ? "Belongs to %s.".formatted(ownership.ownerOf(field).orElseThrow())
                        : rule == Source.LocalEdits.OVERRIDE
                                ? "A change here overrides the publisher's value."
                                : ownership.table().control().approved().contains(field.slot())
                                        ? "A change needs approval."
                                        : null;
    }
}
