package interco.builtin.businesscentral;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import interco.builtin.odata.Answer;
import interco.builtin.odata.ODataClient;
import interco.builtin.odata.ODataRequest;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Sends requests a hundred to a call. */
final class Batches {
    private static final int MOST = 100;

    private final ODataClient client;

    Batches(ODataClient client) {
        this.client = client;
    }

    /** An answer for each, in order; null for one that was not carried out. */
    List<@Nullable Answer> send(List<ODataRequest> requests) throws IOException {
        List<@Nullable Answer> answers = new ArrayList<>();
        for (int start = 0; start < requests.size(); start += MOST) {
            answers.addAll(sendOne(requests.subList(start, Math.min(requests.size(), start + MOST))));
        }
        return answers;
    }

    private List<@Nullable Answer> sendOne(List<ODataRequest> requests) throws IOException {
        ObjectNode batch = Answer.JSON.createObjectNode();
        ArrayNode entries = batch.putArray("requests");
        for (ODataRequest request : requests) {
            ObjectNode entry = entries.addObject()
                    .put("id", Integer.toString(entries.size()))
                    .put("method", request.method())
                    .put("url", request.path());
            ObjectNode headers = entry.putObject("headers");
            request.headers().forEach(headers::put);
            if (request.body() != null) {
                headers.put("Content-Type", "application/json");
                entry.set("body", request.body());
            }
        }
        Answer whole = client.send("POST", client.url("$batch"), Map.of("Prefer", "odata.continue-on-error"), batch);
        if (!whole.isSuccess() || !whole.body().path("responses").isArray()) {
            throw client.failure(whole);
        }
        Map<String, Answer> byId = new HashMap<>();
        for (JsonNode response : whole.body().path("responses")) {
            Map<String, List<String>> headers = new HashMap<>();
            response.path("headers")
                    .forEachEntry((name, value) -> headers.put(name.toLowerCase(Locale.ROOT), List.of(value.asText())));
            Answer answer = new Answer(response.path("status").asInt(), response.path("body"), headers);
            if (answer.asksForPause() || answer.status() == 401) {
                throw client.failure(answer);
            }
            byId.put(response.path("id").asText(), answer);
        }
        List<@Nullable Answer> answers = new ArrayList<>();
        for (int id = 1; id <= requests.size(); id++) {
            answers.add(byId.get(Integer.toString(id)));
        }
        return answers;
    }
}
