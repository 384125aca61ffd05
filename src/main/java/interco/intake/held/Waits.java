package interco.intake.held;

import interco.base.Text;
import interco.data.record.Records;
import interco.db.ArrayArgument;
import interco.db.Tx;
import interco.work.Job;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jdbi.v3.core.statement.Update;
import org.jspecify.annotations.Nullable;

/**
 * What each held offer waits for, as fingerprints of keys and the like, so that it is tried again only when one of those is touched. A
 * fingerprint is an offer's own where it stands for the offer itself, as its key does. Offers wait for each other by those.
 */
public final class Waits {
    public static final Job RETRY = new Job("retry-held", 0);

    /** For a change of set-up that may release any. */
    public static final Job WAKE_ALL = new Job("wake-held", 0);

    /** A sync has no intake, and tries its own. */
    private static final String RETRIABLE =
            "reason <> 'standby' and source_id = any (array(select source_id from intake where company_id = :company))";

    private static final String SET_DUE = """
            update held set due = :due where due <> :due and ctid = any (array(
                select h.ctid from (%s) as chosen (id), lateral (
                    select ctid from held where company_id = :company and id = chosen.id limit 1) h))""";

    private static final String WAITING = """
            select distinct w.held_id from (%s) as touched (print, own_only), lateral (
                select held_id from held_wait where company_id = :company and print = touched.print and own >= touched.own_only offset 0) w""";

    private static final String OWN_PRINTS = """
            select distinct w.print, false from unnest(:ids) as given (id), lateral (
                select print from held_wait where company_id = :company and held_id = given.id and own offset 0) w""";

    public record Wait(UUID held, long print, boolean own) {}

    private final Tx tx;
    private @Nullable Boolean any;

    private Waits(Tx tx) {
        this.tx = tx;
    }

    public static Waits of(Tx tx) {
        return tx.local(Waits.class, () -> new Waits(tx));
    }

    public boolean any() {
        if (any == null) {
            any = tx.query("select exists (select from held_wait where company_id = :company and held_id > :first)")
                    .bind("first", Records.FIRST_ID)
                    .mapTo(Boolean.class)
                    .one();
        }
        return any;
    }

    /** Notes that some held offers have been tried, and all that they now wait for. */
    public void note(List<UUID> tried, List<Wait> waits) {
        if (!tried.isEmpty()) {
            forget(tried);
            tx.update(SET_DUE.formatted("select unnest(:ids)"))
                    .bind("due", false)
                    .bind("ids", ids(tried))
                    .execute();
        }
        if (!waits.isEmpty()) {
            any = true;
            tx.update(
                            "insert into held_wait (company_id, held_id, print, own) select :company, unnest(:held), unnest(:print), unnest(:own) = 1")
                    .bind("held", ArrayArgument.ofIds(waits, Wait::held))
                    .bind("print", ArrayArgument.ofNumbers(waits, Wait::print))
                    .bind("own", ArrayArgument.ofNumbers(waits, wait -> wait.own ? 1L : 0L))
                    .execute();
        }
    }

    /** For held offers that go. Others may have waited for that. */
    void end(List<UUID> gone) {
        if (!gone.isEmpty() && any()) {
            wakeAround(gone);
            forget(gone);
        }
    }

    private void forget(List<UUID> held) {
        tx.update("""
                delete from held_wait where ctid = any (array(
                    select w.ctid from unnest(:ids) as given (id), lateral (
                        select ctid from held_wait where company_id = :company and held_id = given.id offset 0) w))""").bind("ids", ids(held)).execute();
    }

    /** Wakes some held offers, and those that wait for them. */
    public void wakeAround(List<UUID> held) {
        if (!held.isEmpty()) {
            wake(tx.update(SET_DUE.formatted(WAITING.formatted(OWN_PRINTS))).bind("ids", ids(held)));
        }
    }

    /** Wakes those that wait for a fingerprint, or where it is mapped to true, only those whose own it is. */
    public void wake(Map<Long, Boolean> touched) {
        wake(tx.update(SET_DUE.formatted(WAITING.formatted("select unnest(:print), unnest(:ownOnly) = 1")))
                .bind("print", ArrayArgument.ofNumbers(touched.keySet(), print -> print))
                .bind("ownOnly", ArrayArgument.ofNumbers(touched.values(), own -> own ? 1L : 0L)));
    }

    /** As {@link #wakeAll}, for a transaction that need not have the turn to write. */
    public void wakeAllSoon() {
        if (any()) {
            WAKE_ALL.request(tx);
        }
    }

    /** Wakes those of one reason, or all. Tells whether there are any. */
    public boolean wakeAll(Hold.@Nullable Reason reason) {
        return wake(tx.update(
                        "update held set due = :due where company_id = :company and id > :first and coalesce(reason = :reason, true) and "
                                + RETRIABLE)
                .bind("first", Records.FIRST_ID)
                .bind("reason", reason == null ? null : Text.word(reason)));
    }

    private boolean wake(Update update) {
        boolean some = update.bind("due", true).execute() > 0;
        if (some) {
            RETRY.request(tx);
        }
        return some;
    }

    /** Some of those that are to be tried again. */
    public List<UUID> due(int limit) {
        return tx.query(
                        "select id from (select id from held where company_id = :company and due limit :limit) as found order by id")
                .bind("limit", limit)
                .mapTo(UUID.class)
                .list();
    }

    /**
     * Some held offers, and then the others that must be judged with them, nearest first: those that they wait for, since keys may be
     * swapped and references run in a circle, and those that their release would release in turn.
     */
    public List<UUID> withCompanions(List<UUID> held, int limit) {
        return tx.query("""
                with recursive reach (id, print, onward) as (
                    select given.id, cast(null as bigint), h.reason not in ('match', 'invalid', 'ignored') from unnest(:ids) as given (id), lateral (
                        select reason from held where company_id = :company and id = given.id limit 1) h
                    union
                    select next.* from reach, lateral (
                        select cast(null as uuid), print, reach.onward and own from held_wait where company_id = :company and held_id = reach.id
                        union all
                        (select held_id, null, reach.onward from held_wait
                         where company_id = :company and print = reach.print and own >= (not reach.onward) limit :limit)) as next)
                select id from reach where id is not null limit :limit""").bind("ids", ids(held)).bind("limit", limit).mapTo(UUID.class).list().stream()
                .distinct()
                .toList();
    }

    private static ArrayArgument ids(List<UUID> ids) {
        return ArrayArgument.ofIds(ids, id -> id);
    }
}
