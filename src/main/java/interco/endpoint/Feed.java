package interco.endpoint;

import static java.util.Objects.requireNonNullElse;

import interco.base.Refusal;
import interco.base.Slice;
import interco.data.log.ChangeLog;
import interco.data.record.Parts;
import interco.data.record.Source;
import interco.data.search.Filter;
import interco.data.table.Catalog;
import interco.data.table.Table;
import interco.db.Tx;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A company's events, for systems that would rather pull. A cursor is the log's epoch, a batch, and a place in it. */
public final class Feed {
    /** In place of a cursor: from now on. */
    public static final String LATEST = "latest";

    private static final int BATCHES_PER_PAGE = 1000;
    private static final Pattern CURSOR = Pattern.compile("(\\w+)\\.(\\d{1,18})\\.(\\d{1,4})");

    private Feed() {}

    /** Its {@code next} is never null. Without tables, it is of all. */
    public static Slice<ChangeEvent> page(Tx tx, List<Table> only, Slice.Request page) {
        ChangeLog.Extent log = ChangeLog.extent(tx);
        BiFunction<Long, Integer, String> cursor = (batch, place) -> log.epoch() + "." + batch + "." + place;
        if (LATEST.equals(page.after())) {
            return new Slice<>(List.of(), cursor.apply(log.head() + 1, 0));
        }
        Matcher given = CURSOR.matcher(requireNonNullElse(page.after(), cursor.apply(log.pruned() + 1, 0)));
        if (!given.matches()) {
            throw page.unknownCursor();
        }
        long first = Long.parseLong(given.group(2));
        if (!given.group(1).equals(log.epoch()) || first <= log.pruned() || first > log.head() + 1) {
            throw new Refusal(
                    Refusal.Kind.GONE,
                    "The changes after this cursor are no longer kept, or the database has been restored. Start again: take a cursor with ?after=latest, read the tables' records, and go on from that cursor.");
        }
        List<Long> numbers = ChangeLog.numbers(
                tx,
                (only.isEmpty() ? Catalog.of(tx).all() : only)
                        .stream().map(Table::id).toList(),
                first - 1,
                log.head(),
                BATCHES_PER_PAGE);
        Map<Long, Source> sources = Source.all(tx);
        List<ChangeEvent> events = new ArrayList<>();
        long bytes = 0;
        for (long number : numbers) {
            ChangeLog.Batch batch = ChangeLog.batch(tx, number).orElseThrow();
            Table table = Catalog.of(tx).find(batch.tableId()).orElseThrow();
            Instant at = ChangeLog.timeOf(tx, batch);
            for (int place = number == first ? Integer.parseInt(given.group(3)) : 0;
                    place < batch.changes().size();
                    place++) {
                if (events.size() == page.limit() || bytes >= Slice.MOST_BYTES) {
                    return new Slice<>(events, cursor.apply(number, place));
                }
                ChangeEvent.of(table, batch.changes().get(place), at, Filter.ALL, sources)
                        .ifPresent(events::add);
                bytes += batch.changes().get(place).weight();
            }
            Parts.draw(bytes);
        }
        return new Slice<>(
                events,
                cursor.apply(
                        (numbers.size() < BATCHES_PER_PAGE ? log.head() : numbers.get(numbers.size() - 1)) + 1, 0));
    }
}
