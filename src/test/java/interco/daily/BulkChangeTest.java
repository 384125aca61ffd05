package interco.daily;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import interco.base.Json;
import interco.testing.Reply;
import interco.testing.TestCompany;
import interco.testing.World;
import interco.web.Show;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BulkChangeTest {
    @RegisterExtension
    static World world = World.stepped();

    private static final String CHANGE = "tables/item/records/change";

    private final TestCompany company = world.company()
            .table(
                    "item",
                    "no",
                    "name",
                    "price:decimal",
                    "days:integer",
                    "{code: 'parent', type: 'text', references: 'item'}");

    @BeforeEach
    void fill() {
        company.upsert(
                "item",
                "{no: '1', name: 'Oak desk', price: '19.99', days: 10}",
                "{no: '2', name: 'Oak shelf', parent: '1'}",
                "{no: '3', name: 'Lämp', price: '5.00'}");
    }

    @ParameterizedTest
    @CsvSource({
        "19.99, 3.5, 0.05, 20.70",
        "19.99, 3.5, , 20.68965",
        "100, 10, , 110",
        "5.00, 10, , 5.50",
        "-10.00, 2.5, 0.5, -10.50",
        "1.25, 0, 0.1, 1.30",
        "5.00, 1, 1, 5.00",
        "1000, -100, , 0",
        "12345678901234567890.12, 10, 0.01, 13580246791358024679.13"
    })
    void aRaiseIsExactAndRoundsHalvesAwayFromZero(String price, String percent, String roundTo, String expected) {
        company.edit("item", "1", "{price: '%s'}".formatted(price));
        company.post(CHANGE, "{changes: [{field: 'price', percent: '%s', roundTo: %s}]}", percent, Json.write(roundTo));
        assertThat(company.record("item", "1").at("/values/price").asText()).isEqualTo(expected);
        assertThat(company.record("item", "2").at("/values/price").isNull()).isTrue();
    }

    @Test
    void itIsOneChangeSetOfJustWhatMeetsAllConditionsAndCanBeReverted() {
        List<String> before = company.rows("item");
        JsonNode done = company.post(
                CHANGE + "?reason=Spring",
                "{filter: {no: '1..3'}, q: 'OAK', ids: [%s, %s], changes: [{field: 'name', replace: 'Oak', with: 'A$h'}, {field: 'price', set: null}, {field: 'days', percent: 26}]}",
                company.record("item", "1").get("id"),
                company.record("item", "3").get("id"));
        assertThat(company.rows("item")).containsExactly("1|A$h desk||13|", before.get(1), before.get(2));
        assertThat(company.get("change-sets/" + done.get("changeSet").asText())
                        .get("reason")
                        .asText())
                .isEqualTo("Spring");
        company.post("change-sets/" + done.get("changeSet").asText() + "/revert");
        assertThat(company.rows("item")).isEqualTo(before);
        assertThat(company.post(CHANGE, "{ids: [], delete: true}")
                        .get("deleted")
                        .asInt())
                .isZero();
    }

    @Test
    void aDryRunSaysWhoWouldGetItAndItsTagHoldsTheChangeToWhatWasShown() {
        company.put("topics/t", "{tables: [{table: 'item', fields: ['price']}]}");
        company.put("topics/u", "{tables: [{table: 'item', fields: ['name']}]}");
        TestCompany prices = world.company().link(company);
        prices.subscribe(company, "t");
        world.company().link(company).subscribe(company, "u");
        world.settle();
        String body = "{changes: [{field: 'price', percent: 10, roundTo: 0.01}]}";
        Reply dry = company.send("POST", CHANGE + "?dryRun=true", body);
        assertThat(dry.ok().get("recipients")).extracting(JsonNode::asText).containsExactly(Show.words(prices.code()));
        assertThat(dry.json().at("/examples/0").toString()).contains("19.99", "21.99");
        assertThat(List.of(
                        dry.json().get("updated").asInt(),
                        dry.json().get("unchanged").asInt()))
                .containsExactly(2, 1);
        Supplier<Reply> confirm = () -> company.raw(
                "POST",
                CHANGE,
                TestCompany.json(body).toString().getBytes(UTF_8),
                "Content-Type",
                "application/json",
                "If-Match",
                dry.header("ETag"));
        company.upsert("item", "{no: '4', price: 1}");
        assertThat(confirm.get().refused(412)).contains("since the preview");
        company.delete(company.pathOf("item", "4"));
        assertThat(confirm.get().ok().get("updated").asInt()).isEqualTo(2);
        assertThat(confirm.get().status()).isEqualTo(412);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {changes: []}                                                   | 422 | Give either
            {changes: [{field: 'name'}]}                                    | 422 | A change has
            {changes: [{field: 'name', set: 'a', percent: 1}]}              | 422 | A change has
            {changes: [{field: 'none', set: 'a'}]}                          | 422 | no field
            {changes: [{field: 'name', percent: 1}]}                        | 422 | no number
            {changes: [{field: 'price', percent: '3,5'}]}                   | 422 | must be a number
            {changes: [{field: 'price', percent: 1, roundTo: 0}]}           | 422 | above 0
            {changes: [{field: 'days', percent: 1, roundTo: 0.5}]}          | 422 | whole number
            {changes: [{field: 'price', replace: '1', with: '2'}]}          | 422 | no text
            {changes: [{field: 'name', replace: '', with: '2'}]}            | 422 | which text
            {changes: [{field: 'no', set: null}]}                           | 422 | required
            {changes: [{field: 'no', set: '9'}]}                            | 409 | exists already
            {changes: [{field: 'parent', set: '9'}]}                        | 422 | doesn't exist
            {q: ' ', delete: true}                                          | 422 | words
            {filter: {name: ''}, delete: true}                              | 422 | filter
            {ids: ['1'], delete: true}                                      | 404 | no active record
            {filter: {no: '1'}, delete: true}                               | 409 | must stay
            """)
    void whatIsWrongIsRefusedWholeAndADryRunSaysTheSame(String body, int status, String words) {
        List<String> before = company.rows("item");
        assertThat(company.send("POST", CHANGE + "?dryRun=true", body).refused(status))
                .contains(words);
        assertThat(company.send("POST", CHANGE, body).refused(status)).contains(words);
        assertThat(company.rows("item")).isEqualTo(before);
    }

    @Test
    void rulesOwnersApprovalAndTheBrakeHold() {
        company.put("topics/t", "{brake: 50, tables: [{table: 'item'}]}");
        TestCompany spoke = world.company().link(company);
        spoke.subscribe(company, "t");
        world.settle();
        String same = "{changes: [{field: 'name', set: 'Same'}]}";
        assertThat(spoke.send("POST", CHANGE + "?dryRun=true", same).refused(409))
                .contains("belongs to");
        company.post(CHANGE, "{changes: [{field: 'days', set: 1}]}");
        world.settle();
        assertThat(company.get("topics/t").get("state").asText()).isEqualTo("stopped");

        company.table(
                "item",
                "no",
                "{code: 'name', type: 'text', rule: {unique: true}}",
                "price:decimal",
                "days:integer",
                "parent");
        assertThat(company.send("POST", CHANGE + "?dryRun=true", same).status()).isEqualTo(422);
        assertThat(company.send("POST", CHANGE, same).status()).isEqualTo(422);
        company.patch("tables/item", "{approval: ['price']}");
        String free = "{changes: [{field: 'price', set: 0}]}";
        assertThat(company.post(CHANGE + "?dryRun=true", free)
                        .get("needsApproval")
                        .asBoolean())
                .isTrue();
        assertThat(company.send("POST", CHANGE, free).status()).isEqualTo(202);
        assertThat(company.rows("item").get(0)).contains("19.99");
    }

    @Test
    void manyRecordsAreEachChangedOnceAlsoWhereTheirKeysChange() {
        company.upsert(
                "item",
                IntStream.range(0, 4500)
                        .mapToObj(n -> "{no: 'K%d', parent: 'K%d'}".formatted(n, 4499 - n))
                        .toArray(String[]::new));
        assertThat(company.post(CHANGE, "{filter: {no: 'K*'}, changes: [{field: 'no', replace: 'K', with: 'KK'}]}")
                        .get("updated")
                        .asInt())
                .isEqualTo(4500);
        assertThat(company.record("item", "KK0").at("/values/parent").asText()).isEqualTo("KK4499");
        assertThat(company.post(CHANGE + "?dryRun=true", "{filter: {no: 'K*'}, delete: true}")
                        .get("deleted")
                        .asInt())
                .isEqualTo(4500);
        company.post(CHANGE, "{filter: {no: 'K*'}, delete: true}");
        assertThat(company.rows("item")).hasSize(3);
    }
}
