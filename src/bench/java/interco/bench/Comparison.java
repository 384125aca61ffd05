package interco.bench;

import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;

/** 100,000 records to three subscribers, beside PostgreSQL's logical replication of the same. */
final class Comparison {
    static final int SPOKES = 3;
    static final int SAMPLES = 300;

    private static final int RECORDS = 100_000;

    /** In milliseconds. */
    record Times(double load, double update, double oneChange) {}

    private Comparison() {}

    static void run(Rig rig) throws SQLException {
        measure(rig, RECORDS / 5);
        Times ours = measure(rig, RECORDS);
        rig.server.close();
        Times theirs = LogicalReplication.measure(rig.folder.resolve("logical"), RECORDS);
        report("load", ours.load, theirs.load);
        report("update of all", ours.update, theirs.update);
        report("one change, median", ours.oneChange, theirs.oneChange);
    }

    private static void report(String what, double ours, double theirs) {
        Rig.report(what + ": Interco", ours, "ms");
        Rig.report(what + ": logical replication", theirs, "ms");
        Rig.report(what + ": ratio", ours / theirs, "");
    }

    private static Times measure(Rig rig, int records) {
        String hub = rig.hub();
        List<String> spokes = rig.spokes(rig.server, hub, SPOKES);
        List<byte[]> load = Items.batches(records, Items::json);
        List<byte[]> update = Items.batches(records, n -> "{\"no\":\"" + Items.key(n) + "\",\"price\":\"1000.01\"}");
        Cpu start = rig.cpu();
        double loadTime = Rig.millis(() -> {
            rig.post(hub, load);
            Rig.awaitUpToDate(rig.server, spokes, records);
        });
        Cpu loaded = rig.cpu();
        double updateTime = Rig.millis(() -> {
            rig.post(hub, update);
            spokes.forEach(
                    spoke -> Rig.awaitValue(rig.server, spoke, records - 1, "price", "1000.01", Duration.ofMillis(50)));
        });
        Cpu updated = rig.cpu();
        double oneChange = oneChange(rig, hub, spokes.get(0), records, 1000);
        if (records == RECORDS) {
            loaded.reportSince(start, "processor time of the load", 1, "s");
            updated.reportSince(loaded, "processor time of the update", 1, "s");
            rig.cpu().reportSince(updated, "processor time of one change, with the polling", 1000.0 / SAMPLES, "ms");
            Rig.report(
                    "one change at the last subscriber, median",
                    oneChange(rig, hub, spokes.get(SPOKES - 1), records, 2000),
                    "ms");
        }
        return new Times(loadTime, updateTime, oneChange);
    }

    private static double oneChange(Rig rig, String hub, String spoke, int records, int firstValue) {
        List<Double> samples = IntStream.range(0, SAMPLES)
                .mapToObj(n -> {
                    LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
                    return rig.oneChange(hub, spoke, n * 7919 % records, firstValue + n);
                })
                .toList();
        return Rig.percentile(samples, 50);
    }
}
