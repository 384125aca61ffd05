package interco.subscribe;

import interco.broker.Protocol;
import interco.broker.Shape;
import interco.data.record.DataRecord;
import interco.data.record.Scans;
import interco.data.record.Source;
import interco.data.table.Catalog;
import interco.db.Tx;
import interco.intake.mapping.Mapping;
import interco.party.Party;
import java.util.List;

/** Counts what a subscriber would lose if its publisher allowed fewer local edits. */
public final class Overrides {
    private Overrides() {}

    public static Protocol.OverrideCount count(Tx tx, Party party, Protocol.OverrideQuestion question) {
        long[] overrides = {0};
        long freeFields = 0;
        Subscription subscription = Subscription.to(tx, party, question.topic()).orElse(null);
        if (subscription == null) {
            return new Protocol.OverrideCount(0, 0);
        }
        Shape asked = new Shape("", "", List.of(), question.governed());
        for (Mapping.TableMap map : subscription.mapping().tables()) {
            List<Mapping.FieldMap> ending = map.fields().stream()
                    .filter(field -> field.localEdits().compareTo(asked.mostFor(map.source(), field.source())) > 0)
                    .toList();
            freeFields += ending.stream()
                    .filter(field -> field.localEdits() == Source.LocalEdits.FREE)
                    .count();
            if (!ending.isEmpty()) {
                Scans.deviating(
                        tx,
                        Catalog.of(tx).find(map.tableId()).orElseThrow(),
                        subscription.id(),
                        page -> page.stream()
                                .filter(DataRecord::isActive)
                                .forEach(record -> overrides[0] += ending.stream()
                                        .filter(field -> record.pins().contains(field.slot()))
                                        .count()));
            }
        }
        return new Protocol.OverrideCount(overrides[0], freeFields);
    }
}
