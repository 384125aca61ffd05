package interco.db;

import interco.base.StartFailure;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;

/** Migrates a database, and sees to it that row-level security binds the application whoever it connects as. */
final class Schema {
    private static final int OLDEST_POSTGRESQL = 15;

    private Schema() {}

    /** Returns the statement that each pooled connection must run first. */
    static String prepare(DatabaseUrl url) {
        try (Connection connection = url.connect();
                Statement sql = connection.createStatement()) {
            int version = connection.getMetaData().getDatabaseMajorVersion();
            if (version < OLDEST_POSTGRESQL) {
                throw new StartFailure("The database at %s is PostgreSQL %d, and Interco needs %d or newer."
                        .formatted(url, version, OLDEST_POSTGRESQL));
            }
            if (holds(sql, "select current_setting('server_encoding') <> 'UTF8'")) {
                throw new StartFailure("The database at %s must be created with the encoding UTF8.".formatted(url));
            }
            Flyway.configure()
                    .dataSource(url.jdbc(), url.user(), url.password())
                    .locations("classpath:migrations")
                    .ignoreMigrationPatterns(new String[0])
                    .load()
                    .migrate();
            return holds(sql, "select rolsuper or rolbypassrls from pg_roles where rolname = current_user")
                    ? stepDown(sql)
                    : "";
        } catch (SQLException | FlywayException e) {
            String reason = String.valueOf(e.getMessage())
                    .replace(url.jdbc(), url.toString())
                    .replaceAll("\\s+", " ");
            throw new StartFailure("The database at %s can't be used: %s".formatted(url, reason), e);
        }
    }

    /** A superuser passes every policy, so its connections work as a role that does not. */
    private static String stepDown(Statement sql) throws SQLException {
        sql.execute("""
                do $$ begin
                    perform pg_advisory_xact_lock(hashtext('interco_tenant'));
                    if not exists (select from pg_roles where rolname = 'interco_tenant') then
                        create role interco_tenant nologin nosuperuser nobypassrls;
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
