package interco.sync.run;

import interco.data.record.DataRecord;
import interco.intake.held.Held;
import interco.intake.held.Hold;
import interco.sync.state.Baseline;
import interco.sync.state.Theirs;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * All that is known of one record: here, there, and as it was. The baseline may be that of a predecessor on either side.
 *
 * @param fresh whether theirs was read just now, rather than listed a while ago
 * @param rival the key of another of our records, which is linked with theirs of this key
 */
record Case(
        @Nullable Baseline baseline,
        @Nullable DataRecord record,
        @Nullable Theirs theirs,
        boolean fresh,
        @Nullable String rival,
        List<Held> held) {
    @Nullable
    UUID recordId() {
        return record != null ? record.id() : baseline != null ? baseline.recordId() : null;
    }

    @Nullable
    String theirId() {
        return theirs != null ? theirs.id() : baseline != null ? baseline.theirId() : null;
    }

    boolean isIgnored() {
        return held.stream()
                .anyMatch(one ->
                        one.reason() == Hold.Reason.IGNORED && one.offer().decision() == null);
    }

    boolean isHeldAs(Hold.Reason reason) {
        return held.stream().anyMatch(one -> one.reason() == reason);
    }
}
