package interco.db;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import interco.base.Refusal;
import interco.limit.Activities;
import interco.limit.Activity;
import interco.limit.Busy;
import interco.limit.Limits;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;
import org.jspecify.annotations.Nullable;

/** The way to the database: short transactions, each opened for one company or for none. */
public final class Database implements AutoCloseable {
    private static final int CONNECTIONS = Activities.CONNECTIONS + 4;

    private static final String CANCELLED = "57014";
    private static final Duration CONNECTION_WAIT = Duration.ofSeconds(10);

    /** How soon a wait for a connection ends if the database is away, rather than busy. */
    private static final Duration GLANCE = Duration.ofMillis(400);

    /** The database notices within 20 seconds that a server has vanished, and frees its locks. */
    private static final String KEEPALIVE =
            "set tcp_keepalives_idle = 8; set tcp_keepalives_interval = 3; set tcp_keepalives_count = 4;";

    /**
     * A connection keeps its plans, and nothing analyses the rows of an open transaction. So a lookup that was planned for a small table
     * would read all of it, for each batch of the import that makes it large ({@code PlansTest}). The penalty on that would start the JIT.
     */
    private static final String BY_INDEX = "set enable_seqscan = off; set jit = off;";

    private static final String DISK_FULL =
            "The server's disk is full, so nothing can be saved. Its operator must make room.";
    private static final Duration FULL_FOR = Duration.ofMinutes(1);

    static final int NO_COMPANY = 0;

    private static final ThreadLocal<Boolean> IN_TRANSACTION = ThreadLocal.withInitial(() -> false);

    private enum Mode {
        WRITE,
        SNAPSHOT,
        SINGLE
    }

    private final HikariDataSource pool;
    private final Watchdog watchdog;
    private final DatabaseUrl url;
    private volatile Instant fullAt = Instant.MIN;
    private final Jdbi jdbi;
    private final Clock clock;
    private final Activities activities;
    private final Map<Class<?>, Object> parts = new ConcurrentHashMap<>();

    public Database(DatabaseUrl url, Clock clock) {
        this(url, clock, Limits.usual());
    }

    /** Connects, and brings the schema up to date. */
    public Database(DatabaseUrl url, Clock clock, Limits limits) {
        HikariConfig config = new HikariConfig();
        config.setJdbcUrl(url.jdbc());
        config.setDataSourceProperties(url.properties());
        config.setMaximumPoolSize(CONNECTIONS);
        config.setMinimumIdle(2);
        config.setConnectionTimeout(GLANCE.toMillis());
        config.setValidationTimeout(GLANCE.toMillis());
        config.setConnectionInitSql(BY_INDEX + KEEPALIVE + Schema.prepare(url));
        this.url = url;
        this.pool = new HikariDataSource(config);
        this.watchdog = new Watchdog(url, pool.getHikariPoolMXBean()::softEvictConnections);
        this.jdbi = Columns.configure(Jdbi.create(this::connection));

        this.clock = clock;
        this.activities = new Activities(limits, clock::instant);
    }

    /** The pool names a cause only if its last attempt to connect has failed. */
    private Connection connection() throws SQLException {
        for (long deadline = System.nanoTime() + CONNECTION_WAIT.toNanos(); ; ) {
            try {
                return watchdog.lend(pool.getConnection());
            } catch (SQLTransientConnectionException e) {
                if (e.getCause() != null || System.nanoTime() - deadline > 0) {
                    throw e;
                }
            }
        }
    }

    public DatabaseUrl url() {
        return url;
    }

    public Activities activities() {
        return activities;
    }

    public Instant now() {
        return clock.instant().truncatedTo(ChronoUnit.MICROS);
    }

    public <T extends @Nullable Object> T in(int company, Function<Tx, T> work) {
        return transact(company, work, Mode.WRITE);
    }

    public void run(int company, Consumer<Tx> work) {
        in(company, tx -> {
            work.accept(tx);
            return true;
        });
    }

    /** Reads one state of the database, however long that takes. It can't write, and holds up no writer. */
    public <T> T snapshot(int company, Function<Tx, T> work) {
        return transact(company, work, Mode.SNAPSHOT);
    }

    /** A transaction that sees no company's rows: for accounts, the list of companies, and jobs. */
    public <T extends @Nullable Object> T shared(Function<Tx, T> work) {
        return in(NO_COMPANY, work);
    }

    /** As {@link #shared}, for work of a single statement, which commits by itself. */
    public <T> T statement(Function<Tx, T> work) {
        return transact(NO_COMPANY, work, Mode.SINGLE);
    }

    /** Another's disk is known to be full only by a write that has failed of late. */
    public boolean isDiskFull() {
        return Disk.isFull(url.folder()) || fullAt.plus(FULL_FOR).isAfter(now());
    }

    /** What to say of a failure that comes from the database or the disk. */
    public Optional<String> trouble(Throwable failure) {
        if (Disk.isCauseOf(failure) || (isUnavailable(failure) && isDiskFull())) {
            return Optional.of(DISK_FULL);
        }
        return Optional.of("The database is not answering. Try again shortly.").filter(away -> isUnavailable(failure));
    }

    /** Fails if the database doesn't answer, has no room, or would not keep companies apart. */
    public void check() {
        if (isDiskFull()) {
            throw new Refusal(Refusal.Kind.UNAVAILABLE, DISK_FULL);
        }
        shared(tx -> tx.query("select isolated('')").mapTo(String.class).one());
    }

    public static boolean inTransaction() {
        return IN_TRANSACTION.get();
    }

    /** Whether a failure means that the database is away or the server busy, rather than that a statement was wrong. */
    public static boolean isUnavailable(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof Busy
                    || cause instanceof SQLTransientConnectionException
                    || (cause instanceof SQLException sql
                            && String.valueOf(sql.getSQLState()).matches("08...|57P0."))) {
                return true;
            }
        }
        return false;
    }

    /** This server's one object of a type, by which a package's transactions reach the rest of it. */
    public <T> T part(Class<T> type, Supplier<T> create) {
        return type.cast(parts.computeIfAbsent(type, unused -> create.get()));
    }

    private <T extends @Nullable Object> T transact(int company, Function<Tx, T> work, Mode mode) {
        if (inTransaction()) {
            throw new IllegalStateException("Transactions don't nest: a second connection could wait for the first.");
        }
        Optional<Activity> activity = Activity.current().filter(any -> company != NO_COMPANY);
        List<Runnable> afterCommit = new ArrayList<>();
        T result;
        try (Activity.Loan share = activity.map(one -> one.connection(company)).orElse(Activity.Loan.NONE)) {
            IN_TRANSACTION.set(true);
            try (Handle handle = jdbi.open();
                    Activity.Loan stop = activity.map(one -> one.client().stopping(watchdog.canceller()))
                            .orElse(Activity.Loan.NONE)) {
                result = mode == Mode.SINGLE
                        ? work.apply(new Tx(this, handle, company))
                        : within(new Tx(this, handle.begin(), company), handle, work, mode, afterCommit);
            } catch (JdbiException failure) {
                throw activity.isPresent() && isCancelled(failure)
                        ? activity.get().cancelled(failure)
                        : failure;
            } finally {
                watchdog.takeBack();
                IN_TRANSACTION.remove();
            }
        }
        afterCommit.forEach(Runnable::run);
        return result;
    }

    private <T extends @Nullable Object> T within(
            Tx tx, Handle handle, Function<Tx, T> work, Mode mode, List<Runnable> afterCommit) {
        try {
            if (mode == Mode.SNAPSHOT) {
                handle.execute("set transaction isolation level repeatable read, read only");
            }
            tx.open(Activity.current()
                    .flatMap(Activity::statementLimit)
                    .filter(limit -> mode != Mode.SNAPSHOT)
                    .orElse(null));
            T result = work.apply(tx);
            afterCommit.addAll(tx.commit());
            return result;
        } catch (RuntimeException | Error failure) {
            fullAt = Disk.isCauseOf(failure) ? now() : fullAt;
            abandon(handle, failure);
            throw failure;
        }
    }

    private static boolean isCancelled(JdbiException failure) {
        return failure.getCause() instanceof SQLException sql && CANCELLED.equals(sql.getSQLState());
    }

    /** On a broken connection the rollback fails too, which must not hide why. */
    private static void abandon(Handle handle, Throwable failure) {
        try {
            handle.rollback();
        } catch (RuntimeException e) {
            failure.addSuppressed(e);
        }
    }

    @Override
    public void close() {
        activities.close();
        watchdog.close();
        pool.close();
    }
}
