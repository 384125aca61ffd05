package interco.limit;

import interco.base.Refusal;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Whoever waits for an activity. What only reads is stopped when they have gone; a change that they have asked for is still made. */
public final class Client {
    private final BooleanSupplier hasGone;
    private volatile boolean watched;
    private volatile boolean gone;
    private @Nullable Runnable stop;

    Client(BooleanSupplier hasGone, boolean watched) {
        this.hasGone = hasGone;
        this.watched = watched;
    }

    synchronized void watch() {
        watched = true;
    }

    synchronized void unwatch() {
        watched = false;
    }

    /** Until the loan is closed, {@code action} stops what is being done for them. */
    public synchronized Activity.Loan stopping(Runnable action) {
        stop = action;
        return this::release;
    }

    /** It waits for a stop that is under way, which could else hit the connection's next user. */
    private synchronized void release() {
        stop = null;
    }

    synchronized void look() {
        gone = gone || (watched && hasGone.getAsBoolean());
        if (gone && stop != null) {
            stop.run();
        }
    }

    boolean isWatched() {
        return watched;
    }

    boolean isGone() {
        return gone;
    }

    public void check() {
        if (gone) {
            throw new Busy(
                    Refusal.Kind.UNAVAILABLE,
                    "The client has closed its connection, so its request was stopped.",
                    null);
        }
    }
}
