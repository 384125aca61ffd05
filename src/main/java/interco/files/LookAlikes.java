package interco.files;

import interco.data.table.Table;
import interco.db.Tx;
import interco.doubt.Resemblance;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the stored record that each new key may be a damaged form of. It notes the new keys, and then reads the table's keys once,
 * so an import that creates nothing costs nothing. Rows go by their place among the sheet's records, from 1.
 */
final class LookAlikes {
    private static final int FETCHED = 10_000;

    private record Stored(UUID id, String key) {}

    private final Table table;
    private final boolean anyStored;
    private final int places;
    private final Resemblance resemblance = new Resemblance();
    private final BitSet found = new BitSet();
    private final BitSet several = new BitSet();
    private final KeyIndex gone = new KeyIndex(0);
    private List<String> above = List.of();
    private @Nullable KeyIndex fresh;
    private boolean searched;

    /** Two numbers for each place. Objects would take five times the memory, where a spreadsheet has damaged every key. */
    private long[] ids = {};

    LookAlikes(Table table, long records, int rows) {
        this.table = table;
        anyStored = records > 0;
        places = rows + 2;
    }

    /** Is given each row's key in turn. A report leaves a part blank where it is that of the row above. */
    void add(String key, int place, boolean suspect) {
        if (!anyStored || searched) {
            return;
        }
        String filled = table.keyFields().size() == 1 ? key : filledDown(key);
        if (suspect) {
            KeyIndex index = fresh == null ? new KeyIndex(0) : fresh;
            fresh = index;
            Stream.of(key, filled)
                    .distinct()
                    .flatMap(one -> resemblance.printsOfNew(one).stream())
                    .forEach(print -> index.claim(print, place));
        }
    }

    private String filledDown(String key) {
        List<String> parts = new ArrayList<>(Table.keyParts(key));
        for (int i = 0; i < above.size() && parts.get(i).isEmpty(); i++) {
            parts.set(i, above.get(i));
        }
        above = parts;
        return Table.key(parts);
    }

    /** A key that the file itself marks as gone is none that it has damaged. */
    void addGone(String key, int place) {
        gone.claim(key, place);
    }

    /** Tells whether it has found any. A stored key that the file has too is told apart from the new one on purpose. */
    boolean search(Tx tx, KeyIndex inFile) {
        KeyIndex index = fresh;
        fresh = null;
        searched = true;
        if (index == null) {
            return false;
        }
        tx.query(
                        "select id, key from record where company_id = :company and table_id = :table and key is not null and status = 'a'")
                .bind("table", table.id())
                .setFetchSize(FETCHED)
                .mapTo(Stored.class)
                .filter(stored -> inFile.rowOf(stored.key) == 0 && gone.rowOf(stored.key) == 0)
                .forEach(stored -> resemblance.printsOfStored(stored.key).stream()
                        .map(index::rowOf)
                        .filter(place -> place > 0)
                        .distinct()
                        .forEach(place -> note(place, stored.id)));
        return !found.isEmpty();
    }

    private void note(int place, UUID id) {
        if (found.get(place)) {
            several.set(place);
            return;
        }
        found.set(place);
        ids = ids.length == 0 ? new long[2 * places] : ids;
        ids[2 * place] = id.getMostSignificantBits();
        ids[2 * place + 1] = id.getLeastSignificantBits();
    }

    Optional<UUID> of(int place) {
        return found.get(place) ? Optional.of(new UUID(ids[2 * place], ids[2 * place + 1])) : Optional.empty();
    }

    boolean hasSeveral(int place) {
        return several.get(place);
    }
}
