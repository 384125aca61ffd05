package interco.db;

import java.sql.SQLException;

/** Has the database check how many rows a statement changes. So nothing need wait for its count, not even the commit. */
public final class Exactly {
    /** As {@code unexpected_count()} raises it. */
    private static final String STATE = "IC001";

    private Exactly() {}

    /** A statement that fails its transaction unless the update changes {@code :rows} rows. */
    public static String rows(String update) {
        return "with changed as (%s returning 1) select case when count(*) <> :rows then unexpected_count() end from changed"
                .formatted(update);
    }

    /** Whether a failure is that of such a statement. */
    public static boolean missed(RuntimeException failure) {
        return failure.getCause() instanceof SQLException cause && STATE.equals(cause.getSQLState());
    }
}
