package interco.bench;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import interco.testing.TestCompany;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.CookieManager;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What 1,000,000 records cost against 100,000, and how fast the pages are with them. */
final class Scale {
    /** A run of a few seconds varies far more than the long one that is divided by it. */
    private static final int SMALL_RUNS = 3;

    private static final int PAGE_SAMPLES = 100;
    private static final int SCAN_SAMPLES = 10;
    private static final List<String> ABSENT =
            List.of("marble", "velvet", "bronze", "teak", "plywood", "hinge", "canvas", "lever", "gearbox", "wool");

    private Scale() {}

    static void run(Rig rig) throws IOException {
        measure(rig, rig.hub(), 50_000);
        List<Map<String, Double>> smallRuns = new ArrayList<>();
        while (smallRuns.size() < SMALL_RUNS) {
            smallRuns.add(measure(rig, rig.hub(), 100_000));
        }
        String hub = rig.hub();
        measure(rig, hub, 1_000_000).forEach((step, millis) -> {
            double small =
                    Rig.percentile(smallRuns.stream().map(run -> run.get(step)).toList(), 50);
            Rig.report(step + ": 100,000 records, the median", small, "ms");
            Rig.report(step + ": 1,000,000 records", millis, "ms");
            Rig.report(step + ": ratio", millis / small, "");
        });
        fillNumbered(rig, hub);
        pages(rig, hub);
        search(rig, hub);
    }

    private static void fillNumbered(Rig rig, String hub) {
        rig.server.call("PUT", hub + "/tables/entry", "{key: ['no'], fields: [{code: 'no', type: 'integer'}]}");
        String csv = IntStream.range(0, 1_000_000).mapToObj(Integer::toString).collect(joining("\n", "no\n", "\n"));
        Rig.send(rig.server.request("POST", hub + "/tables/entry/imports", HttpRequest.BodyPublishers.ofString(csv)));
    }

    private static void search(Rig rig, String hub) {
        Rig.report(
                "search for an absent word through the API, the slowest",
                IntStream.range(0, SCAN_SAMPLES)
                        .mapToDouble(
                                n -> Rig.millis(() -> rig.server.get(hub + "/tables/item/records?q=" + ABSENT.get(n))))
                        .max()
                        .orElseThrow(),
                "ms");
    }

    private static Map<String, Double> measure(Rig rig, String hub, int records) throws IOException {
        Path file = rig.folder.resolve("items.csv");
        try (PrintWriter lines = new PrintWriter(Files.newBufferedWriter(file))) {
            Stream.concat(Stream.of(Items.FIELDS), IntStream.range(0, records).mapToObj(Items::values))
                    .forEach(cells -> lines.println(String.join(",", cells)));
        }
        HttpRequest.BodyPublisher csv = HttpRequest.BodyPublishers.ofFile(file);
        List<String> spokes = new ArrayList<>();
        Map<String, Double> times = new LinkedHashMap<>();
        times.put("import", Rig.millis(() -> Rig.send(rig.server.request("POST", hub + "/tables/item/imports", csv))));
        times.put("replicate", Rig.millis(() -> {
            spokes.addAll(rig.spokes(rig.server, hub, 1));
            Rig.awaitUpToDate(rig.server, spokes, records);
        }));
        times.put(
                "compare",
                Rig.millis(() -> assertThat(rig.server
                                .call("POST", spokes.get(0) + "/subscriptions/items/compare", "")
                                .get("equal")
                                .asInt())
                        .isEqualTo(records)));
        times.put("export", Rig.millis(() -> Rig.send(rig.server.request("GET", hub + "/tables/item/export", ""))));
        return times;
    }

    private static void pages(Rig rig, String hub) {
        HttpClient browser = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .cookieHandler(new CookieManager())
                .build();
        URI join = URI.create(rig.server
                .call("POST", hub + "/member-invitations", "{invitee: 'Bench', role: 'viewer'}")
                .get("link")
                .asText());
        String token = TestCompany.send(browser, HttpRequest.newBuilder(join).build())
                .text()
                .replaceFirst("(?s).*?name=\"csrf\" value=\"(\\w+)\".*", "$1");
        TestCompany.send(
                browser,
                HttpRequest.newBuilder(join)
                        .header("Content-Type", "application/x-www-form-urlencoded")
                        .POST(HttpRequest.BodyPublishers.ofString(
                                "name=Bench&email=bench@example.com&password=long-enough-to-pass&csrf=" + token))
                        .build());
        String records = "/tables/item/records";
        Map<String, IntFunction<String>> pages = new LinkedHashMap<>();
        pages.put("dashboard", n -> "");
        pages.put("list", n -> records + "?page=" + (1 + n));
        pages.put("list with a number as its key", n -> "/tables/entry/records?page=" + (1 + n));
        pages.put(
                "record",
                n -> records + "/"
                        + rig.server
                                .get(hub + records + "?key=" + Items.key(n * 7919))
                                .at("/items/0/id")
                                .asText());
        pages.put(
                "search for one number",
                n -> records + "?q=" + Items.values(n * 7919).get(5));
        pages.put("search for an absent word", n -> records + "?q=" + ABSENT.get(n % ABSENT.size()));
        pages.put("search for two absent letters", n -> records + "?q=qx");
        pages.put("search for a common word", n -> records + "?q=granite");
        pages.put("search's total for a common word", n -> "/tables/item/total?q=granite");
        pages.put("list sorted by another field", n -> records + "?sort=price");
        pages.put("list near its end", n -> records + "?page=" + (20_000 - n));
        pages.put("list's middle", n -> records + "?page=10000");
        pages.forEach((name, path) -> {
            int samples = name.matches("search.*|.*sorted.*|.*middle") ? SCAN_SAMPLES : PAGE_SAMPLES;
            Rig.report(
                    name + " page, 95th percentile",
                    Rig.percentile(
                            IntStream.range(0, samples + samples / 5)
                                    .mapToObj(n -> {
                                        HttpRequest request = HttpRequest.newBuilder(
                                                        URI.create(rig.server.url() + "/c/" + hub + path.apply(n)))
                                                .build();
                                        return Rig.millis(() -> assertThat(TestCompany.send(browser, request)
                                                        .status())
                                                .isEqualTo(200));
                                    })
                                    .toList()
                                    .subList(samples / 5, samples + samples / 5),
                            95),
                    "ms");
        });
    }
}
