package interco.source;

import static interco.testing.TestCompany.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import interco.builtin.Gzip;
import interco.source.format.Events;
import interco.source.format.SourceSpec;
import interco.testing.TestCompany;
import interco.testing.World;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Deliveries that are huge, repetitive or slightly off. */
class OddContentTest {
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

    private static String empties(int count) {
        return "[" + "{},".repeat(count - 1) + "{}]";
    }

    @Test
    void whatIsPastABoundOrHasNoKeysIsHeldOnce() throws IOException {
        source("records: ''");
        for (String body : new String[] {empties(3_400_000), " ".repeat(SourceSpec.LARGEST + 1)}) {
            TestCompany.send(
                            TestCompany.HTTP,
                            HttpRequest.newBuilder(URI.create(sender.url()))
                                    .headers("Authorization", "Bearer " + sender.secret(), "Content-Encoding", "gzip")
                                    .POST(HttpRequest.BodyPublishers.ofByteArray(Gzip.pack(body.getBytes(UTF_8))))
                                    .build())
                    .ok();
        }
        post(empties(Events.MOST_RECORDS + 1), empties(Events.MOST_RECORDS));
        assertThat(company.texts(SOURCE + "/held", "detail"))
                .containsExactlyInAnyOrder(
                        "Delivery 1 is held: it has more than 500,000 JSON values, so it must be sent in parts.",
                        "Delivery 2 is held: it has more than 10,485,760 unpacked bytes, so it must be sent in parts.",
                        "Delivery 3 is held: it has more than 20,000 records, so it must be sent in parts.",
                        "20,000 records of delivery 4 are held. The first: no is required.");
    }

    @Test
    void aBurstOfChangesOfOneKeyEndsRightInFewSteps() {
        source("records: ''");
        post(IntStream.range(0, 3000)
                .mapToObj(n -> "{no: 'A', stock: %d},".formatted(n))
                .collect(joining(
                        "",
                        "[{no: 'B', name: 'Old'},",
                        "{no: 'A', name: 'Last'}, {no: 'B', type: 'x.deleted'}, {no: 'B', stock: 1}]")));
        assertThat(company.rows("item")).containsExactly("A|Last|2999", "B||1");
        assertThat(company.record("item", "A").get("version").asInt()).isLessThan(60);
    }

    @Test
    void anArrayOfEventsDeletesAndAWholeNumberMayHaveAZeroFraction() {
        source("records: ''");
        post("[{no: 'A', stock: 120.0}, {no: 'B'}, {no: 'C', stock: 1.50}]", "[{type: 'item.deleted', no: 'B'}]");
        assertThat(company.rows("item")).containsExactly("A||120");
        assertThat(company.held(SOURCE)).containsExactly("C:invalid");
    }

    @Test
    void halfASurrogatePairNeverBecomesAQuestionMark() {
        source("records: ''");
        sender.post("[{\"no\": \"A\", \"name\": \"\\ud800\"}, {\"no\": \"\\ud800\"}]")
                .ok();
        post("{no: 'A', stock: 1}");
        assertThat(company.rows("item")).isEmpty();
        assertThat(company.texts(SOURCE + "/held", "detail"))
                .hasSize(2)
                .allMatch(detail -> detail.contains("can't be stored"));
    }

    @Test
    void aCloudEventNeedsOnlyItsFourAttributesAndIsToldWhichItLacks() {
        source("format: 'cloudevents'");
        post(
                "{specversion: '1.0', id: 1, source: 'my erp', type: 't', time: '2026-01-01T10:00:00', traceId: 'x', datacontenttype: 'application/vnd.x+json; charset=utf-8', data: {no: 'A'}}",
                "{specversion: '1.0', id: '2', type: 't', data: {no: 'B'}}",
                "{specversion: '1.0', id: '3', source: 's', type: 't', data_base64: 'ew=='}");
        assertThat(company.rows("item")).containsExactly("A||");
        assertThat(company.texts(SOURCE + "/held", "detail"))
                .satisfiesExactlyInAnyOrder(
                        detail -> assertThat(detail).contains("lacks the attribute \"source\""),
                        detail -> assertThat(detail).contains("\"data_base64\""));
    }
}
