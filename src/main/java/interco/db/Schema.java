package interco.db;

import interco.base.StartFailure;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;

/** Migrates a database, and sees to it that row-level security binds the application whoever it connects as. */
public final class Schema {
    /** The last migration that this release has. */
    public static final int LATEST = 18;

    private static final int OLDEST_POSTGRESQL = 15;

    private Schema() {}

    /** Returns the statement that each pooled connection must run first. */
    static String prepare(DatabaseUrl url) {
        refuseSharedSessions(url);
        try (Connection connection = url.connect();
                Statement sql = connection.createStatement()) {
            migrate(url, LATEST);
            return holds(sql, "select rolsuper or rolbypassrls from pg_roles where rolname = current_user")
                    ? stepDown(sql)
                    : "";
        } catch (SQLException e) {
            throw url.failure(e);
        }
    }

    /** A pooler in transaction mode gives two connections one session, or one connection two. Roles and settings would then be lost. */
    private static void refuseSharedSessions(DatabaseUrl url) {
        try (Connection one = url.glance();
                Connection other = url.glance()) {
            int first = backendOf(one);
            if (backendOf(other) == first || backendOf(one) != first) {
                throw new StartFailure(
                        "The database at %s is behind a pooler in transaction mode. Connect to PostgreSQL itself, or set the pooler to session mode."
                                .formatted(url));
            }
        } catch (SQLException e) {
            throw url.failure(e);
        }
    }

    private static int backendOf(Connection connection) throws SQLException {
        try (Statement sql = connection.createStatement();
                ResultSet answer = sql.executeQuery("select pg_backend_pid()")) {
            return answer.next() ? answer.getInt(1) : 0;
        }
    }

    /** The last migration that a database has had, or 0. */
    public static int versionOf(Handle sql) {
        return sql.createQuery("select to_regclass('flyway_schema_history') is null")
                        .mapTo(Boolean.class)
                        .one()
                ? 0
                : sql.createQuery("select coalesce(max(cast(version as integer)), 0) from flyway_schema_history")
                        .mapTo(Integer.class)
                        .one();
    }

    public static void migrate(DatabaseUrl url, int version) {
        try (Connection connection = url.connect();
                Handle sql = Jdbi.open(connection)) {
            check(url, connection);
            if (versionOf(sql) > LATEST) {
                throw new StartFailure(
                        "The database at %s has been used by a later release of Interco. Run that release, or restore a backup from before it."
                                .formatted(url));
            }
            Flyway.configure()
                    .dataSource(url.jdbc(), url.user(), url.password())
                    .locations("classpath:migrations")
                    .ignoreMigrationPatterns("*:pending")
                    .target(Integer.toString(version))
                    .load()
                    .migrate();
        } catch (SQLException | FlywayException e) {
            throw url.failure(e);
        }
    }

    private static void check(DatabaseUrl url, Connection connection) throws SQLException {
        int version = connection.getMetaData().getDatabaseMajorVersion();
        if (version < OLDEST_POSTGRESQL) {
            throw new StartFailure("The database at %s is PostgreSQL %d, and Interco needs %d or newer."
                    .formatted(url, version, OLDEST_POSTGRESQL));
        }
        try (Statement sql = connection.createStatement()) {
            if (holds(sql, "select current_setting('server_encoding') <> 'UTF8'")) {
                throw new StartFailure("The database at %s must be created with the encoding UTF8.".formatted(url));
            }
        }
    }

    /** A superuser passes every policy, so its connections work as a role that does not. */
    private static String stepDown(Statement sql) throws SQLException {
        sql.execute("""
                do $$ begin
                    perform pg_advisory_xact_lock(hashtext('interco_tenant'));
                    if not exists (select from pg_roles where rolname = 'interco_tenant') then
                        begin
                            create role interco_tenant nologin nosuperuser nobypassrls;
                        exception when duplicate_object or unique_violation then
                            null; -- The lock is this database's, and the role is shared with all others.
                        end;
                    end if;
                    if not (select rolsuper from pg_roles where rolname = current_user) then
                        grant interco_tenant to current_user;
                    end if;
                    execute format('grant usage on schema %I to interco_tenant', current_schema());
                    execute format('grant select, insert, update, delete on all tables in schema %I to interco_tenant',
                                   current_schema());
                    execute format('grant usage on all sequences in schema %I to interco_tenant', current_schema());
                end $$""");
        return "set role interco_tenant";
    }

    private static boolean holds(Statement sql, String question) throws SQLException {
        try (ResultSet answer = sql.executeQuery(question)) {
            return answer.next() && answer.getBoolean(1);
        }
    }
}
