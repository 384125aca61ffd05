package interco.api;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import interco.base.Json;
import interco.http.Bodies;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;

/** The API's description, put together from one file per subject. */
public final class OpenApi {
    public static final String PATH = "/api/v1/openapi.json";
    private static final List<String> PARTS = List.of(
            "base",
            "companies",
            "data",
            "lists",
            "files",
            "control",
            "sharing",
            "agreement",
            "links",
            "webhooks",
            "connectors",
            "documents",
            "translation",
            "operations");

    private OpenApi() {}

    public static JsonNode document() {
        JsonNode document = Json.MAPPER.createObjectNode();
        for (String part : PARTS) {
            try (InputStream yaml = OpenApi.class.getResourceAsStream("/openapi/" + part + ".yaml")) {
                document = Bodies.merge(document, new YAMLMapper().readTree(requireNonNull(yaml)));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return document;
    }

    public static void register(Api api, JsonNode document) {
        api.addPublic(PATH, () -> document);
    }
}
