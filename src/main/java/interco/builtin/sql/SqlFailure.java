package interco.builtin.sql;

import java.io.IOException;
import java.sql.BatchUpdateException;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.util.Set;
import java.util.regex.Pattern;
import org.postgresql.util.PSQLException;

/** What a database's error means. SQL Server's driver gives hardly any SQLSTATE, so there its own numbers tell. */
record SqlFailure(Dialect dialect, SQLException cause) {
    /** The classes of SQLSTATE that are about the connection, the server or the statement. */
    private static final Pattern NOT_THE_ROWS =
            Pattern.compile("(08|0A|25|28|3D|3F|40|42|53|54|55|57|58|70|HYT|XX).*|HY008");

    /** A missing column or table, a permission, a full or read-only database, a lock, and Azure's limits and outages. */
    private static final Set<Integer> SQL_SERVERS_OWN_TROUBLE = Set.of(
            207, 208, 229, 230, 297, 916, 1105, 1205, 1222, 3906, 4060, 9002, 10928, 10929, 40197, 40501, 40544, 40613);

    private static final Set<Integer> SQL_SERVERS_FAILED_CONVERSIONS = Set.of(241, 242, 245, 8114, 8115, 8169);
    private static final int SQL_SERVERS_BROKEN_CONSTRAINT = 547;
    private static final Set<Integer> MARIADBS_MIXED_COLLATIONS = Set.of(1267, 1270, 1271);
    private static final int MARIADBS_MISSING_REFERENCE = 1452;
    private static final int MARIADBS_LOCK_WAIT = 1205;

    /** A batch's own message has its whole statement. */
    static SqlFailure of(Dialect dialect, SQLException e) {
        return new SqlFailure(
                dialect, e instanceof BatchUpdateException && e.getNextException() != null ? e.getNextException() : e);
    }

    private String state() {
        return String.valueOf(cause.getSQLState());
    }

    /** PostgreSQL's row-level security refuses a row with the state of a missing permission. */
    boolean isAboutARow() {
        if (cause instanceof PSQLException own
                && own.getServerErrorMessage() != null
                && "ExecWithCheckOptions".equals(own.getServerErrorMessage().getRoutine())) {
            return true;
        }
        return !(cause instanceof SQLTimeoutException)
                && !NOT_THE_ROWS.matcher(state()).matches()
                && !(dialect == Dialect.MARIADB && cause.getErrorCode() == MARIADBS_LOCK_WAIT)
                && !(dialect == Dialect.SQLSERVER && SQL_SERVERS_OWN_TROUBLE.contains(cause.getErrorCode()));
    }

    boolean isAboutAValue() {
        return state().startsWith("22")
                || (dialect == Dialect.MARIADB && MARIADBS_MIXED_COLLATIONS.contains(cause.getErrorCode()))
                || (dialect == Dialect.SQLSERVER && SQL_SERVERS_FAILED_CONVERSIONS.contains(cause.getErrorCode()));
    }

    boolean isMissingReference() {
        return switch (dialect) {
            case POSTGRESQL -> state().equals("23503");
            case MARIADB -> cause.getErrorCode() == MARIADBS_MISSING_REFERENCE;
            case SQLSERVER -> cause.getErrorCode() == SQL_SERVERS_BROKEN_CONSTRAINT && words().contains("FOREIGN KEY");
        };
    }

    String words() {
        return String.valueOf(cause.getMessage())
                .replaceAll(
                        "^(ERROR: |FATAL: |\\(conn=\\d+\\) )+|(?s)\\s*(ClientConnectionId:|Where: |Position: ).*", "")
                .replaceAll("\\s+", " ");
    }

    /** As the failure of a whole call. */
    IOException whole() {
        return new IOException(
                (state().startsWith("28")
                                ? "It does not accept the sign-in. The password may be wrong or have expired: "
                                : "")
                        + words(),
                cause);
    }
}
