package interco.base;

/** A reason why the server can't start, fit to print as one line. */
public final class StartFailure extends RuntimeException {
    public StartFailure(String reason) {
        super(reason);
    }

    public StartFailure(String reason, Throwable cause) {
        super(reason, cause);
    }
}
