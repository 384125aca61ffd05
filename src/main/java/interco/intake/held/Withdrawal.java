package interco.intake.held;

import java.util.UUID;

/**
 * A source no longer offers a record.
 *
 * @param cancelled whether the record was deleted at its origin
 */
public record Withdrawal(long source, long tableId, UUID origin, long changedAt, long named, boolean cancelled)
        implements Offer {
    /** In place of a load, for the withdrawals that end a source. */
    public static final long ENDED = Long.MAX_VALUE;
}
