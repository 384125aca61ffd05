package interco.document;

import interco.translate.Translation;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where a document goes, and why.
 *
 * @param rule the first of the four that applies
 * @param refusals by point id, why a receiver that is chosen fails the document
 * @param translations by point id, for the receivers whose flows translate
 * @param answered the earlier documents that it names, newest first
 */
public record Routing(
        int rule,
        List<Point> receivers,
        String reason,
        @Nullable String warning,
        Map<Long, String> refusals,
        Map<Long, List<Translation>> translations,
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

    Routing to(List<Point> others, Map<Long, String> theirRefusals) {
        return new Routing(rule, others, reason, warning, theirRefusals, translations, answered);
    }

    Routing only(Predicate<Point> which) {
        List<Point> left = receivers.stream().filter(which).toList();
        Map<Long, String> theirs = new LinkedHashMap<>(refusals);
        theirs.keySet().retainAll(left.stream().map(Point::id).toList());
        return to(left, theirs);
    }
}
