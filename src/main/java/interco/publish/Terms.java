package interco.publish;

import static java.util.Objects.requireNonNullElse;

import interco.base.Faults;
import interco.base.Json;
import interco.base.Text;
import interco.broker.Shape;
import interco.data.search.Filter;
import interco.data.table.Catalog;
import interco.data.table.Field;
import interco.data.table.Reference;
import interco.data.table.Table;
import interco.data.table.TableUse;
import interco.party.Party;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a topic offers to whom, bound to ids and slots so that a code given anew inherits nothing. A grant is a party's
 * id, or a group's {@code @name}.
 *
 * @param subscribers null for any party
 */
@Json.Stored(often = true)
public record Terms(@Nullable List<String> subscribers, List<Part> tables) {
    /** One table. Without slots, it is all its fields, those added later too. */
    public record Part(
            long tableId,
            @Nullable List<Integer> slots,
            Map<String, String> filter,
            @Nullable Map<String, Map<String, String>> partyFilters) {
        public Table table(Catalog catalog) {
            return catalog.find(tableId).orElseThrow();
        }

        public List<Field> fields(Table table) {
            return table.fields().stream()
                    .filter(field -> slots == null || table.isKey(field) || slots.contains(field.slot()))
                    .toList();
        }
    }

    static boolean covers(String grant, Party party) {
        return grant.startsWith("@")
                ? party.groups().contains(grant.substring(1))
                : grant.equals(Long.toString(party.id()));
    }

    public boolean offeredTo(Party party) {
        return party.linked() && (subscribers == null || subscribers.stream().anyMatch(grant -> covers(grant, party)));
    }

    List<Long> tableIds() {
        return tables.stream().map(Part::tableId).toList();
    }

    static Terms of(TopicSpec spec, Catalog catalog, List<Party> parties, Faults faults) {
        List<TopicSpec.Part> specs = requireNonNullElse(spec.tables(), List.of());
        if (specs.isEmpty() || specs.size() > Shape.MOST_TABLES) {
            faults.add("tables", "A topic needs at least one table, and can have %d.".formatted(Shape.MOST_TABLES));
        }
        Map<Long, Part> parts = new LinkedHashMap<>();
        for (int i = 0; i < specs.size(); i++) {
            String at = "tables[" + i + "]";
            Table table = catalog.find(specs.get(i).table()).orElse(null);
            if (table == null) {
                faults.add(
                        at + ".table",
                        "There is no table %s."
                                .formatted(Text.quote(
                                        requireNonNullElse(specs.get(i).table(), ""))));
            } else if (parts.put(table.id(), part(specs.get(i), table, parties, at, faults)) != null) {
                faults.add(at + ".table", table.name() + " is given more than once.");
            }
        }
        List<String> named =
                spec.subscribers() == null ? null : spec.subscribers().named();
        return new Terms(
                named == null
                        ? null
                        : named.stream()
                                .map(name -> grant(name, parties, "subscribers", faults))
                                .distinct()
                                .toList(),
                List.copyOf(parts.values()));
    }

    private static Part part(TopicSpec.Part spec, Table table, List<Party> parties, String at, Faults faults) {
        List<String> codes = spec.fields();
        requireNonNullElse(codes, List.<String>of()).stream()
                .filter(code -> table.field(code).isEmpty())
                .forEach(code ->
                        faults.add(at + ".fields", "%s has no field %s.".formatted(table.name(), Text.quote(code))));
        Filter.parse(table, spec.filter(), at + ".filter", faults);
        Map<String, Map<String, String>> partyFilters = new TreeMap<>();
        requireNonNullElse(spec.partyFilters(), Map.<String, Map<String, String>>of())
                .forEach((name, filter) -> {
                    Filter.parse(table, filter, at + ".partyFilters." + name, faults);
                    partyFilters.put(grant(name, parties, at + ".partyFilters", faults), new TreeMap<>(filter));
                });
        return new Part(
                table.id(),
                codes == null
                        ? null
                        : table.fields().stream()
                                .filter(field -> table.isKey(field) || codes.contains(field.code()))
                                .map(Field::slot)
                                .toList(),
                new TreeMap<>(requireNonNullElse(spec.filter(), Map.of())),
                spec.partyFilters() == null ? null : partyFilters);
    }

    private static String grant(String name, List<Party> parties, String at, Faults faults) {
        if (name.startsWith("@")) {
            return "@" + faults.code(at, name.substring(1));
        }
        Optional<Party> party = parties.stream()
                .filter(candidate -> candidate.code().equals(name))
                .findFirst();
        if (party.isEmpty()) {
            faults.add(at, "There is no party %s.".formatted(Text.quote(name)));
        }
        return party.map(found -> Long.toString(found.id())).orElse("");
    }

    /** A grant by name; none for a party that has been removed. */
    private static Optional<String> name(String grant, List<Party> parties) {
        return grant.startsWith("@")
                ? Optional.of(grant)
                : parties.stream()
                        .filter(party -> covers(grant, party))
                        .map(Party::code)
                        .findFirst();
    }

    TopicSpec.Subscribers subscribersSpec(List<Party> parties) {
        return new TopicSpec.Subscribers(
                subscribers == null
                        ? null
                        : subscribers.stream()
                                .flatMap(grant -> name(grant, parties).stream())
                                .toList());
    }

    List<TopicSpec.Part> tablesSpec(Catalog catalog, List<Party> parties) {
        return tables.stream()
                .map(part -> {
                    Table table = part.table(catalog);
                    Map<String, Map<String, String>> partyFilters = new TreeMap<>();
                    if (part.partyFilters != null) {
                        part.partyFilters.forEach((grant, filter) ->
                                name(grant, parties).ifPresent(name -> partyFilters.put(name, new TreeMap<>(filter))));
                    }
                    return new TopicSpec.Part(
                            table.code(),
                            part.slots == null
                                    ? null
                                    : part.fields(table).stream()
                                            .map(Field::code)
                                            .toList(),
                            part.filter.isEmpty() ? null : new TreeMap<>(part.filter),
                            part.partyFilters == null ? null : partyFilters);
                })
                .toList();
    }

    /** The fields that filters read must stay as they are, or a party could get more than was meant. */
    List<TableUse> uses(Catalog catalog, String user) {
        return tables.stream()
                .map(part -> new TableUse(
                        part.tableId,
                        user,
                        Stream.concat(
                                        Stream.of(part.filter),
                                        part.partyFilters == null
                                                ? Stream.empty()
                                                : part.partyFilters.values().stream())
                                .flatMap(filter -> filter.keySet().stream())
                                .distinct()
                                .map(code -> part.table(catalog)
                                        .field(code)
                                        .orElseThrow()
                                        .slot())
                                .toList(),
                        false,
                        part.slots))
                .toList();
    }

    /** Where a published field shows the key of a record that a party may not get. */
    public List<String> warnings(Catalog catalog) {
        List<String> warnings = new ArrayList<>();
        for (Part part : tables) {
            Table table = part.table(catalog);
            for (Reference reference : catalog.referencesFrom(table)) {
                Part target = tables.stream()
                        .filter(other -> other.tableId == reference.to().id())
                        .findFirst()
                        .orElse(null);
                if (part.fields(table).contains(reference.field())
                        && (target == null || !target.filter.isEmpty() || target.partyFilters != null)) {
                    warnings.add(
                            "%s in %s refers to %s, which this topic %s. Subscribers will see those keys, and may have to wait for those records."
                                    .formatted(
                                            reference.field().label(),
                                            table.name(),
                                            reference.to().name(),
                                            target == null ? "leaves out" : "filters"));
                }
            }
        }
        return warnings;
    }
}
