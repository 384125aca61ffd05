package interco.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import interco.base.Json;
import java.net.http.HttpHeaders;

/** What the server answered. */
@SuppressWarnings("ArrayRecordComponent")
public record Reply(int status, HttpHeaders headers, byte[] bytes) {
    public String text() {
        return new String(bytes, UTF_8);
    }

    public JsonNode json() {
        return Json.read(text(), JsonNode.class);
    }

    public String header(String name) {
        return headers.firstValue(name).orElse(null);
    }

    /** The body of a reply that must have succeeded. */
    public JsonNode ok() {
        assertThat(status).as(this::text).isBetween(200, 299);
        return bytes.length == 0 ? Json.MAPPER.nullNode() : json();
    }

    /** The detail of a problem that must have this status. */
    public String refused(int expected) {
        assertThat(status).as(this::text).isEqualTo(expected);
        return json().path("detail").asText();
    }
}
