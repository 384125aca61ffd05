package interco.api;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import interco.access.Permission;
import interco.base.Faults;
import interco.base.Refusal;
import interco.base.Slice;
import interco.base.Text;
import interco.data.log.RecordView;
import interco.data.record.DataRecord;
import interco.data.record.Records;
import interco.data.record.Source;
import interco.data.search.RecordSearch;
import interco.data.table.Catalog;
import interco.data.table.Table;
import interco.data.write.Draft;
import interco.data.write.Edits;
import interco.data.write.Outcome;
import interco.db.Tx;
import interco.http.Bodies;
import interco.http.Parameters;
import interco.intake.apply.Reverts;
import interco.publish.Whereabouts;
import interco.sync.SyncPreviews;
import io.javalin.http.HandlerType;
import io.javalin.http.HttpStatus;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Records. */
public final class RecordApi {
    private record Batch(
            @Nullable List<JsonNode> upsert, @Nullable List<JsonNode> delete) {}

    @JsonIgnoreProperties({"id", "version", "status", "source", "overrides"})
    private record Patch(@Nullable JsonNode values) {}

    private final Edits edits;
    private final Reverts reverts;
    private final Whereabouts whereabouts;
    private final SyncPreviews systems;

    public RecordApi(Edits edits, Reverts reverts, Whereabouts whereabouts, SyncPreviews systems) {
        this.systems = systems;
        this.edits = edits;
        this.reverts = reverts;
        this.whereabouts = whereabouts;
    }

    public void register(Api api) {
        Api.Routes editing = api.needing(Permission.EDIT_RECORDS);
        String records = "/tables/{table}/records";
        String record = records + "/{id}";
        api.get(records, call -> call.read(tx -> list(call, tx)));
        editing.post(records + "/batch", this::batch);
        api.get(record, call -> call.read(tx -> tagged(call, tx, Records.get(tx, table(call, tx), call.path("id")))));
        editing.add(HandlerType.PATCH, record, call -> {
            Patch patch = call.body(Patch.class);
            DataRecord saved = edits.update(
                    call.actor(),
                    call.path("table"),
                    call.path("id"),
                    call.expected(),
                    table -> RecordJson.checked(table, patch.values));
            return call.read(tx -> tagged(call, tx, saved));
        });
        editing.delete(
                record, call -> edits.delete(call.actor(), call.path("table"), call.path("id"), call.expected()));
        editing.delete(
                record + "/overrides/{field}",
                call -> edits.unpin(call.actor(), call.path("table"), call.path("id"), call.path("field")));
        api.needing(Permission.ERASE).post(record + "/erase", call -> {
            edits.erase(call.actor(), call.path("table"), call.path("id"));
            return call.reply(HttpStatus.ACCEPTED, Map.of());
        });
        editing.delete(
                record + "/adoption", call -> reverts.undoAdoption(call.actor(), call.path("table"), call.path("id")));
        api.get(
                record + "/whereabouts",
                call -> call.page()
                        .of(
                                whereabouts.of(call.actor(), call.path("table"), call.path("id")),
                                sighting -> sighting.topic() + " " + sighting.party()));
        api.get(
                record + "/syncs",
                call -> call.page()
                        .of(
                                systems.where(call.actor(), call.path("table"), call.path("id")),
                                SyncPreviews.Sighting::sync));
    }

    private static Table table(ApiCall call, Tx tx) {
        return Catalog.of(tx).get(call.path("table"));
    }

    private static RecordView tagged(ApiCall call, Tx tx, DataRecord record) {
        call.ctx().header("ETag", Edits.tagOf(record));
        return RecordView.of(table(call, tx), record, Source.all(tx));
    }

    private static Slice<RecordView> list(ApiCall call, Tx tx) {
        Table table = table(call, tx);
        RecordSearch search = Parameters.search(call.ctx(), table);
        List<String> key = call.ctx().queryParams("key");
        if (!key.isEmpty() && key.size() != table.keyFields().size()) {
            throw Refusal.invalid(
                    "key",
                    "Give \"key\" once for each key field: %s."
                            .formatted(String.join(", ", table.layout().key())));
        }
        Slice<DataRecord> found =
                key.isEmpty() ? search.slice(tx, call.page()) : new Slice<>(search.withKey(tx, Table.key(key)), null);
        Map<Long, Source> sources = Source.all(tx);
        return found.map(record -> RecordView.of(table, record, sources));
    }

    private Outcome batch(ApiCall call) {
        ObjectNode body = Bodies.read(call.ctx());
        JsonNode upsert = body.path("upsert");
        JsonNode delete = body.path("delete");
        // Binding copies every record, so it is left to word what is wrong.
        if (body.size() != (upsert.isArray() ? 1 : 0) + (delete.isArray() ? 1 : 0)) {
            Bodies.bind(body, Batch.class);
        }
        if (upsert.size() + delete.size() > Edits.LARGEST_BATCH) {
            throw new Refusal(
                    Refusal.Kind.TOO_LARGE,
                    "A batch can hold 10,000 records at most, and this has %s."
                            .formatted(Text.number(upsert.size() + delete.size())));
        }
        return edits.batch(call.actor(), call.path("table"), table -> {
            Faults faults = new Faults();
            Edits.Batch drafts =
                    new Edits.Batch(drafts(table, upsert, "upsert", faults), drafts(table, delete, "delete", faults));
            faults.refuseIfAny();
            return drafts;
        });
    }

    private static List<Draft> drafts(Table table, JsonNode records, String at, Faults faults) {
        List<Draft> drafts = new ArrayList<>(records.size());
        for (int i = 0; i < records.size(); i++) {
            drafts.add(RecordJson.draft(table, records.get(i), at + "[" + i + "]", faults));
        }
        return drafts;
    }
}
