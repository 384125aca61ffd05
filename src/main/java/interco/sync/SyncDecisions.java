package interco.sync;

import static java.util.stream.Collectors.joining;

import interco.access.Actor;
import interco.access.Audit;
import interco.access.People;
import interco.access.Permission;
import interco.base.Refusal;
import interco.base.Text;
import interco.db.Database;
import interco.intake.apply.Decisions;
import interco.intake.apply.HeldDecisions;
import interco.intake.held.Decision;
import interco.intake.held.Held;
import interco.intake.held.HeldRows;
import interco.intake.held.Hold;
import interco.sync.state.Sync;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/** What people decide about a sync's held records. The next run carries it out, if the values that were shown still stand. */
public final class SyncDecisions implements Decisions {

    private final Database database;

    public SyncDecisions(Database database) {
        this.database = database;
    }

    /** Those that make sense for a reason. */
    public static Set<Decision.Kind> possible(Hold.Reason reason) {
        return switch (reason) {
            case MATCH ->
                EnumSet.of(Decision.Kind.ADOPT, Decision.Kind.OURS, Decision.Kind.THEIRS, Decision.Kind.IGNORE);
            case DRIFT, CONFLICT -> EnumSet.of(Decision.Kind.OURS, Decision.Kind.THEIRS);
            case IGNORED -> EnumSet.of(Decision.Kind.REVIEW);
            default -> EnumSet.noneOf(Decision.Kind.class);
        };
    }

    @Override
    public HeldDecisions.Result decide(Actor actor, long source, HeldDecisions.Request request) {
        actor.require(Permission.DECIDE_HELD);
        Decision.Kind kind = request.decision();
        if (kind == null || request.key() != null || request.prefix() != null) {
            throw Refusal.invalid(
                    "decision",
                    "A decision is needed: adopt or ignore for a match, ours or theirs for drift or a conflict.");
        }
        if (request.ids() == null ? request.reason() == null : request.ids().isEmpty()) {
            throw Refusal.invalid("ids", "Choose at least one held record, or all of one reason.");
        }
        return database.in(actor.companyId(), tx -> {
            // A run stores held records under this lock too.
            tx.query("select 1 from sync where company_id = :company and id = :id for no key update")
                    .bind("id", source)
                    .mapTo(Integer.class)
                    .list();
            Sync sync = Sync.byId(tx, source).orElseThrow(() -> Refusal.conflict("The sync has just been removed."));
            People.requireEditing(
                    tx, actor.caller(), sync.tableId(), sync.table(tx).name());
            List<UUID> ids = HeldDecisions.chosen(tx, source, request);
            Held.inParts(tx, ids, part -> {
                List<Held> rows = Held.byIds(tx, source, part);
                if (rows.size() < part.size()) {
                    throw Refusal.conflict("Some of these records are no longer held. Look at the list again.");
                }
                if (ids.size() == 1
                        && request.ids() != null
                        && request.seen() != null
                        && !request.seen().equals(rows.get(0).tag())) {
                    throw Refusal.conflict(
                            "That record has changed since it was shown, so nothing was decided. Look at it again.");
                }
                HeldRows.save(tx, rows.stream().map(row -> decided(row, kind)).toList());
            });
            Audit.record(
                    tx,
                    actor.caller(),
                    "Decided for " + Text.word(kind),
                    "%s of %s".formatted(Text.count(ids.size(), "held record"), sync.title()));
            sync.job().request(tx);
            return new HeldDecisions.Result(ids.size(), 0);
        });
    }

    private static Held.Wanted decided(Held row, Decision.Kind kind) {
        Set<Decision.Kind> possible = possible(row.reason());
        if (!possible.contains(kind)) {
            throw Refusal.conflict(row.detail()
                    + (possible.isEmpty()
                            ? " There is nothing to decide: it goes through once the cause is gone."
                            : " The decision must be %s."
                                    .formatted(possible.stream().map(Text::word).collect(joining(" or ")))));
        }
        return new Held.Wanted(row.synced().with(kind), row.key(), row.hold());
    }

    @Override
    public void retry(Actor actor, long source) {
        actor.require(Permission.DECIDE_HELD);
        database.run(actor.companyId(), tx -> Sync.byId(tx, source).ifPresent(sync -> sync.ask(tx, Sync.Ask.RETRIES)));
    }
}
