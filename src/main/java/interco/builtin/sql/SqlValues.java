package interco.builtin.sql;

import interco.broker.spi.Property;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Columns' values as texts, and back. A property's own type is a list of words that say how. A time without a zone is taken as UTC. */
final class SqlValues {
    private static final String PADDED = " padded";
    private static final String ZONED = " zoned";
    private static final String ROW_VERSION = " rowversion";
    private static final String LONG_SCALE = " long-scale";
    private static final String NOT_NULL = " not-null";
    private static final String DEFAULT = " default";

    /** SQL Server's earliest date, which NAV and Business Central use for none. */
    private static final String EARLIEST = " 1753";

    private static final LocalDate EARLIEST_DATE = LocalDate.of(1753, 1, 1);

    /** More places than this say nothing of the value: NAV keeps every decimal with twenty. */
    private static final int LONGEST_SCALE = 10;

    private static final int LARGEST_EXPONENT = 100;
    private static final int SQL_SERVERS_ZONED_TIME = -155;

    private SqlValues() {}

    /** From a row of the catalogue. Nothing for binary data. */
    static Optional<Property> property(Dialect dialect, ResultSet column) throws SQLException {
        int sqlType = column.getInt("DATA_TYPE");
        String typeName = column.getString("TYPE_NAME").toLowerCase(Locale.ROOT);
        boolean rowVersion = dialect == Dialect.SQLSERVER && typeName.equals("timestamp");
        String type = rowVersion
                ? "integer"
                : switch (sqlType) {
                    case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT -> "integer";
                    case Types.NUMERIC, Types.DECIMAL, Types.REAL, Types.FLOAT, Types.DOUBLE ->
                        dialect == Dialect.POSTGRESQL && typeName.equals("money") ? "text" : "decimal";
                    case Types.BIT, Types.BOOLEAN -> "boolean";
                    case Types.DATE -> "date";
                    case Types.TIMESTAMP, Types.TIMESTAMP_WITH_TIMEZONE, SQL_SERVERS_ZONED_TIME -> "datetime";
                    case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> null;
                    default -> "text";
                };
        if (type == null) {
            return Optional.empty();
        }
        boolean characters =
                Set.of(Types.CHAR, Types.NCHAR, Types.VARCHAR, Types.NVARCHAR).contains(sqlType)
                        && typeName.contains("char");
        boolean notNull = column.getInt("NULLABLE") == DatabaseMetaData.columnNoNulls;
        boolean counted = "YES".equals(column.getString("IS_AUTOINCREMENT"));
        String fallback = column.getString("COLUMN_DEF");
        String own = "sql" + (sqlType == Types.CHAR || sqlType == Types.NCHAR ? PADDED : "")
                + (typeName.matches("timestamptz|datetimeoffset") ? ZONED : "")
                + (rowVersion ? ROW_VERSION : "")
                + (type.equals("decimal") && column.getInt("DECIMAL_DIGITS") > LONGEST_SCALE ? LONG_SCALE : "")
                + (notNull ? NOT_NULL : "")
                + (counted || (fallback != null && !fallback.equals("NULL")) ? DEFAULT : "")
                + (dialect == Dialect.SQLSERVER && type.startsWith("date") ? EARLIEST : "");
        int size = column.getInt("COLUMN_SIZE");
        return Optional.of(new Property(
                column.getString("COLUMN_NAME"),
                type,
                own,
                characters && size > 0 && size < Integer.MAX_VALUE / 2 ? size : null,
                List.of(),
                !notNull ? null : type.equals("boolean") ? "false" : type.matches("integer|decimal") ? "0" : null,
                !rowVersion && !"YES".equals(column.getString("IS_GENERATEDCOLUMN")),
                type.equals("text") && (dialect != Dialect.POSTGRESQL || typeName.matches("uuid|citext")),
                typeName.matches("uuid|uniqueidentifier")));
    }

    private static boolean is(Property column, String word) {
        return column.ownType().contains(word);
    }

    static boolean isRowVersion(Property column) {
        return is(column, ROW_VERSION);
    }

    static boolean hasDefault(Property column) {
        return is(column, DEFAULT);
    }

    static @Nullable String read(ResultSet row, int index, Property column) throws SQLException {
        String text = switch (column.type()) {
            case "integer" ->
                isRowVersion(column) ? new BigInteger(1, row.getBytes(index)).toString() : row.getString(index);
            case "decimal" -> decimal(column, row.getString(index));
            case "boolean" -> Boolean.toString(row.getBoolean(index));
            case "date" -> Objects.toString(row.getObject(index, LocalDate.class), null);
            case "datetime" ->
                time(
                        is(column, ZONED)
                                ? row.getObject(index, OffsetDateTime.class)
                                : utc(row.getObject(index, LocalDateTime.class)));
            default -> row.getString(index);
        };
        if (text == null || row.wasNull() || (is(column, EARLIEST) && text.startsWith(EARLIEST_DATE.toString()))) {
            return null;
        }
        String bare = is(column, PADDED) ? text.stripTrailing() : text;
        return bare.isEmpty() ? null : bare;
    }

    /** What is no number, as NaN is, stays as it is spelled, and holds its record. */
    private static @Nullable String decimal(Property column, @Nullable String text) {
        if (text == null || !text.matches("-?[\\d.]+([eE][+-]?\\d{1,4})?")) {
            return text;
        }
        BigDecimal number = new BigDecimal(text);
        return Math.abs(number.scale()) > LARGEST_EXPONENT
                ? text
                : (is(column, LONG_SCALE) ? number.stripTrailingZeros() : number).toPlainString();
    }

    private static @Nullable OffsetDateTime utc(@Nullable LocalDateTime time) {
        return time == null ? null : time.atOffset(ZoneOffset.UTC);
    }

    private static @Nullable String time(@Nullable OffsetDateTime time) {
        return time == null ? null : DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(time);
    }

    /** Null is the column's blank. */
    static void bind(PreparedStatement statement, int index, Property column, @Nullable String given)
            throws SQLException {
        String value = given != null || !is(column, NOT_NULL)
                ? given
                : column.type().equals("text")
                        ? ""
                        : is(column, EARLIEST)
                                ? EARLIEST_DATE + (column.type().equals("date") ? "" : "T00:00:00Z")
                                : column.blank();
        if (value == null) {
            statement.setNull(
                    index,
                    switch (column.type()) {
                        case "integer" -> Types.BIGINT;
                        case "decimal" -> Types.NUMERIC;
                        case "boolean" -> Types.BOOLEAN;
                        default -> Types.VARCHAR;
                    });
            return;
        }
        statement.setObject(
                index,
                switch (column.type()) {
                    case "integer" ->
                        isRowVersion(column)
                                ? ByteBuffer.allocate(Long.BYTES)
                                        .putLong(Math.max(0, Long.parseLong(value)))
                                        .array()
                                : (Object) Long.valueOf(value);
                    case "decimal" -> new BigDecimal(value);
                    case "boolean" -> Boolean.valueOf(value);
                    case "date" -> LocalDate.parse(value);
                    case "datetime" ->
                        is(column, ZONED)
                                ? OffsetDateTime.parse(value)
                                : OffsetDateTime.parse(value)
                                        .withOffsetSameInstant(ZoneOffset.UTC)
                                        .toLocalDateTime();
                    default -> value;
                });
    }
}
