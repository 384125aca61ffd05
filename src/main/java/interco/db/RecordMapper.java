package interco.db;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.RecordComponent;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jdbi.v3.core.config.ConfigRegistry;
import org.jdbi.v3.core.mapper.ColumnMapper;
import org.jdbi.v3.core.mapper.ColumnMappers;
import org.jdbi.v3.core.mapper.RowMapper;
import org.jdbi.v3.core.statement.StatementContext;
import org.jspecify.annotations.Nullable;

/**
 * Makes a record of a row, matching {@code snake_case} columns to its components. Jdbi's own mapper reflects on the
 * class anew for every statement, which costs more than a small query does.
 */
final class RecordMapper implements RowMapper<Object> {
    private final Constructor<?> constructor;
    private final List<String> names;
    private final List<ColumnMapper<?>> mappers;
    private final Map<List<String>, int[]> columnsByLabels = new ConcurrentHashMap<>();

    RecordMapper(Class<?> type, ConfigRegistry config) {
        List<RecordComponent> components = Arrays.asList(type.getRecordComponents());
        try {
            constructor = type.getDeclaredConstructor(
                    components.stream().map(RecordComponent::getType).toArray(Class<?>[]::new));
        } catch (NoSuchMethodException e) {
            throw new IllegalStateException(e);
        }
        constructor.setAccessible(true);
        names = components.stream().map(part -> plain(part.getName())).toList();
        mappers = components.stream()
                .<ColumnMapper<?>>map(part -> config.get(ColumnMappers.class)
                        .findFor(part.getGenericType())
                        .orElseThrow(() -> new IllegalStateException("No column maps to " + part + " of " + type)))
                .toList();
    }

    @Override
    public Object map(ResultSet row, StatementContext context) throws SQLException {
        return specialize(row, context).map(row, context);
    }

    @Override
    public RowMapper<Object> specialize(ResultSet rows, StatementContext unused) throws SQLException {
        ResultSetMetaData result = rows.getMetaData();
        String[] labels = new String[result.getColumnCount()];
        for (int i = 0; i < labels.length; i++) {
            labels[i] = result.getColumnLabel(i + 1);
        }
        int[] columns = columnsByLabels.computeIfAbsent(Arrays.asList(labels), this::columns);
        return (row, context) -> {
            @Nullable Object[] values = new Object[columns.length];
            for (int i = 0; i < columns.length; i++) {
                values[i] = mappers.get(i).map(row, columns[i], context);
            }
            return create(values);
        };
    }

    private int[] columns(List<String> labels) {
        Map<String, Integer> found = new HashMap<>();
        for (int column = labels.size(); column > 0; column--) {
            found.put(plain(labels.get(column - 1)), column);
        }
        int[] columns = new int[names.size()];
        for (int i = 0; i < columns.length; i++) {
            Integer column = found.get(names.get(i));
            if (column == null) {
                throw new IllegalStateException("No column for " + names.get(i) + " of " + constructor.getName());
            }
            columns[i] = column;
        }
        return columns;
    }

    private Object create(@Nullable Object[] values) {
        try {
            return constructor.newInstance(values);
        } catch (InvocationTargetException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static String plain(String name) {
        return name.replace("_", "").toLowerCase(Locale.ROOT);
    }
}
