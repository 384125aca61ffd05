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
    /** {@code posts} are the numbers of the deliveries. */
    public record Row(
            long sourceId, List<Long> posts, @Nullable Set<UUID> records) {}

    private final List<Row> rows;

    public PostedChanges(Tx tx, long changeSet) {
        rows = tx.query(
                        "select source_id, posts, records from posted_change where company_id = :company and change_set = :set")
                .bind("set", changeSet)
                .mapTo(Row.class)
                .list();
    }

    public Optional<Row> of(UUID record) {
        return rows.stream()
                .filter(row -> row.records == null || row.records.contains(record))
                .findFirst();
    }

    public static Set<Long> traced(Tx tx) {
        return tx.query("select id from source where company_id = :company and traced")
                .mapTo(Long.class)
                .set();
    }

    /** Only feeds are traced. */
    public static Author.Via via(Tx tx, long source) {
        return traced(tx).contains(source) ? Author.Via.FEED : Author.Via.WEBHOOK;
    }

    public static void trace(Tx tx, long source) {
        tx.update("update source set traced = true where company_id = :company and id = :source")
                .bind("source", source)
                .execute();
    }

    /** Without records, the whole change set is the source's. */
    public static void note(Tx tx, String changeSet, long source, List<Long> posts, @Nullable List<UUID> records) {
        tx.update("""
                insert into posted_change (company_id, change_set, source_id, posts, records, at)
                select :company, :set, id, :posts, case when :all then null else :records end, :now from source where company_id = :company and id = :source and traced""")
                .bind("set", Long.parseLong(changeSet))
                .bind("source", source)
                .bindArray("posts", Long.class, posts)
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
