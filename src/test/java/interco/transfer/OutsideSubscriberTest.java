package interco.transfer;

import static interco.testing.TestCompany.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import interco.base.Ids;
import interco.base.Json;
import interco.testing.Reply;
import interco.testing.TestCompany;
import interco.testing.World;
import java.net.URI;
import java.net.http.HttpRequest;
import java.util.Base64;
import java.util.UUID;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** An outside system that calls by HTTP, as the manual has it and otherwise. */
class OutsideSubscriberTest {
    @RegisterExtension
    static World world = World.stepped();

    private final TestCompany company = world.company();

    private JsonNode ticket(String spec) {
        return Json.read(
                new String(
                        Base64.getUrlDecoder()
                                .decode(company.post("invitations", spec)
                                        .get("invitation")
                                        .asText()
                                        .substring("interco1.".length())),
                        UTF_8),
                JsonNode.class);
    }

    private static Reply post(JsonNode ticket, String secret, String operation, String body) {
        return TestCompany.send(
                TestCompany.HTTP,
                HttpRequest.newBuilder(URI.create(ticket.get("address").asText() + "/" + operation))
                        .header("Authorization", "Bearer " + secret)
                        .POST(HttpRequest.BodyPublishers.ofString(body))
                        .build());
    }

    private static JsonNode call(JsonNode ticket, String secret, String operation, String content) {
        return post(
                        ticket,
                        secret,
                        operation,
                        json("{version: 1, content: " + content + "}").toString())
                .ok();
    }

    private static JsonNode accept(JsonNode ticket, String secret, String token) {
        return call(
                ticket,
                secret,
                "link",
                "{action: 'accept', invitation: %s, caller: {token: '%s', code: 'shop', name: 'Shop', address: ''}}"
                        .formatted(ticket.get("secret"), token));
    }

    @Test
    void anOutsideSubscriberNeedsThreeCallsAndItsSecretReachesNothingElse() {
        company.table("item", "no").publish("items", "item").upsert("item", "{no: '0100'}");
        JsonNode ticket = ticket("{party: 'shop'}");
        String secret = Ids.secret();
        accept(ticket, secret, "shop");
        String which = "topic: 'items', subscription: '%s'".formatted(UUID.randomUUID());
        call(ticket, secret, "requestFullLoad", "{%s, id: '%s'}".formatted(which, UUID.randomUUID()));
        assertThat(new String(
                        Base64.getDecoder()
                                .decode(call(ticket, secret, "requestNewMessages", "{" + which + "}")
                                        .at("/content/messages/0/body")
                                        .asText()),
                        UTF_8))
                .contains("\"values\":[\"0100\"]");

        assertThat(call(ticket, Ids.secret(), "findTopics", "{}").get("error").asText())
                .isEqualTo("not-linked");
        assertThat(call(ticket, secret, "requestFullLoad", "{topic: 'items'}")
                        .get("error")
                        .asText())
                .isEqualTo("invalid");
        assertThat(post(ticket, secret, "findTopics", "{\"version\": 9}")
                        .ok()
                        .get("error")
                        .asText())
                .isEqualTo("unsupported");
        assertThat(post(ticket, secret, "findTopics", "{}").ok().get("detail").asText())
                .contains("\"version\" is missing");
        assertThat(post(ticket, Ids.secret(), "findTopics", " ".repeat(20_000)).status())
                .isEqualTo(413);
        new TestCompany(world, company.code(), secret).send("GET", "tables").refused(401);
        assertThat(world.features()
                        .core
                        .database()
                        .<String>in(
                                company.actor().companyId(),
                                tx -> tx.query(
                                                "select string_agg(cast(t as text), '') from (select cast(p as text) from party p union all select cast(i as text) from party_invitation i) t")
                                        .mapTo(String.class)
                                        .one()))
                .contains("Shop")
                .doesNotContain(secret, ticket.get("secret").asText());
    }

    @Test
    void waitingChangesCountAsMoreUnlessTheSubscriberListensAndCanBeNotified() {
        company.table("item", "no").publish("items", "item").upsert("item", "{no: 'A'}");
        JsonNode ticket = ticket("{party: 'shop'}");
        String secret = Ids.secret();
        accept(ticket, secret, "shop");
        String which = "topic: 'items', subscription: '%s'".formatted(UUID.randomUUID());
        call(ticket, secret, "requestFullLoad", "{%s, id: '%s'}".formatted(which, UUID.randomUUID()));
        world.settle();
        company.upsert("item", "{no: 'B'}");
        String listening = "{" + which + ", listens: true}";
        Predicate<String> more = request -> call(ticket, secret, "requestNewMessages", request)
                .at("/content/more")
                .asBoolean();
        assertThat(more.test(listening)).as("without an address").isTrue();

        setParty("address = 'http://localhost/shop', failing = true");
        assertThat(more.test(listening)).as("while calls to it fail").isTrue();

        setParty("failing = false");
        assertThat(more.test("{" + which + "}")).as("not listening").isTrue();
        JsonNode reply = call(ticket, secret, "requestNewMessages", listening).get("content");
        assertThat(reply.get("more").asBoolean()).isFalse();
        JsonNode next = call(
                ticket,
                secret,
                "requestNewMessages",
                "{%s, listens: true, after: %s}".formatted(which, reply.get("reach")));
        assertThat(new String(
                        Base64.getDecoder()
                                .decode(next.at("/content/messages/0/body").asText()),
                        UTF_8))
                .contains("[\"B\"]");
    }

    private void setParty(String columns) {
        world.features()
                .core
                .database()
                .run(
                        company.actor().companyId(),
                        tx -> tx.update("update party set " + columns + " where company_id = :company")
                                .execute());
    }

    @Test
    void whoeverHasAReusableInvitationCannotTakeOverAnothersLink() {
        TestCompany friend = world.company().link(company);
        assertThat(accept(
                                ticket("{reusable: true}"),
                                Ids.secret(),
                                friend.actor().company().token())
                        .get("detail")
                        .asText())
                .contains("linked with yours already");
        assertThat(company.get("parties/" + friend.code()).get("transfer").asText())
                .isEqualTo("loopback");
    }

    @Test
    void theOldSecretCanNeitherRedirectNorEndALink() {
        JsonNode ticket = ticket("{party: 'shop'}");
        String old = Ids.secret();
        String present = Ids.secret();
        accept(ticket, old, "shop");
        call(ticket, old, "link", "{action: 'rotate', secret: '%s'}".formatted(present));
        String move = "{action: 'test', caller: {token: 'shop', code: 'shop', name: 'Moved', address: ''}}";
        for (String request : new String[] {move, "{action: 'revoke'}"}) {
            assertThat(call(ticket, old, "link", request).get("error").asText()).isEqualTo("invalid");
        }
        assertThat(call(ticket, old, "link", "{action: 'test'}").has("error")).isFalse();
        assertThat(company.get("parties/shop").get("name").asText()).isEqualTo("Shop");
        call(ticket, present, "link", move);
        assertThat(company.get("parties/shop").get("name").asText()).isEqualTo("Moved");
    }
}
