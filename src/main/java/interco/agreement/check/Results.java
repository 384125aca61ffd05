package interco.agreement.check;

import static java.util.Objects.requireNonNull;

import interco.agreement.compare.Finding;
import interco.base.Json;
import interco.data.log.ChangeLog;
import interco.data.record.Records;
import interco.data.table.Catalog;
import interco.data.table.Table;
import interco.data.table.Values;
import interco.db.Tx;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Stores each cell's last result. */
public final class Results {
    private static final String CELL = """
            company_id = :company and topic_id = (select id from topic where company_id = :company and code = :topic)
            and party_id = (select id from party where company_id = :company and code = :party)
            and table_id = (select id from data_table where company_id = :company and code = :table)""";

    private Results() {}

    /** A check that could not be made, or has met changes on their way, says nothing of how long a difference has lasted. One that was overtaken is dropped. */
    static void save(Tx tx, Cell cell, Result result, List<Finding> findings) {
        tx.update("""
                        insert into agreement_cell as old (company_id, topic_id, party_id, table_id, checked_at, result, findings, differs_since, differed_at, unregistered)
                        select :company, t.id, p.id, d.id, :at, cast(:json as jsonb), cast(:findings as jsonb), :differed, :differed,
                            not exists (select from topic_register where company_id = :company and topic_id = t.id and party_id = p.id)
                        from topic t, party p, data_table d
                        where t.company_id = :company and t.code = :topic and p.company_id = :company and p.code = :party
                          and d.company_id = :company and d.code = :table
                        for key share
                        on conflict (company_id, topic_id, party_id, table_id) do update
                        set checked_at = :at, result = excluded.result, findings = excluded.findings, unregistered = excluded.unregistered,
                            differs_since = case when :failed then old.differs_since
                                                 when excluded.differed_at is not null then coalesce(old.differs_since, :at) end,
                            differed_at = case when :failed then old.differed_at else excluded.differed_at end
                        where old.checked_at <= :at""")
                .bindMethods(cell)
                .bind("at", result.checkedAt())
                .bind("json", Json.write(result))
                .bind("findings", Json.write(new Finding.All(findings)))
                .bind("differed", result.state() == Result.State.DIFFERS ? result.checkedAt() : null)
                .bind(
                        "failed",
                        result.state() == Result.State.UNKNOWN
                                && (result.problem() != null || result.counts().inFlight() > 0))
                .execute();
    }

    static void forget(Tx tx, Cell cell) {
        tx.update("delete from agreement_cell where " + CELL).bindMethods(cell).execute();
    }

    static void noteReminder(Tx tx, Cell cell) {
        tx.update("update agreement_cell set reminded_at = :now where " + CELL)
                .bindMethods(cell)
                .execute();
    }

    /** With their keys as they are now, by kind and key. */
    public static List<Finding> findings(Tx tx, Cell cell) {
        List<Finding> findings = tx.query("select findings from agreement_cell where " + CELL)
                .bindMethods(cell)
                .mapTo(Finding.All.class)
                .findOne()
                .map(Finding.All::items)
                .orElse(List.of());
        Map<UUID, List<String>> keys = keys(
                tx,
                Catalog.of(tx).get(cell.table()),
                findings.stream().map(Finding::id).toList());
        return findings.stream()
                .map(finding -> finding.withKey(keys.getOrDefault(finding.id(), List.of())))
                .sorted(Comparator.comparing(Finding::standing).thenComparing(Finding::shownKey))
                .toList();
    }

    /** A deleted record's is in its last change, unless it was erased. */
    private static Map<UUID, List<String>> keys(Tx tx, Table table, List<UUID> ids) {
        record Stored(UUID id, @Nullable String key, long lastBatch) {}
        Map<UUID, List<String>> keys = new HashMap<>();
        Map<Long, Map<UUID, UUID>> deleted = new HashMap<>();
        Records.byOfferedIds(tx, table, ids, record -> new Stored(record.id(), record.key(), record.lastBatch()))
                .forEach((offered, record) -> {
                    if (record.key != null) {
                        keys.put(offered, Table.keyParts(record.key));
                    } else {
                        deleted.computeIfAbsent(record.lastBatch, batch -> new HashMap<>())
                                .put(record.id, offered);
                    }
                });
        deleted.forEach((batch, records) -> ChangeLog.batch(tx, batch).stream()
                .flatMap(found -> found.changes().stream())
                .filter(change ->
                        records.containsKey(change.id()) && !change.values().equals(Values.EMPTY))
                .forEach(change -> keys.put(
                        requireNonNull(records.get(change.id())), Table.keyParts(table.keyOf(change.values())))));
        return keys;
    }
}
