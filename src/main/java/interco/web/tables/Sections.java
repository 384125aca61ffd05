package interco.web.tables;

import static java.util.Objects.requireNonNull;

import interco.data.table.Field;
import interco.data.table.Table;
import interco.data.table.TableSpec;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** How a record's page groups its fields: as the table says, and else, where they are many, by their kind. */
public final class Sections {
    private static final int FEW = 12;
    private static final int GENERAL = 8;

    /** The name is empty where there is only one. */
    public record Section<T>(String name, List<T> items) {}

    private Sections() {}

    public static <T> List<Section<T>> of(Table table, List<T> items, Function<T, Field> fieldOf) {
        Map<String, String> names = namesOf(table);
        Map<String, List<T>> sections = new LinkedHashMap<>();
        names.values().forEach(name -> sections.putIfAbsent(name, new ArrayList<>()));
        items.forEach(item -> requireNonNull(
                        sections.get(names.get(fieldOf.apply(item).code())))
                .add(item));
        sections.values().removeIf(List::isEmpty);
        return sections.entrySet().stream()
                .map(section -> new Section<>(sections.size() == 1 ? "" : section.getKey(), section.getValue()))
                .toList();
    }

    /** Each field's, by its code and in the order of the sections. */
    static Map<String, String> namesOf(Table table) {
        Map<String, String> names = new LinkedHashMap<>();
        List<TableSpec.Section> own = table.layout().sections();
        if (own.isEmpty()) {
            Stream.concat(
                            table.keyFields().stream(),
                            table.fields().stream().limit(table.fields().size() <= FEW ? FEW : GENERAL))
                    .forEach(field -> names.put(field.code(), "General"));
            table.fields().stream()
                    .sorted(Comparator.comparing(Kind::of))
                    .forEach(field -> names.putIfAbsent(field.code(), Kind.of(field).label));
        } else {
            own.forEach(section ->
                    requireNonNull(section.fields()).forEach(code -> names.put(code, requireNonNull(section.name()))));
            table.fields().forEach(field -> names.putIfAbsent(field.code(), "Other fields"));
        }
        return names;
    }

    private enum Kind {
        CODES("Codes and texts"),
        NUMBERS("Amounts and numbers"),
        DATES("Dates"),
        SETTINGS("Settings");

        private final String label;

        Kind(String label) {
            this.label = label;
        }

        static Kind of(Field field) {
            return switch (field.type()) {
                case TEXT -> CODES;
                case INTEGER, DECIMAL -> NUMBERS;
                case DATE, DATETIME -> DATES;
                case BOOLEAN, CHOICE -> SETTINGS;
            };
        }
    }
}
