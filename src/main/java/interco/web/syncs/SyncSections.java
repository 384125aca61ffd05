package interco.web.syncs;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import interco.base.Codes;
import interco.base.Faults;
import interco.base.Refusal;
import interco.base.Text;
import interco.broker.spi.EntityShape;
import interco.broker.spi.Property;
import interco.broker.spi.RemoteRecord;
import interco.connector.ConnectorSetup;
import interco.data.record.DataRecord;
import interco.data.record.Records;
import interco.data.table.Catalog;
import interco.data.table.Field;
import interco.data.table.Table;
import interco.data.table.TableSpec;
import interco.data.table.Values;
import interco.data.write.Templates;
import interco.sync.MappingProposal;
import interco.sync.SyncPlanner;
import interco.sync.state.SyncSpec;
import interco.web.Form;
import interco.web.Option;
import interco.web.Visit;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The wizard's chosen entities, each with its table, in the order of their references. */
public final class SyncSections {
    /**
     * One entity's part of the mapping step.
     *
     * @param table null while one to write from has yet to be chosen
     * @param entity null for files of which there is none to look at
     */
    public record Section(
            SyncForm inputs,
            String label,
            @Nullable EntityShape entity,
            @Nullable Table table,
            List<RemoteRecord> samples,
            Values ours) {
        public boolean createsTable() {
            return table != null && table.id() < 0;
        }

        /** Each with a value that it has there. */
        public List<Option> properties(Predicate<Property> offered) {
            return Option.all(
                    requireNonNull(entity).properties().stream().filter(offered).toList(),
                    Property::name,
                    property -> property.name()
                            + samples.stream()
                                    .map(sample -> sample.values().get(property.name()))
                                    .filter(value -> value != null && !value.isEmpty())
                                    .findFirst()
                                    .map(value -> " = " + Text.shortened(value, SAMPLE))
                                    .orElse(""));
        }
    }

    private static final int SAMPLE = 30;
    private static final int MOST = 30;

    private final SyncPlanner planner;
    private final Visit visit;
    private final ConnectorSetup connector;
    private final boolean files;
    private final Form form;
    private final Catalog catalog;
    private final Set<String> newCodes = new HashSet<>();

    SyncSections(SyncPlanner planner, Visit visit, ConnectorSetup connector, boolean files) {
        this.planner = planner;
        this.visit = visit;
        this.connector = connector;
        this.files = files;
        form = visit.form();
        catalog = visit.read(Catalog::of);
    }

    List<Section> all(boolean withSamples) {
        List<String> names = form.all("entities").stream()
                .map(name -> files ? name.strip() : name)
                .filter(name -> !name.isEmpty())
                .distinct()
                .toList();
        if (names.isEmpty() || names.size() > MOST) {
            throw Refusal.invalid(
                    "entities", files ? "Give the files' name." : "Tick from 1 to %d of them.".formatted(MOST));
        }
        SyncSpec.Direction direction = new SyncForm(form, "").direction();
        Map<String, EntityShape> entities = new HashMap<>();
        try {
            (files && direction.writes()
                            ? List.<EntityShape>of()
                            : planner.describe(visit.actor(), connector.code(), names))
                    .forEach(entity -> entities.put(entity.name(), entity));
        } catch (Refusal refusal) {
            // A sync may be set up before its first file has come.
            if (!files || refusal.kind() != Refusal.Kind.NOT_FOUND) {
                throw refusal;
            }
        }
        List<Section> sections = names.stream()
                .map(name -> section(new SyncForm(form, name), entities.get(name), withSamples))
                .toList();
        Set<Section> ordered = new LinkedHashSet<>();
        sections.forEach(section -> addAfterReferred(section, sections, new HashSet<>(), ordered));
        return List.copyOf(ordered);
    }

    private static void addAfterReferred(Section section, List<Section> all, Set<Section> begun, Set<Section> ordered) {
        if (ordered.contains(section) || !begun.add(section)) {
            return;
        }
        // A new table's references to the other new ones are still only its template's.
        Stream<TableSpec.FieldSpec> fields = section.createsTable() && section.entity != null
                ? MappingProposal.template(section.entity).stream().flatMap(template -> template.fields().stream())
                : Stream.ofNullable(section.table)
                        .flatMap(table -> table.fields().stream())
                        .map(Field::spec);
        Set<String> referred = fields.map(TableSpec.FieldSpec::references)
                .filter(Objects::nonNull)
                .collect(toSet());
        all.stream()
                .filter(other -> other.table != null && referred.contains(other.table.code()))
                .forEach(other -> addAfterReferred(other, all, begun, ordered));
        ordered.add(section);
    }

    private Section section(SyncForm inputs, @Nullable EntityShape entity, boolean withSamples) {
        String label = files
                ? Text.capital(inputs.entity()
                                        .replaceAll("[-_ ]*\\*[-_ ]*|\\.\\w+$", " ")
                                        .strip() + " ")
                        .strip()
                : requireNonNull(entity).label();
        String at = inputs.at();
        if (!form.has(at + "table")) {
            form.set(at + "name", Text.shortened(label.isEmpty() ? "Files" : label, Faults.LONGEST_NAME - 1))
                    .set(
                            at + "table",
                            MappingProposal.table(catalog, Optional.ofNullable(entity), label)
                                    .map(Table::code)
                                    .orElse(""));
        }
        String code = form.given(at + "table");
        if (code == null && (inputs.direction() == SyncSpec.Direction.WRITE || entity == null)) {
            return new Section(inputs, label, entity, null, List.of(), Values.EMPTY);
        }
        SyncPlanner.Proposal proposal = planner.propose(
                visit.actor(),
                inputs.bare(connector.code(), code != null ? code : newCode(requireNonNull(entity), label)),
                entity);
        Table table = proposal.table();
        if (!inputs.hasRows()) {
            inputs.fillRows(table, proposal.fields());
        }
        return new Section(
                inputs,
                label,
                entity,
                table,
                withSamples && entity != null ? planner.samples(visit.actor(), connector.code(), entity) : List.of(),
                visit.read(tx -> Records.page(tx, table, Records.FIRST_ID, 1)).stream()
                        .map(DataRecord::values)
                        .findFirst()
                        .orElse(Values.EMPTY));
    }

    private String newCode(EntityShape entity, String label) {
        String code = Codes.from(
                MappingProposal.template(entity).map(Templates.Template::code).orElse(label),
                '-',
                taken -> catalog.find(taken).isPresent() || newCodes.contains(taken));
        newCodes.add(code);
        return code;
    }
}
