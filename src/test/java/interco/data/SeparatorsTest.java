package interco.data;

import static org.assertj.core.api.Assertions.assertThat;

import interco.data.record.DataRecord;
import interco.data.search.Filter;
import interco.data.search.RecordSearch;
import interco.data.table.Catalog;
import interco.data.table.Table;
import interco.data.table.Values;
import interco.testing.TestCompany;
import interco.testing.World;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The two characters that {@link Values} stores a record with are ordinary text to its users. */
class SeparatorsTest {
    @RegisterExtension
    static World world = World.stepped();

    private static final List<String> ROWS = List.of("A|x\u001fy|a", "B|x\u001e1y|b", "C|x\u001ey|c", "D|x|y");

    private final TestCompany company = world.company().table("item", "no", "name", "note");

    @BeforeEach
    void fill() {
        company.upsert(
                "item",
                "{no: 'A', name: 'x\\u001fy', note: 'a'}",
                "{no: 'B', name: 'x\\u001e1y', note: 'b'}",
                "{no: 'C', name: 'x\\u001ey', note: 'c'}",
                "{no: 'D', name: 'x', note: 'y'}");
    }

    private List<String> keys(RecordSearch search) {
        return world.features().core.database().in(company.actor().companyId(), tx -> search.page(tx, 0, 10)).stream()
                .map(DataRecord::liveKey)
                .toList();
    }

    private Table table() {
        return world.features()
                .core
                .database()
                .in(company.actor().companyId(), tx -> Catalog.of(tx).get("item"));
    }

    private List<String> search(String text) {
        return keys(new RecordSearch(
                table(), DataRecord.Status.ACTIVE, text, Filter.parse(table(), Map.of()), null, false));
    }

    private List<String> filter(String field, String expression) {
        return keys(RecordSearch.of(table(), Filter.parse(table(), Map.of(field, expression))));
    }

    @Test
    void theyReachASubscriber() {
        TestCompany spoke = world.company().link(company.publish("items", "item"));
        spoke.subscribe(company, "items");
        world.settle();
        assertThat(spoke.rows("item")).isEqualTo(ROWS);
    }

    @Test
    void aSearchNeitherSpansTwoValuesNorFindsAnEscape() {
        assertThat(search("X\u001fY")).containsExactly("A");
        assertThat(search("1")).containsExactly("B");
        assertThat(search("0")).isEmpty();
        assertThat(search("x\u001e")).containsExactly("B", "C");
    }

    @Test
    void everyShortSearchFindsExactlyTheValuesThatContainIt() {
        List<String> marks = List.of("", "x", "y", "0", "1", "\u001e", "\u001f");
        List<String> texts = marks.stream()
                .flatMap(first ->
                        marks.stream().flatMap(second -> marks.stream().map(third -> first + second + third)))
                .filter(text -> !text.isEmpty())
                .distinct()
                .toList();
        for (String text : texts) {
            assertThat(search(text))
                    .as("the characters %s", text.chars().boxed().toList())
                    .isEqualTo(ROWS.stream()
                            .filter(row -> row.contains(text))
                            .map(row -> row.substring(0, 1))
                            .toList());
        }
    }

    @Test
    void aSearchWithDigitsIsAsExact() {
        company.upsert("item", "{no: 'E', name: 'Bolt\\u001f234-M5678'}", "{no: 'F', name: '234', note: '5678'}");
        assertThat(search("234")).containsExactly("E", "F");
        assertThat(search("bOLT\u001f234-m5678")).containsExactly("E");
        assertThat(search("1234")).isEmpty();
        assertThat(search("n5678")).isEmpty();
    }

    @Test
    void aFilterSeesEachAsOneCharacter() {
        assertThat(filter("name", "x?y")).containsExactly("A", "C");
        assertThat(filter("name", "'x\u001e1y'")).containsExactly("B");
        assertThat(filter("note", "y")).containsExactly("D");
    }

    @Test
    void theySurviveTheRemovalOfANeighbour() {
        company.put(
                "tables/item?discard=true",
                "{key: ['no'], fields: [{code: 'no', type: 'text'}, {code: 'name', type: 'text'}]}");
        assertThat(company.rows("item")).containsExactly("A|x\u001fy", "B|x\u001e1y", "C|x\u001ey", "D|x");
    }
}
