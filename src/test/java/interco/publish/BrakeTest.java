package interco.publish;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import interco.testing.TestCompany;
import interco.testing.World;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The brake lets through the net result that someone has seen, and nothing else. */
class BrakeTest {
    @RegisterExtension
    static World world = World.stepped();

    private final TestCompany hub = world.company().table("item", "no", "name", "unit");
    private final TestCompany spoke = world.company().link(hub);

    private void publish(String part) {
        set(40, "name: 'good', unit: 'PCS'");
        hub.put("topics/t", "{brake: 20, tables: [{table: 'item'%s}]}", part);
        spoke.subscribe(hub, "t");
        world.settle();
    }

    private String set(int records, String values) {
        String set = hub.upsert(
                        "item",
                        IntStream.range(0, records)
                                .mapToObj(n -> "{no: '%02d', %s}".formatted(n, values))
                                .toArray(String[]::new))
                .get("changeSet")
                .asText();
        world.settle();
        return set;
    }

    private String state() {
        world.settle();
        return hub.get("topics/t").get("state").asText();
    }

    private List<String> namesEverHad() {
        return spoke.get("changes?limit=1000").findValuesAsText("name").stream()
                .distinct()
                .toList();
    }

    @Test
    void aRevertTakesBackEachFieldThatHasNotChangedSince() {
        publish("");
        String bad = set(40, "name: 'bad'");
        hub.edit("item", "01", "{unit: 'BOX'}");
        hub.edit("item", "02", "{name: 'edited'}");
        assertThat(hub.post("change-sets/" + bad + "/revert").get("skipped").asInt())
                .isOne();
        assertThat(state()).isEqualTo("publishing");
        assertThat(spoke.rows("item")).contains("00|good|PCS", "01|good|BOX", "02|edited|PCS");
        assertThat(namesEverHad()).doesNotContain("bad");
    }

    @Test
    void undoRedoAndUndoAgainRestoresTheRecords() {
        hub.upsert("item", "{no: 'A', name: 'Desk'}");
        String replace = hub.post("tables/item/records/batch", "{upsert: [{no: 'Z'}], delete: [{no: 'A'}]}")
                .get("changeSet")
                .asText();
        hub.post("change-sets/"
                + hub.post("change-sets/" + replace + "/revert")
                        .get("changeSet")
                        .asText() + "/revert");
        hub.post("change-sets/" + replace + "/revert");
        assertThat(hub.rows("item")).containsExactly("A|Desk|");
    }

    @Test
    void aMistakeThatIsCorrectedByHandIsNeverSent() {
        publish("");
        set(40, "name: 'bad'");
        set(40, "name: 'good'");
        assertThat(state()).isEqualTo("publishing");

        set(40, "name: 'bad'");
        set(40, "name: 'better'");
        assertThat(state()).isEqualTo("stopped");
        hub.post("topics/t/confirm");
        assertThat(state()).isEqualTo("publishing");
        assertThat(namesEverHad()).containsExactly("good", "better");
    }

    @Test
    void recordsThatAreDeletedAndMadeAgainReleaseIt() {
        publish("");
        hub.raw("POST", "tables/item/imports?mode=replace&accept=partial-list", "no\n39\n".getBytes(UTF_8))
                .ok();
        assertThat(state()).isEqualTo("stopped");
        set(39, "name: 'good', unit: 'PCS'");
        assertThat(state()).isEqualTo("publishing");
        assertThat(spoke.rows("item")).hasSize(40);
    }

    /** In one message, and so in one change set at the subscriber. */
    private static void rotateTenKeys(TestCompany origin, boolean up) {
        List<String> keys = IntStream.rangeClosed(0, 10)
                .mapToObj(n -> n == 0 ? "spare" : "%02d".formatted(up ? 10 - n : n - 1))
                .toList();
        origin.patch("topics/t", "{paused: true}");
        for (int i = 0; i < keys.size(); i++) {
            origin.edit("item", keys.get((i + 1) % keys.size()), "{no: '%s'}".formatted(keys.get(i)));
        }
        origin.patch("topics/t", "{paused: false}");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void keysThatRecordsTakeFromEachOtherAreNotPutBack(boolean up) {
        TestCompany origin = world.company().table("item", "no", "name", "unit").publish("t", "item");
        origin.upsert(
                "item",
                IntStream.range(0, 40)
                        .mapToObj(n -> "{no: '%02d', name: 'Item %d'}".formatted(n, n))
                        .toArray(String[]::new));
        hub.link(origin).subscribe(origin, "t");
        world.settle();
        hub.put("topics/t", "{brake: 20, tables: [{table: 'item'}]}");
        spoke.subscribe(hub, "t");
        world.settle();
        List<String> before = origin.rows("item");

        rotateTenKeys(origin, up);
        assertThat(state()).isEqualTo("stopped");
        assertThat(spoke.rows("item")).isEqualTo(before);
        rotateTenKeys(origin, !up);
        assertThat(state()).isEqualTo("publishing");
        assertThat(spoke.rows("item")).isEqualTo(before);

        rotateTenKeys(origin, up);
        assertThat(state()).isEqualTo("stopped");
        hub.post("topics/t/confirm");
        assertThat(state()).isEqualTo("publishing");
        assertThat(spoke.rows("item")).isEqualTo(origin.rows("item")).isNotEqualTo(before);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {", filter: {no: '00..06', unit: 'PCS'}", ", partyFilters: {@: {no: '00..06', unit: 'PCS'}}"})
    void itCountsAgainstWhatIsPublished(String part) {
        publish(part.replace("@", spoke.code()));
        set(1, "name: 'one of seven'");
        assertThat(state()).isEqualTo("publishing");
        set(7, "unit: 'EA'");
        assertThat(state()).isEqualTo("stopped");
        assertThat(spoke.rows("item")).hasSize(7);
    }

    @ParameterizedTest
    @ValueSource(strings = {"50", "null"})
    void editingItReleasesNothing(String brake) {
        publish("");
        set(12, "name: 'bad'");
        hub.patch("topics/t", "{brake: %s}", brake);
        assertThat(state()).isEqualTo("stopped");
        assertThat(namesEverHad()).containsExactly("good");

        hub.post("topics/t/confirm");
        assertThat(state()).isEqualTo("publishing");
        assertThat(namesEverHad()).containsExactly("good", "bad");
    }

    @Test
    void nothingOfAMistakeGoesWhileItIsBeingCorrected() {
        publish("");
        set(40, "name: 'bad', unit: 'BAD'");
        set(40, "unit: 'PCS'");
        for (int corrected = 8; corrected < 40; corrected += 8) {
            set(corrected, "name: 'better'");
            assertThat(state()).isEqualTo("stopped");
        }
        set(40, "name: 'better'");
        assertThat(state()).isEqualTo("publishing");
        assertThat(namesEverHad()).containsExactly("good", "better");
    }

    @Test
    void itWeighsEachPartysShareByItself() {
        TestCompany other = world.company().link(hub);
        publish(", partyFilters: {'%s': {no: '00..06'}, '%s': {no: '07..39'}}".formatted(spoke.code(), other.code()));
        set(7, "name: 'bad'");
        assertThat(state()).isEqualTo("stopped");
    }

    @Test
    void aSubscriberIsNotUpToDateWhileChangesAreHeldBack() {
        publish("");
        Supplier<String> subscription =
                () -> spoke.texts("subscriptions", "state").get(0);
        set(40, "name: 'bad'");
        assertThat(subscription.get()).isEqualTo("behind");
        hub.patch("topics/t", "{tables: [{table: 'item', filter: {unit: 'PCS'}}]}");
        world.settle();
        assertThat(subscription.get()).isEqualTo("behind");
        hub.post("topics/t/confirm");
        world.settle();
        assertThat(subscription.get()).isEqualTo("up-to-date");
        hub.patch("topics/t", "{paused: true}");
        set(1, "name: 'waits'");
        assertThat(subscription.get()).isEqualTo("behind");
    }

    @Test
    void newRecordsNeitherHideALossNorGoWithoutIt() {
        publish(", filter: {unit: 'PCS'}");
        hub.post(
                "tables/item/records/batch",
                "{upsert: [%s], delete: [%s]}",
                IntStream.range(100, 300)
                        .mapToObj("{no: '%d', unit: 'PCS'}"::formatted)
                        .collect(joining(",")),
                IntStream.range(0, 40).mapToObj("{no: '%02d'}"::formatted).collect(joining(",")));
        assertThat(state()).isEqualTo("stopped");
        set(40, "name: 'good', unit: 'PCS'");
        assertThat(state()).isEqualTo("stopped");
        assertThat(spoke.rows("item")).hasSize(40);
    }

    @Test
    void confirmingAfterItIsClearedStillSendsOnlyTheNetResult() {
        publish("");
        set(40, "name: 'bad'");
        IntStream.range(0, 40)
                .forEach(no -> hub.edit("item", "%02d".formatted(no), no == 39 ? "{unit: 'BOX'}" : "{name: 'good'}"));
        hub.patch("topics/t", "{brake: null}");
        hub.post("topics/t/confirm");
        world.settle();
        assertThat(spoke.get("changes?limit=1000").findValuesAsText("name")).containsOnlyOnce("bad");
    }
}
