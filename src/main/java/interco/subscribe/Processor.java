package interco.subscribe;

import static java.util.Objects.requireNonNull;

import interco.base.Refusal;
import interco.base.Text;
import interco.broker.Broker;
import interco.broker.Protocol;
import interco.broker.spi.Entry;
import interco.broker.spi.Processing;
import interco.data.write.Writer;
import interco.data.write.Writing;
import interco.db.Database;
import interco.db.Tx;
import interco.intake.apply.Intake;
import interco.intake.inbox.Inbox;
import interco.intake.mapping.Mapper;
import interco.limit.Busy;
import interco.work.Job;
import interco.work.Next;
import interco.work.Workers;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The worker that deserializes and processes saved messages, in order, apart from receiving them. */
public final class Processor {
    private static final Logger LOG = LoggerFactory.getLogger(Processor.class);
    private static final String KIND = "process";

    /** Messages that wait share a transaction, and its wait for the disk. The company's other writers wait for it, so it ends early. */
    private static final int MOST_MESSAGES = 50;

    private static final Duration STEP_TIME = Duration.ofMillis(200);

    private final Database database;
    private final Writer writer;
    private final Broker broker;
    private final Intake intake;

    public Processor(Database database, Writer writer, Broker broker, Intake intake) {
        this.database = database;
        this.writer = writer;
        this.broker = broker;
        this.intake = intake;
    }

    public void register(Workers workers) {
        workers.handle(KIND, (company, id) -> step(company, id, MOST_MESSAGES));
    }

    static Job job(long subscription) {
        return new Job(KIND, subscription);
    }

    private Next step(int company, long id, int most) {
        AtomicInteger begun = new AtomicInteger();
        try {
            return writer.write(
                    company,
                    writing -> Subscription.byId(writing.tx(), id)
                            .filter(one -> one.backlog() > 0
                                    && !one.isPaused()
                                    && one.party(writing.tx()).linked())
                            .map(one -> process(
                                    writing,
                                    one,
                                    Inbox.find(writing.tx(), id, one.donePosition() + 1)
                                            .orElseThrow(),
                                    most,
                                    begun))
                            .orElse(Next.DONE));
        } catch (RuntimeException | LinkageError e) {
            if (e instanceof Busy busy) {
                throw busy;
            }
            if (Database.isUnavailable(e)
                    || (e instanceof Refusal refusal && refusal.kind() == Refusal.Kind.UNAVAILABLE)) {
                return Next.RETRY;
            }
            if (begun.get() > 1) {
                // Those before the one that fails still count.
                return step(company, id, begun.get() - 1);
            }
            if (!(e instanceof Refusal)) {
                LOG.error("A message could not be processed.", e);
            }
            if (database.in(company, tx -> skipToLoad(tx, id))) {
                return Next.AGAIN;
            }
            String problem = e instanceof Refusal refusal
                    ? refusal.detail()
                    : "Its processing failed with %s. The server's log has more."
                            .formatted(e.getClass().getSimpleName());
            database.run(company, tx -> {
                Reporter.job(id).request(tx);
                tx.update("""
    update subscription s set process_problem = 'Message ' || m.number || ' could not be processed. ' || :problem
                        || ' If the fault is in the message, a resync gets past it.'
                    from inbox_message m
                    where s.company_id = :company and s.id = :id
                      and m.company_id = :company and m.source_id = :id and m.position = s.done_position + 1""").bind("problem", problem).bind("id", id).execute();
            });
            return Next.RETRY;
        }
    }

    /** A load supersedes all before it, so a resync gets past a message that can't be processed. */
    private static boolean skipToLoad(Tx tx, long id) {
        return tx.update("""
                update subscription s set done_position = load.position - 1, process_problem = null
                from (select min(m.position) as position
                      from inbox_message m join subscription o on o.company_id = :company and o.id = :id
                      where m.company_id = :company and m.source_id = :id and m.position > o.done_position + 1 and m.opens_load) as load
                where s.company_id = :company and s.id = :id and load.position - 1 > s.done_position""").bind("id", id).execute() == 1;
    }

    /** Processes the next messages, each as a change set of its own, and counts those that it has begun. */
    private Next process(Writing writing, Subscription found, Protocol.Message first, int most, AtomicInteger begun) {
        Tx tx = writing.tx();
        Instant end = tx.now().plus(STEP_TIME);
        for (Protocol.Message message = first; ; ) {
            long position = found.donePosition() + begun.incrementAndGet();
            apply(writing, found, message);
            writing.endChangeSet();
            // Whoever has saved a message since has asked for this job again.
            boolean more = position < found.savedPosition();
            Protocol.Message next = more
                            && !goesAlone(message)
                            && begun.get() < most
                            && !database.now().isAfter(end)
                    ? Inbox.find(tx, found.id(), position + 1).orElseThrow()
                    : null;
            if (next == null || goesAlone(next)) {
                markProcessed(tx, found, position, message);
                return more ? Next.AGAIN : Next.DONE;
            }
            message = next;
        }
    }

    /** It changes the subscription, from how the step has found it, and may take the lock on the set-up, which comes before any row. */
    private static boolean goesAlone(Protocol.Message message) {
        return message.shape() != null || message.opensLoad() || message.closesLoad();
    }

    private void apply(Writing writing, Subscription found, Protocol.Message message) {
        Tx tx = writing.tx();
        if (!message.serialization().equals(found.spec().serialization())) {
            throw Refusal.conflict("It is serialized as %s, and the subscription expects %s."
                    .formatted(Text.quote(message.serialization()), found.spec().serialization()));
        }
        Processing processing =
                broker.processing(tx, requireNonNull(found.spec().processing()));
        Subscription subscription = message.shape() == null || message.shape().equals(found.shape())
                ? found
                : new Reshaping(writing, intake, found).to(message.shape(), processing);
        if (message.opensLoad()) {
            intake.openLoad(writing, subscription.id());
        } else if (message.shape() != null && Reshaping.needsLoad(found, subscription)) {
            subscription.requestLoad(tx);
        }
        Mapper mapper = subscription.mapper(tx);
        List<Entry> received = broker.entries(tx, message);
        PublishersMerges.follow(writing, subscription, received);
        processing.processMessage(
                received,
                new ProcessingContext(subscription.shape(), entries -> intake.apply(writing, mapper.offers(entries))));
        PublishersMerges.follow(writing, subscription, received);
        SubscriptionErasure.follow(writing, subscription, received);
        if (message.closesLoad()) {
            intake.closeLoad(writing, subscription.id());
        }
    }

    private static void markProcessed(Tx tx, Subscription subscription, long position, Protocol.Message message) {
        Inbox.markProcessed(tx, subscription.id(), position);
        tx.update("""
                update subscription
                set done_position = :position, processed = :number, process_problem = null,
                    loading = (loading or :opens) and not (:closes and load_request is null and cursor_id is not null)
                where company_id = :company and id = :id""")
                .bind("position", position)
                .bind("number", message.number())
                .bind("opens", message.opensLoad())
                .bind("closes", message.closesLoad())
                .bind("id", subscription.id())
                .execute();
        Reporter.job(subscription.id()).request(tx);
    }
}
