package interco.intake.held;

import static java.util.Objects.requireNonNull;

import interco.data.record.DataRecord;
import interco.data.record.Provenance;
import interco.data.record.Source;
import interco.data.table.Slots;
import interco.data.table.Table;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A record that its source owns, as a subscription offers it.
 *
 * @param path the tokens of the companies that it came through
 */
public record SuppliedOffer(
        long source,
        long tableId,
        UUID origin,
        String path,
        long changedAt,
        long named,
        Map<Integer, @Nullable String> values,
        @Nullable String problem,
        @Nullable Decision decision)
        implements RecordOffer {

    /** The offer that made a supplied record what it is. */
    public static SuppliedOffer behind(Table table, DataRecord record, Source source) {
        Provenance provenance = requireNonNull(record.provenance());
        Map<Integer, @Nullable String> values = new Slots();
        source.rulesFor(table).keySet().forEach(slot -> values.put(slot, record.offered(slot)));
        return new SuppliedOffer(
                source.id(),
                table.id(),
                provenance.origin(),
                provenance.path(),
                record.changedAt(),
                provenance.named(),
                values,
                null,
                null);
    }

    public SuppliedOffer with(@Nullable Decision newDecision) {
        return new SuppliedOffer(source, tableId, origin, path, changedAt, named, values, problem, newDecision);
    }

    @Override
    public SuppliedOffer after(RecordOffer held) {
        return decision == null ? with(held.decision()) : this;
    }

    /** Whether a record was last sent these values. Local edits don't count, so the answer tells nothing of them. */
    public boolean agreesWith(Table table, DataRecord record, Source by) {
        return table.fields().stream()
                .filter(field -> values.containsKey(field.slot())
                        && by.rulesFor(table).get(field.slot()) != Source.LocalEdits.FREE)
                .allMatch(
                        field -> field.read(record.offered(field.slot())).equals(field.read(values.get(field.slot()))));
    }
}
