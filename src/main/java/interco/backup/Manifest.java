package interco.backup;

import interco.db.StoredTable;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/**
 * What a backup holds. The file is a ZIP: this as JSON, each table's rows in the text format of {@code COPY}, and maybe the key.
 *
 * @param schema the last migration of the database that it was made from
 * @param tables each after those that it refers to
 * @param sequences the last value of each one that has been used
 */
record Manifest(int format, int schema, Instant madeAt, List<StoredTable> tables, Map<String, Long> sequences) {
    static final int FORMAT = 1;
    static final String ENTRY = "manifest.json";
    static final String KEY_ENTRY = "secret.key";

    static String entryOf(StoredTable table) {
        return "tables/" + table.name();
    }
}
