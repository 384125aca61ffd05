package interco.web;

import interco.access.Role;
import interco.base.Text;
import interco.data.table.Field;
import interco.data.table.Table;
import java.time.ZoneId;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One choice of a list, a group of radio buttons or a group of tick boxes. */
public record Option(String value, String label, @Nullable String hint) {
    public static Option of(String value, String label) {
        return new Option(value, label, null);
    }

    public static Option of(Enum<?> value, String label, String hint) {
        return new Option(Text.word(value), label, hint);
    }

    public static <T> List<Option> all(Collection<T> items, Function<T, String> value, Function<T, String> label) {
        return items.stream()
                .map(item -> of(value.apply(item), label.apply(item)))
                .toList();
    }

    public static List<Option> fields(Collection<Field> fields) {
        return all(fields, Field::code, Field::label);
    }

    public static List<Option> tables(Collection<Table> tables) {
        return all(tables, Table::code, Table::name);
    }

    public static List<Option> roles() {
        return List.of(
                of(Role.VIEWER, "Viewer", "Reads records and their history."),
                of(Role.EDITOR, "Editor", "Also changes records, and reviews held ones."),
                of(Role.ADMIN, "Admin", "Also does set-up, and sees to people and tokens."));
    }

    public static List<Option> schedules() {
        return List.of(of("PT1H", "Every hour"), of("PT24H", "Every day"), of("PT168H", "Every week"));
    }

    public static List<Option> zones() {
        return ZoneId.getAvailableZoneIds().stream()
                .filter(zone -> zone.matches("UTC|(?!Etc|SystemV|US)\\w+/.*"))
                .sorted(Comparator.comparing((String zone) -> !zone.equals("UTC"))
                        .thenComparing(zone -> zone))
                .map(zone -> of(zone, zone.replace('_', ' ')))
                .toList();
    }
}
