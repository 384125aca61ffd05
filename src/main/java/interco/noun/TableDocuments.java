package interco.noun;

import static java.util.Objects.requireNonNull;

import interco.base.Faults;
import interco.base.Text;
import interco.data.table.Catalog;
import interco.data.table.Table;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a feed and an announcement share: the documents of one name stand for one table's records. */
public sealed interface TableDocuments permits FeedSpec, AnnounceSpec {
    @Nullable
    String document();

    @Nullable
    String table();

    default boolean isFor(@Nullable String name, @Nullable String tableCode) {
        return Objects.equals(document(), name) && Objects.equals(table(), tableCode);
    }

    /** Adds a fault if there is none. */
    default Optional<Table> tableIn(Catalog catalog, String at, Faults faults) {
        Optional<Table> found = catalog.find(table());
        if (found.isEmpty()) {
            faults.add(
                    at + ".table",
                    table() == null
                            ? "Choose a table."
                            : "There is no table %s.".formatted(Text.quote(requireNonNull(table()))));
        }
        return found;
    }

    /** Each must be a field of the table, and the key's must all be among them. */
    static void checkFields(Table table, List<@Nullable String> codes, String at, String member, Faults faults) {
        for (int i = 0; i < codes.size(); i++) {
            String code = codes.get(i);
            if (table.field(code).isEmpty()) {
                faults.add(
                        "%s.fields[%d].%s".formatted(at, i, member),
                        code == null
                                ? "Choose a field."
                                : "%s is not a field of %s.".formatted(Text.quote(code), table.name()));
            }
        }
        table.keyFields().stream()
                .filter(field -> !codes.contains(field.code()))
                .forEach(field -> faults.add(
                        at + ".fields", "%s is part of the key, and needs a path.".formatted(field.label())));
    }

    static @Nullable String checkEntity(@Nullable String entity, String at, Faults faults) {
        return entity == null ? null : faults.name(at + ".entity", entity);
    }

    static void checkMap(@Nullable Map<String, String> map, String at, Faults faults) {
        if (map != null
                && !map.entrySet().stream()
                        .allMatch(pair -> pair.getValue() != null
                                && Text.isStorable(pair.getKey())
                                && Text.isStorable(pair.getValue()))) {
            faults.add(at + ".map", "A map goes from texts to texts, without characters that can't be stored.");
        }
    }

    /** A value as its map has it, or as it is. */
    static String mapped(@Nullable Map<String, String> map, String value) {
        return map == null ? value : map.getOrDefault(value, value);
    }
}
