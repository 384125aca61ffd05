package interco.web.tables;

import interco.access.Permission;
import interco.base.Refusal;
import interco.base.Slice;
import interco.data.log.History;
import interco.data.record.DataRecord;
import interco.data.record.Records;
import interco.data.record.Source;
import interco.data.table.Catalog;
import interco.data.table.Field;
import interco.data.table.Reference;
import interco.data.table.Table;
import interco.data.table.TableUse;
import interco.data.write.Edits;
import interco.data.write.Ownership;
import interco.db.Tx;
import interco.intake.apply.Reverts;
import interco.publish.Whereabouts;
import interco.sync.SyncPreviews;
import interco.sync.state.RecordStanding;
import interco.web.Site;
import interco.web.Visit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One record: its values, who owns them, its history, and where it has got to. */
public final class RecordPages {
    /** A field of the record, with the record that it refers to, if it does. */
    public record Line(
            Field field,
            @Nullable String value,
            Source.@Nullable LocalEdits rule,
            boolean pinned,
            @Nullable String offered,
            @Nullable String targetPath,
            @Nullable String targetCaption) {
        public boolean isEmpty() {
            return value == null && !pinned;
        }
    }

    public record Model(
            Table table,
            DataRecord record,
            String key,
            @Nullable Source source,
            List<Line> lines,
            Slice<History.Entry> history,
            boolean published,
            List<RecordStanding> standings,
            @Nullable Source reader,
            RecordControl control,
            List<Referrers> referrers) {
        public String path() {
            return "/tables/" + table.code() + "/records/" + record.id();
        }

        public boolean erased() {
            return history.items().stream()
                    .limit(1)
                    .anyMatch(entry -> entry.change().erased());
        }

        public boolean editable() {
            return record.isActive()
                    && (control.maintains() || lines.stream().anyMatch(line -> line.rule != Source.LocalEdits.LOCKED));
        }

        public boolean adopted() {
            return source != null
                    && record.provenance() != null
                    && record.provenance().deviations().beforeAdoption() != null;
        }

        public @Nullable String alias() {
            return source == null || record.provenance() == null
                    ? null
                    : record.provenance().alias();
        }
    }

    public record Where(
            Table table,
            DataRecord record,
            List<Whereabouts.Sighting> sightings,
            List<SyncPreviews.Sighting> systems) {}

    private static final int HISTORY = 10;

    private final Edits edits;
    private final Reverts reverts;
    private final Whereabouts whereabouts;

    private final SyncPreviews systems;

    public RecordPages(Edits edits, Reverts reverts, Whereabouts whereabouts, SyncPreviews systems) {
        this.systems = systems;
        this.edits = edits;
        this.reverts = reverts;
        this.whereabouts = whereabouts;
    }

    public void register(Site site) {
        Site.Pages editing = site.needing(Permission.EDIT_RECORDS);
        String record = "/tables/{table}/records/{id}";
        site.get(record, RecordPages::show);
        site.get(record + "/where", visit -> {
            Table table = TablePages.table(visit);
            visit.show(
                    "records/where.jte",
                    new Where(
                            table,
                            visit.read(tx -> Records.get(tx, table, visit.path("id"))),
                            whereabouts.of(visit.actor(), table.code(), visit.path("id")),
                            systems.where(visit.actor(), table.code(), visit.path("id"))));
        });
        editing.post(
                record + "/delete",
                visit -> visit.attempt(
                        () -> {
                            edits.delete(
                                    visit.intending(),
                                    visit.path("table"),
                                    visit.path("id"),
                                    visit.form().expected());
                            visit.done(
                                    "/tables/" + visit.path("table") + "/records",
                                    "The record is deleted. History can bring it back.");
                        },
                        () -> show(visit)));
        site.needing(Permission.ERASE)
                .post(
                        record + "/erase",
                        visit -> visit.attempt(
                                () -> {
                                    edits.erase(visit.actor(), visit.path("table"), visit.path("id"));
                                    visit.done(
                                            "/tables/" + visit.path("table") + "/records",
                                            "The record is erased. Messages and logs are being cleared of it, and subscribers are told.");
                                },
                                () -> show(visit)));
        editing.post(
                record + "/overrides/{field}/drop",
                visit -> change(
                        visit,
                        () -> edits.unpin(visit.actor(), visit.path("table"), visit.path("id"), visit.path("field")),
                        "The field follows its publisher again."));
        editing.post(
                record + "/undo-adoption",
                visit -> change(
                        visit,
                        () -> reverts.undoAdoption(visit.actor(), visit.path("table"), visit.path("id")),
                        "The record is this company's own again, and the incoming one is back in review."));
    }

    private static void change(Visit visit, Runnable action, String notice) {
        visit.attempt(
                () -> {
                    action.run();
                    visit.done("/tables/" + visit.path("table") + "/records/" + visit.path("id"), notice);
                },
                () -> show(visit));
    }

    private static void show(Visit visit) {
        visit.show("records/show.jte", visit.read(tx -> {
            Table table = Catalog.of(tx).get(visit.path("table"));
            DataRecord record = Records.find(tx, table, visit.path("id"))
                    .orElseThrow(() -> Refusal.notFound("record", visit.path("id")));
            Source source = record.key() == null ? null : Source.all(tx).get(record.source());
            Ownership ownership = new Ownership(
                    table,
                    record,
                    source,
                    Ownership.of(table, record, Source.all(tx)).reader());
            Slice<History.Entry> history = History.of(
                    tx, table, record, new Slice.Request(visit.slice().after(), HISTORY));
            String key = record.key() != null
                    ? record.liveKey()
                    : history.items().stream()
                            .findFirst()
                            .map(History.Entry::key)
                            .orElse("");
            return new Model(
                    table,
                    record,
                    key,
                    source,
                    table.fields().stream()
                            .map(field -> line(tx, table, record, ownership, field))
                            .toList(),
                    history,
                    TableUse.of(tx, table).stream().anyMatch(use -> !use.feeds()),
                    record.key() == null ? List.of() : RecordStanding.of(tx, table, record),
                    ownership.reader(),
                    RecordControl.of(tx, table, record),
                    Referrers.of(tx, table, record));
        }));
    }

    private static Line line(Tx tx, Table table, DataRecord record, Ownership ownership, Field field) {
        Reference reference = Catalog.of(tx).referencesFrom(table).stream()
                .filter(candidate -> candidate.field().equals(field))
                .findFirst()
                .orElse(null);
        String key = reference == null ? null : reference.keyIn(record.values());
        DataRecord target = reference == null || key == null
                ? null
                : Records.byKeys(tx, reference.to(), List.of(key)).get(key);
        return new Line(
                field,
                record.values().get(field),
                ownership.ruleOf(field),
                ownership.source() != null && record.pins().contains(field.slot()),
                record.offered(field.slot()),
                reference == null || target == null
                        ? null
                        : "/tables/" + reference.to().code() + "/records/" + target.id(),
                reference == null || target == null
                        ? null
                        : reference
                                .to()
                                .caption()
                                .map(caption -> target.values().get(caption))
                                .orElse(null));
    }
}
