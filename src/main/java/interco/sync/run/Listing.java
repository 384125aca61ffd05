package interco.sync.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import interco.base.Fingerprints;
import interco.base.Json;
import interco.base.Spool;
import interco.connector.Unreachable;
import interco.limit.Activity;
import interco.sync.state.Theirs;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** What a listing has brought, kept on disk until it has ended well and the brake has had its say. */
final class Listing implements AutoCloseable {
    private static final int MOST_REPEATED = 100_000;

    /** For the fingerprints that a run keeps, whose room doubles as they grow. */
    private static final long BYTES_PER_RECORD = 64;

    private final Sides sides;
    private final Spool spool = new Spool();
    private final Fingerprints seen = new Fingerprints();

    /** A record that comes twice may have changed in between, or be two. It is asked for by itself. */
    private final Set<String> repeated = new LinkedHashSet<>();

    private long count;

    Listing(Sides sides) {
        this.sides = sides;
    }

    /** Keeps those that pass a test. */
    void add(List<Theirs> page, UnaryOperator<List<Theirs>> worthKeeping) {
        count += page.size();
        Activity.keeps(BYTES_PER_RECORD * Long.highestOneBit(count));
        sides.inChunks(page, chunk -> keep(chunk, worthKeeping));
    }

    private void keep(List<Theirs> page, UnaryOperator<List<Theirs>> worthKeeping) {
        List<Theirs> first = new ArrayList<>();
        for (Theirs theirs : page) {
            if (seen.add(0, theirs.id())) {
                first.add(theirs);
            } else if (sides.remote().isLive()) {
                repeated.add(theirs.id());
            }
        }
        List<Theirs> kept = worthKeeping.apply(first);
        if (repeated.size() > MOST_REPEATED || (!kept.isEmpty() && !spool.add(pack(kept)))) {
            throw new Unreachable(
                    "%s lists the same records again and again, or more than 4 GB of them."
                            .formatted(sides.mapping().system),
                    Duration.ZERO);
        }
    }

    private static byte[] pack(List<Theirs> page) {
        try {
            return Json.MAPPER.writeValueAsBytes(page);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    long count() {
        return count;
    }

    boolean has(String theirId) {
        return seen.has(0, theirId);
    }

    /** Hands over what was kept, but for what the caller has no more use for. */
    void replay(Predicate<String> wanted, Consumer<Seeds> reader) {
        spool.forEach(bytes ->
                reader.accept(Seeds.ofListed(Stream.of(Json.read(new String(bytes, UTF_8), Theirs[].class))
                        .filter(theirs -> wanted.test(theirs.id()) && !repeated.contains(theirs.id()))
                        .toList())));
        sides.inChunks(
                repeated.stream().filter(wanted).toList(),
                ids -> reader.accept(new Seeds(Set.of(), List.of(), new LinkedHashSet<>(ids))));
    }

    @Override
    public void close() {
        spool.close();
    }
}
