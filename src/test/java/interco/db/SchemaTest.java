package interco.db;

import static org.assertj.core.api.Assertions.assertThat;

import interco.testing.Soon;
import interco.testing.TestPostgres;
import java.nio.file.Path;
import java.time.Clock;
import java.util.concurrent.CompletableFuture;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SchemaTest {
    /** It takes a PostgreSQL of its own, since the one that the tests share has the role already. */
    @Test
    void aStartSucceedsWhileAnotherDatabasesServerCreatesTheTenantRole(@TempDir Path folder) {
        try (EmbeddedPostgres postgres = EmbeddedPostgres.start(folder.resolve("data"));
                Handle rival = Jdbi.create(postgres.url()::connect).open()) {
            DatabaseUrl url = TestPostgres.freshDatabase(postgres.url());
            rival.begin().execute("create role interco_tenant nologin");

            CompletableFuture<Database> starting =
                    CompletableFuture.supplyAsync(() -> new Database(url, Clock.systemUTC()));
            Soon.until(() -> starting.isDone() || holdsUpAnother(rival));
            assertThat(starting).isNotDone();
            rival.commit();

            try (Database database = starting.join()) {
                String role = database.shared(tx ->
                        tx.query("select current_user").mapTo(String.class).one());
                assertThat(role).isEqualTo("interco_tenant");
            }
        }
    }

    private static boolean holdsUpAnother(Handle sql) {
        return sql.createQuery(
                        "select exists (select from pg_locks where not granted and pg_backend_pid() = any (pg_blocking_pids(pid)))")
                .mapTo(Boolean.class)
                .one();
    }
}
