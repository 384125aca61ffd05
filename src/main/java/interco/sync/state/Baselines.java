package interco.sync.state;

import interco.base.Text;
import interco.data.record.Records;
import interco.data.table.Values;
import interco.db.ArrayArgument;
import interco.db.Tx;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jdbi.v3.core.statement.Query;

/** One sync's baselines. */
public record Baselines(Tx tx, long sync) {
    public static final int PAGE = 1000;

    private static final String COLUMNS =
            "record_id, their_id, ours, theirs, version, removed, blocked, blocked_before, erased, removal";
    private static final String OWN = "sync_baseline where company_id = :company and sync_id = :sync";

    private static List<Baseline> read(Query query) {
        return query.map((row, context) -> new Baseline(
                        (UUID) row.getObject(1),
                        row.getString(2),
                        Values.read(row.getBytes(3)),
                        Values.read(row.getBytes(4)),
                        row.getInt(5),
                        row.getBoolean(6),
                        row.getBoolean(7),
                        row.getString(8),
                        row.getBoolean(9),
                        row.getString(10) == null
                                ? null
                                : Text.constant(Baseline.Removal.class, row.getString(10))
                                        .orElseThrow()))
                .list();
    }

    private Query query(String sql) {
        return tx.query(sql).bind("sync", sync);
    }

    private List<Baseline> by(String column, ArrayArgument wanted) {
        return wanted.length() == 0
                ? List.of()
                : read(query(
                                "select b.* from unnest(:wanted) as wanted (one), lateral (select %s from %s and %s = wanted.one offset 0) b"
                                        .formatted(COLUMNS, OWN, column))
                        .bind("wanted", wanted));
    }

    public Map<UUID, Baseline> byRecords(Collection<UUID> ids) {
        return by("record_id", ArrayArgument.ofIds(ids, id -> id)).stream()
                .collect(Collectors.toMap(Baseline::recordId, one -> one, (one, same) -> one));
    }

    public Map<String, Baseline> byTheirIds(Collection<String> ids) {
        return by("their_id", ArrayArgument.ofTexts(ids, id -> id)).stream()
                .collect(Collectors.toMap(Baseline::theirId, one -> one, (one, same) -> one));
    }

    /** The next, by the id of our record. */
    public List<Baseline> page(UUID after, int limit) {
        return read(query("select %s from %s and record_id > :after order by record_id limit :limit"
                        .formatted(COLUMNS, OWN))
                .bind("after", after)
                .bind("limit", limit));
    }

    /** The next that are not erased, by their id. */
    public List<Baseline> pageOfTheirs(String after, int limit) {
        return read(query("select %s from %s and their_id > :after and not erased order by their_id limit :limit"
                        .formatted(COLUMNS, OWN))
                .bind("after", after)
                .bind("limit", limit));
    }

    /** The ids of the records with a removal at these stages. */
    public List<UUID> at(Baseline.Removal... stages) {
        return query("select record_id from " + OWN + " and removal = any (:stages) order by 1")
                .bindArray(
                        "stages",
                        String.class,
                        Stream.of(stages).map(Text::word).toList())
                .mapTo(UUID.class)
                .list();
    }

    public List<Baseline> some(Baseline.Removal stage, int limit) {
        return read(query("select %s from %s and removal = :stage limit :limit".formatted(COLUMNS, OWN))
                .bind("stage", stage)
                .bind("limit", limit));
    }

    public long count(Baseline.Removal stage) {
        return query("select count(*) from " + OWN + " and removal = :stage")
                .bind("stage", stage)
                .mapTo(Long.class)
                .one();
    }

    /** Stands for exactly those that wait behind the brake. */
    public String tagOfWaiting() {
        return query("select md5(coalesce(string_agg(cast(record_id as text), '' order by record_id), '')) from " + OWN
                        + " and removal = 'waiting'")
                .mapTo(String.class)
                .one();
    }

    public boolean any() {
        return query("select exists (select from " + OWN + " and record_id > :first)")
                .bind("first", Records.FIRST_ID)
                .mapTo(Boolean.class)
                .one();
    }

    public long linked() {
        return query("select count(*) from " + OWN + " and record_id > :first and not removed")
                .bind("first", Records.FIRST_ID)
                .mapTo(Long.class)
                .one();
    }

    /** Their ids of the records that were erased here, and that the outside system still has. */
    public List<String> erased() {
        return query("select their_id from " + OWN + " and erased")
                .mapTo(String.class)
                .list();
    }

    private static String rows(String column, String wanted) {
        return "ctid = any (array(select b.ctid from unnest(%s) as wanted (one), lateral (select ctid from %s and %s = wanted.one limit 1) b))"
                .formatted(wanted, OWN, column);
    }

    /** Gives these the stage, if they have none or are being looked into. */
    public void mark(Collection<UUID> ids, Baseline.Removal stage) {
        if (!ids.isEmpty()) {
            tx.update("update sync_baseline set removal = :stage where " + rows("record_id", ":ids")
                            + " and coalesce(removal in ('suspected', 'waiting'), true)")
                    .bind("sync", sync)
                    .bind("stage", stage)
                    .bind("ids", ArrayArgument.ofIds(ids, id -> id))
                    .execute();
        }
    }

    public int confirmWaiting() {
        return tx.update(
                        "update sync_baseline set removal = 'confirmed' where company_id = :company and sync_id = :sync and removal = 'waiting'")
                .bind("sync", sync)
                .execute();
    }

    public void remove(Collection<UUID> ids) {
        if (!ids.isEmpty()) {
            tx.update("delete from sync_baseline where " + rows("record_id", ":ids"))
                    .bind("sync", sync)
                    .bind("ids", ArrayArgument.ofIds(ids, id -> id))
                    .execute();
        }
    }

    public void removeAll() {
        tx.update("delete from " + OWN + " and record_id > :first")
                .bind("sync", sync)
                .bind("first", Records.FIRST_ID)
                .execute();
    }

    /** Each takes the place of any that has its record, or its id there. One that loses that id was for a record which is gone there. */
    public void save(Collection<Baseline> all) {
        if (all.isEmpty()) {
            return;
        }
        remove(all.stream().map(Baseline::recordId).toList());
        tx.update("delete from sync_baseline where " + rows("their_id", ":ids"))
                .bind("sync", sync)
                .bind("ids", ArrayArgument.ofTexts(all, Baseline::theirId))
                .execute();
        tx.update("""
                insert into sync_baseline (company_id, sync_id, %s)
                select :company, :sync, unnest(:record), unnest(:theirId), unnest(:ours), unnest(:theirs), unnest(:version),
                       unnest(:removed) = 1, unnest(:blocked) = 1, unnest(:before), unnest(:erased) = 1, unnest(:removal)
                on conflict do nothing""".formatted(COLUMNS))
                .bind("sync", sync)
                .bind("record", ArrayArgument.ofIds(all, Baseline::recordId))
                .bind("theirId", ArrayArgument.ofTexts(all, Baseline::theirId))
                .bind("ours", ArrayArgument.ofBytes(all, one -> one.ours().stored()))
                .bind("theirs", ArrayArgument.ofBytes(all, one -> one.theirs().stored()))
                .bind("version", ArrayArgument.ofNumbers(all, one -> (long) one.version()))
                .bind("removed", flags(all, Baseline::removed))
                .bind("blocked", flags(all, Baseline::blocked))
                .bind("before", ArrayArgument.ofTexts(all, Baseline::blockedBefore))
                .bind("erased", flags(all, Baseline::erased))
                .bind(
                        "removal",
                        ArrayArgument.ofTexts(all, one -> one.removal() == null ? null : Text.word(one.removal())))
                .execute();
    }

    private static ArrayArgument flags(Collection<Baseline> all, Predicate<Baseline> flag) {
        return ArrayArgument.ofNumbers(all, one -> flag.test(one) ? 1L : 0L);
    }
}
