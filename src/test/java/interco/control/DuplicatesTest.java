package interco.control;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import interco.testing.TestCompany;
import interco.testing.World;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Finding duplicates, and merging them. */
class DuplicatesTest {
    @RegisterExtension
    static World world = World.stepped();

    private static final String ORDER_VENDOR = "{code: 'vendor', type: 'text', references: 'vendor'}";

    private final TestCompany hub =
            world.company().table("vendor", "no", "name", "city").table("order", "no", ORDER_VENDOR);

    private List<String> groups(String query) {
        return hub.items("tables/vendor/duplicates" + query).stream()
                .map(group -> group.get("records")
                        .valueStream()
                        .map(record -> record.at("/key/0").asText())
                        .collect(joining("+")))
                .sorted()
                .toList();
    }

    private static String id(TestCompany company, String key) {
        return company.record("vendor", key).get("id").asText();
    }

    @Test
    void caseAccentsAndPunctuationDoNotCount() {
        hub.upsert(
                "vendor",
                "{no: '1', name: 'Müller & Söhne', city: 'Köln'}",
                "{no: '2', name: 'MULLER-SOHNE.', city: 'Bonn'}",
                "{no: '3', name: 'Straße'}",
                "{no: '4', name: 'strasse'}",
                "{no: '5'}",
                "{no: '6', name: '-'}",
                "{no: '7', name: '東京'}",
                "{no: '8', name: '大阪'}");
        assertThat(groups("?on=name")).containsExactly("1+2", "3+4");
        assertThat(groups("?on=name&on=city")).containsExactly("3+4");
        assertThat(hub.send("GET", "tables/vendor/duplicates?on=nothing").refused(422))
                .contains("nothing");
    }

    @Test
    void notADuplicateIsRememberedUntilAnotherComes() {
        hub.upsert("vendor", "{no: '1', name: 'Smith'}", "{no: '2', name: 'smith'}");
        hub.post("tables/vendor/not-duplicates", "{ids: ['%s', '%s']}", id(hub, "1"), id(hub, "2"));
        assertThat(groups("")).isEmpty();
        hub.upsert("vendor", "{no: '3', name: 'SMITH'}");
        assertThat(groups("")).containsExactly("1+2+3");
    }

    @Test
    void referencesFollowDownAChainAndTheMergeCanBeReverted() {
        hub.upsert("vendor", "{no: '1', name: 'Acme'}", "{no: '2', name: 'ACME', city: 'Oslo'}");
        hub.upsert("order", "{no: 'H', vendor: '2'}");
        TestCompany middle = world.company().link(hub.publish("v", "vendor"));
        middle.subscribe(hub, "v");
        world.settle();
        TestCompany end = world.company().link(middle.publish("v", "vendor"));
        end.subscribe(middle, "v");
        world.settle();
        end.table("order", "no", ORDER_VENDOR).upsert("order", "{no: 'E', vendor: '2'}");

        String set = hub.post(
                        hub.pathOf("vendor", "2") + "/merge", "{into: '%s', values: {city: 'Oslo'}}", id(hub, "1"))
                .get("changeSet")
                .asText();
        world.settle();
        assertThat(hub.rows("order")).containsExactly("H|1");
        assertThat(end.rows("order")).containsExactly("E|1");
        assertThat(end.rows("vendor")).containsExactly("1|Acme|Oslo");

        hub.post("change-sets/" + set + "/revert");
        world.settle();
        assertThat(hub.rows("order")).containsExactly("H|2");
        assertThat(end.rows("vendor")).containsExactly("1|Acme|", "2|ACME|Oslo");
    }

    @Test
    void aMergeThatCannotBeWholeChangesNothing() {
        hub.upsert("vendor", "{no: '1'}", "{no: '2'}");
        hub.send("POST", hub.pathOf("vendor", "1") + "/merge", "{into: '%s'}", id(hub, "1"))
                .refused(409);
        hub.send("POST", hub.pathOf("vendor", "2") + "/merge", "{into: '%s', values: {no: '3'}}", id(hub, "1"))
                .refused(422);
        TestCompany spoke = world.company().link(hub.publish("v", "vendor"));
        spoke.subscribe(hub, "v");
        world.settle();
        spoke.send("POST", spoke.pathOf("vendor", "2") + "/merge", "{into: '%s'}", id(spoke, "1"))
                .refused(409);
        assertThat(hub.rows("vendor")).isEqualTo(spoke.rows("vendor")).containsExactly("1||", "2||");
    }

    @Test
    void aFullLoadTellsOfTheMergesThatItSupersedes() {
        hub.upsert("vendor", "{no: '1'}", "{no: '2'}", "{no: '3'}", "{no: '4'}");
        TestCompany spoke = world.company().link(hub.publish("v", "vendor"));
        spoke.subscribe(hub, "v");
        world.settle();
        spoke.table("order", "no", ORDER_VENDOR).upsert("order", "{no: 'A', vendor: '3'}", "{no: 'B', vendor: '4'}");
        hub.patch("topics/v", "{paused: true}");
        hub.post(hub.pathOf("vendor", "3") + "/merge", "{into: '%s'}", id(hub, "2"));
        hub.post(hub.pathOf("vendor", "2") + "/merge", "{into: '%s'}", id(hub, "1"));
        hub.post("change-sets/"
                + hub.post(hub.pathOf("vendor", "4") + "/merge", "{into: '%s'}", id(hub, "1"))
                        .get("changeSet")
                        .asText() + "/revert");
        hub.put("topics/v", "{tables: [{table: 'vendor', fields: ['name']}]}");
        world.settle();
        assertThat(spoke.rows("order")).containsExactly("A|1", "B|4");
        assertThat(spoke.rows("vendor")).containsExactly("1||", "4||");
    }
}
