package interco.data.log;

import static java.util.Objects.requireNonNullElse;

import interco.db.Tx;
import interco.work.Housekeeping;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Which source has made a change, for the sources that are traced. A change set's author tells that only in words, and may be several. */
public final class PostedChanges {
    private record Row(long sourceId, @Nullable Set<UUID> records) {}

    private final List<Row> rows;

    public PostedChanges(Tx tx, long changeSet) {
        rows = tx.query(
                        "select source_id, records from posted_change where company_id = :company and change_set = :set")
                .bind("set", changeSet)
                .mapTo(Row.class)
                .list();
    }

    public Optional<Long> sourceOf(UUID record) {
        return rows.stream()
                .filter(row -> row.records == null || row.records.contains(record))
                .map(Row::sourceId)
                .findFirst();
    }

    public static void trace(Tx tx, long source) {
        tx.update("update source set traced = true where company_id = :company and id = :source")
                .bind("source", source)
                .execute();
    }

    /** Without records, the whole change set is the source's. */
    public static void note(Tx tx, String changeSet, long source, @Nullable List<UUID> records) {
        tx.update("""
                insert into posted_change (company_id, change_set, source_id, records, at)
                select :company, :set, id, case when :all then null else :records end, :now from source where company_id = :company and id = :source and traced""")
                .bind("set", Long.parseLong(changeSet))
                .bind("source", source)
                .bind("all", records == null)
                .bindArray("records", UUID.class, requireNonNullElse(records, List.of()))
                .execute();
    }

    public static boolean prune(Tx tx, Instant before) {
        return tx.update(
                                "delete from posted_change where ctid = any (array(select ctid from posted_change where company_id = :company and at < :before limit :limit))")
                        .bind("before", before)
                        .bind("limit", Housekeeping.AT_ONCE)
                        .execute()
                > 0;
    }
}
