package interco.builtin.odata;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.TextNode;
import interco.broker.spi.Http;
import interco.broker.spi.Written;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A service's answer to one request, read whole.
 *
 * @param body a text where it is no JSON
 */
public record Answer(int status, JsonNode body, Map<String, List<String>> headers) {
    static final long MOST_BYTES = 24L * 1024 * 1024;

    private static final int LONGEST_STRING = 1024 * 1024;
    private static final int MOST_TOKENS = 1_500_000;
    private static final int LONGEST_ERROR = 64 * 1024;
    private static final Pattern XML_MESSAGE = Pattern.compile("<(?:\\w+:)?message[^>]*>([^<]*)");

    static final JsonMapper STREAMING = mapper(-1);
    public static final JsonMapper JSON = mapper(MOST_TOKENS);

    private static JsonMapper mapper(long mostTokens) {
        return JsonMapper.builder(JsonFactory.builder()
                        .streamReadConstraints(StreamReadConstraints.builder()
                                .maxStringLength(LONGEST_STRING)
                                .maxTokenCount(mostTokens)
                                .build())
                        .build())
                .enable(
                        DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS,
                        DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
                .enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
                .build();
    }

    static Answer of(Http.Response response) throws IOException {
        JsonNode body;
        try {
            body = response.header("content-type").orElse("").contains("json")
                    ? JSON.readTree(response.body())
                    : TextNode.valueOf(new String(response.body().readNBytes(LONGEST_ERROR), UTF_8));
        } catch (JsonProcessingException e) {
            throw notOData(e);
        }
        return new Answer(response.status(), body, response.headers());
    }

    static IOException notOData(@Nullable Throwable cause) {
        return new IOException(
                "What it answers is not what an OData service does. Check the connector's address.", cause);
    }

    public boolean isSuccess() {
        return status / 100 == 2;
    }

    /** Whether the service has too much to do, or is away. */
    public boolean asksForPause() {
        return status == 408 || status == 429 || (status >= 502 && status <= 504);
    }

    Optional<String> header(String name) {
        return headers.getOrDefault(name, List.of()).stream().findFirst();
    }

    /** Its own words for a failure, without what changes each time. */
    public String words() {
        JsonNode error = body.path("error");
        String message = Stream.of(
                        error.at("/innererror/message"),
                        error.at("/message/value"),
                        error.path("message"),
                        body.path("error_description"),
                        error)
                .filter(JsonNode::isTextual)
                .map(JsonNode::asText)
                .findFirst()
                .or(() -> XML_MESSAGE
                        .matcher(body.asText())
                        .results()
                        .map(found -> found.group(1))
                        .findFirst())
                .orElse("")
                .replaceFirst("(?s)\\s*(CorrelationId:|Trace ID:).*", "")
                .strip();
        return message.isEmpty() ? "It answered with the status %d.".formatted(status) : message;
    }

    /** What it means for the one record that it is about, where it is no success. */
    public Written failure() {
        String code = body.at("/error/code").asText();
        boolean stale = status == 412 || code.equals("Request_EntityChanged");
        return stale || status == 404 || status >= 500
                ? new Written.NotYet(words())
                : code.equals("Internal_InvalidTableRelation")
                        ? new Written.MissingReference(words())
                        : new Written.Refused(words());
    }
}
