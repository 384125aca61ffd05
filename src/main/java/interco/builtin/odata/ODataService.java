package interco.builtin.odata;

import static java.util.stream.Collectors.joining;

import interco.broker.spi.Connector;
import interco.broker.spi.EntityShape;
import interco.broker.spi.Property;
import interco.broker.spi.RecordSystem;
import interco.broker.spi.RemoteRecord;
import interco.broker.spi.Write;
import interco.broker.spi.Written;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** An OData service, written one record a call, since version 4.0 has no batches in JSON. */
final class ODataService implements RecordSystem {
    private static final String CSRF = "X-CSRF-Token";

    private final ODataClient client;
    private @Nullable Map<String, String> csrf;

    ODataService(Connector.Context context) {
        client = new ODataClient(context);
    }

    @Override
    public void test() throws IOException {
        Answer answer = client.send("GET", client.url(""), Map.of(), null);
        if (!answer.isSuccess()) {
            throw client.failure(answer);
        }
        if (!answer.body().isObject()) {
            throw Answer.notOData(null);
        }
    }

    @Override
    public List<EntityShape> entities() throws IOException {
        return client.entities();
    }

    private String url(Selection selection, String condition) {
        return client.url(selection.entity().address(), Filters.options(selection, condition));
    }

    @Override
    public void list(Selection selection, Predicate<List<RemoteRecord>> reader) throws IOException {
        client.list(url(selection, ""), selection.properties(), reader);
    }

    @Override
    public void listAfter(Selection selection, Property cursor, String after, Predicate<List<RemoteRecord>> reader)
            throws IOException {
        client.list(url(selection, Filters.after(cursor, after)), selection.properties(), reader);
    }

    @Override
    public List<RemoteRecord> find(Selection selection, List<Property> by, List<List<@Nullable String>> values)
            throws IOException {
        Found found = new Found();
        for (String condition : Filters.anyOf(by, values)) {
            client.list(url(selection, condition), selection.properties(), found::add);
        }
        return found.records();
    }

    @Override
    public List<Written> write(Selection selection, List<Write> writes) throws IOException {
        List<Written> written = new ArrayList<>();
        for (Write write : writes) {
            ODataRequest request =
                    ODataRequest.of(selection.entity(), selection.entity().address(), write);
            Answer answer = send(request);
            if (answer.status() == 403
                    && answer.header("x-csrf-token")
                            .filter("required"::equalsIgnoreCase)
                            .isPresent()) {
                csrf = null;
                answer = send(request);
            }
            written.add(
                    answer.isSuccess()
                            ? new Written.Done(EdmValues.record(answer.body(), selection.properties()))
                            : answer.failure());
        }
        return written;
    }

    private Answer send(ODataRequest request) throws IOException {
        Map<String, String> headers = new HashMap<>(request.headers());
        headers.putAll(csrf());
        if (request.body() != null) {
            headers.put("Prefer", "return=representation");
        }
        return client.send(request.method(), client.url(request.path()), headers, request.body());
    }

    /** SAP wants a token with each write, and the cookies that came with it. Other services pass the question over. */
    private Map<String, String> csrf() throws IOException {
        if (csrf == null) {
            Answer answer = client.send("GET", client.url(""), Map.of(CSRF, "Fetch"), null);
            String cookies = answer.headers().getOrDefault("set-cookie", List.of()).stream()
                    .map(cookie -> cookie.replaceFirst(";.*", ""))
                    .collect(joining("; "));
            csrf = answer.header("x-csrf-token")
                    .map(token -> Map.of(CSRF, token, "Cookie", cookies))
                    .orElse(Map.of());
        }
        return csrf;
    }
}
