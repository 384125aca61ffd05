package interco.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import interco.base.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** An outside system on loopback, which answers as a test tells it to and remembers what it was sent. */
public final class Outsider implements AutoCloseable {
    @SuppressWarnings("ArrayRecordComponent")
    public record Request(String path, Map<String, List<String>> headers, byte[] body) {
        public String text() {
            return new String(body, UTF_8);
        }

        public JsonNode json() {
            return Json.read(text(), JsonNode.class);
        }

        public String header(String name) {
            return headers.containsKey(name) ? headers.get(name).get(0) : null;
        }
    }

    public interface Behaviour {
        void answer(Request request, HttpExchange exchange) throws IOException;
    }

    private final HttpServer server;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<Request> requests = new CopyOnWriteArrayList<>();
    private volatile Behaviour behaviour = reply(204, "");

    private volatile boolean remembers = true;

    static {
        // Else each small reply waits 40 ms for an acknowledgement.
        System.setProperty("sun.net.httpserver.nodelay", "true");
    }

    public Outsider() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.setExecutor(threads);
        server.createContext("/", exchange -> {
            try (exchange) {
                Map<String, List<String>> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
                headers.putAll(exchange.getRequestHeaders());
                Request request = new Request(
                        exchange.getRequestURI().getPath(),
                        headers,
                        exchange.getRequestBody().readAllBytes());
                if (remembers) {
                    requests.add(request);
                }
                behaviour.answer(request, exchange);
            }
        });
        server.start();
    }

    /** Headers are given as names and values. */
    public static Behaviour reply(int status, byte[] body, String... headers) {
        return (request, exchange) -> {
            for (int i = 0; i < headers.length; i += 2) {
                exchange.getResponseHeaders().add(headers[i], headers[i + 1]);
            }
            exchange.sendResponseHeaders(status, body.length == 0 ? -1 : body.length);
            exchange.getResponseBody().write(body);
        };
    }

    public static Behaviour reply(int status, String body, String... headers) {
        return reply(status, body.getBytes(UTF_8), headers);
    }

    public Outsider forgetting() {
        remembers = false;
        return this;
    }

    public Outsider does(Behaviour wanted) {
        behaviour = wanted;
        return this;
    }

    public String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    /** What has come since this was last asked. */
    public List<Request> take() {
        List<Request> taken = List.copyOf(requests);
        requests.removeAll(taken);
        return taken;
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}
