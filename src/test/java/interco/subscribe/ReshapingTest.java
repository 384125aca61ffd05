package interco.subscribe;

import static interco.testing.TestCompany.json;
import static org.assertj.core.api.Assertions.assertThat;

import interco.testing.TestCompany;
import interco.testing.World;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The publisher changes its tables under a subscription. */
class ReshapingTest {
    @RegisterExtension
    static World world = World.stepped();

    private final TestCompany hub = world.company().table("item", "no", "name").publish("t", "item");
    private final TestCompany spoke = world.company().link(hub);

    private void redesign(String fields) {
        hub.put("tables/item?discard=true", "{key: ['no'], fields: [{code: 'no', type: 'text'}, %s]}", fields);
        world.settle();
    }

    @Test
    void aNewFieldNeverOverwritesALocalOneOfItsName() {
        hub.upsert("item", "{no: '1'}");
        spoke.table("item", "no", "name", "note", "shelf");
        String subscription = spoke.subscribe(hub, "t");
        world.settle();
        spoke.edit("item", "1", "{note: 'Ours'}");
        hub.table("item", "no", "name", "note", "shelf").edit("item", "1", "{note: 'Theirs', shelf: 'A'}");
        world.settle();
        assertThat(spoke.record("item", "1").get("values"))
                .isEqualTo(json("{no: '1', name: null, note: 'Ours', shelf: 'A', note_2: 'Theirs'}"));
        assertThat(spoke.get(subscription).get("notes").toString()).contains("which is taken as note (2)");
    }

    @Test
    void aFieldThatIsPublishedAgainFillsTheOneThatItFilledBefore() {
        hub.upsert("item", "{no: '1', name: 'A'}");
        spoke.subscribe(hub, "t");
        world.settle();
        hub.put("topics/t", "{tables: [{table: 'item', fields: []}]}");
        hub.edit("item", "1", "{name: 'B'}");
        world.settle();
        hub.publish("t", "item");
        world.settle();
        assertThat(spoke.rows("item")).containsExactly("1|B");
    }

    @Test
    void aTableThatCannotTakeANewFieldGoesOnWithTheOldOnes() {
        hub.upsert("item", "{no: '1', name: 'A'}");
        spoke.table(
                "item",
                Stream.concat(Stream.of("no", "name"), IntStream.range(2, 500).mapToObj(n -> "f" + n))
                        .toArray(String[]::new));
        String subscription = spoke.subscribe(hub, "t");
        world.settle();
        hub.table("item", "no", "name", "extra").edit("item", "1", "{name: 'B'}");
        world.settle();
        assertThat(spoke.record("item", "1").at("/values/name").asText()).isEqualTo("B");
        assertThat(spoke.get(subscription).get("notes").toString()).contains("The mapping needs a look");
    }

    @Test
    void aMappedSubscriptionOutlivesARequiredFieldThatIsRemoved() {
        redesign("{code: 'name', type: 'text', required: true}");
        spoke.subscribe(hub, "t", "tables: [{source: 'item', fields: [{target: 'name'}]}]");
        world.settle();
        hub.table("item", "no").upsert("item", "{no: '1'}");
        world.settle();
        assertThat(spoke.rows("item")).containsExactly("1|");
    }

    @Test
    void aReferenceThatThePublisherDropsIsDroppedHereToo() {
        redesign("{code: 'parent', type: 'text', references: 'item'}");
        spoke.subscribe(hub, "t");
        world.settle();
        redesign("{code: 'parent', type: 'text'}");
        hub.upsert("item", "{no: '1', parent: 'anything'}");
        world.settle();
        assertThat(spoke.rows("item")).containsExactly("1|anything");
    }

    @Test
    void aNewTypeOfAFieldThatTheSubscriberFiltersByBringsALoad() {
        hub.upsert("item", "{no: '1', name: '9'}", "{no: '2', name: '10'}");
        spoke.subscribe(hub, "t", "tables: [{source: 'item', filter: {name: '>9'}}]");
        world.settle();
        assertThat(spoke.rows("item")).isEmpty();
        redesign("{code: 'name', type: 'integer'}");
        assertThat(spoke.rows("item")).containsExactly("2|10");
    }
}
