package interco.agreement.closing;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import interco.data.write.Erasure;
import interco.db.Database;
import interco.db.Tx;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;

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
        Map<UUID, Long> versions = erasures.stream()
                .collect(Collectors.toMap(erasure -> requireNonNull(erasure.recordId()), Erasure::version, Math::max));
        PeriodChanges.blank(
                tx,
                closing,
                tables,
                change -> !change.erased() && change.version() <= versions.getOrDefault(change.id(), -1L));
        tx.update("""
                        with explanations as (
                            delete from closing_explanation where company_id = :company and closing_id = :id and record = any (:origins))
                        update closing_cell set findings = jsonb_build_object('items', (
                            select jsonb_agg(case when cast(finding ->> 'id' as uuid) = any (:origins) then finding || '{"key": []}' else finding end order by place)
                            from jsonb_array_elements(findings -> 'items') with ordinality as listed (finding, place)))
                        where company_id = :company and closing_id = :id and table_id = any (:tables) and findings -> 'items' <> '[]'""")
                .bind("id", closing.id())
                .bindArray("tables", Long.class, tables)
                .bindArray(
                        "origins",
                        UUID.class,
                        erasures.stream()
                                .flatMap(erasure -> erasure.origins().stream())
                                .toList())
                .execute();
    }
}
