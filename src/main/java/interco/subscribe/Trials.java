package interco.subscribe;

import static java.util.Objects.requireNonNull;

import interco.access.Actor;
import interco.base.Text;
import interco.broker.Broker;
import interco.broker.CallFailure;
import interco.broker.Protocol;
import interco.broker.Shape;
import interco.broker.spi.Processing;
import interco.data.Catalog;
import interco.data.Change;
import interco.data.DataRecord;
import interco.data.Field;
import interco.data.Records;
import interco.data.Revision;
import interco.data.Source;
import interco.data.Table;
import interco.data.Values;
import interco.data.Writer;
import interco.data.Writing;
import interco.db.Database;
import interco.db.Tx;
import interco.intake.Held;
import interco.intake.Hold;
import interco.intake.Intake;
import interco.intake.Mapper;
import interco.intake.Offer;
import interco.intake.Retries;
import interco.intake.Spared;
import interco.party.Calls;
import interco.party.Party;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Preview and compare. Both read what is due from the publisher, run it through the real intake as a full load, and
 * take it all back, so neither can disagree with what would really happen.
 */
public final class Trials {
    private static final int EXAMPLES = 20;

    public enum Kind {
        CREATE,
        UPDATE,
        HOLD,
        WITHDRAW
    }

    public record Difference(
            String field, @Nullable String from, @Nullable String to) {}

    public record Example(Kind kind, String table, List<String> key, String detail, List<Difference> differences) {}

    /** What a full load would do, with examples of each kind, and the tables that would be made or changed for it. */
    public record Preview(
            long create,
            long update,
            long unchanged,
            long hold,
            long withdraw,
            List<Example> examples,
            List<String> tables) {}

    public record Comparison(long equal, long missing, long extra, long different, List<Example> examples) {}

    private final Database database;
    private final Writer writer;
    private final Broker broker;
    private final Calls calls;
    private final Intake intake;
    private final Retries retries;
    private final Subscriptions subscriptions;

    public Trials(
            Database database,
            Writer writer,
            Broker broker,
            Calls calls,
            Intake intake,
            Retries retries,
            Subscriptions subscriptions) {
        this.calls = calls;
        this.database = database;
        this.writer = writer;
        this.broker = broker;
        this.intake = intake;
        this.retries = retries;
        this.subscriptions = subscriptions;
    }

    public Preview preview(Actor actor, String code, SubscriptionSpec spec) {
        Tally tally = run(actor, code, spec);
        return new Preview(
                tally.count(Kind.CREATE),
                tally.count(Kind.UPDATE),
                tally.unchanged + tally.otherwiseSupplied,
                tally.count(Kind.HOLD),
                tally.count(Kind.WITHDRAW),
                tally.examples,
                tally.tables);
    }

    /** A held record is missing, or different where an older version of it is here. */
    public Comparison compare(Actor actor, String code) {
        Tally tally = run(
                actor,
                code,
                database.in(actor.companyId(), tx -> Subscription.get(tx, code)).spec());
        return new Comparison(
                tally.unchanged,
                tally.count(Kind.CREATE) + tally.count(Kind.HOLD) - tally.heldButPresent,
                tally.count(Kind.WITHDRAW),
                tally.count(Kind.UPDATE) + tally.heldButPresent + tally.otherwiseSupplied,
                Stream.concat(tally.examples.stream(), tally.detours.stream()).toList());
    }

    private Tally run(Actor actor, String code, SubscriptionSpec spec) {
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
            } while (after != null);
            return writer.rehearse(actor.companyId(), writing -> load(writing, actor, code, spec, shape, pages));
        } catch (CallFailure failure) {
            throw failure.refusal();
        }
    }

    private Tally load(Writing writing, Actor actor, String code, SubscriptionSpec spec, Shape shape, Spool pages) {
        Map<Long, Table> before = writing.catalog().all().stream().collect(Collectors.toMap(Table::id, table -> table));
        Subscription installed = subscriptions.install(writing, actor, code, spec, shape);
        Processing processing =
                broker.processing(writing.tx(), requireNonNull(installed.spec().processing()));
        Subscription subscription = installed.shape().equals(shape)
                ? installed
                : new Reshaping(writing, intake, installed).to(shape, processing);
        Tally tally = new Tally(subscription.id());
        for (Table table : writing.catalog().all()) {
            Table old = before.get(table.id());
            List<String> added = table.fields().stream()
                    .filter(field -> old != null && old.fieldAt(field.slot()).isEmpty())
                    .map(Field::label)
                    .toList();
            if (old == null || !added.isEmpty()) {
                tally.tables.add(
                        old == null
                                ? "The table %s is created.".formatted(table.name())
                                : "%s gets the fields %s.".formatted(table.name(), Text.some(added)));
            }
        }
        intake.openLoad(writing, subscription.id());
        Mapper mapper = new Mapper(writing.tx(), subscription.id(), subscription.mapping(), shape);
        pages.forEach(body -> processing.processMessage(
                broker.deserialize(writing.tx(), shape.serialization(), body),
                new Delivery(shape, entries -> intake.apply(writing, mapper.offers(entries), tally))));
        intake.closeLoad(writing, subscription.id(), tally);
        retries.all(writing, tally);
        tally.countHeld(writing.tx());
        return tally;
    }

    private static final class Tally implements Intake.Observer {
        private final long source;
        private final Map<Kind, Long> counts = new EnumMap<>(Kind.class);
        private final List<Example> examples = new ArrayList<>();
        private final List<String> tables = new ArrayList<>();
        private final Spared spared = new Spared();
        private long unchanged;
        private long heldButPresent;

        /** The records that come by another way, with other values. */
        private long otherwiseSupplied;

        private final List<Example> detours = new ArrayList<>();

        Tally(long source) {
            this.source = source;
        }

        long count(Kind kind) {
            return counts.getOrDefault(kind, 0L);
        }

        private void add(Kind kind, Table table, String key, String detail, Supplier<List<Difference>> differences) {
            if (counts.merge(kind, 1L, Long::sum) <= EXAMPLES) {
                examples.add(new Example(kind, table.name(), Table.keyParts(key), detail, differences.get()));
            }
        }

        @Override
        public Spared spared() {
            return spared;
        }

        @Override
        public void applied(Offer offer, Revision revision, boolean wasHeld) {
            if (offer.source() != source) {
                return;
            }
            if (revision.event() == Change.Event.NONE) {
                unchanged++;
                return;
            }
            Values old =
                    revision.wasActive() ? requireNonNull(revision.before()).values() : Values.EMPTY;
            boolean adopted =
                    revision.wasActive() && requireNonNull(revision.before()).source() == null;
            add(
                    revision.wasActive() ? Kind.UPDATE : Kind.CREATE,
                    revision.table(),
                    requireNonNull(revision.key()),
                    adopted ? "A local record is taken over." : "",
                    () -> revision.table().fields().stream()
                            .filter(field -> !Objects.equals(
                                    old.get(field), revision.values().get(field)))
                            .map(field -> new Difference(
                                    field.label(),
                                    old.get(field),
                                    revision.values().get(field)))
                            .toList());
        }

        @Override
        public void withdrawn(Revision revision) {
            add(
                    Kind.WITHDRAW,
                    revision.table(),
                    requireNonNull(revision.oldKey()),
                    revision.isActive() ? "It becomes this company's own." : "It is retired.",
                    List::of);
        }

        void countHeld(Tx tx) {
            Source ours = requireNonNull(Source.all(tx).get(source));
            for (Table table : Catalog.of(tx).all()) {
                Held.scan(tx, source, null, table, rows -> {
                    rows.forEach(row -> add(Kind.HOLD, table, row.key(), row.detail(), List::of));
                    heldButPresent += copies(tx, table, rows).values().stream()
                            .filter(DataRecord::isActive)
                            .count();
                });
                Held.scan(tx, source, Hold.Reason.STANDBY, table, rows -> {
                    Map<UUID, DataRecord> copies = copies(tx, table, rows);
                    for (Held row : rows) {
                        DataRecord copy = copies.get(row.offer().origin());
                        if (copy == null || row.offer().agreesWith(table, copy, ours)) {
                            unchanged++;
                        } else if (++otherwiseSupplied <= EXAMPLES) {
                            detours.add(new Example(
                                    Kind.UPDATE,
                                    table.name(),
                                    Table.keyParts(row.key()),
                                    "Another subscription supplies this record, with other values.",
                                    List.of()));
                        }
                    }
                });
            }
        }

        private static Map<UUID, DataRecord> copies(Tx tx, Table table, List<Held> rows) {
            return Records.byOrigins(
                    tx, table, rows.stream().map(row -> row.offer().origin()).toList());
        }
    }
}
