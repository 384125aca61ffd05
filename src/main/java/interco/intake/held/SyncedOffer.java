package interco.intake.held;

import static java.nio.charset.StandardCharsets.UTF_8;

import interco.broker.spi.RemoteRecord;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A record that a sync holds, with both sides' values in this company's spelling. Only its sync tries it again.
 *
 * @param values the outside system's; none where it lacks the record
 * @param named {@link #DECIDED} until the sync has seen the decision, one of the other marks, or 0
 * @param row for a record from a file, which can't be read a second time
 */
public record SyncedOffer(
        long source,
        long tableId,
        UUID origin,
        long named,
        Map<Integer, @Nullable String> values,
        Map<Integer, @Nullable String> ours,
        @Nullable UUID recordId,
        @Nullable String theirId,
        @Nullable RemoteRecord row,
        @Nullable String formerId,
        @Nullable Decision decision)
        implements RecordOffer {
    public static final long DECIDED = 1;

    /** The system has taken it as a new record, and doesn't show it. */
    public static final long UNSEEN = 2;

    /** What holds it may pass there without any sign here. */
    public static final long PASSING = 3;

    /** For one of our records, or for one of theirs. Neither can be the origin of another source's offer. */
    public static UUID originOf(UUID recordId) {
        return UUID.nameUUIDFromBytes(("ours " + recordId).getBytes(UTF_8));
    }

    public static UUID originOf(String theirId) {
        return UUID.nameUUIDFromBytes(("theirs " + theirId).getBytes(UTF_8));
    }

    public SyncedOffer with(Decision.Kind kind) {
        return new SyncedOffer(
                source,
                tableId,
                origin,
                DECIDED,
                values,
                ours,
                recordId,
                theirId,
                row,
                formerId,
                new Decision(kind, null, null));
    }

    @Override
    public long changedAt() {
        return 0;
    }

    @Override
    public @Nullable String problem() {
        return null;
    }

    @Override
    public SyncedOffer after(RecordOffer held) {
        return this;
    }
}
