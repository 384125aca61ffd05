package interco.data;

import static interco.testing.TestCompany.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import interco.testing.TestCompany;
import interco.testing.World;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RecordsTest {
    @RegisterExtension
    static World world = World.stepped();

    private final TestCompany company = world.company()
            .table(
                    "item",
                    "no",
                    "{code: 'name', label: 'Description', type: 'text', maxLength: 10}",
                    "price:decimal",
                    "count:integer",
                    "since:date",
                    "at:datetime",
                    "blocked:boolean",
                    "{code: 'kind', type: 'choice', options: ['A', 'B']}");

    @Test
    void valuesComeBackAsWritten() {
        company.upsert(
                "item",
                "{no: '0100', name: 'NA', price: 1.00, count: 9007199254740991, since: '2026-02-28', at: '2026-01-01T10:00:00.50+01:00', blocked: false, kind: 'B'}",
                "{no: 'x', price: 0.10000000000000000001, name: ''}");
        assertThat(company.record("item", "0100").get("values"))
                .isEqualTo(
                        json(
                                "{no: '0100', name: 'NA', price: '1.00', count: 9007199254740991, since: '2026-02-28', at: '2026-01-01T10:00:00.50+01:00', blocked: false, kind: 'B'}"));
        assertThat(company.rows("item")).contains("x||0.10000000000000000001|||||");
        assertThat(company.record("item", "x").at("/values/name").isNull()).isTrue();
    }

    @Test
    void aWholeNumberMayBeAJsonNumberWithAPoint() {
        company.upsert("item", "{no: 'a', count: 120.00}");
        assertThat(company.record("item", "a").at("/values/count").asText()).isEqualTo("120");
        // As text, 1.000 may mean a thousand.
        for (String count : List.of("12.5", "'1.000'")) {
            assertThat(company.send("POST", "tables/item/records/batch", "{upsert: [{no: 'a', count: " + count + "}]}")
                            .refused(422))
                    .contains("not a whole number");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            name: 'Far too long!'; Description is 13 characters, and the most is 10
            name: 'a\\u0000'; can't be stored
            name: {}; must be a single value
            price: 'cheap'; is not a number
            price: 1e999999; is not a number
            count: 1.5; is not a whole number
            count: 9007199254740992; is not a whole number
            since: '2026-02-30'; is not a date
            at: '2026-01-01T10:00'; with its offset
            blocked: 'maybe'; true or false
            kind: 'C'; not one of A, B
            colour: 'red'; has no field
            """)
    void oneBadValueRefusesTheWholeBatchAndNamesItsCause(String value, String cause) {
        assertThat(company.send("POST", "tables/item/records/batch", "{upsert: [{no: '1'}, {no: '2', %s}]}", value)
                        .refused(422))
                .contains(cause);
        assertThat(company.rows("item")).isEmpty();
    }

    @Test
    void aBlankOrRepeatedKeyIsRefused() {
        assertThat(company.send("POST", "tables/item/records/batch", "{upsert: [{name: 'x'}]}")
                        .refused(422))
                .contains("no is required");
        assertThat(company.send("POST", "tables/item/records/batch", "{upsert: [{no: '1'}], delete: [{no: '1'}]}")
                        .refused(422))
                .contains("more than once");
    }

    @Test
    void anAbsentMemberLeavesAFieldAloneAndNullClearsIt() {
        company.upsert("item", "{no: '1', name: 'Desk', price: '5'}");
        assertThat(company.upsert("item", "{no: '1', name: 'Desk'}"))
                .isEqualTo(json("{changeSet: null, created: 0, updated: 0, unchanged: 1, deleted: 0}"));
        company.upsert("item", "{no: '1', name: null}");
        assertThat(company.rows("item")).containsExactly("1||5|||||");
    }

    @Test
    void aStaleEditIsRefused() {
        company.upsert("item", "{no: '1', name: 'First'}");
        String path = company.pathOf("item", "1");
        String tag = company.send("GET", path).header("ETag");
        company.edit("item", "1", "{name: 'Second'}");
        company.raw("PATCH", path, "{\"values\": {\"name\": \"Third\"}}".getBytes(UTF_8), "If-Match", tag)
                .refused(412);
        company.raw("DELETE", path, new byte[0], "If-Match", tag).refused(412);
        assertThat(company.get(path).at("/values/name").asText()).isEqualTo("Second");
    }

    @Test
    void aRenameKeepsTheIdAndHistoryShowsWhatWasReplaced() {
        company.upsert("item", "{no: '1', name: 'Desk'}", "{no: '3'}");
        String path = company.pathOf("item", "1");
        company.send("PATCH", path, "{values: {no: '3'}}").refused(409);
        company.patch(path, "{values: {no: '2', name: 'Table'}}");
        assertThat(company.pathOf("item", "2")).isEqualTo(path);
        company.delete(path);
        List<JsonNode> history = company.items(path + "/history");
        assertThat(history)
                .extracting(change -> change.get("event").asText())
                .containsExactly("deleted", "updated", "created");
        assertThat(history.get(1).get("replaced")).isEqualTo(json("{no: '1', name: 'Desk'}"));
        assertThat(company.get("tables/item").get("recordCount").asInt()).isEqualTo(1);
    }

    @Test
    void theCompanysHistoryIsNarrowedByDatePersonTableAndField() {
        company.table("unit", "code").upsert("unit", "{code: 'KG'}");
        company.upsert("item", "{no: '1', name: 'Desk'}");
        world.pass(Duration.ofDays(2));
        company.withRole("editor").edit("item", "1", "{price: '2'}");
        String today = LocalDate.ofInstant(world.features().core.database().now(), ZoneOffset.UTC)
                .toString();
        assertThat(company.texts("change-sets?table=item", "id")).containsExactly("3", "2");
        assertThat(company.texts("change-sets?table=item&field=name", "id")).containsExactly("2");
        assertThat(company.texts("change-sets?author=Token+Test", "id")).containsExactly("3");
        assertThat(company.texts("change-sets?from=" + today + "&to=" + today, "id"))
                .containsExactly("3");
        assertThat(company.get("change-sets/3").get("updated").asInt()).isEqualTo(1);
    }

    @Test
    void listsArePagedSearchedAndFiltered() {
        company.upsert(
                "item", "{no: 'a', name: '50% \"off\"', count: 9}", "{no: 'b', name: 'ÄRMEL', count: 10}", "{no: 'c'}");
        JsonNode first = company.get("tables/item/records?limit=2");
        assertThat(company.get("tables/item/records?after=" + first.get("next").asText())
                        .get("items"))
                .hasSize(1);
        assertThat(company.rows("item", "q=%25+%22")).singleElement().asString().startsWith("a|");
        assertThat(company.rows("item", "q=%C3%A4rm"))
                .singleElement()
                .asString()
                .startsWith("b|");
        assertThat(company.rows("item", "q=null")).isEmpty();
        assertThat(company.rows("item", "f.count=%3E9"))
                .singleElement()
                .asString()
                .startsWith("b|");
        company.send("GET", "tables/item/records?after=!").refused(422);
    }

    @Test
    void referencesAreCheckedOnTheResultAndFollowARename() {
        company.table("account", "no", "{code: 'parent', type: 'text', references: 'account'}");
        company.upsert("account", "{no: '2', parent: '1'}", "{no: '1', parent: '2'}", "{no: '3', parent: '3'}");
        assertThat(company.send("POST", "tables/account/records/batch", "{upsert: [{no: '4', parent: '9'}]}")
                        .refused(422))
                .contains("account 9, which doesn't exist");
        assertThat(company.send("DELETE", company.pathOf("account", "1")).refused(409))
                .contains("account 2 refers to it");
        company.edit("account", "1", "{no: '10'}");
        company.edit("account", "3", "{no: '30'}");
        assertThat(company.rows("account")).containsExactly("10|2", "2|10", "30|30");
    }

    @Test
    void aRenameCarriesThroughAKeyOfSeveralFields() {
        company.post("tables", "{templates: ['dimension', 'dimension-value']}");
        company.table(
                "entry",
                "no",
                "dimension",
                "{code: 'value', type: 'text', references: 'dimension-value', via: {dimension_code: {field: 'dimension'}}}");
        company.upsert("dimension", "{code: 'AREA'}");
        company.upsert("dimension-value", "{dimension_code: 'AREA', code: 'N'}");
        company.upsert("entry", "{no: '1', dimension: 'AREA', value: 'N'}");
        company.edit("dimension", "AREA", "{code: 'REGION'}");
        assertThat(company.get("tables/dimension-value/records?key=REGION&key=N")
                        .get("items"))
                .hasSize(1);
        assertThat(company.rows("entry")).containsExactly("1|REGION|N");
    }

    @Test
    void aRevertSkipsWhatHasChangedSinceAndBringsBackTheSameRecord() {
        company.table("unit", "code", "name")
                .upsert("unit", "{code: 'A', name: 'a'}", "{code: 'B', name: 'b'}", "{code: 'C', name: 'c'}");
        String deleted = company.pathOf("unit", "C");
        String set = company.post(
                        "tables/unit/records/batch",
                        "{upsert: [{code: 'A', name: 'x'}, {code: 'B', name: 'x'}, {code: 'D'}], delete: [{code: 'C'}]}")
                .get("changeSet")
                .asText();
        company.edit("unit", "B", "{name: 'later'}");
        JsonNode result = company.post("change-sets/" + set + "/revert");
        assertThat(result.at("/skippedRecords/0/key/0").asText()).isEqualTo("B");
        assertThat(company.rows("unit")).containsExactly("A|a", "B|later", "C|c");
        assertThat(company.pathOf("unit", "C")).isEqualTo(deleted);
    }

    @Test
    void revertingARenameTakesItsReferrersBack() {
        company.table("unit", "code")
                .table("part", "no", "{code: 'unit', type: 'text', references: 'unit'}")
                .upsert("unit", "{code: 'KG'}");
        company.upsert("part", "{no: '1', unit: 'KG'}");
        company.edit("unit", "KG", "{code: 'KGM'}");
        company.post("change-sets/" + company.texts("change-sets", "id").get(0) + "/revert");
        assertThat(company.rows("part")).containsExactly("1|KG");
    }
}
