package interco.data;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import interco.testing.TestCompany;
import interco.testing.World;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What refers to a record follows its renames, and its reverts. */
class RenamesTest {
    @RegisterExtension
    static World world = World.stepped();

    private final TestCompany company = world.company();

    private static TestCompany withDimensions(TestCompany company) {
        company.table("dimension", "code");
        company.put(
                "tables/value",
                "{key: ['dimension', 'code'], fields: [{code: 'dimension', type: 'text', references: 'dimension'}, {code: 'code', type: 'text'}]}");
        return company;
    }

    private JsonNode revertLatest(int back) {
        return company.post("change-sets/" + company.texts("change-sets", "id").get(back) + "/revert");
    }

    @Test
    void keysThatSwapMoveEachValueOnceAlthoughTwoReferencesReadIt() {
        withDimensions(company).upsert("dimension", "{code: 'A'}", "{code: 'B'}");
        company.upsert("value", "{dimension: 'A', code: 'x'}", "{dimension: 'B', code: 'x'}");
        TestCompany spoke = withDimensions(world.company()).link(company);
        spoke.table(
                "entry",
                "no",
                "{code: 'dimension', type: 'text', references: 'dimension'}",
                "{code: 'value', type: 'text', references: 'value', via: {dimension: {field: 'dimension'}}}");
        spoke.subscribe(company.publish("t", "dimension", "value"), "t");
        world.settle();
        spoke.upsert("entry", "{no: '1', dimension: 'A', value: 'x'}");
        company.edit("dimension", "A", "{code: 'T'}");
        company.edit("dimension", "B", "{code: 'A'}");
        company.edit("dimension", "T", "{code: 'B'}");
        world.settle();
        assertThat(spoke.rows("entry")).containsExactly("1|B|x");
    }

    @Test
    void aRenameThatAConstantRulesOutIsRefused() {
        withDimensions(company).upsert("dimension", "{code: 'A'}");
        company.upsert("value", "{dimension: 'A', code: 'x'}");
        company.table(
                        "entry",
                        "no",
                        "{code: 'value', type: 'text', references: 'value', via: {dimension: {constant: 'A'}}}")
                .upsert("entry", "{no: '1', value: 'x'}");
        assertThat(company.send("PATCH", company.pathOf("dimension", "A"), "{values: {code: 'B'}}")
                        .refused(409))
                .contains("entry 1", "can't follow");
    }

    @Test
    void aRenameThatAReferringFieldCannotHoldIsRefused() {
        company.table("unit", "code").upsert("unit", "{code: 'KG'}");
        company.table("item", "no", "{code: 'unit', type: 'text', maxLength: 3, references: 'unit'}")
                .upsert("item", "{no: '1', unit: 'KG'}");
        assertThat(company.send("PATCH", company.pathOf("unit", "KG"), "{values: {code: 'KILO'}}")
                        .refused(409))
                .contains("the most is 3");
        assertThat(company.rows("item")).containsExactly("1|KG");
    }

    @Test
    void theRenameOfARecordThatRefersToItselfCanBeReverted() {
        company.table("item", "no", "{code: 'parent', type: 'text', references: 'item'}")
                .upsert("item", "{no: '1', parent: '1'}");
        company.edit("item", "1", "{no: '2'}");
        assertThat(revertLatest(0).get("skipped").asInt()).isZero();
        assertThat(company.rows("item")).containsExactly("1|1");
    }

    @Test
    void aRevertSkipsWhatHasComeToBeReferredToAndUndoesTheRest() {
        company.table("item", "no", "{code: 'parent', type: 'text', references: 'item'}")
                .upsert("item", "{no: '1'}", "{no: '2', parent: '1'}", "{no: '3', parent: '1'}");
        company.upsert("item", "{no: '4', parent: '2'}");
        assertThat(revertLatest(1).get("skipped").asInt()).isEqualTo(2);
        assertThat(company.rows("item")).containsExactly("1|", "2|1", "4|2");
    }

    @Test
    void aPageOfHistoryEndsBeforeTenMegabytes() {
        company.table("note", "no", "text");
        for (String letter : List.of("a", "b")) {
            company.upsert(
                    "note",
                    IntStream.range(0, 70)
                            .mapToObj(n -> "{no: '%d', text: '%s'}".formatted(n, letter.repeat(100_000)))
                            .toArray(String[]::new));
        }
        String changes = "change-sets/" + company.texts("change-sets", "id").get(0) + "/changes";
        assertThat(company.send("GET", changes).bytes().length).isLessThan(10_000_000);
        assertThat(company.items(changes)).hasSize(70);
    }
}
