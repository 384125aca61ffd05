package interco.delivery;

import static java.util.Objects.requireNonNullElse;

import interco.access.Actor;
import interco.access.Audit;
import interco.access.Permission;
import interco.base.Faults;
import interco.base.Ids;
import interco.base.Json;
import interco.base.Refusal;
import interco.db.Database;
import interco.db.Tx;
import interco.net.Guard;
import interco.secret.RotatingSecret;
import interco.secret.Vault;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** What people do with a target: set it up, test it, and recover from its failures. */
public final class PushTargets {
    /** Finds the target that a request is about, with the words for the audit trail. */
    public record Named(long id, String name) {}

    private final Database database;
    private final Vault vault;
    private final Guard guard;
    private final Pusher pusher;

    public PushTargets(Database database, Vault vault, Guard guard, Pusher pusher) {
        this.database = database;
        this.vault = vault;
        this.guard = guard;
        this.pusher = pusher;
    }

    /** It looks a name up, so not within a transaction. */
    public void checkUrl(Faults faults, String field, @Nullable String url) {
        guard.objection(requireNonNullElse(url, "")).ifPresent(objection -> faults.add(field, objection));
    }

    public PushTarget create(Tx tx, String kind, String url, boolean paused) {
        return tx.query(
                        "insert into push_target (company_id, kind, url, secret, paused) values (:company, :kind, :url, cast(:secret as jsonb), :paused) returning *")
                .bind("kind", kind)
                .bind("url", url)
                .bind("secret", Json.write(RotatingSecret.of(tx, vault, StandardSignature.newSecret())))
                .bind("paused", paused)
                .mapTo(PushTarget.class)
                .one();
    }

    /** A new address gets a new chance. */
    public static PushTarget change(Tx tx, long id, String url, boolean paused) {
        PushTarget before = PushTarget.lock(tx, id).orElseThrow();
        tx.update("update push_target set url = :url, paused = :paused where company_id = :company and id = :id")
                .bind("url", url)
                .bind("paused", paused)
                .bind("id", id)
                .execute();
        if (!before.url().equals(url)) {
            before.wake(tx);
        }
        return before;
    }

    public static void remove(Tx tx, long id) {
        PushTarget.lock(tx, id).orElseThrow().job().watch(tx, List.of());
        tx.update("""
                with attempts as (delete from push_attempt where company_id = :company and target_id = :id),
                     pushes as (delete from push where company_id = :company and target_id = :id)
                delete from push_target where company_id = :company and id = :id""").bind("id", id).execute();
    }

    /** For the reply that creates it. */
    public String secret(Tx tx, long id) {
        return PushTarget.get(tx, id)
                .secret()
                .open(vault, tx.company(), tx.now())
                .get(0);
    }

    private <T> T change(Actor actor, Named named, String action, BiFunction<Tx, PushTarget, T> work) {
        return database.in(actor.companyId(), tx -> {
            T result = work.apply(
                    tx, PushTarget.lock(tx, named.id).orElseThrow(() -> Refusal.notFound("target", named.name)));
            Audit.record(tx, actor.caller(), action, named.name);
            return result;
        });
    }

    /** Pushes carry both signatures for a while, unless {@code endOverlap}. */
    public String rotate(Actor actor, Named named, boolean endOverlap) {
        actor.require(Permission.CONNECT_SYSTEMS);
        String secret = StandardSignature.newSecret();
        change(actor, named, endOverlap ? "Changed a secret, without an overlap" : "Changed a secret", (tx, target) -> {
            RotatingSecret rotated = target.secret().rotatedTo(tx, vault, secret);
            return tx.update(
                            "update push_target set secret = cast(:secret as jsonb) where company_id = :company and id = :id")
                    .bind("secret", Json.write(endOverlap ? rotated.withoutOld() : rotated))
                    .bind("id", target.id())
                    .execute();
        });
        return secret;
    }

    /** Sends a test event at once, whatever waits. It is not retried. */
    public Push.Attempt test(Actor actor, Named named) {
        actor.require(Permission.OPERATE);
        long number = change(
                actor,
                named,
                "Sent a test event",
                (tx, target) -> Push.add(
                                tx,
                                target.id(),
                                List.of(new Push.Content(
                                        Ids.next(),
                                        "Test event",
                                        Json.write(Map.of("type", "test", "timestamp", tx.now(), "data", Map.of())))),
                                true)
                        .get(0));
        PushTarget target = database.in(actor.companyId(), tx -> PushTarget.get(tx, named.id));
        Push push = database.in(actor.companyId(), tx -> Push.get(tx, named.id, Long.toString(number)));
        Push.Attempt attempt = pusher.send(actor.companyId(), target, push).attempt();
        database.run(actor.companyId(), tx -> {
            push.log(tx, named.id, attempt);
            push.become(tx, named.id, attempt.succeeded() ? Push.State.DELIVERED : Push.State.FAILED);
        });
        return attempt;
    }

    /** Enables the target and ends its wait, so that all that was never tried is sent. */
    public void resume(Actor actor, Named named) {
        actor.require(Permission.OPERATE);
        change(actor, named, "Sent what was waiting", (tx, target) -> {
            target.wake(tx);
            return true;
        });
    }

    /** Sends one push again, under its own id. */
    public void resend(Actor actor, Named named, String number) {
        actor.require(Permission.OPERATE);
        mark(actor, named, "Sent a delivery again", number, Push.State.WAITING);
    }

    /** Sets a waiting push aside, so that those after it can go. */
    public void skip(Actor actor, Named named, String number) {
        actor.require(Permission.OPERATE);
        mark(actor, named, "Set a delivery aside", number, Push.State.FAILED);
    }

    /** Has a push that was set aside no longer count as missing. */
    public void giveUp(Actor actor, Named named, String number) {
        actor.require(Permission.OPERATE);
        mark(actor, named, "Gave up a delivery", number, Push.State.GIVEN_UP);
    }

    private void mark(Actor actor, Named named, String action, String number, Push.State state) {
        change(actor, named, action, (tx, target) -> {
            Push push = Push.get(tx, target.id(), number);
            if (push.test()) {
                throw Refusal.conflict("A test event is sent only once. Send a new one.");
            }
            if (state == Push.State.FAILED && push.state() != Push.State.WAITING) {
                throw Refusal.conflict("Only a delivery that is waiting can be set aside.");
            }
            if (state == Push.State.GIVEN_UP && push.state() != Push.State.FAILED) {
                throw Refusal.conflict("Only a delivery that was set aside can be given up.");
            }
            if (state == Push.State.WAITING) {
                pusher.requeue(tx, target, push);
            } else {
                push.become(tx, target.id(), state);
            }
            target.wake(tx);
            return true;
        });
    }

    /** Sends again all that failed since a time, except tests, and tells how many that is. */
    public int recover(Actor actor, Named named, Instant since) {
        actor.require(Permission.OPERATE);
        return change(actor, named, "Sent failed deliveries again", (tx, target) -> {
            target.wake(tx);
            List<Long> failed = tx.query(
                            "select number from push where company_id = :company and target_id = :id and state = 'failed' and not test and created_at >= :since order by number")
                    .bind("id", target.id())
                    .bind("since", since)
                    .mapTo(Long.class)
                    .list();
            failed.forEach(number -> pusher.requeue(tx, target, Push.get(tx, target.id(), number.toString())));
            return failed.size();
        });
    }
}
