package interco.web.subscriptions;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import interco.access.Permission;
import interco.base.Expected;
import interco.base.Refusal;
import interco.broker.Broker;
import interco.broker.CallFailure;
import interco.broker.Protocol;
import interco.broker.Shape;
import interco.broker.spi.Processing;
import interco.data.table.Catalog;
import interco.data.table.Table;
import interco.intake.mapping.MappingSpec;
import interco.intake.mapping.Policy;
import interco.party.Calls;
import interco.party.Parties;
import interco.party.Party;
import interco.subscribe.Previews;
import interco.subscribe.Pull;
import interco.subscribe.Subscription;
import interco.subscribe.SubscriptionSpec;
import interco.subscribe.Subscriptions;
import interco.web.Form;
import interco.web.Option;
import interco.web.Show;
import interco.web.Site;
import interco.web.Visit;
import interco.web.parties.PartyPages;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Subscribing, and changing a subscription: topic, options, mapping, and a review of what would happen. */
public final class SubscriptionWizard {
    public static final List<String> STEPS = List.of("Topic", "Options", "Mapping", "Review");
    private static final List<String> INTERVALS = List.of("PT5M", "PT15M", "PT1H", "PT6H", "PT24H");
    private static final int MOST_ASKED_AT_ONCE = 10;

    /** A party with its topics; those are null where it was not asked, or gave the problem instead. */
    public record Offering(
            Party party,
            @Nullable List<PartyPages.Offered> topics,
            @Nullable String problem) {}

    /** What every later step knows. The subscription is null while it is new. */
    public record Draft(
            String url,
            Party party,
            String topic,
            Shape shape,
            @Nullable Subscription subscription) {
        public String title() {
            return (subscription == null ? "Subscribe to " : "Change ") + shape.name() + " from " + party.name();
        }
    }

    public record Options(Draft draft, List<Option> pulls, List<Option> processings) {}

    public record Mapped(Draft draft, List<MappingForm.Section> sections, List<Table> tables) {}

    /** Without a preview, the problem says why. */
    public record Review(
            Draft draft,
            Previews.@Nullable Preview preview,
            @Nullable String problem) {}

    private final Subscriptions subscriptions;
    private final Previews previews;
    private final Parties parties;
    private final Calls calls;
    private final Broker broker;

    public SubscriptionWizard(
            Subscriptions subscriptions, Previews previews, Parties parties, Calls calls, Broker broker) {
        this.calls = calls;
        this.subscriptions = subscriptions;
        this.previews = previews;
        this.parties = parties;
        this.broker = broker;
    }

    public void register(Site site) {
        Site.Pages subscribing = site.needing(Permission.SUBSCRIBE);
        subscribing.get("/subscriptions/new", this::chooseTopic);
        subscribing.get("/subscriptions/wizard", visit -> {
            visit.form()
                    .set("take", "all")
                    .set("pull", "notified")
                    .set("onMatch", Policy.OnMatch.HOLD)
                    .set("onWithdraw", Policy.OnWithdraw.RETIRE)
                    .set("processing", "replicate");
            options(visit, fresh(visit));
        });
        subscribing.post("/subscriptions/wizard", visit -> step(visit, fresh(visit)));
        subscribing.get("/subscriptions/{code}/edit", this::edit);
        subscribing.post("/subscriptions/{code}/edit", visit -> step(visit, existing(visit)));
    }

    private void chooseTopic(Visit visit) {
        List<Party> linked =
                visit.read(Party::all).stream().filter(Party::linked).toList();
        visit.show(
                "subscriptions/topic.jte",
                linked.stream()
                        .map(party -> {
                            try {
                                return new Offering(
                                        party,
                                        linked.size() > MOST_ASKED_AT_ONCE
                                                ? null
                                                : PartyPages.offered(visit, calls, party),
                                        null);
                            } catch (CallFailure failure) {
                                return new Offering(party, null, failure.detail());
                            }
                        })
                        .toList());
    }

    private Draft fresh(Visit visit) {
        Party party = visit.read(tx -> Party.get(tx, visit.form().get("party")));
        String topic = visit.form().get("topic");
        return new Draft(
                visit.ctx().path(),
                party,
                topic,
                parties.ask(visit.actor(), party.code(), Protocol.GET_TOPIC_TABLES, new Protocol.TopicName(topic)),
                null);
    }

    /** While the party can't be asked, the tables are shown as they last were. */
    private Draft existing(Visit visit) {
        Subscription.Status status = visit.read(tx -> SubscriptionPages.status(visit, tx));
        Subscription subscription = status.subscription();
        Shape shape;
        try {
            shape = status.party().failing()
                    ? subscription.shape()
                    : calls.to(status.party(), Protocol.GET_TOPIC_TABLES, new Protocol.TopicName(subscription.topic()));
        } catch (CallFailure failure) {
            shape = subscription.shape();
        }
        return new Draft(visit.ctx().path(), status.party(), subscription.topic(), shape, subscription);
    }

    private void edit(Visit visit) {
        Draft draft = existing(visit);
        Subscription subscription = requireNonNull(draft.subscription);
        SubscriptionSpec spec = subscription.spec();
        Pull pull = subscription.pull();
        visit.form()
                .set("tag", Expected.tagOf(spec))
                .set("take", spec.tables() == null ? "all" : "mapped")
                .set("pull", pull.every() != null ? pull.every() : pull.notified() ? "notified" : "manual")
                .set("onMatch", spec.onMatch())
                .set("onWithdraw", spec.onWithdraw())
                .set("processing", spec.processing());
        mappingForm(visit, draft)
                .fill(
                        subscription.mapping(),
                        requireNonNullElse(subscription.spec().tables(), List.of()));
        options(visit, draft);
    }

    private MappingForm mappingForm(Visit visit, Draft draft) {
        return new MappingForm(
                visit.form(),
                draft.shape,
                visit.read(Catalog::of),
                visit.read(tx -> broker.processing(tx, visit.form().get("processing"))));
    }

    private static Pull pull(String choice) {
        return choice.equals("notified") ? Pull.NOTIFIED : choice.equals("manual") ? Pull.MANUAL : Pull.every(choice);
    }

    private void options(Visit visit, Draft draft) {
        Stream<String> present = Stream.ofNullable(draft.subscription)
                .flatMap(subscription -> Stream.ofNullable(subscription.pull().every()))
                .map(Duration::toString);
        List<String> pulls = Stream.of(Stream.of("notified"), INTERVALS.stream(), present, Stream.of("manual"))
                .flatMap(some -> some)
                .distinct()
                .toList();
        visit.show(
                "subscriptions/options.jte",
                new Options(
                        draft,
                        Option.all(pulls, choice -> choice, choice -> Show.pull(pull(choice))),
                        Option.all(broker.processings().all(), Processing::name, Processing::label)));
    }

    private void step(Visit visit, Draft draft) {
        Form form = visit.form();
        MappingForm mapping = mappingForm(visit, draft);
        boolean mapped = form.has("take", "mapped");
        Runnable showMapping = () -> visit.show(
                "subscriptions/mapping.jte",
                new Mapped(draft, mapping.sections(), visit.read(Catalog::of).all()));
        if (form.has("step", "options") || (!mapped && form.has("step", "mapping"))) {
            options(visit, draft);
        } else if (mapped && (form.has("step", "mapping") || form.has("step", "next") || mapping.hasNewTargets())) {
            showMapping.run();
        } else {
            visit.attempt(() -> finish(visit, draft, mapped ? mapping.specs() : null), () -> {
                form.relocate(mapping::inputFor);
                if (mapped) {
                    showMapping.run();
                } else {
                    options(visit, draft);
                }
            });
        }
    }

    private void finish(Visit visit, Draft draft, @Nullable List<MappingSpec> tables) {
        Form form = visit.form();
        Subscription present = draft.subscription;
        SubscriptionSpec spec = new SubscriptionSpec(
                draft.party.code(),
                draft.topic,
                present != null && present.isPaused(),
                draft.shape.serialization(),
                form.get("processing"),
                pull(form.get("pull")),
                form.choice("onMatch", Policy.OnMatch.class),
                form.choice("onWithdraw", Policy.OnWithdraw.class),
                tables);
        String code = present != null
                ? present.code()
                : visit.read(tx -> Subscription.freeCode(tx, draft.party.code(), draft.topic));
        if (form.has("step", "save")) {
            subscriptions.put(visit.actor(), code, spec, present == null ? Expected.ABSENT : form.expected());
            visit.done(
                    "/subscriptions/" + code + "/view",
                    present != null
                            ? "The subscription is saved."
                            : Pull.MANUAL.equals(spec.pull())
                                    ? "You are subscribed. Nothing is fetched until you pull."
                                    : "You are subscribed. The first load is on its way.");
            return;
        }
        try {
            visit.show(
                    "subscriptions/review.jte", new Review(draft, previews.preview(visit.actor(), code, spec), null));
        } catch (Refusal refusal) {
            if (!(refusal.getCause() instanceof CallFailure)) {
                throw refusal;
            }
            visit.show("subscriptions/review.jte", new Review(draft, null, refusal.detail()));
        }
    }
}
