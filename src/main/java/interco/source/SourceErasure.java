package interco.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import interco.data.table.PlainKey;
import interco.data.table.Table;
import interco.data.write.Erasure;
import interco.db.Tx;
import interco.intake.inbox.Posts;
import interco.source.format.Events;
import interco.source.format.Redaction;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.stream.Stream;

/** Takes erased records out of what sources have received. */
public final class SourceErasure {
    private SourceErasure() {}

    /** Takes erased records out of the next few processed deliveries after a position. Returns the last position looked at. */
    public static OptionalLong clear(Tx tx, WebhookSource source, List<Erasure> erasures, long after) {
        Table table = source.table(tx);
        Map<String, Instant> keys = new HashMap<>();
        erasures.stream()
                .filter(erasure -> Objects.equals(erasure.tableId(), table.id()))
                .forEach(erasure -> erasure.keys().forEach(key -> keys.put(PlainKey.of(key), erasure.at())));
        Extraction extraction = new Extraction(source.spec(), table);
        BiFunction<Map<String, String>, byte[], Stream<Instant>> erasedAt =
                (headers, body) -> Events.of(source.spec(), table, headers, body).stream()
                        .flatMap(extraction::rows)
                        .flatMap(row -> Stream.of(row.key(), row.formerKey()))
                        .filter(Objects::nonNull)
                        .flatMap(source.spec()::keysMeantBy)
                        .flatMap(key -> Stream.ofNullable(keys.get(PlainKey.of(key))));
        if (after == 0 && !keys.isEmpty()) {
            new Marks(tx, source)
                    .erase(erasures.stream()
                            .filter(erasure -> Objects.equals(erasure.tableId(), table.id()))
                            .flatMap(erasure -> erasure.keys().stream())
                            .toList());
            if (source.sample(tx)
                    .flatMap(sample ->
                            erasedAt.apply(Map.of(), sample.getBytes(UTF_8)).findAny())
                    .isPresent()) {
                source.keepSample(tx, null);
            }
        }
        List<Posts.Post> posts = keys.isEmpty() ? List.of() : Posts.processed(tx, source.id(), after);
        for (Posts.Post post : posts) {
            BiPredicate<Map<String, String>, byte[]> hasErased = (headers, body) -> erasedAt.apply(headers, body)
                    .anyMatch(at -> !post.receivedAt().isAfter(at));
            if (hasErased.test(post.headers().values(), post.body())) {
                Map<String, String> headers = new TreeMap<>(post.headers().values());
                headers.remove("content-encoding");
                new Redaction(requireNonNull(source.spec().records()), body -> hasErased.test(headers, body))
                        .of(post)
                        .ifPresentOrElse(
                                body -> Posts.rewrite(
                                        tx, source.id(), post.position(), new Posts.Headers(headers), body),
                                () -> Posts.remove(tx, source.id(), post.position()));
            }
        }
        return posts.stream().mapToLong(Posts.Post::position).max();
    }
}
