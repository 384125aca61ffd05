package interco.publish;

import static java.util.Objects.requireNonNullElse;

import interco.broker.spi.Entry;
import interco.data.record.DataRecord;
import interco.data.record.Records;
import interco.db.Tx;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A page of what is due to a party now, and where the next one starts.
 *
 * @param lastBatch the latest change to any record that was looked at, due or not
 * @param nextTable null after the last page
 */
record DuePage(
        List<Entry> entries,
        long lastBatch,
        @Nullable Long nextTable,
        @Nullable UUID nextAfter) {
    /** Starts at the first table where none is given. */
    static DuePage page(Tx tx, DueRecords selection, @Nullable Long tableId, @Nullable UUID after) {
        List<DueRecords.Share> shares = selection.shares();
        int index = tableId == null ? 0 : shares.indexOf(selection.share(tableId));
        DueRecords.Share share = shares.get(index);
        List<DataRecord> records = Records.pageWithDeleted(
                tx, share.table(), requireNonNullElse(after, Records.FIRST_ID), TopicMessages.MOST_CHANGES);
        List<Entry> entries = selection.offers(share, records);
        long lastBatch = records.stream().mapToLong(DataRecord::lastBatch).max().orElse(0);
        UUID last = records.isEmpty() ? null : records.get(records.size() - 1).id();
        if (last != null && !Records.pageWithDeleted(tx, share.table(), last, 1).isEmpty()) {
            return new DuePage(entries, lastBatch, share.table().id(), last);
        }
        return new DuePage(
                entries,
                lastBatch,
                index + 1 < shares.size() ? shares.get(index + 1).table().id() : null,
                null);
    }
}
