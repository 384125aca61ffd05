package interco.publish;

import static java.util.Objects.requireNonNullElse;

import interco.base.Faults;
import interco.base.Json;
import interco.base.Text;
import interco.broker.Shape;
import interco.data.record.Source;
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
import java.util.function.Function;
import java.util.function.LongFunction;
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
    /**
     * One table. Without slots, it is all its fields, those added later too.
     *
     * @param except the codes of fields that are left out of all. A field that is removed and made anew stays out.
     * @param localEdits by slot, the most that a subscriber may allow itself
     * @param maintainers by slot, the party whose requests need no approval
     */
    public record Part(
            long tableId,
            @Nullable List<Integer> slots,
            Map<String, String> filter,
            @Nullable Map<String, Map<String, String>> partyFilters,
            Map<Integer, Source.LocalEdits> localEdits,
            Map<Integer, Long> maintainers,
            List<String> except) {
        public Part {
            except = requireNonNullElse(except, List.of());
            localEdits = requireNonNullElse(localEdits, Map.of());
            maintainers = requireNonNullElse(maintainers, Map.of());
        }

        /** A field that has a maintainer is locked. */
        public Source.LocalEdits mostFor(Field field) {
            return maintainers.containsKey(field.slot())
                    ? Source.LocalEdits.LOCKED
                    : localEdits.getOrDefault(field.slot(), Source.LocalEdits.FREE);
        }

        /** Of the published fields, as subscribers are told. */
        Shape.Governed governed(Table table, LongFunction<Optional<Party>> parties) {
            Map<String, String> limits = new TreeMap<>();
            Map<String, String> marks = new TreeMap<>();
            for (Field field : fields(table)) {
                if (mostFor(field) != Source.LocalEdits.FREE) {
                    limits.put(field.code(), Text.word(mostFor(field)));
                }
                Optional.ofNullable(maintainers.get(field.slot()))
                        .flatMap(parties::apply)
                        .ifPresent(party -> marks.put(field.code(), Shape.markOf(party.peer())));
            }
            return new Shape.Governed(limits, marks);
        }

        public Table table(Catalog catalog) {
            return catalog.find(tableId).orElseThrow();
        }

        public List<Field> fields(Table table) {
            return table.fields().stream()
                    .filter(field -> table.isKey(field)
                            || (slots == null ? !except.contains(field.code()) : slots.contains(field.slot())))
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

    Part part(Table table) {
        return tables.stream()
                .filter(part -> part.tableId == table.id())
                .findFirst()
                .orElseThrow();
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
        List<String> except = requireNonNullElse(spec.except(), List.of());
        if (codes != null && spec.except() != null) {
            faults.add(at + ".except", "Give either the fields that are published, or those that are not.");
        }
        except.stream()
                .filter(code -> table.fieldsEver().stream()
                        .noneMatch(field -> field.code().equals(code) && !table.isKey(field)))
                .forEach(code -> faults.add(
                        at + ".except",
                        "%s has no field %s outside its key.".formatted(table.name(), Text.quote(code))));
        List<String> published = requireNonNullElse(
                codes,
                table.fields().stream()
                        .map(Field::code)
                        .filter(code -> !except.contains(code))
                        .toList());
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
                spec.partyFilters() == null ? null : partyFilters,
                bySlot(spec.localEdits(), table, published, at + ".localEdits", faults, Optional::of),
                bySlot(spec.maintainers(), table, published, at + ".maintainers", faults, code -> {
                    Optional<Long> id = parties.stream()
                            .filter(party -> party.code().equals(code))
                            .map(Party::id)
                            .findFirst();
                    if (id.isEmpty()) {
                        faults.add(at + ".maintainers", "There is no party %s.".formatted(Text.quote(code)));
                    }
                    return id;
                }),
                except.stream().distinct().sorted().toList());
    }

    private static <G, T> Map<Integer, T> bySlot(
            @Nullable Map<String, G> given,
            Table table,
            List<String> published,
            String at,
            Faults faults,
            Function<G, Optional<T>> read) {
        Map<Integer, T> bySlot = new TreeMap<>();
        requireNonNullElse(given, Map.<String, G>of())
                .forEach((code, value) -> table.field(code)
                        .filter(field -> !table.isKey(field) && published.contains(code))
                        .ifPresentOrElse(
                                field -> read.apply(value).ifPresent(found -> bySlot.put(field.slot(), found)),
                                () -> faults.add(
                                        at,
                                        "%s is not a published field of %s, outside its key."
                                                .formatted(Text.quote(code), table.name()))));
        return bySlot;
    }

    private static <T, G> @Nullable Map<String, G> byCode(
            Map<Integer, T> bySlot, Table table, Function<T, Optional<G>> write) {
        Map<String, G> byCode = new TreeMap<>();
        bySlot.forEach((slot, value) -> table.fieldAt(slot)
                .ifPresent(field -> write.apply(value).ifPresent(written -> byCode.put(field.code(), written))));
        return byCode.isEmpty() ? null : byCode;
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
                            part.partyFilters == null ? null : partyFilters,
                            byCode(part.localEdits, table, Optional::of),
                            byCode(part.maintainers, table, id -> name(id.toString(), parties)),
                            part.except.isEmpty() ? null : part.except);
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
                        part.except.isEmpty()
                                ? part.slots
                                : part.fields(part.table(catalog)).stream()
                                        .map(Field::slot)
                                        .toList()))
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
