package interco.agreement.closing;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import interco.access.Actor;
import interco.access.Audit;
import interco.base.Refusal;
import interco.data.log.Change;
import interco.data.record.DataRecord;
import interco.data.record.Records;
import interco.data.table.Catalog;
import interco.data.table.Table;
import interco.data.write.Erasure;
import interco.data.write.FormerOrigin;
import interco.db.Database;
import interco.db.Tx;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Takes erased records out of closings, signed off or not. Their counts stay. */
public final class ClosingErasure {
    private ClosingErasure() {}

    public static void clear(Database database, int company, List<Erasure> erasures) {
        List<Erasure> ofRecords =
                erasures.stream().filter(erasure -> erasure.recordId() != null).toList();
        if (ofRecords.isEmpty()) {
            return;
        }
        // A closing that is being frozen has the lock, and may have read what was erased since.
        List<Closing> closings = database.in(company, tx -> {
            tx.lockSetup();
            return Closing.all(tx);
        });
        closings.forEach(closing -> database.run(company, tx -> clear(tx, closing, ofRecords)));
    }

    private static void clear(Tx tx, Closing closing, List<Erasure> erasures) {
        Set<Long> tables = erasures.stream()
                .map(erasure -> requireNonNull(erasure.tableId()))
                .collect(toSet());
        Map<UUID, List<Erasure>> byRecord =
                erasures.stream().collect(Collectors.groupingBy(erasure -> requireNonNull(erasure.recordId())));
        PeriodChanges.rewrite(tx, closing, tables, given -> {
            Change change = given;
            for (Erasure erasure :
                    change.erased() ? List.<Erasure>of() : byRecord.getOrDefault(change.id(), List.of())) {
                change = clear(change, erasure);
            }
            return change;
        });
        forgetKeys(
                tx,
                closing,
                tables,
                erasures.stream().flatMap(erasure -> erasure.origins().stream()).toList());
    }

    /** An erasure without keys is of a record's predecessor. */
    private static Change clear(Change change, Erasure erasure) {
        if (erasure.keys().isEmpty()) {
            return new FormerOrigin(erasure.origins().get(0), change.id(), erasure.version()).clear(change);
        }
        return change.version() <= erasure.version() ? change.blank() : change;
    }

    /** For a record that can't be erased where it lived, since its table or its history has gone. Its key is given as pages show it. */
    static void byKey(Tx tx, Actor actor, String tableCode, String key) {
        tx.lockSetup();
        Set<Long> tables = new HashSet<>();
        Set<UUID> ids = new HashSet<>();
        List<Closing> closings = Closing.all(tx);
        for (Closing closing : closings) {
            tables.addAll(tx.query(
                            "select id from closing_table where company_id = :company and closing_id = :id and code = :code")
                    .bind("id", closing.id())
                    .bind("code", tableCode)
                    .mapTo(Long.class)
                    .list());
            PeriodChanges.each(tx, closing, entry -> {
                Change change = entry.change();
                if (entry.table().code().equals(tableCode)
                        && Table.showKey(entry.key()).equals(key)) {
                    Stream.of(change.id(), change.offeredAs(), change.wasOfferedAs())
                            .filter(Objects::nonNull)
                            .forEach(ids::add);
                }
            });
            closing.parts(tx).stream()
                    .filter(part -> part.cell().table().equals(tableCode))
                    .flatMap(part -> closing.findings(tx, part).stream())
                    .filter(finding -> finding.shownKey().equals(key))
                    .forEach(finding -> ids.add(finding.id()));
        }
        Catalog.of(tx)
                .find(tableCode)
                .ifPresent(table -> ids.removeAll(
                        Records.byOfferedIds(tx, table, ids, DataRecord::id).keySet()));
        if (ids.isEmpty() || key.isEmpty()) {
            throw Refusal.conflict(
                    "No closing has such a record that is gone from its table. One that the table or its history still has is erased on its own page.");
        }
        for (Closing closing : closings) {
            PeriodChanges.rewrite(tx, closing, tables, change -> ids.contains(change.id()) ? change.blank() : change);
            forgetKeys(tx, closing, tables, ids);
        }
        Audit.record(tx, actor.caller(), "Erased a record from closings", tableCode + " " + Collections.min(ids));
    }

    private static void forgetKeys(Tx tx, Closing closing, Set<Long> tables, Collection<UUID> origins) {
        tx.update("""
                        with explanations as (
                            delete from closing_explanation where company_id = :company and closing_id = :id and record = any (:origins))
                        update closing_cell set findings = jsonb_build_object('items', (
                            select jsonb_agg(case when cast(finding ->> 'id' as uuid) = any (:origins) then finding || '{"key": []}' else finding end order by place)
                            from jsonb_array_elements(findings -> 'items') with ordinality as listed (finding, place)))
                        where company_id = :company and closing_id = :id and table_id = any (:tables) and findings -> 'items' <> '[]'""")
                .bind("id", closing.id())
                .bindArray("tables", Long.class, tables)
                .bindArray("origins", UUID.class, origins)
                .execute();
    }
}
