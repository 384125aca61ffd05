package interco.testing;

import interco.db.DatabaseUrl;
import interco.db.EmbeddedPostgres;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.atomic.AtomicInteger;

/** One real PostgreSQL for the whole run, with a new database for whoever asks. */
public final class TestPostgres {
    private static final EmbeddedPostgres SERVER = EmbeddedPostgres.start(Path.of("target", "test-database"));
    private static final AtomicInteger DATABASES = new AtomicInteger();

    static {
        Runtime.getRuntime().addShutdownHook(new Thread(SERVER::close));
        execute(SERVER.url(), "alter system set fsync = off", "select pg_reload_conf()");
    }

    private TestPostgres() {}

    /** A superuser's URL of an empty database. */
    public static DatabaseUrl freshDatabase() {
        String name = "test_" + DATABASES.incrementAndGet();
        DatabaseUrl server = SERVER.url();
        execute(server, "drop database if exists " + name, "create database " + name);
        return new DatabaseUrl(server.jdbc().replaceFirst("/postgres$", "/" + name), server.user(), server.password());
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
