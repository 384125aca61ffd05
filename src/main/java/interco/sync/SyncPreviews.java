package interco.sync;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import interco.access.Actor;
import interco.access.Company;
import interco.access.Permission;
import interco.base.Json;
import interco.base.Refusal;
import interco.base.Text;
import interco.connector.ConnectorSetup;
import interco.connector.Connectors;
import interco.data.record.Records;
import interco.data.table.Catalog;
import interco.data.table.Table;
import interco.db.Database;
import interco.files.FileRecords;
import interco.limit.Activity;
import interco.sync.remote.Remote;
import interco.sync.run.Inspection;
import interco.sync.run.Sides;
import interco.sync.state.Comparison;
import interco.sync.state.RecordStanding;
import interco.sync.state.Sync;
import interco.sync.state.SyncMapping;
import interco.sync.state.SyncSpec;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Previews and comparisons, and where one record has got to. They change nothing on either side. */
public final class SyncPreviews {
    /** What an outside system has of one record, as it was asked just now. */
    public record Sighting(String sync, String name, String connector, String status, String detail) {}

    private final Database database;
    private final Connectors connectors;
    private final FileRecords files;
    private final SyncPlanner planner;

    public SyncPreviews(Database database, Connectors connectors, FileRecords files, SyncPlanner planner) {
        this.database = database;
        this.connectors = connectors;
        this.files = files;
        this.planner = planner;
    }

    /** {@code filledToo} are the tables that other new syncs are about to fill. */
    public Inspection.Preview preview(Actor actor, String code, SyncSpec given, Collection<String> filledToo) {
        actor.require(Permission.CONNECT_SYSTEMS);
        Activity.describeReading("The preview of a sync");
        SyncPlanner.Plan plan = planner.plan(actor, code, given);
        Sync sync =
                plan.keepsLinks() ? requireNonNull(plan.before()) : Sync.unsaved(code, plan.spec(), plan.described());
        Catalog catalog = database.in(actor.companyId(), Catalog::of);
        return inspect(
                actor.company(),
                plan.connector(),
                sync,
                new SyncMapping(
                        plan.spec(),
                        plan.described(),
                        plan.table(),
                        plan.connector().name()),
                inspection -> inspection.preview(filledToo.stream()
                        .flatMap(table -> catalog.find(table).stream())
                        .map(Table::id)
                        .collect(toSet())));
    }

    private <T> T inspect(
            Company company, ConnectorSetup connector, Sync sync, SyncMapping mapping, Function<Inspection, T> work) {
        return connectors.use(
                company,
                connector,
                open -> work.apply(new Inspection(new Sides(
                        database,
                        company.id(),
                        sync,
                        mapping,
                        Remote.of(database, company, files, sync, mapping, open)))));
    }

    private <T> T inspect(Company company, Sync sync, Function<Inspection, T> work) {
        return inspect(
                company,
                database.in(company.id(), tx -> ConnectorSetup.byId(tx, sync.connectorId())),
                sync,
                database.in(company.id(), tx -> SyncMapping.of(tx, sync)),
                work);
    }

    /** The result is kept, as the sync's last. */
    public Comparison compare(Actor actor, String code) {
        actor.require(Permission.OPERATE);
        return compare(actor.company(), database.in(actor.companyId(), tx -> Sync.get(tx, code)));
    }

    Comparison compare(Company company, Sync sync) {
        Activity.describeReading("The comparison of " + sync.title());
        Comparison comparison = inspect(company, sync, Inspection::compare);
        database.run(
                company.id(),
                tx -> tx.update(
                                "update sync set compared = cast(:compared as jsonb) where company_id = :company and id = :id and spec = cast(:spec as jsonb)")
                        .bind("compared", Json.write(comparison))
                        .bind("id", sync.id())
                        .bind("spec", Json.write(sync.spec()))
                        .execute());
        return comparison;
    }

    public List<Sighting> where(Actor actor, String tableCode, String id) {
        actor.require(Permission.READ);
        return database
                .in(actor.companyId(), tx -> {
                    Table table = Catalog.of(tx).get(tableCode);
                    return RecordStanding.of(tx, table, Records.get(tx, table, id));
                })
                .stream()
                .map(standing -> ask(actor, standing, UUID.fromString(id)))
                .toList();
    }

    private Sighting ask(Actor actor, RecordStanding standing, UUID id) {
        Sync sync = standing.sync();
        BiFunction<String, String, Sighting> sighting =
                (status, detail) -> new Sighting(sync.code(), sync.name(), standing.system(), status, detail);
        if (sync.spec().files() != null) {
            return sighting.apply(Text.word(standing.state()), standing.detail());
        }
        try {
            Inspection.Standing found = inspect(actor.company(), sync, inspection -> inspection.of(id));
            String why = standing.state() == RecordStanding.State.CURRENT
                    ? "The next full run will find that."
                    : standing.detail();
            return switch (found) {
                case EQUAL -> sighting.apply("current", "It has this version.");
                case DIFFERENT -> sighting.apply("different", "It has other values. " + why);
                case MISSING -> sighting.apply("missing", "It lacks the record. " + why);
                case EXTRA -> sighting.apply("extra", "It still has the record in use. " + why);
                case NEITHER -> sighting.apply(Text.word(standing.state()), standing.detail());
            };
        } catch (Refusal refusal) {
            return sighting.apply("unreachable", refusal.detail());
        }
    }
}
