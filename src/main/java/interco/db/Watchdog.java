package interco.db;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;
import org.postgresql.jdbc.PgConnection;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Breaks off connections that have gone silent, as in a failover. A time limit would also end a statement that only takes long, so
 * it asks the database over a new connection whether that is still at work.
 */
final class Watchdog implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Watchdog.class);
    private static final Duration PATIENCE = Duration.ofSeconds(5);
    private static final Duration ROUND = Duration.ofSeconds(2);

    private record Loan(Thread thread, Connection connection, int backend, long since) {}

    private final DatabaseUrl url;
    private final Runnable afterBreak;
    private final Map<Thread, Loan> loans = new ConcurrentHashMap<>();
    private final ScheduledExecutorService rounds = Executors.newSingleThreadScheduledExecutor(task -> {
        Thread thread = new Thread(task, "connection-watch");
        thread.setDaemon(true);
        return thread;
    });
    private Set<Loan> suspected = Set.of();

    @SuppressWarnings("FutureReturnValueIgnored") // The task catches its own failures.
    Watchdog(DatabaseUrl url, Runnable afterBreak) {
        this.url = url;
        this.afterBreak = afterBreak;
        rounds.scheduleWithFixedDelay(this::look, ROUND.toMillis(), ROUND.toMillis(), TimeUnit.MILLISECONDS);
    }

    Connection lend(Connection pooled) throws SQLException {
        PgConnection connection = pooled.unwrap(PgConnection.class);
        loans.put(
                Thread.currentThread(),
                new Loan(Thread.currentThread(), connection, connection.getBackendPID(), System.nanoTime()));
        return pooled;
    }

    /** Has any thread cancel the statement that this one's connection is then at. */
    Runnable canceller() {
        Connection connection = requireNonNull(loans.get(Thread.currentThread())).connection;
        return () -> {
            try {
                connection.unwrap(PgConnection.class).cancelQuery();
            } catch (SQLException e) {
                LOG.debug("A statement could not be cancelled.", e);
            }
        };
    }

    void takeBack() {
        loans.remove(Thread.currentThread());
    }

    /** One that waits in two rounds running, on a backend that has had nothing to do for a while, gets no answer. */
    private void look() {
        List<Loan> waiting = loans.values().stream()
                .filter(loan -> System.nanoTime() - loan.since > PATIENCE.toNanos() && isInDriver(loan.thread))
                .toList();
        try {
            Set<Integer> busy = waiting.isEmpty() ? Set.of() : busyBackends(waiting);
            Set<Loan> silent = waiting.stream()
                    .filter(loan -> !busy.contains(loan.backend))
                    .collect(toSet());
            for (Loan loan : silent) {
                if (suspected.contains(loan) && loans.remove(loan.thread, loan)) {
                    LOG.warn("A connection to the database has gone silent, and is broken off.");
                    loan.connection.abort(Runnable::run);
                    afterBreak.run();
                }
            }
            suspected = silent;
        } catch (SQLException e) {
            suspected = Set.of();
        }
    }

    private static boolean isInDriver(Thread thread) {
        return Stream.of(thread.getStackTrace())
                .anyMatch(frame -> frame.getClassName().startsWith("org.postgresql.core."));
    }

    /** None where the database can't be reached. A pooler gives out ids of its own, so behind one any busy backend may be the one. */
    private Set<Integer> busyBackends(List<Loan> waiting) throws SQLException {
        try (Connection connection = url.glance();
                Handle sql = Jdbi.open(connection)) {
            Set<Integer> busy = sql.createQuery("""
                            select pid from pg_stat_activity
                            where datname = current_database() and usename = session_user and pid <> pg_backend_pid()
                              and (state = 'active' or state_change > now() - interval '5 seconds')""").mapTo(Integer.class).set();
            boolean pooled = sql.createQuery("select pg_backend_pid()")
                            .mapTo(Integer.class)
                            .one()
                    != connection.unwrap(PgConnection.class).getBackendPID();
            return pooled && !busy.isEmpty()
                    ? waiting.stream().map(Loan::backend).collect(toSet())
                    : busy;
        } catch (SQLException | JdbiException e) {
            if (Database.isUnavailable(e)) {
                return Set.of();
            }
            throw new SQLException(e);
        }
    }

    @Override
    public void close() {
        rounds.shutdownNow();
    }
}
