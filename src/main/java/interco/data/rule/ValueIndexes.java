package interco.data.rule;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import interco.base.PrintedIds;
import interco.base.Text;
import interco.data.log.Revision;
import interco.data.record.RecordCounts;
import interco.data.record.Scans;
import interco.data.table.Catalog;
import interco.data.table.Table;
import interco.db.ArrayArgument;
import interco.db.Tx;
import interco.limit.Activity;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** A company's {@link ValueIndex}es. Those that its sources and its rules use are stored. A preview with other fields builds its own, in memory. */
public final class ValueIndexes {
    private record Entry(long print, UUID record) {}

    private final Tx tx;
    private final Map<ValueIndex, Long> stored = new HashMap<>();
    private final Map<ValueIndex, PrintedIds> supposed = new HashMap<>();
    private long supposedRecords;

    private ValueIndexes(Tx tx) {
        this.tx = tx;
        tx.query("select id, table_id, slots, kind from match_index where company_id = :company")
                .map((row, context) -> Map.entry(
                        new ValueIndex(
                                row.getLong(2),
                                List.of((Integer[]) row.getArray(3).getArray()),
                                Text.constant(ValueIndex.Kind.class, row.getString(4))
                                        .orElseThrow()),
                        row.getLong(1)))
                .forEach(found -> stored.put(found.getKey(), found.getValue()));
    }

    public static ValueIndexes of(Tx tx) {
        return tx.local(ValueIndexes.class, () -> new ValueIndexes(tx));
    }

    public List<ValueIndex> on(Table table) {
        return stored.isEmpty()
                ? List.of()
                : stored.keySet().stream()
                        .filter(index -> index.tableId() == table.id())
                        .toList();
    }

    /** Stores these for matching, and no others. It takes the company's turn to write. */
    public void keepForMatching(Set<ValueIndex> wanted) {
        keep(wanted, index -> index.kind() == ValueIndex.Kind.MATCH);
    }

    /** As {@link #keepForMatching}. */
    public void keepForRules() {
        keep(
                Catalog.of(tx).all().stream()
                        .flatMap(table -> ValueIndex.forRules(table).stream())
                        .collect(toSet()),
                index -> index.kind() != ValueIndex.Kind.MATCH && index.kind() != ValueIndex.Kind.CODE);
    }

    /** As {@link #keepForMatching}. */
    public void keepForCodes(Set<ValueIndex> wanted) {
        keep(wanted, index -> index.kind() == ValueIndex.Kind.CODE);
    }

    public void dropAllOn(Table table) {
        on(table).forEach(this::drop);
    }

    private void keep(Set<ValueIndex> wanted, Predicate<ValueIndex> among) {
        List.copyOf(stored.keySet()).stream()
                .filter(among)
                .filter(index -> !wanted.contains(index))
                .forEach(this::drop);
        for (ValueIndex index : wanted) {
            if (!stored.containsKey(index)) {
                long id = tx.query(
                                "insert into match_index (company_id, table_id, slots, kind) values (:company, :table, :slots, :kind) returning id")
                        .bind("kind", index.kind())
                        .bind("table", index.tableId())
                        .bindArray("slots", Integer.class, index.slots())
                        .mapTo(Long.class)
                        .one();
                stored.put(index, id);
                scan(index, entries -> insert(id, entries));
            }
        }
    }

    /** Removing a field takes its values out of the records, past the writer. */
    public void dropOutdated(Table table) {
        on(table).stream()
                .filter(index -> index.slots().stream()
                        .anyMatch(slot -> table.fieldAt(slot).isEmpty()))
                .forEach(this::drop);
    }

    private void drop(ValueIndex index) {
        tx.update("""
                with entries as (delete from match_entry where company_id = :company and index_id = :id and print is not null)
                delete from match_index where company_id = :company and id = :id""").bind("id", requireNonNull(stored.remove(index))).execute();
    }

    private void scan(ValueIndex index, Consumer<List<Entry>> reader) {
        Scans.all(
                tx,
                Catalog.of(tx).find(index.tableId()).orElseThrow(),
                page -> reader.accept(page.stream()
                        .flatMap(record -> index
                                .entryOf(record.status(), record.provenance(), record.values())
                                .map(print -> new Entry(print, record.id()))
                                .stream())
                        .toList()));
    }

    public void follow(Table table, List<Revision> revisions) {
        for (ValueIndex index : on(table)) {
            List<Entry> gone = new ArrayList<>();
            List<Entry> added = new ArrayList<>();
            for (Revision revision : revisions) {
                Optional<Long> old = Optional.ofNullable(revision.before())
                        .flatMap(record -> index.entryOf(record.status(), record.provenance(), record.values()));
                Optional<Long> fresh = index.entryOf(revision.status(), revision.provenance(), revision.values());
                if (!old.equals(fresh)) {
                    old.ifPresent(print -> gone.add(new Entry(print, revision.id())));
                    fresh.ifPresent(print -> added.add(new Entry(print, revision.id())));
                }
            }
            long id = requireNonNull(stored.get(index));
            change(id, gone, """
                    delete from match_entry where ctid = any (array(
                        select e.ctid from unnest(:print, :record) as gone (print, record_id), lateral (
                            select ctid from match_entry
                            where company_id = :company and index_id = :index and print = gone.print and record_id = gone.record_id offset 0) e))""");
            insert(id, added);
        }
    }

    private void insert(long index, List<Entry> entries) {
        change(
                index,
                entries,
                "insert into match_entry (company_id, index_id, print, record_id) select :company, :index, unnest(:print), unnest(:record)");
    }

    private void change(long index, List<Entry> entries, String sql) {
        if (!entries.isEmpty()) {
            tx.update(sql)
                    .bind("index", index)
                    .bind("print", ArrayArgument.ofNumbers(entries, Entry::print))
                    .bind("record", ArrayArgument.ofIds(entries, Entry::record))
                    .execute();
        }
    }

    /** The ids of the records with these fingerprints: of each the first, up to {@code most}. */
    public List<UUID> find(ValueIndex index, Set<Long> prints, int most) {
        Long id = stored.get(index);
        if (id == null) {
            PrintedIds ids = supposed.computeIfAbsent(index, this::suppose);
            return prints.stream()
                    .flatMap(print -> ids.find(print, most).stream())
                    .toList();
        }
        return tx.query("""
                select e.record_id from unnest(:prints) as wanted (print), lateral (
                    select record_id from match_entry where company_id = :company and index_id = :index and print = wanted.print
                    order by record_id limit :most) e""")
                .bind("index", id)
                .bind("prints", ArrayArgument.ofNumbers(prints, print -> print))
                .bind("most", most)
                .mapTo(UUID.class)
                .list();
    }

    private PrintedIds suppose(ValueIndex index) {
        int records = (int)
                RecordCounts.of(tx).in(Catalog.of(tx).find(index.tableId()).orElseThrow());
        supposedRecords += records;
        Activity.keeps(PrintedIds.BYTES * supposedRecords);
        PrintedIds ids = new PrintedIds(records);
        scan(index, entries -> entries.forEach(entry -> ids.add(entry.print, entry.record)));
        return ids;
    }
}
