package interco.broker;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import interco.base.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/** How every request and reply is written: the protocol's version, and a content or an error. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Envelope<T>(
        int version,
        @Nullable T content,
        CallFailure.@Nullable Kind error,
        @Nullable String detail) {
    public static byte[] of(Object content) {
        return new Envelope<>(Protocol.VERSION, content, null, null).bytes();
    }

    public static byte[] ofFailure(CallFailure failure) {
        return new Envelope<>(Protocol.VERSION, null, failure.kind(), failure.detail()).bytes();
    }

    private byte[] bytes() {
        try {
            return Json.MAPPER.writeValueAsBytes(this);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The content, or the failure that it holds or is. */
    public static <T> T open(byte[] bytes, Class<T> type) {
        Envelope<T> envelope;
        try {
            envelope = Json.MAPPER
                    .readerFor(Json.MAPPER.getTypeFactory().constructParametricType(Envelope.class, type))
                    .without(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                    .readValue(bytes);
        } catch (IOException e) {
            throw new CallFailure(CallFailure.Kind.UNREACHABLE, "What the other side sent could not be read.", e);
        }
        if (envelope.version != Protocol.VERSION) {
            throw new CallFailure(
                    CallFailure.Kind.UNSUPPORTED,
                    "One side speaks version %d of the protocol, and the other version %d."
                            .formatted(envelope.version, Protocol.VERSION));
        }
        if (envelope.error != null || envelope.content == null) {
            throw new CallFailure(
                    requireNonNullElse(envelope.error, CallFailure.Kind.UNREACHABLE),
                    requireNonNullElse(envelope.detail, "The other side gave no reason."));
        }
        return envelope.content;
    }
}
