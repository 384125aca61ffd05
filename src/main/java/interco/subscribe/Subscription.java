package interco.subscribe;

import static java.util.Objects.requireNonNull;

import interco.base.Codes;
import interco.base.Json;
import interco.base.Refusal;
import interco.broker.CallFailure;
import interco.broker.Protocol;
import interco.broker.Shape;
import interco.data.table.TableUse;
import interco.data.write.Writing;
import interco.db.Tx;
import interco.intake.apply.Intake;
import interco.intake.held.Held;
import interco.intake.inbox.Inbox;
import interco.intake.mapping.Mapper;
import interco.intake.mapping.Mapping;
import interco.party.Party;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One party's topic, mapped to this company's tables. Its id is that of its source. The schema explains the columns. */
public record Subscription(
        long id,
        String code,
        long partyId,
        String topic,
        UUID uid,
        SubscriptionSpec spec,
        Shape shape,
        Mapping mapping,
        List<String> notes,
        long cursorNumber,
        @Nullable UUID cursorId,
        @Nullable UUID loadRequest,
        boolean loading,
        boolean heldBack,
        long pullsAsked,
        long pullsDone,
        long announced,
        long received,
        long processed,
        long savedPosition,
        long donePosition,
        @Nullable Instant fetchedAt,
        CallFailure.@Nullable Kind callFailure,
        @Nullable String callProblem,
        @Nullable String processProblem) {
    public enum State {
        PAUSED,
        REFUSED,
        UNREACHABLE,
        NEEDS_ATTENTION,
        BEHIND,
        /** The topic is paused or stopped, with changes waiting. */
        HELD_BACK,
        UP_TO_DATE
    }

    /** Where a subscription stands. It is worked out from real progress each time, so no dead worker can leave it green. */
    public record Status(
            Subscription subscription,
            Party party,
            State state,
            long held,
            @Nullable String problem) {}

    public Pull pull() {
        return requireNonNull(spec.pull());
    }

    public boolean isPaused() {
        return Boolean.TRUE.equals(spec.paused());
    }

    /** The messages that are saved and not yet processed. */
    public long backlog() {
        return savedPosition - donePosition;
    }

    /** Whether the publisher is known to have more: it has rung, or has yet to be asked for a load. */
    public boolean hasUnfetched() {
        return loadRequest != null || announced > cursorNumber;
    }

    /** A code for a new subscription. */
    public static String freeCode(Tx tx, String party, String topic) {
        return Codes.from(party + " " + topic, '-', taken -> find(tx, taken).isPresent());
    }

    Protocol.@Nullable Cursor cursor() {
        return cursorId == null ? null : new Protocol.Cursor(cursorNumber, cursorId);
    }

    public Party party(Tx tx) {
        return Party.byId(tx, partyId).orElseThrow();
    }

    /** For entries that are to be applied, as of its latest load. */
    Mapper mapper(Tx tx) {
        return new Mapper(tx, id, Intake.load(tx, id), mapping, shape);
    }

    public Status status(Tx tx) {
        Party party = party(tx);
        long held = Held.count(tx, id);
        String problem = !party.linked()
                ? "The link with %s has ended.".formatted(party.name())
                : callProblem != null ? callProblem : processProblem;
        return new Status(this, party, state(party, held), held, problem);
    }

    private State state(Party party, long held) {
        if (isPaused()) {
            return State.PAUSED;
        }
        if (!party.linked()
                || callFailure == CallFailure.Kind.NOT_OFFERED
                || callFailure == CallFailure.Kind.NOT_LINKED) {
            return State.REFUSED;
        }
        if (callFailure != null) {
            return State.UNREACHABLE;
        }
        if (held > 0 || processProblem != null) {
            return State.NEEDS_ATTENTION;
        }
        return isBehind() ? State.BEHIND : heldBack ? State.HELD_BACK : State.UP_TO_DATE;
    }

    public boolean isBehind() {
        return loading || pullsAsked > pullsDone || hasUnfetched() || backlog() > 0;
    }

    public static List<Subscription> all(Tx tx) {
        return tx.query("select * from subscription where company_id = :company order by code")
                .mapTo(Subscription.class)
                .list();
    }

    public static Optional<Subscription> find(Tx tx, String code) {
        return tx.query("select * from subscription where company_id = :company and code = :code")
                .bind("code", code)
                .mapTo(Subscription.class)
                .findOne();
    }

    public static Subscription get(Tx tx, String code) {
        return find(tx, code).orElseThrow(() -> Refusal.notFound("subscription", code));
    }

    public static Optional<Subscription> byId(Tx tx, long id) {

        return tx.query("select * from subscription where company_id = :company and id = :id")
                .bind("id", id)
                .mapTo(Subscription.class)
                .findOne();
    }

    public static Optional<Subscription> to(Tx tx, Party party, String topic) {
        return tx.query(
                        "select * from subscription where company_id = :company and party_id = :party and topic = :topic")
                .bind("party", party.id())
                .bind("topic", topic)
                .mapTo(Subscription.class)
                .findOne();
    }

    public static boolean pruneMessages(Tx tx, Instant before) {
        return all(tx).stream()
                        .mapToInt(one -> Inbox.prune(tx, one.id, before, List.of()))
                        .sum()
                > 0;
    }

    /** The subscriptions to a party, in words. */
    public static List<String> using(Tx tx, Party party) {
        return all(tx).stream()
                .filter(one -> one.partyId == party.id())
                .map(one -> "the subscription " + one.code)
                .toList();
    }

    void requestLoad(Tx tx) {
        markLoad(tx);
        Fetcher.job(id).request(tx);
    }

    void markLoad(Tx tx) {
        tx.update(
                        "update subscription set load_request = gen_random_uuid(), loading = true where company_id = :company and id = :id")
                .bind("id", id)
                .execute();
    }

    /** Stores the mapping that goes with a shape of the topic. */
    void adopt(Writing writing, Intake intake, SubscriptionSpec newSpec, Shape newShape, Mapping newMapping) {
        writing.tx()
                .update("""
                update subscription set spec = cast(:spec as jsonb), shape = cast(:shape as jsonb), mapping = cast(:mapping as jsonb)
                where company_id = :company and id = :id""")
                .bind("id", id)
                .bind("spec", Json.write(newSpec))
                .bind("shape", Json.write(newShape))
                .bind("mapping", Json.write(newMapping))
                .execute();
        intake.configure(
                writing, id, newMapping, requireNonNull(newSpec.onMatch()), requireNonNull(newSpec.onWithdraw()));
        TableUse.declare(writing.tx(), "subscription", id, newMapping.uses("the subscription " + code));
    }
}
