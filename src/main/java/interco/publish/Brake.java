package interco.publish;

import interco.data.Change;
import interco.data.ChangeLog;
import interco.db.Tx;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How far a topic may publish before it meets a change set that changes or removes too much of a table.
 *
 * @param upTo the last batch that may be sent
 * @param stoppedAt the change set that someone must confirm or revert
 * @param skip whether such a set was reverted, so that the log must be passed over and loads sent in its place
 */
record Brake(long upTo, @Nullable Long stoppedAt, boolean skip) {
    static Brake check(Tx tx, Topic topic, Selection widest, long after, long head) {
        Integer percent = topic.brake();
        if (percent == null) {
            return new Brake(head, null, false);
        }
        long upTo = head;
        Set<Long> undoable = new HashSet<>();
        for (ChangeLog.Impact impact : ChangeLog.impacts(tx, topic.terms().tableIds(), after, head)) {
            boolean confirmed = impact.changeSet() <= topic.confirmed();
            if (undoable.contains(impact.reverts()) || (confirmed && impact.undone() == 0)) {
                continue;
            }
            undoable.add(impact.changeSet());
            long most = impact.countBefore() * percent / 100;
            if (impact.affected() > most
                    && (Objects.equals(topic.stoppedAt(), impact.changeSet()) || felt(tx, widest, impact) > most)) {
                upTo = Math.min(
                        upTo, ChangeLog.numbersOf(tx, impact.changeSet()).get(0) - 1);
                // A revert passes over the records that have changed since, which may leave a mass change standing.
                if (!confirmed && impact.affected() - impact.undone() > most) {
                    return new Brake(upTo, impact.changeSet(), false);
                }
            }
        }
        return new Brake(upTo, null, upTo < head);
    }

    /** The records that subscribers would see change or go: an edit of unpublished fields is no reason to stop. */
    private static long felt(Tx tx, Selection widest, ChangeLog.Impact impact) {
        long felt = 0;
        for (long number : ChangeLog.numbersOf(tx, impact.changeSet())) {
            ChangeLog.Batch batch = ChangeLog.batch(tx, number).orElseThrow();
            if (batch.tableId() == impact.tableId()) {
                felt += widest.entries(batch.changes().stream()
                                .filter(change -> change.wasOfferedAs() != null && change.event() != Change.Event.NONE)
                                .map(change -> new Span(batch.tableId(), change, change, false))
                                .toList())
                        .size();
            }
        }
        return felt;
    }
}
