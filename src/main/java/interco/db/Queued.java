package interco.db;

import static java.util.Objects.requireNonNull;

import interco.base.Text;
import java.io.IOException;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jdbi.v3.core.argument.Argument;
import org.jdbi.v3.core.mapper.RowMapper;
import org.jdbi.v3.core.statement.StatementContext;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.ByteStreamWriter;

/**
 * A statement that goes to the database together with the transaction's next one, or with its commit, and so saves a round trip. It
 * keeps its place in the order. If it fails, so does whatever it went with.
 */
public final class Queued {
    private interface Reader {
        void read(PreparedStatement statement, StatementContext context) throws SQLException;
    }

    final String sql;
    final Map<String, Argument> arguments = new LinkedHashMap<>();

    private final Tx tx;
    private final Pipeline pipeline;
    private @Nullable Reader reader;

    Queued(Tx tx, Pipeline pipeline, String sql) {
        this.tx = tx;
        this.pipeline = pipeline;
        this.sql = sql;
    }

    Argument argument(String name) {
        return switch (name) {
            case "company" -> (position, statement, context) -> statement.setInt(position, tx.company());
            case "now" -> time(tx.now());
            default -> requireNonNull(arguments.get(name), name);
        };
    }

    /** Reads the result at which the statement stands, and moves on to the next. */
    void takeResult(PreparedStatement statement, StatementContext context) throws SQLException {
        if (reader != null) {
            reader.read(statement, context);
        }
        statement.getMoreResults();
    }

    public Queued bind(String name, Argument argument) {
        arguments.put(name, argument);
        return this;
    }

    public Queued bind(String name, long number) {
        return bind(name, (position, statement, context) -> statement.setLong(position, number));
    }

    public Queued bind(String name, @Nullable Long number) {
        return bind(name, (position, statement, context) -> statement.setObject(position, number, Types.BIGINT));
    }

    public Queued bind(String name, boolean truth) {
        return bind(name, (position, statement, context) -> statement.setBoolean(position, truth));
    }

    public Queued bind(String name, @Nullable String text) {
        return bind(name, (position, statement, context) -> statement.setString(position, text));
    }

    public Queued bind(String name, Enum<?> constant) {
        return bind(name, Text.word(constant));
    }

    public Queued bind(String name, @Nullable UUID id) {
        return bind(name, (position, statement, context) -> {
            if (id == null) {
                statement.setNull(position, Types.OTHER, "uuid");
            } else {
                statement.setObject(position, id);
            }
        });
    }

    public Queued bind(String name, Instant time) {
        return bind(name, time(time));
    }

    private static Argument time(Instant time) {
        return (position, statement, context) -> statement.setObject(position, Binary.of(time));
    }

    public Queued bind(String name, byte[] bytes) {
        // Unlike setBytes, this does not copy them.
        return bind(name, (position, statement, context) -> statement.setObject(position, new Blob(bytes)));
    }

    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Blob(byte[] bytes) implements ByteStreamWriter {
        @Override
        public int getLength() {
            return bytes.length;
        }

        @Override
        public void writeTo(ByteStreamWriter.ByteStreamTarget target) throws IOException {
            target.getOutputStream().write(bytes);
        }
    }

    public void send() {
        pipeline.add(this);
    }

    /** Sends a query. Asking for its rows sends it at once, if it is still waiting. */
    public <T> Supplier<List<T>> list(Class<T> type) {
        return list(tx.database().mappers.of(type));
    }

    public <T> Supplier<Optional<T>> first(Class<T> type) {
        return first(tx.database().mappers.of(type));
    }

    public <T> Supplier<Optional<T>> first(RowMapper<T> mapper) {
        Supplier<List<T>> rows = list(mapper);
        return () ->
                rows.get().isEmpty() ? Optional.empty() : Optional.of(rows.get().get(0));
    }

    public <T> Supplier<List<T>> list(RowMapper<T> mapper) {
        AtomicReference<List<T>> result = new AtomicReference<>();
        return expect(result, (statement, context) -> {
            ResultSet rows = statement.getResultSet();
            List<T> list = new ArrayList<>();
            for (RowMapper<T> fitted = mapper.specialize(rows, context); rows.next(); ) {
                list.add(fitted.map(rows, context));
            }
            result.set(list);
        });
    }

    /** Sends a write, and tells how many rows it has changed. */
    public Supplier<Integer> count() {
        AtomicReference<Integer> result = new AtomicReference<>();
        return expect(result, (statement, context) -> result.set(statement.getUpdateCount()));
    }

    private <T> Supplier<T> expect(AtomicReference<T> result, Reader filler) {
        reader = filler;
        send();
        return () -> {
            if (result.get() == null) {
                pipeline.flush();
            }
            return requireNonNull(result.get());
        };
    }
}
