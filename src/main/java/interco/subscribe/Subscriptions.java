package interco.subscribe;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import interco.access.Actor;
import interco.access.Audit;
import interco.access.Permission;
import interco.base.Expected;
import interco.base.Faults;
import interco.base.Json;
import interco.base.Refusal;
import interco.base.Saved;
import interco.base.Text;
import interco.broker.Broker;
import interco.broker.CallFailure;
import interco.broker.Protocol;
import interco.broker.Shape;
import interco.data.log.Author;
import interco.data.proposal.Action;
import interco.data.proposal.Approval;
import interco.data.record.Source;
import interco.data.table.Table;
import interco.data.table.TableUse;
import interco.data.write.Tables;
import interco.data.write.Writer;
import interco.data.write.Writing;
import interco.db.Database;
import interco.db.Tx;
import interco.intake.apply.Intake;
import interco.intake.held.Held;
import interco.intake.mapping.Mapping;
import interco.intake.mapping.MappingPlanner;
import interco.intake.mapping.Policy;
import interco.party.Calls;
import interco.party.Party;
import interco.work.Job;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Creates, changes and ends subscriptions. */
public final class Subscriptions {
    private final Database database;
    private final Writer writer;
    private final Broker broker;
    private final Calls calls;
    private final Intake intake;

    public Subscriptions(Database database, Writer writer, Broker broker, Calls calls, Intake intake) {
        this.calls = calls;
        this.database = database;
        this.writer = writer;
        this.broker = broker;
        this.intake = intake;
    }

    public Saved<Subscription> put(Actor actor, String code, SubscriptionSpec spec, Expected expected) {
        actor.require(Permission.SUBSCRIBE);
        // A pause or a new schedule must work while the party is away, so only a new mapping asks for its tables.
        Optional<Subscription> same = database.in(actor.companyId(), tx -> Subscription.find(tx, code))
                .filter(known -> Objects.equals(known.spec().tables(), spec.tables())
                        && (spec.serialization() == null
                                || spec.serialization().equals(known.spec().serialization())));
        Shape shape = same.isPresent() ? null : shape(party(actor, spec), spec);
        return writer.write(actor.companyId(), writing -> {
            Optional<Subscription> before = Subscription.find(writing.tx(), code);
            expected.check(before.map(Subscription::spec).orElse(null));
            return new Saved<>(install(writing, actor, code, spec, shape), before.isEmpty());
        });
    }

    Party party(Actor actor, SubscriptionSpec spec) {
        Faults faults = new Faults();
        faults.code("party", spec.party());
        faults.code("topic", spec.topic());
        faults.refuseIfAny();
        return database.in(actor.companyId(), tx -> party(tx, spec));
    }

    private static Party party(Tx tx, SubscriptionSpec spec) {
        return Party.find(tx, spec.party())
                .orElseThrow(() -> Refusal.invalid(
                        "party", "There is no party %s.".formatted(Text.quote(requireNonNullElse(spec.party(), "")))));
    }

    Shape shape(Party party, SubscriptionSpec spec) {
        try {
            return calls.to(party, Protocol.GET_TOPIC_TABLES, new Protocol.TopicName(requireNonNull(spec.topic())));
        } catch (CallFailure failure) {
            throw failure.kind() == CallFailure.Kind.NOT_OFFERED || failure.kind() == CallFailure.Kind.NOT_LINKED
                    ? Refusal.invalid("topic", failure.detail())
                    : failure.refusal();
        }
    }

    /** What is asked for, once it is checked and has its defaults. {@code before} is null for a new subscription. */
    record Checked(@Nullable Subscription before, Party party, SubscriptionSpec spec, Shape shape) {
        boolean changesNothing() {
            return before != null && before.spec().equals(spec);
        }

        String owner() {
            return "%s (%s)".formatted(party.name(), shape.name());
        }
    }

    /** Without a fresh shape, the subscription must exist. */
    Checked check(Tx tx, String code, SubscriptionSpec given, @Nullable Shape fresh) {
        Party party = party(tx, given);
        Subscription before = fresh == null
                ? Subscription.get(tx, code)
                : Subscription.find(tx, code).orElse(null);
        if (before != null && (before.partyId() != party.id() || !before.topic().equals(given.topic()))) {
            throw Refusal.conflict(
                    "The subscription %s is to another party or topic, and can't be pointed elsewhere. End it, or choose another code."
                            .formatted(code));
        }
        Shape shape = fresh != null ? fresh : requireNonNull(before).shape();
        SubscriptionSpec spec = given.withDefaults(shape);
        Faults faults = new Faults();
        faults.code("code", code);
        // A plug-in that is missing must not keep its subscription from being paused.
        if (before == null || !Objects.equals(before.spec().processing(), spec.processing())) {
            broker.processing(tx, requireNonNull(spec.processing()));
        }
        if (fresh != null) {
            broker.serialization(tx, requireNonNull(spec.serialization()));
        }
        if (fresh != null && !shape.serialization().equals(spec.serialization())) {
            faults.add(
                    "serialization",
                    "The topic is serialized as %s, and the subscription must agree.".formatted(shape.serialization()));
        }
        faults.refuseIfAny();
        if (before == null) {
            Subscription.to(tx, party, requireNonNull(spec.topic())).ifPresent(other -> {
                throw Refusal.conflict(
                        "The subscription %s takes this topic of %s already.".formatted(other.code(), party.name()));
            });
        }
        return new Checked(before, party, spec, shape);
    }

    /** Without a fresh shape, the mapping stays. */
    private Subscription install(
            Writing writing, Actor actor, String code, SubscriptionSpec given, @Nullable Shape fresh) {
        Tx tx = writing.tx();
        tx.lockSetup();
        Checked checked = check(tx, code, given, fresh);
        Subscription before = checked.before;
        SubscriptionSpec spec = checked.spec;
        Shape shape = checked.shape;
        if (checked.changesNothing()) {
            return requireNonNull(before);
        }
        Subscription subscription = before != null ? before : create(tx, code, checked);
        Mapping mapping = subscription.mapping();
        Faults faults = new Faults();
        if (fresh != null) {
            MappingPlanner planner = new MappingPlanner(
                    tx,
                    (table, definition) -> Tables.define(writing, table, definition),
                    broker.processing(tx, requireNonNull(spec.processing())),
                    mapping,
                    subscription.shape(),
                    faults);
            mapping = planner.plan(spec.tables(), shape);
            faults.refuseIfAny();
            planner.redefinitions()
                    .forEach(change -> Audit.change(
                            tx,
                            actor.caller(),
                            "table",
                            change.after().name(),
                            change.before() == null ? null : change.before().spec(),
                            change.after().spec()));
        }
        List<Table> takenOver = Takeovers.of(
                tx,
                subscription.mapping(),
                mapping,
                before != null && before.spec().onMatch() == Policy.OnMatch.ADOPT,
                spec.onMatch() == Policy.OnMatch.ADOPT);
        if (!takenOver.isEmpty()) {
            Approval.require(
                    tx,
                    actor,
                    Action.ofSetup(
                            Action.Kind.SUBSCRIPTION,
                            "Change what %s does to records that need approval".formatted(checked.owner()),
                            takenOver,
                            code,
                            before == null ? null : before.spec(),
                            spec,
                            false));
        }
        subscription.adopt(writing, intake, spec, shape, mapping);
        if (!mapping.givesSameAs(subscription.mapping())) {
            subscription.requestLoad(tx);
        }
        for (Job job : List.of(Fetcher.job(subscription.id()), Processor.job(subscription.id()))) {
            job.watch(tx, List.of(Party.SIGNAL));
            job.request(tx);
        }
        Reporter.job(subscription.id()).watch(tx, List.of(Held.signal(subscription.id())));
        Audit.change(tx, actor.caller(), "subscription", code, before == null ? null : before.spec(), spec);
        return Subscription.get(tx, code);
    }

    private static Subscription create(Tx tx, String code, Checked checked) {
        return tx.query("""
                insert into subscription (company_id, id, code, party_id, topic, uid, spec, shape, mapping)
                values (:company, :id, :code, :party, :topic, gen_random_uuid(), cast(:spec as jsonb), cast(:shape as jsonb), cast(:mapping as jsonb))
                returning *""")
                .bind("id", Source.create(tx, code, checked.owner()))
                .bind("code", code)
                .bind("party", checked.party.id())
                .bind("topic", checked.spec.topic())
                // The tables are stored once they have been checked.
                .bind("spec", Json.write(checked.spec.withTables(null)))
                .bind("shape", Json.write(checked.shape))
                .bind("mapping", Json.write(Mapping.NONE))
                .mapTo(Subscription.class)
                .one();
    }

    public void pause(Actor actor, String code, boolean paused) {
        actor.require(Permission.SUBSCRIBE);
        SubscriptionSpec spec =
                database.in(actor.companyId(), tx -> Subscription.get(tx, code)).spec();
        put(actor, code, spec.withPaused(paused), Expected.sameAs(spec));
    }

    /** Fetches now, whatever the schedule. While the subscription is paused, the wish waits. */
    public void pull(Actor actor, String code) {
        actor.require(Permission.OPERATE);
        database.run(
                actor.companyId(),
                tx -> pull(tx, actor, Subscription.get(tx, code), actor.caller().operator() ? "Pulled" : null));
    }

    public void resync(Actor actor, String code) {
        actor.require(Permission.OPERATE);
        database.run(actor.companyId(), tx -> {
            Subscription subscription = Subscription.get(tx, code);
            subscription.requestLoad(tx);
            pull(tx, actor, subscription, "Asked for a full load");
        });
    }

    private static void pull(Tx tx, Actor actor, Subscription subscription, @Nullable String audited) {
        tx.update("update subscription set pulls_asked = pulls_asked + 1 where company_id = :company and id = :id")
                .bind("id", subscription.id())
                .execute();
        Fetcher.job(subscription.id()).request(tx);
        Processor.job(subscription.id()).request(tx);
        if (audited != null) {
            Audit.record(tx, actor.caller(), audited, subscription.code());
        }
    }

    /** Clears the notes of what the publisher has changed. */
    public void dismissNotes(Actor actor, String code) {
        actor.require(Permission.OPERATE);
        database.run(
                actor.companyId(),
                tx -> tx.update("update subscription set notes = '{}' where company_id = :company and id = :id")
                        .bind("id", Subscription.get(tx, code).id())
                        .execute());
    }

    /** Ends a subscription, and does with its records as if each were withdrawn under the given policy. */
    public void end(Actor actor, String code, Policy.OnWithdraw records, Expected expected) {
        actor.require(Permission.SUBSCRIBE);
        writer.run(actor.companyId(), writing -> {
            Tx tx = writing.tx();
            tx.lockSetup();
            Subscription subscription = Subscription.get(tx, code);
            expected.check(subscription.spec());
            long id = subscription.id();
            writing.by(Author.of(actor, Author.Via.SUBSCRIPTION, "The subscription %s ended".formatted(code)));
            writing.gate()
                    .proposeAs(tables -> Action.ofSetup(
                            Action.Kind.END_OF_SUBSCRIPTION,
                            "End the subscription %s, and %s its records".formatted(code, Text.word(records)),
                            tables,
                            code,
                            subscription.spec(),
                            records,
                            false));
            // The fetcher takes this row before the inbox, so taking it first here keeps the two from deadlocking.
            tx.update("delete from subscription where company_id = :company and id = :id")
                    .bind("id", id)
                    .execute();
            intake.end(writing, id, records);
            TableUse.declare(tx, "subscription", id, List.of());
            Stream.of(Fetcher.job(id), Processor.job(id), Reporter.job(id)).forEach(job -> job.watch(tx, List.of()));
            Reporter.sayFarewell(tx, subscription);
            Audit.change(
                    tx,
                    actor.caller(),
                    "subscription",
                    "%s (records: %s)".formatted(code, Text.word(records)),
                    subscription.spec(),
                    null);
        });
    }
}
