package interco.publish;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import interco.base.Ids;
import interco.base.Refusal;
import interco.base.Text;
import interco.broker.Broker;
import interco.broker.CallFailure;
import interco.broker.Protocol;
import interco.broker.Shape;
import interco.broker.spi.Entry;
import interco.data.log.Revision;
import interco.data.record.Parts;
import interco.data.record.Records;
import interco.db.Database;
import interco.db.Tx;
import interco.intake.held.BlockedChanges;
import interco.intake.held.Offer;
import interco.party.Party;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The publisher's answers to a party. A topic that is not offered to it is answered like one that doesn't exist. */
public final class PublisherAnswers {
    private record Offered(Topic topic, DueRecords selection) {}

    private final Database database;
    private final Broker broker;
    private final Publisher publisher;

    public PublisherAnswers(Database database, Broker broker, Publisher publisher) {
        this.database = database;
        this.broker = broker;
        this.publisher = publisher;
    }

    private static Offered offered(Tx tx, Party party, String code) {
        return Topic.find(tx, code)
                .flatMap(topic -> DueRecords.of(tx, topic, party).map(selection -> new Offered(topic, selection)))
                .orElseThrow(() -> new CallFailure(
                        CallFailure.Kind.NOT_OFFERED,
                        "The party offers this company no topic %s.".formatted(Text.quote(code))));
    }

    public Protocol.Names topics(Tx tx, Party party) {
        return new Protocol.Names(Topic.all(tx).stream()
                .filter(topic -> topic.terms().offeredTo(party))
                .map(topic -> new Protocol.Name(topic.code(), topic.name()))
                .toList());
    }

    public Shape tables(Tx tx, Party party, String topic) {
        return offered(tx, party, topic).selection.shape();
    }

    public void requestLoad(Tx tx, Party party, Protocol.LoadRequest request) {
        Topic topic = offered(tx, party, request.topic()).topic;
        if (Topic.lock(tx, topic.id()).isPresent()) {
            Register.requestLoad(tx, topic, party, request);
            Publisher.job(topic.id()).request(tx);
        }
    }

    public void registerConsumed(Tx tx, Party party, Protocol.Consumption report) {

        Topic.find(tx, report.topic()).ifPresent(topic -> Register.consumed(tx, topic, party, report));
    }

    public Protocol.Messages newMessages(int company, Function<Tx, Party> caller, Protocol.MessageRequest request) {
        Protocol.Messages stored = storedMessages(company, caller, request);
        return request.gzip()
                ? stored
                : new Protocol.Messages(
                        stored.loadNeeded(),
                        stored.messages().stream().map(broker::unpacked).toList(),
                        stored.reach(),
                        stored.more(),
                        stored.heldBack());
    }

    /** Does a step of the topic's work first if any is waiting, so that one pull brings all that was committed by then. */
    private Protocol.Messages storedMessages(int company, Function<Tx, Party> caller, Protocol.MessageRequest request) {
        record Attempt(Party party, long topic, Protocol.@Nullable Messages reply) {}
        Attempt first = database.in(company, tx -> {
            Party party = caller.apply(tx);
            Offered offered = offered(tx, party, request.topic());
            Protocol.Messages reply = messages(tx, offered, party, request);
            boolean waiting = !reply.loadNeeded() && reply.messages().isEmpty() && reply.more();
            return new Attempt(party, offered.topic.id(), waiting ? null : reply);
        });
        if (first.reply != null) {
            return first.reply;
        }
        if (publisher.step(company, first.topic).failed()) {
            throw cannotSerialize();
        }
        return database.in(
                company, tx -> messages(tx, offered(tx, first.party, request.topic()), first.party, request));
    }

    private static Protocol.Messages messages(Tx tx, Offered offered, Party party, Protocol.MessageRequest request) {
        Topic topic = offered.topic;
        Protocol.Cursor after = request.after();
        Protocol.Messages loadNeeded = new Protocol.Messages(true, List.of(), null, false);
        Register.Subscriber row = Register.find(tx, topic.id(), party)
                .filter(found -> found.subscription().equals(request.subscription()))
                .orElse(null);
        if (row == null) {
            return loadNeeded;
        }
        boolean running = topic.state() == Topic.State.PUBLISHING;
        // The row was read after the topic, and may know of messages that the topic's last number does not.
        boolean overtaken = row.latest() > topic.lastNumber();
        if (row.floor() == null || overtaken || !row.due().equals(offered.selection.due())) {
            return new Protocol.Messages(false, List.of(), after, running || overtaken, running ? null : true);
        }
        boolean superseded = after == null || after.number() < row.floor();

        Protocol.Messages next = TopicMessages.next(
                tx,
                topic,
                party,
                superseded ? row.floor() - 1 : requireNonNull(after).number());
        // Looked at after the read: pruning takes the oldest first, so if this one is still there, none was missing.
        Optional<Protocol.Cursor> start = TopicMessages.cursor(
                tx, topic, superseded ? row.floor() : requireNonNull(after).number());

        if (start.isEmpty() || !(superseded || start.get().equals(after))) {
            return loadNeeded;
        }
        boolean unpublished = topic.hasUnpublishedChanges(tx);
        boolean willBeTold =
                request.listens() && party.isReachable() && !next.messages().isEmpty();
        boolean more = next.more()
                || (running
                        && (row.isLoading()
                                || !row.shape().equals(offered.selection.shapeDigest())
                                || (unpublished && !willBeTold)));
        return new Protocol.Messages(
                false, next.messages(), next.reach(), more, (!running && unpublished) ? true : null);
    }

    /** The offers that supply those of the records asked about that are due to the party. */
    public Set<Offer.Id> asked(Tx tx, Party party, Protocol.HeldQuestion question) {
        return caughtUp(tx, party, question).selection.shares().stream()
                .flatMap(share -> Records.byOrigins(tx, share.table(), question.records()).values().stream()
                        .filter(share::takes)
                        .flatMap(record -> Offer.Id.supplying(share.table(), record).stream()))
                .collect(toSet());
    }

    /** What the party would be sent if some revisions were stored. They are among {@code waitingAhead} changes that this company's publishers hold. */
    public Protocol.HeldChanges heldChanges(
            Tx tx,
            Party party,
            Protocol.HeldQuestion question,
            List<Revision> revisions,
            int waitingAhead,
            List<UUID> unknown) {
        Offered offered = caughtUp(tx, party, question);
        List<Entry> entries = revisions.stream()
                .flatMap(revision -> offered.selection.entry(revision).stream())
                .toList();
        int mostWaiting = 0;
        for (DueRecords.Share share : offered.selection.shares()) {
            if (entries.stream()
                    .anyMatch(entry -> entry.table().equals(share.table().code()))) {
                int waiting = Math.max(waitingAhead, countBlocked(tx, share));
                if (Brake.wouldStop(tx, offered.topic, share, waiting)) {
                    throw new CallFailure(CallFailure.Kind.HELD_BACK, "The topic's brake would stop so many changes.");
                }
                mostWaiting = Math.max(mostWaiting, waiting);
            }
        }
        return new Protocol.HeldChanges(
                offered.topic.serialization(), serialize(tx, offered.topic, entries), mostWaiting, unknown);
    }

    private static int countBlocked(Tx tx, DueRecords.Share share) {
        Set<UUID> due = new HashSet<>();
        Parts.each(
                tx,
                share.table(),
                BlockedChanges.in(tx, share.table().id()),
                origins -> Records.byOrigins(tx, share.table(), origins).values().stream()
                        .filter(share::takes)
                        .forEach(record -> due.add(record.id())));
        return due.size();
    }

    /** A held change must not overtake a message, a pause or the brake. */
    private static Offered caughtUp(Tx tx, Party party, Protocol.HeldQuestion question) {
        Offered offered = offered(tx, party, question.topic());
        Protocol.Messages next = messages(
                tx,
                offered,
                party,
                new Protocol.MessageRequest(question.topic(), question.subscription(), question.after(), false, true));
        if (offered.topic.state() != Topic.State.PUBLISHING
                || next.loadNeeded()
                || next.more()
                || !next.messages().isEmpty()) {
            throw new CallFailure(
                    CallFailure.Kind.HELD_BACK, "The topic is paused or stopped, or has more for the caller.");
        }
        return offered;
    }

    private byte[] serialize(Tx tx, Topic topic, List<Entry> entries) {
        try {
            return broker.serialize(tx, topic.serialization(), entries);
        } catch (Refusal refusal) {
            throw cannotSerialize();
        }
    }

    private static CallFailure cannotSerialize() {
        return new CallFailure(
                CallFailure.Kind.HELD_BACK,
                "The publisher's serialization of this topic fails, or is missing there. Tell its admin.");
    }

    /** What is due to the party now. It moves nothing, and shows nothing that a pause or the brake holds back. */
    public Protocol.RecordPage read(Tx tx, Party party, Protocol.ReadRequest request) {
        Offered offered = offered(tx, party, request.topic());
        Matcher cursor = Pattern.compile("(\\d{1,18})/(.*)").matcher(requireNonNullElse(request.after(), ""));
        Long table = cursor.matches() ? Long.valueOf(cursor.group(1)) : null;
        if (request.after() != null && (table == null || offered.selection.share(table) == null)) {
            throw new CallFailure(CallFailure.Kind.INVALID, "The topic changed while it was being read. Try again.");
        }
        DuePage reading = DuePage.page(
                tx,
                offered.selection,
                table,
                table == null ? null : Ids.parse(cursor.group(2)).orElse(null));
        Topic topic = offered.topic;
        if (topic.holdsBack(tx)) {
            throw new CallFailure(
                    CallFailure.Kind.HELD_BACK,
                    "The publisher is holding back changes of this topic, so its records can't be read just now.");
        }
        return new Protocol.RecordPage(
                topic.serialization(),
                serialize(tx, topic, reading.entries()),
                reading.nextTable() == null
                        ? null
                        : reading.nextTable() + "/" + Objects.toString(reading.nextAfter(), ""));
    }
}
