package interco.faults;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import interco.db.EmbeddedPostgres;
import interco.testing.Node;
import interco.testing.Outsider;
import interco.testing.Soon;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Two servers of one database and a remote environment, as real processes under steady writes, webhooks and documents, while
 * servers are killed, databases crash and the link is cut. {@code -Dfaults=100 -Dseed=2} runs more, or others.
 */
@Tag("jar")
class FaultTest {
    private static final int FAULTS = Integer.getInteger("faults", 6);

    @TempDir
    Path folder;

    private final Random random = new Random(Long.getLong("seed", 1));
    private final Deque<AutoCloseable> opened = new ArrayDeque<>();
    private List<Node> nodes;
    private Node remote;
    private List<Wire> wires;

    private <T extends AutoCloseable> T open(T part) {
        opened.push(part);
        return part;
    }

    @AfterEach
    void close() throws Exception {
        for (AutoCloseable part : opened) {
            part.close();
        }
    }

    /** All start at once, on empty databases. */
    private void start() throws IOException {
        String database = Node.urlOf(
                open(EmbeddedPostgres.start(folder.resolve("outside"))).url());
        nodes = Stream.of("one", "two")
                .map(name -> open(new Node(
                        folder.resolve(name + ".log"),
                        "--database-url",
                        database,
                        "--data",
                        folder.resolve("shared").toString())))
                .toList();
        remote = open(new Node(
                folder.resolve("remote.log"), "--data", folder.resolve("remote").toString()));
        // They start many times and never run for long.
        Stream.concat(nodes.stream(), Stream.of(remote))
                .forEach(node -> node.withJavaOption("-XX:TieredStopAtLevel=1"));
        wires = List.of(open(new Wire(nodes)), open(new Wire(List.of(remote))));
        nodes.forEach(node -> node.with("--public-url", wires.get(0).url()).start());
        remote.with("--public-url", wires.get(1).url()).start().awaitReady();
        nodes.forEach(Node::awaitReady);
    }

    private void setUp(Node here, Outsider erp) {
        String table = "{key: ['no'], fields: [{code: 'no', type: 'integer'}]}";
        here.call("PUT", "hub", "{name: 'Hub'}");
        here.call("PUT", "spoke", "{name: 'Spoke'}");
        here.call("PUT", "hub/tables/item", table);
        here.call("PUT", "hub/topics/items", "{tables: [{table: 'item'}]}");
        here.call("POST", "hub/topics/items/subscribers", "{companies: ['spoke']}");
        here.call("PUT", "spoke/endpoints/erp", "{url: '%s', tables: ['item']}", erp.url());
        remote.call("PUT", "far", "{name: 'Far'}");
        remote.call(
                "PUT",
                "far/parties/hub",
                "{invitation: %s}",
                here.call("POST", "hub/invitations", "{party: 'far'}").get("invitation"));
        remote.call("PUT", "far/subscriptions/items", "{party: 'hub', topic: 'items'}");
        remote.call("PUT", "far/tables/order", table);
        remote.call("PUT", "far/topics/orders", "{tables: [{table: 'order'}]}");
        here.call("PUT", "hub/subscriptions/orders", "{party: 'far', topic: 'orders'}");
        here.call("PUT", "hub/connection-points/a", "{sends: ['Sync.Item']}");
        here.call("PUT", "hub/connection-points/net", "{receives: ['Sync.Item'], party: 'far'}");
        here.call("PUT", "hub/flows/out", "{from: 'a', to: ['net'], documents: ['Sync.Item']}");
        remote.call("PUT", "far/connection-points/net", "{sends: ['Sync.Item'], party: 'hub'}");
        remote.call("PUT", "far/connection-points/b", "{receives: ['Sync.Item']}");
        remote.call("PUT", "far/flows/in", "{from: 'net', to: ['b'], documents: ['Sync.Item']}");
    }

    @Test
    void everyAcknowledgedWriteEndsUpEverywhereItShouldBeOnce() throws Exception {
        start();
        Outsider erp = open(new Outsider());
        Node here = nodes.get(0);
        setUp(here, erp);
        JsonNode source =
                remote.call("PUT", "far/sources/shop", "{table: 'order', auth: {scheme: 'bearer', idHeader: 'X-Id'}}");
        URI hook = URI.create(source.get("url").asText().replace(wires.get(1).url(), remote.url()));
        List<Traffic> traffic = List.of(
                new Traffic((n, attempt) -> nodes.get(attempt % 2)
                        .request("POST", "hub/tables/item/records/batch", "{upsert: [{no: %d}]}", n)),
                new Traffic((n, attempt) -> HttpRequest.newBuilder(hook)
                        .headers(
                                "Authorization",
                                "Bearer " + source.get("secret").asText(),
                                "X-Id",
                                "id" + n)
                        .POST(HttpRequest.BodyPublishers.ofString("{\"no\": " + n + "}"))),
                new Traffic((n, attempt) -> nodes.get(attempt % 2)
                        .request(
                                "POST",
                                "hub/connection-points/a/outbox",
                                "{messageId: '%d', documentName: 'Sync.Item', body: 'text'}",
                                n)));
        opened.push(() -> traffic.forEach(Traffic::abandon));

        List<Integer> kinds = new ArrayList<>(
                IntStream.range(0, FAULTS).map(fault -> fault % 6).boxed().toList());
        Collections.shuffle(kinds, random);
        for (int kind : kinds) {
            Thread.sleep(300 + random.nextInt(1500));
            inflict(kind);
        }

        assertNoErrorWasLogged();
        List<String> items = traffic.get(0).finish();
        List<String> orders = traffic.get(1).finish();
        List<String> documents = traffic.get(2).finish();
        System.out.printf(
                "%d faults; acknowledged: %d writes, %d webhooks, %d documents%n",
                FAULTS, items.size(), orders.size(), documents.size());
        assertThat(List.of(items, orders, documents))
                .allSatisfy(numbers -> assertThat(numbers).isNotEmpty());
        assertCreatedOnce(here, "hub", "item", items);
        assertCreatedOnce(nodes.get(1), "spoke", "item", items);
        assertCreatedOnce(remote, "far", "item", items);
        assertCreatedOnce(remote, "far", "order", orders);
        assertCreatedOnce(here, "hub", "order", orders);
        Soon.until(() -> here.get("hub/connection-points/net").get("waiting").asInt() == 0
                && here.get("spoke/endpoints/erp").get("state").asText().equals("up-to-date"));
        assertThat(remote.items("far/connection-points/b/inbox").stream()
                        .map(item -> item.get("messageId").asText())
                        .toList())
                .isEqualTo(documents);
        Set<String> ids = new HashSet<>();
        assertThat(erp.take().stream()
                        .filter(call -> ids.add(call.header("webhook-id")))
                        .map(call -> call.json().at("/data/values/no").asText())
                        .sorted()
                        .toList())
                .isEqualTo(items.stream().sorted().toList());
        assertNoErrorWasLogged();
    }

    private void assertNoErrorWasLogged() {
        assertThat(Stream.of(nodes.get(0), nodes.get(1), remote).map(Node::output))
                .noneMatch(log -> log.contains(" ERROR "));
    }

    /** By the company's own feed: each record was created, once, and nothing else happened. */
    private static void assertCreatedOnce(Node node, String company, String table, List<String> keys) {
        Soon.until(
                () -> node.get(company + "/tables/" + table).get("recordCount").asInt() >= keys.size());
        List<String> events = new ArrayList<>();
        String changes = company + "/changes?limit=1000&table=" + table + "&after=";
        for (JsonNode page = node.get(changes);
                !page.get("items").isEmpty();
                page = node.get(changes + page.get("next").asText())) {
            page.get("items")
                    .forEach(event -> events.add(event.get("type").asText() + " "
                            + event.at("/data/values/no").asText()));
        }
        assertThat(events.stream().sorted().toList())
                .as("%s at %s", table, company)
                .isEqualTo(keys.stream()
                        .map(key -> table + ".created " + key)
                        .sorted()
                        .toList());
    }

    private void inflict(int kind) throws Exception {
        switch (kind) {
            case 0, 1, 2 -> {
                Node victim = kind == 2 ? remote : nodes.get(kind);
                victim.kill();
                victim.start().awaitReady();
            }
            case 3 -> crashDatabase("outside", nodes.get(random.nextInt(2)));
            case 4 -> crashDatabase("remote", remote);
            default -> {
                wires.forEach(wire -> wire.cut(true));
                Thread.sleep(500 + random.nextInt(2500));
                wires.forEach(wire -> wire.cut(false));
            }
        }
    }

    /** SIGQUIT is PostgreSQL's immediate shutdown, after which it must recover from its log. */
    private void crashDatabase(String data, Node user) throws Exception {
        ProcessHandle postgres = ProcessHandle.of(
                        Long.parseLong(Files.readAllLines(folder.resolve(data + "/postgres/cluster/postmaster.pid"))
                                .get(0)))
                .orElseThrow();
        assertThat(new ProcessBuilder("sh", "-c", "kill -QUIT " + postgres.pid())
                        .start()
                        .waitFor())
                .isZero();
        Soon.until(() -> !EmbeddedPostgres.isRunning(postgres));
        Soon.until(() -> Node.tryCall(user.request("GET", "?limit=1", ""))
                .filter(reply -> reply.status() == 200)
                .isPresent());
    }
}
