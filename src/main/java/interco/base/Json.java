package interco.base;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.EnumNamingStrategies;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import java.io.UncheckedIOException;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The one JSON configuration: exact decimals, ISO times, enums as lower-case words, and no silent coercion. */
public final class Json {
    public static final int DEEPEST = 100;
    private static final int LARGEST_EXPONENT = 100;

    public static final ObjectMapper MAPPER = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxNestingDepth(DEEPEST)
                            .build())
                    .build())
            .addModule(new JavaTimeModule())
            .enumNamingStrategy(EnumNamingStrategies.KEBAB_CASE)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(
                    DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS,
                    DeserializationFeature.FAIL_ON_TRAILING_TOKENS,
                    DeserializationFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
            .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
            .disable(MapperFeature.ALLOW_COERCION_OF_SCALARS, MapperFeature.AUTO_DETECT_IS_GETTERS)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS, SerializationFeature.WRITE_DURATIONS_AS_TIMESTAMPS)
            .build();

    private static final Pattern ADVICE = Pattern.compile(
            "(?s)( \\((start marker|bound as|consider enabling)|: (expected |was expecting |enable `|maybe a \\()).*");

    /** Marks a type that is kept in one JSON column. */
    @Retention(RetentionPolicy.RUNTIME)
    public @interface Stored {
        /** Whether the same text is read so often that its readers share one parsed value, which none may change. */
        boolean often() default false;
    }

    private Json() {}

    /** What a node's {@code $ref} points at within the document, or else the node itself. */
    public static JsonNode resolve(JsonNode document, JsonNode node) {
        return node.has("$ref") ? document.at(node.get("$ref").asText().substring(1)) : node;
    }

    public static String write(@Nullable Object value) {
        try {
            return MAPPER.writeValueAsString(value);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Reads JSON that Interco wrote itself. */
    public static <T> T read(String json, Class<T> type) {
        try {
            return MAPPER.readValue(json, type);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Completes "... is not valid JSON" with the place and the cause, less the parser's advice to programmers. */
    public static String flaw(JsonProcessingException e) {
        JsonLocation at = e.getLocation();
        String where = at == null ? "" : " at line %d, column %d".formatted(at.getLineNr(), at.getColumnNr());
        return where + ": " + Text.line(ADVICE.matcher(e.getOriginalMessage()).replaceFirst(""));
    }

    /** A value as a field would be given it: a number with its scale and without an exponent, and an object or array as JSON. */
    public static @Nullable String text(JsonNode value) {
        if (value.isNull() || value.isContainerNode()) {
            return value.isNull() ? null : value.toString();
        }
        return value.isFloatingPointNumber()
                        && Math.abs((long) value.decimalValue().scale()) <= LARGEST_EXPONENT
                ? value.decimalValue().toPlainString()
                : value.asText();
    }

    public static ObjectNode tree(Object value) {
        return MAPPER.valueToTree(value);
    }
}
