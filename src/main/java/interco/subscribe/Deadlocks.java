package interco.subscribe;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import interco.access.Companies;
import interco.base.Refusal;
import interco.broker.Broker;
import interco.broker.CallFailure;
import interco.broker.Protocol;
import interco.broker.spi.Entry;
import interco.data.write.Writer;
import interco.db.Database;
import interco.db.Tx;
import interco.intake.apply.Intake;
import interco.intake.apply.WaitChain;
import interco.intake.held.BlockedChanges;
import interco.intake.held.Offer;
import interco.intake.mapping.Mapper;
import interco.party.Calls;
import interco.party.Party;
import interco.work.Next;
import interco.work.Workers;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The worker that ends deadlocks between companies. When two records swap keys, and two companies each get one of them through the other, each holds its rename until
 * the other's comes, and so never sends it. So a company asks its publishers for the changes that they hold because of it, and applies those with its own.
 */
public final class Deadlocks {
    /** Records in one question. */
    public static final int MOST_ASKED = 100;

    private static final int CHANGES_AT_ONCE = 20;
    private static final int LONGEST_CHAIN = 100;

    private record Question(Subscription subscription, Party party, Protocol.HeldQuestion content) {}

    private final Database database;
    private final Writer writer;
    private final Broker broker;
    private final Calls calls;
    private final Intake intake;

    public Deadlocks(Database database, Writer writer, Broker broker, Calls calls, Intake intake) {
        this.database = database;
        this.writer = writer;
        this.broker = broker;
        this.calls = calls;
        this.intake = intake;
    }

    public void register(Workers workers) {
        workers.handle(BlockedChanges.LOOK.kind(), (company, subject) -> step(company));
    }

    private Next step(int company) {
        return look(company, database.in(company, tx -> BlockedChanges.due(tx, CHANGES_AT_ONCE)));
    }

    /** A definite answer ends the looking: a company that closes a circle later looks for itself, and its question has this one look again. */
    private Next look(int company, List<BlockedChanges.Blocked> due) {
        WaitChain chain =
                follow(company, due.stream().map(BlockedChanges.Blocked::offer).collect(toSet()), List.of());
        if (chain.isTooLarge() && due.size() > 1) {
            return look(company, due.subList(0, due.size() / 2));
        }
        return writer.write(company, writing -> {
            for (BlockedChanges.Blocked one : due) {
                if (chain.isUnknown(one.offer())) {
                    one.lookAgain(writing.tx());
                } else {
                    one.leave(writing.tx());
                }
            }
            chain.release(writing);
            return BlockedChanges.next(writing.tx());
        });
    }

    /** Follows some records for the companies that wait for them. So the companies in a deadlock keep each other looking until it has ended. */
    public WaitChain followFor(int company, Set<Offer.Id> start, List<String> askers) {
        WaitChain chain = follow(company, start, askers);
        Set<Offer.Id> deadlocked = chain.deadlocked();
        if (!deadlocked.isEmpty()) {
            writer.run(company, writing -> BlockedChanges.lookAgain(writing.tx(), deadlocked));
        }
        return chain;
    }

    /** Follows what some records' changes wait for, here and at their publishers, as far as one of the {@code askers}. It writes nothing. */
    private WaitChain follow(int company, Set<Offer.Id> start, List<String> askers) {
        WaitChain chain = new WaitChain(intake, start, askers);
        Set<Offer.Id> next = start;
        for (int length = 0; length < LONGEST_CHAIN && !next.isEmpty(); length++) {
            Set<Offer.Id> records = next;
            database.in(company, tx -> chain.toAsk(tx, records)).stream()
                    .collect(groupingBy(Offer.Id::source))
                    .forEach((source, ids) -> {
                        for (int from = 0; from < ids.size(); from += MOST_ASKED) {
                            ask(
                                    company,
                                    source,
                                    ids.subList(from, Math.min(ids.size(), from + MOST_ASKED)),
                                    askers,
                                    chain);
                        }
                    });
            next = database.in(company, tx -> chain.follow(tx, records));
        }
        return chain;
    }

    private void ask(int company, long source, List<Offer.Id> ids, List<String> askers, WaitChain chain) {
        Question question =
                database.in(company, tx -> question(tx, source, ids, askers)).orElse(null);
        if (question == null) {
            chain.leaveUnknown(ids);
            return;
        }
        try {
            Protocol.HeldChanges reply = calls.to(question.party, Protocol.READ_HELD_CHANGES, question.content);
            chain.learn(database.in(company, tx -> offers(tx, question.subscription, reply)), reply.waiting());
            chain.leaveUnknown(ids.stream()
                    .filter(id -> reply.unknown().contains(id.origin()))
                    .toList());
        } catch (CallFailure failure) {
            chain.leaveUnknown(failure.kind() == CallFailure.Kind.UNSUPPORTED ? List.of() : ids);
        } catch (Refusal pluginFails) {
            chain.leaveUnknown(ids);
        }
    }

    /** None while the subscription is not in step with its topic, or its publisher doesn't answer. */
    private static Optional<Question> question(Tx tx, long source, List<Offer.Id> ids, List<String> askers) {
        return Subscription.byId(tx, source)
                .filter(one -> !one.isPaused()
                        && !one.isBehind()
                        && one.cursor() != null
                        && !one.party(tx).failing())
                .map(one -> new Question(
                        one,
                        one.party(tx),
                        new Protocol.HeldQuestion(
                                one.topic(),
                                one.uid(),
                                requireNonNull(one.cursor()),
                                ids.stream().map(Offer.Id::origin).toList(),
                                Stream.concat(
                                                askers.stream(),
                                                Stream.of(Companies.current(tx).token()))
                                        .toList())));
    }

    /** As those of a message. */
    private List<Offer> offers(Tx tx, Subscription subscription, Protocol.HeldChanges reply) {
        Mapper mapper = subscription.mapper(tx);
        List<Offer> offers = new ArrayList<>();
        List<Entry> entries = broker.deserialize(tx, reply.serialization(), reply.body());
        if (!entries.isEmpty()) {
            broker.processing(tx, requireNonNull(subscription.spec().processing()))
                    .processMessage(
                            entries,
                            new ProcessingContext(subscription.shape(), some -> offers.addAll(mapper.offers(some))));
        }
        return offers;
    }
}
