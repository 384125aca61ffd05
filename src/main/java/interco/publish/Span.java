package interco.publish;

import interco.data.log.Change;
import interco.data.log.ChangeLog;
import java.util.Map;
import java.util.UUID;

/** One record's changes over a stretch of the log. Messages carry state, so only the first and the last matter. */
record Span(long tableId, Change first, Change last, boolean rerouted) {
    /** An id alone is not enough: a copy in another table may have the same. */
    record Key(long tableId, UUID id) {}

    /** Adds a batch to the spans, which stay in the order of their last changes. */
    static void add(Map<Key, Span> spans, ChangeLog.Batch batch) {
        for (Change change : batch.changes()) {
            Key key = new Key(batch.tableId(), change.id());
            Span earlier = spans.remove(key);
            spans.put(
                    key,
                    new Span(
                            batch.tableId(),
                            earlier == null ? change : earlier.first,
                            change,
                            change.rerouted() || (earlier != null && earlier.rerouted)));
        }
    }
}
