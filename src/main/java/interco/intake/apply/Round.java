package interco.intake.apply;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import interco.data.log.Revision;
import interco.data.record.DataRecord;
import interco.data.record.Provenance;
import interco.data.record.Records;
import interco.data.record.Source;
import interco.data.table.Catalog;
import interco.data.table.Slots;
import interco.data.table.Table;
import interco.data.table.Values;
import interco.data.write.KeyCheck;
import interco.db.Tx;
import interco.intake.held.Held;
import interco.intake.held.Hold;
import interco.intake.held.LaterEdits;
import interco.intake.held.Offer;
import interco.intake.held.PostedOffer;
import interco.intake.held.RecordOffer;
import interco.intake.held.SuppliedOffer;
import interco.intake.held.Withdrawal;
import interco.intake.mapping.Policy;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Offers that are judged together, and all that the database knows which bears on them. */
final class Round {
    record Origin(long table, UUID id) {}

    /** The set-up under which offers are judged. {@code published} tells which of a table's records the company itself offers. */
    record Setup(
            Map<Long, Source> sources,
            Map<Long, Policy> policies,
            BiFunction<Tx, Table, Predicate<DataRecord>> published) {}

    final Tx tx;
    final Map<Long, Source> sources;
    final Map<Long, Policy> policies;
    /** The offers given, then the held ones that may take over from a withdrawn one. */
    final List<Incoming> incoming = new ArrayList<>();

    final Map<UUID, Departure> departures = new LinkedHashMap<>();
    final Map<Offer.Id, Held> held = new HashMap<>();

    /** For offers that have failed, the keys that were missing or taken. */
    final Map<Offer.Id, List<KeyCheck.TableKey>> obstacles = new HashMap<>();

    /** For those whose value must be unique, the record that has it. */
    final Map<Offer.Id, UUID> rivals = new HashMap<>();

    /** For those that need approval, what they would do. */
    final Map<Offer.Id, Revision> proposed = new HashMap<>();

    private final Map<Long, Records.Copies> copies = new HashMap<>();
    final Map<KeyCheck.TableKey, Optional<DataRecord>> byKey = new HashMap<>();
    final Translations translations;
    final Matches matches;

    private final Map<Offer.Id, Offer> offers = new LinkedHashMap<>();
    private final IdentityHashMap<Incoming, String> keys = new IdentityHashMap<>();
    private final boolean anyHeld;
    private final BiFunction<Tx, Table, Predicate<DataRecord>> published;
    private final Map<Long, Predicate<DataRecord>> publishedByTable = new HashMap<>();

    /** {@code onWithdraw}, if given, takes the place of the sources' own. */
    Round(Tx tx, List<? extends Offer> given, Policy.@Nullable OnWithdraw onWithdraw, Setup setup) {
        this.tx = tx;
        published = setup.published;
        sources = setup.sources;
        policies = setup.policies;
        anyHeld = Held.any(tx);
        given.forEach(offer -> offers.put(offer.id(), offer));
        lookUp(List.copyOf(offers.values()));
        offers.values().forEach(offer -> {
            if (offer instanceof Withdrawal withdrawal) {
                depart(withdrawal, requireNonNullElse(onWithdraw, policy(offer).onWithdraw()));
            }
        });
        if (anyHeld) {
            addSuccessors();
        }
        Map<Offer.Id, Optional<RecordOffer>> left = LaterEdits.leftOf(tx, held.values());
        offers.values().forEach(offer -> admit(offer, left));
        translations = new Translations(tx, incoming, byKey, anyHeld);
        List<Incoming> strangers = incoming.stream().filter(this::isStranger).toList();
        List<KeyCheck.TableKey> tableKeys = new ArrayList<>();
        strangers.forEach(one -> addWantedKeys(one, tableKeys));
        KeyCheck.look(tx, tableKeys, byKey);
        matches = new Matches(tx, strangers, policies, this::publishes);
    }

    private void admit(Offer offer, Map<Offer.Id, Optional<RecordOffer>> left) {
        if (offer instanceof RecordOffer withValues) {
            afterHeld(withValues, left)
                    .ifPresent(whole -> incoming.add(
                            Incoming.of(whole, table(offer), requireNonNull(sources.get(offer.source())))));
        }
    }

    /** Whether no record here follows its origin. */
    private boolean isStranger(Incoming one) {
        DataRecord record = recordOf(one.offer());
        return record == null || record.key() == null;
    }

    private void addWantedKeys(Incoming one, List<KeyCheck.TableKey> tableKeys) {
        tableKeys.add(new KeyCheck.TableKey(one.table().id(), keyOf(one)));
        if (one.offer() instanceof PostedOffer posted && posted.formerKey() != null) {
            tableKeys.add(new KeyCheck.TableKey(one.table().id(), posted.formerKey()));
        }
    }

    /** An offer, laid over what is left of the held one. A retry is that held one, and nothing may be left of it. */
    private Optional<RecordOffer> afterHeld(RecordOffer offer, Map<Offer.Id, Optional<RecordOffer>> left) {
        Held earlier = held.get(offer.id());
        if (earlier == null) {
            return Optional.of(offer);
        }
        Optional<RecordOffer> rest = left.getOrDefault(offer.id(), Optional.of(earlier.offer()));
        return offer.equals(earlier.offer())
                ? rest
                : Optional.of(rest.map(offer::after).orElse(offer));
    }

    private boolean publishes(Table table, DataRecord record) {
        return publishedByTable
                .computeIfAbsent(table.id(), id -> published.apply(tx, table))
                .test(record);
    }

    Table table(Offer offer) {
        return Catalog.of(tx).find(offer.tableId()).orElseThrow();
    }

    Policy policy(Offer offer) {
        return requireNonNull(policies.get(offer.source()));
    }

    @Nullable
    DataRecord recordOf(Offer offer) {
        return requireNonNull(copies.get(offer.tableId())).byOrigin().get(offer.origin());
    }

    /** The id that a new record gets if it is to follow the offer. */
    UUID newId(Incoming one) {
        return requireNonNull(copies.get(one.table().id()))
                .idFor(one.table(), one.offer().origin());
    }

    /** The key that an offer would have here: a reference that is part of it is translated. */
    String keyOf(Incoming one) {
        return keys.computeIfAbsent(one, unknown -> {
            Map<Integer, @Nullable String> all =
                    translations.translate(one, Translations.News.NONE).values();
            Map<Integer, @Nullable String> parts = new Slots();
            one.table().keyFields().forEach(field -> parts.put(field.slot(), all.get(field.slot())));
            Values values = Values.EMPTY.with(parts);
            return one.table().isSoundKey(values) ? one.table().keyOf(values) : "";
        });
    }

    void noteObstacle(Incoming one, Table table, String key) {
        obstacles.computeIfAbsent(one.id(), id -> new ArrayList<>(1)).add(new KeyCheck.TableKey(table.id(), key));
    }

    /** Others may wait for the key or the unique value that a held offer's record has yet to give up. */
    boolean isBlockedChange(Incoming one) {
        DataRecord record = one.offer() instanceof SuppliedOffer ? recordOf(one.offer()) : null;
        return record != null
                && record.isActive()
                && Objects.equals(record.source(), one.source().id())
                && (rivals.containsKey(one.id()) || !record.liveKey().equals(keyOf(one)));
    }

    Set<Offer.Id> offerIds() {
        return offers.keySet();
    }

    private void lookUp(List<Offer> some) {
        some.stream()
                .collect(Collectors.groupingBy(Offer::tableId, Collectors.mapping(Offer::origin, toSet())))
                .forEach((table, origins) -> {
                    Records.Copies found =
                            Records.copies(tx, Catalog.of(tx).find(table).orElseThrow(), origins);
                    copies.merge(table, found, Records.Copies::and);
                    if (anyHeld) {
                        Held.byOrigins(tx, table, origins)
                                .forEach(row -> held.put(row.offer().id(), row));
                    }
                });
    }

    private void depart(Withdrawal withdrawal, Policy.OnWithdraw policy) {
        DataRecord record = recordOf(withdrawal);
        if (record != null && record.isActive() && Objects.equals(record.source(), withdrawal.source())) {
            departures.put(
                    record.id(),
                    new Departure(
                            table(withdrawal),
                            record,
                            policy,
                            withdrawal.changedAt(),
                            withdrawal.cancelled() ? new Provenance.Cancellation(withdrawal.source(), tx.now()) : null,
                            withdrawal.named() == Withdrawal.ENDED && publishes(table(withdrawal), record)));
        }
    }

    /** Other ways to a record that no source supplies any longer, shortest first; then other records that want its key. */
    private void addSuccessors() {
        held.values().stream()
                .map(Held::offer)
                .filter(offer -> {
                    DataRecord record = recordOf(offer);
                    return record == null || record.offeredAs() == null || departures.containsKey(record.id());
                })
                .sorted(Comparator.comparing((RecordOffer offer) -> offer instanceof SuppliedOffer supplied
                                ? supplied.path().length()
                                : 0)
                        .thenComparing(Offer::source))
                .forEach(offer -> offers.putIfAbsent(offer.id(), offer));
        List<Offer> takers = new ArrayList<>();
        departures.values().stream()
                .collect(Collectors.groupingBy(
                        departure -> departure.table().id(),
                        Collectors.mapping(departure -> departure.record().liveKey(), toSet())))
                .forEach((table, keys) -> Held.byKeys(tx, table, keys).stream()
                        .filter(row -> row.reason() == Hold.Reason.OTHER_SOURCE
                                && !offers.containsKey(row.offer().id()))
                        .sorted(Comparator.comparing(Held::since)
                                .thenComparing(row -> row.offer().source()))
                        .forEach(row -> takers.add(row.offer())));
        takers.forEach(offer -> offers.put(offer.id(), offer));
        lookUp(takers);
    }
}
