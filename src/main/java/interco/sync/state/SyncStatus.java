package interco.sync.state;

import interco.connector.ConnectorSetup;
import interco.data.table.Table;
import interco.db.Tx;
import interco.intake.held.Held;
import java.time.Duration;
import java.util.List;

/**
 * How a sync stands. Every page, the map and the API take it from here.
 *
 * @param removals how many wait behind the brake
 */
public record SyncStatus(Sync sync, ConnectorSetup connector, Table table, State state, long held, long removals) {
    /** A poll that is this late shows that no worker is at it. */
    private static final Duration LATE = Duration.ofMinutes(5);

    /** The first that holds. */
    public enum State {
        PAUSED,
        UNREACHABLE,
        STOPPED,
        NEEDS_ATTENTION,
        BEHIND,
        UP_TO_DATE
    }

    public static List<SyncStatus> all(Tx tx) {
        return Sync.all(tx).stream().map(sync -> of(tx, sync)).toList();
    }

    public static SyncStatus of(Tx tx, Sync sync) {
        long held = Held.count(tx, sync.id());
        State state = sync.isPaused()
                ? State.PAUSED
                : sync.trouble() == Sync.Trouble.UNREACHABLE
                        ? State.UNREACHABLE
                        : sync.trouble() == Sync.Trouble.STOPPED
                                ? State.STOPPED
                                : held > 0 || sync.trouble() != null
                                        ? State.NEEDS_ATTENTION
                                        : isBehind(tx, sync) ? State.BEHIND : State.UP_TO_DATE;
        return new SyncStatus(
                sync,
                ConnectorSetup.byId(tx, sync.connectorId()),
                sync.table(tx),
                state,
                held,
                state == State.STOPPED ? new Baselines(tx, sync.id()).count(Baseline.Removal.WAITING) : 0);
    }

    public static boolean isBehind(Tx tx, Sync sync) {
        return sync.progress() != null
                || sync.isFullAsked()
                || sync.nextPoll().plus(LATE).isBefore(tx.now())
                || hasLeftovers(tx, sync)
                || PickedFile.all(tx, sync.id()).stream()
                        .anyMatch(file -> file.state().isOpen());
    }

    /** Whether there is work that needs no look at the outside system to be known. */
    public static boolean hasLeftovers(Tx tx, Sync sync) {
        return sync.retriesAsked() > sync.retriesDone()
                || !sync.nextBatches(tx, Long.MAX_VALUE, 1).isEmpty()
                || tx.query("""
                        select exists (select from sync_sending where company_id = :company and sync_id = :sync)
                            or exists (select from sync_line where company_id = :company and sync_id = :sync)
                            or exists (select from sync_baseline where company_id = :company and sync_id = :sync and removal in ('suspected', 'waiting', 'confirmed'))""").bind("sync", sync.id()).mapTo(Boolean.class).one();
    }
}
