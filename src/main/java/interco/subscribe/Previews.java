package interco.subscribe;

import static java.util.Objects.requireNonNull;

import interco.access.Actor;
import interco.access.Permission;
import interco.base.Faults;
import interco.base.Spool;
import interco.base.Text;
import interco.broker.Broker;
import interco.broker.CallFailure;
import interco.broker.Protocol;
import interco.broker.Shape;
import interco.broker.spi.Processing;
import interco.data.record.Source;
import interco.data.table.Field;
import interco.data.table.Table;
import interco.data.write.Tables;
import interco.db.Database;
import interco.db.Tx;
import interco.intake.apply.Forecast;
import interco.intake.apply.ForecastCounts;
import interco.intake.apply.Intake;
import interco.intake.mapping.Mapper;
import interco.intake.mapping.Mapping;
import interco.intake.mapping.MappingPlanner;
import interco.intake.mapping.Policy;
import interco.limit.Activity;
import interco.party.Calls;
import interco.party.Party;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/** Preview and compare. Both read what is due from the publisher, and make a {@link Forecast} of a full load from it. They write nothing. */
public final class Previews {
    /** The id of a source that isn't stored. */
    private static final long NEW_SOURCE = -1;

    /** What a full load would do, with examples of each kind, and the tables that would be made or changed for it. */
    public record Preview(
            long create,
            long update,
            long unchanged,
            long hold,
            long withdraw,
            List<ForecastCounts.Example> examples,
            List<String> tables) {}

    public record Comparison(
            long equal, long missing, long extra, long different, List<ForecastCounts.Example> examples) {}

    private record Result(ForecastCounts counts, List<String> tables) {}

    private final Database database;
    private final Broker broker;
    private final Calls calls;
    private final Intake intake;
    private final Subscriptions subscriptions;

    public Previews(Database database, Broker broker, Calls calls, Intake intake, Subscriptions subscriptions) {
        this.database = database;
        this.broker = broker;
        this.calls = calls;
        this.intake = intake;
        this.subscriptions = subscriptions;
    }

    public Preview preview(Actor actor, String code, SubscriptionSpec spec) {
        actor.require(Permission.SUBSCRIBE);
        Activity.describeReading("The preview of a subscription");
        Result result = run(actor, code, spec);
        ForecastCounts counts = result.counts;
        return new Preview(
                counts.count(ForecastCounts.Kind.CREATE),
                counts.count(ForecastCounts.Kind.UPDATE),
                counts.unchanged() + counts.otherwiseSupplied(),
                counts.count(ForecastCounts.Kind.HOLD),
                counts.count(ForecastCounts.Kind.WITHDRAW),
                counts.examples(),
                result.tables);
    }

    /** A held record is missing, or different where an older version of it is here. */
    public Comparison compare(Actor actor, String code) {
        actor.require(Permission.OPERATE);
        Activity.describeReading("The comparison of a subscription");
        ForecastCounts counts = run(
                        actor,
                        code,
                        database.in(actor.companyId(), tx -> Subscription.get(tx, code))
                                .spec())
                .counts;
        return new Comparison(
                counts.unchanged(),
                counts.count(ForecastCounts.Kind.CREATE)
                        + counts.count(ForecastCounts.Kind.HOLD)
                        - counts.heldButPresent(),
                counts.count(ForecastCounts.Kind.WITHDRAW),
                counts.count(ForecastCounts.Kind.UPDATE) + counts.heldButPresent() + counts.otherwiseSupplied(),
                Stream.concat(counts.examples().stream(), counts.detours().stream())
                        .toList());
    }

    private Result run(Actor actor, String code, SubscriptionSpec spec) {
        Party party = subscriptions.party(actor, spec);
        Shape shape = subscriptions.shape(party, spec);
        // A party can't be called inside a transaction, and its records may not fit in memory.
        try (Spool pages = new Spool()) {
            String after = null;
            do {
                Protocol.RecordPage page = calls.to(
                        party, Protocol.READ_RECORDS, new Protocol.ReadRequest(requireNonNull(spec.topic()), after));
                if (!pages.add(page.body()) || (after != null && after.equals(page.next()))) {
                    throw new CallFailure(
                            CallFailure.Kind.INVALID,
                            "The publisher's records come to no end, or are too many to look through: more than 4 GB or 100,000 pages.");
                }
                after = page.next();
                Activity.progress("read %s from the publisher".formatted(Text.count(pages.count(), "page")));
            } while (after != null);
            return database.snapshot(
                    actor.companyId(), tx -> forecast(tx, code, subscriptions.check(tx, code, spec, shape), pages));
        } catch (CallFailure failure) {
            throw failure.refusal();
        }
    }

    private Result forecast(Tx tx, String code, Subscriptions.Checked checked, Spool pages) {
        Subscription before = checked.before();
        SubscriptionSpec spec = checked.spec();
        Shape shape = checked.shape();
        Processing processing = broker.processing(tx, requireNonNull(spec.processing()));
        Faults faults = new Faults();
        MappingPlanner planner = new MappingPlanner(
                tx,
                (table, definition) -> Tables.suppose(tx, table, definition),
                processing,
                before == null ? Mapping.NONE : before.mapping(),
                before == null ? shape : before.shape(),
                faults);
        Mapping mapping =
                before != null && checked.changesNothing() && before.shape().equals(shape)
                        ? before.mapping()
                        : planner.plan(spec.tables(), shape);
        if (!checked.changesNothing()) {
            faults.refuseIfAny();
        }
        Source source = new Source(before == null ? NEW_SOURCE : before.id(), code, checked.owner(), mapping.rules());
        Mapper mapper = new Mapper(tx, source.id(), 0, mapping, shape);
        try (Forecast forecast = intake.forecast(
                tx,
                source,
                new Policy(
                        requireNonNull(spec.onMatch()),
                        requireNonNull(spec.onWithdraw()).atEndOfLoad(),
                        mapping.matchOn()))) {
            AtomicLong done = new AtomicLong();
            pages.forEach(body -> {
                Activity.progress("went through %d%%".formatted(100 * done.getAndIncrement() / pages.count()));
                processing.processMessage(
                        broker.deserialize(tx, shape.serialization(), body),
                        new ProcessingContext(shape, entries -> forecast.add(mapper.offers(entries))));
            });
            return new Result(
                    forecast.finish(),
                    planner.redefinitions().stream().flatMap(Previews::describe).toList());
        }
    }

    private static Stream<String> describe(MappingPlanner.Redefinition change) {
        Table old = change.before();
        if (old == null) {
            return Stream.of("The table %s is created.".formatted(change.after().name()));
        }
        List<String> added = change.after().fields().stream()
                .filter(field -> old.fieldAt(field.slot()).isEmpty())
                .map(Field::label)
                .toList();
        return added.isEmpty()
                ? Stream.empty()
                : Stream.of("%s gets the fields %s.".formatted(change.after().name(), Text.some(added)));
    }
}
