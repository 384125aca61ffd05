package interco.source;

import static interco.testing.TestCompany.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import interco.source.format.CloudEvents;
import interco.testing.Reply;
import interco.testing.TestCompany;
import interco.testing.World;
import io.cloudevents.CloudEvent;
import io.cloudevents.core.builder.CloudEventBuilder;
import io.cloudevents.http.HttpMessageFactory;
import io.cloudevents.http.impl.HttpMessageWriter;
import io.cloudevents.jackson.JsonFormat;
import java.net.URI;
import java.net.http.HttpRequest;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class FormatsTest {
    @RegisterExtension
    static World world = World.stepped();

    private final TestCompany company =
            world.company().table("item", "no", "price:decimal", "since:date", "at:datetime");

    private Sender source(String format) {
        return new Sender(company.put("sources/s", "{table: 'item', format: '%s', auth: {scheme: 'bearer'}}", format));
    }

    private static CloudEvent event(String id, String type, String data) {
        return CloudEventBuilder.v1()
                .withId(id)
                .withSource(URI.create("/erp"))
                .withType(type)
                .withTime(OffsetDateTime.parse("2026-01-15T10:00:00+01:00"))
                .withData("application/json", json(data).toString().getBytes(UTF_8))
                .build();
    }

    private static void send(Sender sender, Consumer<HttpMessageWriter> mode) {
        List<String> headers = new ArrayList<>();
        mode.accept(HttpMessageFactory.createWriter(
                (name, value) -> headers.addAll(List.of(name, value)),
                body -> sender.post(new String(body, UTF_8), headers.toArray(String[]::new))
                        .ok()));
    }

    @Test
    void whatTheCloudEventsSdkBuildsIsAcceptedInEveryMode() {
        Sender sender = source("cloudevents");
        send(sender, writer -> writer.writeBinary(event("1", "item.updated", "{no: 'binary', price: 1.10}")));
        send(
                sender,
                writer -> writer.writeStructured(
                        event("2", "item.updated", "[{no: 'structured', price: 0.10000000000000000001}, {no: 'gone'}]"),
                        new JsonFormat()));
        sender.post(
                        Stream.of(
                                        event("3", "item.deleted", "{no: 'gone'}"),
                                        event("1", "item.updated", "{no: 'repeat'}"),
                                        event("4", "item.updated", "{no: 'batch'}"))
                                .map(event -> new String(new JsonFormat().serialize(event), UTF_8))
                                .collect(joining(",", "[", "]")),
                        "Content-Type",
                        "application/cloudevents-batch+json")
                .ok();
        sender.post(
                        json(
                                        "{specversion: '1.0', id: '1', source: '/other', type: 't', subject: null, data_base64: '%s'}",
                                        Base64.getEncoder().encodeToString("{\"no\": \"base64\"}".getBytes(UTF_8)))
                                .toString(),
                        "Content-Type",
                        "application/cloudevents+json")
                .ok();
        sender.post("{\"no\": \"no attributes\"}").ok();
        world.settle();
        assertThat(company.rows("item"))
                .containsExactly("base64|||", "batch|||", "binary|1.10||", "structured|0.10000000000000000001||");
        assertThat(company.texts("sources/s/held", "detail"))
                .singleElement()
                .asString()
                .contains("not a CloudEvent");
        assertThat(CloudEvents.decode("\"Euro%20%E2%82%AC%20%F0%9F%98%80+1\"")).isEqualTo("Euro € 😀+1");
    }

    @Test
    void theHandshakeConsentsAndATokenMayComeInTheQuery() {
        Sender sender = source("cloudevents");
        Reply consent = TestCompany.send(
                TestCompany.HTTP,
                HttpRequest.newBuilder(URI.create(sender.url()))
                        .header("WebHook-Request-Origin", "events.example")
                        .method("OPTIONS", HttpRequest.BodyPublishers.noBody())
                        .build());
        assertThat(List.of(consent.header("WebHook-Allowed-Origin"), consent.header("WebHook-Allowed-Rate")))
                .containsExactly("events.example", "300000");
        TestCompany.send(
                        TestCompany.HTTP,
                        HttpRequest.newBuilder(URI.create(sender.url() + "?access_token=" + sender.secret()))
                                .POST(HttpRequest.BodyPublishers.ofString("[]"))
                                .build())
                .ok();
    }

    @Test
    void debeziumsValuesAreDecodedByTheirSchema() {
        String row =
                "[{field: 'no'}, {field: 'price', name: 'org.apache.kafka.connect.data.Decimal', parameters: {scale: '2'}}, {field: 'since', name: 'io.debezium.time.Date'}, {field: 'at', name: 'io.debezium.time.MicroTimestamp'}]";
        source("debezium")
                .post(json(
                                "[{schema: {fields: [{field: 'after', fields: %1$s}]}, payload: {op: 'r', after: {no: 1, price: 'B88=', since: 17702, at: 1529507596945104}}}, {schema: {fields: %1$s}, payload: {no: 2, price: '/w=='}},"
                                        + "{schema: {fields: %1$s}, payload: {no: 3, at: 9223372036825200000}}]",
                                row)
                        .toString())
                .ok();
        world.settle();
        assertThat(company.rows("item")).containsExactly("1|19.99|2018-06-20|2018-06-20T15:13:16.945104Z", "2|-0.01||");
        assertThat(company.held("sources/s")).containsExactly("3:invalid");
    }

    @Test
    void debeziumWithoutItsSchema() {
        Sender sender = source("debezium");
        for (String value : List.of(
                "[{op: 'c', after: {no: 1, price: {scale: 2, value: 'B88='}, since: 17702}}, {op: 'c', after: {no: 2}}, {no: 3}]",
                "{op: 'u', before: null, after: {no: 1, price: '__debezium_unavailable_value', since: null}}",
                "{op: 'd', before: {no: 2, price: ''}, after: null}",
                "null",
                "{no: 3, __deleted: 'true'}",
                "{op: 'm', source: {}}",
                "{op: 't', source: {}}",
                "{op: 'c', after: {no: 4, price: 'B88='}}")) {
            sender.post(json(value).toString()).ok();
        }
        world.settle();
        assertThat(company.rows("item")).containsExactly("1|19.99||");
        assertThat(company.texts("sources/s/held", "detail"))
                .satisfiesExactlyInAnyOrder(
                        detail -> assertThat(detail).contains("truncates"),
                        detail -> assertThat(detail).contains("B88="));
    }
}
