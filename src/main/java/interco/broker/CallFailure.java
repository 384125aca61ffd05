package interco.broker;

import static java.util.Objects.requireNonNull;

import interco.base.Refusal;
import interco.broker.spi.Transfer;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A call to a party that gave no answer, or was turned down. */
public final class CallFailure extends RuntimeException {
    public enum Kind {
        /** No reply came, or none that could be read. */
        UNREACHABLE,
        /** The topic is not offered to the caller, or doesn't exist. */
        NOT_OFFERED,
        NOT_LINKED,
        /** A pause or the brake keeps the topic's records from being read. */
        HELD_BACK,
        UNSUPPORTED,
        INVALID;

        /** Whether it is about the link, not about what was asked. */
        public boolean isOfTheLink() {
            return this == UNREACHABLE || this == NOT_LINKED || this == UNSUPPORTED;
        }
    }

    private static final Duration LONGEST_PAUSE = Duration.ofHours(1);
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss 'UTC'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);

    private final Kind kind;

    public CallFailure(Kind kind, String detail, @Nullable Throwable cause) {
        super(detail, cause);
        this.kind = kind;
    }

    public CallFailure(Kind kind, String detail) {
        this(kind, detail, null);
    }

    public Kind kind() {
        return kind;
    }

    public String detail() {
        return requireNonNull(getMessage());
    }

    /** How long the party has asked not to be called. */
    public Duration pause() {
        return getCause() instanceof Transfer.Busy busy
                ? Collections.min(List.of(busy.pause(), LONGEST_PAUSE))
                : Duration.ZERO;
    }

    /** Also says when the pause ends, if the party has asked for one. */
    public CallFailure withNextTry(Instant now) {
        return pause().compareTo(Duration.ZERO) <= 0
                ? this
                : new CallFailure(
                        kind,
                        "%s It asked for a pause, so the next try is at %s."
                                .formatted(detail(), TIME.format(now.plus(pause()))),
                        getCause());
    }

    /** For someone who was waiting on the call. */
    public Refusal refusal() {
        return new Refusal(
                switch (kind) {
                    case NOT_OFFERED -> Refusal.Kind.NOT_FOUND;
                    case NOT_LINKED, HELD_BACK -> Refusal.Kind.CONFLICT;
                    case INVALID -> Refusal.Kind.INVALID;
                    case UNREACHABLE, UNSUPPORTED -> Refusal.Kind.UNAVAILABLE;
                },
                detail(),
                List.of(),
                this);
    }
}
