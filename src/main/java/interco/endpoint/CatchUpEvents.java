package interco.endpoint;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import interco.base.Json;
import interco.base.Text;
import interco.data.log.RecordView;
import interco.data.record.DataRecord;
import interco.data.record.Parts;
import interco.data.record.Records;
import interco.data.record.Source;
import interco.data.search.Filter;
import interco.data.table.Table;
import interco.db.Tx;
import interco.delivery.Push;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The events that bring a receiver from an old call, sent again, back to how its records stand now. */
final class CatchUpEvents {
    private final Tx tx;
    private final Endpoint endpoint;
    private final Map<Long, Source> sources;
    private final List<Push.Content> events = new ArrayList<>();

    CatchUpEvents(Tx tx, Endpoint endpoint) {
        this.tx = tx;
        this.endpoint = endpoint;
        sources = Source.all(tx);
    }

    /** They are new calls, since a receiver may ignore an id that it has seen. */
    List<Push.Content> to(Push old) {
        JsonNode call = Json.read(old.body(), JsonNode.class);
        Map<UUID, ChangeEvent> last = new LinkedHashMap<>();
        (call.path("data").isArray() ? call.path("data").valueStream() : Stream.of(call))
                .map(event -> Json.MAPPER.convertValue(event, ChangeEvent.class))
                .filter(event -> event.erased() == null)
                .forEach(event -> last.put(event.data().id(), event));
        for (Table table : endpoint.tables(tx)) {
            Parts.each(
                    tx,
                    table,
                    last.values().stream()
                            .filter(event -> event.type().startsWith(table.code() + "."))
                            .toList(),
                    part -> follow(table, part));
        }
        return events;
    }

    private void follow(Table table, List<ChangeEvent> old) {
        Filter filter = Filter.saved(table, endpoint.spec().filterOf(table.code()));
        Predicate<@Nullable DataRecord> due =
                record -> record != null && record.isActive() && filter.matches(record.values());
        Map<UUID, DataRecord> records = Records.byIds(
                tx, table, old.stream().map(event -> event.data().id()).toList());
        Map<String, DataRecord> holders = Records.byKeys(
                tx, table, old.stream().flatMap(event -> keys(table, event)).collect(toSet()));
        for (ChangeEvent event : old) {
            DataRecord now = records.get(event.data().id());
            if (now != null && due.test(now) && now.version() != event.data().version()) {
                Map<String, @Nullable Object> then = new LinkedHashMap<>();
                table.layout()
                        .key()
                        .forEach(code -> then.put(code, event.data().values().get(code)));
                boolean renamed = !key(table, then).equals(now.key());
                events.add(new ChangeEvent(
                                table.code() + ".updated",
                                tx.now(),
                                RecordView.of(table, now, sources),
                                renamed ? then : null,
                                true,
                                null)
                        .content(table));
            } else if (!due.test(now) && event.data().status() == DataRecord.Status.ACTIVE) {
                events.add(gone(table, event.data(), now).content(table));
            }
            // A receiver that goes by keys has just changed whichever record has that key now.
            keys(table, event)
                    .map(holders::get)
                    .filter(holder ->
                            due.test(holder) && !holder.id().equals(event.data().id()))
                    .forEach(holder -> events.add(
                            ChangeEvent.resent(table, holder, tx.now(), sources).content(table)));
        }
    }

    private ChangeEvent gone(Table table, RecordView then, @Nullable DataRecord now) {
        DataRecord.Status status =
                now == null || now.key() == null ? DataRecord.Status.DELETED : DataRecord.Status.WITHDRAWN;
        return new ChangeEvent(
                table.code() + "." + Text.word(status),
                tx.now(),
                new RecordView(
                        then.id(),
                        now == null ? then.version() + 1 : now.version(),
                        status,
                        then.source(),
                        Map.of(),
                        then.values()),
                null,
                true,
                null);
    }

    private static Stream<String> keys(Table table, ChangeEvent event) {
        return Stream.concat(Stream.of(event.data().values()), Stream.ofNullable(event.previousKey()))
                .map(values -> key(table, values));
    }

    private static String key(Table table, Map<String, @Nullable Object> values) {
        return Table.key(table.layout().key().stream()
                .map(code -> Objects.toString(values.get(code), ""))
                .toList());
    }
}
