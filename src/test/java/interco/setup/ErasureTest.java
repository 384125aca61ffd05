package interco.setup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import interco.testing.Outsider;
import interco.testing.TestCompany;
import interco.testing.TestPostgres;
import interco.testing.World;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ErasureTest {
    @RegisterExtension
    static World world = World.stepped();

    private final TestCompany hub =
            world.company().table("customer", "no", "name", "country").publish("customers", "customer");

    /** The tables of the whole database in which a text stands. */
    private static List<String> traces(String text) {
        return TestPostgres.dump(world.databaseUrl()).entrySet().stream()
                .filter(table -> table.getValue().stream()
                        .anyMatch(row -> row.contains(text)
                                || row.contains(HexFormat.of().formatHex(text.getBytes(UTF_8)))))
                .map(Map.Entry::getKey)
                .toList();
    }

    @Test
    void nothingIsLeftAnywhereDownAChain() {
        TestCompany spoke = world.company().link(hub);
        spoke.subscribe(hub, "customers", "onWithdraw: 'keep'");
        TestCompany holding = world.company()
                .table("customer", "no", "{code: 'name', type: 'text', maxLength: 5}", "country")
                .link(hub);
        String held = holding.subscribe(hub, "customers", "tables: [{source: 'customer'}]");
        TestCompany leaf = world.company().link(spoke.publish("onward", "customer"));
        String last = leaf.subscribe(spoke, "onward");
        try (Outsider erp = new Outsider()
                .does((request, exchange) -> Outsider.reply(200, request.body()).answer(request, exchange))) {
            leaf.put("endpoints/erp", "{url: '%s', tables: ['customer']}", erp.url());
            hub.put("endpoints/erp", "{url: '%s', tables: ['customer'], batch: 10}", erp.url());
            JsonNode source = hub.put("sources/shop", "{table: 'customer', auth: {scheme: 'bearer'}}");
            world.settle();
            TestCompany.deliver(source, "{no: 'Gonesoon-1', name: 'Gonesoon'}");
            hub.upsert("customer", "{no: '2', name: 'Stays'}");
            world.settle();
            hub.edit("customer", "Gonesoon-1", "{no: 'Gonesoon-2', name: 'Gonesoon Ltd'}");
            world.settle();
            assertThat(traces("Gonesoon"))
                    .contains(
                            "record", "change_batch", "topic_message", "inbox_message", "held", "push", "push_attempt");
            String leafId = leaf.record("customer", "Gonesoon-2").get("id").asText();
            erp.take();

            String record = hub.pathOf("customer", "Gonesoon-2");
            hub.post(record + "/erase");
            world.settle();

            assertThat(traces("Gonesoon")).isEmpty();
            assertThat(List.of(hub, spoke, holding, leaf))
                    .allSatisfy(company -> assertThat(company.rows("customer")).containsExactly("2|Stays|"));
            assertThat(List.of(holding.state(held), leaf.state(last))).containsOnly("up-to-date");
            assertThat(erp.take().stream()
                            .map(Outsider.Request::json)
                            .filter(event -> event.at("/data/id").asText().equals(leafId)))
                    .singleElement()
                    .satisfies(
                            event -> assertThat(event.get("erased").asBoolean()).isTrue());
            assertThat(leaf.texts("audit", "action")).contains("Erased a record");

            hub.post(record + "/erase");
            hub.texts("change-sets", "id").forEach(set -> hub.post("change-sets/" + set + "/revert"));
            assertThat(hub.rows("customer")).isEmpty();
        }
    }

    @Test
    void itReachesThoseWhoHaveLostTheRecordOrMissedTheMessage() {
        TestCompany filtered = world.company().link(hub);
        TestCompany away = world.company().link(hub);
        filtered.subscribe(hub, "customers", "tables: [{source: 'customer', filter: {country: 'DE'}}]");
        String subscription = away.subscribe(hub, "customers");
        hub.upsert("customer", "{no: '1', name: 'Leftover', country: 'DE'}");
        world.settle();
        away.patch(subscription, "{paused: true}");
        hub.edit("customer", "1", "{country: 'FR'}");
        world.settle();
        String record = hub.pathOf("customer", "1");
        hub.delete(record);
        hub.post(record + "/erase");
        world.settle();
        away.post(subscription + "/resync");
        away.patch(subscription, "{paused: false}");
        world.settle();
        assertThat(traces("Leftover")).isEmpty();
    }

    @Test
    void whatIsReferredToOrWasTheSubscribersOwnIsNotBroken() {
        TestCompany spoke =
                world.company().table("customer", "no", "name", "country").link(hub);
        spoke.upsert("customer", "{no: 'own', name: 'Ours'}");
        hub.upsert("customer", "{no: 'own', name: 'Theirs'}", "{no: 'used', name: 'Referenced'}");
        String subscription = spoke.subscribe(hub, "customers", "onMatch: 'adopt'");
        world.settle();
        for (TestCompany company : List.of(hub, spoke)) {
            company.table("order", "no", "{code: 'customer', type: 'text', references: 'customer'}")
                    .upsert("order", "{no: '1', customer: 'used'}");
        }
        assertThat(spoke.send("POST", spoke.pathOf("customer", "used") + "/erase")
                        .refused(409))
                .contains("belongs to");
        assertThat(hub.send("POST", hub.pathOf("customer", "used") + "/erase").refused(409))
                .contains("refers to it");
        hub.delete(hub.pathOf("order", "1"));
        Stream.of("own", "used").forEach(key -> hub.post(hub.pathOf("customer", key) + "/erase"));
        world.settle();

        assertThat(traces("Referenced")).isEmpty();
        assertThat(spoke.rows("customer", "status=withdrawn")).containsExactly("used||");
        assertThat(spoke.rows("customer")).containsExactly("own|Theirs|");
        assertThat(spoke.get(subscription).get("notes").toString()).contains("erase it here");

        spoke.delete(spoke.pathOf("order", "1"));
        spoke.post("tables/customer/records/"
                + spoke.items("tables/customer/records?status=withdrawn")
                        .get(0)
                        .get("id")
                        .asText() + "/erase");
        assertThat(spoke.rows("customer", "status=withdrawn")).isEmpty();
    }

    @Test
    void theNoteOnAnAdoptedRecordOutlivesANewShapeThatWaitedWithIt() {
        TestCompany spoke =
                world.company().table("customer", "no", "name", "country").link(hub);
        List.of(hub, spoke).forEach(company -> company.upsert("customer", "{no: 'own'}"));
        String subscription = spoke.subscribe(hub, "customers", "onMatch: 'adopt'");
        world.settle();
        spoke.patch(subscription, "{paused: true}");
        hub.post(hub.pathOf("customer", "own") + "/erase");
        world.settle();
        hub.table("customer", "no", "{code: 'name', label: 'Full name', type: 'text'}", "country");
        world.settle();
        spoke.patch(subscription, "{paused: false}");
        world.settle();
        assertThat(spoke.get(subscription).get("notes").toString()).contains("erase it here");
    }

    @Test
    void aPartyErasesOnlyWhatItHasSupplied() {
        TestCompany relay = world.company().link(hub);
        TestCompany keeper = world.company().link(hub).link(relay);
        relay.subscribe(hub, "customers");
        keeper.subscribe(hub, "customers", "onWithdraw: 'keep'");
        relay.put("topics/onward", "{tables: [{table: 'customer', filter: {country: 'US'}}]}");
        keeper.subscribe(relay, "onward");
        hub.upsert("customer", "{no: '1', name: 'Kept', country: 'DE'}");
        world.settle();
        String copy = relay.pathOf("customer", "1");
        hub.put("topics/customers", "{tables: [{table: 'customer', filter: {country: 'FR'}}]}");
        world.settle();
        relay.post(copy + "/erase");
        world.settle();
        assertThat(keeper.rows("customer")).containsExactly("1|Kept|DE");
    }

    @Test
    void itReachesTheHistoryOfACopyWhosePlaceWasTakenAndTellsOfOneThatWasMadeLocal() {
        TestCompany spoke = world.company().link(hub);
        spoke.subscribe(hub, "customers");
        TestCompany leaf = world.company().link(spoke.publish("onward", "customer"));
        leaf.subscribe(spoke, "onward");
        try (Outsider erp = new Outsider()) {
            leaf.put("endpoints/erp", "{url: '%s', tables: ['customer']}", erp.url());
            hub.upsert("customer", "{no: '1', name: 'Predecessor'}");
            world.settle();
            String first = hub.pathOf("customer", "1");
            hub.delete(first);
            world.settle();
            hub.upsert("customer", "{no: '1', name: 'Successor'}");
            world.settle();
            erp.take();
            hub.post(first + "/erase");
            world.settle();
            assertThat(traces("Predecessor")).isEmpty();
            assertThat(erp.take()).isEmpty();
            assertThat(traces("Successor")).contains("push");
            assertThat(List.of(spoke, leaf)).allSatisfy(company -> {
                assertThat(company.rows("customer")).containsExactly("1|Successor|");
                assertThat(company.get(company.pathOf("customer", "1") + "/history")
                                .toString())
                        .contains("Successor");
            });
            leaf.delete("endpoints/erp");
        }

        TestCompany keeper = world.company().link(hub);
        String subscription = keeper.subscribe(hub, "customers", "onWithdraw: 'keep'");
        world.settle();
        String second = hub.pathOf("customer", "1");
        hub.delete(second);
        world.settle();
        keeper.edit("customer", "1", "{country: 'DK'}");
        hub.post(second + "/erase");
        world.settle();
        assertThat(keeper.rows("customer")).containsExactly("1|Successor|DK");
        assertThat(keeper.get(subscription).get("notes").toString()).contains("erase it here");
    }

    @Test
    void oneOfARecordThatTheSubscriberNeverHadLeavesItsImportsAlone() {
        hub.upsert("customer", "{no: '1'}");
        hub.post(hub.pathOf("customer", "1") + "/erase");
        TestCompany spoke = world.company().table("unit", "no").link(hub);
        String report = spoke.raw("POST", "tables/unit/imports", "no\nKG\n".getBytes(UTF_8), "Prefer", "respond-async")
                .header("Location")
                .replaceFirst(".*/imports/", "imports/");
        world.settle();
        spoke.subscribe(hub, "customers");
        world.settle();
        assertThat(spoke.get(report).get("state").asText()).isEqualTo("done");
    }

    @Test
    void aSuccessorWithTheSameValuesStaysInTheFeed() {
        TestCompany spoke = world.company().link(hub);
        spoke.subscribe(hub, "customers");
        hub.upsert("customer", "{no: '1', name: 'Same'}");
        world.settle();
        String first = hub.pathOf("customer", "1");
        hub.delete(first);
        hub.upsert("customer", "{no: '1', name: 'Same'}");
        world.settle();
        hub.post(first + "/erase");
        world.settle();
        assertThat(spoke.rows("customer")).containsExactly("1|Same|");
        assertThat(spoke.get("changes").get("items").findValuesAsText("type")).containsExactly("customer.created");
    }
}
