package interco.agreement.closing;

import static java.util.Objects.requireNonNull;

import interco.data.log.Author;
import interco.data.log.Change;
import interco.data.log.ChangeFormat;
import interco.data.log.ChangeSet;
import interco.data.log.History;
import interco.data.record.Parts;
import interco.data.table.Table;
import interco.db.Tx;
import interco.limit.Activity;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A closing's own copy of the changes in its period. */
final class PeriodChanges {
    private PeriodChanges() {}

    /** Oldest first. */
    static void each(Tx tx, Closing closing, Consumer<History.Entry> reader) {
        record Stored(long id, String code, String name, Table.Layout layout) {}
        record Batch(
                long number,
                long tableId,
                long changeSet,
                Instant at,
                String author,
                Author.Via via,
                @Nullable String note,
                @Nullable String approver,
                @Nullable String reason) {}
        Map<Long, Table> tables = tx.query(
                        "select * from closing_table where company_id = :company and closing_id = :id")
                .bind("id", closing.id())
                .mapTo(Stored.class)
                .collectToMap(Stored::id, table -> new Table(table.id, table.code, table.name, table.layout));
        for (Batch batch :
                tx.query("""
                        select number, table_id, change_set, at, author, via, note, approver, reason from closing_batch
                        where company_id = :company and closing_id = :id order by number""").bind("id", closing.id()).mapTo(Batch.class).list()) {
            Activity.progress("at change set " + batch.changeSet);
            ChangeSet set = new ChangeSet(
                    batch.changeSet,
                    batch.at,
                    batch.author,
                    batch.via,
                    batch.note,
                    null,
                    0,
                    0,
                    0,
                    0,
                    batch.approver,
                    batch.reason);
            changes(tx, closing, batch.number)
                    .forEach(change ->
                            reader.accept(new History.Entry(set, requireNonNull(tables.get(batch.tableId)), change)));
        }
    }

    private static List<Change> changes(Tx tx, Closing closing, long number) {
        List<Change> changes = ChangeFormat.read(tx.query(
                        "select changes from closing_batch where company_id = :company and closing_id = :id and number = :number")
                .bind("id", closing.id())
                .bind("number", number)
                .mapTo(byte[].class)
                .one());
        Parts.draw(changes.stream().mapToLong(Change::weight).sum());
        return changes;
    }

    static void rewrite(Tx tx, Closing closing, Collection<Long> tables, UnaryOperator<Change> edit) {
        for (long number : tx.query(
                        "select number from closing_batch where company_id = :company and closing_id = :id and table_id = any (:tables)")
                .bind("id", closing.id())
                .bindArray("tables", Long.class, tables)
                .mapTo(Long.class)
                .list()) {
            List<Change> changes = changes(tx, closing, number);
            List<Change> edited = changes.stream().map(edit).toList();
            if (!edited.equals(changes)) {
                tx.update(
                                "update closing_batch set changes = :changes where company_id = :company and closing_id = :id and number = :number")
                        .bind("changes", ChangeFormat.write(edited))
                        .bind("id", closing.id())
                        .bind("number", number)
                        .execute();
            }
        }
    }
}
