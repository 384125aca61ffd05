package interco.db;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import interco.base.Json;
import interco.base.Text;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.mapper.ColumnMapper;
import org.jdbi.v3.core.mapper.ColumnMapperFactory;
import org.jdbi.v3.core.mapper.RowMapperFactory;
import org.jdbi.v3.core.statement.SqlStatements;
import org.jdbi.v3.core.statement.StatementExceptions;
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

    private Columns() {}

    static Jdbi configure(Jdbi jdbi) {
        jdbi.installPlugin(PostgresPlugin.noUnqualifiedHstoreBindings());
        jdbi.getConfig(SqlStatements.class).setUnusedBindingAllowed(true);
        // The default puts a statement's arguments, which are users' data and secrets, into its exception.
        jdbi.getConfig(StatementExceptions.class).setMessageRendering(StatementExceptions.MessageRendering.NONE);
        // Jdbi forgets after each statement which mapper it has found.
        Map<Class<?>, RecordMapper> known = new ConcurrentHashMap<>();
        RowMapperFactory records = (type, config) ->
                type instanceof Class<?> c && c.isRecord() && !c.isAnnotationPresent(Json.Stored.class)
                        ? Optional.of(known.computeIfAbsent(c, unknown -> new RecordMapper(c, config)))
                        : Optional.empty();
        ColumnMapperFactory columns =
                (type, config) -> type instanceof Class<?> c ? Optional.ofNullable(mapper(c)) : Optional.empty();
        return jdbi.registerRowMapper(records).registerColumnMapper(columns).registerArgument(new Arguments());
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
