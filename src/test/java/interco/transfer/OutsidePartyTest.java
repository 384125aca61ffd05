package interco.transfer;

import static interco.testing.TestCompany.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import interco.builtin.Gzip;
import interco.testing.Outsider;
import interco.testing.TestCompany;
import interco.testing.World;
import java.io.IOException;
import java.time.Duration;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Outside publishers that speak the protocol by HTTP as the manual has it, and some that don't. */
class OutsidePartyTest {
    @RegisterExtension
    static World world = World.stepped();

    private static final String SHAPE =
            "{name: 'Items', serialization: 'json', tables: [{code: 'item', name: 'Item', key: ['no'], fields: [{code: 'no', label: 'No.', type: 'text'}]}]}";

    private final TestCompany company = world.company();
    private final Outsider outsider = new Outsider();

    @AfterEach
    void close() {
        outsider.close();
        world.features()
                .core
                .database()
                .shared(tx -> tx.update("delete from job").execute());
    }

    private static Outsider.Behaviour content(String loose) {
        return Outsider.reply(200, json("{version: 1, content: " + loose + "}").toString());
    }

    private static String message(int number, boolean load, String body) {
        return message(number, load, body.getBytes(UTF_8));
    }

    private static String packed(int number, boolean load, byte[] body) {
        return message(number, load, body).replace("changes:", "gzip: true, changes:");
    }

    private static String message(int number, boolean load, byte[] body) {
        return "{number: %d, id: '%s', createdAt: '2026-01-01T00:00:00Z', opensLoad: %s, closesLoad: %3$s, changes: 1, serialization: 'json', body: '%s'}"
                .formatted(
                        number, new UUID(0, number), load, Base64.getEncoder().encodeToString(body));
    }

    private static String item(String no) {
        return json(
                        "[{table: 'item', path: ['erp'], fields: ['no'], records: [{id: '%s', at: 0, values: ['%s']}]}]",
                        UUID.nameUUIDFromBytes(no.getBytes(UTF_8)), no)
                .toString();
    }

    private static Outsider.Behaviour messages(int reach, String... messages) {
        return content("{messages: [%s], reach: {number: %d, id: '%s'}}"
                .formatted(String.join(",", messages), reach, new UUID(0, reach)));
    }

    private void publisherAnswers(Outsider.Behaviour newMessages) {
        outsider.does((request, exchange) -> (switch (request.path()) {
                    case "/link" -> content("{token: 'erp', code: 'erp', name: 'The ERP', address: ''}");
                    case "/getTopicTables" -> content(SHAPE);
                    case "/requestNewMessages" -> newMessages;
                    default -> content("{}");
                })
                .answer(request, exchange));
    }

    private String invitation(String token) {
        return "interco1."
                + Base64.getUrlEncoder()
                        .encodeToString(json(
                                        "{environment: '%s', company: '%s', secret: 's', transfer: 'http', address: '%s'}",
                                        UUID.randomUUID(), token, outsider.url())
                                .toString()
                                .getBytes(UTF_8));
    }

    private String subscribed() {
        publisherAnswers(messages(5, message(5, true, item("A"))));
        company.put("parties/erp", "{invitation: '%s'}", invitation("erp"));
        company.put("subscriptions/s", "{party: 'erp', topic: 'items'}");
        world.settle();
        assertThat(company.rows("item")).containsExactly("A");
        return "subscriptions/s";
    }

    @Test
    void aPublisherThatKnowsNoRequestsIsReportedAsTooOld() {
        String subscription = subscribed();
        outsider.does(Outsider.reply(
                200,
                json("{version: 1, error: 'unsupported', detail: 'The operation is not supported.'}")
                        .toString()));
        String request = "requests/"
                + company.post("requests", "{table: 'item', values: {no: 'B'}, reason: 'New'}")
                        .get("id")
                        .asText();
        world.settle();
        assertThat(company.get(request).get("comment").asText()).contains("too old");
        assertThat(company.state(subscription)).isEqualTo("up-to-date");
    }

    private JsonNode pull(String subscription, Outsider.Behaviour answer) {
        publisherAnswers(answer);
        company.post(subscription + "/pull");
        world.settle();
        return company.get(subscription);
    }

    @Test
    void badRepliesGiveAClearStatusAndDamageNothing() throws IOException {
        String subscription = subscribed();
        Map<Outsider.Behaviour, String> replies = new LinkedHashMap<>();
        replies.put(Outsider.reply(200, "<html>"), "could not be read");
        replies.put(Outsider.reply(200, "null"), "could not be read");
        replies.put(Outsider.reply(200, "{\"version\": 2, \"content\": {\"messages\": 7}}"), "version 2");
        replies.put(
                Outsider.reply(200, "{\"version\": 1, \"error\": \"new-kind\", \"detail\": \"Odd\\u0000\"}"), "Odd");
        replies.put(content("{messages: [null]}"), "\"messages\" is missing");
        replies.put(content("{messages: [{number: 6}]}"), "\"id\" is missing");
        replies.put(messages(6, message(6, false, item("B")).replace("'json'", "'\\u0000'")), "out of range");
        replies.put(
                messages(
                        6,
                        message(6, false, "[]")
                                .replace("changes:", "shape: " + SHAPE.replace("['no']", "['other']") + ", changes:")),
                "a key among them");
        replies.put(messages(5, message(5, true, item("B"))), "out of order");
        replies.put(messages(7, message(7, false, item("B")), message(6, false, item("C"))), "out of order");
        replies.put(messages(2), "ends before");
        replies.put(Outsider.reply(200, new byte[17 * 1024 * 1024]), "larger than 16 MB");
        replies.put(
                Outsider.reply(200, Gzip.pack(new byte[100 * 1024 * 1024]), "Content-Encoding", "gzip"),
                "larger than 16 MB");
        replies.put(Outsider.reply(302, "", "Location", outsider.url() + "/elsewhere"), "redirects are not followed");
        replies.put(Outsider.reply(500, ""), "status 500");
        replies.forEach((reply, problem) -> {
            JsonNode status = pull(subscription, reply);
            assertThat(status.get("problem").asText()).contains(problem);
            assertThat(status.get("state").asText()).isEqualTo("unreachable");
        });
        assertThat(outsider.take()).noneMatch(request -> request.path().equals("/elsewhere"));
        assertThat(pull(subscription, messages(6, message(6, false, item("B"))))
                        .get("state")
                        .asText())
                .isEqualTo("up-to-date");
        assertThat(company.rows("item")).containsExactly("A", "B");
    }

    @Test
    void aMessageThatCannotBeReadStopsItsSubscriptionUntilALoadComes() {
        String subscription = subscribed();
        assertThat(pull(subscription, messages(6, message(6, false, "[null]")))
                        .get("problem")
                        .asText())
                .contains("Message 6 could not be processed", "not valid json");
        publisherAnswers(messages(7, message(7, true, item("B"))));
        company.post(subscription + "/resync");
        world.settle();
        assertThat(company.rows("item")).containsExactly("B");
        assertThat(company.state(subscription)).isEqualTo("up-to-date");
    }

    @Test
    void messagesThatWaitTogetherAreAChangeSetEachUpToOneThatFails() {
        String subscription = subscribed();
        JsonNode status = pull(
                subscription,
                messages(
                        10,
                        message(6, false, item("B")),
                        message(7, false, item("B")),
                        message(8, false, item("C")),
                        message(9, false, "[null]"),
                        message(10, false, item("D"))));
        assertThat(status.get("problem").asText()).contains("Message 9 could not be processed");
        assertThat(status.get("processed").asInt()).isEqualTo(8);
        assertThat(company.rows("item")).containsExactly("A", "B", "C");
        assertThat(company.texts("change-sets", "id")).containsExactlyInAnyOrder("1", "2", "3");
        assertThat(company.texts("change-sets", "created")).containsOnly("1");
        assertThat(company.get("tables/item").get("recordCount").asInt()).isEqualTo(3);
    }

    @Test
    void aPackedBodyIsReadUnlessItIsNoGzipOrUnpacksTooFar() throws IOException {
        String subscription = subscribed();
        pull(subscription, messages(6, packed(6, false, Gzip.pack(item("B").getBytes(UTF_8)))));
        assertThat(company.rows("item")).containsExactly("A", "B");
        int number = 7;
        for (byte[] body : List.of(item("C").getBytes(UTF_8), Gzip.pack(new byte[100 * 1024 * 1024]))) {
            assertThat(pull(subscription, messages(number, packed(number, false, body)))
                            .get("problem")
                            .asText())
                    .contains("Message " + number, "must be gzip, of 16 MB at most");
            number++;
            publisherAnswers(messages(number, message(number, true, item("A"))));
            company.post(subscription + "/resync");
            world.settle();
            assertThat(company.state(subscription)).isEqualTo("up-to-date");
            number++;
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"{more: true}", "{loadNeeded: true}"})
    void aPublisherThatAlwaysAsksForAnotherCallIsCalledSlowly(String reply) {
        String subscription = subscribed();
        pull(subscription, content(reply));
        assertThat(outsider.take()).hasSizeLessThan(60);
        assertThat(after(Duration.ofMinutes(10), subscription).get("state").asText())
                .isEqualTo("behind");
        assertThat(after(Duration.ofMinutes(21), subscription).get("problem").asText())
                .contains("For over 30 minutes");
        outsider.take();
        after(Duration.ofSeconds(50), subscription);
        assertThat(outsider.take()).isEmpty();
    }

    private JsonNode after(Duration time, String subscription) {
        world.pass(time);
        world.settle();
        return company.get(subscription);
    }

    @Test
    void retryAfterIsHeededUntilSomeonePulls() {
        String subscription = subscribed();
        company.table("other", "no")
                .put("subscriptions/t", "{party: 'erp', topic: 'more', tables: [{source: 'item', target: 'other'}]}");
        world.settle();
        assertThat(pull(subscription, Outsider.reply(429, "", "Retry-After", "600"))
                        .get("problem")
                        .asText())
                .contains("the next try is at");
        outsider.take();
        assertThat(after(Duration.ofMinutes(9), "subscriptions/t")
                        .get("problem")
                        .asText())
                .contains("the next try is at");
        assertThat(outsider.take()).isEmpty();
        assertThat(pull(subscription, messages(5)).get("state").asText()).isEqualTo("up-to-date");
    }

    @Test
    void anInvitationThatPosesAsALinkedPartyIsRefused() {
        TestCompany friend = world.company();
        company.link(friend);
        String token = friend.actor().company().token();
        outsider.does(content("{token: '%s', code: 'x', name: 'Friend', address: ''}".formatted(token)));
        assertThat(company.send("PUT", "parties/" + friend.code(), "{invitation: '%s'}", invitation(token))
                        .refused(422))
                .contains("linked already");
    }
}
