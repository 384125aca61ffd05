package interco.data.log;

import interco.data.table.Table;
import interco.db.ArrayArgument;
import interco.db.Tx;
import java.util.List;
import java.util.UUID;

/** That one record was merged into another, both by the ids under which topics offered them. A full load tells of it again. */
public record Merged(UUID loser, UUID winner) {
    public static void note(Tx tx, Table table, List<Change> changes, long batch) {
        changes.stream()
                .filter(change -> change.mergedInto() != null && change.wasOfferedAs() != null)
                .forEach(change -> tx.update("""
                        insert into merged (company_id, table_id, loser, winner, batch) values (:company, :table, :loser, :winner, :batch)
                        on conflict (company_id, table_id, loser) do update set winner = excluded.winner, batch = excluded.batch""")
                        .bind("table", table.id())
                        .bind("loser", change.wasOfferedAs())
                        .bind("winner", change.mergedInto())
                        .bind("batch", batch)
                        .execute());
        List<UUID> returned = changes.stream()
                .filter(change -> change.version() > 1
                        && change.offeredAs() != null
                        && !change.offeredAs().equals(change.wasOfferedAs()))
                .map(Change::offeredAs)
                .toList();
        if (!returned.isEmpty()) {
            tx.update("delete from merged where company_id = :company and table_id = :table and loser = any (:ids)")
                    .bind("table", table.id())
                    .bind("ids", ArrayArgument.ofIds(returned, id -> id))
                    .execute();
        }
    }

    /** Oldest first. */
    public static List<Merged> in(Tx tx, Table table) {
        return tx.query(
                        "select loser, winner from merged where company_id = :company and table_id = :table order by batch")
                .bind("table", table.id())
                .mapTo(Merged.class)
                .list();
    }
}
