package interco.intake.held;

import interco.db.Tx;
import interco.work.Job;
import interco.work.Next;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The held changes that want another key or a unique value, and so may be part of a deadlock: when to look into each. */
public final class BlockedChanges {
    public static final Job LOOK = new Job("find-deadlocks", 0);

    private static final Duration SOONEST = Duration.ofSeconds(2);
    private static final Duration LATEST = Duration.ofHours(1);
    private static final int PART_OF_AGE = 10;

    public record Blocked(
            UUID id,
            long sourceId,
            long tableId,
            UUID origin,
            Instant since,
            @Nullable Instant lookAt) {
        public Offer.Id offer() {
            return new Offer.Id(sourceId, tableId, origin);
        }

        /** The longer it has been held, the less often. */
        public void lookAgain(Tx tx) {
            Duration wait = Duration.between(since, tx.now()).dividedBy(PART_OF_AGE);
            move(tx, tx.now().plus(wait.compareTo(SOONEST) < 0 ? SOONEST : wait.compareTo(LATEST) > 0 ? LATEST : wait));
        }

        public void leave(Tx tx) {
            move(tx, null);
        }

        /** Unless it has been held anew meanwhile. */
        private void move(Tx tx, @Nullable Instant next) {
            tx.update(
                            "update held set look_at = :next where company_id = :company and id = :id and look_at is not distinct from :lookAt")
                    .bind("id", id)
                    .bindByType("lookAt", lookAt, Instant.class)
                    .bindByType("next", next, Instant.class)
                    .execute();
        }
    }

    private BlockedChanges() {}

    public static void note(Tx tx, List<UUID> held) {
        if (!held.isEmpty()) {
            tx.update("""
                    update held set blocked = true, look_at = :now where ctid = any (array(
                        select h.ctid from unnest(:ids) as given (id), lateral (
                            select ctid from held where company_id = :company and id = given.id limit 1) h))""").bindArray("ids", UUID.class, held).execute();
            LOOK.request(tx);
        }
    }

    /** For those that another company has found in a deadlock. It may be that only this one can end it. */
    public static void lookAgain(Tx tx, Set<Offer.Id> offers) {
        for (Offer.Id offer : offers) {
            tx.query("""
                    select id, source_id, table_id, origin, since, look_at from held
                    where company_id = :company and table_id = :table and origin = :origin and source_id = :source and blocked and look_at is null""")
                    .bind("table", offer.tableId())
                    .bind("origin", offer.origin())
                    .bind("source", offer.source())
                    .mapTo(Blocked.class)
                    .findOne()
                    .ifPresent(one -> one.lookAgain(tx));
        }
        LOOK.request(tx);
    }

    /** The origins of their records. */
    public static List<UUID> in(Tx tx, long table) {
        return tx.query("select origin from held where company_id = :company and table_id = :table and blocked")
                .bind("table", table)
                .mapTo(UUID.class)
                .list();
    }

    public static List<Blocked> due(Tx tx, int limit) {
        return tx.query("""
                select id, source_id, table_id, origin, since, look_at from held
                where company_id = :company and look_at <= :now order by look_at limit :limit""").bind("limit", limit).mapTo(Blocked.class).list();
    }

    /** When the next is due. */
    public static Next next(Tx tx) {
        return tx.query(
                        "select look_at from held where company_id = :company and look_at is not null order by look_at limit 1")
                .mapTo(Instant.class)
                .findOne()
                .map(at -> at.isAfter(tx.now()) ? Next.in(Duration.between(tx.now(), at)) : Next.AGAIN)
                .orElse(Next.DONE);
    }
}
