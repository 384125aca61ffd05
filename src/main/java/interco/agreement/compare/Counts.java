package interco.agreement.compare;

import interco.broker.AgreementCalls;

/** Each record that is due counts once, as one of the first kinds or as equal. {@code inFlight} counts those again that a change on its way explains. */
public record Counts(long equal, long missing, long extra, long different, long held, long overridden, long inFlight) {
    public static final Counts NONE = new Counts(0, 0, 0, 0, 0, 0, 0);

    public long of(AgreementCalls.Standing standing) {
        return switch (standing) {
            case MISSING -> missing;
            case EXTRA -> extra;
            case DIFFERENT -> different;
            case HELD -> held;
            case OVERRIDDEN -> overridden;
        };
    }

    public long realDifferences() {
        return missing + extra + different + held - inFlight;
    }
}
