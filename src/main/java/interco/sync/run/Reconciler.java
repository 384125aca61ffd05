package interco.sync.run;

import static java.util.Objects.requireNonNull;

import interco.base.Fingerprints;
import interco.base.Refusal;
import interco.base.Text;
import interco.broker.spi.Write;
import interco.data.log.Author;
import interco.data.log.ChangeLog;
import interco.data.proposal.OfferProposals;
import interco.data.record.DataRecord;
import interco.data.record.Records;
import interco.data.table.Catalog;
import interco.db.Tx;
import interco.intake.held.Decision;
import interco.intake.held.Held;
import interco.intake.held.HeldRows;
import interco.intake.held.Hold;
import interco.intake.held.SyncedOffer;
import interco.sync.state.Baseline;
import interco.sync.state.Baselines;
import interco.sync.state.Sent;
import interco.sync.state.SyncMapping;
import interco.sync.state.SyncRun;
import interco.sync.state.Theirs;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.function.ToLongBiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Brings chunks of records into step: gathers, judges, takes, sends, and stores how each then stands. All of a run's work goes through here. */
final class Reconciler {
    /** A listed record is read again before it is written, a dropped value is sent once more, and a stale write gets two more tries. */
    private static final int MOST_PASSES = 5;

    private final Sides sides;
    private final SyncMapping mapping;
    private final Turn turn;
    private final Sends sends;

    /** What has been done so far. */
    SyncRun.Counts counts = SyncRun.Counts.NONE;

    /** Their ids of the records that have been read since the listing, which is therefore no news of them. */
    final Fingerprints readSince = new Fingerprints();

    /** The origins of what has been held. */
    final Fingerprints held = new Fingerprints();

    /** The keys that records have given up on either side, folded. */
    final Fingerprints freedKeys = new Fingerprints();

    Reconciler(Sides sides, Turn turn, UnaryOperator<String> words) {
        this.sides = sides;
        this.turn = turn;
        mapping = sides.mapping();
        sends = new Sends(sides, turn, words);
    }

    static List<Verdict> judge(Sides sides, Seeds seeds) {
        List<Case> cases = Pairing.of(sides, seeds);
        Judge judge = new Judge(sides.mapping(), sides.read(sides::otherSources));
        return cases.stream().map(judge::judge).toList();
    }

    void reconcile(Seeds first) {
        Set<UUID> resent = new HashSet<>();
        Seeds seeds = first;
        for (int pass = 1; !seeds.isEmpty(); pass++) {
            if (pass > MOST_PASSES) {
                throw new Refusal(Refusal.Kind.UNAVAILABLE, "Some records keep changing while they are being synced.");
            }
            List<Verdict> verdicts = judge(sides, seeds);
            verdicts.forEach(this::waitIfNeeded);
            take(verdicts);
            List<Verdict> sending = verdicts.stream()
                    .filter(verdict -> !verdict.again && verdict.there != Verdict.Action.NONE)
                    .toList();
            Map<UUID, Write> written = sending.isEmpty() ? Map.of() : sends.send(sending, resent, pass == MOST_PASSES);
            turn.store(tx -> {
                save(
                        tx,
                        verdicts.stream()
                                .filter(verdict -> verdict.here == Verdict.Action.NONE
                                        || !verdict.sends.isEmpty()
                                        || verdict.there != Verdict.Action.NONE)
                                .toList());
                if (!sending.isEmpty()) {
                    sides.remote().written(tx, written);
                    Sent.note(tx, sides.sync().id(), List.of());
                }
            });
            seeds = Seeds.none();
            for (Verdict verdict : verdicts) {
                count(verdict);
                if (verdict.again) {
                    putOff(verdict.at, seeds);
                }
            }
        }
    }

    private void putOff(Case at, Seeds seeds) {
        if (at.theirs() != null && !sides.remote().isLive() && !at.fresh()) {
            seeds.listed().add(at.theirs());
        } else {
            seeds.add(at.recordId(), at.recordId() == null ? at.theirId() : null);
        }
    }

    /** A removal waits for the brake, and a write for a fresh look at what it replaces. */
    private void waitIfNeeded(Verdict verdict) {
        Baseline stored = verdict.at.baseline();
        boolean allowed = stored != null && (stored.mayBeRemoved() || verdict.decision != null);
        if (verdict.removes() && !allowed) {
            verdict.doNothing();
            verdict.baseline = requireNonNull(stored).with(Baseline.Removal.SUSPECTED);
        } else if (verdict.there != Verdict.Action.NONE && !verdict.at.fresh()) {
            verdict.doNothing();
            verdict.baseline = stored;
            verdict.again = true;
        } else if (verdict.baseline != null && verdict.baseline.removal() != null) {
            verdict.baseline = verdict.baseline.with(verdict.baseline.mayBeRemoved() ? Baseline.Removal.TRIED : null);
        }
    }

    /** Whether its record is to be marked as this sync's to read, or no longer. */
    private boolean changesReader(Verdict verdict) {
        DataRecord record = verdict.at.record();
        boolean linked = verdict.baseline != null && !verdict.baseline.removed();
        return !mapping.direction.writes()
                && (linked
                        ? record == null || record.readBy() == null
                        : record != null
                                && Objects.equals(record.readBy(), sides.sync().id()));
    }

    private void take(List<Verdict> verdicts) {
        if (verdicts.stream().noneMatch(verdict -> verdict.here != Verdict.Action.NONE || changesReader(verdict))) {
            return;
        }
        turn.write(writing -> {
            Tx tx = writing.tx();
            if (!Catalog.of(tx).find(mapping.table.id()).orElseThrow().equals(mapping.table)) {
                throw new Turn.Over();
            }
            List<Verdict> taking = unchangedSince(
                    tx,
                    verdicts.stream()
                            .filter(verdict -> verdict.here != Verdict.Action.NONE)
                            .toList());
            long head = ChangeLog.head(tx);
            boolean renamed = new Takes(tx, mapping, taking, key -> false).apply(writing);
            Map<Boolean, List<UUID>> marks = verdicts.stream()
                    .filter(verdict -> !verdict.again && changesReader(verdict))
                    .collect(Collectors.partitioningBy(
                            verdict -> verdict.baseline != null && !verdict.baseline.removed(),
                            Collectors.mapping(
                                    verdict -> verdict.baseline != null
                                            ? verdict.baseline.recordId()
                                            : requireNonNull(verdict.at.recordId()),
                                    Collectors.toList())));
            writing.readBy(
                    mapping.table, requireNonNull(marks.get(true)), sides.sync().id());
            writing.readBy(mapping.table, requireNonNull(marks.get(false)), null);
            save(
                    tx,
                    taking.stream()
                            .filter(verdict -> verdict.here != Verdict.Action.NONE)
                            .toList());
            if (!renamed) {
                passOwnChanges(tx, head);
            }
        });
    }

    /** A record that someone has changed since it was judged is judged again. */
    private List<Verdict> unchangedSince(Tx tx, List<Verdict> verdicts) {
        Map<UUID, DataRecord> present = Records.byIds(
                tx,
                mapping.table,
                verdicts.stream()
                        .map(verdict -> verdict.at.record())
                        .filter(Objects::nonNull)
                        .map(DataRecord::id)
                        .toList());
        for (Verdict verdict : verdicts) {
            DataRecord judged = verdict.at.record();
            DataRecord now = judged == null ? null : present.get(judged.id());
            if (judged != null
                    && (now == null
                            || now.version() != judged.version()
                            || !now.values().equals(judged.values())
                            || !Objects.equals(now.provenance(), judged.provenance()))) {
                verdict.doNothing();
                verdict.baseline = verdict.at.baseline();
                verdict.again = true;
            }
        }
        return verdicts.stream().filter(verdict -> !verdict.again).toList();
    }

    /** What the sync has just written is in its baselines. If it had followed the log up to there, it need not read that back. */
    private void passOwnChanges(Tx tx, long head) {
        tx.update("""
                update sync set log_position = coalesce((select max(number) from change_batch where company_id = :company and number > :head), log_position)
                where company_id = :company and id = :id and not exists (
                    select from change_batch where company_id = :company and number > sync.log_position and number <= :head and table_id = sync.table_id)""").bind("id", sides.sync().id()).bind("head", head).execute();
    }

    private void save(Tx tx, List<Verdict> verdicts) {
        for (Verdict verdict : verdicts) {
            // An edit there that takes a record out of the filter is no wish to have it removed there.
            if (verdict.here == Verdict.Action.CHANGE && verdict.baseline != null && !mapping.isDue(verdict.ours)) {
                verdict.baseline = verdict.baseline.asRemoved();
            }
        }
        Baselines baselines = sides.baselines(tx);
        baselines.remove(verdicts.stream()
                .filter(verdict -> verdict.baseline == null && verdict.at.baseline() != null)
                .map(verdict -> requireNonNull(verdict.at.baseline()).recordId())
                .toList());
        baselines.save(verdicts.stream()
                .filter(verdict -> verdict.baseline != null && !verdict.baseline.equals(verdict.at.baseline()))
                .map(verdict -> requireNonNull(verdict.baseline))
                .toList());
        List<Held.Wanted> wanted = new ArrayList<>();
        List<UUID> released = new ArrayList<>();
        for (Verdict verdict : verdicts) {
            if (verdict.again) {
                continue;
            }
            if (verdict.proposed != null
                    && !OfferProposals.propose(
                            tx,
                            sides.sync().id(),
                            offer(verdict).origin(),
                            new Author(
                                    tx.company(),
                                    Text.capital(sides.sync().title()),
                                    Author.Via.SYNC,
                                    null,
                                    null,
                                    null),
                            verdict.proposed)) {
                verdict.hold = new Hold(
                        Hold.Reason.DECLINED,
                        requireNonNull(verdict.hold).detail().replace(Hold.AWAITS_APPROVAL, Hold.WAS_DECLINED));
            }
            Held.Wanted hold =
                    verdict.hold == null ? null : new Held.Wanted(offer(verdict), verdict.key(mapping), verdict.hold);
            verdict.at.held().stream()
                    .filter(old -> hold == null
                            || !old.offer().origin().equals(hold.offer().origin()))
                    .forEach(old -> released.add(old.id()));
            if (hold != null
                    && verdict.at.held().stream()
                            .noneMatch(old -> old.hold().equals(hold.hold())
                                    && old.offer().equals(hold.offer()))) {
                wanted.add(hold);
            }
        }
        HeldRows.remove(tx, released);
        HeldRows.save(tx, wanted);
    }

    /** A decision that could not be carried out stays with its record. */
    private SyncedOffer offer(Verdict verdict) {
        Case at = verdict.at;
        Theirs theirs = at.theirs();
        boolean failed = Set.of(Hold.Reason.REJECTED, Hold.Reason.INVALID, Hold.Reason.MISSING_REFERENCE)
                .contains(requireNonNull(verdict.hold).reason());
        UUID record = at.baseline() != null || mapping.isDue(at.record()) ? at.recordId() : null;
        UUID origin =
                record != null ? SyncedOffer.originOf(record) : SyncedOffer.originOf(requireNonNull(at.theirId()));
        boolean fromFile = theirs != null && mapping.hasFiles() && mapping.direction.reads();
        held.add(0, origin);
        return new SyncedOffer(
                sides.sync().id(),
                mapping.table.id(),
                origin,
                verdict.mark,
                theirs == null ? Map.of() : mapping.asOurs(theirs),
                mapping.isDue(at.record()) ? mapping.mapped(verdict.ours) : Map.of(),
                record,
                at.theirId(),
                fromFile ? requireNonNull(theirs).record() : null,
                fromFile ? requireNonNull(theirs).formerId() : null,
                failed && verdict.decision != null ? new Decision(verdict.decision, null, null) : null);
    }

    private void count(Verdict verdict) {
        Case at = verdict.at;
        if (at.theirs() != null && at.fresh() && sides.remote().isLive()) {
            readSince.add(0, at.theirs().id());
        }
        Baseline before = at.baseline();
        if (before != null
                && (verdict.baseline == null
                        || mapping.keyLinks.stream()
                                .anyMatch(link -> !before.ours()
                                        .agreesWith(
                                                requireNonNull(verdict.baseline).ours(), link.slot())))) {
            freedKeys.add(0, KeySearch.folded(mapping.table.keyOf(before.ours())));
        }
        boolean newlyHeld = !verdict.again
                && verdict.hold != null
                && verdict.hold.reason().isListed()
                && at.held().isEmpty();
        if (newlyHeld || verdict.here != Verdict.Action.NONE || verdict.there != Verdict.Action.NONE) {
            ToLongBiFunction<Verdict.Action, Verdict.Action> one = (done, kind) -> done == kind ? 1 : 0;
            counts = counts.plus(new SyncRun.Counts(
                    one.applyAsLong(verdict.here, Verdict.Action.CREATE),
                    one.applyAsLong(verdict.here, Verdict.Action.CHANGE),
                    one.applyAsLong(verdict.here, Verdict.Action.REMOVE),
                    one.applyAsLong(verdict.there, Verdict.Action.CREATE),
                    one.applyAsLong(verdict.there, Verdict.Action.CHANGE),
                    one.applyAsLong(verdict.there, Verdict.Action.REMOVE),
                    newlyHeld ? 1 : 0));
        }
    }
}
