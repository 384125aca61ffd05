package interco.data.proposal;

import java.util.UUID;

/** Ends an operation whose change is not made, but stored as a proposal or sent as a request. That is committed by then. */
public final class Deferred extends RuntimeException {
    private final String kind;
    private final UUID id;

    private Deferred(String kind, UUID id) {
        super("It waits as the %s %s.".formatted(kind, id), null, false, false);
        this.kind = kind;
        this.id = id;
    }

    public static Deferred proposal(UUID id) {
        return new Deferred("proposal", id);
    }

    public static Deferred request(UUID id) {
        return new Deferred("request", id);
    }

    /** "proposal" or "request". */
    public String kind() {
        return kind;
    }

    public UUID id() {
        return id;
    }
}
