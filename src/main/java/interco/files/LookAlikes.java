package interco.files;

import interco.base.Text;
import interco.data.Table;
import interco.db.Tx;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Finds new keys that are stored ones but for what a spreadsheet or a typist changes. It notes the new keys, and then
 * reads the table's keys once, so an import that creates nothing costs nothing.
 */
final class LookAlikes {
    private static final int FETCHED = 10_000;

    private final Table table;
    private final long records;
    private final int rows;
    private @Nullable KeyIndex fresh;
    private long found;
    private int firstRow = Integer.MAX_VALUE;
    private String firstStored = "";

    LookAlikes(Table table, long records, int rows) {
        this.table = table;
        this.records = records;
        this.rows = rows;
    }

    void addNew(String key, int row) {
        if (records > 0) {
            fresh = fresh == null ? new KeyIndex(rows) : fresh;
            fresh.claim(fold(key), row);
        }
    }

    /** A stored key that the file has too is told apart from the new one on purpose. */
    void search(Tx tx, KeyIndex inFile) {
        KeyIndex index = fresh;
        if (index == null) {
            return;
        }
        fresh = null;
        tx.query("select key from record where company_id = :company and table_id = :table and key is not null")
                .bind("table", table.id())
                .setFetchSize(FETCHED)
                .mapTo(String.class)
                .forEach(stored -> {
                    int row = index.rowOf(fold(stored));
                    if (row > 0 && inFile.rowOf(stored) == 0) {
                        found++;
                        firstStored = row < firstRow ? stored : firstStored;
                        firstRow = Math.min(row, firstRow);
                    }
                });
    }

    Optional<String> warning() {
        return found == 0
                ? Optional.empty()
                : Optional.of(
                        "The key in row %d differs from the stored %s only in zeros, case or spaces, and is taken as another record%s."
                                .formatted(
                                        firstRow,
                                        Text.quote(Table.showKey(firstStored)),
                                        found == 1 ? "" : ". The same goes for " + Text.count(found - 1, "more key")));
    }

    /** Without case and spaces, and each part without leading zeros or decimals that are all zero. */
    private static String fold(String key) {
        StringBuilder folded = new StringBuilder(key.length());
        for (String part : Table.keyParts(key)) {
            int start = folded.length();
            int point = part.lastIndexOf('.');
            int end = point > 0 && part.chars().skip(point + 1L).allMatch(c -> c == '0') ? point : part.length();
            for (int i = 0; i < end; i++) {
                char c = part.charAt(i);
                if (!Character.isWhitespace(c) && !Character.isSpaceChar(c) && (c != '0' || folded.length() > start)) {
                    folded.append(Character.toLowerCase(c));
                }
            }
            folded.append('\n');
        }
        return folded.toString();
    }
}
