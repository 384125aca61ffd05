package interco.sync.run;

import static java.util.stream.Collectors.toSet;

import interco.data.table.Catalog;
import interco.data.table.Table;
import interco.db.Tx;
import interco.intake.held.Held;
import interco.sync.state.Sync;
import java.util.List;
import java.util.Set;

/** What is referred to goes first: a sync waits for its connector's syncs of the tables that its own refers to. */
final class Order {
    /** The run must wait. The sync that it waits for wakes it. */
    static final class NotYet extends RuntimeException {
        NotYet() {
            super("", null, false, false);
        }
    }

    private Order() {}

    /** Tables that refer to each other in a circle go in the catalog's order. */
    private static List<Sync> before(Tx tx, Sync sync) {
        Catalog catalog = Catalog.of(tx);
        List<Long> order =
                catalog.inReferenceOrder(catalog.all()).stream().map(Table::id).toList();
        Set<Long> referred = catalog.referencesFrom(sync.table(tx)).stream()
                .map(reference -> reference.to().id())
                .filter(id -> order.indexOf(id) < order.indexOf(sync.tableId()))
                .collect(toSet());
        return referred.isEmpty()
                ? List.of()
                : Sync.of(tx, sync.connectorId()).stream()
                        .filter(other -> referred.contains(other.tableId()))
                        .toList();
    }

    /** Whether one of them has yet to load, or to send the changes up to a batch. One that is paused or in trouble is not waited for. */
    static boolean mustWait(Tx tx, Sync sync, long batch) {
        return before(tx, sync).stream()
                .filter(other -> !other.isPaused() && other.trouble() == null)
                .anyMatch(other -> other.isFullAsked()
                        || (sync.direction().writes()
                                && other.direction().writes()
                                && !other.nextBatches(tx, batch, 1).isEmpty()));
    }

    /** Those whose held records may have lacked what this one has written. */
    static List<Sync> referring(Tx tx, Sync sync) {
        Set<Long> tables = Catalog.of(tx).referencesTo(sync.table(tx)).stream()
                .map(reference -> reference.from().id())
                .collect(toSet());
        return Sync.of(tx, sync.connectorId()).stream()
                .filter(other -> other.id() != sync.id()
                        && other.direction().writes()
                        && tables.contains(other.tableId())
                        && Held.count(tx, other.id()) > 0)
                .toList();
    }
}
