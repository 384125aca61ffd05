package interco.data.log;

import interco.base.Ids;
import interco.base.Refusal;
import interco.base.Slice;
import interco.data.record.DataRecord;
import interco.data.table.Catalog;
import interco.data.table.Field;
import interco.data.table.Table;
import interco.db.Tx;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Who changed what, from what: the change log as people read it. */
public final class History {
    /** Narrows a company's history; each part may be left out. */
    public record Search(
            @Nullable Instant from,
            @Nullable Instant until,
            @Nullable String author,
            @Nullable Table table,
            @Nullable Field field) {
        public static final Search ALL = new Search(null, null, null, null, null);
    }

    public record Difference(
            Field field, @Nullable String from, @Nullable String to) {}

    public record Entry(ChangeSet set, Table table, Change change) {
        public String key() {
            return table.keyOf(change.values());
        }

        long bytes() {
            return change.weight();
        }

        public List<Difference> differences() {
            return History.differences(table, change);
        }
    }

    public static List<Difference> differences(Table table, Change change) {
        boolean fresh =
                change.event() == Change.Event.CREATED && change.replaced().isEmpty();
        return table.fieldsEver().stream()
                .filter(field -> fresh
                        ? change.values().get(field) != null
                        : change.replaced().containsKey(field.slot()))
                .map(field -> new Difference(
                        field,
                        change.replaced().get(field.slot()),
                        change.values().get(field)))
                .toList();
    }

    private static final int BATCH_SPAN = 10_000;

    private History() {}

    public static Slice<ChangeSet> changeSets(Tx tx, Search search, Slice.Request page) {
        return page.cut(
                tx.planEach()
                        .query("""
                select s.*, array(
                    select name from data_table where company_id = :company and id in (
                        select table_id from change_batch where company_id = :company and change_set = s.number)
                    order by name) as tables
                from change_set s
                where company_id = :company and number < :after and created + updated + withdrawn + deleted > 0
                  and (cast(:from as timestamptz) is null or at >= :from)
                  and (cast(:until as timestamptz) is null or at < :until)
                  and (cast(:author as text) is null or author = :author or (strpos(lower(author), lower(:author)) > 0
                                      and not exists (select from change_set where company_id = :company and author = :author)))
                  and (cast(:table as bigint) is null or exists (
                      select from change_batch b
                      where b.company_id = :company and b.change_set = s.number and b.table_id = :table
                        and (cast(:slot as integer) is null or :slot = any (b.slots))))
                order by number desc limit :limit""")
                        .bind("after", page.afterOr(Long.MAX_VALUE))
                        .bind("from", search.from)
                        .bind("until", search.until)
                        .bind("author", search.author)
                        .bind("table", search.table == null ? null : search.table.id())
                        .bind("slot", search.field == null ? null : search.field.slot())
                        .bind("limit", page.fetch())
                        .mapTo(ChangeSet.class)
                        .list(),
                ChangeSet::number);
    }

    public static List<String> authors(Tx tx) {
        return tx.query("select distinct author from change_set where company_id = :company order by author")
                .mapTo(String.class)
                .list();
    }

    public static ChangeSet changeSet(Tx tx, String id) {
        return tx.query("""
                select s.*, array(
                    select name from data_table where company_id = :company and id in (
                        select table_id from change_batch where company_id = :company and change_set = s.number)
                    order by name) as tables
                from change_set s where company_id = :company and number = :number""")
                .bind("number", Ids.number(id))
                .mapTo(ChangeSet.class)
                .findOne()
                .orElseThrow(() -> Refusal.notFound("change set", id));
    }

    /** A change set's changes, as far as the search's table and field allow. The cursor is a batch and a place in it. */
    public static Slice<Entry> changes(Tx tx, ChangeSet set, Search search, Slice.Request page) {
        long start = page.afterOr(0);
        long bytes = 0;
        List<Entry> entries = new ArrayList<>();
        for (long number : ChangeLog.numbersOf(tx, set.number())) {
            if (number < start / BATCH_SPAN) {
                continue;
            }
            ChangeLog.Batch batch = ChangeLog.batch(tx, number).orElseThrow();
            Table table = Catalog.of(tx)
                    .find(batch.tableId())
                    .filter(found -> search.table == null || search.table.id() == found.id())
                    .orElse(null);
            for (int i = 0; table != null && i < batch.changes().size(); i++) {
                Entry entry = new Entry(set, table, batch.changes().get(i));
                long place = number * BATCH_SPAN + i;
                if (place >= start
                        && entry.change.event() != Change.Event.NONE
                        && (search.field == null
                                || entry.differences().stream().anyMatch(d -> d.field.equals(search.field)))) {
                    if (entries.size() == page.limit() || bytes >= Slice.MOST_BYTES) {
                        return new Slice<>(entries, Long.toString(place));
                    }
                    entries.add(entry);
                    bytes += entry.bytes();
                }
            }
        }
        return new Slice<>(entries, null);
    }

    /** One record's changes, newest first, by following the chain of its batches. */
    public static Slice<Entry> of(Tx tx, Table table, DataRecord record, Slice.Request page) {
        List<Entry> entries = new ArrayList<>();
        long number = page.afterOr(record.lastBatch());
        long pruned = ChangeLog.extent(tx).pruned();
        long bytes = 0;
        while (number > pruned && entries.size() < page.limit() && bytes < Slice.MOST_BYTES) {
            ChangeLog.Batch batch = ChangeLog.batch(tx, number).orElseThrow(page::unknownCursor);
            Change change = batch.changes().stream()
                    .filter(c -> c.id().equals(record.id()))
                    .findFirst()
                    .orElseThrow(page::unknownCursor);
            if (change.event() != Change.Event.NONE) {
                entries.add(new Entry(changeSet(tx, Long.toString(batch.changeSet())), table, change));
                bytes += entries.get(entries.size() - 1).bytes();
            }
            number = change.previous();
        }
        return new Slice<>(entries, number > pruned ? Long.toString(number) : null);
    }
}
