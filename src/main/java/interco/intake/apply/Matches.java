package interco.intake.apply;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import interco.base.Text;
import interco.data.record.DataRecord;
import interco.data.record.Records;
import interco.data.record.Scans;
import interco.data.table.Catalog;
import interco.data.table.Field;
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
import java.util.List;
import java.util.Map;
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
    private record Probe(long table, List<Integer> slots, List<String> folded) {}

    private final Map<Long, Policy> policies;
    private final BiPredicate<Table, DataRecord> published;
    private final Map<Probe, List<DataRecord>> found = new HashMap<>();
    private final Map<Probe, Set<UUID>> suitors = new HashMap<>();
    private final Map<Probe, List<DataRecord>> adopted = new HashMap<>();
    private final Map<UUID, DataRecord> chosen = new HashMap<>();

    Matches(Tx tx, List<Incoming> strangers, Map<Long, Policy> policies, BiPredicate<Table, DataRecord> published) {
        this.policies = policies;
        this.published = published;
        Map<Long, Set<List<Integer>>> slotsByTable = new HashMap<>();
        Map<Long, Set<UUID>> chosenByTable = new HashMap<>();
        for (Incoming one : strangers) {
            probe(one).ifPresent(probe -> {
                found.putIfAbsent(probe, new ArrayList<>());
                if (!one.offer().decided(Decision.Kind.IGNORE) && !one.offer().decided(Decision.Kind.CREATE)) {
                    suitors.computeIfAbsent(probe, p -> new HashSet<>())
                            .add(one.offer().origin());
                }
                slotsByTable.computeIfAbsent(probe.table, id -> new HashSet<>()).add(probe.slots);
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
        slotsByTable.forEach((table, slotLists) -> Scans.local(
                tx,
                Catalog.of(tx).find(table).orElseThrow(),
                page -> page.forEach(record -> slotLists.forEach(slots ->
                        probe(table, slots, record.values()).map(found::get).ifPresent(list -> list.add(record))))));
        strangers.stream()
                .filter(one -> probe(one).isPresent())
                .collect(Collectors.toMap(
                        one -> List.of(one.table().id(), one.source().id()), one -> one, (one, other) -> one))
                .values()
                .forEach(one -> Scans.deviating(
                        tx,
                        one.table(),
                        one.source().id(),
                        page -> page.forEach(record -> noteIfAdopted(one, record))));
    }

    /** A twin that comes in a later message matches it as much as one in the same message would have. */
    private void noteIfAdopted(Incoming like, DataRecord record) {
        Values own = requireNonNull(record.provenance()).deviations().beforeAdoption();
        if (own != null && record.isActive()) {
            probe(like.table().id(), matchOn(like), record.values())
                    .filter(found::containsKey)
                    .ifPresent(probe -> adopted.computeIfAbsent(probe, unseen -> new ArrayList<>())
                            .add(record));
        }
    }

    private Optional<Probe> probe(Incoming one) {
        List<Integer> slots = matchOn(one);
        return slots.isEmpty() ? Optional.empty() : probe(one.table().id(), slots, Values.EMPTY.with(one.values()));
    }

    /** A blank matches nothing. */
    private static Optional<Probe> probe(long table, List<Integer> slots, Values values) {
        List<String> folded = slots.stream()
                .map(slot -> Text.fold(requireNonNullElse(values.get(slot), "")))
                .toList();
        return folded.contains("") ? Optional.empty() : Optional.of(new Probe(table, slots, folded));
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
        List<DataRecord> taken = probe(one)
                .map(probe -> Stream.concat(
                                adopted.getOrDefault(probe, List.of()).stream(),
                                requireNonNull(found.get(probe)).stream().filter(free.negate()))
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
        if (alike.size() > 1) {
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
