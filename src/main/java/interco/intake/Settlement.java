package interco.intake;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import interco.data.DataRecord;
import interco.data.Outlook;
import interco.data.Reference;
import interco.data.Revision;
import interco.data.Scans;
import interco.data.Source;
import interco.data.Table;
import interco.data.Writing;
import interco.work.Job;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Applies a round: places its offers, holds those that would break a key or a reference, and writes the rest. */
final class Settlement {
    private final Writing writing;
    private final Round round;

    Settlement(Writing writing, Round round) {
        this.writing = writing;
        this.round = round;
    }

    /** Tells whether any offer is left that a later change could release. */
    boolean run(Intake.Observer observer) {
        Map<Offer.Id, Hold> failed = new HashMap<>();
        while (true) {
            int failures = failed.size();
            Placement placement = new Placement(round, failed);
            if (failed.size() > failures) {
                continue;
            }
            Outlook outlook = new Outlook(writing.tx(), placement.revisions, round.byKey);
            for (Outlook.Dangling dangling : outlook.dropDangling()) {
                Incoming one = requireNonNull(
                        placement.supplying.get(dangling.revision().id()));
                failed.put(
                        one.offer().id(),
                        one.hold(
                                Hold.Reason.MISSING_REFERENCE,
                                dangling.reference().describeMissing(dangling.key())));
            }
            for (Outlook.Clash clash : outlook.dropClashes()) {
                Incoming one =
                        requireNonNull(placement.supplying.get(clash.revision().id()));
                failed.put(one.offer().id(), explain(one, clash));
            }
            holdReferredDeletes(placement, outlook, failed);
            if (failed.size() == failures) {
                return write(placement, outlook, observer);
            }
        }
    }

    private static void holdReferredDeletes(Placement placement, Outlook outlook, Map<Offer.Id, Hold> failed) {
        placement.revisions.stream()
                .filter(revision -> revision.key() == null && placement.supplying.containsKey(revision.id()))
                .collect(Collectors.groupingBy(revision -> revision.table().id()))
                .values()
                .forEach(deletes -> {
                    Map<String, String> referred = outlook.referred(
                            deletes.get(0).table(),
                            deletes.stream()
                                    .map(delete -> requireNonNull(delete.oldKey()))
                                    .collect(toSet()));
                    for (Revision delete : deletes) {
                        Incoming one = requireNonNull(placement.supplying.get(delete.id()));
                        if (referred.containsKey(delete.oldKey())) {
                            failed.put(
                                    one.offer().id(),
                                    one.hold(
                                            Hold.Reason.INVALID,
                                            "it can't be deleted while %s refers to it"
                                                    .formatted(referred.get(delete.oldKey()))));
                        }
                    }
                });
    }

    private Hold explain(Incoming one, Outlook.Clash clash) {
        Source holder = round.sources.get(clash.holderSource());
        String key = Table.showKey(requireNonNull(clash.revision().key()));
        if (holder != null && holder.id() != one.source().id()) {
            return one.hold(
                    Hold.Reason.OTHER_SOURCE,
                    "the record with the key %s belongs to %s".formatted(key, holder.owner()));
        }
        return one.hold(
                Hold.Reason.AMBIGUOUS,
                "the key %s is taken by %s"
                        .formatted(
                                key,
                                holder == null
                                        ? "one of this company's own records"
                                        : "another record of the same subscription"));
    }

    private boolean write(Placement placement, Outlook outlook, Intake.Observer observer) {
        List<Revision> revisions = withDeletions(outlook.remaining(writing.now()), outlook);
        writing.put(revisions);
        for (Revision revision : revisions) {
            Incoming one = placement.supplying.get(revision.id());
            if (one != null) {
                observer.applied(
                        one.offer(),
                        revision,
                        round.held.containsKey(one.offer().id()));
            } else if (round.departures.containsKey(revision.id())) {
                observer.withdrawn(revision);
            }
        }
        List<Held.Wanted> wanted = new ArrayList<>();
        Map<Long, Set<String>> unsettled = new HashMap<>();
        for (Incoming one : round.incoming) {
            Hold hold = placement.holds.get(one.offer().id());
            Held earlier = round.held.get(one.offer().id());
            if (hold != null
                    && (earlier == null
                            || !earlier.hold().equals(hold)
                            || !earlier.offer().equals(one.offer()))) {
                wanted.add(new Held.Wanted(one.offer(), one.theirKey(), hold));
                if (hold.reason().needsDecision()
                        && !round.policy(one.offer()).matchOn(one.table()).isEmpty()) {
                    unsettled
                            .computeIfAbsent(one.table().id(), id -> new HashSet<>())
                            .add(one.theirKey());
                }
            }
        }
        Held.save(writing.tx(), wanted);
        Held.remove(
                writing.tx(),
                round.offerIds().stream()
                        .filter(id -> !placement.holds.containsKey(id))
                        .map(round.held::get)
                        .filter(Objects::nonNull)
                        .map(Held::id)
                        .toList());
        for (Revision revision : revisions) {
            String alias =
                    revision.provenance() == null ? null : revision.provenance().alias();
            if (alias != null
                    && (revision.before() == null || !alias.equals(Translations.aliasOf(revision.before())))) {
                unsettled
                        .computeIfAbsent(revision.table().id(), id -> new HashSet<>())
                        .add(alias);
            }
        }
        unsettled.forEach((table, keys) ->
                recheckReferrers(writing, writing.catalog().find(table).orElseThrow(), keys));
        Stream.concat(
                        round.incoming.stream()
                                .map(one -> one.offer().id())
                                .filter(id -> round.held.containsKey(id) != placement.holds.containsKey(id))
                                .map(Offer.Id::source),
                        wanted.stream().map(one -> one.offer().source()))
                .distinct()
                .forEach(source -> Job.raise(writing.tx(), Intake.heldSignal(source)));
        return placement.holds.values().stream().anyMatch(hold -> hold.reason() != Hold.Reason.STANDBY);
    }

    /** A record that is to be deleted is only retired while something refers to it. */
    private List<Revision> withDeletions(List<Revision> revisions, Outlook outlook) {
        Map<UUID, Revision> result = new LinkedHashMap<>();
        revisions.forEach(revision -> result.put(revision.id(), revision));
        round.departures.values().stream()
                .filter(departure -> departure.asksForDelete()
                        && requireNonNull(result.get(departure.record().id())).status() == DataRecord.Status.WITHDRAWN)
                .collect(Collectors.groupingBy(departure -> departure.table().id()))
                .values()
                .forEach(departures -> {
                    Set<String> referred = outlook.referred(
                                    departures.get(0).table(),
                                    departures.stream()
                                            .map(departure -> departure.record().liveKey())
                                            .collect(toSet()))
                            .keySet();
                    departures.stream()
                            .filter(departure ->
                                    !referred.contains(departure.record().liveKey()))
                            .forEach(departure -> result.put(departure.record().id(), departure.deletion()));
                });
        return List.copyOf(result.values());
    }

    /** Has the supplied records that point at these keys applied again, since the keys now mean something else. */
    static void recheckReferrers(Writing writing, Table table, Set<String> keys) {
        for (Reference reference : writing.catalog().referencesTo(table)) {
            Set<String> fitting = keys.stream()
                    .filter(key ->
                            Table.keyParts(key).size() == reference.parts().size())
                    .collect(toSet());
            Scans.referrers(
                    writing.tx(),
                    reference,
                    fitting,
                    page -> writing.put(page.stream()
                            .filter(record -> record.isActive() && record.source() != null)
                            .map(record -> Revision.keeping(
                                    reference.from(),
                                    record,
                                    record.status(),
                                    requireNonNull(record.provenance()).withRecheck(true),
                                    record.changedAt()))
                            .toList()));
        }
    }
}
