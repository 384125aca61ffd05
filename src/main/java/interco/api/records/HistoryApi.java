package interco.api.records;

import interco.access.Permission;
import interco.api.Api;
import interco.base.Refusal;
import interco.data.log.Author;
import interco.data.log.Change;
import interco.data.log.ChangeSet;
import interco.data.log.History;
import interco.data.log.RecordView;
import interco.data.record.Records;
import interco.data.table.Catalog;
import interco.data.table.Table;
import interco.files.export.HistoryExport;
import interco.http.Downloads;
import interco.http.Parameters;
import interco.intake.apply.Reverts;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The history of a record and of a company, and reverting. */
public final class HistoryApi {
    private record SetJson(
            String id,
            Instant at,
            String author,
            Author.Via via,
            @Nullable String note,
            long created,
            long updated,
            long withdrawn,
            long deleted,
            @Nullable String approver,
            @Nullable String reason) {
        static SetJson of(ChangeSet set) {
            return new SetJson(
                    Long.toString(set.number()),
                    set.at(),
                    set.author(),
                    set.via(),
                    set.note(),
                    set.created(),
                    set.updated(),
                    set.withdrawn(),
                    set.deleted(),
                    set.approver(),
                    set.reason());
        }
    }

    private record ChangeJson(
            String changeSet,
            Instant at,
            String author,
            Author.Via via,
            String table,
            UUID id,
            long version,
            Change.Event event,
            Map<String, @Nullable Object> values,
            Map<String, @Nullable Object> replaced) {
        static ChangeJson of(History.Entry entry) {
            Change change = entry.change();
            Map<String, @Nullable Object> replaced = new LinkedHashMap<>();
            entry.differences().stream()
                    .filter(difference ->
                            change.replaced().containsKey(difference.field().slot()))
                    .forEach(difference -> replaced.put(
                            difference.field().code(), difference.field().type().toJson(difference.from())));
            return new ChangeJson(
                    Long.toString(entry.set().number()),
                    entry.set().at(),
                    entry.set().author(),
                    entry.set().via(),
                    entry.table().code(),
                    change.id(),
                    change.version(),
                    change.event(),
                    RecordView.values(entry.table().fields(), change.values()),
                    replaced);
        }
    }

    private final Reverts reverts;
    private final HistoryExport export;

    public HistoryApi(Reverts reverts, HistoryExport export) {
        this.export = export;
        this.reverts = reverts;
    }

    public void register(Api api) {
        api.get(
                "/tables/{table}/records/{id}/history",
                call -> call.read(tx -> {
                    Table table = Catalog.of(tx).get(call.path("table"));
                    return History.of(
                                    tx,
                                    table,
                                    Records.find(tx, table, call.path("id"))
                                            .orElseThrow(() -> Refusal.notFound("record", call.path("id"))),
                                    call.page())
                            .map(ChangeJson::of);
                }));
        api.get(
                "/change-sets",
                call -> call.read(tx -> History.changeSets(
                                tx, Parameters.historySearch(call.ctx(), ZoneOffset.UTC, Catalog.of(tx)), call.page())
                        .map(SetJson::of)));
        api.get(
                "/history/export",
                call -> call.send(Downloads.history(call.ctx(), ZoneOffset.UTC, call.actor(), export)));
        api.get("/change-sets/{id}", call -> call.read(tx -> SetJson.of(History.changeSet(tx, call.path("id")))));
        api.get(
                "/change-sets/{id}/changes",
                call -> call.read(tx -> History.changes(
                                tx,
                                History.changeSet(tx, call.path("id")),
                                Parameters.historySearch(call.ctx(), ZoneOffset.UTC, Catalog.of(tx)),
                                call.page())
                        .map(ChangeJson::of)));
        api.needing(Permission.EDIT_RECORDS)
                .post("/change-sets/{id}/revert", call -> reverts.revert(call.actor(), call.path("id")));
    }
}
