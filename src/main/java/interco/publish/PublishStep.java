package interco.publish;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import interco.broker.Broker;
import interco.broker.spi.Entry;
import interco.data.log.Change;
import interco.data.log.ChangeLog;
import interco.data.record.Parts;
import interco.db.Tx;
import interco.party.Party;
import interco.work.Next;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One step of publishing a topic, under its lock: the next changes from the log, and then a page of a load. */
final class PublishStep {
    private static final int BATCHES_PER_STEP = 20;
    private static final int SPANS_AT_ONCE = 2000;

    private final Tx tx;
    private final Broker broker;
    private final Topic topic;
    private final DueRecords widest;
    private final long head;

    private final Map<Long, DueRecords> selections = new HashMap<>();
    private List<Register.Subscriber> subscribers;
    private long position;

    private long number;

    private @Nullable Long stoppedAt;

    /** Takes the topic's lock. There is none of a topic that is gone. */
    static Optional<PublishStep> begin(Tx tx, Broker broker, long topic) {
        return Topic.lock(tx, topic).map(found -> new PublishStep(tx, broker, found));
    }

    private PublishStep(Tx tx, Broker broker, Topic topic) {
        this.tx = tx;
        this.broker = broker;
        this.topic = topic;
        subscribers = Register.rows(tx, topic.id());
        head = ChangeLog.head(tx);
        widest = DueRecords.widest(tx, topic);
        for (Party party : subscribers.isEmpty() ? List.<Party>of() : Party.all(tx)) {
            if (topic.terms().offeredTo(party) && subscribers.stream().anyMatch(row -> row.partyId() == party.id())) {
                selections.put(party.id(), widest.narrowedTo(party));
            }
        }
        position = topic.logPosition();
        number = topic.lastNumber();
        stoppedAt = topic.stoppedAt();
    }

    Next run() {
        supersede(row -> !row.due().equals(dueTo(row)));
        if (topic.paused()) {
            if (topic.hasUnpublishedChanges(tx)) {
                ringAll();
            }
            return Next.DONE;
        }

        Next next = publish();
        if (!Objects.equals(stoppedAt, topic.stoppedAt())) {
            ringAll();
        }
        if (position != topic.logPosition()
                || number != topic.lastNumber()
                || topic.problem() != null
                || !Objects.equals(stoppedAt, topic.stoppedAt())) {
            tx.update(
                            "update topic set log_position = :position, last_number = :number, stopped_at = :stoppedAt, problem = null where company_id = :company and id = :id")
                    .bind("position", position)
                    .bind("number", number)
                    .bind("stoppedAt", stoppedAt)
                    .bind("id", topic.id())
                    .execute();
        }
        return next;
    }

    private Next publish() {
        Brake brake = Brake.check(tx, topic, widest, position, head);
        stoppedAt = brake.stoppedAt();
        if (brake.skip()) {
            if (TopicErasure.isUnsent(tx, topic, position)) {
                Register.awaitErasure(tx, topic, Register.END_OF_LOAD);
            }
            position = head;
            supersede(row -> selections.containsKey(row.partyId()));
        } else if (!drain(brake.upTo(), BATCHES_PER_STEP)) {
            return Next.AGAIN;
        }
        if (stoppedAt != null) {
            return Next.DONE;
        }
        announceShapes();
        return load();
    }

    /** So that subscribers ask, and learn whether changes are held back. */
    private void ringAll() {
        live().forEach(row -> Notifier.job(row).request(tx));
    }

    private String dueTo(Register.Subscriber row) {
        return selections.containsKey(row.partyId()) ? selection(row).due() : "";
    }

    private DueRecords selection(Register.Subscriber row) {
        return requireNonNull(selections.get(row.partyId()));
    }

    /** Also rings the bell, so that a party which has lost its access asks, and is told. */
    private void supersede(Predicate<Register.Subscriber> which) {
        List<Register.Subscriber> rows = subscribers.stream().filter(which).toList();
        for (Register.Subscriber row : rows) {
            Register.supersede(tx, row, dueTo(row));
            Notifier.job(row).request(tx);
        }
        subscribers = rows.isEmpty() ? subscribers : Register.rows(tx, topic.id());
    }

    /** The subscribers that get live changes: those whose load has at least begun. */
    private Stream<Register.Subscriber> live() {
        return subscribers.stream().filter(row -> row.floor() != null && selections.containsKey(row.partyId()));
    }

    private static <K> Collection<List<Register.Subscriber>> grouped(
            Stream<Register.Subscriber> rows, Function<Register.Subscriber, K> key) {
        return rows.collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()))
                .values();
    }

    /** Publishes the log up to a batch, or as much as one step may. Tells whether it got there. */
    private boolean drain(long upTo, int mostBatches) {
        if (upTo <= position) {
            return true;
        }
        List<Long> batches = ChangeLog.numbers(tx, topic.terms().tableIds(), position, upTo, mostBatches);
        Map<Span.Key, Span> spans = new LinkedHashMap<>();
        long weight = 0;
        for (int i = 0; i < batches.size(); i++) {
            ChangeLog.Batch batch = ChangeLog.batch(tx, batches.get(i)).orElseThrow();
            Span.add(spans, batch);
            weight += batch.weight();
            if (i == batches.size() - 1 || spans.size() >= SPANS_AT_ONCE || weight >= Parts.WEIGHT) {
                Parts.draw(weight);
                send(spans.values());
                spans.clear();
                weight = 0;
            }
        }
        position = batches.size() < mostBatches ? upTo : batches.get(batches.size() - 1);
        return position == upTo;
    }

    private void send(Collection<Span> spans) {
        Set<UUID> erased = spans.stream()
                .map(Span::last)
                .filter(Change::erased)
                .map(Change::id)
                .collect(toSet());
        if (!erased.isEmpty()) {
            send(
                    widest.erasures(
                            tx,
                            erasure -> erased.contains(erasure.recordId())
                                    || !Collections.disjoint(erased, erasure.origins())),
                    live().toList(),
                    null);
            Register.awaitErasure(tx, topic, number);
        }
        Set<Long> tables = spans.stream().map(Span::tableId).collect(toSet());
        if (topic.terms().tables().stream()
                .noneMatch(part -> part.partyFilters() != null && tables.contains(part.tableId()))) {
            send(widest.entries(spans), live().toList(), null);
        } else {
            grouped(live(), Register.Subscriber::due)
                    .forEach(rows -> send(selection(rows.get(0)).entries(spans), rows, audience(rows)));
        }
    }

    private void send(List<Entry> entries, List<Register.Subscriber> rows, @Nullable List<Long> audience) {
        if (!entries.isEmpty()) {
            // A change may need what the publisher has just added to its table, such as a new option.
            announceShapes();
            number = TopicMessages.append(
                    tx, broker, topic, number, entries, new TopicMessages.Marks(audience, false, false, false, null));
            sent(rows, null);
        }
    }

    private void sent(List<Register.Subscriber> rows, @Nullable String shape) {
        Register.sent(tx, rows, number, shape);
        rows.forEach(row -> Notifier.job(row).request(tx));
    }

    private static List<Long> audience(List<Register.Subscriber> rows) {
        return rows.stream().map(Register.Subscriber::partyId).toList();
    }

    /** A new label, type or option changes no value, so it needs a message but no load. */
    private void announceShapes() {
        String digest = widest.shapeDigest();
        List<Register.Subscriber> rows =
                live().filter(row -> !row.shape().equals(digest)).toList();
        if (!rows.isEmpty()) {
            number = TopicMessages.append(
                    tx,
                    broker,
                    topic,
                    number,
                    List.of(),
                    new TopicMessages.Marks(audience(rows), false, false, false, widest.shape()));
            sent(rows, digest);
            subscribers = Register.rows(tx, topic.id());
        }
    }

    /** Sends one page to the subscribers that have waited longest and stand at the same place. */
    private Next load() {
        List<List<Register.Subscriber>> loads = grouped(
                        subscribers.stream()
                                .filter(row -> row.isLoading() && selections.containsKey(row.partyId()))
                                .sorted(Comparator.comparing(Register.Subscriber::latest)),
                        row -> Arrays.asList(row.due(), row.loadTable(), row.loadAfter()))
                .stream()
                .toList();
        if (loads.isEmpty()) {
            return Next.DONE;
        }
        List<Register.Subscriber> rows = loads.get(0);
        Register.Subscriber first = rows.get(0);
        DuePage reading = DuePage.page(tx, selection(first), first.loadTable(), first.loadAfter());
        long now = ChangeLog.head(tx);
        if (Brake.check(tx, topic, widest, position, now).upTo() < now) {
            return Next.AGAIN;
        }
        // The page may show changes that were committed since the log was read. They go first, so that every entry
        // after the page is later than it.
        drain(reading.lastBatch(), Integer.MAX_VALUE);
        boolean opens = first.floor() == null;
        boolean closes = reading.nextTable() == null;
        Register.advanceLoad(tx, rows, number + 1, reading.nextTable(), reading.nextAfter());
        if (opens || closes || !reading.entries().isEmpty()) {
            number = TopicMessages.append(
                    tx,
                    broker,
                    topic,
                    number,
                    // The load supersedes the messages that told of these.
                    closes
                            ? Stream.of(reading.entries(), widest.merges(), widest.erasures(tx, erasure -> true))
                                    .flatMap(List::stream)
                                    .toList()
                            : reading.entries(),
                    new TopicMessages.Marks(audience(rows), true, opens, closes, opens ? widest.shape() : null));
            sent(rows, opens ? widest.shapeDigest() : null);
        }
        if (closes) {
            Register.closeLoad(tx, rows, number);
        }
        return closes && loads.size() == 1 ? Next.DONE : Next.AGAIN;
    }
}
