package interco.data;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import interco.data.record.DataRecord;
import interco.data.record.RecordCounts;
import interco.data.search.Filter;
import interco.data.search.NumberedPage;
import interco.data.search.RecordSearch;
import interco.data.table.Catalog;
import interco.data.table.Table;
import interco.testing.Tab;
import interco.testing.TestCompany;
import interco.testing.World;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A page is the same from whichever end of its list it is read. */
class PagingTest {
    @RegisterExtension
    static World world = World.stepped();

    private static TestCompany company;

    @BeforeAll
    static void fill() {
        company = world.company()
                .table("spelled", "no", "price:decimal")
                .table("numbered", "no:integer", "price:decimal");
        for (String table : List.of("spelled", "numbered")) {
            company.upsert(
                    table,
                    "{no: '1', price: 5}",
                    "{no: '2'}",
                    "{no: '3', price: 10}",
                    "{no: '4', price: 5}",
                    "{no: '5', price: 1}",
                    "{no: '10'}",
                    "{no: '11', price: -1}",
                    "{no: '12', price: 5}");
            company.delete(company.pathOf(table, "5"));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "spelled, no, false, 1 10 11 12 2 3 4",
        "spelled, no, true, 4 3 2 12 11 10 1",
        "numbered, no, false, 1 2 3 4 10 11 12",
        "numbered, no, true, 12 11 10 4 3 2 1",
        "spelled, price, false, 11 1 12 4 3 10 2",
        "spelled, price, true, 3 4 12 1 11 2 10",
        "numbered, price, false, 11 1 4 12 3 2 10",
        "numbered, price, true, 3 12 4 1 11 10 2"
    })
    void everyPageIsItsPartOfTheList(String code, String sort, boolean descending, String inOrder) {
        List<String> keys = List.of(inOrder.split(" "));
        world.features().core.database().run(company.actor().companyId(), tx -> {
            Table table = Catalog.of(tx).get(code);
            RecordSearch search = new RecordSearch(
                    table,
                    DataRecord.Status.ACTIVE,
                    "",
                    Filter.ALL,
                    table.field(sort).orElseThrow(),
                    descending);
            for (int offset = 0; offset <= keys.size() + 1; offset++) {
                for (int limit = 1; limit <= keys.size() + 1; limit++) {
                    assertThat(search.page(tx, offset, limit))
                            .as("%d from %d", limit, offset)
                            .extracting(DataRecord::liveKey)
                            .isEqualTo(keys.stream().skip(offset).limit(limit).toList());
                }
            }
        });
    }

    @Test
    void theLastPageEndsWithTheLastRecordThoughTheCountIsOutOfDate() {
        TestCompany own = world.company().table("item", "no");
        own.upsert("item", "{no: 'a'}", "{no: 'b'}", "{no: 'c'}");
        assertThat(secondPageOfTwo(own, DataRecord.Status.ACTIVE, () -> own.upsert("item", "{no: 'd'}")))
                .containsExactly("d");
    }

    @Test
    void activeAndWithdrawnRecordsArePagedApart() {
        TestCompany hub = world.company().table("item", "no").publish("items", "item");
        hub.upsert(
                "item",
                IntStream.rangeClosed(1, 8).mapToObj("{no: '%d'}"::formatted).toArray(String[]::new));
        TestCompany spoke = world.company().link(hub);
        spoke.subscribe(hub, "items");
        world.settle();
        List.of("1", "3", "5", "7", "8").forEach(key -> hub.delete(hub.pathOf("item", key)));
        world.settle();
        assertThat(secondPageOfTwo(spoke, DataRecord.Status.ACTIVE, () -> {})).containsExactly("6");
        assertThat(secondPageOfTwo(spoke, DataRecord.Status.WITHDRAWN, () -> {}))
                .containsExactly("5", "7");
    }

    private static List<String> secondPageOfTwo(TestCompany of, DataRecord.Status status, Runnable afterCounting) {
        return world.features().core.database().in(of.actor().companyId(), tx -> {
            Table table = Catalog.of(tx).get("item");
            assertThat(RecordCounts.of(tx).in(table)).isEqualTo(3);
            afterCounting.run();
            return NumberedPage.of(tx, new RecordSearch(table, status, "", Filter.ALL, null, false), 2, 2)
                    .records()
                    .stream()
                    .map(DataRecord::liveKey)
                    .toList();
        });
    }

    @Test
    void bothEndsOfAListAreOneClickAway() {
        company.table("item", "no:integer")
                .upsert(
                        "item",
                        IntStream.rangeClosed(1, 170)
                                .mapToObj("{no: %d}"::formatted)
                                .toArray(String[]::new));
        Tab tab = Tab.admin(company, true).go("/c/" + company.code() + "/tables/item/records?order=desc&f.no=2..");
        Locator keys = tab.page().locator("tbody th");
        Locator links = tab.page().locator("nav[aria-label=Pages] a");
        tab.follow("Last").sees("169 records, page 4 of 4");
        assertThat(keys.allInnerTexts()).hasSize(19).startsWith("20").endsWith("2");
        assertThat(links.allInnerTexts()).containsExactly("First", "Previous");
        tab.follow("Previous").sees("page 3 of 4").inspect("list-paged");
        tab.follow("First").sees("169 records, page 1 of 4");
        assertThat(keys.allInnerTexts()).hasSize(50).startsWith("170").endsWith("121");
        assertThat(links.allInnerTexts()).containsExactly("Next", "Last");
        tab.follow("Remove: no is at least 2").follow("Last").sees("170 records, page 4 of 4");
        assertThat(keys.allInnerTexts()).hasSize(20).startsWith("20").endsWith("1");
    }
}
