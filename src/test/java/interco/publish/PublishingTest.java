package interco.publish;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import interco.testing.TestCompany;
import interco.testing.World;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PublishingTest {
    @RegisterExtension
    static World world = World.stepped();

    private final TestCompany hub = world.company().table("customer", "no", "country", "secret");
    private final TestCompany spoke = world.company().link(hub);

    private void publish(String part) {
        hub.put("topics/t", "{tables: [{table: 'customer', fields: ['country'], %s}]}", part);
    }

    private String everythingReceived(String subscription) {
        return spoke.texts(subscription + "/messages", "id").stream()
                .map(id -> spoke.get(subscription + "/messages/" + id).toString())
                .collect(joining());
    }

    @Test
    void aPartyLearnsNothingOfWhatIsOutsideItsFilter() {
        publish("partyFilters: {%s: {country: 'DE'}}".formatted(spoke.code()));
        hub.upsert("customer", "{no: 'ours', country: 'DE', secret: 'hush'}", "{no: 'theirs', country: 'FR'}");
        String subscription = spoke.subscribe(hub, "t");
        world.settle();
        String theirs = hub.record("customer", "theirs").get("id").asText();
        hub.delete(hub.pathOf("customer", "theirs"));
        hub.edit("customer", "ours", "{secret: 'hush again'}");
        world.settle();
        assertThat(spoke.items(subscription + "/messages")).hasSize(1);
        hub.edit("customer", "ours", "{country: 'FR'}");
        world.settle();
        assertThat(everythingReceived(subscription) + spoke.items("parties/" + hub.code() + "/topics/t/tables"))
                .contains("ours")
                .doesNotContain("theirs", theirs, "secret", "hush", "FR");
        assertThat(spoke.rows("customer", "status=withdrawn")).containsExactly("ours|DE");
    }

    /** The log's last batch is read another way if it is small. */
    @ParameterizedTest
    @ValueSource(ints = {1, 5000})
    void aChangeIsSentOnlyIfItsTableIsPublished(int length) {
        String country = "x".repeat(length);
        hub.table("other", "no", "country");
        publish("filter: {}");
        String subscription = spoke.subscribe(hub, "t");
        world.settle();
        hub.upsert("other", "{no: 'unpublished', country: '%s'}".formatted(country));
        hub.patch("topics/t", "{paused: true}");
        hub.patch("topics/t", "{paused: false}");
        world.settle();
        hub.upsert("customer", "{no: '1', country: '%s'}".formatted(country));
        world.settle();
        assertThat(spoke.rows("customer")).containsExactly("1|" + country);
        assertThat(spoke.items(subscription + "/messages")).hasSize(2);
    }

    @Test
    void messagesThatWereNotFetchedBeforeAFilterNarrowedAreNeverReturned() {
        publish("filter: {}");
        String subscription = spoke.subscribe(hub, "t", "pull: 'manual'");
        spoke.post(subscription + "/pull");
        world.settle();
        hub.upsert("customer", "{no: 'ours', country: 'DE'}", "{no: 'theirs', country: 'FR'}");
        world.settle();
        publish("filter: {country: 'DE'}");
        spoke.post(subscription + "/pull");
        world.settle();
        assertThat(everythingReceived(subscription)).contains("ours").doesNotContain("theirs");
    }

    @Test
    void aPartyNamedTwiceGetsWhatEitherAllowsAndOneNotNamedGetsNothing() {
        TestCompany unnamed = world.company().link(hub);
        hub.upsert("customer", "{no: '1', country: 'DE'}", "{no: '2', country: 'FR'}", "{no: '3', country: 'AT'}");
        hub.patch("parties/" + spoke.code(), "{groups: ['west']}");
        publish("partyFilters: {%s: {country: 'DE'}, '@west': {country: 'FR'}}".formatted(spoke.code()));
        spoke.subscribe(hub, "t");
        unnamed.subscribe(hub, "t");
        world.settle();
        assertThat(spoke.rows("customer")).containsExactly("1|DE", "2|FR");
        assertThat(unnamed.rows("customer")).isEmpty();
        hub.patch("parties/" + spoke.code(), "{groups: []}");
        world.settle();
        assertThat(spoke.rows("customer")).containsExactly("1|DE");
    }

    @Test
    void anEditIsPreviewedAndAPartyThatLosesAccessIsTold() {
        hub.upsert("customer", "{no: '1', country: 'DE'}", "{no: '2', country: 'FR'}", "{no: '3', country: 'FR'}");
        publish("filter: {country: 'DE'}");
        String subscription = spoke.subscribe(hub, "t");
        world.settle();
        JsonNode effect = hub.post("topics/t/preview", "{tables: [{table: 'customer', filter: {country: 'FR'}}]}")
                .at("/parties/0");
        assertThat(List.of(effect.get("gains").asInt(), effect.get("loses").asInt()))
                .containsExactly(2, 1);
        hub.patch("topics/t", "{subscribers: []}");
        world.settle();
        assertThat(spoke.state(subscription)).isEqualTo("refused");
        hub.patch("topics/t", "{subscribers: 'any'}");
        world.settle();
        assertThat(spoke.state(subscription)).isEqualTo("up-to-date");
    }

    @Test
    void aReferenceToATableThatIsLeftOutIsWarnedOf() {
        hub.table("order", "no", "{code: 'customer', type: 'text', references: 'customer'}")
                .publish("orders", "order");
        assertThat(hub.get("topics/orders").at("/warnings/0").asText())
                .contains("refers to customer, which this topic leaves out");
    }

    private String brakedByAMassChange() {
        hub.upsert(
                "customer",
                "{no: '1', country: 'DE'}",
                "{no: '2', country: 'DE'}",
                "{no: '3', country: 'DE'}",
                "{no: '4', country: 'DE'}");
        hub.put("topics/t", "{brake: 50, tables: [{table: 'customer', fields: ['country']}]}");
        String subscription = spoke.subscribe(hub, "t");
        world.settle();
        hub.upsert("customer", "{no: '1', secret: 'x'}", "{no: '2', secret: 'x'}", "{no: '3', secret: 'x'}");
        hub.edit("customer", "4", "{country: 'AT'}");
        hub.post(
                "tables/customer/records/batch",
                "{upsert: [{no: '1', country: 'OOPS'}], delete: [{no: '2'}, {no: '3'}]}");
        hub.upsert("customer", "{no: '5', country: 'FR'}");
        spoke.post(subscription + "/resync");
        world.settle();
        assertThat(hub.get("topics/t").get("state").asText()).isEqualTo("stopped");
        assertThat(spoke.rows("customer")).contains("1|DE", "2|DE", "3|DE").hasSize(4);
        assertThat(spoke.send("POST", subscription + "/compare").refused(409)).contains("holding back");
        return subscription;
    }

    @Test
    void aConfirmedMassChangeIsSent() {
        brakedByAMassChange();
        hub.post("topics/t/confirm");
        world.settle();
        assertThat(spoke.rows("customer")).containsExactly("1|OOPS", "4|AT", "5|FR");
    }

    @Test
    void aConfirmationThatNamesAChangeSetConfirmsNoOther() {
        brakedByAMassChange();
        String waiting = hub.get("change-sets").at("/items/1/id").asText();
        String confirm = "topics/t/confirm?";
        assertThat(hub.send("POST", confirm + "changeSet=0").refused(409)).contains("that change set");
        assertThat(hub.send("POST", confirm + "changeSet=").refused(409)).contains("that change set");
        assertThat(hub.send("POST", confirm + "changeSet=" + waiting + "&changeSet=0")
                        .refused(422))
                .contains("once");
        assertThat(hub.send("POST", confirm + "changeset=0").refused(422)).contains("It takes changeSet.");
        world.settle();
        assertThat(hub.get("topics/t").get("state").asText()).isEqualTo("stopped");
        hub.post(confirm + "changeSet=" + waiting);
        world.settle();
        assertThat(spoke.rows("customer")).containsExactly("1|OOPS", "4|AT", "5|FR");
    }

    @Test
    void aRevertedMassChangeIsNeverSent() {
        String subscription = brakedByAMassChange();
        hub.post("change-sets/" + hub.get("topics/t").get("stoppedAt").asText() + "/revert");
        world.settle();
        assertThat(spoke.rows("customer")).containsExactly("1|DE", "2|DE", "3|DE", "4|AT", "5|FR");
        assertThat(everythingReceived(subscription)).doesNotContain("OOPS", "\"values\":null");
        assertThat(hub.get("topics/t").get("state").asText()).isEqualTo("publishing");
    }

    @Test
    void thePublisherLearnsWhereARecordIsButNotWhatTheSubscriberHas() {
        Map<String, TestCompany> others = new TreeMap<>();
        for (String status :
                List.of("current", "filtered-out", "not-fetched", "held-match", "filtered-by-subscriber")) {
            others.put(status, world.company().link(hub).table("customer", "no", "country"));
        }
        publish("partyFilters: {%s}"
                .formatted(others.entrySet().stream()
                        .map(other -> other.getValue().code()
                                + (other.getKey().equals("filtered-out") ? ": {country: 'FR'}" : ": {}"))
                        .collect(joining(","))));
        others.get("held-match").upsert("customer", "{no: '1', country: 'private'}");
        others.forEach((status, other) -> other.post(other.subscribe(
                        hub,
                        "t",
                        status.equals("not-fetched")
                                ? "pull: 'manual'"
                                : status.equals("filtered-by-subscriber")
                                        ? "tables: [{source: 'customer', filter: {country: 'FR'}}]"
                                        : "paused: false")
                + "/pull"));
        world.settle();
        hub.upsert("customer", "{no: '1', country: 'DE'}");
        world.settle();
        assertThat(hub.items(hub.pathOf("customer", "1") + "/whereabouts"))
                .hasSize(5)
                .allSatisfy(sighting -> {
                    assertThat(others.get(sighting.get("status").asText()).code())
                            .isEqualTo(sighting.get("party").asText());
                    assertThat(sighting.toString()).doesNotContain("private");
                });
    }

    private String stoppedAt() {
        return hub.get("topics/t").get("stoppedAt").asText();
    }

    @Test
    void confirmingALaterMassChangeDoesNotSendOneThatWasReverted() {
        String subscription = brakedByAMassChange();
        hub.patch("topics/t", "{paused: true}");
        hub.post("change-sets/" + stoppedAt() + "/revert");
        for (int i = 0; i < 25; i++) {
            hub.edit("customer", "5", "{secret: '%d'}".formatted(i));
        }
        hub.upsert("customer", "{no: '1', country: 'CH'}", "{no: '2', country: 'CH'}", "{no: '3', country: 'CH'}");
        hub.patch("topics/t", "{paused: false}");
        world.settle();
        hub.post("topics/t/confirm");
        world.settle();
        assertThat(spoke.rows("customer")).containsExactly("1|CH", "2|CH", "3|CH", "4|AT", "5|FR");
        assertThat(everythingReceived(subscription)).doesNotContain("OOPS", "\"values\":null");
    }

    @Test
    void aNewKeyCannotPublishAFieldThatTheTopicLeavesOut() {
        publish("filter: {}");
        assertThat(hub.send("PATCH", "tables/customer", "{key: ['secret']}").refused(409))
                .contains("leaves out a field");
        hub.patch("tables/customer", "{key: ['no', 'country']}");
    }

    @Test
    void aSubscriberThatPullsByHandIsToldOfLostAccessToo() {
        publish("filter: {}");
        String subscription = spoke.subscribe(hub, "t", "pull: 'manual'");
        spoke.post(subscription + "/pull");
        world.settle();
        hub.patch("topics/t", "{subscribers: []}");
        world.settle();
        assertThat(spoke.state(subscription)).isEqualTo("refused");
        hub.patch("topics/t", "{subscribers: 'any'}");
        world.settle();
        assertThat(spoke.state(subscription)).isEqualTo("behind");
    }
}
