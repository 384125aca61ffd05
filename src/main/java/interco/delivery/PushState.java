package interco.delivery;

/** Where a target stands: the first of these that holds. */
public enum PushState {
    PAUSED,
    DISABLED,
    FAILING,
    BEHIND,
    UP_TO_DATE;

    public static PushState of(PushTarget target, boolean backlog) {
        return target.paused()
                ? PAUSED
                : target.disabled() ? DISABLED : target.problem() != null ? FAILING : backlog ? BEHIND : UP_TO_DATE;
    }
}
