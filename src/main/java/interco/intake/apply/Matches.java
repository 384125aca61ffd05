package interco.intake.apply;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import interco.base.Text;
import interco.data.record.DataRecord;
import interco.data.record.Parts;
import interco.data.record.Records;
import interco.data.rule.ValueIndex;
import interco.data.rule.ValueIndexes;
import interco.data.table.Catalog;
import interco.data.table.Field;
import interco.data.table.Slots;
import interco.data.table.Table;
import interco.data.table.Values;
import interco.db.Tx;
import interco.intake.held.Decision;
import interco.intake.held.Hold;
import interco.intake.mapping.Policy;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the company's own records that incoming ones may be. */
final class Matches {
    /** More records than this that are alike are not looked at. */
    private static final int MOST_ALIKE = 20;

    /** More than this are ambiguous whatever becomes of them, so their values are not kept. */
    private static final int MOST_WHOLE = 3;

    private record Probe(ValueIndex index, List<String> folded) {
        long print() {
            return index.printOf(folded);
        }
    }

    private final Map<Long, Policy> policies;
    private final BiPredicate<Table, DataRecord> published;
    private final Map<Probe, List<DataRecord>> found = new HashMap<>();
    private final Map<Probe, Set<UUID>> suitors = new HashMap<>();
    private final Map<Probe, List<DataRecord>> adopted = new HashMap<>();
    private final Map<UUID, DataRecord> chosen = new HashMap<>();
    private final IdentityHashMap<Incoming, Optional<Probe>> probes = new IdentityHashMap<>();

    Matches(Tx tx, List<Incoming> strangers, Map<Long, Policy> policies, BiPredicate<Table, DataRecord> published) {
        this.policies = policies;
        this.published = published;

        Map<Long, Set<UUID>> chosenByTable = new HashMap<>();
        for (Incoming one : strangers) {
            probe(one).ifPresent(probe -> {
                found.putIfAbsent(probe, new ArrayList<>());
                if (!one.offer().decided(Decision.Kind.IGNORE) && !one.offer().decided(Decision.Kind.CREATE)) {
                    suitors.computeIfAbsent(probe, p -> new HashSet<>())
                            .add(one.offer().origin());
                }
            });
            Decision decision = one.offer().decision();
            if (decision != null && decision.record() != null) {
                chosenByTable
                        .computeIfAbsent(one.table().id(), id -> new HashSet<>())
                        .add(decision.record());
            }
        }
        chosenByTable.forEach((table, ids) ->
                chosen.putAll(Records.byIds(tx, Catalog.of(tx).find(table).orElseThrow(), ids)));
        found.keySet().stream()
                .collect(Collectors.groupingBy(Probe::index, Collectors.mapping(Probe::print, toSet())))
                .forEach((index, prints) -> lookUp(tx, index, prints));
    }

    /** A twin that comes in a later message matches an adopted record as much as one in the same message would have. */
    private void lookUp(Tx tx, ValueIndex index, Set<Long> prints) {
        List<UUID> ids = ValueIndexes.of(tx).find(index, prints, MOST_ALIKE + 1);
        Table table = Catalog.of(tx).find(index.tableId()).orElseThrow();
        Parts.each(
                tx,
                table,
                ids,
                part -> Records.byIds(tx, table, part).values().stream()
                        .filter(record -> index.takes(record.status(), record.provenance()))
                        .forEach(record -> index.folded(record.values())
                                .map(folded -> new Probe(index, folded))
                                .filter(found::containsKey)
                                .ifPresent(probe -> note(probe, record))));
    }

    private void note(Probe probe, DataRecord record) {
        DataRecord kept = count(probe) < MOST_WHOLE
                ? record
                : new DataRecord(
                        record.id(),
                        record.key(),
                        record.version(),
                        record.status(),
                        Values.EMPTY,
                        record.changedAt(),
                        record.lastBatch(),
                        record.provenance(),
                        record.readBy(),
                        record.place());
        (record.source() == null ? found : adopted)
                .computeIfAbsent(probe, unseen -> new ArrayList<>())
                .add(kept);
    }

    private int count(Probe probe) {
        return requireNonNull(found.get(probe)).size()
                + adopted.getOrDefault(probe, List.of()).size();
    }

    private Optional<Probe> probe(Incoming one) {
        if (matchOn(one).isEmpty()) {
            return Optional.empty();
        }
        return probes.computeIfAbsent(one, unseen -> {
            ValueIndex index = ValueIndex.forMatching(one.table().id(), matchOn(one));
            Slots values = new Slots();
            index.slots().forEach(slot -> values.put(slot, one.values().get(slot)));
            return index.folded(Values.EMPTY.with(values)).map(folded -> new Probe(index, folded));
        });
    }

    /** What stands for the values by which it is matched. */
    Optional<Long> printOf(Incoming one) {
        return probe(one).map(Probe::print);
    }

    private List<Integer> matchOn(Incoming one) {
        return requireNonNull(policies.get(one.source().id())).matchOn(one.table());
    }

    /** The record that someone chose for the offer, if it is still the company's own. */
    Optional<DataRecord> chosenFor(Incoming one) {
        return Optional.ofNullable(one.offer().decision())
                .map(Decision::record)
                .map(chosen::get)
                .filter(record -> record.isActive() && record.source() == null);
    }

    Optional<DataRecord> candidate(Incoming one, Hold hold, @Nullable DataRecord holder) {
        return Stream.concat(Stream.ofNullable(holder), probe(one).map(found::get).orElse(List.of()).stream())
                .filter(record -> hold.candidates().contains(record.id()))
                .findFirst();
    }

    /**
     * A match or an ambiguity, or none if the offer is new here.
     *
     * @param holder the local record that has the offer's key
     */
    Optional<Hold> judge(Incoming one, @Nullable DataRecord holder, Predicate<DataRecord> free) {
        Table table = one.table();
        if (matchOn(one).isEmpty()) {
            return Optional.ofNullable(holder)
                    .map(record -> one.hold(
                            Hold.Reason.MATCH,
                            "this company has a record of its own with that key",
                            List.of(record.id())));
        }
        String fields = matchOn(one).stream()
                .flatMap(slot -> table.fieldAt(slot).stream())
                .map(Field::label)
                .collect(joining(" and "));
        List<DataRecord> alike = probe(one).map(found::get).orElse(List.of()).stream()
                .filter(free)
                .sorted(Comparator.comparing(DataRecord::liveKey))
                .toList();
        List<UUID> ids = alike.stream().limit(10).map(DataRecord::id).toList();
        String keys = Text.some(
                alike.stream().map(record -> Table.showKey(record.liveKey())).toList());
        if (probe(one).filter(probe -> count(probe) > MOST_ALIKE).isPresent()) {
            return Optional.of(one.hold(
                    Hold.Reason.AMBIGUOUS,
                    "its %s matches more than %d of this company's records".formatted(fields, MOST_ALIKE),
                    Stream.concat(Stream.ofNullable(holder).map(DataRecord::id), ids.stream())
                            .distinct()
                            .toList()));
        }
        List<DataRecord> taken = probe(one)
                .map(probe -> Stream.concat(
                                adopted.getOrDefault(probe, List.of()).stream()
                                        .filter(record -> Objects.equals(
                                                record.source(), one.source().id())),
                                requireNonNull(found.get(probe)).stream().filter(free.negate()))
                        .sorted(Comparator.comparing(DataRecord::liveKey))
                        .toList())
                .orElse(List.of());
        if (alike.isEmpty() && holder == null && !taken.isEmpty()) {
            return Optional.of(one.hold(
                    Hold.Reason.AMBIGUOUS,
                    "its %s matches this company's %s, which has been adopted as another incoming record"
                            .formatted(fields, Table.showKey(taken.get(0).liveKey())),
                    List.of()));
        }
        if (alike.isEmpty()) {
            return Optional.ofNullable(holder)
                    .map(record -> one.hold(
                            Hold.Reason.AMBIGUOUS,
                            "this company has a record with that key, but its %s does not match".formatted(fields),
                            List.of(record.id())));
        }
        if (alike.size() > 1 || count(probe(one).orElseThrow()) > MOST_WHOLE) {
            return Optional.of(one.hold(
                    Hold.Reason.AMBIGUOUS,
                    "its %s matches several of this company's records: %s".formatted(fields, keys),
                    ids));
        }
        if (probe(one).map(suitors::get).orElse(Set.of()).stream()
                .anyMatch(origin -> !origin.equals(one.offer().origin()))) {
            return Optional.of(one.hold(
                    Hold.Reason.AMBIGUOUS,
                    "its %s matches this company's %s, and so does another incoming record's".formatted(fields, keys),
                    ids));
        }
        return Optional.of(
                one.hold(Hold.Reason.MATCH, "its %s matches this company's own %s".formatted(fields, keys), ids));
    }

    /** Adopting what this company publishes could leave two companies each following the other, so a person decides. */
    boolean mayAdoptUnasked(Incoming one, DataRecord record) {
        return requireNonNull(policies.get(one.source().id())).onMatch() == Policy.OnMatch.ADOPT
                && one.offer().decision() == null
                && !published.test(one.table(), record);
    }
}
