package interco.intake;

import static org.assertj.core.api.Assertions.assertThat;

import interco.testing.TestCompany;
import interco.testing.World;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Two incoming records that match one of the company's own wait for a person, and any decision can be taken back. */
class TwinsTest {
    @RegisterExtension
    static World world = World.stepped();

    private final TestCompany hub =
            world.company().table("item", "no", "vat", "blocked:boolean").publish("items", "item");
    private final TestCompany spoke = world.company().table("item", "no", "vat").link(hub);

    private String subscribe(String onMatch) {
        spoke.upsert("item", "{no: 'own', vat: 'GB 888'}");
        String path = spoke.subscribe(
                hub,
                "items",
                "onMatch: '" + onMatch + "'",
                "tables: [{source: 'item', matchOn: ['vat'], fields: [{source: 'no', target: 'no'}, {source: 'vat', target: 'vat'}]}]");
        world.settle();
        return path;
    }

    @Test
    void adoptingOneLeavesTheOtherHeld() {
        hub.upsert("item", "{no: 'A', vat: 'GB888'}", "{no: 'B', vat: 'GB888'}");
        String path = subscribe("hold");
        String first = spoke.items(path + "/held").stream()
                .filter(held -> held.at("/key/0").asText().equals("A"))
                .findFirst()
                .orElseThrow()
                .get("id")
                .asText();
        spoke.post(path + "/held/decisions", "{decision: 'adopt', ids: ['%s']}", first);
        world.settle();
        assertThat(spoke.rows("item")).containsExactly("own|GB888");
        assertThat(spoke.held(path)).containsExactly("B:ambiguous");
    }

    @Test
    void aTwinInALaterMessageIsHeldToo() {
        hub.upsert("item", "{no: 'A', vat: 'GB888'}");
        String path = subscribe("adopt");
        hub.upsert("item", "{no: 'B', vat: 'GB888'}");
        world.settle();
        assertThat(spoke.rows("item")).containsExactly("own|GB888");
        assertThat(spoke.held(path)).containsExactly("B:ambiguous");
    }

    @ParameterizedTest
    @ValueSource(strings = {"create", "adopt"})
    void aDecisionForAllIsUndoneByRevertingIt(String decision) {
        hub.upsert("item", "{no: 'A', vat: 'GB888'}");
        String path = subscribe("hold");
        spoke.post(path + "/held/decisions", "{decision: '%s', reason: 'match'}", decision);
        assertThat(spoke.held(path)).isEmpty();

        spoke.post("change-sets/" + spoke.texts("change-sets", "id").get(0) + "/revert");
        world.settle();
        assertThat(spoke.rows("item")).containsExactly("own|GB 888");
        assertThat(spoke.held(path)).containsExactly("A:match");
    }

    @Test
    void aValueMapTakesYesAndNoAsPagesShowThem() {
        hub.upsert("item", "{no: 'A', blocked: true}", "{no: 'B', blocked: false}");
        String spec =
                "{party: '%s', topic: 'items', tables: [{source: 'item', fields: [{source: 'no', target: 'no'}, {source: 'blocked', target: 'vat', map: %s}]}]}";
        assertThat(spoke.send("PUT", "subscriptions/s", spec, hub.code(), "{Ja: 'All'}")
                        .refused(422))
                .contains("Yes, No and blank");
        spoke.put("subscriptions/s", spec, hub.code(), "{Yes: 'All', No: ''}");
        world.settle();
        assertThat(spoke.rows("item")).containsExactly("A|All", "B|");
    }

    @Test
    void revertingADecisionLeavesWhatWasEditedOrIsReferredTo() {
        spoke.table("item", "no", "vat", "note")
                .table("order", "no", "{code: 'item', type: 'text', references: 'item'}");
        spoke.upsert("item", "{no: 'b', vat: '2'}", "{no: 'c', vat: '3'}");
        hub.upsert("item", "{no: 'A', vat: 'GB888'}", "{no: 'B', vat: '2'}", "{no: 'C', vat: '3'}");
        String path = subscribe("hold");
        spoke.post(path + "/held/decisions", "{decision: 'create', reason: 'match'}");
        String review = spoke.texts("change-sets", "id").get(0);
        spoke.edit("item", "A", "{note: 'ours'}");
        spoke.upsert("order", "{no: '1', item: 'B'}");

        assertThat(spoke.post("change-sets/" + review + "/revert")
                        .get("skipped")
                        .asInt())
                .isEqualTo(2);
        assertThat(spoke.rows("item")).contains("A|GB888|ours", "B|2|").doesNotContain("C|3|");
    }
}
