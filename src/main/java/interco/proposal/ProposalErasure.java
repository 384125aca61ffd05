package interco.proposal;

import interco.base.Refusal;
import interco.data.log.Change;
import interco.data.proposal.ProposedChanges;
import interco.data.write.Erasure;
import interco.db.Tx;
import java.util.List;
import java.util.Objects;
import java.util.UUID;

/** Takes erased records out of proposals. One that is open is then no longer what was proposed. */
public final class ProposalErasure {
    private ProposalErasure() {}

    public static void clear(Tx tx, List<Erasure> erasures) {
        for (Erasure erasure : erasures) {
            if (erasure.recordId() != null) {
                // One that was to create the record had another id for it.
                tx.query("""
                        select id from proposal p where company_id = :company and :table = any (tables) and created_at <= :at
                            and exists (select from proposal_batch where company_id = :company and proposal_id = p.id)""")
                        .bind("table", erasure.tableId())
                        .bind("at", erasure.at())
                        .mapTo(UUID.class)
                        .list()
                        .forEach(id -> clear(tx, id, erasure));
            }
        }
    }

    private static void clear(Tx tx, UUID proposal, Erasure erasure) {
        if (new ProposedChanges(tx, proposal)
                .blank(line -> line.change().id().equals(erasure.recordId())
                        || (line.change().event() == Change.Event.CREATED
                                && Objects.equals(line.table().id(), erasure.tableId())
                                && erasure.keys().contains(line.key())))) {
            Applying.markOutdated(
                    tx, proposal.toString(), Refusal.conflict("A record that it changes has been erased."));
        }
    }
}
