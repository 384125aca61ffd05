package interco.intake.mapping;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import interco.base.Faults;
import interco.base.Json;
import interco.broker.Shape;
import interco.data.record.Source;
import interco.data.table.Catalog;
import interco.data.table.Field;
import interco.data.table.TableUse;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Which source table and field fills which of the company's, with every proposal settled. */
@Json.Stored(often = true)
public record Mapping(List<TableMap> tables) {
    public static final Mapping NONE = new Mapping(List.of());

    /**
     * One table.
     *
     * @param follows whether it takes its source's new fields by itself
     * @param everFilled the slots that it fills or once filled, whose values are the source's and not the company's own
     */
    public record TableMap(
            String source,
            long tableId,
            boolean follows,
            Map<String, String> filter,
            List<Integer> matchOn,
            List<FieldMap> fields,
            Set<Integer> everFilled) {
        /** With no more local edits than the publisher allows. Asking for more is a fault. */
        TableMap within(Shape shape, Catalog catalog, String at, Faults faults) {
            return new TableMap(
                    source,
                    tableId,
                    follows,
                    filter,
                    matchOn,
                    fields.stream()
                            .map(field -> {
                                Source.LocalEdits most = shape.mostFor(source, field.source);
                                if (field.localEdits.compareTo(most) <= 0) {
                                    return field;
                                }
                                Field target = catalog.find(tableId)
                                        .flatMap(table -> table.fieldAt(field.slot))
                                        .orElseThrow();
                                faults.add(
                                        at + ".fields." + target.code(),
                                        most == Source.LocalEdits.LOCKED
                                                ? "The publisher keeps %s locked, so it can have no overrides."
                                                        .formatted(target.label())
                                                : "The publisher allows %s to be overridden, and not to be free."
                                                        .formatted(target.label()));
                                return new FieldMap(field.slot, field.source, field.constant, field.map, most);
                            })
                            .toList(),
                    everFilled);
        }
    }

    /** One target field, filled from a source field, or else with the constant. */
    public record FieldMap(
            int slot,
            @Nullable String source,
            @Nullable String constant,
            Map<String, String> map,
            Source.LocalEdits localEdits) {
        /** What the target gets for the source's value. */
        public @Nullable String apply(@Nullable String given) {
            String value = requireNonNullElse(source == null ? constant : given, "");
            String mapped = map.isEmpty() ? value : map.getOrDefault(value, value);
            return mapped.isEmpty() ? null : mapped;
        }
    }

    public Optional<TableMap> of(String source) {
        return tables.stream().filter(table -> table.source.equals(source)).findFirst();
    }

    public Source.Rules rules() {
        Map<Long, Map<Integer, Source.LocalEdits>> rules = new TreeMap<>();
        tables.forEach(table -> rules.put(
                table.tableId, table.fields.stream().collect(Collectors.toMap(FieldMap::slot, FieldMap::localEdits))));
        return new Source.Rules(rules);
    }

    public Map<Long, List<Integer>> matchOn() {
        return tables.stream().collect(Collectors.toMap(TableMap::tableId, TableMap::matchOn));
    }

    public List<TableUse> uses(String user) {
        return tables.stream()
                .map(table -> new TableUse(
                        table.tableId,
                        user,
                        table.fields.stream().map(FieldMap::slot).toList(),
                        true,
                        null))
                .toList();
    }

    /** Whether two mappings make the same of every entry, so that going from one to the other needs no load. */
    public boolean givesSameAs(Mapping other) {
        return essence().equals(other.essence());
    }

    private Set<Object> essence() {
        return tables.stream()
                .<Object>map(table -> List.of(table.source, table.tableId, table.filter, Set.copyOf(table.fields)))
                .collect(toSet());
    }
}
