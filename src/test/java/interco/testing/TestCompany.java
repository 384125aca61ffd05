package interco.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import interco.access.Actor;
import interco.access.Caller;
import interco.base.Json;
import interco.party.Party;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A company through the API. Bodies are format strings in a loose JSON: bare names and single quotes will do. */
@SuppressWarnings("AnnotateFormatMethod")
public record TestCompany(World world, String code, String token) {
    public static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    public static JsonNode json(String loose, Object... values) {
        try {
            return Json.MAPPER
                    .reader()
                    .withFeatures(JsonReadFeature.ALLOW_SINGLE_QUOTES, JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES)
                    .readTree(values.length == 0 ? loose : loose.formatted(values));
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Sends bytes. Headers are given as names and values. Every reply is held against the OpenAPI document. */
    public Reply raw(String method, String path, byte[] body, String... headers) {
        URI uri = URI.create(world.url() + "/api/v1/companies/" + code + (path.isEmpty() ? "" : "/" + path));
        HttpRequest.Builder request = HttpRequest.newBuilder(uri)
                .header("Authorization", "Bearer " + token)
                .method(method, HttpRequest.BodyPublishers.ofByteArray(body));
        for (int i = 0; i < headers.length; i += 2) {
            request.header(headers[i], headers[i + 1]);
        }
        return Contract.check(method, uri, send(HTTP, request.build()));
    }

    public static Reply send(HttpClient client, HttpRequest request) {
        try {
            HttpResponse<byte[]> response = client.send(request, HttpResponse.BodyHandlers.ofByteArray());
            return new Reply(response.statusCode(), response.headers(), response.body());
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    public Reply send(String method, String path) {
        return raw(method, path, new byte[0]);
    }

    public Reply send(String method, String path, String body, Object... values) {
        return raw(method, path, json(body, values).toString().getBytes(UTF_8), "Content-Type", "application/json");
    }

    public JsonNode get(String path) {
        return send("GET", path).ok();
    }

    public JsonNode put(String path, String body, Object... values) {
        return send("PUT", path, body, values).ok();
    }

    public JsonNode patch(String path, String body, Object... values) {
        return send("PATCH", path, body, values).ok();
    }

    public JsonNode post(String path) {
        return send("POST", path).ok();
    }

    public JsonNode post(String path, String body, Object... values) {
        return send("POST", path, body, values).ok();
    }

    public void delete(String path) {
        send("DELETE", path).ok();
    }

    /** Every page of a list. */
    public List<JsonNode> items(String path) {
        List<JsonNode> items = new ArrayList<>();
        String after = "";
        while (after != null) {
            JsonNode page = get(
                    path + (path.contains("?") ? "&" : "?") + "limit=1000&after=" + URLEncoder.encode(after, UTF_8));
            page.get("items").forEach(items::add);
            after = page.get("next").textValue();
        }
        return items;
    }

    public List<String> texts(String path, String member) {
        return items(path).stream().map(item -> item.get(member).asText()).toList();
    }

    public TestCompany withRole(String role) {
        return new TestCompany(
                world,
                code,
                post("tokens", "{name: 'Test', role: '%s'}", role).get("token").asText());
    }

    public Party party(TestCompany other) {
        return world.features().core.database().in(actor().companyId(), tx -> Party.get(tx, other.code));
    }

    public Actor actor() {
        return world.features().core.companies().enter(new Caller.OperatorToken(), code);
    }

    /** Fields are written {@code code}, {@code code:type} or as loose JSON. The first is the key. */
    public TestCompany table(String table, String... fields) {
        ArrayNode specs = Json.MAPPER.createArrayNode();
        for (String field : fields) {
            specs.add(
                    field.startsWith("{")
                            ? json(field)
                            : json(
                                    "{code: '%s', type: '%s'}",
                                    field.replaceFirst(":.*", ""),
                                    field.contains(":") ? field.replaceFirst(".*:", "") : "text"));
        }
        put("tables/" + table, "{key: [%s], fields: %s}", specs.get(0).get("code"), specs);
        return this;
    }

    public JsonNode upsert(String table, String... records) {
        return post("tables/" + table + "/records/batch", "{upsert: [%s]}", String.join(",", records));
    }

    /** The active record with a key, or null. */
    public JsonNode record(String table, String key) {
        return get("tables/" + table + "/records?key=" + URLEncoder.encode(key, UTF_8))
                .get("items")
                .get(0);
    }

    public String pathOf(String table, String key) {
        return "tables/" + table + "/records/" + record(table, key).get("id").asText();
    }

    public JsonNode edit(String table, String key, String values) {
        return patch(pathOf(table, key), "{values: %s}", values);
    }

    /** Each active record's values, joined by bars, in the order of the keys. */
    public List<String> rows(String table) {
        return rows(table, "");
    }

    public List<String> rows(String table, String query) {
        return items("tables/" + table + "/records?" + query).stream()
                .map(record -> record.get("values")
                        .valueStream()
                        .map(value -> value.isNull() ? "" : value.asText())
                        .collect(joining("|")))
                .toList();
    }

    public TestCompany link(TestCompany other) {
        put("parties/" + other.code, "{company: '%s'}", other.code);
        return this;
    }

    /** Accepts another company's invitation, in this environment or not. Each knows the other by its code. */
    public TestCompany link(TestCompany inviter, String transfer) {
        put(
                "parties/" + inviter.code,
                "{invitation: %s}",
                inviter.post("invitations", "{party: '%s', transfer: '%s'}", code, transfer)
                        .get("invitation"));
        return this;
    }

    /** Publishes whole tables as a topic. */
    public TestCompany publish(String topic, String... tables) {
        put(
                "topics/" + topic,
                "{tables: [%s]}",
                Arrays.stream(tables).map(table -> "{table: '" + table + "'}").collect(joining(",")));
        return this;
    }

    /** Returns the subscription's path. Settings are members in loose JSON. */
    public String subscribe(TestCompany publisher, String topic, String... settings) {
        String path = "subscriptions/" + publisher.code + "-" + topic;
        put(
                path,
                "{party: '%s', topic: '%s'%s}",
                publisher.code,
                topic,
                Arrays.stream(settings).map(setting -> "," + setting).collect(joining()));
        return path;
    }

    /** A subscription's held records, as "key:reason". */
    public List<String> held(String subscription) {
        return items(subscription + "/held").stream()
                .map(held -> held.get("key").get(0).asText() + ":"
                        + held.get("reason").asText())
                .sorted()
                .toList();
    }

    public String state(String subscription) {
        return get(subscription).get("state").asText();
    }

    /** Posts to a source that takes a bearer token, which is given as its creation answered. */
    public static void deliver(JsonNode source, String body) {
        send(
                        HTTP,
                        HttpRequest.newBuilder(URI.create(source.get("url").asText()))
                                .header(
                                        "Authorization",
                                        "Bearer " + source.get("secret").asText())
                                .POST(HttpRequest.BodyPublishers.ofString(
                                        json(body).toString()))
                                .build())
                .ok();
    }
}
