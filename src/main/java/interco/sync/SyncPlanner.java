package interco.sync;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import interco.access.Actor;
import interco.access.Permission;
import interco.base.Ids;
import interco.base.Refusal;
import interco.base.Text;
import interco.broker.spi.EntityShape;
import interco.broker.spi.RecordSystem;
import interco.broker.spi.RemoteRecord;
import interco.connector.ConnectorSetup;
import interco.connector.Connectors;
import interco.connector.OpenConnector;
import interco.data.table.Catalog;
import interco.data.table.Field;
import interco.data.table.Table;
import interco.data.table.TableSpec;
import interco.data.write.Tables;
import interco.db.Database;
import interco.files.FileRecords;
import interco.sync.remote.FolderFiles;
import interco.sync.state.Described;
import interco.sync.state.Sync;
import interco.sync.state.SyncSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes a whole sync of what someone has stated: it has the entity described, and settles the table and the mapping. It stores nothing. */
public final class SyncPlanner {
    private static final int SAMPLES = 3;

    /**
     * A sync as it would be.
     *
     * @param newTable what must be created first, if the table is missing; {@code table} is then only supposed
     * @param before the sync that it would replace
     */
    public record Plan(
            ConnectorSetup connector,
            SyncSpec spec,
            Described described,
            Table table,
            @Nullable TableSpec newTable,
            @Nullable Sync before) {
        /** Whether the baselines of the one before go on. */
        boolean keepsLinks() {
            return before != null
                    && before.spec().linksLike(spec)
                    && before.described()
                            .entity()
                            .id()
                            .equals(described.entity().id());
        }
    }

    /** An entity, the table that it goes with, and a mapping to start from. */
    public record Proposal(EntityShape entity, Table table, List<SyncSpec.FieldSpec> fields) {}

    private final Database database;
    private final Connectors connectors;
    private final FileRecords files;

    public SyncPlanner(Database database, Connectors connectors, FileRecords files) {
        this.database = database;
        this.connectors = connectors;
        this.files = files;
    }

    private ConnectorSetup connector(Actor actor, String code) {
        return database.in(actor.companyId(), tx -> ConnectorSetup.get(tx, code));
    }

    public boolean hasFiles(Actor actor, String connector) {
        actor.require(Permission.READ);
        return connectors.use(actor.company(), connector(actor, connector), OpenConnector::hasFiles);
    }

    /** For a folder, its files. */
    public List<EntityShape> entities(Actor actor, String connector) {
        actor.require(Permission.CONNECT_SYSTEMS);
        return connectors.use(
                actor.company(),
                connector(actor, connector),
                open -> !open.hasFiles()
                        ? open.records(RecordSystem::entities)
                        : FolderFiles.matching(open, "*").stream()
                                .map(file -> new EntityShape(
                                        file.name(),
                                        file.name(),
                                        "",
                                        List.of(),
                                        List.of(),
                                        true,
                                        List.of(),
                                        null,
                                        null,
                                        null))
                                .toList());
    }

    public List<EntityShape> describe(Actor actor, String connector, List<String> names) {
        actor.require(Permission.CONNECT_SYSTEMS);
        return connectors.use(actor.company(), connector(actor, connector), open -> {
            List<EntityShape> found = !open.hasFiles()
                    ? open.records(system -> system.describe(names))
                    : names.stream()
                            .flatMap(name -> new FileEntities(files, actor.companyId(), open)
                                            .columns(name, Ids.secret())
                                            .map(columns -> FileEntities.of(
                                                    name,
                                                    columns.table(),
                                                    FileEntities.fields(columns.table(), Optional.of(columns))))
                                            .stream())
                            .toList();
            return names.stream()
                    .map(name -> found.stream()
                            .filter(entity -> entity.name().equals(name))
                            .findFirst()
                            .orElseThrow(() -> Refusal.notFound(open.hasFiles() ? "file" : "entity", name)))
                    .toList();
        });
    }

    /** The first few records, with every property. */
    public List<RemoteRecord> samples(Actor actor, String connector, EntityShape entity) {
        actor.require(Permission.CONNECT_SYSTEMS);
        List<RemoteRecord> samples = new ArrayList<>();
        return connectors.use(
                actor.company(),
                connector(actor, connector),
                open -> open.hasFiles()
                        ? new FileEntities(files, actor.companyId(), open)
                                        .columns(entity.name(), Ids.secret())
                                        .map(columns -> RemoteRecord.of(columns.sample()))
                                        .stream()
                                        .toList()
                        : open.records(system -> {
                            system.list(new RecordSystem.Selection(entity, entity.properties(), Map.of()), page -> {
                                samples.addAll(page.subList(0, Math.min(page.size(), SAMPLES)));
                                return samples.size() < SAMPLES;
                            });
                            return samples;
                        }));
    }

    /** For a spec that has its connector, entity, table and direction. An entity that is {@code known} need not be described again. */
    public Proposal propose(Actor actor, SyncSpec given, @Nullable EntityShape known) {
        actor.require(Permission.CONNECT_SYSTEMS);
        return connectors.use(actor.company(), connector(actor, requireNonNull(given.connector())), open -> {
            SpecCheck.basics("x", given, open.hasFiles());
            return settle(actor, open, given, known).proposal;
        });
    }

    private record Settled(Proposal proposal, @Nullable TableSpec newTable) {}

    private Settled settle(Actor actor, OpenConnector open, SyncSpec given, @Nullable EntityShape known) {
        String name = requireNonNull(given.entity());
        String code = requireNonNull(given.table());
        SyncSpec.Direction direction = requireNonNull(given.direction());
        Catalog catalog = database.in(actor.companyId(), Catalog::of);
        Table existing = catalog.find(code).orElse(null);
        if (existing == null && !direction.reads()) {
            throw Refusal.invalid("table", "There is no table %s to write from.".formatted(Text.quote(code)));
        }
        Optional<FileRecords.Columns> columns =
                open.hasFiles() && direction.reads() && (given.fields() == null || existing == null)
                        ? new FileEntities(files, actor.companyId(), open).columns(name, code)
                        : Optional.empty();
        EntityShape described = open.hasFiles()
                ? null
                : known != null
                        ? known
                        : open.records(system -> system.describe(List.of(name))).stream()
                                .findFirst()
                                .orElseThrow(() -> Refusal.invalid(
                                        "entity",
                                        "There is no entity %s there, or the connector's user may not see it."
                                                .formatted(Text.quote(name))));
        TableSpec newTable = existing != null
                ? null
                : described != null
                        ? MappingProposal.newTable(catalog, described, given.fields())
                        : columns.map(found -> found.table().spec())
                                .orElseThrow(() -> Refusal.invalid(
                                        "table",
                                        "There is no table %s, and no file yet to make it from."
                                                .formatted(Text.quote(code))));
        Table table = newTable == null
                ? requireNonNull(existing)
                : database.in(
                        actor.companyId(),
                        tx -> Syncs.define(newTable, spec -> Tables.suppose(tx, code, spec), Catalog.of(tx)));
        List<SyncSpec.FieldSpec> fields = given.fields() != null
                ? given.fields()
                : described != null
                        ? MappingProposal.fields(table, described, direction)
                        : FileEntities.fields(table, columns);
        return new Settled(
                new Proposal(described != null ? described : FileEntities.of(name, table, fields), table, fields),
                newTable);
    }

    /** A sync whose entity stays the same needs no call, so it can be paused or changed while the system is away. */
    Plan plan(Actor actor, String code, SyncSpec given) {
        Sync before = database.in(actor.companyId(), tx -> Sync.find(tx, code)).orElse(null);
        ConnectorSetup connector = database.in(actor.companyId(), tx -> ConnectorSetup.find(tx, given.connector()))
                .orElseThrow(() -> Refusal.invalid(
                        "connector",
                        "There is no connector %s.".formatted(Text.quote(requireNonNullElse(given.connector(), "")))));
        EntityShape known = Optional.ofNullable(before)
                .filter(old -> old.connectorId() == connector.id()
                        && Objects.equals(old.spec().entity(), given.entity()))
                .map(old -> old.described().entity())
                .filter(entity ->
                        named(given).allMatch(name -> entity.property(name).isPresent()))
                .orElse(null);
        return connectors.use(actor.company(), connector, open -> {
            SpecCheck.basics(code, given, open.hasFiles());
            Settled settled = settle(actor, open, given, known);
            Table table = settled.proposal.table;
            SyncSpec spec = new SpecCheck(
                            given.withFields(settled.proposal.fields), table, settled.proposal.entity, open.hasFiles())
                    .checked(code);
            EntityShape entity = settled.proposal.entity;
            if (entity.id().isEmpty()) {
                entity = entity.withId(FileEntities.of("", table, requireNonNull(spec.fields()))
                        .key());
            }
            return new Plan(
                    connector,
                    spec,
                    described(before, spec, entity, table, known != null && !open.hasFiles()),
                    table,
                    settled.newTable,
                    before);
        });
    }

    private static Stream<@Nullable String> named(SyncSpec spec) {
        return Stream.concat(
                Stream.concat(Stream.ofNullable(spec.fields()).flatMap(List::stream), Stream.ofNullable(spec.block()))
                        .map(SyncSpec.FieldSpec::remote),
                Stream.ofNullable(spec.cursor()));
    }

    private Described described(
            @Nullable Sync before, SyncSpec spec, EntityShape entity, Table table, boolean asBefore) {
        if (before == null || !before.spec().linksLike(spec)) {
            return new Described(entity, database.now(), 0, Map.of());
        }
        Described old = before.described();
        boolean sameWay =
                before.direction().writes() == requireNonNull(spec.direction()).writes();
        List<Integer> changed = requireNonNull(spec.fields()).stream()
                .filter(one -> !requireNonNull(before.spec().fields()).contains(one) || (one.map() != null && !sameWay))
                .flatMap(one -> table.field(one.field()).stream())
                .map(Field::slot)
                .toList();
        Map<Integer, Integer> since = new TreeMap<>(old.since());
        changed.forEach(slot -> since.put(slot, old.version() + 1));
        return new Described(
                entity,
                asBefore ? old.at() : database.now(),
                old.version()
                        + (changed.isEmpty()
                                        && requireNonNull(before.spec().fields())
                                                .containsAll(spec.fields())
                                ? 0
                                : 1),
                since);
    }
}
