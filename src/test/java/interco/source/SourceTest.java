package interco.source;

import static interco.testing.TestCompany.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import interco.secret.RotatingSecret;
import interco.testing.TestCompany;
import interco.testing.World;
import java.time.Duration;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SourceTest {
    @RegisterExtension
    static World world = World.stepped();

    private static final String SOURCE = "sources/shop";

    private final TestCompany company = world.company().table("item", "no", "name", "price:decimal");
    private Sender sender;

    private void source(String settings) {
        sender = new Sender(
                company.put(SOURCE, "{table: 'item', auth: {scheme: 'bearer', idHeader: 'X-Id'}, %s}", settings));
    }

    private void post(String... bodies) {
        Stream.of(bodies).forEach(body -> sender.post(json(body).toString()).ok());
        world.settle();
    }

    @Test
    void postsChangeOnlyTheFieldsThatTheyHaveInTheOrderStoredAndTravelOn() {
        source("name: 'Shop'");
        TestCompany spoke = world.company().link(company.publish("t", "item"));
        spoke.subscribe(company, "t");
        company.upsert("item", "{no: 'C', name: 'Ours'}");
        post(
                "[{no: 'A', name: 'One', price: 1.00}, {no: 'B', name: 'Two'}, {no: 'A', name: 'Again'}]",
                "{no: 'B', type: 'item.deleted'}",
                "{no: 'B', price: 2}",
                "{no: 'C', price: 3, other: 1}",
                "{no: 'X', type: 'item.deleted'}");
        assertThat(spoke.rows("item")).containsExactly("A|Again|1.00", "B||2", "C|Ours|3");
        assertThat(company.record("item", "A").get("source").isNull()).isTrue();
        assertThat(company.items("change-sets").get(0).get("author").asText()).isEqualTo("The source Shop");
        assertThat(company.held(SOURCE)).isEmpty();
    }

    @Test
    void aRepeatIsIgnoredAndALateRetryOverwritesNothing() {
        source("records: '/data', version: '/at'");
        sender.post(json("{at: 9, data: {no: 'A', name: 'First'}}").toString(), "X-Id", "1")
                .ok();
        post("{at: 10, data: {no: 'A', name: 'Second'}}", "{at: 5, type: 'x.deleted', data: {no: 'B'}}");
        sender.post(json("{at: 11, data: {no: 'A', name: 'Same id'}}").toString(), "X-Id", "1")
                .ok();
        post("{at: 9, data: {no: 'A', name: 'Late'}}", "{at: 4, data: {no: 'B', name: 'Deleted since'}}");
        assertThat(company.rows("item")).containsExactly("A|Second|");
        assertThat(company.texts(SOURCE + "/deliveries", "remark").subList(1, 3))
                .satisfiesExactly(
                        late -> assertThat(late).contains("Passed over"),
                        repeat -> assertThat(repeat).contains("A repeat"));
    }

    @Test
    void badContentIsAcceptedAndHeldAndAMendedMappingReplaysItWithoutOverwritingWhatIsNewer() {
        source("fields: [{target: 'no', source: '/sku'}, {target: 'name'}, {target: 'price', source: '/cost'}]");
        sender.post("{broken").ok();
        post(
                "[{sku: 'A', name: 'Kept', cost: 'cheap', net: 1}, {sku: 'B', name: 'Old', cost: 2, net: 2}]",
                "{sku: 'A', name: 'Renamed'}",
                "{id: 'C', name: 'No key'}",
                "{sku: 'B', name: 'New'}");
        assertThat(company.texts(SOURCE + "/held", "detail"))
                .satisfiesExactlyInAnyOrder(
                        detail -> assertThat(detail).startsWith("Delivery 1 is held: it is not valid JSON"),
                        detail -> assertThat(detail).contains("item A", "\"cheap\""),
                        detail -> assertThat(detail).contains("Delivery 4", "no is required"));
        company.patch(
                SOURCE,
                "{fields: [{target: 'no', source: '/sku'}, {target: 'name'}, {target: 'price', source: '/net'}]}");
        world.settle();
        assertThat(company.rows("item")).containsExactly("A|Renamed|1", "B|New|2");
        company.send("DELETE", SOURCE).refused(409);
        company.texts(SOURCE + "/held", "id").forEach(id -> company.delete(SOURCE + "/held/" + id));
        company.delete(SOURCE);
        assertThat(sender.post("{}").status()).isEqualTo(404);
        assertThat(company.rows("item")).hasSize(2);
    }

    @Test
    void oneDeliveryCanBeAppliedAgain() {
        source("fields: [{target: 'name'}]");
        post("{no: 'A', name: 'One', price: 5}");
        company.patch(SOURCE, "{fields: null}");
        company.post(SOURCE + "/deliveries/1/replay");
        world.settle();
        assertThat(company.rows("item")).containsExactly("A|One|5");
        assertThat(company.get(SOURCE + "/deliveries/1").get("headers").toString())
                .doesNotContain(sender.secret());
    }

    @Test
    void referencesAndOwnershipHoldARecordUntilTheirCauseIsGone() {
        TestCompany hub = world.company().table("item", "no", "name").publish("t", "item");
        hub.upsert("item", "{no: 'H', name: 'Theirs'}");
        company.table("item", "no", "name", "price:decimal", "{code: 'parent', type: 'text', references: 'item'}")
                .link(hub)
                .subscribe(hub, "t");
        source("records: ''");
        world.settle();
        post("{no: 'A', parent: 'B'}", "{no: 'H', price: 7}", "{no: 'H', name: 'Ours'}");
        assertThat(company.held(SOURCE)).containsExactly("A:missing-reference", "H:other-source");
        post("{no: 'B'}", "{no: 'H', name: 'Theirs'}");
        post("{no: 'B', type: 'x.deleted'}");
        assertThat(company.rows("item")).containsExactly("A|||B", "B|||", "H|Theirs|7|");
        assertThat(company.held(SOURCE)).containsExactly("B:invalid");
        company.delete(company.pathOf("item", "A"));
        world.settle();
        assertThat(company.rows("item")).containsExactly("H|Theirs|7|");
    }

    @Test
    void sizeAndRateAreLimitedAndRefusalsAreLoggedWithinABound() {
        source("maxBytes: 20, maxPerSecond: 2");
        assertThat(sender.post(" ".repeat(21)).refused(413)).contains("20 bytes");
        IntStream.range(0, 60).forEach(n -> {
            world.pass(Duration.ofSeconds(2));
            new Sender(sender.url(), "wrong").post("{}").refused(401);
        });
        sender.post("{}").ok();
        sender.post("{}").ok();
        assertThat(sender.post("{}").header("Retry-After")).isEqualTo("1");
        assertThat(company.texts(SOURCE + "/refusals", "status")).hasSize(50).startsWith("429", "401");
        world.pass(Duration.ofSeconds(1));
        sender.post("{}").ok();
    }

    @Test
    void aSecretIsShownOnceStoredSealedAndRotatedWithAnOverlap() {
        source("records: ''");
        assertThat(company.put(SOURCE, "{table: 'item', auth: {scheme: 'bearer'}}")
                        .has("secret"))
                .isFalse();
        Sender next = new Sender(
                sender.url(), company.post(SOURCE + "/secret").get("secret").asText());
        sender.post("[]").ok();
        world.pass(RotatingSecret.OVERLAP);
        sender.post("[]").refused(401);
        next.post("[]").ok();
        assertThat(company.items("audit")
                        + world.features()
                                .core
                                .database()
                                .<String>in(
                                        company.actor().companyId(),
                                        tx -> tx.query("select cast(s as text) from webhook_source s")
                                                .mapTo(String.class)
                                                .one()))
                .contains("Changed a secret")
                .doesNotContain(sender.secret(), next.secret());
        company.post(SOURCE + "/secret?endOverlap=true");
        next.post("[]").refused(401);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            table: 'other'                                                | no table
            table: 'item', records: 'data'                                | not a JSON Pointer
            table: 'item', fields: [{target: 'x'}]                        | has no field
            table: 'item', fields: [{target: 'price', constant: 'free'}]  | not a number
            table: 'item', auth: {scheme: 'hmac'}                         | Name the header
            table: 'item', secret: 'not base64!'                          | whsec_
            """)
    void aWrongSetUpIsRefused(String members, String problem) {
        assertThat(company.send("PUT", SOURCE, "{" + members + "}").refused(422))
                .contains(problem);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "format: 'json', records: '/data/item', fields: [{target: 'no', source: '/ids/0'}]",
                "format: 'cloudevents', auth: {scheme: 'bearer'}",
                "format: 'debezium', secret: \"it's a secret\", auth: {scheme: 'hmac', header: 'X-S', encoding: 'hex', prefix: 'sha256='}",
                "auth: {scheme: 'hmac', header: 'X-S', encoding: 'base64'}"
            })
    void theCurlExampleWorks(String settings) throws Exception {
        TestCompany fresh = now.company().table("item", "no");
        sender = new Sender(fresh.put(SOURCE, "{table: 'item', %s}", settings));
        String command = now.features()
                .core
                .database()
                .in(
                        fresh.actor().companyId(),
                        tx -> CurlExample.of(tx, WebhookSource.get(tx, "shop"), sender.url(), sender.secret()));
        ProcessBuilder shell = new ProcessBuilder("bash", "-c", command).redirectErrorStream(true);
        shell.environment().put("no_proxy", "*");
        assertThat(new String(shell.start().getInputStream().readAllBytes(), UTF_8))
                .contains("{\"delivery\":1}");
        now.settle();
        assertThat(fresh.rows("item")).containsExactly("Example");
    }

    /** A shell signs with the real time, so this one's clock is never moved. */
    @RegisterExtension
    static World now = World.stepped();
}
