package interco.broker.spi;

import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** HTTP calls that pass the address guard. No redirect is followed, and failures are worded for people. */
public interface Http {
    /** A reply that may be no larger counts as kept whole, against the server's memory. A larger one must be read as a stream. */
    long LARGEST_KEPT = 32L * 1024 * 1024;

    @SuppressWarnings("ArrayRecordComponent") // Bodies are large, and never compared.
    record Request(String method, String url, Map<String, String> headers, byte @Nullable [] body) {
        @Override
        public String toString() {
            return method;
        }
    }

    /** The headers' names are in lower case. */
    record Response(int status, Map<String, List<String>> headers, InputStream body) {
        public Optional<String> header(String name) {
            return headers.getOrDefault(name, List.of()).stream().findFirst();
        }
    }

    interface Reader<T> {
        T read(Response response) throws IOException;
    }

    /** It fails once the body is longer than {@code mostBytes}, or the whole has taken longer than {@code patience}. */
    <T> T call(Request request, long mostBytes, Duration patience, Reader<T> reader) throws IOException;
}
