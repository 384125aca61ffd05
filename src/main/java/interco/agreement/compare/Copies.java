package interco.agreement.compare;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import interco.base.Fingerprints;
import interco.base.Ids;
import interco.broker.AgreementCalls;
import interco.broker.Broker;
import interco.broker.CallFailure;
import interco.broker.Protocol;
import interco.broker.spi.Entry;
import interco.broker.spi.FieldShape;
import interco.data.record.DataRecord;
import interco.data.record.OriginRange;
import interco.data.record.Records;
import interco.data.record.Source;
import interco.data.table.Catalog;
import interco.data.table.Table;
import interco.db.Tx;
import interco.intake.apply.Intake;
import interco.intake.held.Held;
import interco.intake.held.Hold;
import interco.intake.held.SuppliedOffer;
import interco.intake.mapping.Mapper;
import interco.intake.mapping.Mapping;
import interco.subscribe.ProcessingContext;
import interco.subscribe.SubscriberAnswers;
import interco.subscribe.Subscription;
import interco.subscribe.SubscriptionSpec;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A subscriber's side of a comparison. It goes by stored values alone, and writes nothing. */
public final class Copies {
    private static final int MOST_RANGES = 100;

    /** What the subscriber has under one of the publisher's ids. The record may be another source's. */
    private record Known(
            UUID origin, @Nullable Held held, @Nullable DataRecord record, boolean tampered) {}

    private final Tx tx;
    private final Broker broker;
    private final Intake intake;
    private final Subscription subscription;
    private final AgreementCalls.Question question;
    private final Source source;
    private final NavigableMap<UUID, Integer> starts = new TreeMap<>(Ids.ORDER);
    private final List<RangeTally> tallies = new ArrayList<>();

    public Copies(Tx tx, Broker broker, Intake intake, Subscription subscription, AgreementCalls.Question question) {
        this.tx = tx;
        this.broker = broker;
        this.intake = intake;
        this.subscription = subscription;
        this.question = question;
        source = requireNonNull(Source.all(tx).get(subscription.id()));
        UUID least = Records.FIRST_ID;
        for (AgreementCalls.IdRange range : question.ranges()) {
            if (least == null
                    || tallies.size() == MOST_RANGES
                    || Ids.ORDER.compare(range.from(), least) < 0
                    || !new OriginRange(range.from(), range.until()).has(range.from())
                    || (question.body() == null
                            && (range.digests() == null
                                    || !Digests.fits(
                                            range.digests(), question.fields().size())))) {
                throw new CallFailure(
                        CallFailure.Kind.INVALID,
                        "There can be %d ranges, which must rise, and have digests of the ids and each field unless there is a body."
                                .formatted(MOST_RANGES));
            }
            starts.put(range.from(), tallies.size());
            tallies.add(new RangeTally());
            least = range.until();
        }
    }

    /** Whether a table is due to a subscription, also one that it would take and has yet to hear of. */
    public static boolean takes(Subscription subscription, String table) {
        return subscription.mapping().of(table).isPresent()
                || (subscription.spec().tables() == null
                        && subscription.shape().table(table).isEmpty());
    }

    public AgreementCalls.Answer compare() {
        Mapping.TableMap map = subscription.mapping().of(question.table()).orElse(null);
        byte[] body = question.body();
        if (body != null && map != null) {
            compareEntries(map, entries(body));
        } else if (body != null) {
            entries(body).forEach(entry -> note(entry.id(), AgreementCalls.Standing.MISSING));
        } else if (map != null
                && map.filter().isEmpty()
                && SubscriptionSpec.USUAL_PROCESSING.equals(subscription.spec().processing())) {
            compareDigests(map);
        } else {
            // What a filter or a plug-in makes of a record can't be told from the copies.
            tallies.forEach(RangeTally::leaveOpen);
        }
        return new AgreementCalls.Answer(
                subscription.processed(),
                tallies.stream().map(RangeTally::result).toList());
    }

    /** -1 for an id between the ranges. */
    private int rangeOf(UUID origin) {
        Map.Entry<UUID, Integer> start = starts.floorEntry(origin);
        UUID until =
                start == null ? null : question.ranges().get(start.getValue()).until();
        return start != null && (until == null || Ids.ORDER.compare(origin, until) < 0) ? start.getValue() : -1;
    }

    private void note(UUID origin, AgreementCalls.Standing standing) {
        tallies.get(rangeOf(origin)).add(origin, standing, null);
    }

    private List<Entry> entries(byte[] body) {
        List<Entry> entries = new ArrayList<>();
        broker.processing(tx, requireNonNull(subscription.spec().processing()))
                .processMessage(
                        broker.deserialize(tx, question.serialization(), body),
                        new ProcessingContext(subscription.shape(), entries::addAll));
        entries.removeIf(
                entry -> !entry.table().equals(question.table()) || entry.values() == null || rangeOf(entry.id()) < 0);
        return entries;
    }

    /** The publisher's new fields that the subscription would take, and has yet to hear of. */
    private List<String> unseen(Mapping.TableMap map) {
        Set<String> seen = subscription.shape().table(map.source()).stream()
                .flatMap(table -> table.fields().stream())
                .map(FieldShape::code)
                .collect(toSet());
        return question.fields().stream()
                .filter(field -> map.follows() && !seen.contains(field))
                .toList();
    }

    private void compareDigests(Mapping.TableMap map) {
        Table table = Catalog.of(tx).find(map.tableId()).orElseThrow();
        SourceValues sent = new SourceValues(map, question.fields(), unseen(map));
        List<Digests> digests =
                Stream.generate(sent::newDigests).limit(tallies.size()).toList();
        scan(table, known -> {
            int range = rangeOf(known.origin);
            Held held = known.held;
            DataRecord record = known.record;
            if (!sent.add(
                    digests.get(range),
                    known.origin,
                    held != null ? held.offer().values()::get : requireNonNull(record)::offered)) {
                tallies.get(range).leaveOpen();
            }
            judge(known, copy -> held == null || ((SuppliedOffer) held.offer()).agreesWith(table, copy, source));
        });
        for (int i = 0; i < tallies.size(); i++) {
            if (!sent.agree(
                    digests.get(i), requireNonNull(question.ranges().get(i).digests()))) {
                tallies.get(i).leaveOpen();
            }
        }
    }

    private void compareEntries(Mapping.TableMap map, List<Entry> entries) {
        Table table = Catalog.of(tx).find(map.tableId()).orElseThrow();
        Mapper mapper = new Mapper(tx, source.id(), 0, subscription.mapping(), subscription.shape());
        List<String> unseen = unseen(map);
        Map<UUID, Predicate<DataRecord>> due = new LinkedHashMap<>();
        for (Entry entry : entries) {
            if (mapper.offer(entry).orElse(null) instanceof SuppliedOffer offer) {
                boolean whole = unseen.stream()
                        .allMatch(field -> requireNonNull(entry.values()).get(field) == null);
                due.put(entry.id(), copy -> whole && offer.agreesWith(table, copy, source));
            }
        }
        scan(table, known -> {
            Predicate<DataRecord> agrees = due.remove(known.origin);
            if (agrees != null) {
                judge(known, agrees);
            } else if (isOwnCopy(known.record)) {
                note(known.origin, AgreementCalls.Standing.EXTRA);
            }
        });
        due.keySet().forEach(origin -> note(origin, AgreementCalls.Standing.MISSING));
    }

    private boolean isOwnCopy(@Nullable DataRecord record) {
        return record != null && record.isActive() && Objects.equals(record.source(), source.id());
    }

    /** For a record that is due. */
    private void judge(Known known, Predicate<DataRecord> agrees) {
        RangeTally tally = tallies.get(rangeOf(known.origin));
        DataRecord copy = known.record;
        Hold.Reason reason = known.held == null ? null : known.held.reason();
        if (reason == Hold.Reason.IGNORED) {
            return;
        }
        Protocol.RecordStatus code = reason == null ? null : SubscriberAnswers.codeOf(reason);
        if (reason != null && reason.isListed()) {
            tally.add(known.origin, AgreementCalls.Standing.HELD, code);
        } else if (copy == null || copy.offeredAs() == null) {
            tally.add(known.origin, AgreementCalls.Standing.MISSING, code);
        } else if (known.tampered || !agrees.test(copy)) {
            tally.add(known.origin, AgreementCalls.Standing.DIFFERENT, code);
        } else if (!copy.pins().isEmpty()) {
            tally.add(known.origin, AgreementCalls.Standing.OVERRIDDEN, null);
        } else {
            tally.equal();
        }
    }

    /** Hands over, once each, the ids in the ranges of which the subscription holds an offer or supplies a record. */
    private void scan(Table table, Consumer<Known> reader) {
        if (tallies.isEmpty()) {
            return;
        }
        OriginRange span = new OriginRange(
                starts.firstKey(), question.ranges().get(tallies.size() - 1).until());
        Fingerprints waiting = new Fingerprints();
        Held.inParts(tx, Held.idsIn(tx, source.id(), table, span), ids -> {
            List<Held> held = Held.byIds(tx, ids).stream()
                    .filter(one -> rangeOf(one.offer().origin()) >= 0)
                    .toList();
            Map<UUID, DataRecord> records = Records.byOrigins(
                    tx, table, held.stream().map(one -> one.offer().origin()).toList());
            for (Held one : held) {
                UUID origin = one.offer().origin();
                waiting.add(table.id(), origin);
                DataRecord record = records.get(origin);
                reader.accept(new Known(
                        origin, one, record, record != null && record.isActive() && hasWrongKey(table, record)));
            }
        });
        span.scan(tx, table, page -> {
            List<DataRecord> copies = page.stream()
                    .filter(record -> isOwnCopy(record) && rangeOf(requireNonNull(record.offeredAs())) >= 0)
                    .filter(record ->
                            waiting.size() == 0 || !waiting.has(table.id(), requireNonNull(record.offeredAs())))
                    .toList();
            // Where a reference is translated, the publisher's value is kept beside it, and says nothing of the stored
            // one.
            Set<UUID> unsettled = intake.unsettled(
                    tx,
                    table,
                    source,
                    copies.stream().filter(Copies::isTranslated).toList());
            copies.forEach(copy -> reader.accept(new Known(
                    requireNonNull(copy.offeredAs()),
                    null,
                    copy,
                    unsettled.contains(copy.id()) || hasWrongKey(table, copy))));
        });
    }

    private static boolean isTranslated(DataRecord copy) {
        return !copy.pins()
                .containsAll(
                        requireNonNull(copy.provenance()).deviations().offered().keySet());
    }

    private static boolean hasWrongKey(Table table, DataRecord copy) {
        return !table.keyOf(copy.values()).equals(copy.key());
    }
}
