package interco.intake.apply;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import interco.data.log.Revision;
import interco.data.record.Parts;
import interco.data.write.Writing;
import interco.db.Tx;
import interco.intake.held.Offer;
import interco.intake.held.RecordOffer;
import interco.intake.held.Withdrawal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What some changes wait for, followed from each record to its {@link Blockers}. A record's change may be held here, or by a company that it comes through.
 * Records go by the id of the offer that supplies them.
 */
public final class WaitChain {
    /** The changes must fit in one reply. */
    private static final long MOST_WEIGHT = Parts.WEIGHT / 2;

    private final Intake intake;
    private final Set<Offer.Id> start;
    private final List<String> askers;
    private final Set<Offer.Id> followed = new HashSet<>();

    /** Only for the records that have a change, with nothing but supplied records in its way. */
    private final Map<Offer.Id, Set<Offer.Id>> blockers = new HashMap<>();

    /** The changes that publishers hold in a deadlock. */
    private final Map<Offer.Id, Offer> ahead = new HashMap<>();

    /** The records that come through an asker, where the chain ends. */
    private final Set<Offer.Id> fromAskers = new HashSet<>();

    /** Those of which the publisher can't tell yet. */
    private final Set<Offer.Id> unknown = new HashSet<>();

    private int waitingAhead;
    private long weight;

    /** {@code askers} are the tokens of the companies that wait for these records, where it is followed for them. */
    public WaitChain(Intake intake, Set<Offer.Id> start, List<String> askers) {
        this.intake = intake;
        this.start = start;
        this.askers = askers;
    }

    /** Those of some records that their publishers must be asked about. An origin holds no change of its own records. */
    public List<Offer.Id> toAsk(Tx tx, Set<Offer.Id> ids) {
        List<Offer.Id> asked = new ArrayList<>();
        Supplied.byOffers(tx, ids).forEach((id, one) -> {
            if (!Collections.disjoint(one.path(), askers)) {
                fromAskers.add(id);
            } else if (one.path().size() > 1 && !ahead.containsKey(id)) {
                asked.add(id);
            }
        });
        return asked;
    }

    /** Takes a publisher's answer: some of the changes that wait there, and how many those are in all. */
    public void learn(List<Offer> heldThere, int waitingThere) {
        heldThere.forEach(offer -> ahead.put(offer.id(), offer));
        waitingAhead = Math.max(waitingAhead, waitingThere);
    }

    public void leaveUnknown(List<Offer.Id> ids) {
        unknown.addAll(ids);
    }

    /** The most changes that wait at one of the publishers. */
    public int waitingAhead() {
        return waitingAhead;
    }

    /** Finds what is in the way of some records' changes. Returns the records to go on with. */
    public Set<Offer.Id> follow(Tx tx, Set<Offer.Id> ids) {
        followed.addAll(ids);
        List<Offer> changes = changes(Supplied.byOffers(tx, without(ids, fromAskers)));
        for (Offer change : changes) {
            if (change instanceof RecordOffer withValues) {
                weight += withValues.weight();
            } else {
                blockers.put(change.id(), Set.of());
            }
        }
        Parts.draw(weight);
        Placement placement = place(tx, changes);
        for (Revision revision : placement.revisions) {
            Incoming one = placement.supplying.get(revision.id());
            if (one != null && ids.contains(one.id())) {
                Blockers.of(tx, revision).ifPresent(found -> blockers.put(one.id(), found));
            }
        }
        return isTooLarge() ? Set.of() : without(reach(ids), followed);
    }

    /** Then it has not been followed to its end. */
    public boolean isTooLarge() {
        return weight > MOST_WEIGHT;
    }

    /** Whether some publisher along its way can't tell yet. */
    public boolean isUnknown(Offer.Id id) {
        return !Collections.disjoint(reach(Set.of(id)), unknown);
    }

    /** What the changes that wait for an asker, and for nothing else, would make of their records. */
    public List<Revision> deadlockedRevisions(Tx tx) {
        return place(tx, changes(Supplied.byOffers(tx, deadlocked()))).revisions;
    }

    public Set<Offer.Id> deadlocked() {
        return blockers.keySet().stream().filter(this::waitsOnlyForAskers).collect(toSet());
    }

    private boolean waitsOnlyForAskers(Offer.Id id) {
        Set<Offer.Id> chain = reach(Set.of(id));
        return chain.stream().anyMatch(one -> fromAskers.contains(one) || ahead.containsKey(one))
                && chain.stream().allMatch(one -> fromAskers.contains(one) || blockers.containsKey(one));
    }

    /**
     * Applies the changes at the start together with those that publishers hold and that free them. What a publisher last sent of such a record is then offered
     * again, and is held until its next entry replaces it. So if that change is taken back before the publisher has applied it, the record goes back too.
     */
    public void release(Writing writing) {
        if (ahead.isEmpty()) {
            return;
        }
        Tx tx = writing.tx();
        Map<Offer.Id, Supplied> records = Supplied.byOffers(tx, blockers.keySet());
        records.entrySet()
                .removeIf(one -> ahead.get(one.getKey()) instanceof Withdrawal
                        && !one.getValue().canBeMadeAgain(tx));
        Set<Offer.Id> freed = without(start, failing(tx, changes(records))).stream()
                .filter(id -> records.containsKey(id) && holdsLatest(id, requireNonNull(records.get(id))))
                .collect(toSet());
        records.keySet().retainAll(reach(freed));
        List<Offer> changes = changes(records);
        List<RecordOffer> lastSent = records.entrySet().stream()
                .filter(one -> ahead.containsKey(one.getKey()) && !holdsLatest(one.getKey(), one.getValue()))
                .map(one -> one.getValue().lastSent(tx))
                .toList();
        if (!lastSent.isEmpty() && failing(tx, changes).isEmpty()) {
            intake.settleTogether(writing, changes, null);
            intake.settleTogether(writing, lastSent, null);
        }
    }

    /** As if no key or reference were in the way. */
    private Placement place(Tx tx, List<Offer> changes) {
        return new Placement(intake.round(tx, changes), new HashMap<>());
    }

    private Set<Offer.Id> failing(Tx tx, List<Offer> changes) {
        return changes.stream()
                .map(Offer::id)
                .filter(IntakePlan.of(intake.round(tx, changes), key -> false).holds()::containsKey)
                .collect(toSet());
    }

    /** Whether a change of it is held here, and its publisher has no later one. */
    private boolean holdsLatest(Offer.Id id, Supplied one) {
        RecordOffer held = one.held();
        return held != null
                && !unknown.contains(id)
                && (!ahead.containsKey(id)
                        || (ahead.get(id) instanceof RecordOffer theirs
                                && theirs.values().equals(held.values())));
    }

    /** The latest known change of each record that has one. */
    private List<Offer> changes(Map<Offer.Id, Supplied> records) {
        List<Offer> changes = new ArrayList<>();
        records.forEach((id, one) -> {
            Offer change = holdsLatest(id, one) ? one.held() : ahead.get(id);
            if (change != null) {
                changes.add(change);
            }
        });
        return changes;
    }

    /** Some records, and all that they wait for. */
    private Set<Offer.Id> reach(Set<Offer.Id> from) {
        Set<Offer.Id> reached = new HashSet<>(from);
        for (Set<Offer.Id> last = from; !last.isEmpty(); reached.addAll(last)) {
            last = without(
                    last.stream()
                            .flatMap(id -> blockers.getOrDefault(id, Set.of()).stream())
                            .collect(toSet()),
                    reached);
        }
        return reached;
    }

    private static Set<Offer.Id> without(Set<Offer.Id> ids, Set<Offer.Id> others) {
        return ids.stream().filter(id -> !others.contains(id)).collect(toSet());
    }
}
