package interco.intake.apply;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import interco.base.Fingerprints;
import interco.base.Json;
import interco.base.Spool;
import interco.data.log.Revision;
import interco.data.record.DataRecord;
import interco.data.record.Parts;
import interco.data.record.Records;
import interco.data.record.Scans;
import interco.data.record.Source;
import interco.data.table.Catalog;
import interco.data.table.Reference;
import interco.data.table.Table;
import interco.data.table.Values;
import interco.data.write.KeyCheck;
import interco.db.Tx;
import interco.intake.held.Decision;
import interco.intake.held.Hold;
import interco.intake.held.Offer;
import interco.intake.held.RecordOffer;
import interco.intake.held.SuppliedOffer;
import interco.intake.held.Withdrawal;
import interco.limit.Activity;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a full load would do, from {@link IntakePlan}s alone. As in a real load, each page is judged by itself, and the offers that depend
 * on others are judged together afterwards. Since nothing is written, it remembers the keys that the pages before would have made.
 */
public final class Forecast implements AutoCloseable {
    /** For the fingerprints, whose room doubles as they grow. */
    private static final long BYTES_PER_RECORD = 64;

    private final Tx tx;
    private final Source source;
    private final Round.Setup setup;
    private final ForecastCounts counts;
    private final ToLongFunction<Offer> weight;
    private final Fingerprints named = new Fingerprints();
    private final Fingerprints withdrawn = new Fingerprints();
    private final Fingerprints foreseen = new Fingerprints();
    private final Fingerprints unsettled = new Fingerprints();
    private final List<RecordOffer> part = new ArrayList<>();

    /** By table. Where that is all of the source's, none is left to withdraw. */
    private final Map<Long, Long> copiesNamed = new HashMap<>();

    private Spool putOff = new Spool();
    private boolean spooled;
    private long partWeight;

    Forecast(Tx tx, Source source, Round.Setup setup) {
        this.tx = tx;
        this.source = source;
        this.setup = setup;
        counts = new ForecastCounts(source);
        weight = Intake.weight(tx, List.of());
    }

    /** What a page withdraws is left to {@link #finish}, as a record that no page has named. */
    public void add(List<Offer> page) {
        List<Offer> offers = page.stream().filter(RecordOffer.class::isInstance).toList();
        Parts.each(offers, Intake.weight(tx, offers), this::addPart);
    }

    private void addPart(List<Offer> offers) {

        Activity.keeps(BYTES_PER_RECORD * Long.highestOneBit(named.size()));
        IntakePlan plan = plan(offers);
        for (Offer offer : offers) {
            DataRecord copy = plan.round().recordOf(offer);
            if (named.add(offer.tableId(), offer.origin())
                    && copy != null
                    && copy.isActive()
                    && Objects.equals(copy.source(), source.id())) {
                copiesNamed.merge(offer.tableId(), 1L, Long::sum);
            }
        }
        forEachOwn(plan, (one, revision) -> {
            if (revision != null && standsAlone(one, revision)) {
                count(plan, one, revision, Map.of());
            } else {
                unsettled.add(one.table().id(), one.theirKey());
                putOff(adopting(one.offer(), revision));
            }
        });
    }

    /** An adoption that its page has made stands, whatever a later page brings. */
    private static RecordOffer adopting(RecordOffer offer, @Nullable Revision revision) {
        DataRecord own = revision == null ? null : revision.before();
        return own != null && own.isActive() && own.source() == null && offer instanceof SuppliedOffer supplied
                ? supplied.with(new Decision(Decision.Kind.ADOPT, own.id(), null))
                : offer;
    }

    /** Whether it is a new record or a plain change of its own copy, and refers to nothing that is put off. */
    private boolean standsAlone(Incoming one, Revision revision) {
        DataRecord before = revision.before();
        return !revision.leavesKey()
                && (before == null || one.offer().origin().equals(before.offeredAs()))
                && Catalog.of(tx).referencesFrom(one.table()).stream().noneMatch(reference -> {
                    String key = reference.keyIn(revision.values());
                    return key != null && unsettled.has(reference.to().id(), key);
                });
    }

    public ForecastCounts finish() {
        for (boolean last = !spooled; spooled || !part.isEmpty(); ) {
            int known = foreseen.size();
            judgePutOff(last);
            last = !spooled || foreseen.size() == known;
        }
        for (Table table : Catalog.of(tx).all()) {
            if (Records.countSupplied(tx, table, source.id()) == copiesNamed.getOrDefault(table.id(), 0L)) {
                continue;
            }
            Scans.supplied(
                    tx,
                    table,
                    source.id(),
                    Long.MAX_VALUE,
                    page -> judge(
                            page.stream()
                                    .flatMap(record -> unnamed(table.id(), record))
                                    .toList(),
                            true));
        }
        return counts;
    }

    private void putOff(RecordOffer offer) {
        part.add(offer);
        partWeight += weight.applyAsLong(offer);
        Parts.draw(partWeight);
        if (part.size() == Retries.RETRIED_TOGETHER || partWeight >= Retries.WEIGHT_TOGETHER) {
            putOff.add(Json.write(part.toArray(RecordOffer[]::new)).getBytes(UTF_8));
            spooled = true;
            part.clear();
            partWeight = 0;
        }
    }

    /** Unless it is the last time, an offer whose reference is missing is put off again, since a later part may bring that. */
    private void judgePutOff(boolean last) {
        List<RecordOffer> rest = List.copyOf(part);
        try (Spool parts = putOff) {
            putOff = new Spool();
            spooled = false;
            part.clear();
            partWeight = 0;
            parts.forEach(json ->
                    judgeWithHolders(List.of(Json.read(new String(json, UTF_8), RecordOffer[].class)), last));
            judgeWithHolders(rest, last);
        }
    }

    /** An offer may want the key of a record that the load's end withdraws. */
    private void judgeWithHolders(List<RecordOffer> offers, boolean last) {
        Stream<Offer> leaving = new Round(tx, offers, null, setup)
                .byKey.entrySet().stream()
                        .flatMap(spot -> spot.getValue().stream()
                                .flatMap(holder -> unnamed(spot.getKey().table(), holder)));
        judge(Stream.concat(leaving, offers.stream()).toList(), last);
    }

    /** The withdrawal of one of the source's records that no page has named. */
    private Stream<Offer> unnamed(long table, DataRecord record) {
        UUID origin = record.offeredAs();
        return origin != null && Objects.equals(record.source(), source.id()) && !named.has(table, origin)
                ? Stream.of(new Withdrawal(source.id(), table, origin, tx.now().toEpochMilli(), 0, false))
                : Stream.empty();
    }

    private void judge(List<Offer> offers, boolean last) {
        if (offers.isEmpty()) {
            return;
        }
        IntakePlan plan = plan(offers);
        for (Revision revision : plan.revisions()) {
            Incoming successor = plan.supplying().get(revision.id());
            if (plan.round().departures.containsKey(revision.id())
                    && (successor == null || isOwn(successor))
                    && withdrawn.add(revision.table().id(), revision.id())) {
                counts.withdraw(requireNonNull(plan.round().departures.get(revision.id()))
                        .revision());
            }
        }
        Map<KeyCheck.TableKey, String> renames = new HashMap<>();
        plan.revisions().stream()
                .filter(revision -> revision.leavesKey() && revision.isActive())
                .forEach(revision -> renames.put(
                        new KeyCheck.TableKey(revision.table().id(), requireNonNull(revision.oldKey())),
                        requireNonNull(revision.key())));
        forEachOwn(plan, (one, revision) -> {
            Hold hold = plan.holds().get(one.id());
            if (revision != null) {
                count(plan, one, revision, renames);
            } else if (!last && requireNonNull(hold).reason() == Hold.Reason.MISSING_REFERENCE) {
                putOff(one.offer());
            } else {
                counts.hold(one, requireNonNull(hold), plan.round().recordOf(one.offer()));
            }
        });
    }

    private IntakePlan plan(List<Offer> offers) {
        return IntakePlan.of(new Round(tx, offers, null, setup), spot -> foreseen.has(spot.table(), spot.key()));
    }

    private boolean isOwn(Incoming one) {
        return one.source().id() == source.id();
    }

    /** A round also takes up the held offers of other sources. The revision is null for an offer that is held. */
    private void forEachOwn(IntakePlan plan, BiConsumer<Incoming, @Nullable Revision> action) {
        Map<Offer.Id, Revision> revisions = new HashMap<>();
        plan.revisions()
                .forEach(revision -> Optional.ofNullable(plan.supplying().get(revision.id()))
                        .ifPresent(one -> revisions.put(one.id(), revision)));
        plan.round().incoming.stream().filter(this::isOwn).forEach(one -> action.accept(one, revisions.get(one.id())));
    }

    private void count(IntakePlan plan, Incoming one, Revision revision, Map<KeyCheck.TableKey, String> renames) {
        String key = requireNonNull(revision.key());
        if (revision.takesKey() && !foreseen.add(one.table().id(), key)) {
            counts.hold(one, IntakePlan.keyTakenBySibling(one, key), revision.before());
            return;
        }
        Optional.ofNullable(requireNonNull(revision.provenance()).alias())
                .ifPresent(alias -> foreseen.add(one.table().id(), alias));
        if (onlyFollows(revision, renames)) {
            counts.keep();
            return;
        }
        counts.apply(revision, revision.wasActive() && !plan.round().departures.containsKey(revision.id()));
    }

    /** Whether the renames of what a supplied record refers to would change it just so by themselves. */
    private boolean onlyFollows(Revision revision, Map<KeyCheck.TableKey, String> renames) {
        DataRecord before = revision.before();
        if (renames.isEmpty() || before == null || !before.isActive() || before.source() == null) {
            return false;
        }
        Values followed = before.values();
        for (Reference reference : Catalog.of(tx).referencesFrom(revision.table())) {
            String key = reference.keyIn(before.values());
            String renamed = key == null
                    ? null
                    : renames.get(new KeyCheck.TableKey(reference.to().id(), key));
            followed = renamed == null ? followed : followed.with(reference.pointingAt(renamed));
        }
        return !followed.equals(before.values()) && followed.equals(revision.values());
    }

    @Override
    public void close() {
        putOff.close();
    }
}
