package interco.backup;

import java.util.Map;
import java.util.List;
import java.time.Instant;
import static java.util.stream.Collectors.joining;
/**
 * What a backup holds. The file is a ZIP: this as JSON, each table's rows in the text format of {@code COPY}, and maybe the key.
 *
 * @param schema the last migration of the database that it was made from
 * @param tables each after those that it refers to
 * @param sequences the last value of each one that has been used
 */
record Manifest(int format, int schema, Instant madeAt, List<Table> tables, Map<String, Long> sequences) {
static final int FORMAT = 1;
static final String ENTRY = "manifest.json";
static final String KEY_ENTRY = "secret.key";

/** An isolated table is under row-level security. */
record Table(String name, List<String> columns, boolean isolated) {
String entry() { return "tables/" + name; }

String columnList() { return columns.stream().map(Manifest::quote).collect(joining(", ")); }
}

static String quote(String name) { return '"' + name.replace("\"", "\"\"") + '"'; }
}
