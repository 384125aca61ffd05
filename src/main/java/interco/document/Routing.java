package interco.document;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where a document goes, and why.
 *
 * @param rule the first of the four that applies
 * @param refusals by point id, why a receiver that is chosen fails the document
 * @param answered the earlier documents that it names, newest first
 */
public record Routing(
        int rule,
        List<Point> receivers,
        String reason,
        @Nullable String warning,
        Map<Long, String> refusals,
        List<Routing.Named> answered) {
    /** An earlier document that went to this one's sender. */
    public record Named(UUID id, long senderId, String messageId) {}

    public List<String> warnings() {
        return Stream.concat(Stream.ofNullable(warning), refusals.values().stream())
                .toList();
    }

    /** The one document that is meant, unless what is named fits those of several senders. */
    Optional<Named> onlyAnswered() {
        return answered.stream()
                .findFirst()
                .filter(first -> answered.stream().allMatch(other -> other.senderId == first.senderId));
    }
}
