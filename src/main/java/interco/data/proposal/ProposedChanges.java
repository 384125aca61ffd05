package interco.data.proposal;

import interco.base.Slice;
import interco.data.log.Change;
import interco.data.log.ChangeFormat;
import interco.data.log.History;
import interco.data.record.Parts;
import interco.data.table.Catalog;
import interco.data.table.Table;
import interco.db.ArrayArgument;
import interco.db.Tx;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A proposal's changes to records, each with the values that it expects to replace. */
public record ProposedChanges(Tx tx, UUID proposal) {
    private static final int BATCH_SPAN = 10_000;

    public record Batch(int number, Table table, List<Change> changes) {}

    public record Line(Table table, Change change) {
        public String key() {
            return table.keyOf(change.values());
        }

        public List<History.Difference> differences() {
            return History.differences(table, change);
        }
    }

    void add(int number, long table, List<Change> changes) {
        tx.update("""
                with records as (insert into proposal_record (company_id, record_id, proposal_id) select :company, unnest(:records), :id)
                insert into proposal_batch (company_id, proposal_id, number, table_id, changes) values (:company, :id, :number, :table, :changes)""")
                .bind("id", proposal)
                .bind("records", ArrayArgument.ofIds(changes, Change::id))
                .bind("number", number)
                .bind("table", table)
                .bind("changes", ChangeFormat.write(changes))
                .execute();
    }

    /** The first from a number on. Those of a table that is gone are passed over. */
    public Optional<Batch> from(int number) {
        Optional<Batch> batch = tx.query("""
                select number, table_id, changes from proposal_batch where company_id = :company and proposal_id = :id and number >= :number
                and table_id = any (array(select id from data_table where company_id = :company)) order by number limit 1""")
                .bind("id", proposal)
                .bind("number", number)
                .map((row, context) -> Map.entry(List.of(row.getLong(1), row.getLong(2)), row.getBytes(3)))
                .findOne()
                .map(row -> new Batch(
                        row.getKey().get(0).intValue(),
                        Catalog.of(tx).find(row.getKey().get(1)).orElseThrow(),
                        ChangeFormat.read(row.getValue())));
        batch.ifPresent(found ->
                Parts.draw(found.changes.stream().mapToLong(Change::weight).sum()));
        return batch;
    }

    public void forEach(Consumer<Batch> reader) {
        for (Optional<Batch> batch = from(0); batch.isPresent(); batch = from(batch.get().number + 1)) {
            reader.accept(batch.get());
        }
    }

    /** The first change of a record. */
    public Optional<Line> of(UUID record) {
        return Stream.iterate(from(0), Optional::isPresent, last -> from(last.orElseThrow().number + 1))
                .map(Optional::orElseThrow)
                .flatMap(batch -> batch.changes.stream()
                        .filter(change -> change.id().equals(record))
                        .map(change -> new Line(batch.table, change)))
                .findFirst();
    }

    /** The cursor is a batch and a place in it. */
    public Slice<Line> page(Slice.Request page) {
        long start = page.afterOr(0);
        long weight = 0;
        List<Line> lines = new ArrayList<>();
        for (Optional<Batch> next = from((int) Math.min(Integer.MAX_VALUE, start / BATCH_SPAN));
                next.isPresent();
                next = from(next.get().number + 1)) {
            Batch batch = next.get();
            for (int i = 0; i < batch.changes.size(); i++) {
                long place = (long) batch.number * BATCH_SPAN + i;
                if (place >= start && batch.changes.get(i).event() != Change.Event.NONE) {
                    if (lines.size() == page.limit() || weight >= Slice.MOST_BYTES) {
                        return new Slice<>(lines, Long.toString(place));
                    }
                    lines.add(new Line(batch.table, batch.changes.get(i)));
                    weight += batch.changes.get(i).weight();
                }
            }
        }
        return new Slice<>(lines, null);
    }

    /** Takes an erased record out, and tells whether it was there. */
    public boolean blank(Predicate<Line> erased) {
        return rewrite(line ->
                line.change.event() != Change.Event.NONE && erased.test(line) ? line.change.blank() : line.change);
    }

    /** Has its changes expect what some others have just made of the values that they both expected. */
    public void follow(Map<UUID, Change> applied) {
        rewrite(line -> Optional.ofNullable(applied.get(line.change.id()))
                .map(line.change::after)
                .orElse(line.change));
    }

    private boolean rewrite(Function<Line, Change> edit) {
        AtomicBoolean any = new AtomicBoolean();
        forEach(batch -> {
            List<Change> edited = batch.changes.stream()
                    .map(change -> edit.apply(new Line(batch.table, change)))
                    .toList();
            if (!edited.equals(batch.changes)) {
                any.set(true);
                tx.update(
                                "update proposal_batch set changes = :changes where company_id = :company and proposal_id = :id and number = :number")
                        .bind("changes", ChangeFormat.write(edited))
                        .bind("id", proposal)
                        .bind("number", batch.number)
                        .execute();
            }
        });
        return any.get();
    }

    public void forget() {
        tx.update("""
                with records as (delete from proposal_record where company_id = :company and proposal_id = :id)
                delete from proposal_batch where company_id = :company and proposal_id = :id""").bind("id", proposal).execute();
    }

    /** Forgets the values of some that were not applied. What they were about, and who decided, stays. */
    public static boolean prune(Tx tx, Instant before) {
        List<UUID> old = tx.query("""
                select id from proposal p where company_id = :company and state in ('rejected', 'cancelled', 'outdated')
                and greatest(created_at, decided_at, effective) < :before
                and exists (select from proposal_batch where company_id = :company and proposal_id = p.id) limit 100""").bind("before", before).mapTo(UUID.class).list();
        old.forEach(id -> new ProposedChanges(tx, id).forget());
        return !old.isEmpty();
    }
}
