package interco.builtin.sql;

import interco.broker.spi.EntityShape;
import interco.broker.spi.Property;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The tables and views that a user can see. Every name in a statement comes from here. */
record SqlCatalog(Dialect dialect, java.sql.Connection connection) {
    private static final String[] KINDS = {"TABLE", "PARTITIONED TABLE", "FOREIGN TABLE", "VIEW", "MATERIALIZED VIEW"};
    private static final Set<String> OWN_SCHEMAS = Set.of("sys", "INFORMATION_SCHEMA");
    private static final int MOST_TABLES = 200_000;

    private record Listed(String shown, @Nullable String schema, String name, String kind) {}

    /** A table outside the user's usual schema is known as {@code schema.table}. */
    private List<Listed> tables() throws SQLException {
        List<Listed> tables = new ArrayList<>();
        String usual = dialect == Dialect.MARIADB ? null : connection.getSchema();
        try (ResultSet rows = connection.getMetaData().getTables(connection.getCatalog(), null, "%", KINDS)) {
            while (rows.next() && tables.size() < MOST_TABLES) {
                String schema = rows.getString("TABLE_SCHEM");
                String name = rows.getString("TABLE_NAME");
                if (schema == null || !OWN_SCHEMAS.contains(schema)) {
                    tables.add(new Listed(
                            schema == null || schema.equals(usual) ? name : schema + "." + name,
                            schema,
                            name,
                            rows.getString("TABLE_TYPE")));
                }
            }
        }
        return tables;
    }

    /** Keys are left out where there are too many tables to ask for each. */
    List<EntityShape> entities(int mostWithKeys) throws SQLException {
        List<Listed> tables = tables();
        List<EntityShape> entities = new ArrayList<>();
        for (Listed table : tables) {
            entities.add(shape(table, tables.size() <= mostWithKeys ? key(table) : List.of(), List.of()));
        }
        return entities;
    }

    List<EntityShape> describe(Collection<String> names) throws SQLException {
        List<EntityShape> entities = new ArrayList<>();
        for (Listed table : tables()) {
            if (names.contains(table.shown) || names.contains(table.schema + "." + table.name)) {
                Listed named = new Listed(
                        names.contains(table.shown) ? table.shown : table.schema + "." + table.name,
                        table.schema,
                        table.name,
                        table.kind);
                List<Property> columns = columns(table);
                List<String> key = key(table);
                entities.add(shape(
                        named,
                        columns.stream().map(Property::name).toList().containsAll(key) ? key : List.of(),
                        columns));
            }
        }
        return entities;
    }

    private EntityShape shape(Listed table, List<String> key, List<Property> columns) {
        return new EntityShape(
                table.shown,
                table.shown,
                (table.schema == null ? "" : dialect.quote(table.schema) + ".") + dialect.quote(table.name),
                key,
                key,
                !table.kind.equals("MATERIALIZED VIEW"),
                columns,
                columns.stream()
                        .filter(SqlValues::isRowVersion)
                        .map(Property::name)
                        .findFirst()
                        .orElse(null),
                columns.stream()
                        .filter(column -> column.name().equalsIgnoreCase("blocked")
                                && column.type().equals("boolean"))
                        .map(column -> new EntityShape.Blocking(column.name(), "true"))
                        .findFirst()
                        .orElse(null),
                null);
    }

    private List<String> key(Listed table) throws SQLException {
        Map<Integer, String> columns = new TreeMap<>();
        try (ResultSet rows =
                connection.getMetaData().getPrimaryKeys(connection.getCatalog(), table.schema, table.name)) {
            while (rows.next()) {
                columns.put(rows.getInt("KEY_SEQ"), rows.getString("COLUMN_NAME"));
            }
        }
        return List.copyOf(columns.values());
    }

    private List<Property> columns(Listed table) throws SQLException {
        DatabaseMetaData catalog = connection.getMetaData();
        String escape = catalog.getSearchStringEscape();
        UnaryOperator<String> exactly = name ->
                name.replace(escape, escape + escape).replace("_", escape + "_").replace("%", escape + "%");
        List<Property> columns = new ArrayList<>();
        try (ResultSet rows = catalog.getColumns(
                connection.getCatalog(),
                table.schema == null ? null : exactly.apply(table.schema),
                exactly.apply(table.name),
                "%")) {
            while (rows.next()) {
                if (rows.getString("TABLE_NAME").equals(table.name)) {
                    SqlValues.property(dialect, rows).ifPresent(columns::add);
                }
            }
        }
        return columns;
    }
}
