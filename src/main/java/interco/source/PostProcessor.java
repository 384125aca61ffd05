package interco.source;

import static java.util.Objects.requireNonNull;

import interco.data.record.Parts;
import interco.data.table.Table;
import interco.data.write.Writer;
import interco.data.write.Writing;
import interco.intake.apply.Intake;
import interco.intake.inbox.Posts;
import interco.limit.Activity;
import interco.limit.Received;
import interco.source.format.Event;
import interco.source.format.Events;
import interco.source.format.Version;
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
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Stream;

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
        workers.handle(KIND, this::step);
    }

    private Next step(int company, long id) {
        int taken = writer.write(
                company,
                writing -> WebhookSource.byId(writing.tx(), id)
                        .map(source -> new Step(writing, source).run())
                        .orElse(0));

        return taken == 0 ? Next.DONE : Next.AGAIN;
    }

    static Job job(long source) {
        return new Job(KIND, source);
    }

    private record Arrival(DeliveryCounts tally, Posted row) {}

    private final class Step {

        /** A step takes no further delivery once it has this many records. */
        private static final int ENOUGH_RECORDS = 5000;

        private final Writing writing;
        private final WebhookSource source;
        private final Table table;
        private final Extraction extraction;
        private final List<Arrival> arrivals = new ArrayList<>();
        private final Marks marks;
        private final PostedKeys keys;
        private final DatabaseTables databaseTables;
        private final PostedOffers offers;

        Step(Writing writing, WebhookSource source) {
            this.writing = writing;
            this.source = source;
            table = source.table(writing.tx());
            extraction = new Extraction(source.spec(), table);
            marks = new Marks(writing.tx(), source);
            keys = new PostedKeys(writing.tx(), source, marks);
            databaseTables = new DatabaseTables(writing.tx(), source);
            offers = new PostedOffers(writing, intake, source);
        }

        /** Returns how many deliveries it has taken. */
        int run() {
            Map<DeliveryCounts, List<Event>> deliveries = new LinkedHashMap<>();
            Map<UUID, Long> ids = new HashMap<>();
            int records = 0;
            long bytes = 0;
            for (Posts.Post post : Posts.waiting(writing.tx(), source.id())) {
                bytes += post.body().length;
                Activity.unpacks(Received.asTree(bytes, bytes / 20));
                List<Event> events =
                        Events.of(source.spec(), table, post.headers().values(), post.body());
                DeliveryCounts tally = new DeliveryCounts(post);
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
            deliveries
                    .keySet()
                    .forEach(tally -> tally.faulty().ifPresent(row -> offers.addFaulty(tally.position(), row)));
            offers.flush();
            marks.save();
            Posts.markProcessed(
                    writing.tx(),
                    source.id(),
                    deliveries.keySet().stream()
                            .map(tally -> tally.result(extraction))
                            .toList());
            return deliveries.size();
        }

        private Optional<UUID> idOf(DeliveryCounts delivery) {
            return delivery.id().map(id -> source.nameOf("delivery", id));
        }

        private Optional<UUID> idOf(Event event) {
            return Optional.ofNullable(event.id()).map(id -> source.nameOf("event", id));
        }

        private void take(DeliveryCounts tally, List<Event> events, Map<UUID, Long> firstSeen) {
            long position = tally.position();
            Set<UUID> own = new HashSet<>();
            Predicate<UUID> repeated = id -> !Objects.equals(firstSeen.get(id), position) || !own.add(id);
            boolean whole = idOf(tally).filter(repeated).isPresent();
            for (Event event : events) {
                if (whole || idOf(event).filter(repeated).isPresent()) {
                    tally.countRepeat();
                } else {
                    take(tally, event);
                }
            }
        }

        private void take(DeliveryCounts tally, Event event) {
            List<Posted> rows = extraction.rows(event).toList();
            String from = event.change() == null ? null : event.change().table().orElse(null);
            DatabaseTables.Verdict verdict = from == null
                    ? DatabaseTables.Verdict.TAKEN
                    : databaseTables.judge(from, rows.stream().anyMatch(row -> row.key() != null));
            if (verdict == DatabaseTables.Verdict.PASSED_OVER
                    || (rows.isEmpty()
                            && !event.data()
                                    .at(requireNonNull(source.spec().records()))
                                    .isArray())) {
                tally.countIgnored();
                return;
            }
            tally.startEvent();
            for (Posted row : rows) {
                tally.count(row);
                if (verdict == DatabaseTables.Verdict.UNKNOWN) {
                    tally.countFaulty(DatabaseTables.held(row, requireNonNull(from)));
                } else if (row.problem() != null) {
                    tally.countFaulty(row);
                } else {
                    arrivals.add(new Arrival(tally, row));
                }
                if (arrivals.size() >= Parts.size(writing.tx(), table, PostedOffers.AT_ONCE)) {
                    judge();
                }
            }
        }

        /** Offers what nothing newer has overtaken. */
        private void judge() {
            offers.flush();
            List<Posted> rows = keys.prepare(arrivals.stream().map(Arrival::row).toList());
            List<PostedOffers.Admitted> admitted = new ArrayList<>();
            for (int i = 0; i < rows.size(); i++) {
                DeliveryCounts tally = arrivals.get(i).tally;
                for (Posted row : keys.find(rows.get(i))) {
                    if (row.problem() != null) {
                        tally.countFaulty(row);
                    } else {
                        admit(tally, row)
                                .ifPresentOrElse(
                                        part -> admitted.add(new PostedOffers.Admitted(tally, part)),
                                        tally::countOutdated);
                    }
                }
            }
            offers.add(admitted);
            arrivals.clear();
        }

        /** What is wholly in doubt leaves no mark, since it is not known what it would do. */
        private Optional<Posted> admit(DeliveryCounts tally, Posted row) {
            String key = requireNonNull(row.key());
            UUID origin = source.originOf(key);
            if (isLate(row, marks.get(row.formerKey() == null ? origin : source.originOf(row.formerKey())))) {
                return Optional.empty();
            }
            Mark.Stamp stamp = stamp(tally, origin, row, row.values().keySet(), row.deletes())
                    .orElse(null);
            if (stamp == null || row.isWhollyInDoubt()) {
                return Optional.of(row).filter(doubted -> stamp != null);
            }
            Mark mark = marks.get(origin).with(stamp);
            marks.put(origin, row.deletes() ? mark : mark.linked(keys.link(row).orElse(mark.link())));
            String former = row.formerKey() != null && leave(tally, row, source.originOf(row.formerKey()))
                    ? row.formerKey()
                    : null;
            Posted part = row.under(table, key, former);
            part.values()
                    .keySet()
                    .removeIf(slot -> !stamp.slots().contains(slot)
                            && !table.isKey(table.fieldAt(slot).orElseThrow()));
            return Optional.of(part);
        }

        /** Whether the sender's record with this id has been sent under a newer key, or has gone with what listed it, as ids never return. */
        private boolean isLate(Posted row, Mark mark) {
            Mark.Link was = mark.link();
            if (was == null
                    || was.id() == null
                    || row.version() == null
                    || row.deletes()
                    || keys.link(row)
                            .filter(link ->
                                    Objects.equals(was.id(), link.id()) && Objects.equals(was.parent(), link.parent()))
                            .isEmpty()) {
                return false;
            }
            return row.formerKey() != null
                    ? Version.compare(row.version(), mark.version()) < 0
                    : was.parent() != null
                            && mark.isDeleted()
                            && mark.stamps().get(mark.stamps().size() - 1).version() == null;
        }

        /** To its old key, a rename is a delete. False where something newer has taken that key. */
        private boolean leave(DeliveryCounts tally, Posted row, UUID former) {
            Optional<Mark.Stamp> stamp = stamp(tally, former, row, Set.of(), true);
            stamp.ifPresent(
                    left -> marks.put(former, marks.get(former).with(left).linked(null)));
            return stamp.isPresent() || marks.get(former).isDeleted();
        }

        private Optional<Mark.Stamp> stamp(
                DeliveryCounts tally, UUID origin, Posted row, Set<Integer> slots, boolean deletes) {
            Mark mark = marks.get(origin);
            return mark.admit(
                    new Mark.Stamp(tally.position(), row.version(), slots, deletes, false), tally.turn(origin, mark));
        }
    }
}
