package interco.builtin.sql;

import static java.util.Objects.requireNonNull;

import interco.broker.spi.Connector;
import interco.broker.spi.EntityShape;
import interco.broker.spi.Property;
import interco.broker.spi.RecordSystem;
import interco.broker.spi.RemoteRecord;
import interco.broker.spi.Write;
import interco.broker.spi.Written;
import java.io.IOException;
import java.sql.Driver;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One connection to a company's database. Each call is a transaction of its own. */
final class SqlDatabase implements RecordSystem {
    private static final int MOST_LISTED_WITH_KEYS = 200;

    private interface Work<T> {
        T run(java.sql.Connection connection) throws SQLException;
    }

    private final Connector.Context context;
    private final Dialect dialect;
    private java.sql.@Nullable Connection connection;
    private boolean listsWell;

    SqlDatabase(Connector.Context context) {
        this.context = context;
        dialect = Dialect.valueOf(value("dialect").toUpperCase(Locale.ROOT));
    }

    private String value(String name) {
        return requireNonNull(context.values().get(name));
    }

    private java.sql.Connection connection() throws IOException, SQLException {
        if (connection == null) {
            int port = Integer.parseInt(value("port"));
            boolean encrypted = value("tls").equals("verify");
            // The socket asks again. Asking here too gives the refusal in its own words, before any driver looks a name
            // up.
            context.resolve(value("host"), port, encrypted);
            Driver driver = driver();
            java.sql.Connection opened = GuardedSockets.under(
                    context,
                    encrypted,
                    () -> driver.connect(dialect.url(value("host"), port), dialect.properties(context.values())));
            try {
                opened.setAutoCommit(false);
                refuseInterco(opened);
            } catch (IOException | SQLException e) {
                opened.close();
                throw e;
            }
            connection = opened;
        }
        return connection;
    }

    private Driver driver() throws IOException {
        try {
            return Class.forName(dialect.driver, true, context.classes())
                    .asSubclass(Driver.class)
                    .getConstructor()
                    .newInstance();
        } catch (ReflectiveOperationException e) {
            throw new IOException(
                    "This database's driver is not installed. Interco's operator must put MariaDB Connector/J in the plug-in folder.",
                    e);
        }
    }

    /** The guard knows the database's address, but not that of a pooler or a relay in front of it. */
    private void refuseInterco(java.sql.Connection opened) throws IOException, SQLException {
        if (dialect == Dialect.POSTGRESQL) {
            try (Statement statement = opened.createStatement();
                    ResultSet found = statement.executeQuery(
                            "select from pg_class where relname in ('change_counter', 'change_batch', 'inbox_message') having count(distinct relname) = 3")) {
                if (found.next()) {
                    throw new IOException("That is a database of Interco's, which may not be called.");
                }
            }
        }
    }

    private <T> T inTransaction(Work<T> work) throws IOException, SQLException {
        java.sql.Connection open = connection();
        try {
            T result = work.run(open);
            open.commit();
            return result;
        } catch (SQLException e) {
            if (!open.isClosed()) {
                open.rollback();
            }
            throw e;
        }
    }

    private <T> T call(Work<T> work) throws IOException {
        try {
            return inTransaction(work);
        } catch (SQLException e) {
            throw SqlFailure.of(dialect, e).whole();
        }
    }

    @Override
    public void test() throws IOException {
        call(java.sql.Connection::getCatalog);
    }

    @Override
    public List<EntityShape> entities() throws IOException {
        return call(open -> new SqlCatalog(dialect, open).entities(MOST_LISTED_WITH_KEYS));
    }

    @Override
    public List<EntityShape> describe(Collection<String> names) throws IOException {
        return call(open -> new SqlCatalog(dialect, open).describe(names));
    }

    @Override
    public void list(Selection selection, Predicate<List<RemoteRecord>> reader) throws IOException {
        call(open -> {
            new SqlTable(dialect, open, selection).list(reader);
            return true;
        });
    }

    @Override
    public void listAfter(Selection selection, Property cursor, String after, Predicate<List<RemoteRecord>> reader)
            throws IOException {
        call(open -> {
            new SqlTable(dialect, open, selection).listAfter(cursor, after, reader);
            return true;
        });
    }

    /** A value that its column can't hold fails the whole search, and is no row's. */
    @Override
    public List<RemoteRecord> find(Selection selection, List<Property> by, List<List<@Nullable String>> values)
            throws IOException {
        try {
            return inTransaction(open -> new SqlTable(dialect, open, selection).find(by, values, false));
        } catch (SQLException e) {
            SqlFailure failure = SqlFailure.of(dialect, e);
            if (!failure.isAboutAValue()) {
                throw failure.whole();
            }
            if (values.size() == 1) {
                // A view may fail over its own values, and then its rows must not count as gone.
                if (!listsWell) {
                    list(selection, page -> true);
                    listsWell = true;
                }
                return List.of();
            }
            List<RemoteRecord> found = new ArrayList<>(find(selection, by, values.subList(0, values.size() / 2)));
            found.addAll(find(selection, by, values.subList(values.size() / 2, values.size())));
            return found;
        }
    }

    /** All in one transaction. If a row is refused, each half is tried by itself, until that row stands alone. */
    @Override
    public List<Written> write(Selection selection, List<Write> writes) throws IOException {
        try {
            return inTransaction(open -> new SqlTable(dialect, open, selection).write(writes));
        } catch (SQLException e) {
            SqlFailure failure = SqlFailure.of(dialect, e);
            if (connection == null || !failure.isAboutARow()) {
                throw failure.whole();
            }
            if (writes.size() == 1) {
                return List.of(
                        failure.isMissingReference() && !(writes.get(0) instanceof Write.Delete)
                                ? new Written.MissingReference(failure.words())
                                : new Written.Refused(failure.words()));
            }
            List<Written> written = new ArrayList<>(write(selection, writes.subList(0, writes.size() / 2)));
            written.addAll(write(selection, writes.subList(writes.size() / 2, writes.size())));
            return written;
        }
    }

    @Override
    public void close() {
        try {
            if (connection != null) {
                connection.close();
            }
        } catch (SQLException e) {
            // All that mattered has been committed.
        }
    }
}
