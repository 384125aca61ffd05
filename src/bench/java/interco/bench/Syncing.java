package interco.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import interco.testing.erp.Central;
import interco.testing.erp.SqlErp;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** What syncs cost, in calls to a stand-in for Business Central and in time with a PostgreSQL. */
final class Syncing {
    private static final Duration PAUSE = Duration.ofMillis(100);

    private Syncing() {}

    private static void awaitUpToDate(Rig rig, String sync) {
        Rig.await(PAUSE, () -> {
            JsonNode status = rig.server.get(sync);
            if (!status.get("state").asText().matches("behind|up-to-date")) {
                throw new IllegalStateException(status.toString());
            }
            return status.get("state").asText().equals("up-to-date");
        });
    }

    static void businessCentral(Rig rig) {
        try (Central erp = new Central(Instant::now, "EUR")) {
            String company = rig.company(rig.server);
            String sync = company + "/syncs/s";
            rig.server.call(
                    "PUT",
                    company + "/tables/item",
                    "{key: ['no'], fields: [{code: 'no', type: 'text'}, {code: 'name', type: 'text'}, {code: 'limit', type: 'decimal'}]}");
            rig.server.call("PUT", company + "/connectors/erp", "%s", erp.connector());
            rig.post(
                    company,
                    Items.batches(
                            10_000, "{\"no\":\"C%1$d\",\"name\":\"Customer %1$d\",\"limit\":\"%1$d\"}"::formatted));
            rig.server.call(
                    "PUT",
                    sync,
                    "{connector: 'erp', table: 'item', direction: 'both', every: 'PT1H', %s}",
                    erp.sync("both"));
            awaitUpToDate(rig, sync);
            Rig.report(
                    "calls for %,d new records, with sign-in and set-up"
                            .formatted(erp.customers().size()),
                    (double) erp.calls.get(),
                    "");

            List<Double> changes = IntStream.range(0, 20)
                    .mapToObj(n -> Rig.millis(() -> {
                        long writes = erp.writes();
                        rig.post(
                                company,
                                List.of("{\"upsert\":[{\"no\":\"C%d\",\"name\":\"Changed\"}]}"
                                        .formatted(n)
                                        .getBytes(UTF_8)));
                        Rig.await(Duration.ofMillis(2), () -> erp.writes() > writes);
                    }))
                    .toList();
            Rig.report("one change until it is written: the slowest of 20", Collections.max(changes), "ms");

            awaitUpToDate(rig, sync);
            long calls = erp.calls.get();
            rig.server.call("POST", sync + "/run", "");
            Rig.await(PAUSE, () -> erp.calls.get() > calls);
            awaitUpToDate(rig, sync);
            Rig.report("calls of a run with nothing to do", (double) (erp.calls.get() - calls), "");
        }
    }

    static void sql(Rig rig) {
        SqlErp erp = SqlErp.postgres();
        write(rig, erp, "warm", 20_000);
        plainBatch(erp, "plain_warm", 20_000);
        double synced = write(rig, erp, "written", 100_000);
        double plain = plainBatch(erp, "plain", 100_000);
        Rig.report("100,000 rows written by a sync", synced / 1000, "s");
        Rig.report("and by a plain JDBC batch", plain / 1000, "s");
        Rig.report("ratio", synced / plain, "");

        plainBatch(erp, "million", 1_000_000);
        String company = connected(rig, erp);
        double read = Rig.millis(() -> {
            rig.server.call(
                    "PUT",
                    company + "/syncs/s",
                    "{connector: 'erp', entity: 'million', table: 'item', direction: 'read', every: 'P1D'}");
            awaitUpToDate(rig, company + "/syncs/s");
        });
        Rig.report(
                "%,d rows read"
                        .formatted(rig.server
                                .get(company + "/tables/item")
                                .get("recordCount")
                                .asInt()),
                read / 1000,
                "s");
    }

    private static String connected(Rig rig, SqlErp erp) {
        String company = rig.company(rig.server);
        rig.server.call("PUT", company + "/tables/item", Items.TABLE);
        rig.server.call("PUT", company + "/connectors/erp", "%s", erp.connector());
        return company;
    }

    private static void create(SqlErp erp, String table) {
        erp.execute(IntStream.range(0, Items.FIELDS.size())
                .mapToObj(i -> Items.FIELDS.get(i) + " " + Items.TYPES.get(i))
                .collect(joining(", ", "create table " + table + " (", ", primary key (no))")));
    }

    private static double write(Rig rig, SqlErp erp, String table, int rows) {
        create(erp, table);
        String company = connected(rig, erp);
        rig.post(company, Items.batches(rows, Items::json));
        double millis = Rig.millis(() -> {
            rig.server.call(
                    "PUT",
                    company + "/syncs/s",
                    "{connector: 'erp', entity: '%s', table: 'item', direction: 'write', every: 'P1D'}",
                    table);
            awaitUpToDate(rig, company + "/syncs/s");
        });
        if (!erp.rows("select count(*) from " + table).equals(List.of("" + rows))) {
            throw new IllegalStateException("Not all rows have arrived.");
        }
        return millis;
    }

    /** A thousand rows to a batch and a commit, with the driver's default settings. */
    private static double plainBatch(SqlErp erp, String table, int rows) {
        create(erp, table);
        return Rig.millis(() -> {
            try (Connection connection = erp.url().connect();
                    PreparedStatement insert = connection.prepareStatement("insert into %s values (%s)"
                            .formatted(table, String.join(", ", Collections.nCopies(Items.FIELDS.size(), "?"))))) {
                connection.setAutoCommit(false);
                for (int n = 0; n < rows; n++) {
                    List<String> values = Items.values(n);
                    for (int i = 0; i < values.size(); i++) {
                        insert.setObject(i + 1, values.get(i), Types.OTHER);
                    }
                    insert.addBatch();
                    if ((n + 1) % Items.BATCH == 0) {
                        insert.executeBatch();
                        connection.commit();
                    }
                }
            } catch (SQLException e) {
                throw new IllegalStateException(e);
            }
        });
    }
}
