package interco.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import interco.delivery.StandardSignature;
import interco.testing.Node;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How many webhooks and documents go through in a second, from many senders at once. */
final class Rates {
    private static final int SENDERS = 16;

    private Rates() {}

    static void webhooks(Rig rig) {
        String hub = rig.hub();
        JsonNode source = rig.server.call("PUT", hub + "/sources/shop", "{table: 'item'}");
        int count = 30_000;
        for (int round = 1; round <= 2; round++) {
            int first = (round - 1) * count;
            long now = Instant.now().getEpochSecond();
            List<byte[]> requests = IntStream.range(first, first + count)
                    .mapToObj(n -> request(
                            URI.create(source.get("url").asText()).getPath(),
                            Items.json(n),
                            "webhook-id: %d\r\nwebhook-timestamp: %d\r\nwebhook-signature: %s"
                                    .formatted(
                                            n,
                                            now,
                                            StandardSignature.of(
                                                    source.get("secret").asText(),
                                                    Integer.toString(n),
                                                    now,
                                                    Items.json(n).getBytes(UTF_8)))))
                    .toList();
            double answered = Rig.millis(() -> send(rig.server, requests));
            double applied = answered
                    + Rig.millis(() -> Rig.await(
                            Duration.ofMillis(50),
                            () -> rig.server
                                            .get(hub + "/tables/item")
                                            .get("recordCount")
                                            .asInt()
                                    == first + count));
            if (round == 2) {
                Rig.report("signed webhooks stored and answered", count * 1000 / answered, "a second");
                Rig.report("and applied", count * 1000 / applied, "a second");
            }
        }
    }

    static void documents(Rig rig) {
        Node node = rig.server;
        String x = rig.company(node);
        String y = rig.company(node);
        node.call("PUT", y + "/parties/" + x, "{company: '%s'}", x);
        String token = node.call("PUT", x + "/connection-points/a", "{sends: ['Process.SalesOrder']}")
                .get("token")
                .asText();
        node.call("PUT", x + "/connection-points/net", "{receives: ['Process.SalesOrder'], party: '%s'}", y);
        node.call("PUT", x + "/flows/out", "{from: 'a', to: ['net'], documents: ['Process.SalesOrder']}");
        node.call("PUT", y + "/connection-points/net", "{sends: ['Process.SalesOrder'], party: '%s'}", x);
        node.call("PUT", y + "/connection-points/b", "{receives: ['Process.SalesOrder']}");
        node.call("PUT", y + "/flows/in", "{from: 'net', to: ['b'], documents: ['Process.SalesOrder']}");
        String lines = "<SalesOrderLine><Item>1000</Item><Quantity>4</Quantity></SalesOrderLine>".repeat(12);
        int count = 15_000;
        for (int round = 1; round <= 2; round++) {
            int total = round * count;
            List<byte[]> requests = IntStream.range(total - count, total)
                    .mapToObj(n -> request(
                            "/api/v1/companies/" + x + "/connection-points/a/outbox",
                            "<ProcessSalesOrder><ApplicationArea><BODID>%d</BODID></ApplicationArea><DataArea><Process/><SalesOrder>%s</SalesOrder></DataArea></ProcessSalesOrder>"
                                    .formatted(n, lines),
                            "Authorization: Bearer %s\r\nContent-Type: application/xml\r\nMessage-Id: %d"
                                    .formatted(token, n)))
                    .toList();
            double crossed = Rig.millis(() -> {
                send(node, requests);
                Rig.await(
                        Duration.ofMillis(100),
                        () -> node.get(y + "/connection-points/b")
                                        .get("waiting")
                                        .asInt()
                                == total);
            });
            if (round == 2) {
                Rig.report(
                        "documents of 1 kB from an outbox to another company's inbox",
                        count * 1000 / crossed,
                        "a second");
            }
        }
    }

    private static byte[] request(String path, String body, String headers) {
        return "POST %s HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n%s\r\n\r\n%s"
                .formatted(path, body.getBytes(UTF_8).length, headers, body)
                .getBytes(UTF_8);
    }

    /** On bare sockets, since the senders share the machine with what they measure. */
    private static void send(Node node, List<byte[]> requests) {
        AtomicInteger next = new AtomicInteger();
        ExecutorService threads = Executors.newFixedThreadPool(SENDERS);
        try {
            Stream.generate(() -> CompletableFuture.runAsync(
                            () -> {
                                try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), node.port())) {
                                    socket.setTcpNoDelay(true);
                                    BufferedReader in =
                                            new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
                                    for (int n = next.getAndIncrement();
                                            n < requests.size();
                                            n = next.getAndIncrement()) {
                                        socket.getOutputStream().write(requests.get(n));
                                        readAccepted(in);
                                    }
                                } catch (IOException e) {
                                    throw new UncheckedIOException(e);
                                }
                            },
                            threads))
                    .limit(SENDERS)
                    .toList()
                    .forEach(CompletableFuture::join);
        } finally {
            threads.shutdownNow();
        }
    }

    private static void readAccepted(BufferedReader in) throws IOException {
        String status = in.readLine();
        if (!status.startsWith("HTTP/1.1 202")) {
            throw new IOException(status);
        }
        long length = 0;
        for (String header = in.readLine(); !header.isEmpty(); header = in.readLine()) {
            length = header.startsWith("Content-Length: ")
                    ? Long.parseLong(header.substring("Content-Length: ".length()))
                    : length;
        }
        if (in.skip(length) != length) {
            throw new IOException("The reply was cut short.");
        }
    }
}
