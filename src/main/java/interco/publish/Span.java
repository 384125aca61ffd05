package interco.publish;

import interco.data.Change;
import interco.data.ChangeLog;
import java.util.Map;
import java.util.UUID;

/** One record's changes over a stretch of the log. Messages carry state, so only the first and the last matter. */
record Span(long tableId, Change first, Change last, boolean rerouted) {
    /** Adds a batch to the spans by record id, which stay in the order of their last changes. */
    static void add(Map<UUID, Span> spans, ChangeLog.Batch batch) {
        for (Change change : batch.changes()) {
            Span earlier = spans.remove(change.id());
            spans.put(
                    change.id(),
                    new Span(
                            batch.tableId(),
                            earlier == null ? change : earlier.first,
                            change,
                            change.rerouted() || (earlier != null && earlier.rerouted)));
        }
    }
}
