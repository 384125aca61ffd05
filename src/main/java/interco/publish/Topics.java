package interco.publish;

import static java.util.Objects.requireNonNullElse;

import interco.access.Actor;
import interco.access.Audit;
import interco.access.Permission;
import interco.base.Expected;
import interco.base.Faults;
import interco.base.Json;
import interco.base.Refusal;
import interco.base.Saved;
import interco.broker.Broker;
import interco.broker.Protocol;
import interco.data.log.ChangeLog;
import interco.data.proposal.Action;
import interco.data.proposal.Approval;
import interco.data.record.DataRecord;
import interco.data.record.Scans;
import interco.data.table.Catalog;
import interco.data.table.Table;
import interco.data.table.TableUse;
import interco.db.Database;
import interco.db.Tx;
import interco.intake.held.Waits;
import interco.party.Party;
import interco.work.Job;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Creates, changes and removes topics. */
public final class Topics {
    /** How many records a party would have after an edit of a topic, and how many of them it would gain and lose. */
    public record Effect(
            String party, String name, boolean subscribed, boolean offered, long records, long gains, long loses) {}

    private final Database database;
    private final Broker broker;
    private final Notifier notifier;

    public Topics(Database database, Broker broker, Notifier notifier) {
        this.database = database;
        this.broker = broker;
        this.notifier = notifier;
    }

    Topic checked(Tx tx, String code, TopicSpec spec) {
        Faults faults = new Faults();
        faults.code("code", code);
        String name = faults.name("name", requireNonNullElse(spec.name(), code));
        String serialization = requireNonNullElse(spec.serialization(), "json");
        broker.serialization(tx, serialization);
        if (spec.brake() != null && (spec.brake() < 1 || spec.brake() > 99)) {
            faults.add("brake", "The brake is a percentage from 1 to 99.");
        }
        Terms terms = Terms.of(spec, Catalog.of(tx), Party.all(tx), faults);
        faults.refuseIfAny();
        return new Topic(
                0,
                code,
                name,
                serialization,
                Boolean.TRUE.equals(spec.paused()),
                spec.brake(),
                terms,
                0,
                0,
                null,
                0,
                null);
    }

    public Saved<Topic> put(Actor actor, String code, TopicSpec spec, Expected expected) {
        actor.require(Permission.PUBLISH);
        try {
            return store(actor, code, spec, expected);
        } catch (Approval.Needed needed) {
            throw needed.propose(database);
        }
    }

    private Saved<Topic> store(Actor actor, String code, TopicSpec spec, Expected expected) {
        return database.in(actor.companyId(), tx -> {
            tx.lockSetup();
            TopicSpec before = Topic.find(tx, code).map(topic -> topic.spec(tx)).orElse(null);
            expected.check(before);
            Topic wanted = checked(tx, code, spec);
            List<Table> handedOver = Governing.handedOver(tx, Topic.find(tx, code), wanted);
            if (!handedOver.isEmpty()) {
                Approval.require(
                        tx,
                        actor,
                        Action.ofSetup(
                                Action.Kind.TOPIC,
                                "Name a maintainer, in the topic %s, for a field that needs approval"
                                        .formatted(wanted.name()),
                                handedOver,
                                code,
                                before,
                                wanted.spec(tx),
                                false));
            }
            Topic topic = tx.query("""
                    insert into topic (company_id, code, name, serialization, paused, brake, terms, log_position)
                    values (:company, :code, :name, :serialization, :paused, :brake, cast(:json as jsonb), :head)
                    on conflict (company_id, code) do update
                        set name = excluded.name, serialization = excluded.serialization, paused = excluded.paused,
                            brake = excluded.brake, terms = excluded.terms
                    returning *""")
                    .bindMethods(wanted)
                    .bind("json", Json.write(wanted.terms()))
                    .bind("head", ChangeLog.head(tx))
                    .mapTo(Topic.class)
                    .one();
            TableUse.declare(tx, "topic", topic.id(), topic.terms().uses(Catalog.of(tx), "the topic " + topic.name()));
            Job job = Publisher.job(topic.id());
            job.watch(
                    tx,
                    Stream.concat(
                                    Stream.of(Party.SIGNAL),
                                    topic.terms().tables().stream()
                                            .map(part ->
                                                    part.table(Catalog.of(tx)).signal()))
                            .toList());
            job.request(tx);
            // What the company publishes is not adopted unasked.
            Waits.of(tx).wakeAllSoon();
            Audit.change(tx, actor.caller(), "topic", topic.name(), before, topic.spec(tx));
            return new Saved<>(topic, before == null);
        });
    }

    /** Subscribers keep their records, and are told that the topic is no longer offered. */
    public void delete(Actor actor, String code, Expected expected) {
        actor.require(Permission.PUBLISH);
        record Removed(Topic topic, List<Party> subscribers) {}
        Removed removed = database.in(actor.companyId(), tx -> {
            tx.lockSetup();
            Topic topic = Topic.get(tx, code);
            expected.check(topic.spec(tx));
            List<Party> subscribers = Register.rows(tx, topic.id()).stream()
                    .flatMap(row -> Party.byId(tx, row.partyId()).stream())
                    .toList();
            Waits.of(tx).wakeAllSoon();
            Audit.change(tx, actor.caller(), "topic", topic.name(), topic.spec(tx), null);
            TableUse.declare(tx, "topic", topic.id(), List.of());
            Publisher.job(topic.id()).watch(tx, List.of());
            tx.update("delete from topic where company_id = :company and id = :id")
                    .bind("id", topic.id())
                    .execute();
            return new Removed(topic, subscribers);
        });
        removed.subscribers.forEach(
                party -> notifier.ring(party, new Protocol.Notification(removed.topic.code(), 0, true)));
    }

    /** Lets through the change set at which the brake has stopped; if one is named, only that one. */
    public void confirm(Actor actor, String code, @Nullable String changeSet) {
        actor.require(Permission.PUBLISH);
        database.run(actor.companyId(), tx -> {
            Topic topic = Topic.lock(tx, Topic.get(tx, code).id()).orElseThrow(() -> Refusal.notFound("topic", code));
            if (topic.stoppedAt() == null
                    || (changeSet != null && !changeSet.equals(topic.stoppedAt().toString()))) {
                throw Refusal.conflict("%s is not waiting for %s to be confirmed."
                        .formatted(topic.name(), changeSet == null ? "anything" : "that change set"));
            }
            tx.update(
                            "update topic set confirmed = stopped_at, stopped_at = null where company_id = :company and id = :id")
                    .bind("id", topic.id())
                    .execute();
            Audit.record(
                    tx,
                    actor.caller(),
                    "Confirmed a mass change",
                    "Change set %d in the topic %s".formatted(topic.stoppedAt(), topic.name()));
            Publisher.job(topic.id()).request(tx);
        });
    }

    /** Sends one subscriber all that is due to it again. */
    public void resync(Actor actor, String code, String partyCode) {
        actor.require(Permission.OPERATE);
        database.run(actor.companyId(), tx -> {
            Topic topic = Topic.lock(tx, Topic.get(tx, code).id()).orElseThrow(() -> Refusal.notFound("topic", code));
            Party party = Party.get(tx, partyCode);
            Register.Subscriber row =
                    Register.find(tx, topic.id(), party).orElseThrow(() -> Refusal.notFound("subscriber", partyCode));
            Register.supersede(tx, row, row.due());
            Publisher.job(topic.id()).request(tx);
            Audit.record(tx, actor.caller(), "Sent a full load", "%s to %s".formatted(topic.name(), party.name()));
        });
    }

    /** What a PUT would do to each party. */
    public List<Effect> preview(Actor actor, String code, TopicSpec spec) {
        actor.require(Permission.PUBLISH);
        return database.in(actor.companyId(), tx -> {
            Catalog catalog = Catalog.of(tx);
            Optional<Topic> before = Topic.find(tx, code);
            Topic after = checked(tx, code, spec);
            List<Tally> tallies = Party.all(tx).stream()
                    .map(party -> new Tally(
                            party,
                            before.flatMap(topic -> DueRecords.of(tx, topic, party))
                                    .orElse(null),
                            DueRecords.of(tx, after, party).orElse(null)))
                    .filter(tally -> tally.before != null || tally.after != null)
                    .toList();
            Stream.concat(before.stream(), Stream.of(after))
                    .flatMap(topic -> topic.terms().tableIds().stream())
                    .distinct()
                    .forEach(id -> Scans.all(
                            tx,
                            catalog.find(id).orElseThrow(),
                            page -> tallies.forEach(tally -> tally.count(id, page))));
            return tallies.stream()
                    .map(tally -> tally.effect(before.flatMap(topic -> Register.find(tx, topic.id(), tally.party))
                            .isPresent()))
                    .toList();
        });
    }

    /** What a party would gain and lose in other groups, by the names of the topics where that is anything. */
    public static Map<String, Effect> previewGroups(Tx tx, Party party, List<String> groups) {
        Map<String, Effect> effects = new LinkedHashMap<>();
        for (Topic topic : Topic.all(tx)) {
            Tally tally = new Tally(
                    party,
                    DueRecords.of(tx, topic, party).orElse(null),
                    DueRecords.of(tx, topic, party.inGroups(groups)).orElse(null));
            if (!Objects.equals(
                    tally.before == null ? null : tally.before.due(), tally.after == null ? null : tally.after.due())) {
                topic.terms()
                        .tableIds()
                        .forEach(id ->
                                Scans.all(tx, Catalog.of(tx).find(id).orElseThrow(), page -> tally.count(id, page)));
                effects.put(
                        topic.name(),
                        tally.effect(Register.find(tx, topic.id(), party).isPresent()));
            }
        }
        return effects;
    }

    private static final class Tally {
        private final Party party;
        private final @Nullable DueRecords before;
        private final @Nullable DueRecords after;
        private long records;
        private long gains;
        private long loses;

        Tally(Party party, @Nullable DueRecords before, @Nullable DueRecords after) {
            this.party = party;
            this.before = before;
            this.after = after;
        }

        Effect effect(boolean subscribed) {
            return new Effect(party.code(), party.name(), subscribed, after != null, records, gains, loses);
        }

        void count(long table, List<DataRecord> page) {
            DueRecords.Share old = before == null ? null : before.share(table);
            DueRecords.Share fresh = after == null ? null : after.share(table);
            for (DataRecord record : page) {
                boolean had = old != null && old.takes(record);
                boolean gets = fresh != null && fresh.takes(record);
                records += gets ? 1 : 0;
                gains += gets && !had ? 1 : 0;
                loses += had && !gets ? 1 : 0;
            }
        }
    }
}
