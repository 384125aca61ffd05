package interco.data.proposal;

import interco.base.Ids;
import interco.base.Json;
import interco.data.log.Author;
import interco.data.log.Change;
import interco.data.log.Revision;
import interco.data.table.Catalog;
import interco.db.ArrayArgument;
import interco.db.Tx;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;

/** The proposals of sources and syncs. Each stands for one held offer, which has at most one that is pending. */
public final class OfferProposals {
    private OfferProposals() {}

    /** Tells whether it is pending, which it is not if just this change has been rejected. */
    public static boolean propose(Tx tx, long source, UUID origin, Author author, Revision revision) {
        Change change = Change.proposing(revision);
        String digest = Ids.hash(Json.write(List.of(
                change.event(),
                change.event() == Change.Event.UPDATED
                        ? List.of(change.values().only(change.replaced().keySet()), new TreeMap<>(change.replaced()))
                        : change.values())));
        Proposal same = tx.query(
                        "select * from proposal where company_id = :company and source_id = :source and origin = :origin order by id desc limit 1")
                .bind("source", source)
                .bind("origin", origin)
                .mapTo(Proposal.class)
                .findOne()
                .filter(last ->
                        digest.equals(last.digest()) && (last.isOpen() || last.state() == Proposal.State.REJECTED))
                .orElse(null);
        if (same == null) {
            end(tx, List.of(Map.entry(source, origin)));
            NewProposal.by(tx, author)
                    .forOffer(source, origin, digest)
                    .add(revision.table().id(), List.of(change))
                    .finish(true);
        }
        return same == null || same.isOpen();
    }

    /** For offers, each a source and an origin, that no longer wait for approval. What was rejected can then be proposed anew. */
    public static void cancel(Tx tx, List<Map.Entry<Long, UUID>> offers) {
        if (!offers.isEmpty()
                && (Catalog.of(tx).all().stream()
                                .anyMatch(table -> table.control().hasApproval())
                        || Proposal.anyOpen(tx))) {
            end(tx, offers);
        }
    }

    private static void end(Tx tx, List<Map.Entry<Long, UUID>> offers) {
        tx.update("""
                update proposal set digest = null,
                    state = case state when 'pending' then 'cancelled' else state end,
                    problem = case state when 'pending' then 'A later change has taken its place.' else problem end,
                    decided_at = coalesce(decided_at, :now)
                where company_id = :company and state in ('pending', 'rejected') and digest is not null and id = any (array(
                    select p.id from unnest(:sources, :origins) as offer (source_id, origin), lateral (
                        select id from proposal where company_id = :company and source_id = offer.source_id and origin = offer.origin order by id desc limit 1) p))""")
                .bind("sources", ArrayArgument.ofNumbers(offers, Map.Entry::getKey))
                .bind("origins", ArrayArgument.ofIds(offers, Map.Entry::getValue))
                .execute();
    }
}
