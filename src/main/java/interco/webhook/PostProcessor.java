package interco.webhook;

import interco.base.Ids;
import interco.data.Table;
import interco.data.Writer;
import interco.data.Writing;
import interco.intake.Intake;
import interco.intake.Offer;
import interco.intake.Posts;
import interco.work.Job;
import interco.work.Next;
import interco.work.Workers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The worker that turns a source's deliveries into offers for the intake, in the order stored. */
public final class PostProcessor {
    private static final String KIND = "process-posts";
    /** A step costs about the same for few deliveries as for many, so in a stream of them it lets more gather. */
    private static final Duration GATHERING = Duration.ofMillis(40);

    private static final int WORTH_A_STEP = 100;

    private final Writer writer;
    private final Intake intake;

    public PostProcessor(Writer writer, Intake intake) {
        this.writer = writer;
        this.intake = intake;
    }

    public void register(Workers workers) {
        workers.handle(KIND, this::step);
    }

    private Next step(int company, long id) {
        int taken = writer.write(
                company,
                writing -> WebhookSource.byId(writing.tx(), id)
                        .map(source -> new Step(writing, source).run())
                        .orElse(0));
        if (taken > 1 && taken < WORTH_A_STEP) {
            Workers.pause(GATHERING);
        }
        return taken == 0 ? Next.DONE : Next.AGAIN;
    }

    static Job job(long source) {
        return new Job(KIND, source);
    }

    private record Arrival(Tally tally, UUID origin, Extraction.Row row) {}

    private final class Step {
        private static final int OFFERS_AT_ONCE = 1000;

        /** A step takes no further delivery once it has this many records. */
        private static final int ENOUGH_RECORDS = 5000;

        /** Two changes of one record are two steps of its history, and each costs a round. Past this many, they become one. */
        private static final int MOST_ROUNDS = 50;

        private final Writing writing;
        private final WebhookSource source;
        private final Table table;
        private final Extraction extraction;
        private final List<Arrival> arrivals = new ArrayList<>();
        private final Map<UUID, Offer> pending = new LinkedHashMap<>();
        private int rounds;

        Step(Writing writing, WebhookSource source) {
            this.writing = writing;
            this.source = source;
            table = source.table(writing.tx());
            extraction = new Extraction(source.spec(), table);
        }

        /** Returns how many deliveries it has taken. */
        int run() {
            Map<Tally, List<Event>> deliveries = new LinkedHashMap<>();
            Map<UUID, Long> ids = new HashMap<>();
            int records = 0;
            for (Posts.Post post : Posts.waiting(writing.tx(), source.id())) {
                List<Event> events =
                        Events.of(source.spec(), table, post.headers().values(), post.body());
                Tally tally = new Tally(post);
                deliveries.put(tally, events);
                Stream.concat(idOf(tally).stream(), events.stream().flatMap(event -> idOf(event).stream()))
                        .forEach(id -> ids.putIfAbsent(id, post.position()));
                records += Events.countRecords(source.spec(), events);
                // A compressed one may be far larger than it looks.
                if (records >= ENOUGH_RECORDS || post.headers().values().containsKey("content-encoding")) {
                    break;
                }
            }
            if (deliveries.isEmpty()) {
                return 0;
            }
            Map<UUID, Long> firstSeen = Marks.firstSeen(writing.tx(), source.id(), ids);
            deliveries.forEach((tally, events) -> take(tally, events, firstSeen));
            judge();
            flush();
            Posts.markProcessed(
                    writing.tx(),
                    source.id(),
                    deliveries.keySet().stream()
                            .map(tally -> tally.result(extraction))
                            .toList());
            return deliveries.size();
        }

        private Optional<UUID> idOf(Tally delivery) {
            return delivery.id().map(id -> name("delivery", id));
        }

        private Optional<UUID> idOf(Event event) {
            return Optional.ofNullable(event.id()).map(id -> name("event", id));
        }

        private UUID name(String kind, String text) {
            String hash = Ids.hash(source.id() + " " + kind + " " + text);
            return new UUID(Long.parseUnsignedLong(hash, 0, 16, 16), Long.parseUnsignedLong(hash, 16, 32, 16));
        }

        private void take(Tally tally, List<Event> events, Map<UUID, Long> firstSeen) {
            long position = tally.position();
            Set<UUID> own = new HashSet<>();
            Predicate<UUID> repeated = id -> !Objects.equals(firstSeen.get(id), position) || !own.add(id);
            boolean whole = idOf(tally).filter(repeated).isPresent();
            for (Event event : events) {
                if (whole || idOf(event).filter(repeated).isPresent()) {
                    tally.countRepeat();
                } else {
                    extraction.rows(event).forEach(row -> add(tally, row));
                }
            }
            tally.faulty()
                    .ifPresent(row ->
                            offer(new Arrival(tally, name("faulty", Long.toString(position)), row), row.values()));
        }

        private void add(Tally tally, Extraction.Row row) {
            tally.count(row);
            if (row.key() != null) {
                arrivals.add(new Arrival(tally, name("key", table.id() + " " + row.key()), row));
            }
            if (arrivals.size() == OFFERS_AT_ONCE) {
                judge();
            }
        }

        /** Offers what nothing newer has overtaken. */
        private void judge() {
            Map<UUID, Mark> marks = Marks.of(
                    writing.tx(),
                    source.id(),
                    arrivals.stream().map(Arrival::origin).distinct().toList());
            for (Arrival one : arrivals) {
                Mark mark = marks.getOrDefault(one.origin, Mark.NONE);
                Mark.Stamp change = new Mark.Stamp(
                        one.tally.position(),
                        one.row.version(),
                        one.row.values().keySet(),
                        one.row.deletes(),
                        false);
                mark.admit(change, one.tally.turn(one.origin, mark))
                        .ifPresentOrElse(
                                admitted -> {
                                    marks.put(one.origin, mark.with(admitted));
                                    Map<Integer, @Nullable String> values = new HashMap<>(one.row.values());
                                    values.keySet()
                                            .removeIf(slot -> !admitted.slots().contains(slot)
                                                    && !table.isKey(
                                                            table.fieldAt(slot).orElseThrow()));
                                    offer(one, values);
                                },
                                one.tally::countOutdated);
            }
            Marks.save(writing.tx(), source.id(), marks);
            arrivals.clear();
        }

        private void offer(Arrival one, Map<Integer, @Nullable String> values) {
            if (pending.size() == OFFERS_AT_ONCE || (pending.containsKey(one.origin) && rounds < MOST_ROUNDS)) {
                flush();
            }
            Offer earlier = pending.get(one.origin);
            Map<Integer, @Nullable String> all = new HashMap<>();
            if (earlier != null && earlier.cancelled() && !one.row.deletes()) {
                // The delete that this takes the place of would have left nothing.
                table.fields().forEach(field -> all.put(field.slot(), null));
            }
            all.putAll(values);
            long position = one.tally.position();
            Offer offer = new Offer(
                    source.id(),
                    table.id(),
                    one.origin,
                    "",
                    writing.now(),
                    position,
                    all,
                    one.row.deletes(),
                    one.row.problem(),
                    null,
                    List.of(position));
            pending.put(one.origin, earlier == null ? offer : offer.after(earlier));
        }

        private void flush() {
            intake.apply(writing, List.copyOf(pending.values()), Intake.Observer.NONE);
            pending.clear();
            rounds++;
        }
    }
}
