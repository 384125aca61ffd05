package interco.builtin.odata;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import interco.broker.spi.Connector;
import interco.broker.spi.EntityShape;
import interco.broker.spi.Http;
import interco.broker.spi.Network;
import interco.broker.spi.Property;
import interco.broker.spi.RemoteRecord;
import interco.broker.spi.Transfer;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Calls to one OData service: signed in, with the connector's own parameters and headers, and no sooner than the service asks. */
public final class ODataClient {
    static final Duration PATIENCE = Duration.ofMinutes(2);

    private static final Duration LIST_PATIENCE = Duration.ofMinutes(15);
    private static final long LARGEST_PAGE = 1024L * 1024 * 1024;
    private static final long LARGEST_METADATA = 128L * 1024 * 1024;
    private static final int MOST_EMPTY_PAGES = 100;
    private static final int READ_TRIES = 3;
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(30);
    private static final Duration LONGEST_PAUSE = Duration.ofHours(1);
    private static final String PAUSED_UNTIL = "paused until";

    /** What was read from a success, or else the answer. */
    private record Attempt<T>(@Nullable T value, @Nullable Answer failure) {}

    private final Connector.Context context;
    private final SignIn signIn;
    private final String root;
    private final Map<String, String> query;
    private final Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    public ODataClient(Connector.Context context) {
        this.context = context;
        signIn = new SignIn(context);
        String url = requireNonNull(context.values().get("url"));
        root = url.replaceFirst("\\?.*", "").replaceFirst("/(\\$metadata)?$", "");
        query = Urls.queryOf(url);
        headers.putAll(Map.of("Accept", "application/json", "OData-MaxVersion", "4.0"));
        context.values().forEach((name, value) -> {
            if (name.startsWith("query.")) {
                query.put(name.substring("query.".length()), value);
            } else if (name.startsWith("headers.")) {
                headers.put(name.substring("headers.".length()), value);
            }
        });
    }

    public String root() {
        return root;
    }

    /** A path below the root, with the connector's parameters. Its {@code $filter} narrows only what is listed. */
    public String url(String path) {
        return Urls.withQuery(root + "/" + path, ownParameters());
    }

    public String url(String path, Map<String, String> options) {
        Map<String, String> all = ownParameters();
        all.putAll(options);
        Optional.ofNullable(query.get("$filter"))
                .ifPresent(own -> all.merge("$filter", own, "(%s) and (%s)"::formatted));
        return Urls.withQuery(root + "/" + path, all);
    }

    private Map<String, String> ownParameters() {
        Map<String, String> own = new LinkedHashMap<>(query);
        own.remove("$filter");
        return own;
    }

    /** Business Central's published pages lie below a company, and their description beside that. */
    public List<EntityShape> entities() throws IOException {
        return read(
                Urls.withQuery(root.replaceFirst("/Company\\([^/]*\\)$", "") + "/$metadata", ownParameters()),
                Map.of("Accept", "application/xml"),
                LARGEST_METADATA,
                response -> Metadata.read(response.body()));
    }

    /** Follows the links to the end, or until the reader has had enough. */
    public void list(String url, List<Property> properties, Predicate<List<RemoteRecord>> reader) throws IOException {
        int empty = 0;
        for (String next = url; next != null; ) {
            String asked = next;
            Page page = read(
                    asked,
                    Map.of(),
                    LARGEST_PAGE,
                    response -> Page.read(Answer.STREAMING.createParser(response.body()), properties, reader));
            next = page.link() == null ? null : Urls.follow(asked, page.context(), page.link());
            empty = page.records() == 0 ? empty + 1 : 0;
            if (next != null && (next.equals(asked) || empty > MOST_EMPTY_PAGES)) {
                throw new IOException("Its pages lead on without end.");
            }
        }
    }

    public List<RemoteRecord> all(String url, List<Property> properties) throws IOException {
        Found found = new Found();
        list(url, properties, found::add);
        return found.records();
    }

    /** The records of an answer that came in a batch, and of the pages that it leads to. */
    public void readOn(String url, Answer first, List<Property> properties, Predicate<List<RemoteRecord>> reader)
            throws IOException {
        if (!first.isSuccess()) {
            throw failure(first);
        }
        Page page = Page.read(first.body().traverse(), properties, reader);
        if (page.link() != null) {
            list(Urls.follow(url, page.context(), page.link()), properties, reader);
        }
    }

    /** Reading is safe to repeat, so a short pause is waited out rather than have a long listing start over. */
    private <T> T read(String url, Map<String, String> more, long mostBytes, Http.Reader<T> reader) throws IOException {
        for (int tries = 1; ; tries++) {
            Attempt<T> attempt = attempt(new Http.Request("GET", url, more, null), mostBytes, LIST_PATIENCE, reader);
            Answer failure = attempt.failure;
            if (failure == null) {
                return requireNonNull(attempt.value);
            }
            Duration pause = pause(failure).orElse(Duration.ofSeconds(tries));
            if (!failure.asksForPause() || tries == READ_TRIES || pause.compareTo(LONGEST_WAIT) > 0) {
                throw failure(failure);
            }
            try {
                Thread.sleep(Math.max(0, pause.toMillis()));
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw failure(failure);
            }
        }
    }

    /** Sends once. It fails where the answer is about the service rather than about what was sent. */
    public Answer send(String method, String url, Map<String, String> more, @Nullable JsonNode body)
            throws IOException {
        Map<String, String> all = new HashMap<>(more);
        if (body != null) {
            all.putAll(Map.of("Content-Type", "application/json", "OData-Version", "4.0"));
        }
        Attempt<Answer> attempt = attempt(
                new Http.Request(method, url, all, body == null ? null : Answer.JSON.writeValueAsBytes(body)),
                Answer.MOST_BYTES,
                PATIENCE,
                Answer::of);
        Answer answer = requireNonNullElse(attempt.value, attempt.failure);
        if (answer.asksForPause() || answer.status() == 401 || answer.status() / 100 == 3) {
            throw failure(answer);
        }
        return answer;
    }

    private <T> Attempt<T> attempt(Http.Request request, long mostBytes, Duration patience, Http.Reader<T> reader)
            throws IOException {
        if (context.memory().get(PAUSED_UNTIL) instanceof Instant until && until.isAfter(context.now())) {
            throw new Transfer.Busy("It has asked for a pause.", Duration.between(context.now(), until));
        }
        for (boolean again = false; ; again = true) {
            Map<String, String> all = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
            Stream.of(headers, request.headers(), signIn.headers()).forEach(all::putAll);
            Attempt<T> attempt = context.http()
                    .call(
                            new Http.Request(request.method(), request.url(), all, request.body()),
                            mostBytes,
                            patience,
                            response -> response.status() / 100 == 2
                                    ? new Attempt<>(reader.read(response), null)
                                    : new Attempt<>(null, Answer.of(response)));
            if (attempt.failure == null || attempt.failure.status() != 401 || !signIn.forget() || again) {
                return attempt;
            }
        }
    }

    private Optional<Duration> pause(Answer answer) {
        return answer.header("retry-after")
                .flatMap(value -> new Network.Reply(answer.status(), Map.of("retry-after", value), new byte[0])
                        .retryAfter(context.now()));
    }

    /** A pause holds for all the connector's syncs, since a service counts by user. */
    public IOException failure(Answer answer) {
        if (answer.asksForPause()) {
            Duration pause = Collections.min(List.of(pause(answer).orElse(Duration.ZERO), LONGEST_PAUSE));
            context.memory().put(PAUSED_UNTIL, context.now().plus(pause));
            return new Transfer.Busy(
                    "It is busy or away, and has answered with the status %d.".formatted(answer.status()), pause);
        }
        return new IOException(
                switch (answer.status()) {
                    case 401 ->
                        "It does not accept the sign-in. The secret may be wrong or have expired, or the app may not be known there: "
                                + answer.words();
                    case 403 -> "The connector's user lacks a permission there: " + answer.words();
                    case 301, 302, 303, 307, 308 ->
                        "It redirects, which is not followed. Check the connector's address.";
                    default -> answer.words();
                });
    }
}
