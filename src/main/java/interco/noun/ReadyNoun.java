package interco.noun;

import interco.data.table.Field;
import interco.data.table.Table;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where an Infor noun has a record's key, name and status, below the noun.
 *
 * @param id the element that bears the variationID
 */
public record ReadyNoun(String document, String id, String key, String name, String status) {
    public static final List<ReadyNoun> ALL = List.of(
            new ReadyNoun(
                    "Sync.ItemMaster",
                    "ItemMasterHeader/ItemID/ID",
                    "ItemMasterHeader/ItemID/ID",
                    "ItemMasterHeader/Description",
                    "ItemMasterHeader/ItemStatus/Code"),
            new ReadyNoun("Sync.CustomerPartyMaster", "PartyIDs/ID", "PartyIDs/ID", "Name", "Status/Code"),
            new ReadyNoun("Sync.SupplierPartyMaster", "PartyIDs/ID", "PartyIDs/ID", "Name", "Status/Code"),
            new ReadyNoun(
                    "Sync.ChartOfAccounts",
                    "IDs/ID",
                    "BaseChartOfAccounts/GLNominalAccount",
                    "BaseChartOfAccounts/Description",
                    "Status/Code"));

    private static Optional<ReadyNoun> of(@Nullable String document) {
        return ALL.stream().filter(noun -> noun.document.equals(document)).findFirst();
    }

    /** For any document: nothing where it has no ready mapping. */
    public static List<FeedSpec.FieldPath> feeding(@Nullable String document, Table table) {
        return of(document).stream()
                .flatMap(noun -> noun.paths(table))
                .map(path -> new FeedSpec.FieldPath(path.getKey().code(), path.getValue(), null))
                .toList();
    }

    /** As {@link #feeding}. */
    public static List<AnnounceSpec.FieldPath> announcing(@Nullable String document, Table table) {
        return of(document).stream()
                .flatMap(noun -> Stream.concat(Stream.of(Map.entry(keyOf(table), noun.id)), noun.paths(table))
                        .distinct())
                .map(path -> new AnnounceSpec.FieldPath(path.getKey().code(), path.getValue(), null))
                .toList();
    }

    private Stream<Map.Entry<Field, String>> paths(Table table) {
        Optional<Field> state =
                table.field("status").filter(field -> field.type().isText() && !table.isKey(field));
        return Stream.of(
                        Optional.of(Map.entry(keyOf(table), key)),
                        table.keyFields().stream()
                                .filter(field -> isEntity(field) && !field.equals(keyOf(table)))
                                .findFirst()
                                .map(field -> Map.entry(field, id + "/@accountingEntity")),
                        table.caption()
                                .filter(field -> !field.code().equals("status"))
                                .map(field -> Map.entry(field, name)),
                        state.map(field -> Map.entry(field, status)))
                .flatMap(Optional::stream);
    }

    private static Field keyOf(Table table) {
        return table.keyFields().stream()
                .filter(field -> !isEntity(field))
                .reduce((first, last) -> last)
                .orElse(table.keyFields().get(0));
    }

    private static boolean isEntity(Field field) {
        return field.code().matches("(?i).*(entity|company).*");
    }
}
