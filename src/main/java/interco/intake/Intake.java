package interco.intake;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import interco.base.Json;
import interco.data.Author;
import interco.data.DataRecord;
import interco.data.Provenance;
import interco.data.Records;
import interco.data.Revision;
import interco.data.Source;
import interco.data.Table;
import interco.data.Writer;
import interco.data.Writing;
import interco.db.Database;
import interco.db.Tx;
import interco.work.Job;
import interco.work.Next;
import interco.work.Workers;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Takes what sources offer into the company's tables, and retries what is held whenever its cause may be gone. */
public final class Intake {
    /** Held offers that are judged together. Keys that are swapped, or references in a circle, resolve within one such part. */
    private static final int RETRIED_TOGETHER = 20_000;

    /** A company rests this long for each held offer between two retries, so that many of them don't slow its writers. */
    private static final Duration REST_PER_OFFER = Duration.ofMillis(1);

    private static final Duration LONGEST_REST = Duration.ofSeconds(30);
    private static final int FEW = 1000;
    private static final Job RETRY = new Job("retry-held", 0);

    /** Is told what becomes of offers and of withdrawn records. */
    public interface Observer {
        Observer NONE = new Observer() {};

        default void applied(Offer offer, Revision revision, boolean wasHeld) {}

        default void withdrawn(Revision revision) {}
    }

    private final Database database;
    private final Writer writer;
    private final Map<Integer, Instant> restingUntil = new ConcurrentHashMap<>();
    private final BiFunction<Tx, Table, Predicate<DataRecord>> published;

    /** {@code published} tells which of a table's records the company itself offers. */
    public Intake(Database database, Writer writer, BiFunction<Tx, Table, Predicate<DataRecord>> published) {
        this.database = database;
        this.writer = writer;
        this.published = published;
    }

    public void register(Workers workers) {
        workers.handle(RETRY.kind(), (company, subject) -> retry(company));
    }

    /** Raised when a source's held records change. */
    public static String heldSignal(long source) {
        return "held " + source;
    }

    public void configure(
            Writing writing, long source, Mapping mapping, Policy.OnMatch onMatch, Policy.OnWithdraw onWithdraw) {
        Source.setRules(writing, source, mapping.rules());
        Held.removeOutside(writing.tx(), source, mapping.rules().tables().keySet());
        writing.tx()
                .update("""
                insert into intake (company_id, source_id, policy) values (:company, :source, cast(:policy as jsonb))
                on conflict (company_id, source_id) do update set policy = excluded.policy""")
                .bind("source", source)
                .bind("policy", Json.write(new Policy(onMatch, onWithdraw, mapping.matchOn())))
                .execute();
        requestRetry(writing.tx());
    }

    public static void requestRetry(Tx tx) {
        RETRY.request(tx);
    }

    /** The number of the source's latest load. */
    public static long load(Tx tx, long source) {
        return tx.recall(
                List.of("load", source),
                () -> tx.query("select load from intake where company_id = :company and source_id = :source")
                        .bind("source", source)
                        .mapTo(Long.class)
                        .one());
    }

    public void openLoad(Writing writing, long source) {
        writing.tx()
                .update("update intake set load = load + 1 where company_id = :company and source_id = :source")
                .bind("source", source)
                .execute();
    }

    /** Withdraws all that no message has named since the load began. It never deletes: a mistaken filter would cost too much. */
    public void closeLoad(Writing writing, long source, Observer observer) {
        Policy.OnWithdraw policy =
                requireNonNull(Policy.all(writing.tx()).get(source)).onWithdraw();
        withdrawUnnamed(
                writing,
                source,
                load(writing.tx(), source),
                policy == Policy.OnWithdraw.DELETE ? Policy.OnWithdraw.RETIRE : policy,
                observer);
    }

    /** Withdraws everything that a source supplies, and removes the source. */
    public void end(Writing writing, long source, Policy.OnWithdraw policy) {
        withdrawUnnamed(writing, source, Offer.ENDED, policy, Observer.NONE);
        for (Table table : writing.catalog().all()) {
            Records.scanSupplied(
                    writing.tx(),
                    table,
                    source,
                    Long.MAX_VALUE,
                    page -> writing.put(page.stream()
                            .map(record -> {
                                Provenance was = requireNonNull(record.provenance());
                                return Revision.keeping(
                                        table,
                                        record,
                                        record.status(),
                                        new Provenance(
                                                null,
                                                was.origin(),
                                                was.path(),
                                                0,
                                                was.alias(),
                                                false,
                                                was.deviations()),
                                        record.changedAt());
                            })
                            .toList()));
        }
        Source.remove(writing, source);
    }

    private void withdrawUnnamed(Writing writing, long source, long load, Policy.OnWithdraw policy, Observer observer) {
        Tx tx = writing.tx();
        Held.removeUnnamed(tx, source, load);
        List<Table> referrersFirst = new ArrayList<>(
                writing.catalog().inReferenceOrder(writing.catalog().all()));
        Collections.reverse(referrersFirst);
        for (Table table : referrersFirst) {
            Records.scanSupplied(tx, table, source, load, page -> {
                Set<UUID> origins = page.stream()
                        .filter(DataRecord::isActive)
                        .map(record -> requireNonNull(record.offeredAs()))
                        .collect(Collectors.toCollection(LinkedHashSet::new));
                Held.byOrigins(tx, table.id(), origins).stream()
                        .map(Held::offer)
                        .filter(offer -> offer.source() == source)
                        .forEach(offer -> origins.remove(offer.origin()));
                settle(
                        writing,
                        origins.stream()
                                .map(origin -> new Offer(
                                        source,
                                        table.id(),
                                        origin,
                                        "",
                                        writing.now(),
                                        load,
                                        null,
                                        false,
                                        null,
                                        null,
                                        null))
                                .toList(),
                        policy,
                        observer);
            });
        }
    }

    public void apply(Writing writing, List<Offer> offers, Observer observer) {
        settle(writing, offers, null, observer);
    }

    private void settle(
            Writing writing, List<Offer> offers, Policy.@Nullable OnWithdraw onWithdraw, Observer observer) {
        if (settleQuietly(writing, offers, onWithdraw, observer)) {
            requestRetry(writing.tx());
        }
    }

    private boolean settleQuietly(
            Writing writing, List<Offer> offers, Policy.@Nullable OnWithdraw onWithdraw, Observer observer) {
        if (offers.isEmpty()) {
            return false;
        }
        writing.by(author(writing.tx(), offers));
        List<Revision> plain = Shortcut.through(writing, offers).orElse(null);
        if (plain == null) {
            return new Settlement(writing, new Round(writing.tx(), offers, onWithdraw, published)).run(observer);
        }
        writing.put(plain);
        for (int i = 0; i < plain.size(); i++) {
            observer.applied(offers.get(i), plain.get(i), false);
        }
        return false;
    }

    private static Author author(Tx tx, List<Offer> offers) {
        Set<Long> ids = new LinkedHashSet<>();
        boolean posted = true;
        for (Offer offer : offers) {
            ids.add(offer.source());
            posted &= offer.isPosted();
        }
        Map<Long, Source> sources = Source.all(tx);
        String owners =
                ids.stream().map(id -> requireNonNull(sources.get(id)).owner()).collect(joining("; "));
        return new Author(
                tx.company(),
                owners.substring(0, 1).toUpperCase(Locale.ROOT) + owners.substring(1),
                posted ? Author.Via.WEBHOOK : Author.Via.SUBSCRIPTION,
                null,
                null,
                null);
    }

    /** Retries everything until nothing more gives way, in the caller's transaction. */
    public void retryAll(Writing writing, Observer observer) {
        AtomicBoolean progress = new AtomicBoolean(true);
        Observer noting = new Observer() {
            @Override
            public void applied(Offer offer, Revision revision, boolean wasHeld) {
                if (wasHeld) {
                    progress.set(true);
                    observer.applied(offer, revision, true);
                }
            }
        };
        while (progress.getAndSet(false)) {
            Optional<UUID> after = Optional.of(Records.FIRST_ID);
            while (after.isPresent()) {
                after = retryPart(writing, after.get(), noting);
            }
        }
    }

    /** Writers get their turn between parts. What a part changes raises the signal that runs this again. */
    private Next retry(int company) {
        Duration rest = Duration.between(database.now(), restingUntil.getOrDefault(company, Instant.EPOCH));
        if (rest.compareTo(Duration.ZERO) > 0) {
            return Next.in(rest);
        }
        Optional<UUID> after = Optional.of(Records.FIRST_ID);
        while (after.isPresent()) {
            UUID start = after.get();
            after = writer.write(company, writing -> retryPart(writing, start, Observer.NONE));
        }
        return writer.write(company, writing -> {
            Tx tx = writing.tx();
            long offers = watch(writing);
            if (offers > FEW) {
                restingUntil.put(
                        company,
                        database.now()
                                .plus(Collections.min(List.of(REST_PER_OFFER.multipliedBy(offers), LONGEST_REST))));
            }
            if (!Records.toRecheck(tx).isEmpty()) {
                return Next.AGAIN;
            }
            return tx.query(
                                    "select exists (select from held where company_id = :company and id > :first and reason = 'echo')")
                            .bind("first", Records.FIRST_ID)
                            .mapTo(Boolean.class)
                            .one()
                    ? Next.in(Placement.ECHO_TIME)
                    : Next.DONE;
        });
    }

    /** Watches the tables that have held offers, and those that references tie to them. Returns the number of those offers. */
    private static long watch(Writing writing) {
        Map<Long, Long> counts = Held.retriableByTable(writing.tx());
        Set<String> signals = new HashSet<>(Set.of(Writing.RECHECK));
        for (long id : counts.keySet()) {
            Table table = writing.catalog().find(id).orElseThrow();
            signals.add(table.signal());
            writing.catalog()
                    .referencesFrom(table)
                    .forEach(reference -> signals.add(reference.to().signal()));
            writing.catalog()
                    .referencesTo(table)
                    .forEach(reference -> signals.add(reference.from().signal()));
        }
        RETRY.watch(writing.tx(), signals);
        return counts.values().stream().mapToLong(Long::longValue).sum();
    }

    /** Returns where the next part starts, if there may be one. */
    private Optional<UUID> retryPart(Writing writing, UUID after, Observer observer) {
        Tx tx = writing.tx();
        List<Held> held = Held.retriable(tx, after, RETRIED_TOGETHER);
        if (!held.isEmpty()) {
            watch(writing);
        }
        List<Offer> offers = new ArrayList<>(rechecks(writing));
        held.forEach(row -> offers.add(row.offer()));
        settleQuietly(writing, offers, null, observer);
        return held.isEmpty()
                ? Optional.empty()
                : Optional.of(held.get(held.size() - 1).id());
    }

    /** The last entries of records that asked for them again. Where a later entry is held, that one stands. */
    private static List<Offer> rechecks(Writing writing) {
        Map<Long, Source> sources = Source.all(writing.tx());
        Map<Offer.Id, Offer> offers = new LinkedHashMap<>();
        Records.toRecheck(writing.tx()).forEach((tableId, records) -> {
            Table table = writing.catalog().find(tableId).orElseThrow();
            for (DataRecord record : records) {
                Source source = sources.get(record.source());
                if (source != null
                        && record.isActive()
                        && !source.rulesFor(table).isEmpty()) {
                    Offer offer = Offer.behind(table, record, source);
                    offers.put(offer.id(), offer);
                }
            }
            Held.byOrigins(
                            writing.tx(),
                            tableId,
                            records.stream()
                                    .map(record ->
                                            requireNonNull(record.provenance()).origin())
                                    .toList())
                    .forEach(row -> offers.replace(row.offer().id(), row.offer()));
            writing.put(records.stream()
                    .map(record -> Revision.keeping(
                            table,
                            record,
                            record.status(),
                            requireNonNull(record.provenance()).withRecheck(false),
                            record.changedAt()))
                    .toList());
        });
        return List.copyOf(offers.values());
    }
}
