package interco.connector;

import static java.util.Objects.requireNonNull;

import interco.base.Refusal;
import java.time.Duration;
import java.util.function.Supplier;

/** An outside system could not be used, in words for an admin. It has no cause, which could hold a secret or pass for trouble with Interco's own database. */
public final class Unreachable extends RuntimeException {
    private final Duration pause;

    public Unreachable(String words, Duration pause) {
        super(words, null, false, false);
        this.pause = pause;
    }

    public String words() {
        return requireNonNull(getMessage());
    }

    /** How long it has asked to be left alone. */
    public Duration pause() {
        return pause;
    }

    /** For someone who is waiting for the answer. */
    public static <T> T asRefusal(Supplier<T> work) {
        try {
            return work.get();
        } catch (Unreachable e) {
            throw new Refusal(Refusal.Kind.INVALID, e.words());
        }
    }
}
