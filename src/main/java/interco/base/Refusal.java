package interco.base;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A request that Interco declines, in words for whoever made it. Throwing one rolls the transaction back. */
public final class Refusal extends RuntimeException {
    public enum Kind {
        UNREADABLE(400),
        UNAUTHENTICATED(401),
        FORBIDDEN(403),
        NOT_FOUND(404),
        WRONG_METHOD(405),
        CONFLICT(409),
        GONE(410),
        STALE(412),
        TOO_LARGE(413),
        INVALID(422),
        TOO_FAST(429),
        BROKEN(500),
        UNAVAILABLE(503);

        private final int status;

        Kind(int status) {
            this.status = status;
        }

        public int status() {
            return status;
        }
    }

    private final Kind kind;
    private final transient List<Fault> faults;
    private transient List<?> doubts = List.of();

    public Refusal(Kind kind, String detail, List<Fault> faults) {
        this(kind, detail, faults, null);
    }

    public Refusal(Kind kind, String detail, List<Fault> faults, @Nullable Throwable cause) {
        super(detail, cause, false, false);
        this.kind = kind;
        this.faults = List.copyOf(faults);
    }

    public Refusal(Kind kind, String detail) {
        this(kind, detail, List.of());
    }

    public static Refusal invalid(String field, String detail) {
        return new Refusal(Kind.INVALID, detail, List.of(Fault.at(field, detail)));
    }

    public static Refusal conflict(String detail) {
        return new Refusal(Kind.CONFLICT, detail);
    }

    public static Refusal notFound(String what, String name) {
        return new Refusal(Kind.NOT_FOUND, "There is no %s %s.".formatted(what, Text.quote(name)));
    }

    public Kind kind() {
        return kind;
    }

    public String detail() {
        return requireNonNull(getMessage());
    }

    public List<Fault> faults() {
        return faults;
    }

    /** Adds what the caller can answer in order to get through, for the reply's member of that name. */
    public Refusal withDoubts(List<?> raised) {
        doubts = List.copyOf(raised);
        return this;
    }

    public List<?> doubts() {
        return doubts;
    }
}
