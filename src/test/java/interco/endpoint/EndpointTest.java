package interco.endpoint;

import static interco.testing.TestCompany.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.standardwebhooks.Webhook;
import interco.delivery.StandardSignature;
import interco.testing.Outsider;
import interco.testing.TestCompany;
import interco.testing.Visitor;
import interco.testing.World;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class EndpointTest {
    @RegisterExtension
    static World world = World.stepped();

    /** The library checks a signature's time against the real one, so this one's clock is never moved. */
    @RegisterExtension
    static World now = World.stepped();

    @RegisterExtension
    static World strict = World.stepped().withoutLoopback();

    private static final String ENDPOINT = "endpoints/erp";

    private final Outsider erp = new Outsider();
    private TestCompany company = world.company().table("item", "no", "zone");

    @AfterEach
    void close() {
        erp.close();
        world.features()
                .core
                .database()
                .shared(tx -> tx.update("delete from job").execute());
    }

    private JsonNode endpoint(String settings) {
        return company.put(ENDPOINT, "{url: '%s', tables: ['item'], %s}", erp.url(), settings);
    }

    private static String words(JsonNode event) {
        return event.get("type").asText() + " " + event.at("/data/values/no").asText()
                + (event.has("previousKey")
                        ? " was " + event.at("/previousKey/no").asText()
                        : "");
    }

    private List<String> sent() {
        company.world().settle();
        return erp.take().stream().map(request -> words(request.json())).toList();
    }

    @Test
    void eventsArriveInOrderAsTheFilterSeesThemAndTheFeedHasThemAll() {
        endpoint("filters: {item: {zone: 'N'}}");
        company.upsert("item", "{no: '1', zone: 'N'}", "{no: '2', zone: 'S'}");
        company.edit("item", "1", "{no: '9'}");
        company.edit("item", "2", "{zone: 'N'}");
        company.edit("item", "9", "{zone: 'S'}");
        company.post("tables/item/records/batch", "{delete: [{no: '9'}, {no: '2'}]}");
        assertThat(sent())
                .containsExactly(
                        "item.created 1",
                        "item.updated 9 was 1",
                        "item.created 2",
                        "item.withdrawn 9",
                        "item.deleted 2");

        List<String> pulled = new ArrayList<>();
        String cursor = "";
        for (int page = 0; page < 6; page++) {
            JsonNode reply = company.get("changes?limit=2&after=" + cursor);
            reply.get("items").forEach(event -> pulled.add(words(event)));
            cursor = reply.get("next").textValue();
        }
        assertThat(pulled)
                .containsExactly(
                        "item.created 1",
                        "item.created 2",
                        "item.updated 9 was 1",
                        "item.updated 2",
                        "item.updated 9",
                        "item.deleted 9",
                        "item.deleted 2");
        assertThat(company.get("changes?after=latest").get("next").asText()).isEqualTo(cursor);
        assertThat(company.send("GET", "changes?after=0.99.0").refused(410)).contains("after=latest");
    }

    @Test
    void theLibraryVerifiesOurSignatureWithEitherSecretDuringARotation() throws Exception {
        company = now.company().table("item", "no");
        String first = endpoint("batch: 1").get("secret").asText();
        String second = company.post(ENDPOINT + "/secret").get("secret").asText();
        company.upsert("item", "{no: 'Größe'}");
        now.settle();
        Outsider.Request request = erp.take().get(0);
        new Webhook(first).verify(request.text(), request.headers());
        new Webhook(second).verify(request.text(), request.headers());
        assertThatThrownBy(() -> new Webhook(StandardSignature.newSecret()).verify(request.text(), request.headers()))
                .hasMessageContaining("signature");
        company.post(ENDPOINT + "/secret?endOverlap=true");
        company.post(ENDPOINT + "/test");
        assertThat(erp.take().get(0).header("webhook-signature")).doesNotContain(" ");
    }

    @Test
    void anEventTellsWhoSuppliesTheRecordAndWhatIsOverridden() {
        TestCompany hub = world.company().table("item", "no", "zone").publish("t", "item");
        hub.upsert("item", "{no: '1', zone: 'N'}");
        company.link(hub)
                .subscribe(hub, "t", "tables: [{source: 'item', fields: [{target: 'zone', localEdits: 'override'}]}]");
        world.settle();
        JsonNode record = company.edit("item", "1", "{zone: 'S'}");
        assertThat(company.get("changes").at("/items/1/data")).isEqualTo(record);
    }

    @Test
    void anEndpointThatKeepsFailingIsRetriedForDaysThenDisabledAndLosesNothing() {
        endpoint("batch: 1");
        erp.does(Outsider.reply(500, "Out of order"));
        company.upsert("item", "{no: '1'}", "{no: '2'}");
        world.settle();
        world.pass(Duration.ofSeconds(7));
        world.settle();
        assertThat(erp.take().stream().map(request -> request.header("webhook-id")))
                .hasSize(2)
                .satisfies(ids -> assertThat(new HashSet<>(ids)).hasSize(1));
        int hours = 0;
        for (; company.state(ENDPOINT).equals("failing"); hours++) {
            world.pass(Duration.ofHours(1));
            world.settle();
        }
        assertThat(hours).isBetween(72, 100);
        assertThat(company.items(ENDPOINT + "/deliveries"))
                .singleElement()
                .satisfies(line -> assertThat(line.get("reply").asText() + line.get("attempts"))
                        .isEqualTo("Out of order11"));
        assertThat(Visitor.member(company, "viewer").get("/c/" + company.code()).text())
                .contains("is disabled");
        erp.does(Outsider.reply(204, "")).take();
        company.edit("item", "1", "{zone: 'N'}");
        assertThat(sent()).isEmpty();
        company.post(ENDPOINT + "/resume");
        assertThat(sent()).containsExactly("item.created 1", "item.created 2", "item.updated 1");
        assertThat(company.state(ENDPOINT)).isEqualTo("up-to-date");
    }

    @Test
    void retryAfterAndGoneAreHeeded() {
        endpoint("batch: 1");
        erp.does(Outsider.reply(429, "", "Retry-After", "3600"));
        company.upsert("item", "{no: '1'}");
        assertThat(sent()).hasSize(1);
        world.pass(Duration.ofMinutes(59));
        company.upsert("item", "{no: '2'}");
        assertThat(sent()).isEmpty();
        erp.does(Outsider.reply(410, ""));
        world.pass(Duration.ofMinutes(1));
        assertThat(sent()).hasSize(1);
        assertThat(company.state(ENDPOINT)).isEqualTo("disabled");
    }

    @Test
    void oneThatIsRefusedCanBeSetAsideAndRecoveredAndAnyCanBeSentAgain() {
        endpoint("batch: 1");
        erp.does((request, exchange) -> Outsider.reply(request.text().contains("poison") ? 400 : 200, "")
                .answer(request, exchange));
        company.upsert("item", "{no: 'poison'}", "{no: '2'}");
        assertThat(sent()).containsExactly("item.created poison");
        company.post(ENDPOINT + "/deliveries/"
                + company.texts(ENDPOINT + "/deliveries", "number").get(0) + "/skip");
        assertThat(sent()).containsExactly("item.created 2");
        erp.does(Outsider.reply(200, ""));
        assertThat(company.send("POST", ENDPOINT + "/recover?since=").refused(422))
                .contains("since");
        assertThat(company.post(ENDPOINT + "/recover?since=2999-01-01T00:00:00Z")
                        .get("deliveries")
                        .asInt())
                .isZero();
        company.post(ENDPOINT + "/recover");
        assertThat(sent()).containsExactly("item.created poison");
        String last = ENDPOINT + "/deliveries/"
                + company.texts(ENDPOINT + "/deliveries", "number").get(0);
        company.post(last + "/resend");
        assertThat(sent()).containsExactly("item.created 2");
        assertThat(company.get(last).get("attempts")).hasSize(2);
        assertThat(company.post(ENDPOINT + "/test").get("status").asInt()).isEqualTo(200);
    }

    @Test
    void allCurrentRecordsAndLargeChangesGoInBatches() {
        company.upsert(
                "item",
                IntStream.range(0, 2500)
                        .mapToObj(n -> "{no: '%d'}".formatted(n))
                        .toArray(String[]::new));
        endpoint("batch: 500");
        company.post(ENDPOINT + "/send-all");
        world.settle();
        List<Outsider.Request> calls = erp.take();
        assertThat(calls).hasSize(5);
        assertThat(calls.stream()
                        .flatMap(call -> call.json().get("data").valueStream())
                        .map(EndpointTest::words)
                        .distinct())
                .hasSize(2500);
        assertThat(calls.get(0).json().at("/data/0/resent")).isEqualTo(json("true"));
        company.delete(ENDPOINT);
        company.delete("tables/item?discard=true");
    }

    @Test
    void anAddressThatMayNotBeCalledIsRefused() {
        company = strict.company().table("item", "no");
        assertThat(company.send("PUT", ENDPOINT, "{url: '%s', tables: ['item']}", erp.url())
                        .refused(422))
                .contains("--allow-network");
        endpoint("paused: true");
        assertThat(company.post(ENDPOINT + "/test").get("reply").asText()).contains("--allow-network");
        company.send("PATCH", ENDPOINT, "{paused: false}").refused(422);
        assertThat(erp.take()).isEmpty();
    }

    @Test
    void aRecordThatLeavesTheFilterIsWithdrawnAsTheReceiverKnowsIt() {
        endpoint("filters: {item: {zone: 'N'}}");
        company.upsert("item", "{no: '1', zone: 'N'}");
        company.edit("item", "1", "{no: '2', zone: 'S'}");
        company.edit("item", "2", "{no: '3', zone: 'N'}");
        world.settle();
        assertThat(erp.take().stream()
                        .map(call -> words(call.json())
                                + call.json().at("/data/values/zone").asText()))
                .containsExactly("item.created 1N", "item.withdrawn 1N", "item.created 3N");
    }

    @Test
    void aFailedTestIsNeverSentAgain() {
        endpoint("batch: 1");
        erp.does(Outsider.reply(500, ""));
        company.post(ENDPOINT + "/test");
        assertThat(company.post(ENDPOINT + "/recover").get("deliveries").asInt())
                .isZero();
        company.send(
                        "POST",
                        ENDPOINT + "/deliveries/"
                                + company.texts(ENDPOINT + "/deliveries", "number")
                                        .get(0) + "/resend")
                .refused(409);
    }

    @Test
    void theAuditTrailTellsOfAnotherPathWithoutKeepingIt() {
        for (String token : List.of("first-token", "second-token")) {
            company.put(ENDPOINT, "{url: '%s/x?t=%s', tables: ['item']}", erp.url(), token);
            company.put("connection-points/app", "{pushUrl: '%s/x?t=%s'}", erp.url(), token);
        }
        company.delete(ENDPOINT);
        company.delete("connection-points/app");
        assertThat(company.items("audit").stream().map(JsonNode::toString))
                .noneMatch(entry -> entry.contains("-token"))
                .filteredOn(entry -> entry.contains("another path"))
                .hasSize(2);
    }

    @Test
    void aHostWithAnUnderscoreIsToldSo() {
        assertThat(company.send("PUT", ENDPOINT, "{url: 'http://my_erp:8080/x', tables: ['item']}")
                        .refused(422))
                .contains("underscore");
    }
}
