package interco.intake.mapping;

import static java.util.Objects.requireNonNullElse;

import interco.base.Faults;
import interco.base.Refusal;
import interco.base.Text;
import interco.broker.Shape;
import interco.broker.spi.FieldShape;
import interco.broker.spi.Processing;
import interco.broker.spi.TableShape;
import interco.data.record.Records;
import interco.data.record.Source;
import interco.data.search.Filter;
import interco.data.table.Catalog;
import interco.data.table.Field;
import interco.data.table.FieldType;
import interco.data.table.Table;
import interco.data.table.TableSpec;
import interco.db.Tx;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Settles a mapping from what was asked for, the source's tables and the processing's proposals, making what is missing. */
public final class MappingPlanner {
    /** A table that planning made or changed. */
    public record Redefinition(@Nullable Table before, Table after) {}

    private final Tx tx;
    private final Processing processing;
    private final Mapping previous;
    private final Shape previousShape;
    private final Faults faults;
    private final TargetTables targets;
    private final Map<Long, Redefinition> redefinitions = new LinkedHashMap<>();

    /** {@code define} makes or changes a table, for good or for a preview. What can't be mapped goes to {@code faults}, and is left out. Choices that the previous mapping made stand. */
    public MappingPlanner(
            Tx tx,
            BiFunction<String, TableSpec, Table> define,
            Processing processing,
            Mapping previous,
            Shape previousShape,
            Faults faults) {
        this.tx = tx;
        this.processing = processing;
        this.previous = previous;
        this.previousShape = previousShape;
        this.faults = faults;
        targets = new TargetTables(
                Catalog.of(tx),
                define,
                (before, after) -> redefinitions.merge(
                        after.id(),
                        new Redefinition(before, after),
                        (first, last) -> new Redefinition(first.before, last.after)));
    }

    public Collection<Redefinition> redefinitions() {
        return redefinitions.values();
    }

    /** Without specs, every table is taken whole. */
    public Mapping plan(@Nullable List<MappingSpec> given, Shape shape) {
        List<MappingSpec> specs = given != null
                ? given
                : shape.tables().stream().map(MappingSpec::whole).toList();
        if (specs.isEmpty()) {
            faults.add("tables", "Take at least one table.");
        }
        List<Mapping.TableMap> maps = new ArrayList<>();
        for (int i = 0; i < specs.size(); i++) {
            MappingSpec spec = specs.get(i);
            String at = "tables[" + i + "]";
            TableShape source = shape.table(spec.source()).orElse(null);
            if (source == null || maps.stream().anyMatch(map -> map.source().equals(spec.source()))) {
                faults.add(
                        at + ".source",
                        source == null
                                ? "The topic has no table %s."
                                        .formatted(Text.quote(requireNonNullElse(spec.source(), "")))
                                : source.name() + " is taken more than once.");
                continue;
            }
            try {
                maps.add(table(spec, source, target(spec, source, shape, maps), at)
                        .within(shape, Catalog.of(tx), at, faults));
            } catch (Refusal refusal) {
                faults.add(at + ".target", "%s can't be taken: %s".formatted(source.name(), refusal.detail()));
                // Dropping the table would withdraw all its records.
                previous.of(source.code())
                        .filter(earlier -> maps.stream().noneMatch(map -> map.tableId() == earlier.tableId()))
                        .ifPresent(maps::add);
            }
        }
        Mapping mapping = new Mapping(maps);
        targets.refer(mapping, shape, (table, field) -> {
            Redefinition change = redefinitions.get(table.id());
            return change != null
                    && (change.before == null
                            || change.before.fieldAt(field.slot()).isEmpty());
        });
        return mapping;
    }

    private Table target(MappingSpec spec, TableShape source, Shape shape, List<Mapping.TableMap> settled) {
        Catalog catalog = Catalog.of(tx);
        Predicate<Table> free = table -> settled.stream().noneMatch(map -> map.tableId() == table.id());
        String code = spec.target() != null
                ? spec.target()
                : previous.of(source.code())
                        .flatMap(map -> catalog.find(map.tableId()))
                        .map(Table::code)
                        .or(() -> processing
                                .proposeTable(
                                        source,
                                        catalog.all().stream()
                                                .filter(free)
                                                .filter(table -> table.code().equals(source.code())
                                                        || shape.table(table.code())
                                                                .isEmpty())
                                                .map(Shape::of)
                                                .toList())
                                .map(TableShape::code))
                        .orElse(source.code());
        Table table = catalog.find(code)
                .orElseGet(
                        () -> targets.create(code, spec.fields() == null ? spec.rest(source) : source, spec.fields()));
        if (!free.test(table)) {
            throw Refusal.conflict(table.name() + " is filled from another of the topic's tables.");
        }
        return table;
    }

    private Mapping.TableMap table(MappingSpec spec, TableShape source, Table target, String at) {
        Filter.parse(Shape.asTable(source), spec.filter(), at + ".filter", faults);
        Map<Integer, Mapping.FieldMap> fields = new TreeMap<>();
        Optional<Mapping.TableMap> earlier = previous.of(source.code()).filter(map -> map.tableId() == target.id());
        earlier.ifPresent(map -> follow(map, source));
        List<MappingSpec.FieldRule> rules = spec.fields();
        for (int i = 0; rules != null && i < rules.size(); i++) {
            rule(rules.get(i), source, target, at + ".fields[" + i + "]", fields);
        }
        // One that the publisher has removed since may stay on the list.
        requireNonNullElse(spec.except(), List.<String>of()).stream()
                .filter(code -> source.key().contains(code)
                        || (earlier.isEmpty() && field(source, code).isEmpty()))
                .forEach(code -> faults.add(
                        at + ".except",
                        "The publisher's %s has no field %s outside its key."
                                .formatted(source.name(), Text.quote(code))));
        if (spec.takesRest()) {
            propose(
                    spec.rest(source),
                    target,
                    earlier.filter(Mapping.TableMap::follows).orElse(null),
                    fields);
        }
        completeKey(source, target, at, fields);
        if (spec.takesRest()) {
            takeRest(spec.rest(source), target.code(), fields);
        }
        Table table = Catalog.of(tx).get(target.code());
        for (Mapping.FieldMap field : fields.values()) {
            Field to = table.fieldAt(field.slot()).orElseThrow();
            field(source, field.source())
                    .filter(from -> field.map().isEmpty() && !to.type().canTake(Shape.type(from)))
                    .ifPresent(from -> faults.add(
                            at + ".fields." + to.code(),
                            "%s (%s) can't go into %s (%s)."
                                    .formatted(from.label(), from.type(), to.label(), Text.word(to.type()))));
        }
        List<Integer> matchOn = new ArrayList<>();
        for (String code : requireNonNullElse(spec.matchOn(), List.<String>of())) {
            table.field(code)
                    .filter(field -> fields.containsKey(field.slot()))
                    .ifPresentOrElse(
                            field -> matchOn.add(field.slot()),
                            () -> faults.add(
                                    at + ".matchOn",
                                    "Records can't be matched on %s, which is not a mapped field of %s."
                                            .formatted(Text.quote(code), table.name())));
        }
        Set<Integer> everFilled = new TreeSet<>(fields.keySet());
        earlier.ifPresent(map -> everFilled.addAll(map.everFilled()));
        return new Mapping.TableMap(
                source.code(),
                table.id(),
                spec.takesRest(),
                new TreeMap<>(requireNonNullElse(spec.filter(), Map.of())),
                matchOn,
                List.copyOf(fields.values()),
                everFilled);
    }

    /** Lets the fields that take their sources' values as they are change with those sources. */
    private void follow(Mapping.TableMap earlier, TableShape source) {
        for (Mapping.FieldMap rule : earlier.fields()) {
            Table table = Catalog.of(tx).find(earlier.tableId()).orElseThrow();
            previousShape
                    .table(source.code())
                    .flatMap(shape -> field(shape, rule.source()))
                    .filter(was -> rule.map().isEmpty())
                    .ifPresent(was -> targets.follow(
                            table,
                            table.fieldAt(rule.slot()).orElseThrow(),
                            was,
                            field(source, rule.source()).orElse(null)));
        }
    }

    private static Optional<FieldShape> field(TableShape table, @Nullable String code) {
        return table.fields().stream()
                .filter(field -> field.code().equals(code))
                .findFirst();
    }

    private static void plain(Map<Integer, Mapping.FieldMap> fields, Field target, String source) {
        fields.put(
                target.slot(), new Mapping.FieldMap(target.slot(), source, null, Map.of(), Source.LocalEdits.LOCKED));
    }

    private static boolean isTaken(Map<Integer, Mapping.FieldMap> fields, FieldShape source) {
        return fields.values().stream().anyMatch(field -> source.code().equals(field.source()));
    }

    private void rule(
            MappingSpec.FieldRule rule,
            TableShape source,
            Table table,
            String at,
            Map<Integer, Mapping.FieldMap> fields) {
        String from = rule.constant() != null ? null : rule.source() != null ? rule.source() : rule.target();
        String code = rule.target();
        Table present = Catalog.of(tx).get(table.code());
        Field target = present.field(code)
                .or(() -> code == null || !Boolean.TRUE.equals(rule.create())
                        ? Optional.empty()
                        : field(source, from).map(like -> targets.add(present, like, code)))
                .orElse(null);
        Source.LocalEdits edits = requireNonNullElse(rule.localEdits(), Source.LocalEdits.LOCKED);
        Map<String, String> map = field(source, from)
                        .filter(like -> Shape.type(like) == FieldType.BOOLEAN)
                        .isPresent()
                ? rule.mapOfYesAndNo(at, faults)
                : new TreeMap<>(requireNonNullElse(rule.map(), Map.of()));
        if (rule.constant() == null && field(source, from).isEmpty()) {
            faults.add(
                    at + ".source",
                    "The publisher's %s has no field %s."
                            .formatted(source.name(), Text.quote(requireNonNullElse(from, ""))));
        } else if (target == null || fields.containsKey(target.slot())) {
            faults.add(
                    at + ".target",
                    target == null
                            ? "%s has no field %s."
                                    .formatted(table.name(), Text.quote(requireNonNullElse(rule.target(), "")))
                            : target.label() + " is filled more than once.");
        } else {
            rule.checkValues(target, at, faults);
            if (table.isKey(target) && edits != Source.LocalEdits.LOCKED) {
                faults.add(at + ".localEdits", target.label() + " is part of the key, which is always locked.");
            }

            fields.put(target.slot(), new Mapping.FieldMap(target.slot(), from, rule.constant(), map, edits));
        }
    }

    /** Once a table is being filled, a new source field never lands on values that the company has entered itself. */
    private void propose(
            TableShape source,
            Table target,
            Mapping.@Nullable TableMap earlier,
            Map<Integer, Mapping.FieldMap> fields) {
        for (Mapping.FieldMap rule : earlier == null ? List.<Mapping.FieldMap>of() : earlier.fields()) {
            field(source, rule.source())
                    .filter(from -> !fields.containsKey(rule.slot()) && !isTaken(fields, from))
                    .ifPresent(from -> plain(fields, target.fieldAt(rule.slot()).orElseThrow(), from.code()));
        }
        List<FieldShape> candidates = Shape.of(target).fields().stream()
                .filter(to -> {
                    Field field = target.field(to.code()).orElseThrow();
                    return earlier == null
                            || earlier.everFilled().contains(field.slot())
                            || !Records.anyFilled(tx, target, field);
                })
                .toList();
        // Those with a namesake go first, so that a likeness of labels can't take their place.
        for (FieldShape from : source.fields().stream()
                .sorted(Comparator.comparing(field -> target.field(field.code()).isEmpty()))
                .toList()) {
            if (!isTaken(fields, from)) {
                processing
                        .proposeField(
                                from,
                                candidates.stream()
                                        .filter(to -> !fields.containsKey(target.field(to.code())
                                                .orElseThrow()
                                                .slot()))
                                        .toList())
                        .flatMap(to -> target.field(to.code()))
                        .ifPresent(to -> plain(fields, to, from.code()));
            }
        }
    }

    private void completeKey(TableShape source, Table target, String at, Map<Integer, Mapping.FieldMap> fields) {
        List<Field> key = target.keyFields();
        for (int i = 0; i < key.size(); i++) {
            Field part = key.get(i);
            if (!fields.containsKey(part.slot())) {
                String namesake = field(source, part.code()).isPresent()
                        ? part.code()
                        : key.size() == source.key().size() ? source.key().get(i) : null;
                if (namesake == null) {
                    faults.add(
                            at + ".fields." + part.code(),
                            "%s is part of the key of %s, and needs a source field or a constant."
                                    .formatted(part.label(), target.name()));
                } else {
                    plain(fields, part, namesake);
                }
            }
        }
    }

    private void takeRest(TableShape source, String target, Map<Integer, Mapping.FieldMap> fields) {
        for (FieldShape from : source.fields()) {
            if (!isTaken(fields, from)) {
                plain(fields, targets.add(Catalog.of(tx).get(target), from, from.code()), from.code());
            }
        }
    }
}
