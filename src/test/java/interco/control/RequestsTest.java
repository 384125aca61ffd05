package interco.control;

import static org.assertj.core.api.Assertions.assertThat;

import interco.testing.Reply;
import interco.testing.TestCompany;
import interco.testing.World;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Requests travel to a record's owner, which also says what subscribers may change. */
class RequestsTest {
    @RegisterExtension
    static World world = World.stepped();

    @RegisterExtension
    static World elsewhere = World.stepped();

    private static final String CITY_OVERRIDE =
            "tables: [{source: 'vendor', fields: [{target: 'no', source: 'no'}, {target: 'name', source: 'name'}, {target: 'city', source: 'city', localEdits: 'override'}]}]";

    private final TestCompany hub = world.company().table("vendor", "no", "name", "city", "secret");

    @BeforeEach
    void publish() {
        hub.upsert("vendor", "{no: '1', name: 'Acme', city: 'Oslo', secret: 's'}");
        govern("").ok();
    }

    private Reply govern(String members) {
        return hub.send("PUT", "topics/v", "%s", topic(members));
    }

    private static String topic(String members) {
        return "{tables: [{table: 'vendor', fields: ['name', 'city']%s}]}".formatted(members);
    }

    private static void settle() {
        World.settle(world, elsewhere);
    }

    private TestCompany subscriber(String... settings) {
        TestCompany spoke = elsewhere.company().link(hub, "http");
        spoke.subscribe(hub, "v", settings);
        settle();
        return spoke;
    }

    private static String ask(TestCompany spoke, String key, String values) {
        String id = spoke.post(
                        "requests",
                        "{table: 'vendor', record: %s, values: %s, reason: 'Moved'}",
                        key == null ? null : spoke.record("vendor", key).get("id"),
                        values)
                .get("id")
                .asText();
        settle();
        return "requests/" + id;
    }

    private void decide(String verdict) {
        hub.post("proposals/" + hub.texts("proposals?state=pending", "id").get(0) + "/" + verdict, "{comment: 'Seen'}");
        settle();
    }

    private static String outcome(TestCompany spoke, String request) {
        return spoke.get(request).get("state").asText() + " "
                + spoke.get(request).get("comment").asText();
    }

    @Test
    void aRequestGoesUpAChainAndItsOutcomeComesBack() {
        TestCompany middle = subscriber().publish("v", "vendor");
        TestCompany end = elsewhere.company().link(middle);
        end.subscribe(middle, "v");
        settle();
        String change = ask(end, "1", "{city: 'Bergen'}");
        assertThat(middle.items("proposals")).isEmpty();
        assertThat(hub.texts("proposals", "party")).containsExactly(middle.code());
        decide("approve");
        String created = ask(end, null, "{no: '2', name: 'Bolt'}");
        decide("reject");
        assertThat(outcome(end, change)).isEqualTo("applied Seen");
        assertThat(outcome(end, created)).isEqualTo("rejected Seen");
        assertThat(end.rows("vendor")).containsExactly("1|Acme|Bergen");
    }

    @Test
    void aRequestIsWordedAsThePublisherWould() {
        TestCompany spoke = subscriber(
                "tables: [{source: 'vendor', fields: [{target: 'no', source: 'no'}, {target: 'town', source: 'city', map: {Oslo: 'OSL', Bergen: 'BGO'}}]}]");
        ask(spoke, "1", "{town: 'BGO'}");
        decide("approve");
        assertThat(hub.rows("vendor")).containsExactly("1|Acme|Bergen|s");
        assertThat(spoke.rows("vendor")).containsExactly("1|BGO");
    }

    @Test
    void aRequestWaitsForAPublisherThatIsDownAndCanBeTakenBack() {
        TestCompany spoke = subscriber();
        world.stop();
        String request = "requests/"
                + spoke.post("requests", "{table: 'vendor', values: {no: '2'}, reason: 'New'}")
                        .get("id")
                        .asText();
        elsewhere.settle();
        world.start();
        assertThat(spoke.get(request).get("state").asText()).isEqualTo("sending");
        elsewhere.pass(Duration.ofMinutes(10));
        world.pass(Duration.ofMinutes(10));
        settle();
        assertThat(hub.texts("proposals", "state")).containsExactly("pending");
        spoke.post(request + "/cancel");
        settle();
        assertThat(hub.texts("proposals", "state"))
                .isEqualTo(spoke.texts("requests", "state"))
                .containsExactly("cancelled");
    }

    @Test
    void nothingCanBeAskedAboutARecordThatIsNoLongerOffered() {
        TestCompany spoke = subscriber();
        spoke.patch("subscriptions/" + hub.code() + "-v", "{paused: true}");
        govern(", filter: {city: 'Bergen'}").ok();
        assertThat(outcome(spoke, ask(spoke, "1", "{name: 'X'}")))
                .startsWith("rejected")
                .contains("no longer offered");
        assertThat(hub.items("proposals")).isEmpty();
    }

    @Test
    void tighteningShowsTheOverridesThatItEnds() {
        TestCompany spoke = subscriber(CITY_OVERRIDE);
        spoke.edit("vendor", "1", "{city: 'Mine'}");
        String locked = ", localEdits: {city: 'locked'}";
        assertThat(hub.post("topics/v/preview", "%s", topic(locked))
                        .at("/endings/0/overrides")
                        .asInt())
                .isEqualTo(1);
        govern(locked).ok();
        settle();
        assertThat(spoke.rows("vendor")).containsExactly("1|Acme|Oslo");
        spoke.send("PATCH", spoke.pathOf("vendor", "1"), "{values: {city: 'Again'}}")
                .refused(409);
    }

    @Test
    void onlyAMaintainersChangeIsAppliedUnasked() {
        TestCompany maintainer = subscriber();
        TestCompany other = subscriber();
        govern(", maintainers: {city: '%s'}".formatted(maintainer.code())).ok();
        settle();
        assertThat(maintainer.edit("vendor", "1", "{city: 'Bergen'}").has("request"))
                .isTrue();
        other.send("PATCH", other.pathOf("vendor", "1"), "{values: {city: 'X'}}")
                .refused(409);
        settle();
        ask(other, "1", "{city: 'X'}");
        ask(maintainer, "1", "{name: 'X'}");
        assertThat(other.rows("vendor")).containsExactly("1|Acme|Bergen");
        assertThat(hub.items("proposals?state=pending")).hasSize(2);
    }

    @Test
    void aMaintainerCanCorrectAChangeThatHasNotComeBackAndItsOwnApprovalHolds() {
        TestCompany maintainer = subscriber();
        govern(", maintainers: {city: '%s'}".formatted(maintainer.code())).ok();
        settle();
        maintainer.edit("vendor", "1", "{city: 'Mistake'}");
        maintainer.edit("vendor", "1", "{city: 'Oslo'}");
        settle();
        maintainer.patch("tables/vendor", "{approval: ['city']}");
        maintainer.edit("vendor", "1", "{city: 'Unseen'}");
        settle();
        assertThat(hub.rows("vendor")).containsExactly("1|Acme|Oslo|s");
        assertThat(hub.texts("proposals", "state")).containsExactly("pending", "applied", "applied");
    }

    @Test
    void aRequestStopsAtTheCompanyThatOverridesTheValue() {
        TestCompany middle = subscriber(CITY_OVERRIDE).publish("v", "vendor");
        middle.edit("vendor", "1", "{city: 'Mine'}");
        TestCompany end = elsewhere.company().link(middle);
        end.subscribe(middle, "v");
        settle();
        ask(end, "1", "{city: 'Bergen'}");
        middle.post("proposals/" + middle.texts("proposals", "id").get(0) + "/approve");
        settle();
        assertThat(end.rows("vendor")).containsExactly("1|Acme|Bergen");
        assertThat(hub.items("proposals")).isEmpty();
    }

    @Test
    void anErasureReachesTheRequestsThatWereToCreateTheRecord() {
        TestCompany spoke = subscriber();
        for (String verdict : List.of("reject", "approve")) {
            ask(spoke, null, "{no: '9', name: 'Private'}");
            decide(verdict);
        }
        hub.post(hub.pathOf("vendor", "9") + "/erase");
        settle();
        assertThat(spoke.items("requests")).isEmpty();
        assertThat(hub.texts("proposals", "id"))
                .hasSize(2)
                .allSatisfy(id ->
                        assertThat(hub.items("proposals/" + id + "/changes")).isEmpty());
    }
}
