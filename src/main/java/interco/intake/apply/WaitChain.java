package interco.intake.apply;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toSet;

import interco.data.log.Revision;
import interco.data.record.DataRecord;
import interco.data.record.Parts;
import interco.data.record.Records;
import interco.data.record.Source;
import interco.data.rule.Uniqueness;
import interco.data.table.Catalog;
import interco.data.table.Table;
import interco.data.write.KeyCheck;
import interco.data.write.Writing;
import interco.db.Tx;
import interco.intake.held.Held;
import interco.intake.held.Offer;
import interco.intake.held.RecordOffer;
import interco.intake.held.SuppliedOffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * What some changes wait for, followed from record to record: each wants a key or a unique value that the next still has. A record's change may be held here,
 * or by a company that it comes through. Records go by the id of the offer that supplies them.
 */
public final class WaitChain {
    /** The changes must fit in one reply. */
    private static final long MOST_WEIGHT = Parts.WEIGHT / 2;

    /** A supplied record, and its source's held change of it, if there is one. */
    private record Here(Table table, DataRecord record, List<RecordOffer> held) {}

    private final Intake intake;
    private final Set<Offer.Id> start;
    private final List<String> askers;

    /** For each record that has been followed, those in the way of its change. */
    private final Map<Offer.Id, Set<Offer.Id>> blockers = new LinkedHashMap<>();

    /** The changes that publishers hold in a deadlock. */
    private final Map<Offer.Id, Offer> ahead = new HashMap<>();

    /** Those that come through an asker, where the chain ends. */
    private final Set<Offer.Id> fromAskers = new HashSet<>();

    /** Those whose change is known to be in a deadlock. */
    private final Set<Offer.Id> circling = new HashSet<>();

    /** Those of which the publisher can't tell yet. */
    private final Set<Offer.Id> unknown = new HashSet<>();

    /** Those in the way of which a publisher may yet come to hold a change. */
    private final Set<Offer.Id> relayed = new HashSet<>();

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
        here(tx, ids).forEach((id, one) -> {
            List<String> path = List.of(one.record.path().split(" "));
            if (!Collections.disjoint(path, askers)) {
                fromAskers.add(id);
            } else if (path.size() > 1 && !ahead.containsKey(id)) {
                asked.add(id);
            }
        });
        asked.stream().filter(id -> !start.contains(id)).forEach(relayed::add);
        return asked;
    }

    /** Takes a publisher's answer. */
    public void learn(List<Offer> heldThere, Collection<Offer.Id> notYetKnown) {
        heldThere.forEach(offer -> ahead.put(offer.id(), offer));
        unknown.addAll(notYetKnown);
    }

    /** Finds what is in the way of some records' changes. Returns the records to go on with. */
    public Set<Offer.Id> follow(Tx tx, Set<Offer.Id> ids) {
        ids.forEach(id -> blockers.put(id, new HashSet<>()));
        List<Offer> changes = changes(here(tx, without(ids, fromAskers)));
        for (Offer change : changes) {
            weight += change instanceof RecordOffer withValues ? withValues.weight() : 0;
        }
        Parts.draw(weight);
        Placement placement = new Placement(intake.round(tx, changes), new HashMap<>());
        Set<Offer.Id> next = new LinkedHashSet<>();
        for (Revision revision : placement.revisions) {
            Incoming one = placement.supplying.get(revision.id());
            if (one != null && ids.contains(one.id())) {
                blockers.put(one.id(), inTheWayOf(tx, revision));
                next.addAll(requireNonNull(blockers.get(one.id())));
                if (awaitsSuccessor(tx, revision)) {
                    circling.add(one.id());
                }
            }
        }
        return weight > MOST_WEIGHT ? Set.of() : without(next, blockers.keySet());
    }

    private static Set<Offer.Id> inTheWayOf(Tx tx, Revision revision) {
        Table table = revision.table();
        List<String> key = revision.takesKey() ? List.of(requireNonNull(revision.key())) : List.of();
        List<UUID> twins = Uniqueness.refused(tx, List.of(revision)).stream()
                .map(Uniqueness.Twin::holder)
                .toList();
        return Stream.concat(
                        Records.byKeys(tx, table, key).values().stream(),
                        Records.byIds(tx, table, twins).values().stream())
                .filter(holder -> holder.isActive() && holder.source() != null)
                .map(holder -> idOf(table, holder))
                .collect(toSet());
    }

    /** Whether it refers to the key that it leaves. Then it waits for the record that takes that key, whose change waits for it. */
    private static boolean awaitsSuccessor(Tx tx, Revision revision) {
        return new KeyCheck(tx, List.of(revision))
                .dangling().stream()
                        .anyMatch(missing -> missing.reference().to().id()
                                        == revision.table().id()
                                && missing.key().equals(revision.oldKey()));
    }

    private static Offer.Id idOf(Table table, DataRecord supplied) {
        return new Offer.Id(requireNonNull(supplied.source()), table.id(), requireNonNull(supplied.offeredAs()));
    }

    /** What the changes that wait for an asker would make of their records. */
    public List<Revision> deadlocked(Tx tx) {
        Set<Offer.Id> ids = blockers.keySet().stream()
                .filter(id -> !fromAskers.contains(id) && reaches(id, fromAskers, circling, ahead.keySet()))
                .collect(toSet());
        return new Placement(intake.round(tx, changes(here(tx, ids))), new HashMap<>()).revisions;
    }

    /** Whether some publisher along its way can't tell yet. */
    public boolean isUnknown(Offer.Id id) {
        return reaches(id, unknown);
    }

    /** Whether it may be in a deadlock, now or later, with nothing changing here. */
    public boolean dependsOnPublishers(Offer.Id id) {
        return reaches(id, unknown, relayed, ahead.keySet());
    }

    /**
     * Applies the changes at the start together with those that publishers hold and that free them. What a publisher last sent of such a record is then held in its
     * turn, until the next entry replaces it; so if that change is taken back before the publisher has applied it, the record goes back too.
     */
    public void release(Writing writing) {
        Tx tx = writing.tx();
        if (ahead.isEmpty()) {
            return;
        }
        Map<Offer.Id, Here> here = here(tx, blockers.keySet());
        Set<Offer.Id> failing = failing(tx, changes(here));
        here.keySet()
                .retainAll(reach(start.stream()
                        .filter(id -> here.containsKey(id)
                                && !failing.contains(id)
                                && isLatest(id, requireNonNull(here.get(id))))
                        .toList()));
        List<Offer> changes = changes(here);
        List<RecordOffer> lastSent = here.entrySet().stream()
                .filter(one -> ahead.containsKey(one.getKey()) && !isLatest(one.getKey(), one.getValue()))
                .map(one -> lastSent(tx, one.getValue()))
                .toList();
        if (!lastSent.isEmpty() && failing(tx, changes).isEmpty()) {
            intake.settleTogether(writing, changes, null);
            intake.settleTogether(writing, lastSent, null);
        }
    }

    private Set<Offer.Id> failing(Tx tx, List<Offer> changes) {
        return changes.stream()
                .map(Offer::id)
                .filter(IntakePlan.of(intake.round(tx, changes), key -> false).holds()::containsKey)
                .collect(toSet());
    }

    /** Whether a change of it is held here, and its publisher has no later one. */
    private boolean isLatest(Offer.Id id, Here one) {
        return !one.held.isEmpty()
                && !unknown.contains(id)
                && (!ahead.containsKey(id)
                        || (ahead.get(id) instanceof RecordOffer theirs
                                && theirs.values().equals(one.held.get(0).values())));
    }

    private static RecordOffer lastSent(Tx tx, Here one) {
        return one.held.isEmpty()
                ? SuppliedOffer.behind(
                        one.table, one.record, requireNonNull(Source.all(tx).get(one.record.source())))
                : one.held.get(0);
    }

    /** The latest known change of each record that has one. */
    private List<Offer> changes(Map<Offer.Id, Here> records) {
        List<Offer> changes = new ArrayList<>();
        records.forEach((id, one) -> {
            if (isLatest(id, one)) {
                changes.addAll(one.held);
            } else if (ahead.containsKey(id)) {
                changes.add(ahead.get(id));
            }
        });
        return changes;
    }

    /** Without the records that these sources no longer supply. */
    private static Map<Offer.Id, Here> here(Tx tx, Set<Offer.Id> ids) {
        Map<Offer.Id, Here> found = new LinkedHashMap<>();
        ids.stream()
                .collect(groupingBy(Offer.Id::tableId, mapping(Offer.Id::origin, toSet())))
                .forEach((tableId, origins) -> Catalog.of(tx).find(tableId).ifPresent(table -> {
                    Map<Offer.Id, List<RecordOffer>> held = Held.byOrigins(tx, tableId, origins).stream()
                            .map(Held::offer)
                            .collect(groupingBy(Offer::id));
                    for (DataRecord record :
                            Records.byOrigins(tx, table, origins).values()) {
                        if (record.isActive() && record.source() != null && ids.contains(idOf(table, record))) {
                            Offer.Id id = idOf(table, record);
                            found.put(id, new Here(table, record, held.getOrDefault(id, List.of())));
                        }
                    }
                }));
        return found;
    }

    @SafeVarargs
    private boolean reaches(Offer.Id id, Set<Offer.Id>... ends) {
        Set<Offer.Id> reached = reach(List.of(id));
        for (Set<Offer.Id> some : ends) {
            if (!Collections.disjoint(reached, some)) {
                return true;
            }
        }
        return false;
    }

    /** Some records, and all that they wait for. */
    private Set<Offer.Id> reach(List<Offer.Id> from) {
        Set<Offer.Id> reached = new HashSet<>(from);
        for (List<Offer.Id> last = from; !last.isEmpty(); ) {
            List<Offer.Id> next = new ArrayList<>();
            for (Offer.Id id : last) {
                blockers.getOrDefault(id, Set.of()).stream()
                        .filter(reached::add)
                        .forEach(next::add);
            }
            last = next;
        }
        return reached;
    }

    private static Set<Offer.Id> without(Set<Offer.Id> ids, Set<Offer.Id> others) {
        return ids.stream().filter(id -> !others.contains(id)).collect(toSet());
    }
}
