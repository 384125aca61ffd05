package interco.sync.remote;

import static java.util.Objects.requireNonNull;

/** A run goes no further until a person has looked. */
public final class Stopped extends RuntimeException {
    public Stopped(String why) {
        super(why, null, false, false);
    }

    public String why() {
        return requireNonNull(getMessage());
    }
}
