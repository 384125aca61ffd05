package interco.source.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import interco.base.Json;
import java.io.IOException;
import java.util.Optional;
import java.util.stream.Stream;

/** The requests by which a sender asks whether an address wants its events, before it sends any. */
public final class Handshakes {
    /** No handshake is longer. */
    public static final int LONGEST = 8 * 1024;

    private static final String EVENT_GRID = "Microsoft.EventGrid.SubscriptionValidationEvent";

    private Handshakes() {}

    /** The code that Event Grid wants back, if this is its request for that. */
    public static Optional<String> eventGridCode(byte[] body) {
        try {
            return !new String(body, UTF_8).contains(EVENT_GRID)
                    ? Optional.empty()
                    : Events.oneOrMany(Json.MAPPER.readTree(body))
                            .limit(1)
                            .filter(event -> Stream.of("eventType", "type")
                                    .anyMatch(name ->
                                            EVENT_GRID.equals(event.path(name).textValue())))
                            .flatMap(event -> Stream.ofNullable(
                                    event.at("/data/validationCode").textValue()))
                            .findFirst();
        } catch (IOException notJson) {
            return Optional.empty();
        }
    }
}
