package interco.webhook;

import interco.base.Ids;
import interco.base.Text;
import interco.data.Table;
import interco.data.Writer;
import interco.data.Writing;
import interco.intake.Intake;
import interco.intake.Offer;
import interco.intake.Posts;
import interco.work.Job;
import interco.work.Next;
import interco.work.Workers;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The worker that turns a source's deliveries into offers for the intake, in the order stored. */
public final class PostProcessor {
    private static final String KIND = "process-posts";

    private final Writer writer;
    private final Intake intake;

    public PostProcessor(Writer writer, Intake intake) {
        this.writer = writer;
        this.intake = intake;
    }

    public void register(Workers workers) {
        workers.handle(
                KIND,
                (company, id) -> writer.write(
                        company,
                        writing -> WebhookSource.byId(writing.tx(), id)
                                .map(source -> new Step(writing, source).run())
                                .orElse(Next.DONE)));
    }

    static Job job(long source) {
        return new Job(KIND, source);
    }

    /** What became of one delivery's records. */
    private static final class Tally {
        private final Posts.Post post;
        private final Set<UUID> origins = new HashSet<>();
        private int records;
        private int repeats;
        private int outdated;

        Tally(Posts.Post post) {
            this.post = post;
        }

        Posts.Result result() {
            StringJoiner remark = new StringJoiner(" ");
            if (repeats > 0) {
                remark.add(
                        records == 0
                                ? "A repeat, and ignored."
                                : "Ignored as repeats: %s.".formatted(Text.count(repeats, "event")));
            }
            if (outdated > 0) {
                remark.add("Passed over, since the same or something newer has come: %s."
                        .formatted(Text.count(outdated, "record")));
            }
            return new Posts.Result(post.position(), records, remark.length() == 0 ? null : remark.toString());
        }
    }

    private record Pending(
            Tally tally, Offer offer, @Nullable String version) {}

    private final class Step {
        private static final int OFFERS_AT_ONCE = 1000;

        private final Writing writing;
        private final WebhookSource source;
        private final Table table;
        private final Extraction extraction;
        private final Map<UUID, Pending> pending = new LinkedHashMap<>();

        Step(Writing writing, WebhookSource source) {
            this.writing = writing;
            this.source = source;
            table = source.table(writing.tx());
            extraction = new Extraction(source.spec(), table);
        }

        Next run() {
            Map<Tally, List<Event>> deliveries = new LinkedHashMap<>();
            Map<UUID, Long> ids = new HashMap<>();

            for (Posts.Post post : Posts.waiting(writing.tx(), source.id())) {
                List<Event> events =
                        Events.of(source.spec(), table, post.headers().values(), post.body());
                deliveries.put(new Tally(post), events);
                Stream.concat(idOf(post).stream(), events.stream().flatMap(event -> idOf(event).stream()))
                        .forEach(id -> ids.putIfAbsent(id, post.position()));
                // A compressed one may be far larger than it looks.
                if (post.headers().values().containsKey("content-encoding")) {
                    break;
                }
            }
            if (deliveries.isEmpty()) {
                return Next.DONE;
            }
            Map<UUID, Long> firstSeen = Marks.firstSeen(writing.tx(), source.id(), ids);
            deliveries.forEach((tally, events) -> take(tally, events, firstSeen));
            flush();
            Posts.markProcessed(
                    writing.tx(),
                    source.id(),
                    deliveries.keySet().stream().map(Tally::result).toList());
            return Next.AGAIN;
        }

        private Optional<UUID> idOf(Posts.Post post) {
            return Optional.ofNullable(post.headers().values().get(Events.ID_HEADER))
                    .map(id -> name("delivery", id));
        }

        private Optional<UUID> idOf(Event event) {
            return Optional.ofNullable(event.id()).map(id -> name("event", id));
        }

        private UUID name(String kind, String text) {
            String hash = Ids.hash(source.id() + " " + kind + " " + text);
            return new UUID(Long.parseUnsignedLong(hash, 0, 16, 16), Long.parseUnsignedLong(hash, 16, 32, 16));
        }

        private void take(Tally tally, List<Event> events, Map<UUID, Long> firstSeen) {
            long position = tally.post.position();
            Set<UUID> own = new HashSet<>();
            Predicate<UUID> repeated = id -> !Objects.equals(firstSeen.get(id), position) || !own.add(id);
            boolean whole = idOf(tally.post).filter(repeated).isPresent();
            for (Event event : events) {
                if (whole || idOf(event).filter(repeated).isPresent()) {
                    tally.repeats++;
                } else {
                    extraction.rows(event).forEach(row -> add(tally, row));
                }
            }
        }

        private void add(Tally tally, Extraction.Row row) {
            long position = tally.post.position();
            tally.records++;
            UUID origin = row.key() != null
                    ? name("key", table.id() + " " + row.key())
                    : name("place", position + " " + tally.records);
            // Two changes of one record are two steps of its history.
            if (pending.containsKey(origin) || pending.size() == OFFERS_AT_ONCE) {
                flush();
            }
            String problem = row.problem() == null ? null : "in delivery %d, %s".formatted(position, row.problem());
            pending.put(
                    origin,
                    new Pending(
                            tally,
                            new Offer(
                                    source.id(),
                                    table.id(),
                                    origin,
                                    "",
                                    writing.now(),
                                    position,
                                    row.values(),
                                    row.deletes(),
                                    problem,
                                    null,
                                    List.of(position)),
                            row.version()));
        }

        private void flush() {
            Map<UUID, Marks.Mark> marks = Marks.of(writing.tx(), source.id(), pending.keySet());
            List<Pending> fresh = new ArrayList<>();
            for (Pending one : pending.values()) {
                if (isOutdated(one, marks.get(one.offer.origin()))) {
                    one.tally.outdated++;
                } else {
                    one.tally.origins.add(one.offer.origin());
                    fresh.add(one);
                }
            }
            Marks.save(
                    writing.tx(),
                    source.id(),
                    fresh.stream()
                            .filter(one -> one.offer.problem() == null)
                            .map(one -> new Marks.Mark(one.offer.origin(), one.offer.named(), one.version))
                            .toList());
            intake.apply(writing, fresh.stream().map(Pending::offer).toList(), Intake.Observer.NONE);
            pending.clear();
        }

        private boolean isOutdated(Pending one, Marks.@Nullable Mark mark) {
            if (mark == null) {
                return false;
            }
            Posts.Post post = one.tally.post;
            boolean appliedBefore = mark.position() == post.position()
                    && !post.forced()
                    && !one.tally.origins.contains(one.offer.origin());
            return mark.position() > post.position()
                    || appliedBefore
                    || (one.version != null
                            && mark.version() != null
                            && Extraction.isOlder(one.version, mark.version()));
        }
    }
}
