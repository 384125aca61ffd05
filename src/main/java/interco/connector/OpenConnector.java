package interco.connector;

import static java.util.Objects.requireNonNull;

import interco.base.Text;
import interco.broker.spi.Connection;
import interco.broker.spi.Connector;
import interco.broker.spi.FileFolder;
import interco.broker.spi.RecordSystem;
import interco.broker.spi.Transfer;
import interco.db.Database;
import interco.limit.Busy;
import interco.work.Workers;
import java.io.IOException;
import java.time.Duration;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A connector at work. Whatever goes wrong in its code becomes {@link Unreachable}, without the secret. */
public final class OpenConnector implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(OpenConnector.class);
    private static final int SHORTEST_HIDDEN = 4;

    public interface Call<C, T> {
        T on(C connection) throws IOException;
    }

    /** Carries a failure of Interco's own through the connector's code. */
    public static final class OwnFailure extends RuntimeException {
        public OwnFailure(RuntimeException cause) {
            super(cause);
        }
    }

    private final String name;
    private final String secret;
    private final Connection connection;

    OpenConnector(String name, Connector connector, Connector.Context context) {
        this.name = name;
        secret = context.values().getOrDefault(Connector.SECRET, "");
        connection = guarded(() -> connector.open(context));
    }

    public boolean hasFiles() {
        return connection instanceof FileFolder;
    }

    public <T> T records(Call<RecordSystem, T> call) {
        return any(open -> call.on((RecordSystem) open));
    }

    public <T> T files(Call<FileFolder, T> call) {
        return any(open -> call.on((FileFolder) open));
    }

    public <T> T any(Call<Connection, T> call) {
        if (Database.inTransaction()) {
            throw new IllegalStateException("No outside system is called inside a transaction.");
        }
        return guarded(() -> Workers.await(() -> call.on(connection)));
    }

    public void test() {
        any(open -> {
            open.test();
            return true;
        });
    }

    private <T> T guarded(Workers.Wait<T, IOException> work) {
        try {
            return work.run();
        } catch (OwnFailure e) {
            throw (RuntimeException) requireNonNull(e.getCause());
        } catch (Busy busy) {
            throw busy;
        } catch (IOException e) {
            throw new Unreachable(
                    name + ": " + words(String.valueOf(e.getMessage())),
                    e instanceof Transfer.Busy busy ? busy.pause() : Duration.ZERO);
        } catch (RuntimeException | LinkageError | AssertionError | StackOverflowError e) {
            // Its message could hold the secret, or a record's values.
            LOG.error(
                    "A connector failed with {} at {}",
                    e.getClass().getName(),
                    Stream.of(e.getStackTrace()).limit(8).toList());
            throw new Unreachable(
                    "%s: The connector failed with %s. The server's log has more."
                            .formatted(name, e.getClass().getSimpleName()),
                    Duration.ZERO);
        }
    }

    /** What the outside system has said, fit to store and to show. */
    public String words(String said) {
        return Text.line(secret.length() < SHORTEST_HIDDEN ? said : said.replace(secret, "…"));
    }

    @Override
    public void close() {
        guarded(() -> {
            connection.close();
            return true;
        });
    }
}
