package interco.subscribe;

import interco.access.Actor;
import interco.access.Companies;
import interco.access.Permission;
import interco.base.Expected;
import interco.base.Refusal;
import interco.db.Database;
import interco.party.Parties;
import interco.party.Party;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Subscribes several companies to one topic in one step, for someone who administers them and the publisher. */
public final class Rollout {
    /** What became of one company: its subscription's code, or why it has none. */
    public record Result(
            String company,
            @Nullable String subscription,
            @Nullable String problem) {}

    private final Database database;
    private final Companies companies;
    private final Parties parties;
    private final Subscriptions subscriptions;

    public Rollout(Database database, Companies companies, Parties parties, Subscriptions subscriptions) {
        this.database = database;
        this.companies = companies;
        this.parties = parties;
        this.subscriptions = subscriptions;
    }

    /** Links each company that isn't yet, and gives it a one-to-one subscription. One that fails doesn't stop the rest. */
    public List<Result> subscribe(Actor publisher, String topic, List<String> companyCodes) {
        publisher.require(Permission.PUBLISH);
        if (companyCodes.isEmpty()) {
            throw Refusal.invalid("companies", "Choose at least one company.");
        }
        return companyCodes.stream()
                .distinct()
                .map(code -> {
                    try {
                        Actor subscriber = companies.enter(publisher.caller(), code);
                        subscriber.require(Permission.SUBSCRIBE);
                        Party party =
                                parties.link(subscriber, publisher.company().code());
                        return new Result(
                                code,
                                database.in(subscriber.companyId(), tx -> Subscription.to(tx, party, topic))
                                        .orElseGet(() -> subscriptions
                                                .put(
                                                        subscriber,
                                                        database.in(
                                                                subscriber.companyId(),
                                                                tx -> Subscription.freeCode(tx, party.code(), topic)),
                                                        SubscriptionSpec.of(party.code(), topic),
                                                        Expected.ABSENT)
                                                .value())
                                        .code(),
                                null);
                    } catch (Refusal refusal) {
                        return new Result(code, null, refusal.detail());
                    }
                })
                .toList();
    }
}
