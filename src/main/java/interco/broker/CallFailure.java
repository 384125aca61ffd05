package interco.broker;

import static java.util.Objects.requireNonNull;

import interco.base.Refusal;
import java.util.List;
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
        INVALID
    }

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
