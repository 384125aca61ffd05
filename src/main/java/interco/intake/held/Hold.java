package interco.intake.held;

import interco.data.record.DataRecord;
import java.util.List;
import java.util.UUID;

/**
 * Why an offer supplies no record for now.
 *
 * @param candidates the company's records that it might be
 */
public record Hold(Reason reason, String detail, List<UUID> candidates) {
    public static final String AWAITS_APPROVAL = "its change needs approval, and waits under Proposals";
    public static final String WAS_DECLINED = "its change was rejected, and is proposed anew when it changes again";

    public enum Reason {
        INVALID,
        MISSING_REFERENCE,
        MATCH,
        AMBIGUOUS,
        OTHER_SOURCE,
        /** The same record comes by another way, and this offer waits to take over. */
        STANDBY,
        /** The record was just deleted at its origin, and this offer is most likely still on its way out. */
        ECHO,
        IGNORED,
        /** An outside system does not take it. */
        REJECTED,
        /** It was changed in an outside system, where it is not to be. */
        DRIFT,
        /** It was changed both here and in an outside system. */
        CONFLICT,
        /** It needs approval, and has a proposal. */
        PROPOSED,
        /** Its proposal was rejected. */
        DECLINED;

        public boolean isListed() {
            return this != STANDBY && this != ECHO && this != IGNORED;
        }

        public boolean needsDecision() {
            return this == MATCH || this == AMBIGUOUS || this == IGNORED;
        }
    }

    public Hold(Reason reason, String detail) {
        this(reason, detail, List.of());
    }

    /** Whether the local record that has the offer's key may well be some other thing than the offer. */
    public boolean castsDoubtOn(DataRecord holder) {
        return reason == Reason.AMBIGUOUS || (reason.needsDecision() && !candidates.equals(List.of(holder.id())));
    }
}
