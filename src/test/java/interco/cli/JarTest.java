package interco.cli;

import static interco.testing.Soon.until;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import interco.db.DatabaseUrl;
import interco.testing.Node;
import interco.testing.Reply;
import interco.testing.TestCompany;
import interco.testing.TestPostgres;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packaged jar, as a process of its own. */
@Tag("jar")
class JarTest {
    private static final String TOKEN = "an-operators-token-for-the-jar";
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    @TempDir
    Path folder;

    private final List<Process> processes = new ArrayList<>();

    private record Run(Process process, Path log) {
        String output() {
            try {
                return Files.readString(log);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        String await(String pattern) {
            Pattern wanted = Pattern.compile(pattern);
            until(() -> wanted.matcher(output()).find() || !process.isAlive());
            return wanted.matcher(output())
                    .results()
                    .findFirst()
                    .orElseThrow(() -> new AssertionError(output()))
                    .group(1);
        }

        String failure() throws InterruptedException {
            assertThat(process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS)).isTrue();
            assertThat(process.exitValue()).isEqualTo(1);
            assertThat(output().lines()).hasSize(1);
            return output();
        }
    }

    private Run serve(String... flags) throws IOException {
        Path log = folder.resolve("log" + processes.size());
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx512m",
                "-jar",
                Path.of("target", "interco.jar").toAbsolutePath().toString(),
                "serve"));
        command.addAll(List.of(flags));
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment().putAll(Map.of("INTERCO_ADMIN_TOKEN", TOKEN, "INTERCO_PORT", "0"));
        processes.add(builder.start());
        return new Run(processes.get(processes.size() - 1), log);
    }

    private static Reply call(Run server, String method, String path, String body) {
        return TestCompany.send(
                TestCompany.HTTP,
                HttpRequest.newBuilder(URI.create(server.await("running at (\\S+)") + "/api/v1/companies" + path))
                        .header("Authorization", "Bearer " + TOKEN)
                        .method(
                                method,
                                HttpRequest.BodyPublishers.ofString(
                                        TestCompany.json(body).toString()))
                        .build());
    }

    @AfterEach
    void stop() throws InterruptedException {
        for (Process process : processes) {
            process.destroy();
            process.waitFor();
        }
    }

    @Test
    void whatWasAcknowledgedOutlivesAKillAndSigtermStopsTheDatabase() throws Exception {
        Run first = serve();
        assertThat(first.await("works once: (\\S+)")).contains("/setup/");
        assertThat(serve().failure()).contains("is in use by another Interco");
        assertThat(serve("--data", "other", "--port", first.await("running at \\S+:(\\d+)"))
                        .failure())
                .contains("can't be used", "--port");
        call(first, "PUT", "/hub", "{name: 'Hub'}").ok();
        call(first, "PUT", "/spoke", "{name: 'Spoke'}").ok();
        call(first, "PUT", "/hub/tables/item", "{key: ['no'], fields: [{code: 'no', type: 'integer'}]}")
                .ok();
        call(first, "PUT", "/hub/topics/items", "{tables: [{table: 'item'}]}").ok();
        call(first, "POST", "/hub/topics/items/subscribers", "{companies: ['spoke']}")
                .ok();
        call(
                        first,
                        "POST",
                        "/hub/tables/item/records/batch",
                        IntStream.range(0, 3000)
                                .mapToObj(n -> "{no: " + n + "}")
                                .collect(joining(",", "{upsert: [", "]}")))
                .ok();
        first.process.destroyForcibly().waitFor();

        Run second = serve();
        until(() -> call(second, "GET", "/spoke/subscriptions/hub-items", "{}")
                        .ok()
                        .get("state")
                        .asText()
                        .equals("up-to-date")
                && call(second, "GET", "/spoke/tables/item", "{}")
                                .ok()
                                .get("recordCount")
                                .asInt()
                        == 3000);
        second.process.destroy();
        second.process.waitFor();
        assertThat(folder.resolve("data/postgres/cluster/postmaster.pid")).doesNotExist();
        assertThat(first.output() + second.output()).doesNotContain(TOKEN, "Exception");
    }

    @Test
    void theDemoFlowsByItselfAndNeverMixesWithARealEnvironment() throws Exception {
        DatabaseUrl database = TestPostgres.freshDatabase();
        String url = Node.urlOf(database);
        Run demo = serve("--demo", "--database-url", url);
        assertThat(demo.await("as (\\S+) with the password")).isEqualTo(Demo.EMAIL);
        until(() -> call(demo, "GET", "/northwind/tables/item/records?key=1000", "{}")
                        .ok()
                        .get("items")
                        .size()
                == 1);
        assertThat(serve("--database-url", url).failure()).contains("belongs to the demo");
    }

    @Test
    void aDatabaseThatCannotBeUsedGivesOneLineWithoutThePassword() throws Exception {
        DatabaseUrl database = TestPostgres.freshDatabase();
        assertThat(serve("--database-url", database.jdbc() + "?user=interco&password=wrong-secret")
                        .failure())
                .contains("can't be used")
                .doesNotContain("wrong-secret");
        assertThat(serve("--database-url", "mysql://x").failure()).contains("must look like");
    }
}
