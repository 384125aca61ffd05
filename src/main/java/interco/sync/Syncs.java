package interco.sync;

import static java.util.Objects.requireNonNull;

import interco.access.Actor;
import interco.access.Audit;
import interco.access.Permission;
import interco.base.Expected;
import interco.base.Json;
import interco.base.Refusal;
import interco.base.Saved;
import interco.base.Text;
import interco.connector.ConnectorSetup;
import interco.connector.Connectors;
import interco.data.log.ChangeLog;
import interco.data.proposal.Action;
import interco.data.proposal.Approval;
import interco.data.record.Source;
import interco.data.table.Catalog;
import interco.data.table.Field;
import interco.data.table.Table;
import interco.data.table.TableSpec;
import interco.data.table.TableUse;
import interco.data.write.Tables;
import interco.data.write.Writer;
import interco.data.write.Writing;
import interco.db.Database;
import interco.db.Tx;
import interco.intake.held.HeldRows;
import interco.intake.held.Waits;
import interco.sync.state.Baselines;
import interco.sync.state.PickedFile;
import interco.sync.state.Sync;
import interco.sync.state.SyncSpec;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Creates, changes, runs and removes syncs. */
public final class Syncs {
    private static final String KIND = "sync";

    /** What is to become of a file that has stopped a sync. */
    public enum FileAnswer {
        ACCEPT,
        REPAIR,
        SKIP
    }

    /** A connector's syncs. When it leads somewhere else they start as new ones do, since a key there may be another record's. */
    public static final Connectors.Users OF_CONNECTORS = new Connectors.Users() {
        @Override
        public List<String> names(Tx tx, long connector) {
            return Sync.of(tx, connector).stream().map(Sync::name).toList();
        }

        @Override
        public void changed(Writing writing, long connector, boolean elsewhere) {
            Tx tx = writing.tx();
            for (Sync sync : Sync.of(tx, connector)) {
                sync.overtake(tx);
                sync.ask(tx, elsewhere ? Sync.Ask.FULLS : Sync.Ask.POLLS);
                if (elsewhere) {
                    unlinkAll(writing, sync);
                    forgetPlace(tx, sync.id());
                }
            }
        }
    };

    private final Database database;
    private final Writer writer;
    private final SyncPlanner planner;

    public Syncs(Database database, Writer writer, SyncPlanner planner) {
        this.database = database;
        this.writer = writer;
        this.planner = planner;
    }

    private static void forgetPlace(Tx tx, long sync) {
        tx.update(
                        "update sync set cursor = null, watch_renew_at = null, compared = null where company_id = :company and id = :id")
                .bind("id", sync)
                .execute();
    }

    /** A new table refers to those of the company's that fit. */
    static Table define(TableSpec wanted, Function<TableSpec, Table> define, Catalog catalog) {
        List<TableSpec.FieldSpec> fields = requireNonNull(wanted.fields());
        Table bare = define.apply(new TableSpec(
                wanted.name(),
                wanted.key(),
                fields.stream().map(TableSpec.FieldSpec::withoutReference).toList()));
        return define.apply(Tables.referring(catalog, bare, fields));
    }

    public Saved<Sync> put(Actor actor, String code, SyncSpec given, Expected expected) {
        actor.require(Permission.CONNECT_SYSTEMS);
        SyncPlanner.Plan plan = planner.plan(actor, code, given);
        return writer.write(actor.companyId(), writing -> {
            Tx tx = writing.tx();
            tx.lockSetup();
            Sync before = Sync.find(tx, code).orElse(null);
            expected.check(before == null ? null : before.spec());
            Table present = writing.catalog().find(plan.table().code()).orElse(null);
            if (!Objects.equals(
                            before == null ? null : before.spec(),
                            plan.before() == null ? null : plan.before().spec())
                    || !Objects.equals(present, plan.newTable() == null ? plan.table() : null)
                    || !ConnectorSetup.all(tx).contains(plan.connector())) {
                throw Refusal.conflict(
                        "Someone else has just changed this sync, its table or its connector, so nothing was saved. Try again.");
            }
            if (before == null || !before.spec().equals(plan.spec())) {
                if (present != null && ApprovedWrites.areAltered(present, before, plan.spec())) {
                    Approval.require(
                            tx,
                            actor,
                            Action.ofSetup(
                                    Action.Kind.SYNC,
                                    "Change what the sync %s writes of %s"
                                            .formatted(plan.spec().name(), present.name()),
                                    List.of(present),
                                    code,
                                    before == null ? null : before.spec(),
                                    plan.spec(),
                                    false));
                }
                store(writing, code, before, plan, present != null ? present : create(writing, actor, plan));
                if (before == null
                        || !before.spec().withPaused(false).equals(plan.spec().withPaused(false))) {
                    Source.keep(tx, actor, List.of(Sync.get(tx, code).id()));
                }
                Audit.change(
                        tx,
                        actor.caller(),
                        KIND,
                        requireNonNull(plan.spec().name()),
                        before == null ? null : before.spec(),
                        plan.spec());
            }
            return new Saved<>(Sync.get(tx, code), before == null);
        });
    }

    private static Table create(Writing writing, Actor actor, SyncPlanner.Plan plan) {
        actor.require(Permission.DESIGN_TABLES);
        String code = plan.table().code();
        Table table =
                define(requireNonNull(plan.newTable()), spec -> Tables.define(writing, code, spec), writing.catalog());
        Audit.change(writing.tx(), actor.caller(), "table", table.name(), null, table.spec());
        return table;
    }

    private static void store(Writing writing, String code, @Nullable Sync before, SyncPlanner.Plan plan, Table table) {
        Tx tx = writing.tx();
        SyncSpec spec = plan.spec();
        String owner = "the sync " + spec.name();
        long id = before != null ? before.id() : Source.create(tx, code, owner);
        boolean anew = before == null || !before.spec().effect().equals(spec.effect());
        tx.update("""
                insert into sync (company_id, id, code, connector_id, table_id, spec, described, log_position, bell)
                values (:company, :id, :code, :connector, :table, cast(:spec as jsonb), cast(:described as jsonb), :head, gen_random_uuid())
                on conflict (company_id, id) do update
                set connector_id = excluded.connector_id, table_id = excluded.table_id, spec = excluded.spec, described = excluded.described""")
                .bind("id", id)
                .bind("code", code)
                .bind("connector", plan.connector().id())
                .bind("table", table.id())
                .bind("spec", Json.write(spec))
                .bind("described", Json.write(plan.described()))
                .bind("head", ChangeLog.head(tx))
                .execute();
        if (before != null && !plan.keepsLinks()) {
            unlinkAll(writing, before);
        } else if (before != null
                && !before.direction().writes()
                && requireNonNull(spec.direction()).writes()) {
            writing.endReading(before.table(tx), id);
        }
        if (before != null && anew) {
            forgetPlace(tx, id);
        }
        List<Integer> slots = requireNonNull(spec.fields()).stream()
                .flatMap(one -> table.field(one.field()).stream())
                .map(Field::slot)
                .toList();
        Source.rename(tx, id, owner);
        Waits.of(tx).wakeAllSoon();
        Source.setRules(
                tx,
                id,
                new Source.Rules(
                        requireNonNull(spec.direction()).writes()
                                ? Map.of()
                                : Map.of(
                                        table.id(),
                                        slots.stream()
                                                .collect(Collectors.toMap(
                                                        slot -> slot, slot -> Source.LocalEdits.LOCKED)))));
        List<Integer> filtered = Stream.ofNullable(spec.filter())
                .flatMap(filter -> filter.keySet().stream())
                .map(field -> table.field(field).orElseThrow().slot())
                .toList();
        TableUse.declare(tx, KIND, id, List.of(new TableUse(table.id(), owner, slots, true, null)));
        TableUse.declare(
                tx,
                KIND + " filter",
                id,
                filtered.isEmpty() ? List.of() : List.of(new TableUse(table.id(), owner, filtered, false, null)));
        if (before != null) {
            before.overtake(tx);
        }
        ScheduledComparisons.job(id).request(tx);
        Sync.get(tx, code).ask(tx, anew ? Sync.Ask.FULLS : Sync.Ask.POLLS);
    }

    /** Records stay on both sides as they are. */
    private static void unlinkAll(Writing writing, Sync sync) {
        Tx tx = writing.tx();
        sync.overtake(tx);
        if (!sync.direction().writes()) {
            writing.endReading(sync.table(tx), sync.id());
        }
        new Baselines(tx, sync.id()).removeAll();
        HeldRows.removeOutside(tx, sync.id(), List.of());
        Stream.of("sync_sending", "sync_file", "sync_line")
                .forEach(table -> tx.update("delete from " + table + " where company_id = :company and sync_id = :id")
                        .bind("id", sync.id())
                        .execute());
    }

    public void delete(Actor actor, String code, Expected expected) {
        actor.require(Permission.CONNECT_SYSTEMS);
        writer.run(actor.companyId(), writing -> {
            Tx tx = writing.tx();
            tx.lockSetup();
            Sync sync = Sync.get(tx, code);
            expected.check(sync.spec());
            unlinkAll(writing, sync);
            TableUse.declare(tx, KIND, sync.id(), List.of());
            TableUse.declare(tx, KIND + " filter", sync.id(), List.of());
            sync.job().watch(tx, List.of());
            Source.remove(tx, sync.id());
            Audit.change(tx, actor.caller(), KIND, sync.name(), sync.spec(), null);
        });
    }

    public void run(Actor actor, String code, boolean full) {
        actor.require(Permission.OPERATE);
        database.run(actor.companyId(), tx -> {
            Sync sync = Sync.get(tx, code);
            if (sync.isPaused()) {
                throw Refusal.conflict("%s is paused. An admin can resume it.".formatted(Text.capital(sync.title())));
            }
            sync.ask(tx, full ? Sync.Ask.FULLS : Sync.Ask.POLLS);
        });
    }

    /** Stands for what has stopped a sync: a file with its doubts, or the very records that would be removed. */
    public static String tagOfStop(Tx tx, Sync sync) {
        return '"'
                + PickedFile.stopped(tx, sync.id())
                        .map(PickedFile::tag)
                        .orElseGet(() -> new Baselines(tx, sync.id()).tagOfWaiting())
                + '"';
    }

    /** Lets through what has stopped it, and no more: what is found later meets the brake anew. */
    public void confirm(Actor actor, String code, FileAnswer answer, Expected seen) {
        actor.require(Permission.OPERATE);
        database.run(actor.companyId(), tx -> {
            Sync sync = Sync.get(tx, code);
            sync.overtake(tx);
            if (Sync.get(tx, code).trouble() != Sync.Trouble.STOPPED) {
                throw Refusal.conflict(
                        "%s is not stopped, so there is nothing to confirm.".formatted(Text.capital(sync.title())));
            }
            if (!seen.allows(tagOfStop(tx, sync))) {
                throw new Refusal(
                        Refusal.Kind.STALE,
                        "What has stopped it has changed since this page was shown, so nothing was let through. Look at it again.");
            }
            PickedFile file = PickedFile.stopped(tx, sync.id()).orElse(null);
            if (file == null) {
                Audit.record(
                        tx,
                        actor.caller(),
                        "Confirmed " + Text.count(new Baselines(tx, sync.id()).confirmWaiting(), "removal"),
                        Text.capital(sync.title()));
            } else if (file.doubts().isEmpty() && answer != FileAnswer.SKIP) {
                throw Refusal.conflict(
                        "That file can't be read. Have it replaced, or pass it over (in the API, ?file=skip).");
            } else {
                file.with(
                                switch (answer) {
                                    case ACCEPT -> PickedFile.State.ACCEPTED;
                                    case REPAIR -> PickedFile.State.REPAIRED;
                                    case SKIP -> PickedFile.State.SKIPPED;
                                },
                                file.doubts())
                        .save(tx, sync.id());
                Audit.record(
                        tx,
                        actor.caller(),
                        (answer == FileAnswer.SKIP ? "Passed over the file " : "Let through the file ") + file.name(),
                        Text.capital(sync.title()));
            }
            tx.update("update sync set trouble = null, problem = null where company_id = :company and id = :id")
                    .bind("id", sync.id())
                    .execute();
            sync.ask(tx, Sync.Ask.POLLS);
        });
    }
}
