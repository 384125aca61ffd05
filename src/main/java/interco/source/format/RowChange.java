package interco.source.format;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import interco.base.Text;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What Debezium says of a row, beside its values.
 *
 * @param op c, r, u, d or t; empty for a flattened row that doesn't say
 * @param before the row as it was, as far as the database tells
 * @param source where in the database's log the change stands
 */
public record RowChange(String op, JsonNode before, JsonNode source) {
    private static final Pattern POSITION = Pattern.compile(
            "/source(/(lsn|sequence|commit_lsn|change_lsn|pos|file))?|/__(source_)?(lsn|commit_lsn|change_lsn|pos|file)");
    private static final Pattern BINLOG = Pattern.compile("(.{0,200}?)\\.?(\\d{1,18})");

    /** With its database and schema, where those are given. */
    public Optional<String> table() {
        return Optional.of(Stream.of("db", "schema", "table")
                        .map(part -> source.path(part).asText(""))
                        .filter(part -> !part.isEmpty())
                        .collect(joining(".")))
                .filter(name -> source.hasNonNull("table"))
                .map(name -> Text.shortened(name, SourceSpec.LONGEST_NAME));
    }

    /** Whether two names can be one table's: either may leave out the database or the schema. */
    public static boolean isSameTable(String one, String other) {
        return one.equals(other) || one.endsWith("." + other) || other.endsWith("." + one);
    }

    /** A pointer to any part of a position stands for all of it, since no part orders the changes by itself. */
    public static boolean isPosition(String pointer) {
        return POSITION.matcher(pointer).matches();
    }

    /** As the connectors compare it: PostgreSQL's LSN; SQL Server's commit LSN and change LSN; MySQL's file, position and row, on one server. */
    public Optional<String> position() {
        Matcher binlog = BINLOG.matcher(source.path("file").asText(""));
        if (binlog.matches()) {
            return Optional.of(Version.position(
                    binlog.group(1) + source.path("server_id").asText(""),
                    List.of(
                            Long.parseLong(binlog.group(2)),
                            source.path("pos").asLong(),
                            source.path("row").asLong())));
        }
        if (source.hasNonNull("commit_lsn")) {
            return Optional.of(Version.position(
                    "",
                    Stream.of(
                                    Version.lsn(source.path("commit_lsn").asText()),
                                    Version.lsn(source.path("change_lsn").asText("")),
                                    List.of(source.path("event_serial_no").asLong()))
                            .flatMap(List::stream)
                            .toList()));
        }
        return Version.spell(source.path("lsn").asText(""));
    }

    public boolean isSnapshot() {
        return op.equals("r") || source.path("snapshot").asText("").matches("true|first.*|last.*|incremental");
    }

    /** PostgreSQL by default tells only its own key of a row as it was. */
    public boolean tellsWholeRows() {
        return source.path("connector").asText("").matches("mysql|mariadb|sqlserver");
    }

    /** Where the database tells nothing of a column, Debezium puts its default, which may be another row's key. */
    RowChange withoutDefaults(Map<String, JsonNode> columns) {
        if (tellsWholeRows() || columns.isEmpty() || !(before instanceof ObjectNode row)) {
            return this;
        }
        ObjectNode told = row.deepCopy();
        columns.forEach((name, column) -> {
            if (column.path("default").isTextual() && column.get("default").equals(row.get(name))) {
                told.put(name, "");
            }
        });
        return new RowChange(op, told, source);
    }
}
