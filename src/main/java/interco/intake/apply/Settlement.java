package interco.intake.apply;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import interco.base.Ids;
import interco.base.Text;
import interco.data.log.Author;
import interco.data.log.PostedChanges;
import interco.data.log.Revision;
import interco.data.proposal.OfferProposals;
import interco.data.record.Scans;
import interco.data.table.Reference;
import interco.data.table.Table;
import interco.data.write.KeyCheck;
import interco.data.write.Writing;
import interco.db.Tx;
import interco.intake.held.BlockedChanges;
import interco.intake.held.Held;
import interco.intake.held.HeldRows;
import interco.intake.held.Hold;
import interco.intake.held.PostedOffer;
import interco.intake.held.Waits;
import interco.work.Job;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/** Carries out a plan. */
final class Settlement {
    private Settlement() {}

    /** What is held waits before anything is written, since that may release it. */
    static void apply(Writing writing, IntakePlan plan) {
        Tx tx = writing.tx();
        List<Held> released = plan.round().held.values().stream()
                .filter(row -> plan.round().offerIds().contains(row.offer().id())
                        && !plan.holds().containsKey(row.offer().id()))
                .toList();
        List<Held.Wanted> wanted = hold(tx, plan);
        HeldRows.remove(tx, released.stream().map(Held::id).toList());
        writing.put(plan.revisions());
        notePosts(writing, plan);
        unsettledKeys(plan, wanted)
                .forEach((table, keys) ->
                        recheckReferrers(writing, writing.catalog().find(table).orElseThrow(), keys));
        Stream.concat(released.stream().map(Held::offer), wanted.stream().map(Held.Wanted::offer))
                .forEach(offer -> Job.raise(tx, Held.signal(offer.source())));
        if (wanted.stream().anyMatch(one -> one.hold().reason() == Hold.Reason.ECHO)) {
            Retries.ECHOES.request(tx);
        }
    }

    private static void notePosts(Writing writing, IntakePlan plan) {
        String changeSet = writing.changeSet();
        if (changeSet == null || plan.round().incoming.stream().noneMatch(one -> one.offer() instanceof PostedOffer)) {
            return;
        }
        Set<Long> traced = PostedChanges.traced(writing.tx());
        Map<KeyCheck.TableKey, PostedOffer> offers = new HashMap<>();
        for (Incoming one : plan.round().incoming) {
            if (one.offer() instanceof PostedOffer offer
                    && traced.contains(offer.source())
                    && !plan.holds().containsKey(one.id())) {
                offers.put(new KeyCheck.TableKey(offer.tableId(), one.theirKey()), offer);
            }
        }
        Map<Map.Entry<Long, List<Long>>, List<UUID>> records = new HashMap<>();
        for (Revision revision : offers.isEmpty() ? List.<Revision>of() : plan.revisions()) {
            PostedOffer offer = offers.get(new KeyCheck.TableKey(
                    revision.table().id(), revision.table().keyOf(revision.values())));
            if (offer != null) {
                records.computeIfAbsent(Map.entry(offer.source(), offer.posts()), unseen -> new ArrayList<>())
                        .add(revision.id());
            }
        }
        records.forEach(
                (from, ids) -> PostedChanges.note(writing.tx(), changeSet, from.getKey(), from.getValue(), ids));
    }

    /** Returns those that were not held just so already. A change that is more than one of words may matter to other held offers. */
    private static List<Held.Wanted> hold(Tx tx, IntakePlan plan) {
        List<Held.Wanted> wanted = new ArrayList<>();
        List<UUID> tried = new ArrayList<>();
        List<UUID> changed = new ArrayList<>();
        List<UUID> blocked = new ArrayList<>();
        List<Waits.Wait> waits = new ArrayList<>();
        for (Incoming one : plan.holds().isEmpty() ? List.<Incoming>of() : plan.round().incoming) {
            Hold hold = plan.holds().get(one.id());
            if (hold == null) {
                continue;
            }
            Revision proposed = plan.round().proposed.get(one.id());
            if (proposed != null
                    && !OfferProposals.propose(
                            tx,
                            one.source().id(),
                            one.offer().origin(),
                            new Author(
                                    tx.company(),
                                    Text.capital(one.source().owner()),
                                    PostedChanges.via(tx, one.source().id()),
                                    null,
                                    null,
                                    null),
                            proposed)) {
                hold = one.hold(Hold.Reason.DECLINED, Hold.WAS_DECLINED);
            }
            Held earlier = plan.round().held.get(one.id());
            UUID id = earlier == null ? Ids.next() : earlier.id();
            boolean sameOffer = earlier != null && earlier.offer().equals(one.offer());
            if (earlier == null || !sameOffer || !earlier.hold().equals(hold)) {
                wanted.add(new Held.Wanted(id, one.offer(), one.theirKey(), hold));
            }
            if (earlier == null
                    || earlier.reason() != hold.reason()
                    || !earlier.candidates().equals(hold.candidates())
                    || !earlier.offer().values().equals(one.offer().values())
                    || !Objects.equals(earlier.offer().decision(), one.offer().decision())) {
                changed.add(id);
            }
            if (earlier != null) {
                tried.add(id);
            }
            if (plan.round().isBlockedChange(one)) {
                blocked.add(id);
            }
            waits.addAll(Causes.of(plan.round(), one, id, hold));
        }
        // Some may have waited for what these were, and others wait for what they become.
        Waits.of(tx).wakeAround(changed);
        HeldRows.save(tx, wanted);
        Waits.of(tx).note(tried, waits);
        Waits.of(tx).wakeAround(changed);
        BlockedChanges.note(tx, blocked);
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
