package interco.publish;

import interco.data.log.ChangeLog;
import interco.db.Tx;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How far a topic may publish before it meets a change set that changes or removes too much of what it publishes.
 *
 * @param upTo the last batch that may be sent
 * @param stoppedAt the change set that someone must confirm or revert
 * @param skip whether such a set was taken back, if only in part, so that the log must be passed over and loads sent in its place
 */
record Brake(long upTo, @Nullable Long stoppedAt, boolean skip) {
    static Brake check(Tx tx, Topic topic, DueRecords widest, long after, long head) {
        if (topic.brake() == null && topic.stoppedAt() == null && topic.confirmed() == 0) {
            return new Brake(head, null, false);
        }
        long upTo = head;
        List<ChangeLog.Impact> impacts = ChangeLog.impacts(tx, topic.terms().tableIds(), after, head);
        Map<Long, Long> lastSets = new HashMap<>();
        impacts.forEach(impact -> lastSets.put(impact.tableId(), impact.changeSet()));
        for (ChangeLog.Impact impact : impacts) {
            boolean confirmed = impact.changeSet() <= topic.confirmed();
            boolean last = Objects.equals(lastSets.get(impact.tableId()), impact.changeSet());
            if (impact.affected() == 0 || (confirmed && last)) {
                continue;
            }
            for (Iterator<MassChange> masses =
                            MassChange.of(tx, topic, widest, impact, after).iterator();
                    masses.hasNext(); ) {
                MassChange mass = masses.next();
                MassChange.Correction correction = mass.correction(after, head);
                boolean stops = !confirmed && correction != MassChange.Correction.CORRECTED;
                upTo = stops || correction != MassChange.Correction.AS_LEFT
                        ? Math.min(upTo, mass.firstBatch() - 1)
                        : upTo;
                if (stops) {
                    return new Brake(upTo, impact.changeSet(), false);
                }
            }
        }
        return new Brake(upTo, null, upTo < head);
    }

    /** Whether it would stop a change set with so many changes of a table's published records. */
    static boolean wouldStop(Tx tx, Topic topic, DueRecords.Share share, long changes) {
        Integer percent = topic.brake();
        return percent != null
                && percent < 100
                && changes
                        > MassChange.countNow(tx, share, share::takes, changes * 100 / percent + 100) * percent / 100;
    }
}
