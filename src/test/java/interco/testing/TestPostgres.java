package interco.testing;

import interco.db.DatabaseUrl;
import interco.db.EmbeddedPostgres;
import interco.db.StoredTable;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Jdbi;

/**
 * One real PostgreSQL for each of the run's processes, with a new database for whoever asks. With {@code -Dpostgres.url} they share
 * that server instead.
 */
public final class TestPostgres {
    private static final String FORK = System.getProperty("fork", "");
    private static final DatabaseUrl SERVER = Optional.ofNullable(System.getProperty("postgres.url"))
            .map(DatabaseUrl::parse)
            .orElseGet(() -> embedded("test-database"));
    private static final AtomicInteger DATABASES = new AtomicInteger();

    private TestPostgres() {}

    private static final class Other {
        private static final DatabaseUrl SERVER = embedded("test-erps");
    }

    /** A second server, for outside systems: no connector may reach Interco's own. */
    public static DatabaseUrl otherServer() {
        return Other.SERVER;
    }

    private static DatabaseUrl embedded(String folder) {
        EmbeddedPostgres server = EmbeddedPostgres.start(Path.of("target", folder + FORK));
        Runtime.getRuntime().addShutdownHook(new Thread(server::close));
        execute(server.url(), "alter system set fsync = off", "select pg_reload_conf()");
        return server.url();
    }

    /** A superuser's URL of an empty database. */
    public static DatabaseUrl freshDatabase() {
        return freshDatabase(SERVER);
    }

    public static DatabaseUrl freshDatabase(DatabaseUrl server) {
        String name = "interco_test" + FORK + "_" + DATABASES.incrementAndGet();
        execute(server, "drop database if exists " + name, "create database " + name);
        return new DatabaseUrl(
                server.jdbc().replaceFirst("/[^/?]*(\\?.*)?$", "/" + name + "$1"), server.user(), server.password());
    }

    /** An empty database, as a role that row-level security binds. */
    public static DatabaseUrl ownedByAnOrdinaryRole() {
        DatabaseUrl url = freshDatabase();
        execute(
                url,
                "do $$ begin create role ordinary login password 'ordinary'; exception when duplicate_object then null; end $$",
                "grant create on schema public to ordinary");
        return new DatabaseUrl(url.jdbc(), "ordinary", "ordinary");
    }

    /** Every row of every table, as JSON. */
    public static Map<String, List<String>> dump(DatabaseUrl url) {
        return Jdbi.create(url::connect)
                .withHandle(sql -> new TreeMap<>(StoredTable.all(sql).stream()
                        .collect(Collectors.toMap(
                                StoredTable::name,
                                table -> sql.createQuery("select cast(to_json(t) as text) from %s t order by 1"
                                                .formatted(table.quoted()))
                                        .mapTo(String.class)
                                        .list()))));
    }

    public static void execute(DatabaseUrl url, String... statements) {
        try (Connection connection = url.connect();
                Statement sql = connection.createStatement()) {
            for (String statement : statements) {
                sql.execute(statement);
            }
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
