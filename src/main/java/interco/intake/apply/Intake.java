package interco.intake.apply;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import interco.base.Json;
import interco.base.Text;
import interco.data.log.Author;
import interco.data.log.Change;
import interco.data.log.PostedChanges;
import interco.data.log.Revision;
import interco.data.record.DataRecord;
import interco.data.record.Parts;
import interco.data.record.Provenance;
import interco.data.record.Scans;
import interco.data.record.Source;
import interco.data.rule.ValueIndex;
import interco.data.rule.ValueIndexes;
import interco.data.table.Catalog;
import interco.data.table.Table;
import interco.data.write.Writing;
import interco.db.Tx;
import interco.intake.held.Held;
import interco.intake.held.HeldRows;
import interco.intake.held.Offer;
import interco.intake.held.PostedOffer;
import interco.intake.held.RecordOffer;
import interco.intake.held.SuppliedOffer;
import interco.intake.held.Withdrawal;
import interco.intake.mapping.Mapping;
import interco.intake.mapping.Policy;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Takes what sources offer into the company's tables. */
public final class Intake {
    private static final int FEW = 20;

    private final BiFunction<Tx, Table, Predicate<DataRecord>> published;

    /** {@code published} tells which of a table's records the company itself offers. */
    public Intake(BiFunction<Tx, Table, Predicate<DataRecord>> published) {

        this.published = published;
    }

    public void configure(
            Writing writing, long source, Mapping mapping, Policy.OnMatch onMatch, Policy.OnWithdraw onWithdraw) {
        Source.setRules(writing.tx(), source, mapping.rules());
        HeldRows.removeOutside(writing.tx(), source, mapping.rules().tables().keySet());
        writing.tx()
                .update("""
                insert into intake (company_id, source_id, policy) values (:company, :source, cast(:policy as jsonb))
                on conflict (company_id, source_id) do update set policy = excluded.policy""")
                .bind("source", source)
                .bind("policy", Json.write(new Policy(onMatch, onWithdraw, mapping.matchOn())))
                .execute();
        Retries.requestAll(writing.tx());
    }

    /** The number of the source's latest load. */
    public static long load(Tx tx, long source) {
        return tx.query("select load from intake where company_id = :company and source_id = :source")
                .bind("source", source)
                .mapTo(Long.class)
                .one();
    }

    public void openLoad(Writing writing, long source) {
        writing.tx()
                .update("update intake set load = load + 1 where company_id = :company and source_id = :source")
                .bind("source", source)
                .execute();
    }

    /** Withdraws all that no message has named since the load began.  */
    public void closeLoad(Writing writing, long source) {
        Policy.OnWithdraw policy =
                requireNonNull(Policy.all(writing.tx()).get(source)).onWithdraw();
        withdrawUnnamed(writing, source, load(writing.tx(), source), policy.atEndOfLoad());
    }

    /** Withdraws everything that a source supplies, and removes the source. */
    public void end(Writing writing, long source, Policy.OnWithdraw policy) {
        withdrawUnnamed(writing, source, Withdrawal.ENDED, policy);
        for (Table table : writing.catalog().all()) {
            Scans.supplied(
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
        Source.remove(writing.tx(), source);
        keepIndexes(writing.tx(), Policy.all(writing.tx()).values());
    }

    private void withdrawUnnamed(Writing writing, long source, long load, Policy.OnWithdraw policy) {
        Tx tx = writing.tx();
        HeldRows.removeUnnamed(tx, source, load);
        List<Table> referrersFirst = new ArrayList<>(
                writing.catalog().inReferenceOrder(writing.catalog().all()));
        Collections.reverse(referrersFirst);
        for (Table table : referrersFirst) {
            Scans.supplied(tx, table, source, load, page -> {
                Set<UUID> origins = page.stream()
                        .filter(DataRecord::isActive)
                        .map(record -> requireNonNull(record.offeredAs()))
                        .collect(Collectors.toCollection(LinkedHashSet::new));
                if (origins.isEmpty()) {
                    return;
                }
                Held.briefsByOrigins(tx, table.id(), origins).stream()
                        .filter(held -> held.sourceId() == source)
                        .forEach(held -> origins.remove(held.origin()));
                settle(
                        writing,
                        origins.stream()
                                .map(origin -> new Withdrawal(source, table.id(), origin, writing.now(), load, false))
                                .toList(),
                        policy);
            });
        }
    }

    public void apply(Writing writing, List<? extends Offer> offers) {
        settle(writing, offers, null);
    }

    private void settle(Writing writing, List<? extends Offer> offers, Policy.@Nullable OnWithdraw onWithdraw) {
        Parts.each(offers, weight(writing.tx(), offers), part -> settleTogether(writing, part, onWithdraw));
    }

    /** What work on each of some offers weighs: its own values or the record that it is for, and what is held of that record. */
    static <O extends Offer> ToLongFunction<O> weight(Tx tx, List<? extends Offer> offers) {
        Map<Long, Long> stored = new HashMap<>();
        Map<Round.Origin, Long> held = new HashMap<>();
        if (offers.size() > FEW && Held.any(tx)) {
            offers.stream()
                    .collect(Collectors.groupingBy(Offer::tableId, Collectors.mapping(Offer::origin, toSet())))
                    .forEach((table, origins) -> Held.briefsByOrigins(tx, table, origins)
                            .forEach(row -> held.merge(new Round.Origin(table, row.origin()), row.bytes(), Long::sum)));
        }
        return offer -> held.getOrDefault(new Round.Origin(offer.tableId(), offer.origin()), 0L)
                + Math.max(
                        offer instanceof RecordOffer withValues ? withValues.weight() : 0,
                        stored.computeIfAbsent(
                                offer.tableId(),
                                id -> Parts.weightOfOne(
                                        tx, Catalog.of(tx).find(id).orElseThrow())));
    }

    void settleTogether(Writing writing, List<? extends Offer> offers, Policy.@Nullable OnWithdraw onWithdraw) {
        Round.Setup setup = setup(writing.tx());
        writing.by(author(writing.tx(), setup.sources(), offers));
        keepIndexes(writing.tx(), setup.policies().values());
        Settlement.apply(writing, IntakePlan.of(new Round(writing.tx(), offers, onWithdraw, setup), spot -> false));
    }

    private static void keepIndexes(Tx tx, Collection<Policy> policies) {
        ValueIndexes.of(tx)
                .keepForMatching(policies.stream()
                        .flatMap(policy -> policy.matchOn().entrySet().stream())
                        .filter(on -> !on.getValue().isEmpty()
                                && Catalog.of(tx).find(on.getKey()).isPresent())
                        .map(on -> ValueIndex.forMatching(on.getKey(), on.getValue()))
                        .collect(toSet()));
    }

    /** The ids of those supplied records that their own last offers would change, if they were applied again. */
    public Set<UUID> unsettled(Tx tx, Table table, Source source, List<DataRecord> records) {
        if (records.isEmpty()) {
            return Set.of();
        }
        Round round = round(
                tx,
                records.stream()
                        .map(record -> SuppliedOffer.behind(table, record, source))
                        .toList());
        return IntakePlan.of(round, spot -> false).revisions().stream()
                .filter(revision -> revision.event() != Change.Event.NONE)
                .map(Revision::id)
                .collect(toSet());
    }

    Round round(Tx tx, List<? extends Offer> offers) {
        return new Round(tx, offers, null, setup(tx));
    }

    private Round.Setup setup(Tx tx) {
        return new Round.Setup(Source.all(tx), Policy.all(tx), published);
    }

    /** Begins a forecast of a full load from a source, as if it had this policy. */
    public Forecast forecast(Tx tx, Source source, Policy policy) {
        Round.Setup setup = new Round.Setup(new HashMap<>(Source.all(tx)), new HashMap<>(Policy.all(tx)), published);
        setup.sources().put(source.id(), source);
        setup.policies().put(source.id(), policy);
        return new Forecast(tx, source, setup);
    }

    private static Author author(Tx tx, Map<Long, Source> sources, List<? extends Offer> offers) {
        boolean posted = offers.stream().allMatch(PostedOffer.class::isInstance);
        String owners = offers.stream()
                .map(Offer::source)
                .distinct()
                .map(id -> requireNonNull(sources.get(id)).owner())
                .collect(joining("; "));
        return new Author(
                tx.company(),
                Text.capital(owners),
                posted && !offers.isEmpty()
                        ? PostedChanges.via(tx, offers.get(0).source())
                        : Author.Via.SUBSCRIPTION,
                null,
                null,
                null);
    }
}
