package interco.limit;

import static java.util.Objects.requireNonNull;

import interco.base.Refusal;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An activity can't go on for now. Unlike a refusal it says nothing of what was asked, so a job simply tries again. */
public final class Busy extends RuntimeException {
    private final Refusal.Kind kind;

    Busy(Refusal.Kind kind, String detail, @Nullable Throwable cause) {
        super(detail, cause, true, false);
        this.kind = kind;
    }

    public static Busy because(String detail) {
        return new Busy(Refusal.Kind.UNAVAILABLE, detail, null);
    }

    public static Optional<Busy> within(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .filter(Busy.class::isInstance)
                .map(Busy.class::cast)
                .findFirst();
    }

    public Refusal refusal() {
        return new Refusal(kind, requireNonNull(getMessage()));
    }
}
