package interco.intake.apply;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import interco.data.record.Scans;
import interco.data.table.Reference;
import interco.data.table.Table;
import interco.data.write.Revision;
import interco.data.write.Writing;
import interco.intake.held.Held;
import interco.intake.held.Hold;
import interco.work.Job;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Carries out a plan. */
final class Settlement {
    private Settlement() {}

    /** Tells whether any offer is left that a later change could release. */
    static boolean apply(Writing writing, IntakePlan plan) {
        writing.put(plan.revisions());
        List<Held.Wanted> wanted = newlyHeld(plan);
        List<Held> released = plan.round().held.values().stream()
                .filter(row -> plan.round().offerIds().contains(row.offer().id())
                        && !plan.holds().containsKey(row.offer().id()))
                .toList();
        Held.save(writing.tx(), wanted);
        Held.remove(writing.tx(), released.stream().map(Held::id).toList());
        unsettledKeys(plan, wanted)
                .forEach((table, keys) ->
                        recheckReferrers(writing, writing.catalog().find(table).orElseThrow(), keys));
        Stream.concat(released.stream().map(Held::offer), wanted.stream().map(Held.Wanted::offer))
                .forEach(offer -> Job.raise(writing.tx(), Held.signal(offer.source())));
        return plan.holds().values().stream().anyMatch(hold -> hold.reason() != Hold.Reason.STANDBY);
    }

    /** Those that are not held just so already. */
    private static List<Held.Wanted> newlyHeld(IntakePlan plan) {
        List<Held.Wanted> wanted = new ArrayList<>();
        for (Incoming one : plan.round().incoming) {
            Hold hold = plan.holds().get(one.id());
            Held earlier = plan.round().held.get(one.id());
            if (hold != null
                    && (earlier == null
                            || !earlier.hold().equals(hold)
                            || !earlier.offer().equals(one.offer()))) {
                wanted.add(new Held.Wanted(one.offer(), one.theirKey(), hold));
            }
        }
        return wanted;
    }

    /** By table, the keys that may now mean another record than before: those of new matches, and new aliases. */
    private static Map<Long, Set<String>> unsettledKeys(IntakePlan plan, List<Held.Wanted> wanted) {
        Map<Long, Set<String>> unsettled = new HashMap<>();
        for (Held.Wanted one : wanted) {
            if (one.hold().reason().needsDecision()
                    && !plan.round()
                            .policy(one.offer())
                            .matchOn(plan.round().table(one.offer()))
                            .isEmpty()) {
                unsettled
                        .computeIfAbsent(one.offer().tableId(), id -> new HashSet<>())
                        .add(one.key());
            }
        }
        for (Revision revision : plan.revisions()) {
            String alias =
                    revision.provenance() == null ? null : revision.provenance().alias();
            if (alias != null
                    && (revision.before() == null
                            || !alias.equals(revision.before().alias()))) {
                unsettled
                        .computeIfAbsent(revision.table().id(), id -> new HashSet<>())
                        .add(alias);
            }
        }
        return unsettled;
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
