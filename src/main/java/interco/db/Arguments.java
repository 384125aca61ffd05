package interco.db;

import interco.base.Text;
import java.lang.reflect.Type;
import java.sql.Types;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import org.jdbi.v3.core.argument.Argument;
import org.jdbi.v3.core.argument.QualifiedArgumentFactory;
import org.jdbi.v3.core.config.ConfigRegistry;
import org.jdbi.v3.core.qualifier.QualifiedType;

/** Binds an enum as its word, and answers for the common types at once: Jdbi would ask its every factory anew for each statement. */
final class Arguments implements QualifiedArgumentFactory.Preparable {
    private static final Map<Type, Integer> PLAIN = Map.of(
            String.class,
            Types.VARCHAR,
            Integer.class,
            Types.INTEGER,
            int.class,
            Types.INTEGER,
            Long.class,
            Types.BIGINT,
            long.class,
            Types.BIGINT,
            Boolean.class,
            Types.BOOLEAN,
            boolean.class,
            Types.BOOLEAN,
            UUID.class,
            Types.OTHER,
            Instant.class,
            Types.TIMESTAMP_WITH_TIMEZONE);

    @Override
    public Optional<Function<Object, Argument>> prepare(QualifiedType<?> qualified, ConfigRegistry config) {
        Type type = qualified.getType();
        if (type instanceof Class<?> c && Argument.class.isAssignableFrom(c)) {
            return Optional.of(Argument.class::cast);
        }
        Integer sqlType = type instanceof Class<?> c && Enum.class.isAssignableFrom(c)
                ? Integer.valueOf(Types.VARCHAR)
                : PLAIN.get(type);
        return sqlType == null
                ? Optional.empty()
                : Optional.of(value -> (position, statement, context) -> {
                    if (value == null) {
                        statement.setNull(
                                position,
                                sqlType,
                                type.equals(UUID.class) ? "uuid" : type.equals(Instant.class) ? "timestamptz" : null);
                    } else {
                        statement.setObject(
                                position,
                                value instanceof Enum<?> constant
                                        ? Text.word(constant)
                                        : value instanceof Instant time ? Binary.of(time) : value);
                    }
                });
    }

    @Override
    public Optional<Argument> build(QualifiedType<?> type, Object value, ConfigRegistry config) {
        return prepare(type, config).map(binder -> binder.apply(value));
    }
}
