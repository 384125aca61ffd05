package interco.api;

import interco.access.Permission;
import interco.api.json.MessageJson;
import interco.base.Expected;
import interco.base.Saved;
import interco.broker.Broker;
import interco.db.Tx;
import interco.http.KeyList;
import interco.http.Parameters;
import interco.intake.apply.HeldDecisions;
import interco.intake.inbox.Inbox;
import interco.intake.mapping.Policy;
import interco.subscribe.Previews;
import interco.subscribe.Subscription;
import interco.subscribe.SubscriptionSpec;
import interco.subscribe.Subscriptions;
import io.javalin.http.HttpStatus;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Subscriptions, their messages and their held records. */
public final class SubscriptionApi extends SetupRoutes<Subscription, SubscriptionSpec> {
    private record Standing(
            long received,
            long processed,
            long held,
            Subscription.State state,
            @Nullable String problem,
            List<String> notes,
            @Nullable Instant fetchedAt) {}

    private record MessageLine(
            String id,
            long number,
            int changes,
            Instant receivedAt,
            @Nullable Instant processedAt) {}

    private final Subscriptions subscriptions;
    private final Previews previews;
    private final HeldDecisions decisions;
    private final Broker broker;

    public SubscriptionApi(Subscriptions subscriptions, Previews previews, HeldDecisions decisions, Broker broker) {
        super("/subscriptions", "code", SubscriptionSpec.class, Permission.SUBSCRIBE);
        this.subscriptions = subscriptions;
        this.previews = previews;
        this.decisions = decisions;
        this.broker = broker;
    }

    @Override
    public void register(Api api) {
        Api.Routes operating = api.needing(Permission.OPERATE);
        Api.Routes deciding = api.needing(Permission.DECIDE_HELD);
        super.register(api);
        String one = "/subscriptions/{code}";
        api.get(
                one + "/messages",
                call -> call.read(tx -> Inbox.list(tx, id(call, tx), call.page(), false))
                        .map(m -> new MessageLine(
                                Long.toString(m.position()),
                                m.number(),
                                m.changes(),
                                m.receivedAt(),
                                m.processedAt())));
        api.get(
                one + "/messages/{id}",
                call -> call.read(tx -> MessageJson.of(tx, broker, Inbox.get(tx, id(call, tx), call.path("id")))));
        api.get(one + "/held", call -> call.read(tx -> HeldJson.list(call, tx, id(call, tx))));
        deciding.post(
                one + "/held/decisions",
                call -> decisions.decide(
                        call.actor(), call.read(tx -> id(call, tx)), call.body(HeldDecisions.Request.class)));
        deciding.act(
                one + "/held/retry",
                HttpStatus.ACCEPTED,
                call -> decisions.retry(call.actor(), call.read(tx -> id(call, tx))));
        api.get(
                one + "/keys",
                call -> call.read(tx -> {
                            KeyList.write(call.ctx(), tx, get(tx, call.path("code")));
                            return Optional.empty();
                        })
                        .orElse(null));
        operating.act(one + "/pull", HttpStatus.ACCEPTED, call -> subscriptions.pull(call.actor(), call.path("code")));
        operating.act(
                one + "/resync", HttpStatus.ACCEPTED, call -> subscriptions.resync(call.actor(), call.path("code")));
        operating.post(one + "/compare", call -> previews.compare(call.actor(), call.path("code")));
        api.needing(Permission.SUBSCRIBE)
                .post(
                        one + "/preview",
                        call -> previews.preview(call.actor(), call.path("code"), call.body(SubscriptionSpec.class)));
        operating.delete(one + "/notes", call -> subscriptions.dismissNotes(call.actor(), call.path("code")));
    }

    private long id(ApiCall call, Tx tx) {
        return get(tx, call.path("code")).id();
    }

    @Override
    List<Subscription> all(Tx tx) {
        return Subscription.all(tx);
    }

    @Override
    Subscription get(Tx tx, String code) {
        return Subscription.get(tx, code);
    }

    @Override
    String code(Subscription subscription) {
        return subscription.code();
    }

    @Override
    SubscriptionSpec spec(Tx tx, Subscription subscription) {
        return subscription.spec();
    }

    @Override
    Object readOnly(Tx tx, Subscription subscription) {
        Subscription.Status status = subscription.status(tx);
        return new Standing(
                subscription.received(),
                subscription.processed(),
                status.held(),
                status.state() == Subscription.State.HELD_BACK ? Subscription.State.BEHIND : status.state(),
                status.problem(),
                subscription.notes(),
                subscription.fetchedAt());
    }

    @Override
    Saved<Subscription> put(ApiCall call, String code, SubscriptionSpec spec, Expected expected) {
        return subscriptions.put(call.actor(), code, spec, expected);
    }

    @Override
    void delete(ApiCall call, String code) {
        subscriptions.end(
                call.actor(),
                code,
                Parameters.choice(call.ctx(), "records", Policy.OnWithdraw.class)
                        .orElse(Policy.OnWithdraw.KEEP),
                call.expected());
    }
}
