package interco.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import interco.base.Ids;
import interco.testing.TestCompany;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Documents of 10 MB that are translated or fed into a table, alone and in several companies at once, and announcements. */
final class LargeDocuments {
    private static final int CODES = 10_000;
    private static final int COMPANIES = 4;

    private record Shape(String name, String type, String start, String line, String end) {
        byte[] body() {
            StringJoiner lines = new StringJoiner(type.equals("json") ? "," : "", start, end);
            for (int n = 0; lines.length() < 10_000_000; n++) {
                lines.add(line.formatted(n % CODES, n));
            }
            return lines.toString().getBytes(UTF_8);
        }
    }

    private static final List<Shape> ORDERS = List.of(
            new Shape(
                    "usual XML",
                    "xml",
                    "<Order>",
                    "<Line n=\"%2$d\"><ItemID>A%1$d</ItemID><Quantity unitCode=\"EA\">4</Quantity><Note>Deliver to the second floor</Note></Line>",
                    "</Order>"),
            new Shape("nothing but codes", "xml", "<Order>", "<Line item=\"A%d\"/>", "</Order>"),
            new Shape("JSON", "json", "{\"lines\":[", "{\"item\":\"A%d\"}", "]}"));

    private static final Shape ITEMS = new Shape(
            "items",
            "xml",
            "<SyncItemMaster><DataArea><Sync/>",
            "<ItemMaster><ItemMasterHeader><ItemID><ID variationID=\"1\">N%2$d</ID></ItemID><Description>Item number %2$d</Description></ItemMasterHeader></ItemMaster>",
            "</DataArea></SyncItemMaster>");

    private LargeDocuments() {}

    static void run(Rig rig) {
        List<String> companies =
                Stream.generate(() -> company(rig)).limit(COMPANIES).toList();
        String first = companies.get(0);
        for (Shape shape : ORDERS) {
            byte[] body = shape.body();
            Rig.report(
                    "translating 10 MB, " + shape.name,
                    Rig.millis(() -> post(rig, first, "Process.Order", shape, body)) / 1000,
                    "s");
            Rig.report(
                    "in %d companies at once".formatted(COMPANIES),
                    Rig.millis(() -> companies.stream()
                                    .map(company -> CompletableFuture.runAsync(
                                            () -> post(rig, company, "Process.Order", shape, body),
                                            work -> new Thread(work).start()))
                                    .toList()
                                    .forEach(CompletableFuture::join))
                            / 1000,
                    "s");
        }
        assertThat(rig.server.items(first + "/documents"))
                .hasSize(2 * ORDERS.size())
                .allMatch(document -> document.get("state").asText().equals("pending"));

        double feeding = Rig.millis(() -> {
            String id = post(rig, first, "Sync.ItemMaster", ITEMS, ITEMS.body());
            Rig.await(
                    Duration.ofMillis(100),
                    () -> !rig.server
                            .get(first + "/documents/" + id)
                            .get("state")
                            .asText()
                            .equals("pending"));
        });
        Rig.report(
                "feeding %,d records from 10 MB"
                        .formatted(rig.server
                                        .get(first + "/tables/item")
                                        .get("recordCount")
                                        .asInt()
                                - CODES),
                feeding / 1000,
                "s");

        String second = companies.get(1);
        rig.server.call(
                "PUT",
                second + "/connection-points/erp",
                "{receives: ['Sync.ItemMaster'], announces: [{document: 'Sync.ItemMaster', table: 'item'}]}");
        Rig.report(
                "announcing %,d records".formatted(CODES),
                Rig.millis(() -> {
                            rig.server.call(
                                    "POST",
                                    second + "/announcements/"
                                            + rig.server
                                                    .get(second + "/announcements")
                                                    .at("/items/0/id")
                                                    .asText() + "/send-all",
                                    "{}");
                            Rig.await(
                                    Duration.ofMillis(100),
                                    () -> rig.server
                                                    .get(second + "/connection-points/erp")
                                                    .get("waiting")
                                                    .asInt()
                                            == CODES);
                        })
                        / 1000,
                "s");
        assertThat(rig.server.output()).doesNotContain("OutOfMemoryError");
    }

    private static String company(Rig rig) {
        String company = rig.company(rig.server);
        rig.server.call(
                "PUT",
                company + "/tables/item",
                "{key: ['no'], fields: [{code: 'no', type: 'text'}, {code: 'name', type: 'text'}]}");
        rig.server.call(
                "POST",
                company + "/tables/item/records/batch",
                "{upsert: [%s]}",
                IntStream.range(0, CODES)
                        .mapToObj("{no: 'A%d', name: 'B%<d'}"::formatted)
                        .collect(joining(",")));
        rig.server.call(
                "PUT",
                company + "/connection-points/a",
                "{sends: ['Process.Order', 'Sync.ItemMaster'], feeds: [{document: 'Sync.ItemMaster', table: 'item'}]}");
        rig.server.call("PUT", company + "/connection-points/b", "{receives: ['Process.Order']}");
        rig.server.call("PUT", company + "/flows/f", """
                {from: 'a', to: ['b'], documents: ['Process.Order'], translate: [
                    {xpath: '//Line/ItemID | //Line/@item', table: 'item', from: 'no', to: 'name'}, {pointer: '/lines/*/item', table: 'item', from: 'no', to: 'name'}]}""");
        return company;
    }

    /** A sender that is told to retry does so, a few times. */
    private static String post(Rig rig, String company, String name, Shape shape, byte[] body) {
        HttpRequest request = rig.server
                .request("POST", company + "/connection-points/a/outbox", HttpRequest.BodyPublishers.ofByteArray(body))
                .setHeader("Content-Type", "application/" + shape.type)
                .header("Message-Id", Ids.next().toString())
                .header("Document-Name", name)
                .build();
        return Stream.generate(() -> TestCompany.send(TestCompany.HTTP, request))
                .limit(10)
                .filter(reply -> reply.header("Retry-After") == null)
                .findFirst()
                .orElseThrow()
                .ok()
                .get("id")
                .asText();
    }
}
