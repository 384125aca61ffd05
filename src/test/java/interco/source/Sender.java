package interco.source;

import com.fasterxml.jackson.databind.JsonNode;
import interco.testing.Reply;
import interco.testing.TestCompany;
import java.net.URI;
import java.net.http.HttpRequest;

/** An outside system that posts to a source with a bearer token. */
record Sender(String url, String secret) {
    Sender(JsonNode created) {
        this(created.get("url").asText(), created.get("secret").asText());
    }

    /** Headers are given as names and values. */
    Reply post(String body, String... headers) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(url))
                .header("Authorization", "Bearer " + secret)
                .POST(HttpRequest.BodyPublishers.ofString(body));
        return TestCompany.send(TestCompany.HTTP, (headers.length == 0 ? request : request.headers(headers)).build());
    }
}
