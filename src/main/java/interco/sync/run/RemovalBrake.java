package interco.sync.run;

import interco.base.Text;
import interco.data.log.Change;
import interco.data.record.DataRecord;
import interco.data.record.Records;
import interco.sync.remote.Stopped;
import interco.sync.state.Baseline;
import interco.sync.state.SyncMapping;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;

/** Counts what a run would remove on either side before it does anything, and stops it if that is much. */
final class RemovalBrake {
    private static final int FEW = 10;
    private static final int SHARE = 5;

    private final Sides sides;
    private final SyncMapping mapping;
    private final Turn turn;

    RemovalBrake(Sides sides, Turn turn) {
        this.sides = sides;
        this.turn = turn;
        mapping = sides.mapping();
    }

    void suspect(Collection<UUID> records) {
        if (!records.isEmpty()) {
            turn.store(tx -> sides.baselines(tx).mark(records, Baseline.Removal.SUSPECTED));
        }
    }

    /** Those that changes in the log have taken out. */
    void suspectChanged(List<Change> changes) {
        List<UUID> ids = changes.stream()
                .filter(change -> change.event() != Change.Event.CREATED
                        && (change.event() != Change.Event.UPDATED || mapping.spec.filter() != null))
                .map(Change::id)
                .toList();
        if (!ids.isEmpty()) {
            suspectGoneHere(sides.read(tx -> sides.baselines(tx).byRecords(ids)).values());
        }
    }

    void suspectGoneHere(Collection<Baseline> baselines) {
        List<UUID> linked = baselines.stream()
                .filter(baseline -> !baseline.removed() && baseline.removal() == null)
                .map(Baseline::recordId)
                .toList();
        Map<UUID, DataRecord> records = sides.read(tx -> Records.byIds(tx, mapping.table, linked));
        suspect(linked.stream().filter(id -> !mapping.isDue(records.get(id))).toList());
    }

    /**
     * Looks at each suspect on both sides, since paging can skip a record and a delete can be reverted. What is left is confirmed, or else
     * the run is stopped.
     */
    void check(boolean listedNothing) {
        AtomicLong here = new AtomicLong();
        sides.inChunks(
                sides.read(tx -> sides.baselines(tx).at(Baseline.Removal.SUSPECTED, Baseline.Removal.WAITING)), ids -> {
                    Set<UUID> suspects = new HashSet<>(ids);
                    List<UUID> removals = new ArrayList<>();
                    for (Verdict verdict : Reconciler.judge(sides, Seeds.ofRecords(ids))) {
                        Baseline baseline = verdict.at.baseline();
                        boolean vanished = listedNothing
                                && baseline != null
                                && !baseline.removed()
                                && verdict.at.held().isEmpty();
                        if (baseline != null
                                && (verdict.removes() || vanished)
                                && suspects.remove(baseline.recordId())) {
                            removals.add(baseline.recordId());
                            here.addAndGet(verdict.here == Verdict.Action.REMOVE ? 1 : 0);
                        }
                    }
                    turn.store(tx -> {
                        sides.baselines(tx).mark(removals, Baseline.Removal.WAITING);
                        sides.baselines(tx).mark(suspects, Baseline.Removal.SUSPECTED);
                    });
                });
        long waiting = sides.read(tx -> sides.baselines(tx).count(Baseline.Removal.WAITING));
        if (waiting == 0) {
            return;
        }
        if (listedNothing) {
            throw new Stopped("%s lists no records at all, though %s linked. Nothing was changed."
                    .formatted(mapping.system, Text.number(waiting) + (waiting == 1 ? " is" : " are")));
        }
        long linked = waiting <= FEW
                ? Long.MAX_VALUE
                : sides.read(tx -> sides.baselines(tx).linked());
        if (waiting > linked / SHARE) {
            String there = "%s in %s".formatted(Judge.blocks(mapping) ? "blocked" : "deleted", mapping.system);
            throw new Stopped("%s of the %s linked records would be %s, so the brake has stopped the sync."
                    .formatted(
                            Text.number(waiting),
                            Text.number(linked),
                            here.get() == 0
                                    ? there
                                    : here.get() == waiting ? "deleted here" : "deleted here or " + there));
        }
        turn.store(tx -> sides.baselines(tx).confirmWaiting());
    }
}
