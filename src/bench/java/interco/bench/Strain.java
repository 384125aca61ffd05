package interco.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import interco.testing.Node;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Much at once, and much of one kind: what the company itself and the others notice of it. */
final class Strain {
    private Strain() {}

    /** Gives how many replies had each status. Only success and a request to come back are expected. */
    static Map<Integer, Long> atOnce(List<HttpRequest.Builder> requests) {
        // A client of their own, or the bystander would be left with connections that the server is about to close as
        // idle.
        HttpClient crowd =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
        Map<Integer, Long> statuses = requests.stream()
                .map(request -> crowd.sendAsync(request.build(), HttpResponse.BodyHandlers.discarding()))
                .toList()
                .stream()
                .collect(
                        Collectors.groupingBy(reply -> reply.join().statusCode(), TreeMap::new, Collectors.counting()));
        assertThat(statuses.keySet()).isSubsetOf(200, 201, 202, 429, 503);
        System.out.println("  statuses: " + statuses);
        return statuses;
    }

    static void crowd(Rig rig) {
        Bystander quiet = new Bystander(rig, rig.hub());
        List<String> fields = IntStream.range(0, 100).mapToObj("f%d"::formatted).toList();
        List<String> companies =
                Stream.generate(() -> rig.company(rig.server)).limit(16).toList();
        companies.forEach(company -> rig.server.call("PUT", company + "/tables/item", Extremes.table(fields)));
        String values = fields.stream().map("\"%s\":\"x\""::formatted).collect(joining(","));
        byte[] batch = IntStream.range(0, 9500)
                .mapToObj(n -> "{\"no\":\"%d\",%s}".formatted(n, values))
                .collect(joining(",", "{\"upsert\":[", "]}"))
                .getBytes(UTF_8);
        quiet.during(
                "80 batches of 10 MB at once, from 16 companies",
                () -> atOnce(IntStream.range(0, 80)
                        .mapToObj(n -> rig.server.request(
                                "POST",
                                companies.get(n % 16) + "/tables/item/records/batch",
                                HttpRequest.BodyPublishers.ofByteArray(batch)))
                        .toList()));

        byte[] tiny = ("[" + "{\"no\":\"1\"},".repeat(19_000) + "\"a\",".repeat(450_000) + "{}]").getBytes(UTF_8);
        List<JsonNode> sources = companies.stream()
                .map(company ->
                        rig.server.call("PUT", company + "/sources/s", "{table: 'item', auth: {scheme: 'bearer'}}"))
                .toList();
        quiet.during("64 webhooks of half a million values", () -> {
            atOnce(IntStream.range(0, 64)
                    .mapToObj(n -> HttpRequest.newBuilder(
                                    URI.create(sources.get(n % 16).get("url").asText()))
                            .header(
                                    "Authorization",
                                    "Bearer "
                                            + sources.get(n % 16).get("secret").asText())
                            .POST(HttpRequest.BodyPublishers.ofByteArray(tiny)))
                    .toList());
            awaitRest(rig);
        });

        byte[] order = ("<ProcessSalesOrder><DataArea><Process/><SalesOrder>"
                        + ("<Line><No>" + "1".repeat(100) + "</No></Line>").repeat(75_000)
                        + "</SalesOrder></DataArea></ProcessSalesOrder>")
                .getBytes(UTF_8);
        companies.forEach(company -> {
            rig.server.call("PUT", company + "/connection-points/a", "{sends: ['Process.SalesOrder']}");
            rig.server.call("PUT", company + "/connection-points/b", "{receives: ['Process.SalesOrder']}");
            rig.server.call("PUT", company + "/flows/f", "{from: 'a', to: ['b'], documents: ['Process.SalesOrder']}");
        });
        quiet.during("64 documents of 9 MB, sent and then fetched", () -> {
            atOnce(IntStream.range(0, 64)
                    .mapToObj(n -> rig.server
                            .request(
                                    "POST",
                                    companies.get(n % 16) + "/connection-points/a/outbox",
                                    HttpRequest.BodyPublishers.ofByteArray(order))
                            .header("Content-Type", "application/xml")
                            .header("Message-Id", "m" + n))
                    .toList());
            atOnce(IntStream.range(0, 64)
                    .mapToObj(n -> rig.server.request("GET", companies.get(n % 16) + "/connection-points/b/inbox", ""))
                    .toList());
        });

        String noisy = rig.hub();
        rig.post(noisy, Items.batches(100_000, Items::json));
        String filter = URLEncoder.encode(
                IntStream.range(0, 200).mapToObj("@*%04d*"::formatted).collect(joining("|")), UTF_8);
        quiet.during(
                "300 lists with a filter of 200 terms",
                () -> atOnce(Stream.generate(() ->
                                rig.server.request("GET", noisy + "/tables/item/records?f.description=" + filter, ""))
                        .limit(300)
                        .toList()));
    }

    private static void awaitRest(Rig rig) {
        Rig.await(
                Duration.ofMillis(500),
                () -> Rig.send(HttpRequest.newBuilder(URI.create(rig.server.url() + "/api/v1/status"))
                                .header("Authorization", "Bearer " + Node.TOKEN))
                        .json()
                        .get("companies")
                        .valueStream()
                        .allMatch(company -> company.get("backlog").asInt() == 0));
    }

    static void subscribers(Rig rig) {
        Bystander quiet = new Bystander(rig, rig.hub());
        String hub = rig.hub();
        List<String> spokes = rig.spokes(rig.server, hub, 500);
        quiet.during("2,000 records to 500 subscribers", () -> {
            rig.post(hub, Items.batches(2000, Items::json));
            Rig.awaitUpToDate(rig.server, spokes, 2000);
        });
    }

    static void matching(Rig rig) {
        adopt(rig, 10_000);
        double small = adopt(rig, 20_000);
        Rig.report("ten times the records to adopt by matchOn, against 20,000", adopt(rig, 200_000) / small, "times");

        String hub = rig.hub();
        String spoke = matcher(rig, hub, 100_000);
        Bystander editor = new Bystander(rig, spoke);
        subscribe(rig, spoke, "hold");
        DoubleSupplier edit =
                () -> Rig.percentile(Stream.generate(editor::edit).limit(500).toList(), 50);
        double before = edit.getAsDouble();
        rig.server.call("POST", hub + "/tables/item/records/batch", "{upsert: [{no: 'H', description: 'DE-7'}]}");
        Rig.await(
                Duration.ofMillis(50),
                () -> rig.server.get(spoke + "/subscriptions/items").get("held").asInt() == 1);
        Rig.report(
                "an edit beside a held match and 100,000 records, against none", edit.getAsDouble() / before, "times");
    }

    private static String matcher(Rig rig, String hub, int records) {
        String spoke = rig.hub();
        rig.server.call("DELETE", spoke + "/topics/items", "");
        rig.post(spoke, Items.batches(records, "{\"no\":\"S%1$d\",\"description\":\"de %1$d\"}"::formatted));
        rig.server.call("PUT", spoke + "/parties/hub", "{company: '%s'}", hub);
        return spoke;
    }

    private static void subscribe(Rig rig, String spoke, String onMatch) {
        rig.server.call(
                "PUT",
                spoke + "/subscriptions/items",
                "{party: 'hub', topic: 'items', onMatch: '%s', tables: [{source: 'item', matchOn: ['description']}]}",
                onMatch);
        Rig.await(
                Duration.ofMillis(50),
                () -> rig.server
                        .get(spoke + "/subscriptions/items")
                        .get("state")
                        .asText()
                        .equals("up-to-date"));
    }

    private static double adopt(Rig rig, int records) {
        String hub = rig.hub();
        rig.post(hub, Items.batches(records, "{\"no\":\"H%1$d\",\"description\":\"DE%1$d\"}"::formatted));
        String spoke = matcher(rig, hub, records);
        return Rig.millis(() -> subscribe(rig, spoke, "adopt"));
    }

    /** Here the edits are the company's own. */
    static void longWork(Rig rig) {
        String hub = rig.hub();
        byte[] csv = Stream.concat(
                        Stream.of(Items.FIELDS), IntStream.range(0, 200_000).mapToObj(Items::values))
                .map(cells -> String.join(",", cells))
                .collect(joining("\n"))
                .getBytes(UTF_8);
        Function<String, JsonNode> load = query -> Rig.send(rig.server.request(
                        "POST", hub + "/tables/item/imports" + query, HttpRequest.BodyPublishers.ofByteArray(csv)))
                .json();
        Bystander publisher = new Bystander(rig, hub);
        publisher.during(
                "a dry run of 200,000 records",
                () -> assertThat(load.apply("?dryRun=true").get("created").asInt())
                        .isEqualTo(200_000));
        AtomicReference<String> changeSet = new AtomicReference<>();
        publisher.during(
                "their import",
                () -> changeSet.set(load.apply("").get("changeSet").asText()));
        publisher.during("their export", () -> Rig.send(rig.server.request("GET", hub + "/tables/item/export", "")));
        String spoke = rig.spokes(rig.server, hub, 1).get(0);
        Rig.awaitUpToDate(rig.server, List.of(spoke), 200_001);
        rig.server.call(
                "DELETE",
                hub + "/tables/item/records/"
                        + rig.server
                                .get(hub + "/tables/item/records?key=edited")
                                .at("/items/0/id")
                                .asText(),
                "");
        Rig.await(
                Duration.ofMillis(50),
                () -> rig.server.get(spoke + "/tables/item").get("recordCount").asInt() == 200_000);
        for (int round = 0; round < 2; round++) {
            new Bystander(rig, spoke)
                    .during(
                            "their comparison",
                            () -> rig.server.call("POST", spoke + "/subscriptions/items/compare", ""));
        }
        rig.server.call("DELETE", spoke + "/subscriptions/items", "");
        publisher.during(
                "the import's revert",
                () -> rig.server.call("POST", hub + "/change-sets/" + changeSet.get() + "/revert", ""));
    }
}
