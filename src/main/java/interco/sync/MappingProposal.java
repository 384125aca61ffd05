package interco.sync;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import interco.base.Codes;
import interco.base.Faults;
import interco.base.Refusal;
import interco.base.Text;
import interco.broker.spi.EntityShape;
import interco.broker.spi.Property;
import interco.data.table.Catalog;
import interco.data.table.Field;
import interco.data.table.FieldType;
import interco.data.table.Layouts;
import interco.data.table.Table;
import interco.data.table.TableSpec;
import interco.data.write.Templates;
import interco.sync.state.FieldLink;
import interco.sync.state.SyncSpec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The mapping that goes without saying, and the table that goes with an entity. */
public final class MappingProposal {
    private MappingProposal() {}

    /** A field takes the ready mapping's property, or else the one of its name; a key that is left takes their key. */
    public static List<SyncSpec.FieldSpec> fields(Table table, EntityShape entity, SyncSpec.Direction direction) {
        List<Property> free = new ArrayList<>(entity.properties().stream()
                .filter(property -> property.writable() || !direction.writes())
                .toList());
        Map<String, String> chosen = new HashMap<>();
        BiConsumer<Field, Predicate<Property>> choose = (field, fits) -> free.stream()
                .filter(fits)
                .findFirst()
                .filter(property -> !chosen.containsKey(field.code()))
                .ifPresent(property -> {
                    free.remove(property);
                    chosen.put(field.code(), property.name());
                });
        Map<String, String> ready =
                entity.ready() == null ? Map.of() : entity.ready().properties();
        Set<String> ofTemplate = template(entity).stream()
                .flatMap(template -> template.fields().stream())
                .map(field -> requireNonNull(field.code()))
                .collect(toSet());
        table.fields()
                .forEach(field ->
                        choose.accept(field, property -> property.name().equals(ready.get(field.code()))));
        // The ready mapping knows better than a name which of its template's fields a property is.
        table.fields()
                .forEach(field -> choose.accept(
                        field,
                        property -> isNamed(property, field.code())
                                && !(ofTemplate.contains(field.code()) && ready.containsValue(property.name()))));
        table.fields()
                .forEach(field -> choose.accept(
                        field,
                        property -> isNamed(property, field.label())
                                && !(ofTemplate.contains(field.code()) && ready.containsValue(property.name()))));
        for (int i = 0;
                i < entity.key().size()
                        && entity.key().size() == table.keyFields().size();
                i++) {
            String name = entity.key().get(i);
            FieldType type = table.keyFields().get(i).type();
            // A number that the system counts up is no key of ours.
            choose.accept(
                    table.keyFields().get(i),
                    property -> property.name().equals(name)
                            && FieldLink.typeOf(property).isText() == type.isText());
        }
        return table.fields().stream()
                .filter(field -> chosen.containsKey(field.code()))
                .map(field -> SyncSpec.FieldSpec.of(field.code(), requireNonNull(chosen.get(field.code()))))
                .toList();
    }

    private static boolean isNamed(Property property, String name) {
        return Text.fold(property.name()).equals(Text.fold(name));
    }

    public static Optional<Templates.Template> template(EntityShape entity) {
        return Optional.ofNullable(entity.ready()).flatMap(ready -> Templates.find(ready.template()));
    }

    /** The company's table that is most likely meant. */
    public static Optional<Table> table(Catalog catalog, Optional<EntityShape> entity, String label) {
        return entity.flatMap(MappingProposal::template)
                .flatMap(template -> catalog.find(template.code()).or(() -> catalog.named(template.name())))
                .or(() -> catalog.all().stream()
                        .filter(table -> Stream.of(table.code(), table.name())
                                .anyMatch(name -> singular(name).equals(singular(label))))
                        .findFirst());
    }

    private static String singular(String name) {
        return Text.fold(name).replaceFirst("s$", "");
    }

    /** For a table that is missing: the template, or a field for each property or for each that the spec names. */
    static TableSpec newTable(Catalog catalog, EntityShape entity, @Nullable List<SyncSpec.FieldSpec> given) {
        Optional<Templates.Template> template = template(entity)
                .filter(found -> given == null
                        || given.stream()
                                .allMatch(one -> one.field() == null
                                        || found.fields().stream()
                                                .anyMatch(field -> one.field().equals(field.code()))));
        if (template.isPresent()) {
            return new TableSpec(
                    catalog.freeName(template.get().name()),
                    template.get().table().key(),
                    template.get().fields());
        }
        Map<String, TableSpec.FieldSpec> byProperty = new LinkedHashMap<>();
        Set<String> codes = new HashSet<>();
        for (Property property : entity.properties()) {
            boolean ownBookkeeping = !entity.key().contains(property.name())
                    && (entity.id().contains(property.name()) || property.name().equals(entity.cursor()));
            Optional<SyncSpec.FieldSpec> named = Stream.ofNullable(given)
                    .flatMap(List::stream)
                    .filter(one -> one.field() != null && property.name().equals(one.remote()))
                    .findFirst();
            if (given == null ? !ownBookkeeping && byProperty.size() < Layouts.MOST_FIELDS : named.isPresent()) {
                String code = named.map(SyncSpec.FieldSpec::field)
                        .orElseGet(
                                () -> property.name().matches("[A-Za-z0-9_-]{1,64}") && !codes.contains(property.name())
                                        ? property.name()
                                        : Codes.from(property.name(), '_', codes::contains));
                // A choice would hold a record as soon as the system gains an option.
                FieldType type = FieldLink.typeOf(property).isText()
                                || named.map(SyncSpec.FieldSpec::map).isPresent()
                        ? FieldType.TEXT
                        : FieldLink.typeOf(property);
                codes.add(code);
                byProperty.put(
                        property.name(),
                        TableSpec.FieldSpec.of(code, Text.shortened(property.name(), Faults.LONGEST_NAME - 1), type));
            }
        }
        List<String> key = entity.key().stream()
                .filter(byProperty::containsKey)
                .map(name -> requireNonNull(requireNonNull(byProperty.get(name)).code()))
                .toList();
        if (key.isEmpty()) {
            throw Refusal.invalid(
                    "table",
                    "It is not known what the key of %s is. Create the table first, with its key, and then choose it."
                            .formatted(entity.label()));
        }
        return new TableSpec(
                catalog.freeName(Text.shortened(Text.capital(entity.label()), Faults.LONGEST_NAME - 1)),
                key,
                List.copyOf(byProperty.values()));
    }
}
