package interco.data;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import interco.data.record.Parts;
import interco.data.table.Catalog;
import interco.testing.TestCompany;
import interco.testing.World;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Work on large records goes in small parts, and comes to the same as in one. */
class LargeRecordsTest {
    @RegisterExtension
    static World world = World.stepped();

    /** More than two parts. */
    private static final int RECORDS = 120;

    private static final int LARGE = 40;

    private final TestCompany hub =
            world.company().table("item", "no", "name", "{code: 'next', type: 'text', references: 'item'}");

    private static String[] each(String record) {
        return IntStream.range(0, RECORDS)
                .mapToObj(n -> record.formatted(n, (n + 1) % RECORDS))
                .toArray(String[]::new);
    }

    private void enlarge(TestCompany company) {
        company.upsert(
                "item",
                IntStream.range(0, LARGE)
                        .mapToObj(n -> "{no: 'large%d', name: '%s'}".formatted(n, "x".repeat(70_000)))
                        .toArray(String[]::new));
        assertThat(partSize(company)).isLessThan(RECORDS / 2);
    }

    private static int partSize(TestCompany company) {
        return world.features()
                .core
                .database()
                .in(
                        company.actor().companyId(),
                        tx -> Parts.size(tx, Catalog.of(tx).get("item"), 1000));
    }

    @Test
    void aFewLargeRecordsLeavePartsAsTheyAre() {
        enlarge(hub);
        hub.post(
                "tables/item/records/batch",
                "{delete: [%s]}",
                IntStream.range(5, LARGE).mapToObj("{no: 'large%d'}"::formatted).collect(joining(",")));
        assertThat(partSize(hub)).isEqualTo(1000);
    }

    @Test
    void aRevertInPartsTakesBackAChainOfReferences() {
        enlarge(hub);
        String changeSet = hub.upsert(
                        "item",
                        IntStream.range(0, 400)
                                .mapToObj(n -> "{no: '%d', next: '%s'}".formatted(n, n == 0 ? "" : n - 1))
                                .toArray(String[]::new))
                .get("changeSet")
                .asText();
        assertThat(hub.post("change-sets/" + changeSet + "/revert")
                        .get("deleted")
                        .asInt())
                .isEqualTo(400);
    }

    @Test
    void aBatchIsStillAllOrNothing() {
        enlarge(hub);
        String circle = String.join(",", each("{no: '%d', next: '%d'}"));

        assertThat(hub.send("POST", "tables/item/records/batch", "{upsert: [%s, {no: '0'}]}", circle)
                        .refused(422))
                .contains("given more than once");
        assertThat(hub.send("POST", "tables/item/records/batch", "{upsert: [%s], delete: [{no: '0'}]}", circle)
                        .refused(422))
                .contains("given more than once");
        assertThat(hub.send("POST", "tables/item/records/batch", "{upsert: [%s, {no: 'z', next: 'none'}]}", circle)
                        .refused(422))
                .contains("none");
        assertThat(hub.rows("item")).hasSize(LARGE);
        String changeSet = hub.upsert("item", circle).get("changeSet").asText();
        assertThat(hub.rows("item")).hasSize(RECORDS + LARGE);
        assertThat(hub.post("change-sets/" + changeSet + "/revert")
                        .get("skipped")
                        .asInt())
                .isZero();
        assertThat(hub.rows("item")).hasSize(LARGE);
    }

    @Test
    void referencesInACircleThatSpansPartsReachASubscriber() {
        enlarge(hub);
        TestCompany spoke = world.company().link(hub.publish("items", "item"));
        String subscription = spoke.subscribe(hub, "items");
        world.settle();
        hub.upsert("item", each("{no: '%d', next: '%d'}"));
        world.settle();

        assertThat(spoke.held(subscription)).isEmpty();
        assertThat(spoke.rows("item")).isEqualTo(hub.rows("item"));
        assertThat(spoke.post(subscription + "/compare").get("equal").asInt()).isEqualTo(RECORDS + LARGE);
    }

    @Test
    void aLongChainThatWaitsForOneRecordIsReleasedInFewSteps() {
        hub.table("unit", "code")
                .table("item", "no", "name", "{code: 'next', type: 'text', references: 'item'}", "unit")
                .publish("items", "item");
        hub.upsert(
                "item",
                IntStream.range(0, 1500)
                        .mapToObj(n -> n == 0 ? "{no: '0', unit: 'BOX'}" : "{no: '%d', next: '%d'}".formatted(n, n - 1))
                        .toArray(String[]::new));
        TestCompany spoke = world.company()
                .table("unit", "code")
                .table(
                        "item",
                        "no",
                        "name",
                        "{code: 'next', type: 'text', references: 'item'}",
                        "{code: 'unit', type: 'text', references: 'unit'}")
                .link(hub);
        String subscription = spoke.subscribe(hub, "items");
        world.settle();
        assertThat(spoke.get(subscription).get("held").asInt()).isEqualTo(1500);

        spoke.upsert("unit", "{code: 'BOX'}");
        assertThat(IntStream.range(0, 100).takeWhile(step -> world.step()).count())
                .isLessThan(10);
        assertThat(spoke.state(subscription)).isEqualTo("up-to-date");
    }
}
