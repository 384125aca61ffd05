package interco.daily;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Keyboard;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import interco.testing.Tab;
import interco.testing.TestCompany;
import interco.testing.Visitor;
import interco.testing.World;
import interco.web.Show;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ListPagesTest {
    @RegisterExtension
    static World world = World.stepped();

    private final TestCompany company = world.company()
            .table(
                    "item",
                    "no",
                    "name",
                    "price:decimal",
                    "since:date",
                    "{code: 'parent', type: 'text', references: 'item'}");
    private final String list = "/c/" + company.code() + "/tables/item/records";

    @BeforeEach
    void fill() {
        company.upsert(
                "item",
                "{no: '1', name: 'Zebra desk', price: '1200.50', since: '2026-03-04'}",
                "{no: '2', name: 'Ärmel O\\'Neil', price: '19.99', parent: '1'}",
                "{no: '3', name: 'Birke desk', price: '5.00', parent: '2'}");
    }

    private Tab editor(boolean scripts, String locale) {
        return new Tab(world, scripts, locale, "Europe/Berlin")
                .join(company, "editor")
                .go(list);
    }

    private static List<String> keys(Tab tab) {
        return tab.page().locator("tbody th").allInnerTexts();
    }

    private static Tab condition(Tab tab, String field, String operator) {
        return tab.choose("Field for a condition", field)
                .press("Add a condition")
                .choose(field, operator);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void conditionsNarrowAListAndAllThatItShowsIsChangedAfterAPreview(boolean scripts) {
        TestCompany spoke = world.company().link(company.publish("t", "item"));
        spoke.subscribe(company, "t");
        world.settle();
        Tab tab = editor(scripts, "de-DE");
        condition(tab, "name", "contains").fill("Value", "DESK").press("Apply").sees("name contains DESK");
        condition(tab, "price", "is at least")
                .fill("Value", "viel")
                .press("Apply")
                .sees("is not a number");
        look(tab, scripts, "list-condition")
                .fill("Value", "1.000,5")
                .press("Apply")
                .sees("price is at least 1.000,5");
        assertThat(keys(tab)).containsExactly("1");
        tab.follow("Remove: price is at least 1.000,5")
                .follow("Change all that match")
                .sees("Change 2 records")
                .choose("Field to change", "price")
                .press("Add the field")
                .choose("price", "Raise it by a percentage")
                .fill("Raise price by %", "3,5")
                .fill("Round price to", "0,05")
                .choose("Another field to change", "name")
                .press("Add the field")
                .choose("name", "Replace text")
                .fill("In name, replace", "desk")
                .fill("In name, put", "table");
        look(tab, scripts, "bulk-change")
                .press("Preview")
                .sees("1.200,50 → 1.242,50")
                .sees(Show.words(spoke.code()));
        company.edit("item", "3", "{price: '10.00'}");
        look(tab, scripts, "bulk-preview")
                .fill("Reason", "New list")
                .press("Change 2 records")
                .sees("changed since the preview")
                .press("Change 2 records")
                .sees("2 records changed");
        assertThat(company.rows("item"))
                .containsExactly(
                        "1|Zebra table|1242.50|2026-03-04|", "2|Ärmel O'Neil|19.99||1", "3|Birke table|10.35||2");
        assertThat(company.texts("change-sets", "reason").get(0)).isEqualTo("New list");
    }

    private static Tab look(Tab tab, boolean scripts, String name) {
        return scripts ? tab.inspect(name) : tab;
    }

    @Test
    void tickedRecordsAreDeletedAndASecondValueIsAnAlternative() {
        Tab tab = editor(false, "en-GB").press("Change the ticked").sees("Tick the records");
        condition(tab, "name", "is").fill("Value", "ärmel o'neil").press("Apply");
        condition(tab, "name", "is")
                .fill("Value", "Birke desk")
                .press("Apply")
                .sees("name is ärmel o'neil or is Birke desk");
        condition(tab, "no", "fits the expression").fill("Expression", "2..").press("Apply");
        assertThat(keys(tab)).containsExactly("2", "3");
        tab.field("Tick 3").check();
        tab.press("Change the ticked")
                .press("Delete them instead")
                .sees("Birke desk")
                .press("Delete 1 record")
                .sees("1 record deleted");
        assertThat(company.rows("item")).hasSize(2);
    }

    @Test
    void cellsAreEditedInPlaceByKeyboard() {
        Tab tab = editor(true, "de-DE").inspect("list");
        Keyboard keys = tab.page().keyboard();
        tab.page().getByText("Zebra desk").click();
        keys.press("ArrowRight");
        keys.type("1.300,25\n7,5\n");
        keys.press("ArrowLeft");
        keys.type("Eiche");
        keys.press("Tab");
        keys.type("teuer\n");
        tab.sees("which is not a number").inspect("list-cell");
        keys.press("Escape");
        PlaywrightAssertions.assertThat(tab.page().locator("td:focus")).hasText("5,00");
        tab.sees("1.300,25").sees("7,5");
        assertThat(company.rows("item"))
                .containsExactly("1|Zebra desk|1300.25|2026-03-04|", "2|Ärmel O'Neil|7.5||1", "3|Eiche|5.00||2");

        company.patch("tables/item", "{approval: ['price']}");
        keys.type("9\n");
        tab.sees("5,00 Change pending");
    }

    @Test
    void columnsAreChosenOrderedAndSavedAsAViewThatTheExportFollows() throws IOException {
        Tab tab = editor(true, "de-DE").follow("Columns").follow("Move price first");
        tab.field("since").uncheck();
        tab.field("parent").uncheck();
        tab.inspect("list-columns").press("Show the list").follow("name");
        assertThat(tab.page().locator("thead th a").allInnerTexts()).containsExactly("no", "price", "name ↑");
        assertThat(keys(tab)).containsExactly("2", "3", "1");
        tab.unfold("Save as a view")
                .fill("Name of the view", "Prices")
                .tick("For everyone")
                .press("Save the view");
        condition(tab, "price", "is less than").fill("Value", "100").press("Apply");
        tab.unfold("Save as a view")
                .fill("Name of the view", "Cheap")
                .press("Save the view")
                .go(list)
                .follow("Cheap (yours)")
                .inspect("list-view");
        tab.follow("Export").tick("CSV");
        assertThat(Files.readString(tab.page()
                                .waitForDownload(() -> tab.press("Download"))
                                .path())
                        .lines())
                .containsExactly("\ufeffno,price,name", "2,19.99,Ärmel O'Neil", "3,5.00,Birke desk");

        assertThat(Visitor.member(company, "viewer").get(list).text())
                .contains("Prices")
                .doesNotContain("Cheap");
        assertThat(company.get("setup").at("/views/item-prices/columns").toString())
                .isEqualTo("[\"price\",\"name\"]");
        assertThat(company.send("PUT", "views/v", "{name: 'V', table: 'item', sort: 'none'}")
                        .refused(422))
                .contains("no field");
        tab.go(list).follow("Prices").unfold("Remove this view").press("Remove Prices");
        assertThat(company.items("views")).isEmpty();
    }

    @Test
    void textSortsAsTheReadersLanguageDoesAndOneBoxFindsARecordInAnyTable() {
        company.table("city", "name").upsert("city", "{name: 'Zürich'}", "{name: 'Örebro'}", "{name: 'aachen'}");
        Tab tab = editor(true, "sv-SE").follow("name");
        assertThat(keys(tab)).containsExactly("3", "1", "2");
        assertThat(keys(tab.go(list.replace("item", "city")))).containsExactly("aachen", "Zürich", "Örebro");
        tab.fill("Find a record in any table", "neil ARMEL").page().keyboard().press("Enter");
        assertThat(tab.sees("Ärmel O'Neil").field("Words to look for").inputValue())
                .isEqualTo("neil ARMEL");
        tab.inspect("search")
                .fill("Words to look for", "zurich")
                .press("Find")
                .follow("Zürich")
                .sees("city Zürich");
        assertThat(company.texts("search?q=re", "table")).containsExactly("city");
    }

    @Test
    void aTableThatRefersToItselfIsATreeAndACircleLosesNoRecord() {
        company.upsert("item", "{no: '8', parent: '9'}", "{no: '9', parent: '8'}", "{no: 'Self', parent: 'Self'}");
        Tab tab = editor(true, "en-GB").follow("Show as a tree").inspect("list-tree");
        assertThat(tab.page().locator(".card > .tree > li > a").allInnerTexts()).containsExactly("1", "8", "Self");
        assertThat(tab.page().locator(".tree .tree .tree a").allInnerTexts()).containsExactly("3");
        company.upsert(
                "item",
                IntStream.range(0, 1200)
                        .mapToObj("{no: 'N%04d', parent: '3'}"::formatted)
                        .toArray(String[]::new));
        tab.go(list)
                .follow("Show as a tree")
                .follow("Show 206 more")
                .sees("Under 3")
                .sees("N1199");
    }
}
