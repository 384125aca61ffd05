package interco.sync.run;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import interco.base.Text;
import interco.data.log.Revision;
import interco.data.proposal.Approval;
import interco.data.record.DataRecord;
import interco.data.record.Keys;
import interco.data.rule.Uniqueness;
import interco.data.table.Catalog;
import interco.data.table.Slots;
import interco.data.table.Table;
import interco.data.write.KeyCheck;
import interco.data.write.Writing;
import interco.db.Tx;
import interco.intake.held.Hold;
import interco.sync.state.Baseline;
import interco.sync.state.SyncMapping;
import interco.sync.state.Theirs;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What a chunk takes from the outside system, as revisions of our records. Making it writes nothing. */
final class Takes {
    private final SyncMapping mapping;
    private final Map<UUID, Verdict> verdicts = new HashMap<>();
    private final List<Revision> revisions;

    /** A verdict that would break a key or a reference is held. A reference may also point at a key that is only {@code foreseen}. */
    Takes(Tx tx, SyncMapping mapping, List<Verdict> taking, Predicate<KeyCheck.TableKey> foreseen) {
        this.mapping = mapping;
        Keys.respellReferences(
                tx,
                Catalog.of(tx).referencesFrom(mapping.table),
                taking.stream().map(verdict -> verdict.takes).toList());
        List<Revision> wanted = new ArrayList<>();
        for (Verdict verdict : taking) {
            Revision revision = revision(verdict, tx.now().toEpochMilli());
            wanted.add(revision);
            verdicts.put(revision.id(), verdict);
        }
        KeyCheck check = new KeyCheck(tx, wanted, Map.of(), foreseen);
        for (boolean dropped = true; dropped; ) {
            List<KeyCheck.Dangling> dangling = check.dropDangling();
            dangling.forEach(one -> hold(
                    one.revision(),
                    Hold.Reason.MISSING_REFERENCE,
                    one.reference().describeMissing(one.key())));
            List<KeyCheck.Clash> clashes = check.dropClashes();
            clashes.forEach(one -> hold(
                    one.revision(),
                    Hold.Reason.INVALID,
                    "another record here has the key "
                            + Text.quote(
                                    Table.showKey(requireNonNull(one.revision().key())))));
            List<Uniqueness.Twin> twins =
                    Uniqueness.refused(tx, check.remaining(tx.now().toEpochMilli()));
            for (Uniqueness.Twin twin : twins) {
                check.drop(twin.record())
                        .ifPresent(revision -> hold(
                                revision, Hold.Reason.INVALID, twin.breach().text()));
            }
            dropped = !clashes.isEmpty() || !twins.isEmpty() || holdForApproval(tx, check);
        }
        List<Revision> remaining = check.remaining(tx.now().toEpochMilli());
        Set<String> leaving = remaining.stream()
                .filter(this::isRemoval)
                .map(revision -> requireNonNull(revision.key()))
                .collect(toSet());
        Set<String> referred = leaving.isEmpty()
                ? Set.of()
                : check.referred(mapping.table, leaving).keySet();
        revisions = remaining.stream()
                .map(one -> isRemoval(one) && !referred.contains(one.key())
                        ? Revision.keeping(
                                mapping.table,
                                requireNonNull(one.before()),
                                DataRecord.Status.DELETED,
                                one.provenance(),
                                one.changedAt())
                        : one)
                .toList();
    }

    /** Tells whether there are any. */
    private boolean holdForApproval(Tx tx, KeyCheck check) {
        List<Revision> waiting = check.remaining(tx.now().toEpochMilli()).stream()
                .filter(one -> verdicts.containsKey(one.id()) && Approval.isNeeded(Catalog.of(tx), one))
                .toList();
        for (Revision revision : waiting) {
            check.drop(revision.id());
            requireNonNull(verdicts.get(revision.id())).proposed = revision;
            hold(revision, Hold.Reason.PROPOSED, Hold.AWAITS_APPROVAL);
        }
        return !waiting.isEmpty();
    }

    private boolean isRemoval(Revision revision) {
        return revision.status() == DataRecord.Status.WITHDRAWN && verdicts.containsKey(revision.id());
    }

    /** A removal is first planned as a withdrawal, since something may turn out to refer to it. */
    private Revision revision(Verdict verdict, long now) {
        DataRecord record = verdict.at.record();
        if (verdict.here == Verdict.Action.REMOVE) {
            return Revision.keeping(mapping.table, requireNonNull(record), DataRecord.Status.WITHDRAWN, null, now);
        }
        return Revision.of(
                mapping.table,
                record,
                DataRecord.Status.ACTIVE,
                verdict.ours.with(verdict.takes),
                record != null && record.isActive() && record.source() != null ? record.provenance() : null,
                now,
                verdict.takes.keySet());
    }

    private void hold(Revision revision, Hold.Reason reason, String why) {
        Verdict verdict = requireNonNull(verdicts.remove(revision.id()));
        verdict.here = Verdict.Action.NONE;
        verdict.hold(mapping, reason, why);
    }

    /** Stores them, and moves the verdicts' baselines with them. Tells whether a key has changed, which carries over to other records. */
    boolean apply(Writing writing) {
        writing.put(revisions);
        for (Revision revision : revisions) {
            Verdict verdict = verdicts.get(revision.id());
            if (verdict != null && verdict.here == Verdict.Action.REMOVE) {
                verdict.baseline = null;
            } else if (verdict != null) {
                Theirs theirs = requireNonNull(verdict.at.theirs());
                Map<Integer, @Nullable String> theirHalf = new Slots();
                mapping.links.stream()
                        .filter(link -> verdict.takes.containsKey(link.slot()))
                        .forEach(link -> theirHalf.put(link.slot(), theirs.get(link)));
                boolean creates = verdict.here == Verdict.Action.CREATE;
                verdict.ours = revision.values();
                verdict.baseline = (creates
                                ? Baseline.unknown(revision.id(), theirs.id(), mapping.version)
                                : requireNonNull(verdict.baseline))
                        .with(creates ? mapping.mapped(revision.values()) : verdict.takes, theirHalf);
            }
        }
        return revisions.stream().anyMatch(revision -> revision.leavesKey() && revision.key() != null);
    }
}
