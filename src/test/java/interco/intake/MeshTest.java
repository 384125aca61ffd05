package interco.intake;

import static org.assertj.core.api.Assertions.assertThat;

import interco.testing.TestCompany;
import interco.testing.World;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class MeshTest {
    @RegisterExtension
    static World world = World.stepped();

    private static TestCompany node() {
        return world.company().table("item", "no", "name").publish("t", "item");
    }

    private static String follow(TestCompany subscriber, TestCompany publisher) {
        String subscription = subscriber.link(publisher).subscribe(publisher, "t");
        world.settle();
        return subscription;
    }

    @Test
    void aSecondPublisherOfAKeyWaitsAndTakesOver() {
        TestCompany first = node();
        TestCompany second = node();
        TestCompany spoke = node();
        first.upsert("item", "{no: '1', name: 'First'}");
        second.upsert("item", "{no: '1', name: 'Second'}");
        follow(spoke, first);
        String waiting = follow(spoke, second);
        assertThat(spoke.held(waiting)).containsExactly("1:other-source");
        String copy = spoke.pathOf("item", "1");
        first.delete(first.pathOf("item", "1"));
        world.settle();
        assertThat(spoke.get(copy).at("/values/name").asText()).isEqualTo("Second");
        assertThat(spoke.texts(copy + "/history", "event")).containsExactly("updated", "created");
    }

    @Test
    void aSecondWayToTheSameRecordIsNoProblemAndTakesOverUnseen() {
        TestCompany origin = node();
        TestCompany relay = node();
        TestCompany spoke = node();
        origin.upsert("item", "{no: '1'}");
        String direct = follow(spoke, origin);
        follow(relay, origin);
        String indirect = follow(spoke, relay);
        assertThat(spoke.state(indirect)).isEqualTo("up-to-date");
        spoke.delete(direct + "?records=delete");
        assertThat(spoke.record("item", "1").get("source").asText()).isEqualTo(relay.code() + "-t");
        assertThat(spoke.texts(spoke.pathOf("item", "1") + "/history", "event")).containsExactly("created");
    }

    @Test
    void inAFullMeshADeletedRecordDoesNotComeBackEvenForAMoment() {
        List<TestCompany> mesh = Stream.generate(MeshTest::node).limit(4).toList();
        mesh.forEach(one -> mesh.stream().filter(other -> !other.equals(one)).forEach(other -> follow(one, other)));
        TestCompany origin = mesh.get(0);
        for (int round = 0; round < 5; round++) {
            String key = "r" + round;
            origin.upsert("item", "{no: '" + key + "'}");
            world.settle();
            List<String> copies =
                    mesh.stream().map(company -> company.pathOf("item", key)).toList();
            origin.delete(copies.get(0));
            world.settle();
            for (int i = 1; i < mesh.size(); i++) {
                assertThat(mesh.get(i).texts(copies.get(i) + "/history", "event"))
                        .containsExactly("withdrawn", "created");
            }
        }
    }

    @Test
    void aCircleOfReferencesResolvesAcrossSubscriptions() {
        TestCompany hub = world.company();
        TestCompany spoke = world.company().link(hub);
        for (TestCompany company : List.of(hub, spoke)) {
            company.table("a", "no")
                    .table("b", "no", "{code: 'a', type: 'text', references: 'a'}")
                    .table("a", "no", "{code: 'b', type: 'text', references: 'b'}");
        }
        hub.upsert("a", "{no: 'A'}");
        hub.upsert("b", "{no: 'B', a: 'A'}");
        hub.edit("a", "A", "{b: 'B'}");
        String first = spoke.subscribe(hub.publish("a", "a"), "a");
        world.settle();
        assertThat(spoke.held(first)).containsExactly("A:missing-reference");
        spoke.subscribe(hub.publish("b", "b"), "b");
        world.settle();
        assertThat(List.of(spoke.rows("a"), spoke.rows("b"))).containsExactly(List.of("A|B"), List.of("B|A"));
    }

    @Test
    void keysSwappedInOneTopicDoNotMisleadReferencesFromAnother() {
        TestCompany hub = world.company();
        TestCompany spoke = world.company().link(hub);
        List.of(hub, spoke)
                .forEach(company -> company.table("unit", "code", "name")
                        .table("part", "no", "{code: 'unit', type: 'text', references: 'unit'}"));
        hub.upsert("unit", "{code: 'A', name: 'first'}", "{code: 'B', name: 'second'}");
        hub.upsert("part", "{no: '1', unit: 'A'}");
        String units = spoke.subscribe(hub.publish("units", "unit"), "units");
        spoke.subscribe(hub.publish("parts", "part"), "parts");
        world.settle();
        spoke.patch(units, "{paused: true}");
        hub.edit("unit", "A", "{code: 'X'}");
        hub.edit("unit", "B", "{code: 'A'}");
        hub.edit("unit", "X", "{code: 'B'}");
        world.settle();
        spoke.patch(units, "{paused: false}");
        world.settle();
        assertThat(List.of(spoke.rows("unit"), spoke.rows("part")))
                .containsExactly(List.of("A|second", "B|first"), List.of("1|B"));
    }
}
