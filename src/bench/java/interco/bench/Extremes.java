package interco.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import interco.testing.Outsider;
import interco.testing.erp.SqlErp;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The widest table and the largest records, through every way that records take. Together they are several times the heap. */
final class Extremes {
    private static final Duration PAUSE = Duration.ofMillis(200);
    private static final int BATCH_BYTES = 9_000_000;

    private final Rig rig;
    private final List<String> fields;
    private final int length;
    private final int records;
    private final String hub;
    private final Bystander quiet;

    private Extremes(Rig rig, int fields, int length, int records) {
        this.rig = rig;
        this.fields = IntStream.range(0, fields).mapToObj("f%d"::formatted).toList();
        this.length = length;
        this.records = records;
        quiet = new Bystander(rig, rig.hub());
        hub = rig.company(rig.server);
    }

    static void widest(Rig rig) {
        new Extremes(rig, 499, 1, 20_000).run();
    }

    static void largest(Rig rig) {
        new Extremes(rig, 4, 30_000, 4_000).run();
    }

    static String table(List<String> fields) {
        return fields.stream()
                .map("{code: '%s', type: 'text'}"::formatted)
                .collect(joining(",", "{key: ['no'], fields: [{code: 'no', type: 'text'},", "]}"));
    }

    private void run() {
        rig.server.call("PUT", hub + "/tables/item", table(fields));
        rig.server.call("PUT", hub + "/topics/items", "{tables: [{table: 'item'}]}");
        quiet.during("%,d records written".formatted(records), this::fill);
        List<String> spokes = rig.spokes(rig.server, hub, 2);
        quiet.during("loaded by two subscribers", () -> Rig.awaitUpToDate(rig.server, spokes, records));
        quiet.during(
                "compared by both at once",
                () -> Strain.atOnce(spokes.stream()
                        .map(spoke -> rig.server.request("POST", spoke + "/subscriptions/items/compare", ""))
                        .toList()));
        held();
        AtomicReference<String> changeSet = new AtomicReference<>();
        quiet.during("one small batch changes many", () -> {
            changeSet.set(rig.server
                    .call(
                            "POST",
                            hub + "/tables/item/records/batch",
                            "{upsert: [%s]}",
                            IntStream.range(0, Math.min(records, 10_000))
                                    .mapToObj("{no: '%d', f0: 'changed'}"::formatted)
                                    .collect(joining(",")))
                    .get("changeSet")
                    .asText());
            spokes.forEach(spoke -> Rig.await(
                    PAUSE,
                    () -> rig.server
                            .get(spoke + "/tables/item/records?key=" + (Math.min(records, 10_000) - 1))
                            .at("/items/0/values/f0")
                            .asText()
                            .equals("changed")));
        });
        spokes.forEach(spoke -> rig.server.call("DELETE", spoke + "/subscriptions/items", ""));
        quiet.during(
                "that is reverted",
                () -> rig.server.call("POST", hub + "/change-sets/" + changeSet.get() + "/revert", ""));
        quiet.during(
                "an import changes all",
                () -> Rig.send(rig.server.request(
                        "POST",
                        hub + "/tables/item/imports",
                        HttpRequest.BodyPublishers.ofString(IntStream.range(0, records)
                                .mapToObj("%d,imported"::formatted)
                                .collect(joining("\n", "no,f1\n", "\n"))))));
        quiet.during(
                "lists, history, the feed and exports, eight of each at once",
                () -> Strain.atOnce(Stream.of(
                                "tables/item/records?limit=1000",
                                "tables/item/records?limit=1000&q=imported",
                                "change-sets/" + changeSet.get() + "/changes?limit=1000",
                                "changes?limit=1000",
                                "tables/item/export",
                                "tables/item/export?sort=f2")
                        .flatMap(path -> Stream.generate(() -> rig.server.request("GET", hub + "/" + path, ""))
                                .limit(8))
                        .toList()));
        endpoint();
        sql();
    }

    private void fill() {
        Random random = new Random(1);
        int perBatch = BATCH_BYTES / (fields.size() * (length + 11));
        for (int start = 0; start < records; start += perBatch) {
            rig.post(
                    hub,
                    List.of(IntStream.range(start, Math.min(records, start + perBatch))
                            .mapToObj(n -> fields.stream()
                                    .map(field -> "\"" + field + "\":\""
                                            + Character.toString('a' + random.nextInt(26))
                                                    .repeat(length) + "\"")
                                    .collect(joining(",", "{\"no\":\"" + n + "\",", "}")))
                            .collect(joining(",", "{\"upsert\":[", "]}"))
                            .getBytes(UTF_8)));
        }
    }

    private void awaitState(String path) {
        Rig.await(PAUSE, () -> {
            JsonNode status = rig.server.get(path);
            assertThat(status.get("state").asText())
                    .as(status::toString)
                    .isIn("behind", "needs-attention", "up-to-date");
            return status.get("state").asText().equals("up-to-date");
        });
    }

    private void held() {
        String spoke = rig.company(rig.server);
        String subscription = spoke + "/subscriptions/items";
        rig.server.call("PUT", spoke + "/tables/unit", table(List.of("name")));
        rig.server.call(
                "PUT",
                spoke + "/tables/item",
                table(fields.subList(0, fields.size() - 1))
                        .replaceFirst("]}$", ", {code: 'unit', type: 'text', references: 'unit'}]}"));
        rig.server.call("PUT", spoke + "/parties/hub", "{company: '%s'}", hub);
        quiet.during("all held by a third", () -> {
            rig.server.call(
                    "PUT",
                    subscription,
                    "{party: 'hub', topic: 'items', tables: [{source: 'item', fields: [{source: 'no', target: 'no'}, %s, {target: 'unit', constant: 'BOX'}]}]}",
                    fields.stream()
                            .limit(fields.size() - 1L)
                            .map("{source: '%1$s', target: '%1$s'}"::formatted)
                            .collect(joining(",")));
            Rig.await(PAUSE, () -> rig.server.get(subscription).get("held").asInt() == records);
        });
        quiet.during("and released", () -> {
            rig.server.call("POST", spoke + "/tables/unit/records/batch", "{upsert: [{no: 'BOX'}]}");
            awaitState(subscription);
        });
        rig.server.call("DELETE", subscription, "");
    }

    private void endpoint() {
        AtomicLong events = new AtomicLong();
        try (Outsider receiver = new Outsider().forgetting()) {
            receiver.does((request, exchange) -> {
                events.addAndGet(request.json().get("data").size());
                exchange.sendResponseHeaders(204, -1);
            });
            quiet.during("sent to an endpoint", () -> {
                rig.server.call(
                        "PUT", hub + "/endpoints/e", "{url: '%s', tables: ['item'], batch: 1000}", receiver.url());
                rig.server.call("POST", hub + "/endpoints/e/send-all", "");
                Rig.await(PAUSE, () -> events.get() >= records);
            });
            rig.server.call("DELETE", hub + "/endpoints/e", "");
        }
    }

    private void sql() {
        SqlErp erp = SqlErp.postgres();
        erp.execute(fields.stream()
                .map("%s text"::formatted)
                .collect(joining(", ", "create table extreme (no text primary key, ", ")")));
        String reader = rig.company(rig.server);
        rig.server.call("PUT", reader + "/tables/item", table(fields));
        Map.of(hub, "write", reader, "read").entrySet().stream()
                .sorted(Map.Entry.<String, String>comparingByValue().reversed())
                .forEach(sync -> quiet.during("a sync, to " + sync.getValue(), () -> {
                    rig.server.call("PUT", sync.getKey() + "/connectors/erp", "%s", erp.connector());
                    rig.server.call(
                            "PUT",
                            sync.getKey() + "/syncs/s",
                            "{connector: 'erp', entity: 'extreme', table: 'item', direction: '%s', every: 'P1D'}",
                            sync.getValue());
                    awaitState(sync.getKey() + "/syncs/s");
                }));
        assertThat(rig.server.get(reader + "/tables/item").get("recordCount").asInt())
                .isEqualTo(records);
    }
}
