package interco.intake.held;

import interco.base.Json;
import interco.base.Text;
import interco.data.proposal.OfferProposals;
import interco.data.write.Erasure;
import interco.db.Tx;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jdbi.v3.core.statement.PreparedBatch;
import org.jdbi.v3.core.statement.Query;

/** Stores and removes held records. */
public final class HeldRows {
    private HeldRows() {}

    public static void save(Tx tx, List<Held.Wanted> wanted) {
        if (wanted.isEmpty()) {
            return;
        }
        PreparedBatch batch = tx.batch("""
                insert into held (company_id, id, table_id, origin, source_id, key, reason, listed, detail, candidates, named, offer, since)
                values (:company, :id, :table, :origin, :source, :key, :reason, :listed, :detail, :candidates, :named, :offer, :now)
                on conflict (company_id, table_id, origin, source_id) where origin is not null do update
                    set key = excluded.key, reason = excluded.reason, listed = excluded.listed, detail = excluded.detail,
                        candidates = excluded.candidates, named = excluded.named, offer = excluded.offer, blocked = false, look_at = null""");
        for (Held.Wanted one : wanted) {
            batch.bind("company", tx.company())
                    .bind("now", tx.now())
                    .bind("id", one.id())
                    .bind("table", one.offer().tableId())
                    .bind("origin", one.offer().origin())
                    .bind("source", one.offer().source())
                    .bind("key", one.key())
                    .bind("reason", Text.word(one.hold().reason()))
                    .bind("listed", one.hold().reason().isListed())
                    .bind("detail", one.hold().detail())
                    .bindArray("candidates", UUID.class, one.hold().candidates())
                    .bind("named", one.offer().named())
                    .bind("offer", Json.write(one.offer()))
                    .add();
        }
        batch.execute();
        OfferProposals.cancel(
                tx,
                wanted.stream()
                        .filter(one -> one.hold().reason() != Hold.Reason.PROPOSED
                                && one.hold().reason() != Hold.Reason.DECLINED)
                        .map(one -> Map.entry(one.offer().source(), one.offer().origin()))
                        .toList());
    }

    /** For one whose proposal has been rejected. */
    public static void decline(Tx tx, long source, long table, UUID origin) {
        tx.update("""
                update held set reason = 'declined', detail = replace(detail, :waits, :declined)
                where company_id = :company and table_id = :table and origin = :origin and source_id = :source and reason = 'proposed'""")
                .bind("waits", Hold.AWAITS_APPROVAL)
                .bind("declined", Hold.WAS_DECLINED)
                .bind("table", table)
                .bind("origin", origin)
                .bind("source", source)
                .execute();
    }

    /** What has waited for a held offer, or for its approval, no longer does. */
    private static void delete(Tx tx, String which, UnaryOperator<Query> arguments) {
        record Gone(UUID id, long sourceId, UUID origin) {}
        List<Gone> gone = arguments
                .apply(tx.query("delete from held where %s returning id, source_id, origin".formatted(which)))
                .mapTo(Gone.class)
                .list();
        Waits.of(tx).end(gone.stream().map(Gone::id).toList());
        OfferProposals.cancel(
                tx,
                gone.stream().map(one -> Map.entry(one.sourceId, one.origin)).toList());
    }

    public static void remove(Tx tx, List<UUID> ids) {
        if (!ids.isEmpty()) {
            delete(tx, """
                    ctid = any (array(
                        select h.ctid from unnest(:ids) as gone (id), lateral (
                            select ctid from held where company_id = :company and id = gone.id limit 1) h))""", query -> query.bindArray("ids", UUID.class, ids));
        }
    }

    /** Removes the offers of an erased record that were held by then. */
    public static void removeErased(Tx tx, Erasure erasure) {
        Long table = erasure.tableId();
        if (table != null) {
            remove(
                    tx,
                    Stream.concat(
                                    Held.byOrigins(tx, table, erasure.origins()).stream()
                                            .filter(row -> erasure.atOrigin()),
                                    Held.byKeys(tx, table, erasure.keys()).stream()
                                            .filter(row -> row.offer() instanceof PostedOffer))
                            .filter(row -> !row.since().isAfter(erasure.at()))
                            .map(Held::id)
                            .toList());
        }
    }

    public static void removeUnnamed(Tx tx, long source, long namedBefore) {
        delete(
                tx,
                "company_id = :company and source_id = :source and named < :named",
                query -> query.bind("source", source).bind("named", namedBefore));
    }

    public static void removeOutside(Tx tx, long source, Collection<Long> tables) {
        delete(
                tx,
                "company_id = :company and source_id = :source and table_id <> all (:tables)",
                query -> query.bind("source", source).bindArray("tables", Long.class, tables));
    }
}
