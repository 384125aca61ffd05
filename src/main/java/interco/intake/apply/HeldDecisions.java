package interco.intake.apply;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import interco.access.Actor;
import interco.access.Audit;
import interco.access.Permission;
import interco.base.Fault;
import interco.base.Ids;
import interco.base.Refusal;
import interco.base.Text;
import interco.data.log.Author;
import interco.data.log.ChangeSet;
import interco.data.proposal.Action;
import interco.data.record.DataRecord;
import interco.data.record.Provenance;
import interco.data.record.Records;
import interco.data.record.Scans;
import interco.data.record.Source;
import interco.data.table.Catalog;
import interco.data.table.Field;
import interco.data.table.Table;
import interco.data.write.Writer;
import interco.data.write.Writing;
import interco.db.Tx;
import interco.intake.held.Decision;
import interco.intake.held.Held;
import interco.intake.held.HeldRows;
import interco.intake.held.Hold;
import interco.intake.held.SuppliedOffer;
import interco.limit.Activity;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What people do about the held records of subscriptions and sources: decide on matches, try them again, or give them up. */
public final class HeldDecisions implements Decisions {

    /**
     * A decision for the held records named, or without ids for all of one reason and table.
     *
     * @param record the local record to adopt, where there are several
     * @param key the key to create one record under; for many, {@code prefix} goes before each one's key
     * @param seen for all of a reason, the {@link Held#tagOf} of those that were shown; if others are held now, nothing is decided
     */
    public record Request(
            Decision.@Nullable Kind decision,
            @Nullable List<String> ids,
            Hold.@Nullable Reason reason,
            @Nullable String table,
            @Nullable String record,
            @Nullable List<String> key,
            @Nullable String prefix,
            @Nullable String seen) {}

    /** How many were decided, and how many of those are held all the same, for instance for a missing reference. */
    public record Result(long decided, long stillHeld) {}

    private final Writer writer;
    private final Intake intake;

    public HeldDecisions(Writer writer, Intake intake) {

        this.writer = writer;
        this.intake = intake;
    }

    @Override
    public Result decide(Actor actor, long source, Request request) {
        actor.require(Permission.DECIDE_HELD);
        Decision.Kind kind = request.decision;
        if (kind == null || kind == Decision.Kind.OURS || kind == Decision.Kind.THEIRS) {
            throw Refusal.invalid("decision", "A decision is needed: adopt, create, ignore or review.");
        }
        if (request.ids == null ? (request.reason == null || !request.reason.needsDecision()) : request.ids.isEmpty()) {
            throw Refusal.invalid(
                    "ids", "Choose at least one held record, or all of the reason match, ambiguous or ignored.");
        }
        if ((request.key != null || request.record != null) && (request.ids == null || request.ids.size() != 1)) {
            throw Refusal.invalid("ids", "A key or a record can be given for one held record only.");
        }
        return writer.write(actor.companyId(), writing -> {
            Tx tx = writing.tx();
            writing.by(Author.of(actor, Author.Via.SUBSCRIPTION, ChangeSet.REVIEW));
            List<UUID> ids = chosen(tx, source, request);
            String shown = Held.tagOf(tx, source, ids);
            if (actor.intent().granted() != null && !shown.equals(request.seen)) {
                throw Refusal.conflict("The held records have changed since this was proposed.");
            }
            writing.gate()
                    .proposeAs(tables -> Action.of(
                            Action.Kind.DECISION,
                            "%s %s from %s"
                                    .formatted(
                                            Text.capital(Text.word(kind)),
                                            Text.count(ids.size(), "held record"),
                                            requireNonNull(Source.all(tx).get(source))
                                                    .owner()),
                            tables,
                            Long.toString(source),
                            new Request(
                                    kind,
                                    ids.stream().map(UUID::toString).toList(),
                                    null,
                                    null,
                                    request.record,
                                    request.key,
                                    request.prefix,
                                    shown)));
            Activity.describe("A decision on " + Text.count(ids.size(), "held record"));
            AtomicLong stillHeld = new AtomicLong();
            Held.inParts(tx, ids, part -> {
                List<Held> rows = Held.byIds(tx, source, part);
                if (request.ids != null && rows.size() < part.size()) {
                    throw Refusal.conflict("Some of these records are no longer held. Look at the list again.");
                }
                intake.apply(
                        writing,
                        rows.stream()
                                .map(row -> decided(writing, row, kind, request))
                                .toList());
                for (Held left : Held.byIds(tx, source, part)) {
                    if (kind == Decision.Kind.CREATE
                            && (left.reason() == Hold.Reason.AMBIGUOUS || left.reason() == Hold.Reason.OTHER_SOURCE)) {
                        throw new Refusal(
                                Refusal.Kind.CONFLICT,
                                left.detail() + " Choose another key.",
                                List.of(Fault.at("key", left.detail())));
                    }
                    stillHeld.addAndGet(left.reason().isListed() ? 1 : 0);
                }
            });
            Audit.record(
                    tx,
                    actor.caller(),
                    "Decided to " + Text.word(kind),
                    "%s from %s"
                            .formatted(
                                    Text.count(ids.size(), "held record"),
                                    requireNonNull(Source.all(tx).get(source)).owner()));
            return new Result(ids.size(), stillHeld.get());
        });
    }

    /** They are tried together with those of the company's other sources. */
    @Override
    public void retry(Actor actor, long source) {
        actor.require(Permission.DECIDE_HELD);
        writer.run(actor.companyId(), writing -> Retries.requestAll(writing.tx()));
    }

    public void dismiss(Actor actor, long source, String id) {
        actor.require(Permission.DECIDE_HELD);
        dismiss(actor, source, (tx, remove) -> remove.accept(List.of(Held.get(tx, source, id))));
    }

    /** Only if the held records still have the {@link Held#tagOf} that was {@code seen}. */
    public void dismissAll(Actor actor, long source, String seen) {
        actor.require(Permission.DECIDE_HELD);
        dismiss(actor, source, (tx, remove) -> {
            if (!seen.equals(Held.tagOf(tx, source, null, null))) {
                throw Refusal.conflict(
                        "Other records are held than when this page was shown, so none was dismissed. Look at them again.");
            }
            Held.scan(tx, source, null, null, remove);
        });
    }

    private void dismiss(Actor actor, long source, BiConsumer<Tx, Consumer<List<Held>>> choose) {
        writer.run(actor.companyId(), writing -> {
            Tx tx = writing.tx();
            choose.accept(tx, rows -> {
                if (!rows.stream().allMatch(Held::canBeDismissed)) {
                    throw Refusal.conflict(
                            "A record that its source still offers can't be dismissed. It applies by itself once the cause is gone.");
                }
                HeldRows.remove(tx, rows.stream().map(Held::id).toList());
            });
            Audit.record(
                    tx,
                    actor.caller(),
                    "Dismissed held records",
                    Text.capital(requireNonNull(Source.all(tx).get(source)).owner()));
        });
    }

    /** The ids of the held records that a request is about. */
    public static List<UUID> chosen(Tx tx, long source, Request request) {
        if (request.ids != null) {
            return request.ids.stream()
                    .distinct()
                    .map(id -> Ids.parse(id).orElseThrow(() -> Refusal.notFound("held record", id)))
                    .toList();
        }
        Table table = request.table == null ? null : Catalog.of(tx).get(request.table);
        if (request.seen != null
                && !request.seen.equals(Held.tagOf(tx, source, requireNonNull(request.reason), table))) {
            throw Refusal.conflict(
                    "Other records are held than when this list was shown, so nothing was decided. Look at it again.");
        }
        List<UUID> ids = new ArrayList<>();
        Held.scan(tx, source, request.reason, table, rows -> rows.forEach(row -> ids.add(row.id())));
        return ids;
    }

    private static SuppliedOffer decided(Writing writing, Held row, Decision.Kind kind, Request request) {
        Table table = writing.catalog().find(row.offer().tableId()).orElseThrow();
        boolean supplied = Optional.ofNullable(Records.byOrigins(
                                writing.tx(),
                                table,
                                row.candidates().isEmpty() ? List.of(row.offer().origin()) : List.of())
                        .get(row.offer().origin()))
                .map(DataRecord::key)
                .isPresent();
        if (!(row.offer() instanceof SuppliedOffer offer)
                || (!row.reason().needsDecision() && row.offer().decision() == null)
                || supplied) {
            throw Refusal.conflict("%s There is nothing to decide: %s"
                    .formatted(
                            row.detail(),
                            supplied
                                    ? "rename or delete the record that has its key, and it follows by itself."
                                    : "it applies by itself once the cause is gone."));
        }
        return offer.with(
                switch (kind) {
                    case IGNORE, REVIEW, OURS, THEIRS -> new Decision(kind, null, null);
                    case CREATE -> new Decision(kind, null, newKey(table, row, request));
                    case ADOPT ->
                        new Decision(
                                kind,
                                (request.record == null
                                                ? row.candidates().stream()
                                                        .findFirst()
                                                        .filter(id ->
                                                                row.candidates().size() == 1)
                                                : Ids.parse(request.record).filter(row.candidates()::contains))
                                        .orElseThrow(() -> Refusal.invalid(
                                                "record",
                                                "Choose which of the matching records %s is."
                                                        .formatted(table.title(row.key())))),
                                null);
                });
    }

    private static @Nullable List<String> newKey(Table table, Held row, Request request) {
        List<String> parts = new ArrayList<>(requireNonNullElse(request.key, Table.keyParts(row.key())));
        if (parts.size() != table.keyFields().size()) {
            throw Refusal.invalid(
                    "key",
                    "The key of %s has %s."
                            .formatted(
                                    table.name(), Text.count(table.keyFields().size(), "field")));
        }
        parts.set(parts.size() - 1, requireNonNullElse(request.prefix, "") + parts.get(parts.size() - 1));
        for (int i = 0; i < parts.size(); i++) {
            Field.Reading reading = table.keyFields().get(i).read(parts.get(i));
            String part = requireNonNullElse(reading.value(), "");
            if (reading.problem() != null || !Text.isOneLine(part)) {
                throw Refusal.invalid(
                        "key",
                        "%s can't be created under that key: %s."
                                .formatted(
                                        table.title(row.key()),
                                        requireNonNullElse(reading.problem(), "it holds control characters")));
            }
            parts.set(i, part);
        }
        if (String.join("", parts).length() > Table.LONGEST_KEY) {
            throw Refusal.invalid("key", "A key can be %d characters at most.".formatted(Table.LONGEST_KEY));
        }
        return Table.key(parts).equals(row.key()) ? null : parts;
    }

    /** Hands over, for each adopted or rekeyed record of a source, its table, the source's key and this company's. */
    public static void keys(Tx tx, Source source, Consumer<List<String>> line) {
        for (Table table : Catalog.of(tx).all()) {
            Scans.deviating(
                    tx,
                    table,
                    source.id(),
                    page -> page.forEach(record -> {
                        Provenance provenance = requireNonNull(record.provenance());
                        if (provenance.alias() != null
                                || provenance.deviations().beforeAdoption() != null) {
                            line.accept(List.of(
                                    table.name(),
                                    Table.showKey(requireNonNullElse(provenance.alias(), record.liveKey())),
                                    Table.showKey(record.liveKey())));
                        }
                    }));
        }
    }
}
