package interco.agreement.compare;

import interco.broker.AgreementCalls;
import interco.broker.Protocol;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What a subscriber has found in one range. */
final class RangeTally {
    /** All other kinds are bounded by what the publisher has in the range. */
    private static final int MOST_EXTRA_LISTED = 1000;

    /** Where digests are compared, more than this can't be what the publisher has, so there is no need to keep them. */
    private static final int MOST_LISTED = 5000;

    private final List<AgreementCalls.Mismatch> mismatches = new ArrayList<>();
    private long equal;
    private long extra;
    private boolean open;

    void equal() {
        equal++;
    }

    void add(UUID id, AgreementCalls.Standing standing, Protocol.@Nullable RecordStatus reason) {
        open |= mismatches.size() >= MOST_LISTED;
        if (!open && (standing != AgreementCalls.Standing.EXTRA || ++extra <= MOST_EXTRA_LISTED)) {
            mismatches.add(new AgreementCalls.Mismatch(id, standing, reason));
        }
    }

    /** Its digests tell nothing, or differ. */
    void leaveOpen() {
        open = true;
    }

    AgreementCalls.RangeResult result() {
        return open
                ? AgreementCalls.RangeResult.OPEN
                : new AgreementCalls.RangeResult(true, equal, mismatches, Math.max(0, extra - MOST_EXTRA_LISTED));
    }
}
