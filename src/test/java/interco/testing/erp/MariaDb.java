package interco.testing.erp;

import static org.assertj.core.api.Assertions.assertThat;

import interco.testing.Node;
import interco.testing.Soon;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.util.List;
import java.util.stream.Stream;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Assumptions;

/** A real MariaDB on loopback, started once for the process. Tests that need it are skipped where it is not installed. */
public final class MariaDb {
    public static final String USER = "erp";
    public static final String PASSWORD = "the;pass?word&";

    private static final Path SERVER = Path.of("/usr/sbin/mariadbd");
    private static int port;

    private MariaDb() {}

    public static synchronized int port() {
        Assumptions.assumeTrue(Files.exists(SERVER), "MariaDB is not installed");
        if (port == 0) {
            try {
                port = start(Files.createTempDirectory(Path.of("target").toAbsolutePath(), "mariadb"));
            } catch (IOException | InterruptedException e) {
                throw new IllegalStateException(e);
            }
        }
        return port;
    }

    private static int start(Path folder) throws IOException, InterruptedException {
        int free = Node.freePort();
        List<String> options = List.of(
                "--no-defaults",
                "--datadir=" + folder.resolve("data"),
                "--user=" + System.getProperty("user.name"),
                "--innodb-log-file-size=8M",
                "--innodb-flush-method=nosync",
                "--debug-no-sync");
        assertThat(run(folder, "mariadb-install-db", options, "--skip-test-db").waitFor())
                .isZero();
        Path users = Files.writeString(
                folder.resolve("users.sql"),
                "create database erp character set utf8mb4;\ncreate user %1$s identified by '%2$s';\ngrant all on erp.* to %1$s;\n"
                        .formatted(USER, PASSWORD));
        Process server = run(
                folder,
                SERVER.toString(),
                options,
                "--port=" + free,
                "--bind-address=127.0.0.1",
                "--socket=",
                "--skip-name-resolve",
                "--init-file=" + users);
        Runtime.getRuntime().addShutdownHook(new Thread(server::destroyForcibly));
        Soon.until(() -> {
            assertThat(server.isAlive())
                    .as("MariaDB, whose log is in " + folder)
                    .isTrue();
            return Assertions.catchThrowable(() -> DriverManager.getConnection(
                                    "jdbc:mariadb://127.0.0.1:" + free + "/erp", USER, PASSWORD)
                            .close())
                    == null;
        });
        return free;
    }

    private static Process run(Path folder, String program, List<String> options, String... more) throws IOException {
        return new ProcessBuilder(Stream.of(Stream.of(program), options.stream(), Stream.of(more))
                        .flatMap(part -> part)
                        .toList())
                .redirectErrorStream(true)
                .redirectOutput(
                        ProcessBuilder.Redirect.appendTo(folder.resolve("log").toFile()))
                .start();
    }
}
