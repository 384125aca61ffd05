package interco.http;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.exc.InvalidNullException;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import com.fasterxml.jackson.databind.node.ObjectNode;
import interco.base.Json;
import interco.base.Refusal;
import interco.base.Text;
import interco.limit.Received;
import io.javalin.http.Context;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** Reads JSON requests, and says in plain words what is wrong with one. */
public final class Bodies {
    /** More than 10 MB of records can have, and few enough to fit in memory. */
    private static final int MOST_VALUES = 1_500_000;

    private static final int MOST_CONTAINERS = 250_000;

    private static final ObjectMapper STRICT =
            Json.MAPPER.copy().setDefaultSetterInfo(JsonSetter.Value.forContentNulls(Nulls.FAIL));

    private Bodies() {}

    public static ObjectNode read(Context ctx) {
        return read(ctx.bodyInputStream());
    }

    public static ObjectNode read(InputStream body) {
        JsonNode json;
        try {
            json = Json.MAPPER.readTree(Received.bytes(body, Server.LARGEST_REQUEST + 1, Bodies::weigh));
        } catch (StreamConstraintsException e) {
            throw new Refusal(
                    Refusal.Kind.TOO_LARGE,
                    "JSON can be nested %d deep at most, and a number can have 1,000 digits.".formatted(Json.DEEPEST));
        } catch (JsonProcessingException e) {
            throw new Refusal(Refusal.Kind.UNREADABLE, "The body is not valid JSON%s.".formatted(Json.flaw(e)));
        } catch (IOException | NumberFormatException e) {
            throw new Refusal(Refusal.Kind.UNREADABLE, "The body could not be read as JSON in UTF-8.");
        }
        if (json instanceof ObjectNode object) {
            return object;
        }
        throw new Refusal(
                json.isMissingNode() ? Refusal.Kind.UNREADABLE : Refusal.Kind.INVALID,
                "The body must be a JSON object.");
    }

    private static long weigh(InputStream body, long length) throws IOException {
        if (length > Server.LARGEST_REQUEST) {
            throw Server.tooLarge();
        }
        long values = 0;
        long containers = 0;
        try (JsonParser parser =
                Json.MAPPER.createParser(body).disable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION)) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                values += token.isScalarValue() ? 1 : 0;
                containers += token.isStructStart() ? 1 : 0;
            }
        }
        if (values > MOST_VALUES || containers > MOST_CONTAINERS) {
            throw new Refusal(
                    Refusal.Kind.TOO_LARGE,
                    "JSON can have %s values at most, and %s objects and arrays. Send it in parts."
                            .formatted(Text.number(MOST_VALUES), Text.number(MOST_CONTAINERS)));
        }
        return Received.asTree(length, values + containers);
    }

    public static <T> T bind(JsonNode json, Class<T> type) {
        try {
            return STRICT.treeToValue(json, type);
        } catch (JsonProcessingException e) {
            if (e.getCause() instanceof Refusal refusal) {
                throw refusal;
            }
            String path = e instanceof JsonMappingException mapping
                    ? mapping.getPath().stream()
                            .map(step -> step.getFieldName() != null
                                    ? "." + step.getFieldName()
                                    : "[" + step.getIndex() + "]")
                            .collect(joining())
                            .replaceFirst("^\\.", "")
                    : "";
            throw Refusal.invalid(path, Text.quote(path) + " " + complaint(e) + ".");
        }
    }

    private static String complaint(JsonProcessingException e) {
        if (e instanceof UnrecognizedPropertyException unknown) {
            return "is not a known member. Known here: "
                    + unknown.getKnownPropertyIds().stream()
                            .map(Object::toString)
                            .sorted()
                            .collect(joining(", "));
        }
        if (e instanceof InvalidNullException) {
            return "can't be null";
        }
        Class<?> wanted = e instanceof MismatchedInputException mismatch && mismatch.getTargetType() != null
                ? mismatch.getTargetType()
                : Integer.class;
        if (wanted.isEnum()) {
            return "must be one of "
                    + Arrays.stream(wanted.getEnumConstants())
                            .map(constant -> Text.word((Enum<?>) constant))
                            .collect(joining(", "));
        }
        return "must be "
                + (wanted == String.class
                        ? "a string"
                        : wanted == Boolean.class
                                ? "true or false"
                                : wanted == Integer.class
                                        ? "a whole number below 2,147,483,648"
                                        : Collection.class.isAssignableFrom(wanted) ? "an array" : "an object");
    }

    /** Applies a JSON merge patch (RFC 7396). */
    public static JsonNode merge(@Nullable JsonNode target, JsonNode patch) {
        if (!patch.isObject()) {
            return patch;
        }
        ObjectNode merged = target instanceof ObjectNode object ? object : Json.MAPPER.createObjectNode();
        patch.forEachEntry((name, value) -> {
            if (value.isNull()) {
                merged.remove(name);
            } else {
                merged.set(name, merge(merged.get(name), value));
            }
        });
        return merged;
    }
}
