package interco.web.tables;

import interco.data.proposal.Proposal;
import interco.data.proposal.ProposedChanges;
import interco.data.record.DataRecord;
import interco.data.table.Table;
import interco.db.Tx;
import interco.quality.Quality;
import interco.request.Asking;
import interco.request.Request;
import java.util.List;
import java.util.Optional;

/** What waits for a record, which rules it breaks, and whether its owner can be asked for a change. */
public record RecordControl(
        List<Pending> pending,
        List<Request> requests,
        List<Quality.Offence> offences,
        boolean askable,
        boolean maintains) {
    private static final int MOST_PENDING = 10;

    public record Pending(Proposal proposal, ProposedChanges.Line line) {}

    static RecordControl of(Tx tx, Table table, DataRecord record) {
        Optional<Asking> way = Asking.about(tx, table, record);
        return new RecordControl(
                Proposal.about(tx, record.id()).stream()
                        .filter(Proposal::isOpen)
                        .limit(MOST_PENDING)
                        .flatMap(proposal -> new ProposedChanges(tx, proposal.id())
                                .of(record.id()).map(line -> new Pending(proposal, line)).stream())
                        .toList(),
                Request.openFor(tx, record.id()),
                Quality.of(tx, table, List.of(record)),
                way.filter(one -> !one.fields(true).isEmpty()).isPresent(),
                way.filter(one -> !one.maintained().isEmpty()).isPresent());
    }
}
