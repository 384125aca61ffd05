package interco.data;

import static java.util.Objects.requireNonNull;

import interco.base.Text;
import interco.db.ArrayArgument;
import interco.db.Tx;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * When two keys are the same one: where they differ only in what nobody can see. That is padding, the width of a space,
 * invisible marks, and how accents are composed. A key is stored as it was written; its plain form only finds it.
 */
public final class Keys {
    // The migration that fills the column plain_key has the same three patterns.
    private static final Pattern INVISIBLE = Pattern.compile(
            "[\\u00ad\\u034f\\u061c\\u180e\\u200b-\\u200f\\u202a-\\u202e\\u2060-\\u2064\\u2066-\\u2069\\ufeff]");
    private static final Pattern SPACE =
            Pattern.compile("[\\t-\\r\\u00a0\\u1680\\u2000-\\u200a\\u2028\\u2029\\u202f\\u205f\\u3000]");
    private static final Pattern PADDING = Pattern.compile("^ +| +\\z| *(\\x1f) *");

    private Keys() {}

    public static String plain(String key) {
        if (Text.isWithin(key, '!', '~')) {
            return key;
        }
        String visible = SPACE.matcher(INVISIBLE.matcher(key).replaceAll("")).replaceAll(" ");
        return Normalizer.normalize(PADDING.matcher(visible).replaceAll("$1"), Normalizer.Form.NFC);
    }

    /** As the column {@code plain_key} has it. */
    static @Nullable String plainIfOther(@Nullable String key) {
        String plain = key == null ? null : plain(key);
        return Objects.equals(plain, key) ? null : plain;
    }

    /**
     * For those of the keys that no record has exactly, the stored keys that are the same but for their spelling. Several are
     * twins, between which only a person can choose.
     */
    public static Map<String, List<String>> storedSpellings(Tx tx, Table table, Collection<String> keys) {
        Map<String, List<String>> byPlain =
                keys.stream().filter(Text::isStorable).distinct().collect(Collectors.groupingBy(Keys::plain));
        if (byPlain.isEmpty()) {
            return Map.of();
        }
        List<DataRecord> alike = new ArrayList<>(
                RecordLookup.PLAIN_KEY.among(tx, table, ArrayArgument.ofTexts(byPlain.keySet(), key -> key)));
        Set<String> wanted = new HashSet<>();
        alike.forEach(record -> wanted.add(plain(record.liveKey())));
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
                .collect(Collectors.groupingBy(Keys::plain))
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
