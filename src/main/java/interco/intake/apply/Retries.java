package interco.intake.apply;

import static java.util.Objects.requireNonNull;

import interco.data.record.DataRecord;
import interco.data.record.Records;
import interco.data.record.Source;
import interco.data.table.Table;
import interco.data.write.Revision;
import interco.data.write.Writer;
import interco.data.write.Writing;
import interco.db.Database;
import interco.db.Tx;
import interco.intake.held.Held;
import interco.intake.held.Offer;
import interco.intake.held.SuppliedOffer;
import interco.work.Job;
import interco.work.Next;
import interco.work.Workers;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** Offers what is held again, whenever its cause may be gone. */
public final class Retries {
    /** Held offers that are judged together. Keys that are swapped, or references in a circle, resolve within one such part. */
    static final int RETRIED_TOGETHER = 20_000;

    /** A company rests this long for each held offer between two retries, so that many of them don't slow its writers. */
    private static final Duration REST_PER_OFFER = Duration.ofMillis(1);

    private static final Duration LONGEST_REST = Duration.ofSeconds(30);
    private static final int FEW = 1000;
    private static final Job JOB = new Job("retry-held", 0);

    private final Database database;
    private final Writer writer;
    private final Intake intake;
    private final Map<Integer, Instant> restingUntil = new ConcurrentHashMap<>();

    public Retries(Database database, Writer writer, Intake intake) {
        this.database = database;
        this.writer = writer;
        this.intake = intake;
    }

    public void register(Workers workers) {
        workers.handle(JOB.kind(), (company, subject) -> retry(company));
    }

    public static void request(Tx tx) {
        JOB.request(tx);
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
            after = writer.write(company, writing -> retryPart(writing, start));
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
        JOB.watch(writing.tx(), signals);
        return counts.values().stream().mapToLong(Long::longValue).sum();
    }

    /** Returns where the next part starts, if there may be one. */
    private Optional<UUID> retryPart(Writing writing, UUID after) {
        Tx tx = writing.tx();
        List<Held> held = Held.retriable(tx, after, RETRIED_TOGETHER);
        if (!held.isEmpty()) {
            watch(writing);
        }
        List<Offer> offers = new ArrayList<>(rechecks(writing));
        held.forEach(row -> offers.add(row.offer()));
        intake.settleQuietly(writing, offers, null);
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
                    Offer offer = SuppliedOffer.behind(table, record, source);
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
