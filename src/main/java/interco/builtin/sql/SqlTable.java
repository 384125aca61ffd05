package interco.builtin.sql;

import static java.util.stream.Collectors.joining;

import interco.broker.spi.EntityShape;
import interco.broker.spi.Property;
import interco.broker.spi.RecordSystem;
import interco.broker.spi.RemoteRecord;
import interco.broker.spi.Write;
import interco.broker.spi.Written;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The statements on one table. Every value is a bound parameter. */
final class SqlTable {
    /** SQL Server takes 2,100 parameters. */
    private static final int MOST_PARAMETERS = 1000;

    private static final int FETCH = 200;
    private static final int AT_ONCE = 1000;
    private static final int CHARACTERS_AT_ONCE = 2 * 1024 * 1024;
    private static final int MOST_FOUND = 50_000;

    /** Some SQL, and the values for its question marks. */
    private record Sql(String text, List<Property> columns, List<@Nullable String> values) {
        void bind(PreparedStatement statement) throws SQLException {
            for (int i = 0; i < columns.size(); i++) {
                SqlValues.bind(statement, i + 1, columns.get(i), values.get(i));
            }
        }
    }

    private final Dialect dialect;
    private final java.sql.Connection connection;
    private final RecordSystem.Selection selection;
    private final EntityShape entity;
    private final List<Property> id;

    SqlTable(Dialect dialect, java.sql.Connection connection, RecordSystem.Selection selection) {
        this.dialect = dialect;
        this.connection = connection;
        this.selection = selection;
        entity = selection.entity();
        id = entity.id().stream()
                .map(name -> entity.property(name).orElseThrow())
                .toList();
    }

    private String each(List<Property> columns, String suffix, String between) {
        return columns.stream()
                .map(column -> dialect.quote(column.name()) + suffix)
                .collect(joining(between));
    }

    void list(Predicate<List<RemoteRecord>> reader) throws SQLException {
        select(new Sql("1 = 1", List.of(), List.of()), false, reader);
    }

    void listAfter(Property cursor, String after, Predicate<List<RemoteRecord>> reader) throws SQLException {
        select(new Sql(each(List.of(cursor), " > ?", ""), List.of(cursor), List.of(after)), false, reader);
    }

    List<RemoteRecord> find(List<Property> by, List<List<@Nullable String>> values, boolean locking)
            throws SQLException {
        List<RemoteRecord> found = new ArrayList<>();
        int most = Math.max(1, MOST_PARAMETERS / by.size());
        for (int start = 0; start < values.size(); start += most) {
            select(
                    anyOf(by, values.subList(start, Math.min(values.size(), start + most))),
                    locking,
                    page -> found.addAll(page) && found.size() <= MOST_FOUND);
            if (found.size() > MOST_FOUND) {
                throw new SQLException(
                        "More than 50,000 of its rows share a few keys. Choose columns for the key that tell them apart.",
                        "42000");
            }
        }
        return found;
    }

    /** A blank part of a key may be stored as null or as the column's blank. */
    private Sql anyOf(List<Property> by, List<List<@Nullable String>> keys) {
        List<Property> columns = new ArrayList<>();
        List<@Nullable String> values = new ArrayList<>();
        if (by.size() == 1 && keys.stream().allMatch(key -> key.get(0) != null)) {
            keys.forEach(values::addAll);
            return new Sql(
                    each(by, " in (" + "?, ".repeat(keys.size() - 1) + "?)", ""),
                    Collections.nCopies(keys.size(), by.get(0)),
                    values);
        }
        StringJoiner any = new StringJoiner(" or ", "(", ")");
        for (List<@Nullable String> key : keys) {
            StringJoiner all = new StringJoiner(" and ", "(", ")");
            for (int i = 0; i < by.size(); i++) {
                Property column = by.get(i);
                boolean blank = key.get(i) == null;
                all.add((blank ? "(%1$s is null or %1$s = ?)" : "%1$s = ?").formatted(dialect.quote(column.name())));
                columns.add(column);
                values.add(blank && column.maxLength() != null ? "" : key.get(i));
            }
            any.add(all.toString());
        }
        return new Sql(any.toString(), columns, values);
    }

    private Sql narrowed(Sql condition) {
        List<Property> columns = new ArrayList<>(condition.columns);
        List<@Nullable String> values = new ArrayList<>(condition.values);
        StringBuilder text = new StringBuilder(condition.text);
        selection.only().forEach((column, value) -> {
            text.append(" and ").append(dialect.quote(column.name())).append(" = ?");
            columns.add(column);
            values.add(value);
        });
        return new Sql(text.toString(), columns, values);
    }

    private void select(Sql condition, boolean locking, Predicate<List<RemoteRecord>> reader) throws SQLException {
        Sql where = narrowed(condition);
        try (PreparedStatement statement = connection.prepareStatement(
                dialect.select(each(selection.properties(), "", ", "), entity.address(), where.text, locking))) {
            where.bind(statement);
            statement.setFetchSize(FETCH);
            try (ResultSet rows = statement.executeQuery()) {
                for (List<RemoteRecord> page = page(rows); !page.isEmpty() && reader.test(page); ) {
                    page = page(rows);
                }
            }
        }
    }

    private List<RemoteRecord> page(ResultSet rows) throws SQLException {
        List<RemoteRecord> page = new ArrayList<>();
        for (long characters = 0; page.size() < AT_ONCE && characters < CHARACTERS_AT_ONCE && rows.next(); ) {
            Map<String, @Nullable String> values = new HashMap<>();
            for (int i = 0; i < selection.properties().size(); i++) {
                Property column = selection.properties().get(i);
                String value = SqlValues.read(rows, i + 1, column);
                values.put(column.name(), value);
                characters += value == null ? 0 : value.length();
            }
            page.add(RemoteRecord.of(values));
        }
        return page;
    }

    private List<@Nullable String> idOf(RemoteRecord record) {
        List<@Nullable String> values = new ArrayList<>();
        id.forEach(column -> values.add(record.values().get(column.name())));
        return values;
    }

    private static @Nullable RemoteRecord seen(Write write) {
        return write instanceof Write.Change change
                ? change.seen()
                : write instanceof Write.Delete delete ? delete.seen() : null;
    }

    /** A row has no version tag, so it is locked and compared with what was seen. The caller commits. */
    List<Written> write(List<Write> writes) throws SQLException {
        Map<List<@Nullable String>, List<RemoteRecord>> present = find(
                        id,
                        writes.stream()
                                .map(SqlTable::seen)
                                .filter(Objects::nonNull)
                                .map(this::idOf)
                                .toList(),
                        true)
                .stream()
                .collect(Collectors.groupingBy(this::idOf));
        List<Written> written = new ArrayList<>();
        List<Sql> statements = new ArrayList<>();
        for (Write write : writes) {
            RemoteRecord seen = seen(write);
            if (seen == null || List.of(seen).equals(present.get(idOf(seen)))) {
                statements.add(statement(write));
                written.add(new Written.Done(null));
            } else {
                written.add(new Written.NotYet("The row keeps changing."));
            }
        }
        for (int start = 0, end = 0; start < statements.size(); start = end) {
            try (PreparedStatement batch = connection.prepareStatement(statements.get(start).text)) {
                for (; end < statements.size() && statements.get(end).text.equals(statements.get(start).text); end++) {
                    statements.get(end).bind(batch);
                    batch.addBatch();
                }
                batch.executeBatch();
            }
        }
        return written;
    }

    private Sql statement(Write write) {
        Map<String, @Nullable String> given = write instanceof Write.Create create
                ? create.values()
                : write instanceof Write.Change change ? change.values() : Map.of();
        List<Property> columns = new ArrayList<>();
        List<@Nullable String> values = new ArrayList<>();
        for (Property column : entity.properties()) {
            String value = given.get(column.name());
            if (given.containsKey(column.name())
                    && !(value == null && write instanceof Write.Create && SqlValues.hasDefault(column))) {
                columns.add(column);
                values.add(value);
            }
        }
        RemoteRecord seen = seen(write);
        if (seen == null) {
            return new Sql(
                    "insert into " + entity.address() + " (" + each(columns, "", ", ") + ") values ("
                            + "?, ".repeat(columns.size() - 1) + "?)",
                    columns,
                    values);
        }
        String action = write instanceof Write.Delete
                ? "delete from " + entity.address()
                : "update " + entity.address() + " set " + each(columns, " = ?", ", ");
        Sql row = narrowed(anyOf(id, List.of(idOf(seen))));
        columns.addAll(row.columns);
        values.addAll(row.values);
        return new Sql(action + " where " + row.text, columns, values);
    }
}
