package interco.intake.apply;

import interco.data.log.Revision;
import interco.data.table.Table;
import interco.data.write.Writer;
import interco.db.Tx;
import interco.intake.held.Waits;
import java.util.List;

/** Wakes the held offers that a write may release. */
public final class Waking implements Writer.Follower {
    @Override
    public void stored(Tx tx, Table table, List<Revision> revisions) {

        if (Waits.of(tx).any()) {
            Waits.of(tx).wake(Causes.touchedBy(tx, table, revisions));
        }
    }

    @Override
    public void redesigned(Tx tx, Table table) {

        Waits.of(tx).wakeAll(null);
    }
}
