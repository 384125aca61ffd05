package interco.db;

import interco.base.Json;
import interco.base.Text;
import java.sql.Types;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.argument.AbstractArgumentFactory;
import org.jdbi.v3.core.argument.Argument;
import org.jdbi.v3.core.config.ConfigRegistry;
import org.jdbi.v3.core.mapper.ColumnMapper;
import org.jdbi.v3.core.mapper.ColumnMapperFactory;
import org.jdbi.v3.core.mapper.RowMapperFactory;
import org.jdbi.v3.core.statement.SqlStatements;
import org.jdbi.v3.core.statement.StatementExceptions;
import org.jdbi.v3.postgres.PostgresPlugin;
import org.jspecify.annotations.Nullable;

/** How Java types meet columns: a record is a row, an enum is its word, and a {@link Json.Stored} type is JSON. */
final class Columns {
    private Columns() {}

    static Jdbi configure(Jdbi jdbi) {
        jdbi.installPlugin(PostgresPlugin.noUnqualifiedHstoreBindings());
        jdbi.getConfig(SqlStatements.class).setUnusedBindingAllowed(true);
        // The default puts a statement's arguments, which are users' data and secrets, into its exception.
        jdbi.getConfig(StatementExceptions.class).setMessageRendering(StatementExceptions.MessageRendering.NONE);
        RowMapperFactory records = (type, config) ->
                type instanceof Class<?> c && c.isRecord() && !c.isAnnotationPresent(Json.Stored.class)
                        ? Optional.of(new RecordMapper(c, config))
                        : Optional.empty();
        ColumnMapperFactory columns =
                (type, config) -> type instanceof Class<?> c ? Optional.ofNullable(mapper(c)) : Optional.empty();
        return jdbi.registerRowMapper(records)
                .registerColumnMapper(columns)
                .registerArgument(new AbstractArgumentFactory<Enum<?>>(Types.VARCHAR) {
                    @Override
                    protected Argument build(Enum<?> value, ConfigRegistry config) {
                        return (position, statement, context) -> statement.setString(position, Text.word(value));
                    }
                });
    }

    private static @Nullable ColumnMapper<?> mapper(Class<?> type) {
        if (type.isEnum()) {
            Map<String, Object> constants = new HashMap<>();
            for (Object constant : type.getEnumConstants()) {
                constants.put(Text.word((Enum<?>) constant), constant);
            }
            return (row, column, context) -> constants.get(row.getString(column));
        }
        if (type.isAnnotationPresent(Json.Stored.class)) {
            return (row, column, context) -> {
                String json = row.getString(column);
                return json == null ? null : Json.read(json, type);
            };
        }
        return null;
    }
}
