package interco.intake.apply;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import interco.data.record.RecordCounts;
import interco.data.record.Scans;
import interco.data.table.Catalog;
import interco.data.table.Table;
import interco.data.write.Revision;
import interco.db.ArrayArgument;
import interco.db.Tx;
import interco.intake.mapping.Policy;
import interco.limit.Activity;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;

/** A company's {@link MatchIndex}es. Those that its sources use are stored. A preview with other fields builds its own, in memory. */
final class MatchIndexes {
    private record Entry(long print, UUID record) {}

    private final Tx tx;
    private final Map<MatchIndex, Long> stored = new HashMap<>();
    private final Map<MatchIndex, PrintedIds> supposed = new HashMap<>();
    private long supposedRecords;

    private MatchIndexes(Tx tx) {
        this.tx = tx;
        tx.query("select id, table_id, slots from match_index where company_id = :company")
                .map((row, context) -> Map.entry(
                        new MatchIndex(row.getLong(2), List.of((Integer[])
                                row.getArray(3).getArray())),
                        row.getLong(1)))
                .forEach(found -> stored.put(found.getKey(), found.getValue()));
    }

    static MatchIndexes of(Tx tx) {
        return tx.local(MatchIndexes.class, () -> new MatchIndexes(tx));
    }

    List<MatchIndex> on(Table table) {
        return stored.isEmpty()
                ? List.of()
                : stored.keySet().stream()
                        .filter(index -> index.tableId() == table.id())
                        .toList();
    }

    /** Stores those that some policies need, and no others. It takes the company's turn to write. */
    void keepFor(Collection<Policy> policies) {
        Set<MatchIndex> wanted = policies.stream()
                .flatMap(policy -> policy.matchOn().entrySet().stream())
                .filter(on -> !on.getValue().isEmpty()
                        && Catalog.of(tx).find(on.getKey()).isPresent())
                .map(on -> new MatchIndex(on.getKey(), on.getValue()))
                .collect(toSet());
        List.copyOf(stored.keySet()).stream()
                .filter(index -> !wanted.contains(index))
                .forEach(this::drop);
        for (MatchIndex index : wanted) {
            if (!stored.containsKey(index)) {
                long id = tx.query(
                                "insert into match_index (company_id, table_id, slots) values (:company, :table, :slots) returning id")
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
    void dropOutdated(Table table) {
        on(table).stream()
                .filter(index -> index.slots().stream()
                        .anyMatch(slot -> table.fieldAt(slot).isEmpty()))
                .forEach(this::drop);
    }

    private void drop(MatchIndex index) {
        tx.update("""
                with entries as (delete from match_entry where company_id = :company and index_id = :id and print is not null)
                delete from match_index where company_id = :company and id = :id""").bind("id", requireNonNull(stored.remove(index))).execute();
    }

    private void scan(MatchIndex index, Consumer<List<Entry>> reader) {
        Scans.localOrAdopted(
                tx,
                Catalog.of(tx).find(index.tableId()).orElseThrow(),
                page -> reader.accept(page.stream()
                        .flatMap(record ->
                                index.printOf(record.values()).map(print -> new Entry(print, record.id())).stream())
                        .toList()));
    }

    void follow(Table table, List<Revision> revisions) {
        for (MatchIndex index : on(table)) {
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
    List<UUID> find(MatchIndex index, Set<Long> prints, int most) {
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

    private PrintedIds suppose(MatchIndex index) {
        int records = (int)
                RecordCounts.of(tx).in(Catalog.of(tx).find(index.tableId()).orElseThrow());
        supposedRecords += records;
        Activity.keeps(PrintedIds.BYTES * supposedRecords);
        PrintedIds ids = new PrintedIds(records);
        scan(index, entries -> entries.forEach(entry -> ids.add(entry.print, entry.record)));
        return ids;
    }
}
