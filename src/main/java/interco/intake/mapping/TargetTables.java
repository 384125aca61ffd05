package interco.intake.mapping;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import interco.base.Codes;
import interco.base.Faults;
import interco.base.Refusal;
import interco.broker.Shape;
import interco.broker.spi.FieldShape;
import interco.broker.spi.TableShape;
import interco.data.table.Catalog;
import interco.data.table.Field;
import interco.data.table.FieldType;
import interco.data.table.Table;
import interco.data.table.TableSpec;
import interco.data.write.Tables;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** Makes and adjusts the company's tables so that they can take a source's. */
final class TargetTables {
    private final Catalog catalog;
    private final BiFunction<String, TableSpec, Table> define;
    private final BiConsumer<@Nullable Table, Table> changed;

    /** {@code changed} is told of each table's definition before and after. */
    TargetTables(
            Catalog catalog, BiFunction<String, TableSpec, Table> define, BiConsumer<@Nullable Table, Table> changed) {
        this.catalog = catalog;
        this.define = define;
        this.changed = changed;
    }

    static TableSpec.FieldSpec spec(FieldShape source, String code, String label) {
        FieldType type = Shape.type(source);
        return new TableSpec.FieldSpec(
                code,
                label,
                type,
                source.required(),
                type == FieldType.TEXT ? source.maxLength() : null,
                type == FieldType.CHOICE ? source.options() : null,
                null,
                null);
    }

    /** A table with the source's fields, or with those that the rules name. */
    Table create(String code, TableShape source, @Nullable List<MappingSpec.FieldRule> rules) {
        Map<String, TableSpec.FieldSpec> fields = new LinkedHashMap<>();
        Map<String, String> key = new HashMap<>();
        Set<String> labels = new HashSet<>();
        for (FieldShape field : source.fields()) {
            List<MappingSpec.FieldRule> takers = requireNonNullElse(rules, List.<MappingSpec.FieldRule>of()).stream()
                    .filter(rule -> rule.target() != null
                            && rule.constant() == null
                            && field.code().equals(requireNonNullElse(rule.source(), rule.target())))
                    .toList();
            if (takers.isEmpty() && (rules == null || source.key().contains(field.code()))) {
                takers = List.of(new MappingSpec.FieldRule(field.code(), null, null, null, null, null));
            }
            for (MappingSpec.FieldRule rule : takers) {
                String target = requireNonNull(rule.target());
                String label = freeLabel(field.label(), labels);
                labels.add(label);
                fields.put(
                        target,
                        rule.map() == null || rule.map().isEmpty()
                                ? spec(field, target, label)
                                : TableSpec.FieldSpec.of(target, label, FieldType.TEXT));
                key.putIfAbsent(field.code(), target);
            }
        }
        for (MappingSpec.FieldRule rule : requireNonNullElse(rules, List.<MappingSpec.FieldRule>of())) {
            if (rule.constant() != null && rule.target() != null) {
                fields.putIfAbsent(rule.target(), TableSpec.FieldSpec.of(rule.target(), rule.target(), FieldType.TEXT));
            }
        }
        return define(
                code,
                new TableSpec(
                        catalog.freeName(source.name().strip()),
                        source.key().stream().map(key::get).toList(),
                        List.copyOf(fields.values())));
    }

    private static String freeLabel(String wanted, Set<String> taken) {
        String label = wanted;
        for (int n = 2; taken.contains(label); n++) {
            label = "%s (%d)".formatted(wanted.substring(0, Math.min(wanted.length(), Faults.LONGEST_NAME - 6)), n);
        }
        return label;
    }

    /** Adds a field for a source field. It is not required, since the table may have records already. */
    Field add(Table table, FieldShape source, String wanted) {
        String code = table.field(wanted).isEmpty()
                ? wanted
                : Codes.from(wanted, '_', taken -> table.field(taken).isPresent());
        String label = freeLabel(
                source.label(), table.fields().stream().map(Field::label).collect(toSet()));
        TableSpec.FieldSpec like = spec(source, code, label);
        List<TableSpec.FieldSpec> fields =
                new ArrayList<>(requireNonNull(table.spec().fields()));
        fields.add(
                new TableSpec.FieldSpec(code, label, like.type(), false, like.maxLength(), like.options(), null, null));
        return define(table.code(), new TableSpec(table.name(), table.layout().key(), fields))
                .field(code)
                .orElseThrow();
    }

    /**
     * Lets a field that is still as its source was change with it, or stop being required if the source is gone. Where
     * the records here don't fit the new rules yet, it becomes plain text, which takes the old values and the new.
     */
    void follow(Table table, Field field, FieldShape was, @Nullable FieldShape now) {
        TableSpec.FieldSpec old = spec(was, field.code(), field.label());
        if (was.equals(now)
                || old.type() != field.type()
                || !Objects.equals(old.maxLength(), field.maxLength())
                || !requireNonNullElse(old.options(), List.of()).equals(field.options())) {
            return;
        }
        String label = now != null
                        && field.label().equals(was.label())
                        && table.fields().stream()
                                .noneMatch(other -> other.label().equals(now.label()))
                ? now.label()
                : field.label();
        TableSpec.FieldSpec wanted = now == null ? old : spec(now, field.code(), label);
        boolean required = field.required() && (!was.required() || (now != null && now.required()));
        boolean refers = was.references() == null || now == null || now.references() != null;
        for (TableSpec.FieldSpec rules : List.of(wanted, TableSpec.FieldSpec.of(field.code(), label, FieldType.TEXT))) {
            TableSpec.FieldSpec replacement = new TableSpec.FieldSpec(
                    field.code(),
                    label,
                    rules.type(),
                    required,
                    rules.maxLength(),
                    rules.options(),
                    refers ? field.references() : null,
                    refers ? field.via() : null);
            if (tryDefine(
                    table,
                    table.fields().stream()
                            .map(other -> other.slot() == field.slot() ? replacement : other.spec())
                            .toList())) {
                return;
            }
        }
    }

    private boolean tryDefine(Table table, List<TableSpec.FieldSpec> fields) {
        try {
            define(table.code(), new TableSpec(table.name(), table.layout().key(), fields));
            return true;
        } catch (Refusal refusal) {
            return false;
        }
    }

    /** Gives new fields their sources' references, where those point into tables that are taken as they are. */
    void refer(Mapping mapping, Shape shape, BiPredicate<Table, Field> isNew) {
        for (Mapping.TableMap map : mapping.tables()) {
            Table table = catalog.find(map.tableId()).orElseThrow();
            List<TableSpec.FieldSpec> fields = table.fields().stream()
                    .map(field -> isNew.test(table, field) ? referring(mapping, shape, map, field) : field.spec())
                    .toList();
            if (!fields.equals(table.spec().fields())) {
                define(table.code(), Tables.referring(catalog, table, fields));
            }
        }
    }

    private TableSpec.FieldSpec referring(Mapping mapping, Shape shape, Mapping.TableMap map, Field field) {
        FieldShape source = map.fields().stream()
                .filter(rule -> rule.slot() == field.slot() && rule.map().isEmpty())
                .findFirst()
                .flatMap(rule -> shape.table(map.source()).stream()
                        .flatMap(table -> table.fields().stream())
                        .filter(candidate -> candidate.code().equals(rule.source()))
                        .findFirst())
                .orElse(null);
        Table to = source == null || source.references() == null
                ? null
                : mapping.of(source.references())
                        .flatMap(target -> catalog.find(target.tableId()))
                        .orElse(null);
        if (source == null || to == null) {
            return field.spec();
        }
        Map<String, TableSpec.Via> via = new TreeMap<>();
        source.via().forEach((key, part) -> via.put(key, new TableSpec.Via(part.constant(), part.field())));
        return new TableSpec.FieldSpec(
                field.code(),
                field.label(),
                field.type(),
                field.required(),
                field.maxLength(),
                field.spec().options(),
                to.code(),
                via);
    }

    private Table define(String code, TableSpec spec) {
        Table before = catalog.find(code).orElse(null);
        Table after = define.apply(code, spec);
        changed.accept(before, after);
        return after;
    }
}
