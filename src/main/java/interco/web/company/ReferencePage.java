package interco.web.company;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import interco.base.Json;
import interco.http.Route;
import interco.web.Site;
import io.javalin.http.HandlerType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** The OpenAPI document, laid out to read. */
public final class ReferencePage {
    public record Member(String name, String type, boolean required, String description) {}

    public record Operation(
            String method,
            String path,
            String summary,
            String description,
            List<Member> parameters,
            String body,
            List<Member> replies) {}

    public record Model(String description, Map<String, List<Operation>> byTag, Map<String, List<Member>> schemas) {}

    private final JsonNode document;

    public ReferencePage(JsonNode document) {
        this.document = document;
    }

    public void register(Site site) {
        Model model = model();
        site.add(HandlerType.GET, "/api", Route.Needs.CALLER, visit -> visit.show("company/api.jte", model));
    }

    private Model model() {
        Map<String, List<Operation>> byTag = new LinkedHashMap<>();
        document.path("paths")
                .forEachEntry((path, item) -> item.forEachEntry((method, operation) -> {
                    if (operation.has("responses")) {
                        byTag.computeIfAbsent(operation.path("tags").path(0).asText("Other"), tag -> new ArrayList<>())
                                .add(new Operation(
                                        method.toUpperCase(Locale.ROOT),
                                        path.replace("/api/v1/companies/{company}/", "C/"),
                                        operation.path("summary").asText(),
                                        operation.path("description").asText(),
                                        operation
                                                .path("parameters")
                                                .valueStream()
                                                .map(this::resolve)
                                                .filter(parameter -> !parameter
                                                        .path("in")
                                                        .asText()
                                                        .equals("path"))
                                                .map(parameter -> new Member(
                                                        parameter.path("name").asText(),
                                                        type(parameter.path("schema")),
                                                        parameter
                                                                .path("required")
                                                                .asBoolean(),
                                                        parameter
                                                                .path("description")
                                                                .asText()))
                                                .toList(),
                                        content(operation.path("requestBody")),
                                        operation
                                                .path("responses")
                                                .propertyStream()
                                                .map(reply -> new Member(
                                                        reply.getKey(),
                                                        content(resolve(reply.getValue())),
                                                        false,
                                                        resolve(reply.getValue())
                                                                .path("description")
                                                                .asText()))
                                                .toList()));
                    }
                }));
        Map<String, List<Member>> schemas = new TreeMap<>();
        document.at("/components/schemas")
                .forEachEntry((name, schema) -> schemas.put(
                        name,
                        !schema.has("properties")
                                ? List.of(new Member(
                                        "",
                                        type(schema),
                                        false,
                                        schema.path("description").asText()))
                                : schema.path("properties")
                                        .propertyStream()
                                        .map(property -> new Member(
                                                property.getKey(),
                                                type(property.getValue()),
                                                schema.path("required")
                                                        .valueStream()
                                                        .anyMatch(required -> required.asText()
                                                                .equals(property.getKey())),
                                                property.getValue()
                                                        .path("description")
                                                        .asText()))
                                        .toList()));
        return new Model(document.at("/info/description").asText(), byTag, schemas);
    }

    private JsonNode resolve(JsonNode node) {
        return Json.resolve(document, node);
    }

    private static String content(JsonNode holder) {
        return holder.path("content")
                .propertyStream()
                .map(media ->
                        media.getKey().endsWith("json") ? type(media.getValue().path("schema")) : media.getKey())
                .distinct()
                .collect(joining(" or "));
    }

    private static String type(JsonNode schema) {
        if (schema.has("$ref")) {
            return schema.get("$ref").asText().replaceFirst(".*/", "");
        }
        if (schema.has("oneOf")) {
            return schema.get("oneOf").valueStream().map(ReferencePage::type).collect(joining(" | "));
        }
        if (schema.has("enum")) {
            return schema.get("enum").valueStream().map(JsonNode::toString).collect(joining(" | "));
        }
        if (schema.has("items")) {
            return "[" + type(schema.get("items")) + "]";
        }
        if (schema.has("properties")) {
            return schema.get("properties")
                    .propertyStream()
                    .map(property -> property.getKey() + ": " + type(property.getValue()))
                    .collect(joining(", ", "{", "}"));
        }
        // Query parameters with open names, such as f.FIELD, of which each has a text.
        if (schema.has("propertyNames")) {
            return "string";
        }
        if (schema.path("additionalProperties").isObject()) {
            return "{name: " + type(schema.get("additionalProperties")) + "}";
        }
        return schema.path("type").isArray()
                ? schema.get("type").valueStream().map(JsonNode::asText).collect(joining(" | "))
                : schema.path("type").asText("any");
    }
}
