package interco.sync.state;

import static java.util.Objects.requireNonNull;

import interco.base.Refusal;
import interco.base.Text;
import interco.data.log.ChangeLog;
import interco.data.record.Records;
import interco.data.table.Catalog;
import interco.data.table.Table;
import interco.db.Tx;
import interco.work.Job;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One table, kept in step with one entity of an outside system. Its id is that of its source; the schema explains the columns. */
public record Sync(
        long id,
        String code,
        long connectorId,
        long tableId,
        SyncSpec spec,
        Described described,
        long turn,
        long logPosition,
        @Nullable Cursor cursor,
        long pollsAsked,
        long pollsDone,
        long fullsAsked,
        long fullsDone,
        long retriesAsked,
        long retriesDone,
        @Nullable Instant polledAt,
        @Nullable Instant fullAt,
        long retriedPosition,
        String retriedDesign,
        @Nullable String progress,
        @Nullable Trouble trouble,
        @Nullable String problem,
        int failures,
        @Nullable Instant notBefore,
        UUID bell,
        @Nullable String watchId,
        @Nullable Instant watchRenewAt,
        @Nullable Comparison compared) {
    public static final String JOB = "sync";

    private static final Duration BETWEEN_FULL_RUNS = Duration.ofDays(1);

    /** Why its last run did not end well. */
    public enum Trouble {
        UNREACHABLE,
        /** The brake, or the doubts of a file. */
        STOPPED,
        /** Its mapping no longer fits. */
        SET_UP
    }

    /** What can be asked of it. */
    public enum Ask {
        POLLS,
        FULLS,
        RETRIES
    }

    /** For a preview: one that has linked nothing yet. */
    public static Sync unsaved(String code, SyncSpec spec, Described described) {
        return new Sync(
                0,
                code,
                0,
                0,
                spec,
                described,
                0,
                0,
                null,
                0,
                0,
                0,
                0,
                0,
                0,
                null,
                null,
                0,
                "",
                null,
                null,
                null,
                0,
                null,
                Records.FIRST_ID,
                null,
                null,
                null);
    }

    public String name() {
        return requireNonNull(spec.name());
    }

    /** As a sentence names it. */
    public String title() {
        return "the sync " + name();
    }

    public SyncSpec.Direction direction() {
        return requireNonNull(spec.direction());
    }

    public boolean isPaused() {
        return Boolean.TRUE.equals(spec.paused());
    }

    public Job job() {
        return new Job(JOB, id);
    }

    public Table table(Tx tx) {
        return Catalog.of(tx).find(tableId).orElseThrow();
    }

    public Instant nextPoll() {
        return polledAt == null || pollsAsked > pollsDone ? Instant.EPOCH : polledAt.plus(Duration.parse(spec.every()));
    }

    public boolean isFullAsked() {
        return fullsAsked > fullsDone;
    }

    public Instant nextFull() {
        return fullAt == null || isFullAsked() ? Instant.EPOCH : fullAt.plus(BETWEEN_FULL_RUNS);
    }

    /** The next batches of its table that it has yet to follow. */
    public List<Long> nextBatches(Tx tx, long upTo, int limit) {
        return ChangeLog.numbers(tx, List.of(tableId), logPosition, upTo, limit);
    }

    /** A pause that the outside system has asked for is kept all the same, by the connector. */
    public void ask(Tx tx, Ask what) {
        tx.update(
                        "update sync set %1$s_asked = %1$s_asked + 1, not_before = null where company_id = :company and id = :id"
                                .formatted(Text.word(what)))
                .bind("id", id)
                .execute();
        job().request(tx);
    }

    /** Stops a run that is under way before it stores anything more, and starts another. */
    public void overtake(Tx tx) {
        tx.update("update sync set turn = turn + 1, progress = null where company_id = :company and id = :id")
                .bind("id", id)
                .execute();
        job().request(tx);
    }

    public static List<Sync> all(Tx tx) {
        return tx.query("select * from sync where company_id = :company order by code")
                .mapTo(Sync.class)
                .list();
    }

    public static List<Sync> of(Tx tx, long connector) {
        return all(tx).stream().filter(sync -> sync.connectorId == connector).toList();
    }

    public static List<Sync> on(Tx tx, Table table) {
        return all(tx).stream().filter(sync -> sync.tableId == table.id()).toList();
    }

    public static Optional<Sync> find(Tx tx, String code) {
        return tx.query("select * from sync where company_id = :company and code = :code")
                .bind("code", code)
                .mapTo(Sync.class)
                .findOne();
    }

    public static Sync get(Tx tx, String code) {
        return find(tx, code).orElseThrow(() -> Refusal.notFound("sync", code));
    }

    public static Optional<Sync> byId(Tx tx, long id) {
        return tx.query("select * from sync where company_id = :company and id = :id")
                .bind("id", id)
                .mapTo(Sync.class)
                .findOne();
    }

    /** The first batch of the change log that some sync has yet to follow. */
    public static long firstUnread(Tx tx) {
        return all(tx).stream()
                .flatMap(sync -> sync.nextBatches(tx, Long.MAX_VALUE, 1).stream())
                .min(Long::compare)
                .orElse(Long.MAX_VALUE);
    }
}
