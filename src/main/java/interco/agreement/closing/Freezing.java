package interco.agreement.closing;

import interco.agreement.check.Cell;
import interco.agreement.check.Matrix;
import interco.agreement.check.Results;
import interco.agreement.compare.Finding;
import interco.base.Json;
import interco.data.table.Catalog;
import interco.db.Tx;
import interco.publish.Terms;
import interco.publish.Topic;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Copies into a closing all that it must keep when tables, parties and history have gone. */
final class Freezing {
    private Freezing() {}

    /** The period begins after the change set {@code afterSet}, and not before {@code from}. */
    static void freeze(Tx tx, Closing closing, long afterSet, @Nullable Instant from) {
        List<Cell> cells = Matrix.of(tx).cells();
        for (int number = 0; number < cells.size(); number++) {
            Cell cell = cells.get(number);
            tx.update("""
                            insert into closing_cell (company_id, closing_id, number, table_id, cell, findings)
                            values (:company, :closing, :number, :table, cast(:cell as jsonb), cast(:findings as jsonb))""")
                    .bind("closing", closing.id())
                    .bind("number", number)
                    .bind("table", Catalog.of(tx).get(cell.table()).id())
                    .bind("cell", Json.write(cell))
                    .bind("findings", Json.write(new Finding.All(Results.findings(tx, cell))))
                    .execute();
        }
        tx.update("""
                        with tables as (
                            insert into closing_table (company_id, closing_id, id, code, name, layout)
                            select :company, :id, id, code, name, layout from data_table where company_id = :company and id = any (:tables)
                            returning id)
                        insert into closing_batch (company_id, closing_id, number, table_id, change_set, at, author, via, note, approver, reason, changes)
                        select :company, :id, b.number, b.table_id, s.number, s.at, s.author, s.via, s.note, s.approver, s.reason, b.changes
                        from change_set s join change_batch b on b.company_id = :company and b.change_set = s.number
                        where s.company_id = :company and s.number > :after and s.number <= :lastSet and coalesce(s.at >= :from, true)
                          and b.table_id in (select id from tables)""")
                .bindMethods(closing)
                .bind("after", afterSet)
                .bind("from", from)
                .bindArray(
                        "tables",
                        Long.class,
                        Topic.all(tx).stream()
                                .flatMap(topic -> topic.terms().tables().stream())
                                .map(Terms.Part::tableId)
                                .toList())
                .execute();
    }
}
