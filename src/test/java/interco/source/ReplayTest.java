package interco.source;

import static interco.testing.TestCompany.json;
import static org.assertj.core.api.Assertions.assertThat;

import interco.source.format.Version;
import interco.testing.TestCompany;
import interco.testing.World;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is newer wins, however deliveries are retried and replayed. */
class ReplayTest {
    @RegisterExtension
    static World world = World.stepped();

    private static final String SOURCE = "sources/shop";

    private final TestCompany company = world.company().table("item", "no", "name", "stock:integer");
    private Sender sender;

    private void source(String settings) {
        sender = new Sender(company.put(SOURCE, "{table: 'item', auth: {scheme: 'bearer'}, %s}", settings));
    }

    private void post(String... bodies) {
        Stream.of(bodies).forEach(body -> sender.post(json(body).toString()).ok());
        world.settle();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            9                             | 10.5
            2026-09-30T11:00:00+0200      | 2026-09-30T10:00:00+0000
            2026-09-30 11:00:00+02        | 2026-09-30 10:00:00.123 UTC
            2026-09-30 11:00:00 +0200     | 2026-09-30T10:00
            2026/09/30                    | 2026-09-30 00:00:01
            Wed, 30 Sep 2026 10:00:00 GMT | Thu, 1 Oct 2026 10:00:00 +0200
            """)
    void versionsCompareAsNumbersAndTimes(String older, String newer) {
        assertThat(Version.compare(
                        Version.spell(older).orElseThrow(), Version.spell(newer).orElseThrow()))
                .isNegative();
    }

    @Test
    void aVersionThatCannotBeComparedHoldsItsRecord() {
        source("version: '/at'");
        post("[{no: 'A', at: '9/30/2026 10:00'}, {no: 'B', at: 1}]");
        assertThat(company.rows("item")).containsExactly("B||");
        assertThat(company.texts(SOURCE + "/held", "detail"))
                .singleElement()
                .asString()
                .startsWith("1 record of delivery 1 is held: its version is \"9/30/2026 10:00\"");
    }

    @Test
    void aReplayKeepsTheVersionThatStopsALateRetry() {
        source("version: '/v'");
        post("{no: 'A', v: 5, name: 'Five'}", "{no: 'A', stock: 'many'}");
        company.post(SOURCE + "/replay");
        post("{no: 'A', v: 4, name: 'Late', stock: 4}");
        assertThat(company.rows("item")).containsExactly("A|Five|");
        assertThat(company.held(SOURCE)).containsExactly("A:invalid");
    }

    @Test
    void aMendedDeliverySetsWhatNoLaterOneHasAndBringsBackNothingDeleted() {
        source("records: '/items'");
        post(
                "{rows: [{no: 'A', name: 'Desk', stock: 1}, {no: 'B', name: 'Gone'}, {no: 'C', name: 'Old'}]}",
                "{items: [{no: 'A', stock: 2}, {no: 'B', type: 'item.deleted'}, {no: 'C', type: 'item.deleted'}, {no: 'C', stock: 3}]}");
        company.patch(SOURCE, "{records: '/rows'}");
        world.settle();
        assertThat(company.rows("item")).containsExactly("A|Desk|2", "C||3");
        assertThat(company.held(SOURCE)).isEmpty();
    }

    @Test
    void aPointerThatFindsNothingIsRemarkedOnAndAllCanBeAppliedAgain() {
        source("version: '/v', fields: [{target: 'name', source: '/titel'}]");
        post(
                "{no: 'A', v: 1, title: 'One'}",
                "{no: 'A', v: 3, title: 'Three'}",
                "{no: 'A', v: 2, title: 'Late'}",
                "{no: 'B', v: 1, title: 'Gone'}",
                "{no: 'B', v: 2, type: 'x.deleted'}");
        assertThat(company.texts(SOURCE + "/deliveries", "remark")).contains("Nothing was found at /titel (for name).");
        company.patch(SOURCE, "{fields: [{target: 'name', source: '/title'}]}");
        assertThat(company.send("POST", SOURCE + "/replay?all=true&since=").refused(422))
                .contains("since");
        assertThat(company.send("POST", SOURCE + "/replay?all=true&after=2999-01-01T00:00:00Z")
                        .refused(422))
                .contains("It takes all, since.");
        assertThat(company.items(SOURCE + "/held?reason=ambiguous")).isEmpty();
        assertThat(company.post(SOURCE + "/replay?all=true&since=2999-01-01T00:00:00Z")
                        .get("deliveries")
                        .asInt())
                .isZero();
        assertThat(company.post(SOURCE + "/replay?all=true").get("deliveries").asInt())
                .isEqualTo(5);
        world.settle();
        assertThat(company.rows("item")).containsExactly("A|Three|");
    }
}
