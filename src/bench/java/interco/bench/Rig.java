package interco.bench;

import interco.db.DatabaseUrl;
import interco.testing.Node;
import interco.testing.Reply;
import interco.testing.TestCompany;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.apache.commons.io.file.PathUtils;

/** A fresh server for one scenario, and the steps that scenarios share. With {@code -Dprofile=true} it leaves a JFR recording in target. */
final class Rig implements AutoCloseable {
    final Path folder;
    final Node server;

    private final List<Node> servers = new ArrayList<>();
    private final Path data;
    private int companies;

    Rig(String name) throws IOException {
        folder = Files.createTempDirectory("interco-bench");
        data = folder.resolve(name);
        server = server(name);
    }

    Cpu cpu() {
        return Cpu.of(server, data);
    }

    Node server(String name) {
        return start(name, "--data", folder.resolve(name).toString());
    }

    /** One of the servers of an outside database. */
    Node server(String name, DatabaseUrl database) {
        return start(
                name,
                "--database-url",
                Node.urlOf(database),
                "--data",
                folder.resolve("shared").toString());
    }

    private Node start(String name, String... flags) {
        Node node = new Node(folder.resolve(name + ".log"), flags);
        if (Boolean.getBoolean("profile")) {
            node.withJavaOption("-XX:StartFlightRecording=settings=profile,filename="
                    + Path.of("target", name + ".jfr").toAbsolutePath());
        }
        servers.add(node);
        return node.with("--public-url", node.url()).start().awaitReady();
    }

    String company(Node node) {
        String code = "c" + ++companies;
        node.call("PUT", code, "{name: '%s'}", code);
        return code;
    }

    /** A company with the table of items, published. */
    String hub() {
        String hub = company(server);
        server.call("PUT", hub + "/tables/item", Items.TABLE);
        server.call("PUT", hub + "/topics/items", "{tables: [{table: 'item'}]}");
        return hub;
    }

    /** Companies that subscribe to a hub's items, in its environment or another. */
    List<String> spokes(Node node, String hub, int count) {
        return IntStream.range(0, count)
                .mapToObj(n -> {
                    String spoke = company(node);
                    node.call(
                            "PUT",
                            spoke + "/parties/hub",
                            "{invitation: %s}",
                            server.call("POST", hub + "/invitations", "{party: '%s'}", spoke)
                                    .get("invitation"));
                    node.call("PUT", spoke + "/subscriptions/items", "{party: 'hub', topic: 'items'}");
                    return spoke;
                })
                .toList();
    }

    void post(String hub, List<byte[]> batches) {
        batches.forEach(batch -> send(server.request(
                "POST", hub + "/tables/item/records/batch", HttpRequest.BodyPublishers.ofByteArray(batch))));
    }

    static Reply send(HttpRequest.Builder request) {
        Reply reply = TestCompany.send(TestCompany.HTTP, request.build());
        if (reply.status() / 100 != 2) {
            throw new IllegalStateException(reply.text());
        }
        return reply;
    }

    static void await(Duration pause, BooleanSupplier condition) {
        Instant deadline = Instant.now().plus(Duration.ofMinutes(20));
        while (!condition.getAsBoolean()) {
            if (Instant.now().isAfter(deadline)) {
                throw new IllegalStateException("It did not happen in time.");
            }
            LockSupport.parkNanos(pause.toNanos());
        }
    }

    static void awaitValue(Node node, String company, int item, String field, String value, Duration pause) {
        await(
                pause,
                () -> node.get(company + "/tables/item/records?key=" + Items.key(item))
                        .at("/items/0/values/" + field)
                        .asText()
                        .equals(value));
    }

    static void awaitUpToDate(Node node, List<String> spokes, int records) {
        spokes.forEach(spoke -> await(
                Duration.ofMillis(50),
                () -> node.get(spoke + "/tables/item").get("recordCount").asInt() == records
                        && node.get(spoke + "/subscriptions/items")
                                .get("state")
                                .asText()
                                .equals("up-to-date")));
    }

    /** Writes items at a new hub, and returns the milliseconds until new spokes all have them. */
    double replicate(Node node, int spokeCount, int records) {
        String hub = hub();
        List<String> spokes = spokes(node, hub, spokeCount);
        List<byte[]> batches = Items.batches(records, Items::json);
        return millis(() -> {
            post(hub, batches);
            awaitUpToDate(node, spokes, records);
        });
    }

    /** The milliseconds from the start of one change until a spoke shows it. */
    double oneChange(String hub, String spoke, int item, int value) {
        return millis(() -> {
            server.call(
                    "POST",
                    hub + "/tables/item/records/batch",
                    "{upsert: [{no: '%s', lead_days: %d}]}",
                    Items.key(item),
                    value);
            awaitValue(server, spoke, item, "lead_days", Integer.toString(value), Duration.ofMillis(2));
        });
    }

    static double millis(Runnable work) {
        long start = System.nanoTime();
        work.run();
        return (System.nanoTime() - start) / 1e6;
    }

    static double percentile(List<Double> samples, int percent) {
        return samples.stream().sorted().toList().get(Math.min(samples.size() - 1, samples.size() * percent / 100));
    }

    static void report(String what, double figure, String unit) {
        System.out.printf(Locale.ROOT, "%-64s %,12.2f %s%n", what, figure, unit);
    }

    @Override
    public void close() throws IOException {
        servers.forEach(Node::close);
        PathUtils.deleteDirectory(folder);
    }
}
