package interco.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import interco.testing.Office;
import interco.testing.Outsider;
import interco.testing.TestCompany;
import interco.testing.World;
import interco.work.Housekeeping;
import java.net.URI;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RetentionTest {
    @RegisterExtension
    static World world = World.stepped();

    private static final Housekeeping.Retention KEPT = Housekeeping.Retention.USUAL;

    private final TestCompany hub = world.company().table("item", "no", "name").publish("t", "item");
    private final TestCompany spoke = world.company().link(hub);

    private static void age(Duration time) {
        world.settle();
        world.pass(time.plusDays(1));
        world.settle();
    }

    private void write(String... keys) {
        for (String key : keys) {
            hub.upsert("item", "{no: '%s'}".formatted(key));
            world.settle();
        }
    }

    @Test
    void consumedMessagesGoAndASubscriberThatKeptUpNeedsNoLoad() {
        String subscription = spoke.subscribe(hub, "t");
        write("1", "2", "3");
        age(KEPT.messages());
        assertThat(hub.items("topics/t/messages")).hasSize(1);
        assertThat(spoke.items(subscription + "/messages")).isEmpty();
        write("4");
        assertThat(hub.texts("topics/t/messages", "load")).containsExactly("false", "false");
        assertThat(spoke.rows("item")).hasSize(4);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anAbandonedSubscriberKeepsNothingFromGoingAndGetsALoadWhenItReturns(boolean inTheMiddleOfALoad) {
        String subscription = spoke.subscribe(hub, "t", "pull: 'manual'");
        write("1");
        spoke.post(subscription + "/pull");
        world.settle();
        if (inTheMiddleOfALoad) {
            hub.put("topics/t", "{tables: [{table: 'item', filter: {no: '<>0'}}]}");
        }
        hub.delete(hub.pathOf("item", "1"));
        write("2", "3", "4");
        age(KEPT.messages());
        assertThat(hub.items("topics/t/messages")).hasSize(1);
        spoke.post(subscription + "/pull");
        world.settle();
        assertThat(spoke.rows("item")).containsExactly("2|", "3|", "4|");
    }

    @Test
    void historyGoesAfterItsOwnTimeButNotWhatATopicOrAnEndpointHasYetToRead() {
        write("1", "2");
        String cursor = hub.get("changes?limit=1").get("next").asText();
        Instant then = world.features().core.database().now();
        world.pass(Duration.ofSeconds(1));
        hub.delete(hub.pathOf("item", "2"));
        world.settle();
        hub.patch("topics/t", "{paused: true}");
        hub.edit("item", "1", "{name: 'unpublished'}");
        hub.put("endpoints/e", "{url: 'https://erp.invalid', tables: ['item'], paused: true}");
        hub.edit("item", "1", "{name: 'unsent'}");
        age(KEPT.messages());
        assertThat(hub.items("change-sets")).hasSize(5);
        age(KEPT.history());
        assertThat(hub.texts(hub.pathOf("item", "1") + "/history", "event")).containsExactly("updated", "updated");
        assertThat(hub.get("changes").get("items")).hasSize(2);
        hub.send("GET", "changes?after=" + cursor).refused(410);
        assertThat(hub.send("GET", "tables/item/export?asOf=" + then).refused(410))
                .contains("no longer kept");
        hub.patch("topics/t", "{paused: false}");
        age(Duration.ZERO);
        assertThat(hub.items("change-sets")).hasSize(1);
        assertThat(hub.rows("item")).containsExactly("1|unsent");
    }

    @Test
    void deliveriesPushesAndDocumentsGoUnlessTheyStillWait() {
        try (Outsider erp = new Outsider()) {
            hub.put("endpoints/e", "{url: '%s', tables: ['item']}", erp.url());
            JsonNode source = hub.put("sources/s", "{table: 'item', auth: {scheme: 'bearer'}}");
            for (String body : List.of("{\"no\": \"1\"}", "broken")) {
                TestCompany.send(
                                TestCompany.HTTP,
                                HttpRequest.newBuilder(
                                                URI.create(source.get("url").asText()))
                                        .header(
                                                "Authorization",
                                                "Bearer " + source.get("secret").asText())
                                        .POST(HttpRequest.BodyPublishers.ofString(body))
                                        .build())
                        .ok();
            }
            Office office = new Office(hub);
            office.point("a", "Sync.Item Sync.Other", "Sync.Item");
            office.flow("a", "a", "Sync.Item");
            hub.delete("connection-points/a/inbox/" + office.post("a", "Sync.Item", "delivered"));
            office.post("a", "Sync.Item", "pending");
            office.post("a", "Sync.Other", "unrouted");
            world.settle();
            assertThat(hub.items("endpoints/e/deliveries")).hasSize(1);
            age(KEPT.messages());
            assertThat(hub.items("endpoints/e/deliveries")).isEmpty();
            assertThat(hub.texts("sources/s/deliveries", "number")).containsExactly("2");
            assertThat(hub.texts("documents", "messageId")).containsExactly("unrouted", "pending");
        }
    }
}
