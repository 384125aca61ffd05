package interco.document;

import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where a document goes, and why.
 *
 * @param rule the first of the four that applies
 * @param answered the earlier documents that it names, newest first
 */
public record Routing(
        int rule,
        List<Point> receivers,
        String reason,
        @Nullable String warning,
        List<Routing.Named> answered) {
    /** An earlier document that went to this one's sender. */
    public record Named(UUID id, long senderId, String messageId) {}

    /** A receiver that has not declared the document is chosen all the same, and fails it. */
    static Optional<String> refusalBy(Point receiver, String document) {
        return receiver.receives().contains(document)
                ? Optional.empty()
                : Optional.of("%s does not %s %s."
                        .formatted(receiver.name(), receiver.isNetwork() ? "let out" : "receive", document));
    }

    public List<String> warnings(String document) {
        return Stream.concat(Stream.ofNullable(warning), refusals(document).stream())
                .toList();
    }

    List<String> refusals(String document) {
        return receivers.stream()
                .flatMap(receiver -> refusalBy(receiver, document).stream())
                .toList();
    }
}
