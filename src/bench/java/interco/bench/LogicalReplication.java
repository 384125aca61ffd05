package interco.bench;

import static java.util.stream.Collectors.joining;

import interco.db.DatabaseUrl;
import interco.db.EmbeddedPostgres;
import interco.testing.Node;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.postgresql.PGConnection;

/** The yardstick: one hub database and three spokes in a durable cluster, a commit for each 1,000 rows. */
final class LogicalReplication {
    private static final String TABLE = IntStream.range(0, Items.FIELDS.size())
            .mapToObj(i -> Items.FIELDS.get(i) + " " + Items.TYPES.get(i))
            .collect(joining(", ", "create table item (", ", primary key (no))"));

    private LogicalReplication() {}

    static Comparison.Times measure(Path folder, int records) throws SQLException {
        try (EmbeddedPostgres first = EmbeddedPostgres.start(folder);
                Connection settings = first.url().connect()) {
            run(settings, "alter system set max_wal_senders = 10");
            run(settings, "alter system set wal_level = logical");
            run(settings, "alter system set wal_retrieve_retry_interval = 200");
        }
        List<Connection> spokes = new ArrayList<>();
        try (EmbeddedPostgres postgres = EmbeddedPostgres.start(folder);
                Connection hub = postgres.url().connect()) {
            DatabaseUrl url = postgres.url();
            run(hub, TABLE + "; create table seed (like item including all); create publication items for table item");
            seed(hub, records);
            for (int n = 0; n < Comparison.SPOKES; n++) {
                run(hub, "create database spoke" + n);
                run(hub, "select pg_create_logical_replication_slot('spoke%d', 'pgoutput')".formatted(n));
                spokes.add(
                        new DatabaseUrl(url.jdbc().replaceFirst("postgres$", "spoke" + n), url.user(), url.password())
                                .connect());
                run(spokes.get(n), TABLE);
                run(
                        spokes.get(n),
                        "create subscription spoke%d connection '%s' publication items with (create_slot = false, copy_data = false, synchronous_commit = on)"
                                .formatted(n, Node.urlOf(url)));
            }
            Rig.await(
                    Duration.ofMillis(50),
                    () -> finds(
                            hub,
                            "select from pg_stat_replication where state = 'streaming' having count(*) = "
                                    + Comparison.SPOKES));
            double load = inBatches(hub, spokes, records, "insert into item select * from seed", "true");
            run(hub, "analyze item");
            double update = inBatches(hub, spokes, records, "update item set price = 1000.01", "price = 1000.01");
            return new Comparison.Times(
                    load,
                    update,
                    Rig.percentile(
                            IntStream.range(0, Comparison.SAMPLES)
                                    .mapToObj(n -> Rig.millis(() -> {
                                        String key = Items.key(n * 7919 % records);
                                        run(
                                                hub,
                                                "update item set lead_days = %d where no = '%s'"
                                                        .formatted(1000 + n, key));
                                        Rig.await(
                                                Duration.ZERO,
                                                () -> finds(
                                                        spokes.get(0),
                                                        "select from item where no = '%s' and lead_days = %d"
                                                                .formatted(key, 1000 + n)));
                                    }))
                                    .toList(),
                            50));
        }
    }

    private static void seed(Connection hub, int records) throws SQLException {
        try {
            hub.unwrap(PGConnection.class)
                    .getCopyAPI()
                    .copyIn(
                            "copy seed from stdin",
                            new StringReader(IntStream.range(0, records)
                                    .mapToObj(n -> String.join("\t", Items.values(n)))
                                    .collect(joining("\n"))));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        run(hub, "vacuum analyze seed");
    }

    private static double inBatches(
            Connection hub, List<Connection> spokes, int records, String statement, String arrived) {
        run(hub, "checkpoint");
        return Rig.millis(() -> {
            for (int first = 0; first < records; first += Items.BATCH) {
                run(
                        hub,
                        "%s where no between '%s' and '%s'"
                                .formatted(statement, Items.key(first), Items.key(first + Items.BATCH - 1)));
            }
            spokes.forEach(spoke -> Rig.await(
                    Duration.ofMillis(5),
                    () -> finds(
                            spoke,
                            "select from item where no = '%s' and %s".formatted(Items.key(records - 1), arrived))));
        });
    }

    private static void run(Connection connection, String statement) {
        finds(connection, statement);
    }

    private static boolean finds(Connection connection, String statement) {
        try (Statement sql = connection.createStatement()) {
            return sql.execute(statement) && sql.getResultSet().next();
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
