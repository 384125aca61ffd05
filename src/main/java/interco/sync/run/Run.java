package interco.sync.run;

import static java.util.Objects.requireNonNull;

import interco.base.Slice;
import interco.base.Text;
import interco.data.log.Change;
import interco.data.log.ChangeLog;
import interco.data.record.DataRecord;
import interco.data.record.Parts;
import interco.data.record.Records;
import interco.data.table.Catalog;
import interco.intake.held.Held;
import interco.intake.held.Hold;
import interco.intake.held.SyncedOffer;
import interco.sync.remote.Remote;
import interco.sync.state.Baseline;
import interco.sync.state.Baselines;
import interco.sync.state.Sync;
import interco.sync.state.SyncMapping;
import interco.sync.state.SyncRun;
import interco.sync.state.Theirs;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.ObjLongConsumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One run of a sync. It first finds out all that it would remove, and passes the brake. Then come our changes, theirs, the removals, and
 * what is held. Each chunk is stored as it is done, so a run that fails loses little.
 */
final class Run {
    private static final int BATCHES_AT_ONCE = 200;
    private static final int MOST_RETRY_ROUNDS = 50;
    private static final Duration BETWEEN_PROGRESS = Duration.ofSeconds(1);

    final Reconciler reconciler;

    private final Sides sides;
    private final Sync sync;
    private final SyncMapping mapping;
    private final Turn turn;
    private final RemovalBrake brake;
    private final boolean full;
    private final boolean polls;
    private long lastProgress = System.nanoTime();
    private long done;

    Run(Sides sides, Turn turn, UnaryOperator<String> words, boolean full, boolean polls) {
        this.sides = sides;
        this.turn = turn;
        this.full = full;
        this.polls = polls;
        sync = sides.sync();
        mapping = sides.mapping();
        reconciler = new Reconciler(sides, turn, words);
        brake = new RemovalBrake(sides, turn);
    }

    /** Returns the listing, which is to be marked as taken along with the run's end. */
    Remote.Listed run(boolean retriesAll) {
        List<UUID> recovered = Recovery.run(sides, turn);
        long head = sides.read(ChangeLog::head);
        try (Listing listing = new Listing(sides)) {
            boolean anyLinked = sides.read(tx -> sides.baselines(tx).any());
            boolean lists = full
                    ? anyLinked || mapping.direction.reads() || mapping.hasFiles()
                    : polls || (mapping.hasFiles() && mapping.direction.reads());
            Remote.Listed listed = !lists
                    ? new Remote.Listed(false, tx -> {}, null)
                    : sides.remote().list(full, page -> {
                        listing.add(page, this::worthKeeping);
                        progress("Listed %s", listing.count());
                    });
            findSuspects(listing, listed.complete(), head);
            brake.check(listed.complete() && listing.count() == 0);

            followOurs(head);
            sides.inChunks(recovered, ids -> reconciler.reconcile(Seeds.ofRecords(ids)));
            listing.replay(id -> !reconciler.readSince.has(0, id), this::reconcile);
            sides.inChunks(
                    sides.read(tx -> sides.baselines(tx).at(Baseline.Removal.SUSPECTED, Baseline.Removal.CONFIRMED)),
                    ids -> reconcile(Seeds.ofRecords(ids)));
            retryHeld(
                    retriesAll,
                    offer -> listed.complete()
                            && offer.theirId() != null
                            && !listing.has(offer.theirId())
                            && offer.recordId() == null);
            sides.remote().finish();
            return listed;
        }
    }

    private void reconcile(Seeds seeds) {
        reconciler.reconcile(seeds);
        done += seeds.records().size() + seeds.listed().size();
        progress("Went through %s", done);
    }

    private void progress(String words, long records) {
        if (System.nanoTime() - lastProgress > BETWEEN_PROGRESS.toNanos()) {
            lastProgress = System.nanoTime();
            turn.progress(words.replace("%s", Text.count(records, "record")));
        }
    }

    /** Those of a listed page that are news. One that the listing hides is a suspect. */
    private List<Theirs> worthKeeping(List<Theirs> page) {
        List<String> ids = page.stream().map(Theirs::id).toList();
        Map<String, Baseline> baselines = sides.read(tx -> sides.baselines(tx).byTheirIds(ids));
        Map<UUID, Held> held = sides.read(tx -> sides.held(
                tx, baselines.values().stream().map(Baseline::recordId).toList(), ids));
        brake.suspect(page.stream()
                .filter(theirs -> baselines.containsKey(theirs.id()) && mapping.hides(theirs))
                .map(theirs -> requireNonNull(baselines.get(theirs.id())).recordId())
                .toList());
        return page.stream()
                .filter(theirs -> {
                    Baseline baseline = baselines.get(theirs.id());
                    if (!held.isEmpty()
                            && held.containsKey(
                                    baseline == null
                                            ? SyncedOffer.originOf(theirs.id())
                                            : SyncedOffer.originOf(baseline.recordId()))) {
                        return true;
                    }
                    return !mapping.hides(theirs)
                            && (baseline == null
                                    ? mapping.direction.reads() && mapping.admits(theirs)
                                    : baseline.removed()
                                            ? mapping.returns(baseline, theirs)
                                            : !mapping.isUnchangedThere(baseline, theirs));
                })
                .toList();
    }

    private void findSuspects(Listing listing, boolean complete, long head) {
        if (full || complete) {
            sides.eachBaseline(page -> {
                brake.suspect(page.stream()
                        .filter(baseline -> complete && !listing.has(baseline.theirId()))
                        .map(Baseline::recordId)
                        .toList());
                if (full) {
                    brake.suspectGoneHere(page);
                }
            });
        }
        if (!full) {
            eachOfLog(head, (changes, last) -> sides.inChunks(changes, brake::suspectChanged));
        }
    }

    /** Hands over the changes that the sync has yet to follow, with the number of the last batch among them. */
    private void eachOfLog(long head, ObjLongConsumer<List<Change>> reader) {
        record Part(List<Change> changes, long last) {}
        for (long after = sync.logPosition(); ; ) {
            long from = after;
            Part part = sides.read(tx -> {
                List<Change> changes = new ArrayList<>();
                long last = from;
                for (long number : ChangeLog.numbers(tx, List.of(sync.tableId()), from, head, BATCHES_AT_ONCE)) {
                    ChangeLog.batch(tx, number).ifPresent(batch -> changes.addAll(batch.changes()));
                    last = number;
                    if (changes.size() >= Baselines.PAGE
                            || changes.stream().mapToLong(Change::weight).sum() >= Parts.WEIGHT) {
                        break;
                    }
                }
                return new Part(changes, last);
            });
            if (part.last == from) {
                return;
            }
            reader.accept(part.changes, part.last);
            after = part.last;
        }
    }

    private void followOurs(long head) {
        if (full) {
            sides.eachOfOurs(page -> follow(page.stream().map(DataRecord::id).toList(), page));
        } else {
            eachOfLog(head, (changes, last) -> {
                sides.inChunks(
                        changes.stream().map(Change::id).distinct().toList(),
                        ids -> follow(
                                ids,
                                sides.read(tx -> Records.byIds(tx, mapping.table, ids))
                                        .values()));
                moveTo(last);
            });
        }
        moveTo(head);
    }

    private void moveTo(long batch) {
        turn.store(tx -> turn.set(tx, "log_position = greatest(log_position, :batch)")
                .bind("batch", batch)
                .execute());
    }

    /** Only those of our records that differ from their baselines cost a call. */
    private void follow(List<UUID> ids, Collection<DataRecord> found) {
        Map<UUID, DataRecord> records = found.stream().collect(Collectors.toMap(DataRecord::id, record -> record));
        List<UUID> changed = sides.read(tx -> {
            Map<UUID, Baseline> baselines = sides.baselines(tx).byRecords(ids);
            Map<UUID, Held> held = sides.held(tx, ids, List.of());
            List<UUID> news = ids.stream()
                    .filter(id -> (!held.isEmpty() && held.containsKey(SyncedOffer.originOf(id)))
                            || isNews(baselines.get(id), records.get(id)))
                    .toList();
            if (!news.isEmpty()
                    && Order.mustWait(
                            tx,
                            sync,
                            found.stream()
                                    .mapToLong(DataRecord::lastBatch)
                                    .max()
                                    .orElse(0))) {
                throw new Order.NotYet();
            }
            return news;
        });
        reconcile(Seeds.ofRecords(changed));
    }

    private boolean isNews(@Nullable Baseline baseline, @Nullable DataRecord record) {
        if (record == null || !mapping.isDue(record)) {
            return baseline != null && !baseline.removed();
        }
        return baseline == null
                || baseline.removed()
                || baseline.blocked()
                || !mapping.isUnchangedHere(baseline, record)
                || (!mapping.direction.writes() && record.readBy() == null);
    }

    /** A refusal is not sent again at each run, which would never end. It is when its cause may be gone. */
    private void retryHeld(boolean all, Predicate<SyncedOffer> unlisted) {
        if (!sides.read(tx -> Held.anyOf(tx, sync.id()))) {
            return;
        }
        int size = sides.chunk();
        Supplier<List<Held>> decided = () -> sides.read(tx -> Held.named(tx, sync.id(), SyncedOffer.DECIDED, size));
        Set<UUID> tried = new HashSet<>();
        for (List<Held> page = decided.get();
                tried.addAll(page.stream().map(Held::id).toList());
                page = decided.get()) {
            reconcile(Seeds.ofHeld(page));
        }
        if (all || polls) {
            Predicate<Held> due = held -> !reconciler.held.has(0, held.offer().origin())
                    && (all
                            || unlisted.test(held.synced())
                            || (held.offer().named() == SyncedOffer.PASSING && isTimeFor(held)));
            retry(null, due);
            retry(Hold.Reason.IGNORED, due);
        }
        boolean refersToItself = sides.read(tx -> Catalog.of(tx).referencesFrom(mapping.table)).stream()
                .anyMatch(reference -> reference.to().id() == mapping.table.id());
        long before = 0;
        for (int round = 0;
                round < MOST_RETRY_ROUNDS
                        && (refersToItself || reconciler.freedKeys.size() > 0)
                        && progressMade() > before;
                round++) {
            before = progressMade();
            retry(
                    null,
                    held -> reconciler.freedKeys.has(0, KeySearch.folded(held.key()))
                            || (refersToItself
                                    && (held.reason() == Hold.Reason.MISSING_REFERENCE
                                            || (held.reason() == Hold.Reason.REJECTED
                                                    && reconciler.held.has(
                                                            0, held.offer().origin())))));
        }
    }

    /** When a run is asked for, and else each time that its wait has doubled, up to an hour. */
    private boolean isTimeFor(Held held) {
        ToLongFunction<Instant> step = at -> {
            Duration waited = Duration.between(held.since(), at);
            return waited.toHours() > 0
                    ? Duration.ofHours(waited.toHours()).toSeconds()
                    : Long.highestOneBit(Math.max(0, waited.toSeconds()));
        };
        return sync.pollsAsked() > sync.pollsDone()
                || sync.polledAt() == null
                || step.applyAsLong(sides.database().now()) > step.applyAsLong(sync.polledAt());
    }

    /** A change that is sent and dropped again and again is none. */
    private long progressMade() {
        SyncRun.Counts counts = reconciler.counts;
        return counts.here() + counts.createdThere() + counts.removedThere() + reconciler.freedKeys.size();
    }

    private void retry(Hold.@Nullable Reason reason, Predicate<Held> which) {
        String after = null;
        do {
            Slice.Request request = new Slice.Request(after, sides.chunk());
            Slice<Held> page = sides.read(tx -> Held.list(tx, sync.id(), reason, null, request));
            reconcile(Seeds.ofHeld(page.items().stream().filter(which).toList()));
            after = page.next();
        } while (after != null);
    }
}
