package interco.delivery;

/** Where a target stands: the first of these that holds. */
public enum PushState {
    PAUSED,
    DISABLED,
    FAILING,
    BEHIND,
    /** Nothing waits, but some were set aside and have not been sent since. */
    INCOMPLETE,
    UP_TO_DATE;

    public static PushState of(PushTarget target, boolean backlog, long setAside) {
        return target.paused()
                ? PAUSED
                : target.disabled()
                        ? DISABLED
                        : target.problem() != null
                                ? FAILING
                                : backlog ? BEHIND : setAside > 0 ? INCOMPLETE : UP_TO_DATE;
    }
}
