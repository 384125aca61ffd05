package interco.db;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import interco.testing.Soon;
import interco.testing.TestCompany;
import interco.testing.TestPostgres;
import interco.testing.Visitor;
import interco.testing.World;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Trouble with the database or its disk is named, and row-level security is never lost in silence. */
class TroubleTest {
    @RegisterExtension
    static World world = World.stepped();

    @Test
    void aSilentConnectionIsBrokenOffAndASlowStatementIsNot() throws IOException {
        try (Relay relay = new Relay(world.databaseUrl());
                Database database = new Database(relay.url(), Clock.systemUTC())) {
            CompletableFuture<Integer> slow = CompletableFuture.supplyAsync(() -> world.features()
                    .core
                    .database()
                    .shared(tx -> tx.query("select 1 from pg_sleep(12)")
                            .mapTo(Integer.class)
                            .one()));
            assertThatThrownBy(() -> database.shared(tx -> {
                        relay.silence();
                        return tx.query("select 1").mapTo(Integer.class).one();
                    }))
                    .matches(Database::isUnavailable);
            database.check();
            assertThat(slow.join()).isOne();
        }
    }

    @Test
    void aConnectionThatHasLostItsRoleDoesNothing() {
        int company = world.company().actor().companyId();
        try (Database database = new Database(world.databaseUrl(), Clock.systemUTC())) {
            database.shared(tx -> tx.update("reset role").execute());
            assertThatThrownBy(() -> database.in(
                            company,
                            tx -> tx.query("select count(*) from record")
                                    .mapTo(Long.class)
                                    .one()))
                    .hasStackTraceContaining("Row-level security does not bind")
                    .matches(Database::isUnavailable);
        }
    }

    @Test
    void aFullDiskIsNamedInTheReplyAndTheStatus() {
        TestCompany company = world.company().table("item", "no");
        TestPostgres.execute(
                world.databaseUrl(),
                "create function no_room() returns trigger language plpgsql as 'begin raise disk_full; end'",
                "create trigger no_room before insert on change_set execute function no_room()");
        assertThat(company.send("POST", "tables/item/records/batch", "{upsert: [{no: '1'}]}")
                        .refused(503))
                .contains("disk is full");
        assertThat(new Visitor(world).get("/readyz").refused(503)).contains("disk is full");
        assertThat(world.features().monitor.vitals().diskFull()).isTrue();

        TestPostgres.execute(world.databaseUrl(), "drop function no_room cascade");
        world.pass(Duration.ofMinutes(2));
        assertThat(new Visitor(world).get("/readyz").status()).isEqualTo(200);
    }

    @Test
    void aStartThatFailsOnAFullDiskSaysSo(@TempDir Path roomy) {
        // It has no room by its nature.
        Path full = Path.of("/proc");
        Assumptions.assumeTrue(Files.exists(full));

        assertThat(EmbeddedPostgres.failure("start", full.resolve("log")))
                .hasMessageContaining("the disk of /proc is full");
        assertThat(EmbeddedPostgres.failure("start", roomy.resolve("log"))).hasMessageContaining("Its log is");
    }

    @Test
    void aSystemWithoutGlibcIsNamed(@TempDir Path root) {
        assertThatThrownBy(() -> PostgresBinaries.requireGlibc(root))
                .hasMessageContaining("glibc")
                .hasMessageContaining("--database-url");
    }

    @ParameterizedTest
    @ValueSource(strings = {"transaction", "session"})
    void aPoolerIsRefusedUnlessItKeepsSessions(String mode, @TempDir Path folder) throws Exception {
        Path program = Path.of("/usr/sbin/pgbouncer");
        Assumptions.assumeTrue(Files.exists(program), "PgBouncer is not installed");
        DatabaseUrl direct = world.databaseUrl();
        URI address = URI.create(direct.toString());
        int port;
        try (ServerSocket probe = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = probe.getLocalPort();
        }
        Path settings = Files.writeString(folder.resolve("pgbouncer.ini"), """
                [databases]
                pooled = host=127.0.0.1 port=%d dbname=%s user=%s password=%s
                [pgbouncer]
                listen_addr = 127.0.0.1
                listen_port = %d
                unix_socket_dir =
                auth_type = any
                ignore_startup_parameters = extra_float_digits
                pool_mode = %s
                %s
                """.formatted(
                        address.getPort(),
                        address.getPath().substring(1),
                        direct.user(),
                        direct.password(),
                        port,
                        mode,
                        System.getProperty("user.name").equals("root") ? "user = nobody" : ""));
        Process pooler = new ProcessBuilder(program.toString(), settings.toString())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile())
                .start();
        DatabaseUrl pooled =
                new DatabaseUrl("jdbc:postgresql://127.0.0.1:" + port + "/pooled", direct.user(), direct.password());
        try {
            Soon.until(() -> Assertions.catchThrowable(() -> pooled.glance().close()) == null);
            if (mode.equals("session")) {
                new Database(pooled, Clock.systemUTC()).close();
            } else {
                assertThatThrownBy(() -> new Database(pooled, Clock.systemUTC()))
                        .hasMessageContaining("pooler in transaction mode");
            }
        } finally {
            pooler.destroyForcibly().waitFor();
        }
    }
}
