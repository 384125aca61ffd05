package interco.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import interco.base.Ids;
import interco.base.Json;
import interco.data.table.Field;
import interco.data.table.Table;
import interco.db.Tx;
import interco.intake.mapping.Mapping;
import interco.source.format.Auth;
import interco.source.format.Events;
import interco.source.format.SourceSpec;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** A shell command that posts a source its sample, or else a record with every mapped field, in its format and signed as it wants. */
public final class CurlExample {
    private CurlExample() {}

    /** Without the secret, the command asks for it in a variable. */
    public static String of(Tx tx, WebhookSource source, String url, @Nullable String secret) {
        Table table = source.table(tx);
        Extraction extraction = new Extraction(source.spec(), table);
        // The mapping may have changed since, so that it no longer reads the sample.
        String body = source.sample(tx)
                .filter(sample -> Events.of(source.spec(), table, Map.of(), sample.getBytes(UTF_8)).stream()
                        .flatMap(extraction::rows)
                        .anyMatch(row -> row.key() != null && !row.deletes()))
                .orElseGet(() -> body(source.spec(), table).toString());
        Auth auth = source.auth();
        StringJoiner lines = new StringJoiner("\n");
        lines.add("secret=" + quote(requireNonNullElse(secret, "THE SECRET"))).add("body=" + quote(body));
        String proof = switch (requireNonNull(auth.scheme())) {
            case BEARER -> "-H \"Authorization: Bearer $secret\"";
            case HMAC -> {
                lines.add("signature=$(printf %s \"$body\" | openssl dgst -sha256 -hmac \"$secret\" -binary | "
                        + (auth.encoding() == Auth.Encoding.HEX ? "od -An -vtx1 | tr -d ' \\n')" : "openssl base64)"));
                yield "-H \"%s: %s$signature\"".formatted(auth.header(), requireNonNullElse(auth.prefix(), ""));
            }
            case STANDARD_WEBHOOKS -> {
                lines.add("time=$(date +%s); id=example-$time")
                        .add(
                                "key=$(printf %s \"${secret#whsec_}\" | openssl base64 -d -A | od -An -vtx1 | tr -d ' \\n')")
                        .add(
                                "signature=$(printf %s \"$id.$time.$body\" | openssl dgst -sha256 -mac HMAC -macopt \"hexkey:$key\" -binary | openssl base64)");
                yield "-H \"webhook-id: $id\" -H \"webhook-timestamp: $time\" -H \"webhook-signature: v1,$signature\"";
            }
        };
        String type = source.spec().format() == SourceSpec.Format.CLOUDEVENTS
                ? "application/cloudevents+json"
                : "application/json";
        return lines.add("curl %s -H 'Content-Type: %s' \\\n  %s \\\n  --data-binary \"$body\""
                        .formatted(quote(url), type, proof))
                .toString();
    }

    private static String quote(String text) {
        return "'" + text.replace("'", "'\\''") + "'";
    }

    private static JsonNode body(SourceSpec spec, Table table) {
        JsonNode record = Json.MAPPER.createObjectNode();
        for (Mapping.FieldMap map : spec.mapping(table)) {
            Field field = table.fieldAt(map.slot()).orElseThrow();
            if (map.source() != null && (field.required() || field.references() == null)) {
                record = with(record, JsonPointer.compile(map.source()), Json.MAPPER.valueToTree(example(field)));
            }
        }
        JsonNode data = with(Json.MAPPER.missingNode(), JsonPointer.compile(requireNonNull(spec.records())), record);
        return switch (requireNonNull(spec.format())) {
            case JSON -> data;
            case DEBEZIUM -> Json.MAPPER.createObjectNode().put("op", "c").set("after", data);
            case CLOUDEVENTS ->
                Json.MAPPER
                        .createObjectNode()
                        .put("specversion", "1.0")
                        .put("id", Ids.secret().substring(0, 8))
                        .put("source", "/example")
                        .put("type", table.code() + ".updated")
                        .set("data", data);
        };
    }

    /** A pointer finds a member called 0 as it does an array's first element, so objects will do for both. */
    private static JsonNode with(JsonNode json, JsonPointer pointer, JsonNode value) {
        if (pointer.matches()) {
            return value;
        }
        ObjectNode object = json instanceof ObjectNode known ? known : Json.MAPPER.createObjectNode();
        return object.set(
                pointer.getMatchingProperty(), with(object.path(pointer.getMatchingProperty()), pointer.tail(), value));
    }

    private static String example(Field field) {
        return switch (field.type()) {
            case TEXT ->
                "Example"
                        .substring(
                                0,
                                Math.min("Example".length(), requireNonNullElse(field.maxLength(), Integer.MAX_VALUE)));
            case INTEGER, DECIMAL -> "1";
            case BOOLEAN -> "false";
            case DATE -> "2026-01-31";
            case DATETIME -> "2026-01-31T12:00:00Z";
            case CHOICE -> field.options().get(0);
        };
    }
}
