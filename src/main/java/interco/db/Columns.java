package interco.db;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import interco.base.Json;
import interco.base.Text;
import java.lang.reflect.RecordComponent;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.argument.ArgumentFactory;
import org.jdbi.v3.core.argument.ObjectArgument;
import org.jdbi.v3.core.mapper.ColumnMapper;
import org.jdbi.v3.core.mapper.ColumnMapperFactory;
import org.jdbi.v3.core.mapper.RowMapper;
import org.jdbi.v3.core.mapper.RowMapperFactory;
import org.jdbi.v3.core.mapper.reflect.ConstructorMapper;
import org.jdbi.v3.core.mapper.reflect.ReflectionMapperUtil;
import org.jdbi.v3.core.statement.SqlStatements;
import org.jdbi.v3.core.statement.StatementContext;
import org.jdbi.v3.core.statement.StatementExceptions;
import org.jdbi.v3.core.statement.TemplateEngine;
import org.jdbi.v3.postgres.PostgresPlugin;
import org.jspecify.annotations.Nullable;

/** How Java types meet columns: a record is a row, an enum is its word, and a {@link Json.Stored} type is JSON. */
final class Columns {
    private record Stored(Class<?> type, String json) {}

    private static final int MOST_CHARACTERS_KEPT = 4_000_000;
    private static final Cache<Stored, Object> PARSED = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumWeight(MOST_CHARACTERS_KEPT)
            .<Stored, Object>weigher((stored, value) -> stored.json.length())
            .build();

    /** Jdbi fits a mapper to a result's columns anew for each statement, which took a tenth of the server's time. */
    private static final class Fitted<T> implements RowMapper<T> {
        private final RowMapper<T> mapper;
        private final Map<List<String>, RowMapper<T>> byColumns = new ConcurrentHashMap<>();

        Fitted(Class<T> type) {
            try {
                mapper = ConstructorMapper.of(type.getDeclaredConstructor(Stream.of(type.getRecordComponents())
                        .map(RecordComponent::getType)
                        .toArray(Class<?>[]::new)));
            } catch (NoSuchMethodException e) {
                throw new IllegalStateException(e);
            }
        }

        @Override
        public T map(ResultSet row, StatementContext context) throws SQLException {
            return specialize(row, context).map(row, context);
        }

        @Override
        public RowMapper<T> specialize(ResultSet rows, StatementContext context) throws SQLException {
            List<String> columns = ReflectionMapperUtil.getColumnNames(rows, UnaryOperator.identity());
            RowMapper<T> fitted = byColumns.get(columns);
            if (fitted == null) {
                fitted = mapper.specialize(rows, context);
                byColumns.put(columns, fitted);
            }
            return fitted;
        }
    }

    private Columns() {}

    static Jdbi configure(Jdbi jdbi) {
        jdbi.installPlugin(PostgresPlugin.noUnqualifiedHstoreBindings());
        jdbi.getConfig(SqlStatements.class).setUnusedBindingAllowed(true);
        // The default puts a statement's arguments, which are users' data and secrets, into its exception.
        jdbi.getConfig(StatementExceptions.class).setMessageRendering(StatementExceptions.MessageRendering.NONE);
        jdbi.getConfig(SqlStatements.class).setTemplateEngine(TemplateEngine.NOP);
        Map<Class<?>, RowMapper<?>> mappers = new ConcurrentHashMap<>();
        RowMapperFactory records = (type, config) ->
                type instanceof Class<?> c && c.isRecord() && !c.isAnnotationPresent(Json.Stored.class)
                        ? Optional.of(mappers.computeIfAbsent(c, unknown -> new Fitted<>(c)))
                        : Optional.empty();
        ArgumentFactory.Preparable words =
                (type, config) -> type instanceof Class<?> c && Enum.class.isAssignableFrom(c)
                        ? Optional.of(value ->
                                ObjectArgument.of(value == null ? null : Text.word((Enum<?>) value), Types.VARCHAR))
                        : Optional.empty();
        ColumnMapperFactory columns =
                (type, config) -> type instanceof Class<?> c ? Optional.ofNullable(mapper(c)) : Optional.empty();
        return jdbi.registerRowMapper(records).registerColumnMapper(columns).registerArgument(words);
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
                return json == null
                        ? null
                        : type.getAnnotation(Json.Stored.class).often()
                                ? PARSED.get(new Stored(type, json), stored -> Json.read(stored.json, stored.type))
                                : Json.read(json, type);
            };
        }
        return null;
    }
}
