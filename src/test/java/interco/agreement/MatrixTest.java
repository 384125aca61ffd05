package interco.agreement;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import interco.broker.spi.Transfer;
import interco.testing.TestCompany;
import interco.testing.World;
import interco.testing.erp.SqlErp;
import java.io.IOException;
import java.time.Duration;
import java.util.Base64;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MatrixTest {
    @RegisterExtension
    static World world = World.stepped().withPlugins("tapped");

    private static final String OVERRIDING =
            "tables: [{source: 'item', fields: [{source: 'name', target: 'name', localEdits: 'override'}]}]";

    private final Group group = Group.of(world);
    private final TestCompany hub = group.hub();
    private final TestCompany spoke = group.spoke();

    @AfterEach
    void untap() {
        TappedTransfer.reset();
    }

    @Test
    void eachDueRecordCountsOnceAndHasItsNextStep() {
        spoke.table("item", "no", "name", "zone").upsert("item", "{no: 'C', name: 'Theirs'}", "{no: 'X'}");
        group.write("A Desk", "B Lamp", "C Chair", "E Mat", "F Rug");
        String subscription = group.subscribe(OVERRIDING);
        assertThat(Group.summary(hub.items("agreement").get(0))).isEqualTo("unknown");
        spoke.edit("item", "A", "{name: 'Secret value'}");
        spoke.patch(subscription, "{paused: true}");
        hub.delete(hub.pathOf("item", "E"));
        group.write("B Big", "D New");
        world.settle();
        TappedTransfer.reset();
        assertThat(group.checked())
                .isEqualTo("differs, 1 equal, 1 missing, 1 extra, 1 different, 1 held, 1 overridden, 2 local");
        assertThat(group.records())
                .containsExactly(
                        "A overridden remind",
                        "B different remind",
                        "C held remind",
                        "D missing remind",
                        "E extra remind");
        assertThat(TappedTransfer.REPLIES.toString()).doesNotContain("Secret", "Theirs", "\"X\"");
    }

    @ParameterizedTest
    @ValueSource(strings = {"vals = replace(vals, 'Desk', 'Disk')", "vals = 'A'", "key = 'Z'"})
    void aValueThatWasChangedByHandIsFound(String change) {
        group.write("A Desk", "B Lamp").subscribe();
        group.tamper(spoke, change, "A");
        assertThat(group.checked()).isEqualTo("differs, 1 equal, 1 different");
        assertThat(group.records()).containsExactly("A different resync");
        hub.post(group.cell() + "/resync");
        world.settle();
        assertThat(group.checked()).isEqualTo("agrees, 2 equal");
    }

    @Test
    void soIsOneAtThePublisherAndARecordThatWasRemovedByHand() {
        group.write("A Desk", "B Lamp", "C Rug").subscribe();
        group.tamper(hub, "vals = replace(vals, 'Desk', 'Disk')", "A");
        group.tamper(spoke, "status = 'w'", "B");
        group.tamper(hub, "status = 'd', key = null", "C");
        assertThat(group.checked()).isEqualTo("differs, 1 missing, 1 extra, 1 different");
        assertThat(group.records()).containsExactly("A different resync", "B missing resync", "C extra resync");
    }

    @Test
    void aTranslatedReferenceAgreesUntilItIsPointedElsewhere() {
        String[] fields = {"no", "name", "zone", "{code: 'parent', type: 'text', references: 'item'}"};
        hub.table("item", fields).upsert("item", "{no: 'A', name: 'Desk'}", "{no: 'B', name: 'Leg', parent: 'A'}");
        spoke.table("item", fields).upsert("item", "{no: 'OWN', name: 'Desk'}", "{no: 'OTHER'}");
        group.subscribe("onMatch: 'adopt'", "tables: [{source: 'item', matchOn: ['name']}]");
        assertThat(spoke.rows("item")).contains("B|Leg||OWN");
        assertThat(group.checked()).isEqualTo("agrees, 2 equal, 1 local");
        group.tamper(spoke, "vals = replace(vals, 'OWN', 'OTHER')", "B");
        assertThat(group.checked()).isEqualTo("differs, 1 equal, 1 different, 1 local");
    }

    @Test
    void aChangeOnItsWayIsToldFromARealDifferenceUntilItIsLate() {
        group.write("A Desk", "B Lamp", "C Rug").subscribe();
        group.write("A Table", "D New");
        hub.delete(hub.pathOf("item", "C"));
        assertThat(group.checked()).isEqualTo("unknown, 1 equal, 1 missing, 1 extra, 1 different, 3 inFlight");
        group.tamper(spoke, "vals = 'B'", "B");
        assertThat(group.checked()).startsWith("differs");
        assertThat(group.records())
                .containsExactly("A different wait", "B different resync", "C extra wait", "D missing wait");

        assertThat(group.check().get("inFlight").asInt()).isEqualTo(3);
        world.pass(Duration.ofMinutes(16));
        assertThat(group.check().get("inFlight").asInt()).isZero();
    }

    @Test
    void aWriterGoesOnDuringACheckAndItsChangeIsNoDifference() {
        group.write("A Desk", "B Lamp").subscribe();
        TappedTransfer.tap = call -> {
            if (call.operation().equals("compareRecords")) {
                TappedTransfer.reset();
                group.write("A Table");
                CompletableFuture.runAsync(world::settle).join();
            }
            return call;
        };
        assertThat(group.checked()).isEqualTo("agrees, 2 equal");
        assertThat(spoke.rows("item")).contains("A|Table|");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {"'manual'|remind", "{every: 'PT6H'}|wait"})
    void aSubscriberThatPullsLateDiffers(String pull, String step) {
        String subscription = group.write("A Desk").subscribe();
        spoke.patch(subscription, "{pull: %s}", pull);
        world.settle();
        group.write("A Table");
        world.settle();
        assertThat(group.checked()).isEqualTo("differs, 1 different");
        assertThat(group.records()).containsExactly("A different " + step);
    }

    @Test
    void whatIsFilteredOutIgnoredMappedOrFreeIsNoDifference() {
        spoke.table("item", "no", "name", "zone", "own", "fixed").upsert("item", "{no: 'I', name: 'Mine'}");
        group.write("A Desk N", "B Lamp S", "C Rug W", "I Ignored N", "K Kept N");
        String subscription = group.subscribe("""
                tables: [{source: 'item', filter: {zone: '<>W'}, fields: [{source: 'name', target: 'name', localEdits: 'free'},
                  {source: 'zone', target: 'zone', map: {N: 'EU', S: 'EU'}}, {target: 'fixed', constant: 'K'}]}]""");
        spoke.post(subscription + "/held/decisions", "{decision: 'ignore', reason: 'match'}");
        spoke.edit("item", "A", "{name: 'Free', own: 'Own'}");
        world.settle();
        assertThat(group.checked()).isEqualTo("agrees, 3 equal, 1 local");
        spoke.patch(subscription, "{paused: true}");
        group.write("B Lamp W");
        group.tamper(spoke, "vals = left(vals, -1) || 'L'", "K");
        assertThat(group.checked()).isEqualTo("differs, 1 equal, 1 extra, 1 different, 1 local");
    }

    @Test
    void aPartyIsSentNothingOutsideItsFilterNorWhatIsHeldBack() {
        group.write("A Desk N", "B Hidden S");
        hub.put(
                "topics/items",
                "{tables: [{table: 'item', fields: ['name'], partyFilters: {'%s': {zone: 'N'}}}]}",
                spoke.code());
        group.subscribe();
        group.tamper(spoke, "vals = 'A'", "A");
        TappedTransfer.reset();
        assertThat(group.checked()).isEqualTo("differs, 1 different");
        String bodies = Pattern.compile("\"body\":\"([^\"]+)")
                .matcher(TappedTransfer.CALLS)
                .results()
                .map(found -> new String(Base64.getDecoder().decode(found.group(1)), UTF_8))
                .collect(joining());
        assertThat(bodies).contains("Desk");
        assertThat(bodies + TappedTransfer.CALLS)
                .doesNotContain(
                        "Hidden", "zone", hub.record("item", "B").get("id").asText());

        hub.patch("topics/items", "{paused: true}");
        group.write("A Unsent N");
        TappedTransfer.reset();
        assertThat(group.check().get("reason").asText()).contains("paused or stopped");
        assertThat(TappedTransfer.CALLS.toString()).doesNotContain("digests");
    }

    @Test
    void aFieldOrATableThatHasYetToArriveIsMissedAndOneThatIsNotTakenIsLeftOut() {
        String subscription = group.write("A Desk", "B Lamp").subscribe();
        spoke.patch(subscription, "{paused: true}");
        hub.table("item", "no", "name", "zone", "colour").upsert("item", "{no: 'A', colour: 'Red'}");
        hub.table("unit", "code").upsert("unit", "{code: 'KG'}");
        hub.publish("items", "item", "unit");
        assertThat(hub.post("agreement/check").get("items").valueStream().map(Group::summary))
                .containsExactly("differs, 1 equal, 1 different", "differs, 1 missing");
        spoke.patch(subscription, "{paused: false, tables: [{source: 'item'}]}");
        world.settle();
        assertThat(hub.post("agreement/check").get("items").valueStream().map(Group::summary))
                .containsExactly("agrees, 2 equal");
    }

    @Test
    void agreeingTablesCostLittleTrafficAndADifferenceLittleMore() {
        group.write(IntStream.range(0, 5000)
                .mapToObj(n -> "K%d %s N".formatted(n, "Name".repeat(10)))
                .toArray(String[]::new));
        group.subscribe(
                "tables: [{source: 'item', fields: [{source: 'name', target: 'name', localEdits: 'override'}, {source: 'zone', target: 'zone', map: {N: 'North'}}]}]");
        spoke.edit("item", "K7", "{name: 'Pinned'}");
        TappedTransfer.reset();
        assertThat(group.checked()).isEqualTo("agrees, 4999 equal, 1 overridden");
        assertThat(TappedTransfer.CALLS.length() + TappedTransfer.REPLIES.length())
                .isLessThan(2000);
        group.tamper(spoke, "vals = 'K2500'", "K2500");
        assertThat(group.checked()).isEqualTo("differs, 4998 equal, 1 different, 1 overridden");
        assertThat(TappedTransfer.CALLS.length() + TappedTransfer.REPLIES.length())
                .isLessThan(20_000);

        spoke.patch("subscriptions/" + hub.code() + "-items", "{paused: true}");
        hub.post(
                "tables/item/records/batch",
                "{delete: [%s]}",
                IntStream.range(10, 4500).mapToObj("{no: 'K%d'}"::formatted).collect(joining(",")));
        assertThat(group.checked()).isEqualTo("differs, 509 equal, 4490 extra, 1 overridden");
        assertThat(group.records()).hasSize(1001);
    }

    @Test
    void oneThatCannotBeAskedIsUnknownWithTheReasonAndNeverItsLastAnswer() {
        group.write("A Desk").subscribe();
        assertThat(group.checked()).isEqualTo("agrees, 1 equal");
        TappedTransfer.tap = call -> new Transfer.Call(call.company(), call.link(), "notInTheRelease", call.body());
        assertThat(group.check().get("reason").asText()).contains("earlier release");
        assertThat(hub.get("parties/" + spoke.code()).get("failing").asBoolean())
                .isFalse();
        TappedTransfer.tap = call -> {
            throw new IOException("The line is down.");
        };
        assertThat(group.checked()).isEqualTo("unknown");
        assertThat(group.check().get("reason").asText()).contains("The line is down");
    }

    @Test
    void subscribersOfSubscribersAreCountedAndARingComesToRest() {
        group.write("A Desk").subscribe();
        spoke.publish("on", "item");
        TestCompany leaf = world.company().link(spoke).link(hub);
        leaf.subscribe(spoke, "on");
        world.settle();
        leaf.publish("back", "item");
        hub.subscribe(leaf, "back");
        world.settle();
        assertThat(group.check().get("onward").toString()).contains("\"agrees\":0", "\"unknown\":1");
        world.settle();
        assertThat(group.check().get("onward").toString())
                .contains("\"agrees\":1", "\"unknown\":0")
                .doesNotContain(leaf.code());
        assertThat(Group.summary(leaf.items("agreement").get(0))).isEqualTo("agrees, 1 local");
    }

    @Test
    void theErpCountsOnceItIsComparedAndCanBeOnASchedule() {
        SqlErp erp = SqlErp.postgres();
        group.write("A Desk").subscribe();
        spoke.put("connectors/erp", "%s", erp.connector());
        spoke.put(
                "syncs/s",
                "{connector: 'erp', table: 'item', direction: 'write', entity: '%s', fields: [{field: 'no', remote: 'No_'}, {field: 'name', remote: 'Name'}]}",
                erp.table);
        world.settle();
        assertThat(group.check().get("reason").asText()).isEqualTo("Its ERP has never been compared.");
        assertThat(spoke.send("PATCH", "syncs/s", "{compareEvery: 'PT1S'}").refused(422))
                .contains("a minute to 31 days");
        spoke.patch("syncs/s", "{compareEvery: 'PT1H'}");
        world.settle();
        world.pass(Duration.ofMinutes(1));
        world.settle();
        assertThat(group.checked()).isEqualTo("agrees, 1 equal");

        erp.put("A", "Changed there", "0");
        world.pass(Duration.ofMinutes(61));
        world.settle();
        world.pass(Duration.ofMinutes(1));
        world.settle();
        assertThat(group.check().get("reason").asText()).isEqualTo("In its ERP: 1 different.");

        erp.put("A", "Desk", "0");
        spoke.post("syncs/s/compare");
        spoke.patch("syncs/s", "{paused: true}");
        group.write("B Lamp");
        world.settle();
        assertThat(group.check().get("reason").asText()).contains("paused or has stopped");
        spoke.delete("syncs/s");
    }

    @Test
    void aScheduleChecksByItselfAndIsInTheSetUpFile() {
        group.write("A Desk").subscribe();
        assertThat(hub.withRole("editor")
                        .send("PUT", "agreement/schedule", "{every: 'P1D'}")
                        .status())
                .isEqualTo(403);
        assertThat(hub.send("PUT", "agreement/schedule", "{every: 'daily'}").refused(422))
                .contains("PT1H");
        hub.put("agreement/schedule", "{every: 'P1D'}");
        world.settle();
        assertThat(hub.texts("agreement", "state")).containsExactly("agrees");
        group.tamper(spoke, "vals = 'A'", "A");
        world.pass(Duration.ofHours(23));
        world.settle();
        assertThat(hub.texts("agreement", "state")).containsExactly("agrees");
        world.pass(Duration.ofHours(1));
        world.settle();
        assertThat(hub.texts("agreement", "state")).containsExactly("differs");
        assertThat(hub.texts("audit", "action")).contains("Changed schedule");

        TestCompany other = world.company();
        other.post("setup", "{format: 1, agreement: %s}", hub.get("setup").get("agreement"));
        assertThat(other.get("agreement/schedule").get("every").asText()).isEqualTo("PT24H");
    }

    @Test
    void oneThatHasNeverFetchedIsFoundByAsking() {
        String subscription = group.write("A Desk").subscribe("paused: true");
        world.company().link(hub);
        assertThat(group.checked()).isEqualTo("differs, 1 missing");
        assertThat(hub.items("agreement")).hasSize(1);
        spoke.delete(subscription);
        assertThat(hub.post("agreement/check").get("items")).isEmpty();
    }

    @Test
    void aPausedTopicNeitherSharesAnothersDigestsNorMakesADifferenceOneOnItsWay() {
        hub.publish("first", "item");
        world.company().link(hub).subscribe(hub, "first");
        group.write("A Desk").subscribe();
        hub.patch("topics/items", "{paused: true}");
        group.tamper(spoke, "vals = 'A'", "A");
        hub.post(group.cell() + "/resync");
        assertThat(group.checked()).isEqualTo("differs, 1 different");
        group.write("B Unsent");
        assertThat(group.check().get("reason").asText()).contains("paused or stopped");
    }

    @Test
    void aResyncIsNotAdvisedForWhatComesByAnotherWay() {
        TestCompany middle = world.company().link(hub);
        group.write("A Desk");
        middle.subscribe(hub, "items", OVERRIDING);
        world.settle();
        spoke.link(middle.publish("on", "item")).subscribe(middle, "on");
        world.settle();
        group.subscribe();
        assertThat(group.checked()).isEqualTo("agrees, 1 equal");
        middle.edit("item", "A", "{name: 'Other'}");
        world.settle();
        assertThat(group.checked()).isEqualTo("differs, 1 different");
        assertThat(group.records()).containsExactly("A different remind");
    }

    @Test
    void aReminderShowsUntilItIsDismissed() {
        String subscription = group.write("A Desk").subscribe();
        assertThat(hub.withRole("viewer").send("POST", group.cell() + "/remind").status())
                .isEqualTo(403);
        hub.post(group.cell() + "/remind");
        hub.post(group.cell() + "/remind");
        assertThat(spoke.texts("reminders", "table")).containsExactly("item");
        spoke.delete(subscription.replace("subscriptions", "reminders"));
        assertThat(spoke.items("reminders")).isEmpty();
    }
}
