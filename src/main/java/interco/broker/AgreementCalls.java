package interco.broker;

import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What a publisher and a subscriber say to each other in a check. The subscriber's part is counts, reason codes and the publisher's own ids. */
@SuppressWarnings("ArrayRecordComponent") // Bodies are large, and never compared.
public final class AgreementCalls {
    public record TableName(String topic, String table) {}

    /** How soon a subscriber takes what is published. */
    public enum Pace {
        /** When it is notified, or every few minutes. */
        PROMPT,
        SCHEDULED,
        MANUAL,
        PAUSED,
        STOPPED
    }

    /**
     * How the outside systems stood, into which a subscriber writes a table.
     *
     * @param checkedAt of the oldest comparison, or null if one was never compared
     * @param stalled whether a sync that is paused or has stopped has changes waiting
     */
    public record Erp(
            @Nullable Instant checkedAt, long missing, long extra, long different, long held, boolean stalled) {
        public boolean differs() {
            return missing + extra + different + held > 0;
        }
    }

    /** A subscriber's own subscribers, as of its last check of them. {@code checkedAt} is of the oldest. */
    public record Onward(@Nullable Instant checkedAt, long agrees, long differs, long unknown) {}

    /** {@code local} counts the subscriber's own records in the table. */
    public record TableStatus(
            boolean taken,
            Pace pace,
            long local,
            @Nullable Erp erp,
            @Nullable Onward onward) {}

    /** The ids from one up to another, which is left out, or to the end. It has digests unless the request has a body. */
    public record IdRange(UUID from, @Nullable UUID until, byte @Nullable [] digests) {}

    /** The ranges rise, and don't overlap. The body has every entry that is due in them. */
    public record Question(
            String topic,
            String table,
            List<String> fields,
            List<IdRange> ranges,
            String serialization,
            byte @Nullable [] body) {}

    /** How a record stands, unless it is equal. */
    public enum Standing {
        MISSING,
        EXTRA,
        DIFFERENT,
        HELD,
        OVERRIDDEN
    }

    /** The reason is for one that is held, or that comes by another way. */
    public record Mismatch(UUID id, Standing standing, Protocol.@Nullable RecordStatus reason) {}

    /** A range that is not {@code settled} must be looked at more closely. {@code moreExtra} counts those that are not listed. */
    public record RangeResult(boolean settled, long equal, List<Mismatch> mismatches, long moreExtra) {
        public static final RangeResult OPEN = new RangeResult(false, 0, List.of(), 0);
    }

    /** A result for each range, and the last message that had been processed when they were read. */
    public record Answer(long processed, List<RangeResult> results) {}

    private AgreementCalls() {}
}
