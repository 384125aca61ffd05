package interco.subscribe;

import static java.util.Objects.requireNonNull;

import interco.broker.CallFailure;
import interco.broker.Protocol;
import interco.db.Database;
import interco.db.Tx;
import interco.intake.inbox.Inbox;
import interco.party.Calls;
import interco.party.Party;
import interco.work.Job;
import interco.work.Next;
import interco.work.Workers;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The worker that asks a publisher for new messages, and saves them together with the cursor that it has reached. */
public final class Fetcher {
    private static final String KIND = "fetch";
    /** How often a notified subscription asks anyway, since a notification may be lost. */
    private static final Duration SAFETY_NET = Duration.ofMinutes(1);
    /** The same within the environment, where a notification is tried until it arrives. */
    private static final Duration LOCAL_SAFETY_NET = Duration.ofMinutes(15);

    /** Fetching pauses while this many messages wait, so that a publisher can't fill the disk faster than they are processed. */
    private static final int LONGEST_BACKLOG = 1000;

    /** After this many replies in a row that bring nothing and ask for another call, calls come at a slower pace. */
    private static final int MOST_EMPTY_REPLIES = 20;

    private static final Duration SLOWER = Duration.ofSeconds(1);

    /** A publisher that works through a large load may have nothing for this long. After it, the pace drops towards the safety net's. */
    private static final Duration USUAL_DROUGHT = Duration.ofMinutes(5);

    /** After this long, the subscription's status says so. */
    private static final Duration LONG_DROUGHT = Duration.ofMinutes(30);

    private static final String ADVANCE = """
            update subscription
            set cursor_number = :reachNumber, cursor_id = :reachId, received = :received,
                saved_position = saved_position + :count, loading = loading or :opensLoad,
                pulls_asked = case when :more then greatest(pulls_asked, pulls_done + 1) else pulls_asked end,
                pulls_done = case when :more then pulls_done else :pullsAsked end,
                announced = case when announced = :announced and not :more then 0 else announced end,
                fetched_at = :now, held_back = :heldBack, call_failure = null, call_problem = null
            where company_id = :company and id = :id and load_request is null and saved_position = :saved
              and cursor_id is not distinct from :cursorId""";

    /** The replies in a row that brought no message, and since when the cursor hasn't moved either. */
    private record Drought(int replies, Instant since) {
        Next next(Instant now) {
            Duration wait =
                    SLOWER.plus(Duration.between(since.plus(USUAL_DROUGHT), now).dividedBy(20));
            return replies <= MOST_EMPTY_REPLIES
                    ? Next.AGAIN
                    : Next.in(Collections.max(List.of(SLOWER, Collections.min(List.of(wait, SAFETY_NET)))));
        }

        @Nullable
        String problem(Instant now, String behaviour) {
            return replies > MOST_EMPTY_REPLIES && now.isAfter(since.plus(LONG_DROUGHT))
                    ? "For over %d minutes the publisher has %s. It is asked again once a minute; tell its admin."
                            .formatted(LONG_DROUGHT.toMinutes(), behaviour)
                    : null;
        }
    }

    private record Found(Subscription subscription, Party party) {}

    private final Database database;
    private final Calls calls;
    private final Map<Long, Drought> droughts = new ConcurrentHashMap<>();

    public Fetcher(Database database, Calls calls) {
        this.database = database;
        this.calls = calls;
    }

    public void register(Workers workers) {
        workers.handle(KIND, this::step);
    }

    static Job job(long subscription) {
        return new Job(KIND, subscription);
    }

    private Next step(int company, long id) {
        Found found = database.in(company, tx -> Subscription.byId(tx, id).map(one -> new Found(one, one.party(tx))))
                .orElse(null);
        if (found == null || found.subscription.isPaused() || !found.party.linked()) {
            droughts.remove(id);
            return Next.DONE;
        }
        Subscription subscription = found.subscription;
        Pull pull = subscription.pull();
        if (!pull.notified() && subscription.pullsAsked() == subscription.pullsDone()) {
            if (pull.every() == null) {
                return Next.DONE;
            }
            Instant due = subscription.fetchedAt() == null
                    ? database.now()
                    : subscription.fetchedAt().plus(pull.every());
            if (due.isAfter(database.now())) {
                return Next.in(Duration.between(database.now(), due));
            }
        }
        // The load that gets past a message which can't be processed must still come.
        if (subscription.backlog() >= LONGEST_BACKLOG
                && (subscription.processProblem() == null
                        || subscription.pullsAsked() == subscription.pullsDone()
                        || !subscription.loading())) {
            return Next.in(SLOWER);
        }
        Duration quiet = found.party.quietFor(database.now()).orElse(null);
        if (quiet != null && subscription.pullsAsked() == subscription.pullsDone()) {
            database.run(company, tx -> note(tx, id, CallFailure.Kind.UNREACHABLE, found.party.problem()));
            // Any call that succeeds ends the pause.
            return Next.in(Collections.min(List.of(quiet, SAFETY_NET)));
        }
        try {
            return subscription.loadRequest() != null
                    ? requestLoad(company, subscription, found.party)
                    : fetch(company, subscription, found.party);
        } catch (CallFailure failure) {
            database.run(company, tx -> note(tx, id, failure.kind(), failure.detail()));
            return Next.retryAfter(failure.pause());
        }
    }

    /** Nothing without a problem. */
    private static void note(Tx tx, long id, CallFailure.Kind kind, @Nullable String problem) {
        if (problem != null) {
            tx.update(
                            "update subscription set call_failure = :kind, call_problem = :problem where company_id = :company and id = :id")
                    .bind("kind", kind)
                    .bind("problem", problem)
                    .bind("id", id)
                    .execute();
        }
    }

    private Next requestLoad(int company, Subscription subscription, Party party) {
        calls.to(
                party,
                Protocol.REQUEST_FULL_LOAD,
                new Protocol.LoadRequest(
                        subscription.topic(), subscription.uid(), requireNonNull(subscription.loadRequest())));
        database.run(
                company,
                tx -> tx.update("""
                update subscription set load_request = null, cursor_number = 0, cursor_id = null
                where company_id = :company and id = :id and load_request = :request""")
                        .bind("id", subscription.id())
                        .bind("request", subscription.loadRequest())
                        .execute());
        return Next.AGAIN;
    }

    Next fetch(int company, Subscription subscription, Party party) {
        Protocol.Messages reply = calls.to(
                party,
                Protocol.REQUEST_NEW_MESSAGES,
                new Protocol.MessageRequest(
                        subscription.topic(),
                        subscription.uid(),
                        subscription.cursor(),
                        subscription.pull().notified() && subscription.pullsAsked() == subscription.pullsDone(),
                        true));
        if (reply.loadNeeded()) {
            return askForLoad(company, subscription, drought(subscription, reply));
        }
        long number = subscription.cursorNumber();
        if (reply.reach() != null && reply.reach().number() < number) {
            throw new CallFailure(
                    CallFailure.Kind.UNREACHABLE,
                    "The publisher's reply ends before the messages that are here already, so nothing of it was saved.");
        }
        for (Protocol.Message message : reply.messages()) {
            if (message.number() <= number
                    || reply.reach() == null
                    || message.number() > reply.reach().number()) {
                throw new CallFailure(
                        CallFailure.Kind.UNREACHABLE,
                        "The publisher sent message %d out of order, so nothing of its reply was saved."
                                .formatted(message.number()));
            }
            number = message.number();
        }
        Drought drought = drought(subscription, reply);
        String problem =
                reply.more() ? drought.problem(database.now(), "said that it has more, and sent nothing") : null;
        if (!database.in(company, tx -> save(tx, subscription, reply, problem)) || reply.more()) {
            return drought.next(database.now());
        }
        droughts.remove(subscription.id());
        Pull pull = subscription.pull();
        if (pull.notified()) {
            return Next.in(party.isRemote() || reply.heldBack() != null ? SAFETY_NET : LOCAL_SAFETY_NET);
        }
        return pull.every() != null ? Next.in(pull.every()) : Next.DONE;
    }

    private Next askForLoad(int company, Subscription subscription, Drought drought) {
        database.run(company, tx -> {
            subscription.markLoad(tx);
            note(
                    tx,
                    subscription.id(),
                    CallFailure.Kind.UNREACHABLE,
                    drought.problem(tx.now(), "said that a full load is needed, and sent none"));
        });
        return drought.next(database.now());
    }

    private Drought drought(Subscription subscription, Protocol.Messages reply) {
        Drought before = droughts.getOrDefault(subscription.id(), new Drought(0, database.now()));
        boolean empty = reply.loadNeeded() || reply.messages().isEmpty();
        boolean moved =
                !reply.loadNeeded() && reply.reach() != null && reply.reach().number() > subscription.cursorNumber();
        Drought drought = new Drought(empty ? before.replies + 1 : 0, moved ? database.now() : before.since);
        droughts.put(subscription.id(), drought);
        return drought;
    }

    /** Saves nothing if the subscription has moved meanwhile: another server may have fetched the same messages. */
    private static boolean save(Tx tx, Subscription subscription, Protocol.Messages reply, @Nullable String problem) {
        List<Protocol.Message> messages = reply.messages();
        Protocol.Cursor reach = reply.reach() != null ? reply.reach() : subscription.cursor();
        int advanced = tx.update(ADVANCE)
                .bind("reachNumber", reach == null ? 0 : reach.number())
                .bind("reachId", reach == null ? null : reach.id())
                .bind(
                        "received",
                        messages.isEmpty()
                                ? subscription.received()
                                : messages.get(messages.size() - 1).number())
                .bind("count", messages.size())
                .bind("opensLoad", messages.stream().anyMatch(Protocol.Message::opensLoad))
                .bind("more", reply.more())
                .bind("heldBack", Boolean.TRUE.equals(reply.heldBack()))
                .bind("pullsAsked", subscription.pullsAsked())
                .bind("announced", subscription.announced())
                .bind("id", subscription.id())
                .bind("saved", subscription.savedPosition())
                .bind("cursorId", subscription.cursorId())
                .execute();
        if (advanced == 0) {
            return false;
        }
        note(tx, subscription.id(), CallFailure.Kind.UNREACHABLE, problem);
        for (int i = 0; i < messages.size(); i++) {
            Inbox.save(tx, subscription.id(), subscription.savedPosition() + i + 1, messages.get(i));
        }
        if (!messages.isEmpty()) {
            Processor.job(subscription.id()).request(tx);
        }
        return true;
    }
}
