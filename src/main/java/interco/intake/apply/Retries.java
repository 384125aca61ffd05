package interco.intake.apply;

import static java.util.Objects.requireNonNull;

import interco.data.log.Revision;
import interco.data.record.DataRecord;
import interco.data.record.Parts;
import interco.data.record.Records;
import interco.data.record.Source;
import interco.data.table.Table;
import interco.data.write.Writer;
import interco.data.write.Writing;
import interco.db.Tx;
import interco.intake.held.Held;
import interco.intake.held.Hold;
import interco.intake.held.Offer;
import interco.intake.held.SuppliedOffer;
import interco.intake.held.Waits;
import interco.work.Job;
import interco.work.Next;
import interco.work.Workers;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.ToLongFunction;

/** Offers again what is held, when something that it {@linkplain Waits waits for} has been touched. */
public final class Retries {
    /** Held offers that are judged together. Keys that are swapped, or references in a circle, resolve within one such part. */
    static final int RETRIED_TOGETHER = 20_000;

    static final long WEIGHT_TOGETHER = 3 * Parts.WEIGHT;

    /** Those that only wait for time to pass. */
    static final Job ECHOES = new Job("retry-echoes", 0);

    private static final int DUE_AT_ONCE = 1000;

    private final Writer writer;
    private final Intake intake;

    public Retries(Writer writer, Intake intake) {
        this.writer = writer;
        this.intake = intake;
    }

    public void register(Workers workers) {
        workers.handle(Waits.RETRY.kind(), (company, subject) -> writer.write(company, this::retryPart));
        workers.handle(
                Waits.WAKE_ALL.kind(),
                (company, subject) -> writer.write(company, writing -> {
                    Waits.of(writing.tx()).wakeAll(null);
                    return Next.DONE;
                }));
        workers.handle(
                ECHOES.kind(),
                (company, subject) -> writer.write(
                        company,
                        writing -> Waits.of(writing.tx()).wakeAll(Hold.Reason.ECHO)
                                ? Next.in(Placement.ECHO_TIME)
                                : Next.DONE));
    }

    /** It takes the company's turn to write. */
    static void requestAll(Tx tx) {
        Waits.RETRY.watch(tx, List.of(Writing.RECHECK));
        Waits.RETRY.request(tx);
        Waits.of(tx).wakeAll(null);
    }

    private Next retryPart(Writing writing) {
        Tx tx = writing.tx();
        List<Offer> offers = new ArrayList<>(rechecks(writing));
        List<UUID> due = fitting(tx, Waits.of(tx).due(DUE_AT_ONCE), Parts.WEIGHT);
        if (!due.isEmpty()) {
            Held.byIds(tx, fitting(tx, Waits.of(tx).withCompanions(due, RETRIED_TOGETHER), WEIGHT_TOGETHER)).stream()
                    .sorted(Comparator.comparing(Held::id))
                    .forEach(row -> offers.add(row.offer()));
        }
        if (!offers.isEmpty()) {
            intake.settleTogether(writing, offers, null);
        }
        return due.isEmpty() && Records.toRecheck(tx).isEmpty() ? Next.DONE : Next.AGAIN;
    }

    /** The first of some held offers, up to a weight. */
    private static List<UUID> fitting(Tx tx, List<UUID> ids, long most) {
        ToLongFunction<UUID> weights = Held.weights(tx, ids);
        long weight = 0;
        int count = 0;
        while (count < ids.size() && weight < most) {
            weight += weights.applyAsLong(ids.get(count++));
        }
        Parts.draw(weight);
        return ids.subList(0, count);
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
