package interco.endpoint;

import static java.util.Objects.requireNonNull;

import interco.base.Refusal;
import interco.data.log.ChangeLog;
import interco.data.table.Catalog;
import interco.data.table.Table;
import interco.db.Tx;
import interco.delivery.Push;
import interco.delivery.PushState;
import interco.delivery.PushTarget;
import interco.delivery.PushTargets;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** An outside system that is sent the changes of some tables. Its id is that of its push target; the schema explains the columns. */
public record Endpoint(
        long id,
        String code,
        EndpointSpec spec,
        long logPosition,
        List<String> loadTables,
        @Nullable UUID loadAfter) {
    /** {@code waiting} counts the calls that are ready, and its tables' changes that are still in the log, before any filter. */
    public record Status(Endpoint endpoint, PushTarget target, PushState state, long waiting, long setAside) {}

    public String name() {
        return requireNonNull(spec.name());
    }

    public PushTargets.Named named() {
        return new PushTargets.Named(id, "The endpoint " + name());
    }

    public List<Table> tables(Tx tx) {
        return requireNonNull(spec.tables()).stream().map(Catalog.of(tx)::get).toList();
    }

    List<Long> nextBatches(Tx tx, long upTo, int limit) {
        return ChangeLog.numbers(tx, tables(tx).stream().map(Table::id).toList(), logPosition, upTo, limit);
    }

    public Status status(Tx tx) {
        PushTarget target = PushTarget.get(tx, id);
        long waiting = Push.countWaiting(tx, id)
                + ChangeLog.countAfter(tx, tables(tx).stream().map(Table::id).toList(), logPosition);
        long setAside = Push.countSetAside(tx, id);
        return new Status(
                this, target, PushState.of(target, waiting > 0 || !loadTables.isEmpty(), setAside), waiting, setAside);
    }

    public static List<Endpoint> all(Tx tx) {
        return tx.query("select * from endpoint where company_id = :company order by code")
                .mapTo(Endpoint.class)
                .list();
    }

    public static Optional<Endpoint> find(Tx tx, String code) {
        return tx.query("select * from endpoint where company_id = :company and code = :code")
                .bind("code", code)
                .mapTo(Endpoint.class)
                .findOne();
    }

    public static Endpoint get(Tx tx, String code) {
        return find(tx, code).orElseThrow(() -> Refusal.notFound("endpoint", code));
    }

    static Endpoint byId(Tx tx, long id) {
        return tx.query("select * from endpoint where company_id = :company and id = :id")
                .bind("id", id)
                .mapTo(Endpoint.class)
                .one();
    }

    /** The first batch of the change log that some endpoint has yet to be sent. */
    public static long firstUnsent(Tx tx) {
        return all(tx).stream()
                .flatMap(endpoint -> ChangeLog.numbers(
                        tx,
                        endpoint.tables(tx).stream().map(Table::id).toList(),
                        endpoint.logPosition(),
                        Long.MAX_VALUE,
                        1)
                        .stream())
                .min(Long::compare)
                .orElse(Long.MAX_VALUE);
    }
}
