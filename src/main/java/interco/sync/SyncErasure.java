package interco.sync;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import interco.data.record.DataRecord;
import interco.data.record.Records;
import interco.data.table.Values;
import interco.data.write.Erasure;
import interco.db.Tx;
import interco.intake.held.Held;
import interco.intake.held.HeldRows;
import interco.intake.held.SyncedOffer;
import interco.sync.state.Baseline;
import interco.sync.state.Baselines;
import interco.sync.state.Sent;
import interco.sync.state.Sync;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * Takes erased records out of what syncs keep. A baseline stays with nothing but the record's id there, so that the record is removed there
 * like any other, is not read back, and can be named to the admin for as long as the outside system has it.
 */
public final class SyncErasure {
    private SyncErasure() {}

    public static void clear(Tx tx, Sync sync, List<Erasure> erasures) {
        List<Erasure> own = erasures.stream()
                .filter(erasure -> Objects.equals(erasure.tableId(), sync.tableId()) && erasure.recordId() != null)
                .toList();
        Map<UUID, DataRecord> records = Records.byIds(
                tx,
                sync.table(tx),
                own.stream().map(erasure -> requireNonNull(erasure.recordId())).toList());
        // One whose place another record has taken is in use.
        Set<UUID> ids = own.stream()
                .map(erasure -> requireNonNull(erasure.recordId()))
                .filter(id -> !records.containsKey(id) || !records.get(id).isActive())
                .collect(toSet());
        if (ids.isEmpty()) {
            return;
        }
        sync.overtake(tx);
        Baselines baselines = new Baselines(tx, sync.id());
        baselines.save(baselines.byRecords(ids).values().stream()
                .map(old -> new Baseline(
                        old.recordId(),
                        old.theirId(),
                        Values.EMPTY,
                        Values.EMPTY,
                        old.version(),
                        old.removed(),
                        old.blocked(),
                        old.blockedBefore(),
                        true,
                        old.removed() ? null : Baseline.Removal.SUSPECTED))
                .toList());
        Sent.note(
                tx,
                sync.id(),
                Sent.all(tx, sync.id()).stream()
                        .map(sent -> ids.contains(sent.recordId()) ? sent.withoutValues() : sent)
                        .toList());
        tx.update(
                        "update sync_line set theirs = '' where company_id = :company and sync_id = :sync and record_id = any (:ids)")
                .bind("sync", sync.id())
                .bindArray("ids", UUID.class, ids)
                .execute();
        HeldRows.remove(
                tx,
                Stream.concat(
                                Held.byOrigins(
                                        tx,
                                        sync.tableId(),
                                        ids.stream().map(SyncedOffer::originOf).toList())
                                        .stream(),
                                Held.byKeys(
                                                tx,
                                                sync.tableId(),
                                                own.stream()
                                                        .flatMap(erasure -> erasure.keys().stream())
                                                        .toList())
                                        .stream()
                                        .filter(held ->
                                                held.offer() instanceof SyncedOffer offer && offer.recordId() == null))
                        .filter(held -> held.offer().source() == sync.id())
                        .map(Held::id)
                        .toList());
    }
}
