package interco.data;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Route;
import interco.data.record.DataRecord;
import interco.data.search.Filter;
import interco.data.search.NumberedPage;
import interco.data.search.RecordSearch;
import interco.data.table.Catalog;
import interco.testing.Tab;
import interco.testing.TestCompany;
import interco.testing.Visitor;
import interco.testing.World;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A large table is read on several cores, and what a search finds in it is counted apart. */
class SearchTest {
    @RegisterExtension
    static World world = World.stepped();

    private static TestCompany company;
    private static String list;

    /** One record in 400 is of oak, and the later ones are cheaper. */
    @BeforeAll
    static void fill() {
        company = world.company().table("item", "no:integer", "name", "price:decimal");
        list = "/c/" + company.code() + "/tables/item/records";
        for (int first = 0; first < RecordSearch.LARGE; first += 10_000) {
            company.upsert(
                    "item",
                    IntStream.range(first, first + 10_000)
                            .mapToObj(n ->
                                    "{no: %d, name: '%s', price: %d}".formatted(n, n % 400 == 0 ? "Oak" : "Ash", -n))
                            .toArray(String[]::new));
        }
        company.table("part", "no").upsert("part", "{no: 'Bolt 1'}", "{no: 'bolt 2'}", "{no: 'bolt 3'}", "{no: 'Nut'}");
    }

    @ParameterizedTest
    @CsvSource({
        "part, '', 1, 1, 2, true, 4",
        "part, '', 2, 2, 2, false, 4",
        "part, '', 999999999999999999, 2, 2, false, 4",
        "part, BOLT, 1, 1, 2, true, 3",
        "part, nut, 0, 1, 1, false, 1",
        "part, nut, 4, 1, 1, false, 1",
        "part, none, 2, 1, 0, false, 0",
        "item, '', 2, 2, 2, true, 50000",
        "item, '', 24999, 24999, 2, true, 50000",
        "item, '', 25000, 25000, 2, false, 50000",
        "item, oak, 1, 1, 2, true,",
        "item, oak, 63, 63, 1, false, 125",
        "item, oak, 99, 63, 1, false, 125",
        "item, elm, 1, 1, 0, false, 0"
    })
    void aPageKnowsItsTotalUnlessThatIsCostly(
            String table, String text, long wanted, long number, int size, boolean hasNext, Long total) {
        NumberedPage page = world.features()
                .core
                .database()
                .in(
                        company.actor().companyId(),
                        tx -> NumberedPage.of(
                                tx,
                                new RecordSearch(
                                        Catalog.of(tx).get(table),
                                        DataRecord.Status.ACTIVE,
                                        text,
                                        Filter.ALL,
                                        null,
                                        false),
                                wanted,
                                2));
        assertThat(page).extracting("number", "hasNext", "total").containsExactly(number, hasNext, total);
        assertThat(page.records()).hasSize(size);
    }

    @Test
    void theTotalFollowsThePage() {
        Tab tab = Tab.admin(company, true);
        tab.page().route("**/total?*", Route::abort);
        tab.go(list).sees("50,000 records, page 1 of 1,000");
        tab.fill("Search", "oak").press("Search").sees("Page 1").inspect("large-search-uncounted");
        tab.page().unroute("**/total?*");
        tab.follow("Next").sees("125 records, page 2 of 3").inspect("large-search");
        tab.follow("price").sees("125 records, page 1 of 3");
        assertThat(tab.page().locator("tbody th").first().innerText()).isEqualTo("49600");
    }

    @Test
    void withoutScriptsTheLastPageHasTheTotal() {
        Visitor viewer = Visitor.member(company, "viewer");
        assertThat(viewer.get(list + "?f.name=Oak&page=2").text())
                .contains("Page 2", "Previous", "Next")
                .doesNotContain("125 records", "Last");
        assertThat(viewer.get(list + "?f.name=Oak&page=3").text())
                .contains("125 records, page 3 of 3")
                .doesNotContain("Next");
    }

    @Test
    void theApiPagesThroughASearchAsThroughAFilter() {
        List<JsonNode> filtered = company.items("tables/item/records?f.name=Oak&f.no=400..");
        assertThat(filtered).hasSize(124);
        JsonNode first = company.get("tables/item/records?q=oak&f.no=400..&limit=62");
        JsonNode second = company.get("tables/item/records?q=oak&f.no=400..&limit=62&after="
                + first.get("next").asText());
        assertThat(first.get("items")).containsExactlyElementsOf(filtered.subList(0, 62));
        assertThat(second.get("items")).containsExactlyElementsOf(filtered.subList(62, 124));
        assertThat(second.get("next").isNull()).isTrue();
        assertThat(company.get("tables/item/records?q=elm").get("items")).isEmpty();
    }

    @Test
    void anotherCompanysTableOfThatNameIsCountedByItself() {
        TestCompany other = world.company().table("item", "no", "name");
        other.upsert("item", "{no: 'a', name: 'Oak'}");
        Visitor viewer = Visitor.member(other, "viewer");
        assertThat(viewer.get("/c/" + other.code() + "/tables/item/total?q=oak").text())
                .contains(">1 record<");
        assertThat(viewer.get("/c/" + company.code() + "/tables/item/total?q=oak")
                        .status())
                .isEqualTo(404);
    }
}
