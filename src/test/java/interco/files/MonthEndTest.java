package interco.files;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import interco.testing.World;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Files that meet subscribed records. */
class MonthEndTest {
    @RegisterExtension
    static final World WORLD = World.stepped();

    private final Steward hub = new Steward(WORLD).withItems();
    private final Steward spoke = new Steward(WORLD).withItems();

    @BeforeEach
    void subscribe() {
        hub.load("item", "No.,Name,Price\n1,Desk,1.50\n2,Lamp,2\n3,Door,3\n", "");
        spoke.company()
                .link(hub.company().publish("items", "item"))
                .subscribe(
                        hub.company(),
                        "items",
                        "tables: [{source: 'item', fields: [{target: 'name', source: 'name'}, {target: 'price', source: 'price', localEdits: 'override'}]}]");
        WORLD.settle();
        spoke.load("item", "No.,Name\nL,Local\n", "");
    }

    @Test
    void aComparisonListsEveryDifferenceAndChangesNothing() {
        List<String> before = spoke.rows("item");
        JsonNode report = spoke.load(
                "item", "No.,Name,Price\n1,Desk,1.5\n2,Light,2.20\n4,New,4\n5,Bad,x\nL,Mine,\n", "mode=compare");
        assertThat(report.get("differences"))
                .extracting(found -> Stream.of("kind", "key", "field", "inTable", "inFile")
                                .map(name -> found.get(name).asText(""))
                                .collect(joining("|"))
                        + (found.hasNonNull("owner") ? " owned" : ""))
                .containsExactly(
                        "different|2|Name|Lamp|Light owned",
                        "different|2|Price|2|2.20 owned",
                        "different|L|Name|Local|Mine",
                        "only-in-file|4|||New",
                        "only-in-table|3||Door| owned");
        assertThat(report.get("errors").findValuesAsText("row")).containsExactly("5");
        assertThat(report.get("missing").asInt()).isEqualTo(1);
        assertThat(spoke.rows("item")).isEqualTo(before);
    }

    @Test
    void anImportPinsAnOverrideOnlyWhenAskedTo() {
        assertThat(spoke.refused(409, "item", "No.,Price\n2,9\n", "")
                        .get("detail")
                        .asText())
                .contains("Row 2", "overriding it was not asked for");
        spoke.load("item", "No.,Price\n1,1.50\n2,9\n", "override=true");
        assertThat(spoke.company().record("item", "2").get("overrides").toString())
                .isEqualTo("{\"price\":\"2\"}");
        assertThat(spoke.company().record("item", "1").get("overrides")).isEmpty();
        assertThat(spoke.refused(409, "item", "No.,Name\n2,Light\n", "override=true")
                        .get("detail")
                        .asText())
                .contains("Name can't become \"Light\": it belongs to");
    }

    @Test
    void aReplaceDeletesOnlyTheCompanysOwnRecords() {
        assertThat(spoke.load("item", "No.,Blocked\n1,yes\n", "mode=replace")
                        .get("deleted")
                        .asInt())
                .isEqualTo(1);
        assertThat(spoke.rows("item")).containsExactly("1|Desk|1.50||true", "2|Lamp|2||", "3|Door|3||");
    }
}
