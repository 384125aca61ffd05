package interco.delivery;

import interco.base.Ids;
import interco.base.Refusal;
import interco.base.Slice;
import interco.base.Text;
import interco.db.Tx;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One request to a target. Its id stays the same through every attempt. */
public record Push(long number, UUID id, String summary, State state, boolean test, Instant createdAt, String body) {
    public enum State {
        WAITING,
        DELIVERED,

        /** A test that failed, or one that someone set aside so that the rest could go on. */
        FAILED,
        /** One that was set aside, and that nobody means to send again. */
        GIVEN_UP
    }

    /** A push without its body, with how its last attempt went. */
    public record Line(
            long number,
            String summary,
            State state,
            Instant createdAt,
            long attempts,
            @Nullable Integer status,
            @Nullable Long millis,
            @Nullable String reply) {}

    /** The status is null where no reply came; {@code reply} then says why. */
    public record Attempt(Instant at, @Nullable Integer status, long millis, String reply) {
        public boolean succeeded() {
            return status != null && status / 100 == 2;
        }

        public String outcome() {
            return status == null ? reply : "It answered with the HTTP status %d.".formatted(status);
        }
    }

    /** What is to be pushed. */
    public record Content(UUID id, String summary, String body) {}

    private static final int BYTES_AT_ONCE = 4 * 1024 * 1024;

    /** A test never waits: it counts as failed until it has arrived. */
    static List<Long> add(Tx tx, long target, List<Content> contents, boolean test) {
        return tx.query("""
                insert into push (company_id, target_id, id, summary, body, state, test, created_at)
                select :company, :target, id, summary, body, :state, :test, :now
                from unnest(:ids, :summaries, :bodies) with ordinality as given (id, summary, body, place)
                order by place
                returning number""")
                .bind("target", target)
                .bind("state", test ? State.FAILED : State.WAITING)
                .bind("test", test)
                .bindArray("ids", UUID.class, contents.stream().map(Content::id).toList())
                .bindArray(
                        "summaries",
                        String.class,
                        contents.stream()
                                .map(content -> Text.line(content.summary))
                                .toList())
                .bindArray(
                        "bodies",
                        String.class,
                        contents.stream().map(Content::body).toList())
                .mapTo(Long.class)
                .list();
    }

    static List<Push> waiting(Tx tx, long target, int limit) {
        return tx.query("""
                select * from (
                    select *, sum(octet_length(body)) over (order by number) - octet_length(body) as bytes_before
                    from push where company_id = :company and target_id = :target and state = 'waiting'
                    order by number limit :limit) as next
                where bytes_before < :bytes order by number""")
                .bind("target", target)
                .bind("limit", limit)
                .bind("bytes", BYTES_AT_ONCE)
                .mapTo(Push.class)
                .list();
    }

    /** Changes the pushes that mention any of these texts, and forgets what was answered to them. */
    public static void rewrite(
            Tx tx, long target, Collection<String> mentions, String summary, UnaryOperator<String> body) {
        // It waits for the step that is making pushes.
        PushTarget.lock(tx, target);
        for (long number : tx.query(
                        "select number from push where company_id = :company and target_id = :target and body like any (:patterns)")
                .bind("target", target)
                .bindArray(
                        "patterns",
                        String.class,
                        mentions.stream().map(text -> "%" + text + "%").toList())
                .mapTo(Long.class)
                .list()) {
            tx.update("""
                            with attempts as (update push_attempt set reply = '' where company_id = :company and target_id = :target and push = :number)
                            update push set body = :body, summary = :summary where company_id = :company and target_id = :target and number = :number""")
                    .bind("body", body.apply(get(tx, target, Long.toString(number)).body))
                    .bind("summary", summary)
                    .bind("target", target)
                    .bind("number", number)
                    .execute();
        }
    }

    /** Takes one that has not arrived out of the queue, so that nothing sends it again. The caller has the target's lock. */
    public static void cancel(Tx tx, long target, UUID id) {
        long cancelled = tx.query("""
                        with gone as (
                            delete from push where company_id = :company and target_id = :target and state <> 'delivered' and id = :id returning number),
                        attempts as (
                            delete from push_attempt where company_id = :company and target_id = :target and push in (select number from gone))
                        select count(*) from gone""")
                .bind("target", target)
                .bind("id", id)
                .mapTo(Long.class)
                .one();
        PushTarget receiver = PushTarget.get(tx, target);
        if (cancelled > 0 && !receiver.disabled() && countWaiting(tx, target) == 0) {
            receiver.wake(tx);
        }
    }

    /** Leaves nothing of some, whether they have arrived or not. */
    public static void remove(Tx tx, long target, List<UUID> ids) {
        PushTarget.lock(tx, target);
        ids.forEach(id -> cancel(tx, target, id));
        tx.update("""
            with gone as (delete from push where company_id = :company and target_id = :target and id = any (:ids) returning number)
            delete from push_attempt where company_id = :company and target_id = :target and push in (select number from gone)""").bind("target", target).bindArray("ids", UUID.class, ids).execute();
    }

    boolean isWaiting(Tx tx, long target) {
        return tx.query(
                        "select exists (select from push where company_id = :company and target_id = :target and number = :number and state = 'waiting')")
                .bind("target", target)
                .bind("number", number)
                .mapTo(Boolean.class)
                .one();
    }

    public static long countWaiting(Tx tx, long target) {
        return tx.query(
                        "select count(*) from push where company_id = :company and target_id = :target and state = 'waiting'")
                .bind("target", target)
                .mapTo(Long.class)
                .one();
    }

    public static long countSetAside(Tx tx, long target) {
        return tx.query(
                        "select count(*) from push where company_id = :company and target_id = :target and state = 'failed' and not test")
                .bind("target", target)
                .mapTo(Long.class)
                .one();
    }

    public static boolean anyGivenUp(Tx tx, long target) {
        return tx.query(
                        "select exists (select from push where company_id = :company and target_id = :target and state = 'given-up')")
                .bind("target", target)
                .mapTo(Boolean.class)
                .one();
    }

    public static Push get(Tx tx, long target, String number) {
        return tx.query("select * from push where company_id = :company and target_id = :target and number = :number")
                .bind("target", target)
                .bind("number", Ids.number(number))
                .mapTo(Push.class)
                .findOne()
                .orElseThrow(() -> Refusal.notFound("delivery", number));
    }

    /** Newest first. Of those that wait, only the ones that have been tried are listed: the rest may be thousands. */
    public static Slice<Line> list(Tx tx, long target, Slice.Request page) {
        return page.cut(
                tx.query("""
                select p.number, p.summary, p.state, p.created_at, a.attempts, a.status, a.millis, a.reply
                from push p, lateral (
                    select count(*) over () as attempts, status, millis, reply from push_attempt
                    where company_id = :company and target_id = :target and push = p.number order by id desc limit 1) a
                where p.company_id = :company and p.target_id = :target and p.number < :after
                order by p.number desc limit :limit""")
                        .bind("target", target)
                        .bind("after", page.afterOr(Long.MAX_VALUE))
                        .bind("limit", page.fetch())
                        .mapTo(Line.class)
                        .list(),
                Line::number);
    }

    public List<Attempt> attempts(Tx tx, long target) {
        return tx.query(
                        "select at, status, millis, reply from push_attempt where company_id = :company and target_id = :target and push = :number order by id desc limit 100")
                .bind("target", target)
                .bind("number", number)
                .mapTo(Attempt.class)
                .list();
    }

    void log(Tx tx, long target, Attempt attempt) {
        tx.update(
                        "insert into push_attempt (company_id, target_id, push, at, status, millis, reply) select :company, :target, number, :at, :status, :millis, :reply from push where company_id = :company and target_id = :target and number = :number")
                .bindMethods(attempt)
                .bind("target", target)
                .bind("number", number)
                .execute();
    }

    void become(Tx tx, long target, State newState) {
        tx.update(
                        "update push set state = :state where company_id = :company and target_id = :target and number = :number")
                .bind("state", newState)
                .bind("target", target)
                .bind("number", number)
                .execute();
    }
}
