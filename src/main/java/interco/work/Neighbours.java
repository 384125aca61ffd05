package interco.work;

import interco.db.Database;
import interco.db.DatabaseUrl;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.postgresql.PGConnection;
import org.postgresql.PGNotification;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Wakes the other servers of a database when this one has new work, and this one when they have. It tells them after the
 * commit and not in it, since a transaction that notifies makes all others that do wait for its commit.
 */
public final class Neighbours implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Neighbours.class);
    private static final Duration BEAT = Duration.ofMillis(50);
    private static final Duration AFTER_A_FAILURE = Duration.ofSeconds(1);

    private final AtomicBoolean news = new AtomicBoolean();
    private final CountDownLatch closed = new CountDownLatch(1);

    public Neighbours(DatabaseUrl url, Database database, Runnable wake) {
        Bell.of(database).listen(() -> news.set(true));
        Thread thread = new Thread(() -> keepListening(url, wake), "neighbours");
        thread.setDaemon(true);
        thread.start();
    }

    private void keepListening(DatabaseUrl url, Runnable wake) {
        try {
            do {
                try (Connection connection = url.connect()) {
                    listen(connection, wake);
                } catch (SQLException e) {
                    LOG.debug("The other servers can't be heard. Polling stands in.", e);
                }
            } while (!closed.await(AFTER_A_FAILURE.toMillis(), TimeUnit.MILLISECONDS));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void listen(Connection connection, Runnable wake) throws SQLException {
        PGConnection postgres = connection.unwrap(PGConnection.class);
        try (Statement sql = connection.createStatement()) {
            sql.execute("listen interco_work");
            while (closed.getCount() > 0) {
                if (news.getAndSet(false)) {
                    sql.execute("notify interco_work");
                }
                PGNotification[] heard = postgres.getNotifications((int) BEAT.toMillis());
                if (heard != null && Stream.of(heard).anyMatch(one -> one.getPID() != postgres.getBackendPID())) {
                    wake.run();
                }
                // Our own notification ends the wait at once, and the next should not follow on its heels.
                if (heard != null && heard.length > 0) {
                    LockSupport.parkNanos(BEAT.toNanos());
                }
            }
        }
    }

    @Override
    public void close() {
        closed.countDown();
    }
}
