package interco.intake.held;

import static java.util.Objects.requireNonNull;

import interco.data.record.DataRecord;
import interco.data.table.Table;
import java.util.Optional;
import java.util.UUID;

/** A source's last word on one record, mapped to a table's slots but not yet checked. */
public sealed interface Offer permits RecordOffer, Withdrawal {
    record Id(long source, long tableId, UUID origin) {
        /** Of the offer that supplies a record, if one does. */
        public static Optional<Id> supplying(Table table, DataRecord record) {
            return Optional.ofNullable(record.isActive() ? record.source() : null)
                    .map(source -> new Id(source, table.id(), requireNonNull(record.offeredAs())));
        }
    }

    long source();

    long tableId();

    /** The record's id where it was made, or for a delivery one that follows from its key. */
    UUID origin();

    long changedAt();

    /** The source's load during or after which it came, or the number of its delivery. */
    long named();

    default Id id() {
        return new Id(source(), tableId(), origin());
    }
}
