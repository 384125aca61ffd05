package interco.delivery;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import interco.base.Text;
import interco.broker.spi.Network;
import interco.db.Database;
import interco.db.Tx;
import interco.limit.Activity;
import interco.secret.Vault;
import interco.work.Next;
import interco.work.Workers;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.stream.Stream;

/** The worker that sends a target's pushes, one after another. One that fails holds up the rest, which keeps them in order. */
public final class Pusher {
    /** The waits after each failure, some three days in all. After the last, the target is disabled. */
    private static final List<Duration> WAITS = Stream.of(
                    "5S", "30S", "5M", "30M", "2H", "5H", "10H", "14H", "20H", "24H")
            .map(wait -> Duration.parse("PT" + wait))
            .toList();

    private static final Duration LONGEST_WAIT = Duration.ofHours(24);
    private static final Duration PATIENCE = Duration.ofSeconds(20);
    private static final Duration LONGEST_STEP = Duration.ofSeconds(2);
    private static final int PUSHES_PER_STEP = 100;
    private static final int REPLY_BYTES = 2048;

    /** Whoever has targets of one kind. */
    public interface Supply {
        /** Called when no push waits. It hands over the next few, and tells whether it should be asked again even if there were none. */
        boolean next(Tx tx, long target, Consumer<List<Push.Content>> pushes);

        default void delivered(Tx tx, long target, UUID push) {}

        /** What must follow a push that is sent again after later ones have arrived, so that the receiver ends with the newest. */
        default List<Push.Content> catchUp(Tx tx, long target, Push old) {
            return List.of();
        }
    }

    record Outcome(Push.Attempt attempt, Duration pause) {}

    private final Database database;
    private final Map<Boolean, LongAdder> attempts = Map.of(true, new LongAdder(), false, new LongAdder());
    private final Vault vault;
    private final Map<String, Supply> supplies = new ConcurrentHashMap<>();
    private final Network network;

    public Pusher(Database database, Vault vault, Network network) {
        this.database = database;
        this.vault = vault;
        this.network = network;
    }

    public void register(Workers workers, String kind, Supply supply) {
        supplies.put(kind, supply);
        workers.handle(kind, (company, target) -> step(company, target, supply));
    }

    /** Has a push wait again, in its old place. */
    void requeue(Tx tx, PushTarget target, Push push) {
        push.become(tx, target.id(), Push.State.WAITING);
        boolean overtaken = tx.query(
                        "select exists (select from push where company_id = :company and target_id = :target and number > :number and state = 'delivered' and not test)")
                .bind("target", target.id())
                .bind("number", push.number())
                .mapTo(Boolean.class)
                .one();
        if (overtaken) {
            Push.add(
                    tx, target.id(), requireNonNull(supplies.get(target.kind())).catchUp(tx, target.id(), push), false);
        }
    }

    private record Work(PushTarget target, List<Push> pushes, Next otherwise) {}

    /** Those that this server has made since it started. */
    public long attempts(boolean succeeded) {
        return requireNonNull(attempts.get(succeeded)).sum();
    }

    private Next step(int company, long id, Supply supply) {
        Work work = database.in(
                        company,
                        tx -> PushTarget.lock(tx, id)
                                .filter(target -> !target.paused() && !target.disabled())
                                .map(target -> work(tx, target, supply)))
                .orElse(null);
        if (work == null) {
            return Next.DONE;
        }
        Activity.unpacks(
                4 * work.pushes.stream().mapToLong(push -> push.body().length()).sum());
        long start = System.nanoTime();
        for (int i = 0; i < work.pushes.size(); i++) {
            Push push = work.pushes.get(i);
            Push next = i + 1 < work.pushes.size() ? work.pushes.get(i + 1) : null;
            Outcome outcome = send(company, work.target, push);
            boolean goesOn = database.in(
                    company,
                    tx -> note(tx, work.target, push, outcome, supply) && next != null && next.isWaiting(tx, id));
            if (!goesOn || System.nanoTime() - start > LONGEST_STEP.toNanos()) {
                break;
            }
        }
        return work.pushes.isEmpty() ? work.otherwise : Next.AGAIN;
    }

    private static Work work(Tx tx, PushTarget target, Supply supply) {
        if (target.nextAttemptAt() != null && target.nextAttemptAt().isAfter(tx.now())) {
            return new Work(target, List.of(), Next.in(Duration.between(tx.now(), target.nextAttemptAt())));
        }
        List<Push> waiting = Push.waiting(tx, target.id(), PUSHES_PER_STEP);
        if (!waiting.isEmpty()) {
            return new Work(target, waiting, Next.AGAIN);
        }
        boolean more = supply.next(tx, target.id(), contents -> Push.add(tx, target.id(), contents, false));
        return new Work(target, Push.waiting(tx, target.id(), PUSHES_PER_STEP), more ? Next.AGAIN : Next.DONE);
    }

    Outcome send(int company, PushTarget target, Push push) {
        Instant now = database.now();
        long start = System.nanoTime();
        LongSupplier millis = () -> Duration.ofNanos(System.nanoTime() - start).toMillis();
        byte[] body = push.body().getBytes(UTF_8);
        String id = "msg_" + push.id().toString().replace("-", "");
        try {
            String signatures = target.secret().open(vault, company, now).stream()
                    .map(secret -> StandardSignature.of(secret, id, now.getEpochSecond(), body))
                    .collect(joining(" "));
            if (signatures.isEmpty()) {
                throw new IOException(
                        "Its secret was encrypted with a key that this server lacks. If that is lost, make a new secret.");
            }
            Network.Reply reply = Workers.await(() -> network.post(
                    target.url(),
                    Map.of(
                            "Content-Type",
                            "application/json",
                            "webhook-id",
                            id,
                            "webhook-timestamp",
                            Long.toString(now.getEpochSecond()),
                            "webhook-signature",
                            signatures),
                    body,
                    REPLY_BYTES,
                    PATIENCE));
            return new Outcome(
                    new Push.Attempt(
                            now, reply.status(), millis.getAsLong(), Text.line(new String(reply.body(), UTF_8))),
                    reply.retryAfter(now).orElse(Duration.ZERO));
        } catch (IOException e) {
            return new Outcome(
                    new Push.Attempt(now, null, millis.getAsLong(), Text.line(String.valueOf(e.getMessage()))),
                    Duration.ZERO);
        }
    }

    /** Tells whether the next push may follow at once: not after a failure, nor if someone has changed the target meanwhile. */
    private boolean note(Tx tx, PushTarget used, Push push, Outcome outcome, Supply supply) {
        requireNonNull(attempts.get(outcome.attempt.succeeded())).increment();
        PushTarget target = PushTarget.lock(tx, used.id()).orElse(null);
        if (target == null) {
            return false;
        }
        push.log(tx, target.id(), outcome.attempt);
        if (outcome.attempt.succeeded()) {
            push.become(tx, target.id(), Push.State.DELIVERED);
            supply.delivered(tx, target.id(), push.id());
            tx.update(
                            "update push_target set failures = 0, next_attempt_at = null, problem = null, delivered_at = :now where company_id = :company and id = :id")
                    .bind("id", target.id())
                    .execute();
        } else if (target.url().equals(used.url())) {
            backOff(tx, target, outcome);
        }
        return outcome.attempt.succeeded() && !target.paused() && target.url().equals(used.url());
    }

    private static void backOff(Tx tx, PushTarget target, Outcome outcome) {
        boolean disabled = Objects.equals(outcome.attempt.status(), 410) || target.failures() >= WAITS.size();
        Duration wait = WAITS.get(Math.min(target.failures(), WAITS.size() - 1));
        wait = wait.plusMillis(ThreadLocalRandom.current().nextLong(wait.toMillis() / 5));
        wait = Collections.max(List.of(wait, Collections.min(List.of(outcome.pause, LONGEST_WAIT))));
        tx.update(
                        "update push_target set failures = failures + 1, next_attempt_at = :next, problem = :problem, disabled = :disabled where company_id = :company and id = :id")
                .bind("next", disabled ? null : tx.now().plus(wait))
                .bind("problem", outcome.attempt.outcome())
                .bind("disabled", disabled)
                .bind("id", target.id())
                .execute();
    }
}
