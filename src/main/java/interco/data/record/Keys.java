package interco.data.record;

import static java.util.Objects.requireNonNull;

import interco.base.Text;
import interco.data.table.PlainKey;
import interco.data.table.Reference;
import interco.data.table.Table;
import interco.data.table.Values;
import interco.db.ArrayArgument;
import interco.db.Tx;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds stored keys by any spelling that has the same {@link PlainKey}. */
public final class Keys {
    private Keys() {}

    /**
     * For those of the keys that no record has exactly, the stored keys that are the same but for their spelling. Several are
     * twins, between which only a person can choose.
     */
    public static Map<String, List<String>> storedSpellings(Tx tx, Table table, Collection<String> keys) {
        Map<String, List<String>> byPlain =
                keys.stream().filter(Text::isStorable).distinct().collect(Collectors.groupingBy(PlainKey::of));
        if (byPlain.isEmpty()) {
            return Map.of();
        }
        List<DataRecord> alike = new ArrayList<>(
                RecordLookup.PLAIN_KEY.among(tx, table, ArrayArgument.ofTexts(byPlain.keySet(), key -> key)));
        Set<String> wanted = new HashSet<>();
        alike.forEach(record -> wanted.add(PlainKey.of(record.liveKey())));
        byPlain.forEach((plain, given) -> {
            if (!given.equals(List.of(plain))) {
                wanted.add(plain);
            }
        });
        alike.addAll(Records.byKeys(tx, table, wanted).values());
        Map<String, List<String>> spellings = new HashMap<>();
        alike.stream()
                .filter(DataRecord::isActive)
                .map(DataRecord::liveKey)
                .sorted()
                .collect(Collectors.groupingBy(PlainKey::of))
                .forEach((plain, stored) -> byPlain.getOrDefault(plain, List.of()).stream()
                        .filter(given -> !stored.contains(given))
                        .forEach(given -> spellings.put(given, stored)));
        return spellings;
    }

    /** Completes "... is held: ", or "Row 5: ". */
    public static String describeTwins(String key, List<String> twins) {
        return "the key %s could be any of %d stored ones that look the same. Rename or delete all but one of those"
                .formatted(Text.quote(Table.showKey(key)), twins.size());
    }

    /** Spells each record's references as the keys that they mean are stored. The maps are by slot, and are changed in place. */
    public static void respellReferences(
            Tx tx, List<Reference> references, List<Map<Integer, @Nullable String>> records) {
        for (Reference reference : references) {
            Map<String, List<Map<Integer, @Nullable String>>> byKey = new HashMap<>();
            for (Map<Integer, @Nullable String> values : records) {
                String key = values.get(reference.field().slot()) == null
                        ? null
                        : reference.keyIn(Values.EMPTY.with(values));
                if (key != null) {
                    byKey.computeIfAbsent(key, unseen -> new ArrayList<>()).add(values);
                }
            }
            storedSpellings(tx, reference.to(), byKey.keySet()).forEach((key, stored) -> {
                if (stored.size() == 1) {
                    requireNonNull(byKey.get(key))
                            .forEach(values -> values.putAll(reference.pointingAt(stored.get(0))));
                }
            });
        }
    }
}
