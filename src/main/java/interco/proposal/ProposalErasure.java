package interco.proposal;

import interco.base.Refusal;
import interco.data.proposal.Proposal;
import interco.data.proposal.ProposedChanges;
import interco.data.write.Erasure;
import interco.db.Tx;
import java.util.List;
import java.util.Objects;

/** Takes erased records out of proposals. One that is open is then no longer what was proposed. */
public final class ProposalErasure {
    private ProposalErasure() {}

    public static void clear(Tx tx, List<Erasure> erasures) {
        erasures.stream()
                .map(Erasure::recordId)
                .filter(Objects::nonNull)
                .forEach(record -> Proposal.about(tx, record).forEach(proposal -> {
                    Applying.markOutdated(
                            tx,
                            proposal.id().toString(),
                            Refusal.conflict("A record that it changes has been erased."));
                    new ProposedChanges(tx, proposal.id()).blank(record);
                }));
    }
}
