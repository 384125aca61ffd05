package interco.broker;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.module.SimpleModule;
import interco.base.Json;
import interco.base.Text;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How every request and reply is written: the protocol's version, and a content or an error. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Envelope<T>(
        int version,
        @Nullable T content,
        CallFailure.@Nullable Kind error,
        @Nullable String detail) {
    /** Members may be added within a version, and an outside system may leave out what is empty. */
    private static final ObjectMapper LENIENT = lenient();

    private static final ClassValue<ObjectReader> READERS = new ClassValue<>() {
        @Override
        protected ObjectReader computeValue(Class<?> content) {
            return LENIENT.readerFor(LENIENT.getTypeFactory().constructParametricType(Envelope.class, content));
        }
    };

    private record Version(int version) {}

    private static ObjectMapper lenient() {
        ObjectMapper mapper = Json.MAPPER
                .copy()
                .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                .enable(DeserializationFeature.READ_UNKNOWN_ENUM_VALUES_AS_NULL);
        Stream.of(List.class, Map.class)
                .forEach(type ->
                        mapper.configOverride(type).setSetterInfo(JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY)));
        return mapper.registerModule(new SimpleModule()
                .addSerializer(byte[].class, new BodyWriter())
                .addDeserializer(byte[].class, new BodyReader()));
    }

    /** The JDK's Base64 is several times as fast as Jackson's, and bodies are most of what is sent. */
    private static final class BodyWriter extends JsonSerializer<byte[]> {
        @Override
        public void serialize(byte[] body, JsonGenerator out, SerializerProvider provider) throws IOException {
            byte[] text = Base64.getEncoder().encode(body);
            out.writeRawUTF8String(text, 0, text.length);
        }
    }

    private static final class BodyReader extends JsonDeserializer<byte[]> {
        @Override
        public byte[] deserialize(JsonParser in, DeserializationContext context) throws IOException {
            String text = in.hasToken(JsonToken.VALUE_STRING) ? in.getText() : "?";
            try {
                return Base64.getDecoder().decode(text.indexOf('\n') < 0 ? text : text.replaceAll("\\s", ""));
            } catch (IllegalArgumentException e) {
                throw new IOException("A body must be Base64.", e);
            }
        }
    }

    public static byte[] of(Object content) {
        return new Envelope<>(Protocol.VERSION, content, null, null).bytes();
    }

    public static byte[] ofFailure(CallFailure failure) {
        return new Envelope<>(Protocol.VERSION, null, failure.kind(), failure.detail()).bytes();
    }

    private byte[] bytes() {
        try {
            return LENIENT.writeValueAsBytes(this);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The content, or the failure that it holds or is. */
    public static <T> T open(byte[] bytes, Class<T> type) {
        Envelope<T> envelope;
        try {
            envelope = parse(bytes, READERS.get(type));
        } catch (CallFailure unreadable) {
            checkVersion(read(bytes, Version.class).version);
            throw unreadable;
        }
        checkVersion(envelope.version);
        if (envelope.error != null || envelope.content == null) {
            throw new CallFailure(
                    requireNonNullElse(envelope.error, CallFailure.Kind.UNREACHABLE),
                    Text.line(requireNonNullElse(
                            envelope.detail, "The other side sent neither a content nor a reason.")));
        }
        return sound(envelope.content);
    }

    /** Reads a record that comes from another company without an envelope. */
    public static <T> T read(byte[] bytes, Class<T> type) {
        return sound(parse(bytes, LENIENT.readerFor(type)));
    }

    private static void checkVersion(int version) {
        if (version == 0) {
            throw new CallFailure(
                    CallFailure.Kind.UNSUPPORTED,
                    "\"version\" is missing. Every call and reply looks like {\"version\": %d, \"content\": {…}}."
                            .formatted(Protocol.VERSION));
        }
        if (version != Protocol.VERSION) {
            throw new CallFailure(
                    CallFailure.Kind.UNSUPPORTED,
                    "One side speaks version %d of the protocol, and the other version %d."
                            .formatted(version, Protocol.VERSION));
        }
    }

    @SuppressWarnings("TypeParameterUnusedInFormals") // The type is given, as Jackson's.
    private static <T> T parse(byte[] bytes, ObjectReader reader) {
        try {
            return Optional.<T>ofNullable(reader.readValue(bytes)).orElseThrow(IOException::new);
        } catch (IOException e) {
            throw new CallFailure(
                    CallFailure.Kind.UNREACHABLE,
                    "What the other side sent could not be read as JSON of the protocol.",
                    e);
        }
    }

    private static <T> T sound(T content) {
        ProtocolCheck.flaw(content, "content").ifPresent(flaw -> {
            throw new CallFailure(
                    CallFailure.Kind.UNREACHABLE, "What the other side sent breaks the protocol: %s.".formatted(flaw));
        });
        return content;
    }
}
