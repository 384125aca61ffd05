package interco.convergence;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import interco.access.Actor;
import interco.agreement.check.Cell;
import interco.agreement.check.Matrix;
import interco.agreement.check.Result;
import interco.agreement.compare.Counts;
import interco.base.Slice;
import interco.broker.spi.Entry;
import interco.data.record.DataRecord;
import interco.data.search.Filter;
import interco.data.search.RecordSearch;
import interco.data.table.Catalog;
import interco.data.table.Values;
import interco.db.Tx;
import interco.feature.Features;
import interco.intake.held.BlockedChanges;
import interco.intake.held.Held;
import interco.intake.held.Hold;
import interco.intake.inbox.Inbox;
import interco.publish.Topic;
import interco.subscribe.Subscription;
import interco.work.Next;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Looks at what the companies of a simulation really have, and were really sent. */
final class Inspector {
    private final Features features;
    private final List<Actor> companies;
    private final Model model;
    private final Map<Model.Edge, Long> inspected = new HashMap<>();
    private final Map<Model.Edge, Set<UUID>> offered = new HashMap<>();

    Inspector(Features features, List<Actor> companies, Model model) {
        this.features = features;
        this.companies = companies;
        this.model = model;
    }

    private <T> T in(int company, Function<Tx, T> read) {
        return features.core.database().in(companies.get(company).companyId(), read);
    }

    private List<DataRecord> records(int company) {
        return in(
                company,
                tx -> RecordSearch.of(Catalog.of(tx).get("item"), Filter.ALL).page(tx, 0, 1000));
    }

    private static String row(Values values) {
        return IntStream.range(0, 4)
                .mapToObj(slot -> Objects.toString(values.get(slot), ""))
                .collect(joining("|"));
    }

    private Subscription subscription(Tx tx, Model.Edge edge) {
        return Subscription.get(tx, companies.get(edge.publisher()).company().code());
    }

    List<String> rowsOf(int company) {
        return records(company).stream().map(record -> row(record.values())).toList();
    }

    long messages() {
        return IntStream.range(0, companies.size())
                .mapToLong(company -> in(company, tx -> Topic.get(tx, "t").lastNumber()))
                .sum();
    }

    /** A company that has asked while messages were under way asks again a little later. */
    boolean anyLooksForDeadlocks() {
        return IntStream.range(0, companies.size())
                .anyMatch(company -> !in(company, BlockedChanges::next).equals(Next.DONE));
    }

    /** Holds what has arrived since the last look against the filters as they are, so it must precede each change of one. */
    void checkNothingLeaked() {
        for (Model.Edge edge : model.subscribed) {
            Set<UUID> known = offered.computeIfAbsent(edge, key -> new HashSet<>());
            inspected.put(edge, in(edge.subscriber(), tx -> {
                Subscription subscription = subscription(tx, edge);
                for (long position = inspected.getOrDefault(edge, 0L) + 1;
                        position <= subscription.savedPosition();
                        position++) {
                    for (Entry entry : features.core
                            .broker()
                            .deserialize(
                                    tx,
                                    "json",
                                    Inbox.find(tx, subscription.id(), position)
                                            .orElseThrow()
                                            .body())) {
                        if (entry.values() == null) {
                            assertThat(known)
                                    .as("what %s was offered before a withdrawal", edge)
                                    .contains(entry.id());
                        } else {
                            assertThat(model.filters.get(edge))
                                    .as("the filter of %s", edge)
                                    .contains(entry.values().get("zone"));
                            known.add(entry.id());
                        }
                    }
                }
                return subscription.savedPosition();
            }));
        }
    }

    /**
     * What holds even where companies compete for keys: each record that is due has arrived, by either supplier, or is
     * held because another record has its key; and no subscription supplies a record that is not due.
     */
    void checkEachSubscription() {
        for (Model.Edge edge : model.subscribed) {
            Subscription subscription = in(edge.subscriber(), tx -> subscription(tx, edge));
            assertThat(in(edge.subscriber(), subscription::status).state())
                    .as("%s", edge)
                    .isIn(Subscription.State.UP_TO_DATE, Subscription.State.NEEDS_ATTENTION);
            assertThat(subscription.processProblem()).isNull();
            List<DataRecord> here = records(edge.subscriber());
            List<Held> held = in(
                    edge.subscriber(),
                    tx -> Held.list(tx, subscription.id(), null, null, Slice.Request.first(1000))
                            .items());
            List<DataRecord> due = records(edge.publisher()).stream()
                    .filter(record ->
                            model.filters.get(edge).contains(record.values().get(2))
                                    && !record.path()
                                            .contains(companies
                                                    .get(edge.subscriber())
                                                    .company()
                                                    .token()))
                    .toList();
            for (DataRecord offer : due) {
                Optional<DataRecord> copy = here.stream()
                        .filter(record -> offer.offeredAs().equals(record.offeredAs()))
                        .findFirst();
                if (held.stream().anyMatch(row -> row.offer().origin().equals(offer.offeredAs()))) {
                    assertThat(here)
                            .as("the rival of %s on %s", offer.key(), edge)
                            .anyMatch(rival -> rival.key().equals(offer.key())
                                    && !rival.offeredAs().equals(offer.offeredAs()));
                } else {
                    assertThat(copy)
                            .as("%s on %s", offer.key(), edge)
                            .hasValueSatisfying(record -> assertThat(record.source() != subscription.id()
                                            || record.values()
                                                    .with(Map.of(
                                                            0,
                                                            requireNonNullElse(
                                                                    record.provenance()
                                                                            .alias(),
                                                                    record.key())))
                                                    .equals(offer.values()))
                                    .isTrue());
                }
            }
            assertThat(due.stream().map(DataRecord::offeredAs))
                    .as("what is due on %s", edge)
                    .containsAll(Stream.concat(
                                    here.stream()
                                            .filter(record -> Objects.equals(record.source(), subscription.id()))
                                            .map(DataRecord::offeredAs),
                                    held.stream().map(row -> row.offer().origin()))
                            .toList());
        }
    }

    /**
     * Holds each cell of a fresh check against the two companies' records. Once all has {@code settled}, nothing is in flight; and where the
     * model is {@code exact}, all agree, on as many records as it has due.
     */
    void checkMatrix(boolean settled, boolean exact) {
        companies.forEach(features.agreement.checks::checkNow);
        for (Model.Edge edge : model.subscribed) {
            String party = companies.get(edge.subscriber()).company().code();
            Cell cell = in(edge.publisher(), Matrix::of).rowOf(party).get("t/item");
            if (!settled && (cell == null || cell.result().problem() != null)) {
                continue;
            }
            Counts counts = cell.result().counts();
            assertThat(List.of(counts.equal(), counts.missing(), counts.extra(), counts.different(), counts.held()))
                    .as("equal, missing, extra, different and held on %s", edge)
                    .isEqualTo(expectedCounts(edge));
            if (settled) {
                assertThat(counts.inFlight()).as("in flight on %s", edge).isZero();
            }
            if (exact) {
                assertThat(cell.state()).as("%s", edge).isEqualTo(Result.State.AGREES);
                assertThat(counts.equal())
                        .as("due on %s", edge)
                        .isBetween(model.dueFromOrigin(edge), model.dueByAnyWay(edge));
            }
        }
    }

    private List<Long> expectedCounts(Model.Edge edge) {
        long source = in(edge.subscriber(), tx -> subscription(tx, edge)).id();
        Map<UUID, DataRecord> here = records(edge.subscriber()).stream()
                .filter(record -> record.offeredAs() != null)
                .collect(Collectors.toMap(DataRecord::offeredAs, record -> record));
        long[] counts = new long[5];
        for (DataRecord due : records(edge.publisher())) {
            if (due.offeredAs() == null
                    || !model.filters.get(edge).contains(due.values().get(2))
                    || due.path()
                            .contains(companies.get(edge.subscriber()).company().token())) {
                continue;
            }
            Hold.Reason held = in(
                            edge.subscriber(),
                            tx -> Held.byOrigins(tx, Catalog.of(tx).get("item").id(), List.of(due.offeredAs())))
                    .stream()
                    .filter(row -> row.offer().source() == source)
                    .map(Held::reason)
                    .findFirst()
                    .orElse(null);
            DataRecord copy = here.remove(due.offeredAs());
            if (held == Hold.Reason.IGNORED) {
                continue;
            }
            boolean absent = copy == null || (held == null && !Objects.equals(copy.source(), source));
            counts[
                    held != null && held.isListed()
                            ? 4
                            : absent
                                    ? 1
                                    : IntStream.range(0, 4)
                                                    .allMatch(slot -> Objects.equals(
                                                            copy.offered(slot),
                                                            due.values().get(slot)))
                                            ? 0
                                            : 3]++;
        }
        counts[2] = here.values().stream()
                .filter(copy -> Objects.equals(copy.source(), source))
                .count();
        return LongStream.of(counts).boxed().toList();
    }
}
