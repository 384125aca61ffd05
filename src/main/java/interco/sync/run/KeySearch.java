package interco.sync.run;

import interco.broker.spi.Property;
import interco.data.table.Table;
import interco.sync.state.FieldLink;
import interco.sync.state.SyncMapping;
import interco.sync.state.Theirs;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds their records for some of our keys, as their system spells those. */
final class KeySearch {
    static final String SEVERAL = "several records there have its key";

    private KeySearch() {}

    /** By position. An exact key wins; one that differs in case or padding is the record of a key that no exact one has. */
    static Map<Integer, Theirs> find(Sides sides, List<List<@Nullable String>> keys) {
        if (keys.isEmpty()) {
            return Map.of();
        }
        SyncMapping mapping = sides.mapping();
        List<Property> properties =
                mapping.keyLinks.stream().map(FieldLink::property).toList();
        List<String> wanted =
                keys.stream().map(key -> SyncMapping.joined(properties, key)).toList();
        Set<String> exact = new HashSet<>(wanted);
        Map<String, Theirs> byKey = new HashMap<>();
        Map<String, Theirs> byFolded = new HashMap<>();
        for (Theirs theirs : sides.remote().byKeys(keys)) {
            String key = SyncMapping.joined(properties, mapping.keyOf(theirs));
            (exact.contains(key) ? byKey : byFolded)
                    .merge(exact.contains(key) ? key : folded(key), theirs, KeySearch::either);
        }
        Map<Integer, Theirs> found = new HashMap<>();
        for (int i = 0; i < wanted.size(); i++) {
            Theirs theirs = byKey.get(wanted.get(i));
            theirs = theirs != null || byFolded.isEmpty() ? theirs : byFolded.get(folded(wanted.get(i)));
            if (theirs != null) {
                found.put(i, theirs);
            }
        }
        return found;
    }

    /** A search may find one record twice, under two spellings. */
    static Theirs either(Theirs one, Theirs other) {
        return one.equals(other) ? one : one.withProblem(SEVERAL);
    }

    static String folded(String key) {
        return Table.key(Table.keyParts(key).stream().map(FieldLink::folded).toList());
    }

    static Map<String, Theirs> byIds(Sides sides, Collection<String> ids) {
        Map<String, Theirs> found = new HashMap<>();
        if (!ids.isEmpty()) {
            Set<String> wanted = new HashSet<>(ids);
            sides.remote().byIds(wanted).stream()
                    .filter(theirs -> wanted.contains(theirs.id()))
                    .forEach(theirs -> found.merge(theirs.id(), theirs, KeySearch::either));
        }
        return found;
    }
}
