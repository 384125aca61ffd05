package interco.files.export;

import interco.base.Slice;
import interco.data.log.Change;
import interco.data.log.ChangeLog;
import interco.data.log.ChangeSet;
import interco.data.log.History;
import interco.data.record.DataRecord;
import interco.data.table.Table;
import interco.data.table.Values;
import interco.data.write.HistoryPruning;
import interco.db.Tx;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** A table's records as they stood at a time, found by taking back each one's first change after it. */
final class Past {
    private static final int NUMBERS = 1000;
    private static final int BATCHES_KEPT = 4;

    /** A record that has changed since, as it stood then. One that didn't exist yet counts as deleted. */
    record Earlier(Change firstChange, DataRecord.Status status) {
        Values values() {
            return firstChange.oldValues();
        }
    }

    private final Tx tx;
    private final Table table;
    private final long head;
    private final long cut;
    private final Map<Long, Map<UUID, Change>> earlierBatches = new HashMap<>();

    Past(Tx tx, Table table, Instant time) {
        this.tx = tx;
        this.table = table;
        HistoryPruning.requireKnown(tx, time);
        head = ChangeLog.head(tx);
        long lastSet = History.changeSets(
                        tx,
                        new History.Search(
                                null, time.truncatedTo(ChronoUnit.MICROS).plus(1, ChronoUnit.MICROS), null, null, null),
                        Slice.Request.first(1))
                .items()
                .stream()
                .mapToLong(ChangeSet::number)
                .max()
                .orElse(0);
        cut = ChangeLog.impacts(tx, List.of(table.id()), 0, head).stream()
                .filter(impact -> impact.changeSet() > lastSet)
                .mapToLong(impact -> impact.firstBatch() - 1)
                .min()
                .orElse(head);
    }

    boolean isUntouched(DataRecord record) {
        return record.lastBatch() <= cut;
    }

    /** Hands over each record that has changed since, once, in batches. */
    void changed(Consumer<List<Earlier>> reader) {
        for (List<Long> numbers = numbersAfter(cut);
                !numbers.isEmpty();
                numbers = numbersAfter(numbers.get(numbers.size() - 1))) {
            for (long number : numbers) {
                reader.accept(changes(number).stream()
                        .filter(change -> change.previous() <= cut)
                        .map(change -> new Earlier(change, statusBefore(change)))
                        .toList());
            }
        }
    }

    private List<Long> numbersAfter(long number) {
        return ChangeLog.numbers(tx, List.of(table.id()), number, head, NUMBERS);
    }

    private List<Change> changes(long batch) {
        return ChangeLog.batch(tx, batch).map(ChangeLog.Batch::changes).orElse(List.of());
    }

    private DataRecord.Status statusBefore(Change change) {
        if (change.wasOfferedAs() != null || change.event() == Change.Event.UPDATED) {
            return DataRecord.Status.ACTIVE;
        }
        Change before =
                change.previous() == 0 ? null : earlierBatch(change.previous()).get(change.id());
        if (before == null) {
            return DataRecord.Status.DELETED;
        }
        return switch (before.event()) {
            case CREATED, UPDATED -> DataRecord.Status.ACTIVE;
            case WITHDRAWN -> DataRecord.Status.WITHDRAWN;
            case DELETED -> DataRecord.Status.DELETED;
            case NONE -> statusBefore(before);
        };
    }

    private Map<UUID, Change> earlierBatch(long number) {
        if (earlierBatches.size() >= BATCHES_KEPT && !earlierBatches.containsKey(number)) {
            earlierBatches.clear();
        }
        // A batch may hold two changes of a record; the first is the one that points further back.
        return earlierBatches.computeIfAbsent(
                number,
                unread -> changes(number).stream()
                        .collect(Collectors.toMap(
                                Change::id,
                                change -> change,
                                (first, second) -> second.event() == Change.Event.NONE ? first : second)));
    }
}
