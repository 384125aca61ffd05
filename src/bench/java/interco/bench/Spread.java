package interco.bench;

import static org.assertj.core.api.Assertions.assertThat;

import interco.base.Json;
import interco.testing.Node;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** Many subscribers, many companies, and another environment. */
final class Spread {
    private Spread() {}

    static void overHttp(Rig rig) {
        Node other = rig.server("other");
        rig.replicate(rig.server, 3, 50_000);
        rig.replicate(other, 3, 50_000);
        double loopback = rig.replicate(rig.server, 3, 100_000);
        double http = rig.replicate(other, 3, 100_000);
        Rig.report("100,000 records to 3 subscribers by loopback", loopback, "ms");
        Rig.report("the same by HTTP", http, "ms");
        Rig.report("ratio", http / loopback, "");
    }

    static void fanOut(Rig rig) {
        rig.replicate(rig.server, 3, 50_000);
        for (int spokes : List.of(3, 50)) {
            Rig.report(
                    "20,000 records to %d subscribers, for each".formatted(spokes),
                    rig.replicate(rig.server, spokes, 20_000) / spokes,
                    "ms");
        }
    }

    static void fairness(Rig rig) {
        rig.replicate(rig.server, 3, 20_000);
        String hub = rig.hub();
        String spoke = rig.spokes(rig.server, hub, 1).get(0);
        CompletableFuture<Double> bulk = CompletableFuture.supplyAsync(() -> rig.replicate(rig.server, 10, 100_000));
        List<Double> samples = new ArrayList<>();
        while (!bulk.isDone()) {
            samples.add(rig.oneChange(hub, spoke, 0, samples.size()));
            LockSupport.parkNanos(Duration.ofMillis(100).toNanos());
        }
        bulk.join();
        Rig.report("one change while 100,000 records go to 10 others, median", Rig.percentile(samples, 50), "ms");
        Rig.report("the slowest of %d".formatted(samples.size()), Rig.percentile(samples, 100), "ms");
    }

    /** Four head offices, and 500 companies that subscribe to each. */
    static void idle(Rig rig) throws Exception {
        List<String> hubs = Stream.generate(rig::hub).limit(4).toList();
        List<String> companies =
                Stream.generate(() -> rig.company(rig.server)).limit(500).toList();
        hubs.forEach(hub ->
                rig.server.call("POST", hub + "/topics/items/subscribers", "{companies: %s}", Json.write(companies)));
        Rig.await(
                Duration.ofSeconds(1),
                () -> hubs.stream()
                        .allMatch(hub -> rig.server.items(hub + "/topics/items/register").stream()
                                        .filter(line -> line.get("consumed").asInt() > 0
                                                && line.get("behind").asInt() == 0)
                                        .count()
                                == companies.size()));
        Thread.sleep(Duration.ofMinutes(2).toMillis());
        Duration watched = Duration.ofMinutes(2);
        Cpu before = rig.cpu();
        Thread.sleep(watched.toMillis());
        rig.cpu().reportSince(before, "2,000 subscriptions at rest", 100.0 / watched.toSeconds(), "% of a core");
    }

    static void agreement(Rig rig) {
        String hub = rig.hub();
        List<String> spokes = rig.spokes(rig.server, hub, 50);
        List<byte[]> batches = Items.batches(100_000, Items::json);
        double loading = Rig.millis(() -> {
            rig.post(hub, batches);
            Rig.awaitUpToDate(rig.server, spokes, 100_000);
        });
        double checking = Rig.millis(() -> assertThat(
                        rig.server.call("POST", hub + "/agreement/check", "").get("items"))
                .hasSize(50)
                .allMatch(cell -> cell.get("equal").asInt() == 100_000
                        && cell.get("state").asText().equals("agrees")));
        Rig.report("loading 50 subscribers with 100,000 records", loading / 1000, "s");
        Rig.report("checking them", checking / 1000, "s");
    }
}
