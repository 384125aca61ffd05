package interco.broker.spi;

import java.io.IOException;
import java.net.InetAddress;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Map;
import java.util.Optional;

/** The way out of this environment. It refuses addresses that a tenant may not reach, and words its failures for people. */
public interface Network {
    /** An HTTP reply. The headers' names are in lower case. */
    @SuppressWarnings("ArrayRecordComponent") // Bodies are large, and never compared.
    record Reply(int status, Map<String, String> headers, byte[] body) {
        /** How long Retry-After asks to wait, in either of its forms. */
        public Optional<Duration> retryAfter(Instant now) {
            String value = headers.getOrDefault("retry-after", "").strip();
            try {
                return Optional.of(
                        value.matches("\\d{1,9}")
                                ? Duration.ofSeconds(Long.parseLong(value))
                                : Duration.between(
                                        now, ZonedDateTime.parse(value, DateTimeFormatter.RFC_1123_DATE_TIME)));
            } catch (DateTimeParseException e) {
                return Optional.empty();
            }
        }
    }

    /** Posts once, and follows no redirect. The reply's body is cut after {@code mostBytes}. */
    Reply post(String url, Map<String, String> headers, byte[] body, int mostBytes, Duration patience)
            throws IOException;

    /** For other protocols: the address to connect to. Don't let a library look the name up again. */
    InetAddress resolve(String host, boolean encrypted) throws IOException;
}
