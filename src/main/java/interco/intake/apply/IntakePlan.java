package interco.intake.apply;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import interco.data.log.Revision;
import interco.data.proposal.Approval;
import interco.data.record.DataRecord;
import interco.data.record.Source;
import interco.data.rule.Uniqueness;
import interco.data.table.Catalog;
import interco.data.table.Table;
import interco.data.write.KeyCheck;
import interco.intake.held.Hold;
import interco.intake.held.Offer;
import interco.intake.held.PostedOffer;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * What a round of offers comes to: the revisions to store, and the offers to hold. Making it writes nothing.
 *
 * @param supplying by the id of each revision that an offer asks for, that offer
 */
record IntakePlan(Round round, List<Revision> revisions, Map<UUID, Incoming> supplying, Map<Offer.Id, Hold> holds) {
    /** Places the offers, and again without those that would break a key or a reference, until none does. A reference may also point at a key that is only {@code foreseen}. */
    static IntakePlan of(Round round, Predicate<KeyCheck.TableKey> foreseen) {
        Map<Offer.Id, Hold> failed = new HashMap<>();
        while (true) {
            int failures = failed.size();
            Placement placement = new Placement(round, failed);
            if (failed.size() > failures) {
                continue;
            }
            KeyCheck check = new KeyCheck(round.tx, placement.revisions, round.byKey, foreseen);
            for (KeyCheck.Dangling dangling : check.dropDangling()) {
                Incoming one = requireNonNull(
                        placement.supplying.get(dangling.revision().id()));
                round.noteObstacle(one, dangling.reference().to(), dangling.key());
                failed.put(
                        one.id(),
                        one.hold(
                                Hold.Reason.MISSING_REFERENCE,
                                dangling.reference().describeMissing(dangling.key())));
            }
            for (KeyCheck.Clash clash : check.dropClashes()) {
                Incoming one =
                        requireNonNull(placement.supplying.get(clash.revision().id()));
                round.noteObstacle(
                        one, one.table(), requireNonNull(clash.revision().key()));
                failed.put(one.id(), explain(round, one, clash));
            }
            holdTwins(round, placement, check, failed);
            holdReferredDeletes(placement, check, failed);
            if (failed.size() == failures && !holdForApproval(round, placement, failed)) {
                return new IntakePlan(round, withDeletions(round, check), placement.supplying, placement.holds);
            }
        }
    }

    private static void holdTwins(Round round, Placement placement, KeyCheck check, Map<Offer.Id, Hold> failed) {
        for (Uniqueness.Twin twin :
                Uniqueness.refused(round.tx, check.remaining(round.tx.now().toEpochMilli()))) {
            Incoming one = placement.supplying.get(twin.record());
            if (one != null) {
                round.noteObstacle(one, one.table(), twin.holderKey());
                round.rivals.put(one.id(), twin.holder());
                failed.put(one.id(), one.hold(Hold.Reason.INVALID, twin.breach().text()));
            }
        }
    }

    /** What a subscription brings was its publisher's to approve. Tells whether there are any. */
    private static boolean holdForApproval(Round round, Placement placement, Map<Offer.Id, Hold> failed) {
        int before = failed.size();
        for (Revision revision : placement.revisions) {
            Incoming one = placement.supplying.get(revision.id());
            if (one != null
                    && one.offer() instanceof PostedOffer
                    && Approval.isNeeded(Catalog.of(round.tx), revision)) {
                round.proposed.put(one.id(), revision);
                failed.put(one.id(), one.hold(Hold.Reason.PROPOSED, Hold.AWAITS_APPROVAL));
            }
        }
        return failed.size() > before;
    }

    private static void holdReferredDeletes(Placement placement, KeyCheck check, Map<Offer.Id, Hold> failed) {
        placement.revisions.stream()
                .filter(revision -> revision.key() == null && placement.supplying.containsKey(revision.id()))
                .collect(Collectors.groupingBy(revision -> revision.table().id()))
                .values()
                .forEach(deletes -> {
                    Map<String, String> referred = check.referred(
                            deletes.get(0).table(),
                            deletes.stream()
                                    .map(delete -> requireNonNull(delete.oldKey()))
                                    .collect(toSet()));
                    for (Revision delete : deletes) {
                        Incoming one = requireNonNull(placement.supplying.get(delete.id()));
                        if (referred.containsKey(delete.oldKey())) {
                            failed.put(
                                    one.id(),
                                    one.hold(
                                            Hold.Reason.INVALID,
                                            "it can't be deleted while %s refers to it"
                                                    .formatted(referred.get(delete.oldKey()))));
                        }
                    }
                });
    }

    private static Hold explain(Round round, Incoming one, KeyCheck.Clash clash) {
        Source holder = round.sources.get(clash.holderSource());
        String key = Table.showKey(requireNonNull(clash.revision().key()));
        if (holder != null && holder.id() != one.source().id()) {
            return one.hold(
                    Hold.Reason.OTHER_SOURCE,
                    "the record with the key %s belongs to %s".formatted(key, holder.owner()));
        }
        return holder == null
                ? one.hold(
                        Hold.Reason.AMBIGUOUS,
                        "the key %s is taken by one of this company's own records".formatted(key))
                : keyTakenBySibling(one, key);
    }

    static Hold keyTakenBySibling(Incoming one, String key) {
        return one.hold(
                Hold.Reason.AMBIGUOUS,
                "the key %s is taken by another record of the same subscription".formatted(Table.showKey(key)));
    }

    /** A record that is to be deleted is only retired while something refers to it. */
    private static List<Revision> withDeletions(Round round, KeyCheck check) {
        List<Revision> revisions = check.remaining(round.tx.now().toEpochMilli());
        if (round.departures.isEmpty()) {
            return revisions;
        }
        Map<UUID, Revision> result = new LinkedHashMap<>();
        revisions.forEach(revision -> result.put(revision.id(), revision));
        round.departures.values().stream()
                .filter(departure -> departure.asksForDelete()
                        && requireNonNull(result.get(departure.record().id())).status() == DataRecord.Status.WITHDRAWN)
                .collect(Collectors.groupingBy(departure -> departure.table().id()))
                .values()
                .forEach(departures -> {
                    Set<String> referred = check.referred(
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
}
