package interco.agreement.compare;

import interco.broker.AgreementCalls;
import interco.data.log.ChangeLog;
import interco.data.record.OriginRange;
import interco.data.record.Parts;
import interco.data.record.RecordCounts;
import interco.db.Tx;
import interco.limit.Activity;
import interco.publish.DueTable;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/**
 * What is due of a table, cut into ranges with their digests. Subscribers that are due the same share one.
 *
 * @param head the end of the change log when it was made
 * @param size the records in a range
 */
public record Survey(List<String> fields, List<AgreementCalls.IdRange> ranges, long head, int size) {
    private static final int RECORDS_IN_RANGE = 1000;
    private static final int BYTES_PER_ID = 48;

    /** It needs a snapshot. */
    public static Survey of(Tx tx, DueTable due) {
        // A range may double before it is looked at again, and must still fit in one call.
        int size = Math.max(1, Parts.size(tx, due.table(), 2 * RECORDS_IN_RANGE) / 2);
        Activity.keeps(BYTES_PER_ID * RecordCounts.of(tx).in(due.table()));
        List<UUID> ids = new ArrayList<>();
        due.scan(OriginRange.ALL, entry -> ids.add(entry.id()));
        Ranges ranges = new Ranges(OriginRange.ALL, ids, size, due.fields().size());
        due.scan(OriginRange.ALL, ranges::add);
        return new Survey(due.fields(), ranges.withDigests(), ChangeLog.head(tx), size);
    }
}
