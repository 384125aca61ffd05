package interco.agreement.closing;

import static java.util.stream.Collectors.toSet;

import interco.agreement.check.Cell;
import interco.agreement.check.Matrix;
import interco.agreement.check.Result;
import interco.agreement.check.Results;
import interco.agreement.compare.Counts;
import interco.agreement.compare.Finding;
import interco.base.Json;
import interco.data.table.Catalog;
import interco.db.Tx;
import interco.publish.Terms;
import interco.publish.Topic;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Copies into a closing all that it must keep when tables, parties and history have gone. */
final class Freezing {
    private Freezing() {}

    private static final String LEFT = "It subscribed at the last closing, and no longer does.";

    /** A subscriber that has left since the closing before is an exception, once, so that leaving is no way to agree. */
    static void cells(Tx tx, Closing closing, Optional<Closing> previous) {
        List<Cell> cells = new ArrayList<>(Matrix.of(tx).cells());
        Set<String> present = cells.stream().map(Cell::path).collect(toSet());
        previous.stream()
                .flatMap(one -> Closing.matrixOf(one.parts(tx)).taken().stream())
                .filter(was -> !present.contains(was.path())
                        && !LEFT.equals(was.result().problem())
                        && isPublished(tx, was))
                .forEach(was -> cells.add(new Cell(
                        was.party(),
                        was.partyName(),
                        was.topic(),
                        was.topicName(),
                        was.table(),
                        was.tableName(),
                        new Result(closing.frozenAt(), LEFT, Counts.NONE, null),
                        null,
                        false,
                        null)));
        for (int number = 0; number < cells.size(); number++) {
            Cell cell = cells.get(number);
            tx.update("""
                            insert into closing_cell (company_id, closing_id, number, table_id, cell, findings)
                            values (:company, :closing, :number, :table, cast(:cell as jsonb), cast(:findings as jsonb))""")
                    .bind("closing", closing.id())
                    .bind("number", number)
                    .bind("table", Catalog.of(tx).get(cell.table()).id())
                    .bind("cell", Json.write(cell))
                    .bind(
                            "findings",
                            Json.write(new Finding.All(
                                    cell.result().problem() == null ? Results.findings(tx, cell) : List.of())))
                    .execute();
        }
    }

    private static boolean isPublished(Tx tx, Cell cell) {
        return Topic.find(tx, cell.topic()).stream()
                .flatMap(topic -> topic.terms().tables().stream())
                .anyMatch(part -> part.table(Catalog.of(tx)).code().equals(cell.table()));
    }

    /** Of the tables that are published, or were at the closing before: after the change set {@code afterSet}, and not before {@code from}. */
    static void changes(Tx tx, Closing closing, Optional<Closing> previous, long afterSet, @Nullable Instant from) {
        tx.update("""
                        with tables as (
                            insert into closing_table (company_id, closing_id, id, code, name, layout)
                            select :company, :id, id, code, name, layout from data_table
                            where company_id = :company
                              and (id = any (:tables) or id in (select table_id from closing_cell where company_id = :company and closing_id = :previous))
                            returning id)
                        insert into closing_batch (company_id, closing_id, number, table_id, change_set, at, author, via, note, approver, reason, changes)
                        select :company, :id, b.number, b.table_id, s.number, s.at, s.author, s.via, s.note, s.approver, s.reason, b.changes
                        from change_set s join change_batch b on b.company_id = :company and b.change_set = s.number
                        where s.company_id = :company and s.number > :after and s.number <= :lastSet and coalesce(s.at >= :from, true)
                          and b.table_id in (select id from tables)""")
                .bind("id", closing.id())
                .bind("lastSet", closing.lastSet())
                .bind("previous", previous.map(Closing::id).orElse(0L))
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
