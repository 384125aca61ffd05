package interco.data.write;

import static java.util.Objects.requireNonNull;

import interco.data.log.Change;
import interco.data.log.Revision;
import interco.data.record.DataRecord;
import interco.data.record.Provenance;
import interco.data.table.Table;
import interco.db.Tx;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.UUID;

/**
 * That a record once followed an origin, before another took its place or it became the company's own. Its history still has that
 * origin's values, and an erasure finds them by this.
 *
 * @param version the record's last that is that origin's alone. Where what follows has the same values, it shares the next one.
 */
public record FormerOrigin(UUID origin, UUID recordId, long version) {
    static void note(Tx tx, Table table, List<Revision> revisions, long batch) {
        List<Revision> leaves = new ArrayList<>();
        for (Revision revision : revisions) {
            if (leaves(revision)) {
                leaves.add(revision);
            }
        }
        if (!leaves.isEmpty()) {
            List<DataRecord> leaving = leaves.stream()
                    .map(revision -> requireNonNull(revision.before()))
                    .toList();
            tx.update("""
        insert into former_origin (company_id, table_id, batch, origin, record_id, version, supplier)
                    select :company, :table, :batch, * from unnest(:origins, :records, :versions, :suppliers)
                    on conflict (company_id, table_id, origin, record_id) do update
                    set version = excluded.version, supplier = excluded.supplier, batch = excluded.batch""")
                    .bind("table", table.id())
                    .bindArray(
                            "origins",
                            UUID.class,
                            leaving.stream()
                                    .map(record ->
                                            requireNonNull(record.provenance()).origin())
                                    .toList())
                    .bindArray(
                            "records",
                            UUID.class,
                            leaving.stream().map(DataRecord::id).toList())
                    .bind("batch", batch)
                    .bindArray(
                            "versions",
                            Long.class,
                            leaves.stream()
                                    .map(revision ->
                                            requireNonNull(revision.before()).version()
                                                    - (revision.event() == Change.Event.NONE ? 1 : 0))
                                    .toList())
                    .bindArray(
                            "suppliers",
                            String.class,
                            leaving.stream().map(DataRecord::supplier).toList())
                    .execute();
        }
    }

    private static boolean leaves(Revision revision) {
        Provenance was = revision.before() == null ? null : revision.before().provenance();
        return was != null
                && (revision.provenance() == null
                        || !revision.provenance().origin().equals(was.origin()));
    }

    /** Removes and returns those of these origins that came from the company with a token. */
    public static List<FormerOrigin> take(Tx tx, Table table, Collection<UUID> origins, String supplier) {
        return tx.query("""
        delete from former_origin
        where company_id = :company and table_id = :table and origin = any (:origins) and supplier = :supplier
        returning origin, record_id, version""")
                .bind("table", table.id())
                .bindArray("origins", UUID.class, origins)
                .bind("supplier", supplier)
                .mapTo(FormerOrigin.class)
                .list();
    }

    /** A change without what came from this origin. */
    public Change clear(Change change) {
        if (origin.equals(change.offeredAs() != null ? change.offeredAs() : change.wasOfferedAs())
                && change.version() <= version) {
            return change.blank();
        }
        return change.version() == version + 1 ? change.withoutOldValues() : change;
    }
}
