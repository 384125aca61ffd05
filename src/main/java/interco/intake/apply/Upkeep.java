package interco.intake.apply;

import interco.data.table.Table;
import interco.data.write.Revision;
import interco.data.write.Writer;
import interco.db.Tx;
import interco.intake.held.Waits;
import java.util.List;

/** Keeps the indexes for matching in step with every write, and wakes the held offers that it may release. */
public final class Upkeep implements Writer.Follower {
    @Override
    public void stored(Tx tx, Table table, List<Revision> revisions) {
        MatchIndexes.of(tx).follow(table, revisions);
        if (Waits.of(tx).any()) {
            Waits.of(tx).wake(Causes.touchedBy(tx, table, revisions));
        }
    }

    @Override
    public void redesigned(Tx tx, Table table) {
        MatchIndexes.of(tx).dropOutdated(table);
        Waits.of(tx).wakeAll(null);
    }
}
