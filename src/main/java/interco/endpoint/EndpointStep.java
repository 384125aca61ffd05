package interco.endpoint;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import interco.base.Ids;
import interco.base.Slice;
import interco.base.Text;
import interco.data.log.Change;
import interco.data.log.ChangeLog;
import interco.data.record.DataRecord;
import interco.data.record.Parts;
import interco.data.record.Records;
import interco.data.record.Source;
import interco.data.search.Filter;
import interco.data.table.Catalog;
import interco.data.table.Table;
import interco.db.Tx;
import interco.delivery.Push;
import interco.delivery.PushTarget;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;

/** One step of making an endpoint's pushes: the next changes from the log, or else a page of its current records. */
final class EndpointStep {
    private static final int EVENTS_PER_STEP = 1000;
    private static final int BATCH_BYTES = 1024 * 1024;

    private final Tx tx;
    private final Endpoint endpoint;
    private final Consumer<List<Push.Content>> pushes;
    private final Map<Long, Source> sources;
    private final List<Push.Content> events = new ArrayList<>();

    EndpointStep(Tx tx, Endpoint endpoint, Consumer<List<Push.Content>> pushes) {
        this.tx = tx;
        this.endpoint = endpoint;
        this.pushes = pushes;
        sources = Source.all(tx);
    }

    static void startLoad(Tx tx, Endpoint endpoint) {
        PushTarget target = PushTarget.lock(tx, endpoint.id()).orElseThrow();
        tx.update(
                        "update endpoint set load_tables = :tables, load_after = null where company_id = :company and id = :id")
                .bindArray(
                        "tables",
                        String.class,
                        Catalog.of(tx).inReferenceOrder(endpoint.tables(tx)).stream()
                                .map(Table::code)
                                .toList())
                .bind("id", endpoint.id())
                .execute();
        target.job().request(tx);
    }

    /** Tells whether there may be more. */
    boolean next() {
        List<String> left = endpoint.loadTables().stream()
                .filter(requireNonNull(endpoint.spec().tables())::contains)
                .toList();
        Table table = left.isEmpty() ? null : Catalog.of(tx).get(left.get(0));
        UUID after = table != null && table.code().equals(endpoint.loadTables().get(0)) ? endpoint.loadAfter() : null;
        // The page is read first and sent last, so that no event which follows it is older than it.
        List<DataRecord> page = table == null
                ? List.of()
                : Records.page(tx, table, requireNonNullElse(after, Records.FIRST_ID), EVENTS_PER_STEP);
        long head = ChangeLog.head(tx);
        long position = drain(head);
        if (table != null && position == head) {
            Filter filter = filter(table);
            Parts.draw(2
                    * page.stream()
                            .mapToLong(record -> record.values().weight())
                            .sum());
            Map<UUID, DataRecord> latest =
                    Records.byIds(tx, table, page.stream().map(DataRecord::id).toList());
            // One that has changed since the page was read has an event of its own.
            page.stream()
                    .filter(record -> record.isActive()
                            && filter.matches(record.values())
                            && requireNonNull(latest.get(record.id())).version() == record.version())
                    .forEach(record -> add(table, ChangeEvent.resent(table, record, tx.now(), sources)));
            left = page.isEmpty() ? left.subList(1, left.size()) : left;
            after = page.isEmpty() ? null : page.get(page.size() - 1).id();
        }
        pushes.accept(calls(tx, endpoint, events));
        tx.update("""
                update endpoint set log_position = :position, load_tables = :left, load_after = :after
                where company_id = :company and id = :id and (log_position <> :position or load_tables <> '{}')""")
                .bind("position", position)
                .bindArray("left", String.class, left)
                .bind("after", after)
                .bind("id", endpoint.id())
                .execute();
        return position < head || !left.isEmpty();
    }

    private Filter filter(Table table) {
        return Filter.saved(table, endpoint.spec().filterOf(table.code()));
    }

    /** Returns how far it got. */
    private long drain(long head) {
        List<Long> numbers = endpoint.nextBatches(tx, head, EVENTS_PER_STEP);
        long bytes = 0;
        int looked = 0;
        for (long number : numbers) {
            ChangeLog.Batch batch = ChangeLog.batch(tx, number).orElseThrow();
            Table table = Catalog.of(tx).find(batch.tableId()).orElseThrow();
            Filter filter = filter(table);
            Instant at = ChangeLog.timeOf(tx, batch);
            for (Change change : batch.changes()) {
                ChangeEvent.of(table, change, at, filter, sources).ifPresent(event -> add(table, event));
                bytes += change.weight();
            }
            looked += batch.changes().size();
            Parts.draw(2 * bytes);
            if (looked >= EVENTS_PER_STEP || bytes >= Slice.MOST_BYTES) {
                return number;
            }
        }
        return head;
    }

    private void add(Table table, ChangeEvent event) {
        events.add(event.content(table));
    }

    /** The events, as many to a call as the endpoint takes. */
    static List<Push.Content> calls(Tx tx, Endpoint endpoint, List<Push.Content> events) {
        int most = requireNonNull(endpoint.spec().batch());
        if (most == 1) {
            return events;
        }
        List<Push.Content> calls = new ArrayList<>();
        int start = 0;
        long length = 0;
        for (int end = 1; end <= events.size(); end++) {
            length += events.get(end - 1).body().length();
            if (end == events.size() || end - start == most || length >= BATCH_BYTES) {
                List<Push.Content> part = events.subList(start, end);
                calls.add(new Push.Content(
                        Ids.next(),
                        "%s, from %s"
                                .formatted(
                                        Text.count(part.size(), "event"),
                                        part.get(0).summary()),
                        part.stream()
                                .map(Push.Content::body)
                                .collect(joining(
                                        ",",
                                        "{\"type\":\"batch\",\"timestamp\":\"" + tx.now() + "\",\"data\":[",
                                        "]}"))));
                start = end;
                length = 0;
            }
        }
        return calls;
    }
}
