package interco.intake;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import interco.base.Json;
import interco.data.Author;
import interco.data.DataRecord;
import interco.data.Provenance;
import interco.data.Revision;
import interco.data.Scans;
import interco.data.Source;
import interco.data.Table;
import interco.data.Writing;
import interco.db.Tx;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Takes what sources offer into the company's tables. */
public final class Intake {
    /** Is told what becomes of offers and of withdrawn records. */
    public interface Observer {
        Observer NONE = new Observer() {};

        default void applied(Offer offer, Revision revision, boolean wasHeld) {}

        default void withdrawn(Revision revision) {}

        /** Only a load that is closed and taken back within one transaction may have its own. */
        default Spared spared() {
            return Spared.NONE;
        }
    }

    private final BiFunction<Tx, Table, Predicate<DataRecord>> published;

    /** {@code published} tells which of a table's records the company itself offers. */
    public Intake(BiFunction<Tx, Table, Predicate<DataRecord>> published) {

        this.published = published;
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
        Retries.request(writing.tx());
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
        Source.remove(writing, source);
    }

    private void withdrawUnnamed(Writing writing, long source, long load, Policy.OnWithdraw policy, Observer observer) {
        Tx tx = writing.tx();
        Held.removeUnnamed(tx, source, load);
        List<Table> referrersFirst = new ArrayList<>(
                writing.catalog().inReferenceOrder(writing.catalog().all()));
        Collections.reverse(referrersFirst);
        for (Table table : referrersFirst) {
            Scans.supplied(tx, table, source, load, page -> {
                Set<UUID> origins = page.stream()
                        .filter(DataRecord::isActive)
                        .map(record -> requireNonNull(record.offeredAs()))
                        .filter(origin -> !observer.spared().has(table, origin))
                        .collect(Collectors.toCollection(LinkedHashSet::new));
                if (origins.isEmpty()) {
                    return;
                }
                Held.byOrigins(tx, table.id(), origins).stream()
                        .map(Held::offer)
                        .filter(offer -> offer.source() == source)
                        .forEach(offer -> origins.remove(offer.origin()));
                settle(
                        writing,
                        origins.stream()
                                .map(origin -> Offer.supplied(
                                        source, table.id(), origin, "", writing.now(), load, null, false, null))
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
            Retries.request(writing.tx());
        }
    }

    /** Tells whether what is held should be retried, and leaves it to the caller to ask for that. */
    boolean settleQuietly(
            Writing writing, List<Offer> offers, Policy.@Nullable OnWithdraw onWithdraw, Observer observer) {
        if (offers.isEmpty()) {
            return false;
        }
        writing.by(author(writing.tx(), offers));
        List<Revision> plain = Shortcut.through(writing, offers).orElse(null);
        if (plain == null) {
            return new Settlement(writing, new Round(writing.tx(), offers, onWithdraw, published)).run(observer);
        }
        List<Revision> stored = new ArrayList<>(plain);
        stored.removeIf(observer.spared()::take);
        writing.put(stored);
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
}
