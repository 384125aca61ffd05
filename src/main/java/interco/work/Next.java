package interco.work;

import interco.db.Tx;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** What a job wants after a step. Its {@code tidying} is a rest of the step that nobody waits for, so other jobs may go first. */
public record Next(
        @Nullable Duration delay, boolean failed, @Nullable Runnable tidying) {
    public static final Next DONE = new Next(null, false, null);
    /** There is more to do, once others have had their turn. */
    public static final Next AGAIN = new Next(Duration.ZERO, false, null);
    /** The step failed for a reason that may pass. */
    public static final Next RETRY = new Next(null, true, null);

    /** As {@link #RETRY}, but no sooner than this. */
    public static Next retryAfter(Duration pause) {
        return new Next(pause, true, null);
    }

    public static Next doneAfter(Runnable tidying) {
        return new Next(null, false, tidying);
    }

    public static Next in(Duration delay) {
        return new Next(delay, false, null);
    }

    /** One step of one kind of job. */
    public interface Step {
        Next run(int company, long subject);
    }

    /** A step that can make use of a {@linkplain Job#request(Tx, Object) brief}, and do without. */
    public interface BriefedStep<B> {
        Next run(int company, long subject, @Nullable B brief);
    }
}
