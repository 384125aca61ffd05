package interco.api.records;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import interco.access.Permission;
import interco.api.Api;
import interco.api.ApiCall;
import interco.base.Json;
import interco.base.Refusal;
import interco.base.Text;
import interco.bulk.BulkChange;
import interco.bulk.BulkChanges;
import interco.bulk.FieldChange;
import interco.data.log.Author;
import interco.data.log.History;
import interco.data.log.RecordView;
import interco.data.proposal.ProposedChanges;
import interco.data.record.DataRecord;
import interco.data.record.Source;
import interco.data.record.TextSearch;
import interco.data.search.Everywhere;
import interco.data.search.Filter;
import interco.data.search.RecordSearch;
import interco.data.table.Field;
import interco.data.table.Layouts;
import interco.data.table.Table;
import interco.data.write.Outcome;
import interco.http.Parameters;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Many records at once: changing them, and finding them in any table. */
public final class BulkApi {
    /** A change's members are read from its JSON, since {@code "set": null} differs from no "set". */
    private record Body(
            @Nullable Map<String, String> filter,
            @Nullable String q,
            @Nullable List<String> ids,
            @Nullable List<ObjectNode> changes,
            @Nullable Boolean delete) {}

    private record Example(
            List<String> key, Map<String, @Nullable Object> before, Map<String, @Nullable Object> after) {
        static Example of(ProposedChanges.Line line) {
            List<Field> changed =
                    line.differences().stream().map(History.Difference::field).toList();
            return new Example(
                    Table.keyParts(line.table().keyOf(line.change().oldValues())),
                    RecordView.values(changed, line.change().oldValues()),
                    RecordView.values(changed, line.change().values()));
        }
    }

    private record DryRun(
            @JsonUnwrapped Outcome outcome,
            List<Example> examples,
            List<String> recipients,
            boolean needsApproval,
            long overrides) {}

    private record Hits(String table, List<RecordView> records, boolean more) {}

    private final BulkChanges changes;

    public BulkApi(BulkChanges changes) {
        this.changes = changes;
    }

    public void register(Api api) {
        api.needing(Permission.EDIT_RECORDS).post("/tables/{table}/records/change", this::change);
        api.get("/search", call -> {
            String text = Parameters.text(call.ctx(), "q")
                    .orElseThrow(() -> Refusal.invalid("q", "\"q\" must have the words to look for."));
            return call.read(tx -> {
                Map<Long, Source> sources = Source.all(tx);
                return call.page()
                        .of(Everywhere.find(tx, text), hits -> hits.table().code())
                        .map(hits -> new Hits(
                                hits.table().code(),
                                hits.records().stream()
                                        .map(record -> RecordView.of(hits.table(), record, sources))
                                        .toList(),
                                hits.more()));
            });
        });
    }

    private Object change(ApiCall call) {
        Body body = call.body(Body.class);
        if (!Parameters.flag(call.ctx(), "dryRun")) {
            return changes.apply(
                    call.actor(), Author.Via.API, call.path("table"), call.expected(), table -> read(body, table));
        }
        BulkChanges.Preview preview = changes.preview(call.actor(), call.path("table"), table -> read(body, table));
        call.ctx().header("ETag", preview.tag());
        return new DryRun(
                preview.outcome(),
                preview.examples().stream().map(Example::of).toList(),
                preview.recipients(),
                preview.needsApproval(),
                preview.overrides());
    }

    private static BulkChange read(Body body, Table table) {
        List<ObjectNode> given = requireNonNullElse(body.changes, List.of());
        if (given.isEmpty() != Boolean.TRUE.equals(body.delete) || given.size() > Layouts.MOST_FIELDS) {
            throw Refusal.invalid(
                    "changes", "Give either 1 to %d \"changes\", or \"delete\": true.".formatted(Layouts.MOST_FIELDS));
        }
        if (body.q != null && (!TextSearch.hasWords(body.q) || !Text.isStorable(body.q))) {
            throw Refusal.invalid("q", "\"q\" must have the words to look for. Leave it out to search for none.");
        }
        return new BulkChange(
                new RecordSearch(
                        table,
                        DataRecord.Status.ACTIVE,
                        requireNonNullElse(body.q, ""),
                        Filter.parse(table, body.filter),
                        null,
                        false),
                body.ids,
                IntStream.range(0, given.size())
                        .mapToObj(i -> change(table, given.get(i), "changes[" + i + "]"))
                        .toList());
    }

    private static FieldChange change(Table table, ObjectNode json, String at) {
        String code = json.path("field").asText();
        Field field = table.field(code)
                .orElseThrow(() -> Refusal.invalid(
                        at + ".field", "%s has no field %s.".formatted(table.name(), Text.quote(code))));
        Function<String, String> text = member -> requireNonNullElse(Json.text(json.get(member)), "");
        String members = json.valueStream().anyMatch(JsonNode::isContainerNode)
                ? ""
                : json.propertyStream()
                        .map(Map.Entry::getKey)
                        .filter(name -> !name.equals("field"))
                        .sorted()
                        .collect(joining(" "));
        return switch (members) {
            case "set" -> FieldChange.set(field, field.text(json.get("set")), at + ".set");
            case "replace with" ->
                FieldChange.replace(field, text.apply("replace"), text.apply("with"), at + ".replace");
            case "percent", "percent roundTo" ->
                FieldChange.raise(
                        field,
                        text.apply("percent"),
                        json.has("roundTo") ? field.text(json.get("roundTo")) : null,
                        at + ".percent",
                        at + ".roundTo");
            default ->
                throw Refusal.invalid(
                        at,
                        "A change has \"field\" and single values for: \"set\"; or \"replace\" and \"with\"; or \"percent\" and perhaps \"roundTo\".");
        };
    }
}
