package interco.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import interco.db.DatabaseUrl;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The packaged jar as a process of its own, on a loopback port that stays the same when it is started again. */
public final class Node implements AutoCloseable {
    public static final String TOKEN = World.OPERATOR_TOKEN;

    private final Path log;
    private final int port = freePort();
    private final List<String> command = new ArrayList<>(
            List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-Xmx512m"));
    private Process process;

    public Node(Path log, String... flags) {
        this.log = log;
        command.addAll(List.of(
                "-jar",
                Path.of("target", "interco.jar").toAbsolutePath().toString(),
                "serve",
                "--port",
                Integer.toString(port),
                "--allow-network",
                "127.0.0.0/8"));
        command.addAll(List.of(flags));
    }

    public static int freePort() {
        try (ServerSocket probe = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return probe.getLocalPort();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The flag's value for a database. */
    public static String urlOf(DatabaseUrl database) {
        return database.toString()
                .replace("postgresql://", "postgres://" + database.user() + ":" + database.password() + "@");
    }

    public Node with(String flag, String value) {
        command.addAll(List.of(flag, value));
        return this;
    }

    public Node withJavaOption(String option) {
        command.add(1, option);
        return this;
    }

    /** Does not wait for it. */
    public Node start() {
        ProcessBuilder builder = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()));
        builder.environment().put("INTERCO_ADMIN_TOKEN", TOKEN);
        try {
            process = builder.start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return this;
    }

    public Node awaitReady() {
        Soon.until(() -> {
            assertThat(process.isAlive()).as(this::output).isTrue();
            return tryCall(HttpRequest.newBuilder(URI.create(url() + "/healthz")))
                    .isPresent();
        });
        return this;
    }

    public void kill() {
        process.destroyForcibly().onExit().join();
    }

    public ProcessHandle process() {
        return process.toHandle();
    }

    public int port() {
        return port;
    }

    public String url() {
        return "http://127.0.0.1:" + port;
    }

    public String output() {
        try {
            return Files.readString(log);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A request to the API, as the operator. The path is below the companies'. */
    public HttpRequest.Builder request(String method, String path, HttpRequest.BodyPublisher body) {
        return HttpRequest.newBuilder(URI.create(url() + "/api/v1/companies/" + path))
                .header("Authorization", "Bearer " + TOKEN)
                .method(method, body);
    }

    /** The body is in {@link TestCompany}'s loose JSON. */
    @SuppressWarnings("AnnotateFormatMethod")
    public HttpRequest.Builder request(String method, String path, String body, Object... values) {
        return request(
                method,
                path,
                body.isEmpty()
                        ? HttpRequest.BodyPublishers.noBody()
                        : HttpRequest.BodyPublishers.ofString(
                                TestCompany.json(body, values).toString()));
    }

    @SuppressWarnings("AnnotateFormatMethod")
    public JsonNode call(String method, String path, String body, Object... values) {
        return TestCompany.send(
                        TestCompany.HTTP, request(method, path, body, values).build())
                .ok();
    }

    public JsonNode get(String path) {
        return call("GET", path, "");
    }

    /** Every page of a list. */
    public List<JsonNode> items(String path) {
        List<JsonNode> items = new ArrayList<>();
        for (String after = ""; after != null; ) {
            JsonNode page = get(path + (path.contains("?") ? "&" : "?") + "limit=1000&after=" + after);
            page.get("items").forEach(items::add);
            after = page.get("next").textValue();
        }
        return items;
    }

    /** None where the connection failed. */
    public static Optional<Reply> tryCall(HttpRequest.Builder request) {
        try {
            return Optional.of(TestCompany.send(
                    TestCompany.HTTP, request.timeout(Duration.ofSeconds(60)).build()));
        } catch (IllegalStateException e) {
            return Optional.empty();
        }
    }

    @Override
    public void close() {
        if (process != null) {
            process.destroy();
            process.onExit().join();
        }
    }
}
