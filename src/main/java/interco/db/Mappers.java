package interco.db;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.mapper.RowMapper;
import org.jdbi.v3.core.statement.Query;
import org.jdbi.v3.core.statement.StatementContext;

/** Jdbi's mappers, for use outside its statements. Each is looked up once. */
final class Mappers {
    /** Of a statement that never ran. Mappers take only their settings from it. */
    final StatementContext context;

    private final Map<Class<?>, RowMapper<?>> known = new ConcurrentHashMap<>();

    Mappers(Jdbi jdbi) {
        context = jdbi.withHandle(handle -> {
            try (Query unused = handle.createQuery("")) {
                return unused.getContext();
            }
        });
    }

    @SuppressWarnings("unchecked") // Each is kept under its own type.
    <T> RowMapper<T> of(Class<T> type) {
        return (RowMapper<T>) known.computeIfAbsent(
                type, unknown -> context.findMapperFor(type).orElseThrow());
    }
}
