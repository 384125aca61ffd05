package interco.daily;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.assertions.PlaywrightAssertions;
import interco.testing.Reply;
import interco.testing.Tab;
import interco.testing.TestCompany;
import interco.testing.Visitor;
import interco.testing.World;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class RecordPagesTest {
    @RegisterExtension
    static World world = World.stepped();

    private final TestCompany company = world.company().table("vendor", "no", "name");
    private final String home = "/c/" + company.code() + "/";

    @BeforeEach
    void fill() {
        company.table(
                "item",
                Stream.concat(
                                Stream.of(
                                        "no",
                                        "name",
                                        "price:decimal",
                                        "day:date",
                                        "at:datetime",
                                        "{code: 'vendor', type: 'text', references: 'vendor'}"),
                                IntStream.range(0, 40).mapToObj(n -> "f" + n + (n % 2 == 0 ? ":integer" : "")))
                        .toArray(String[]::new));
        company.upsert("vendor", "{no: 'V1', name: 'Müller Holz'}", "{no: 'V2', name: 'Müller Glas'}");
        company.upsert(
                "item",
                "{no: '1', name: 'Desk', price: '1234.50', day: '2026-03-04', at: '2026-07-01T10:00:00.123456Z', vendor: 'V1', f20: 2026}");
    }

    @Test
    void aRecordHasSectionsReferrersAndACopyWhoseReferenceIsTypedAsAName() {
        Tab tab = Tab.admin(company, false)
                .go(home + company.pathOf("vendor", "V1"))
                .sees("What refers to it")
                .follow("1")
                .sees("Amounts and numbers")
                .sees("39 empty fields");
        PlaywrightAssertions.assertThat(tab.page().getByText("f21")).isHidden();
        tab.follow("Copy")
                .fill("no", "2")
                .fill("vendor", "glas muller")
                .press("Save")
                .press("Create it anyway")
                .sees("doesn't exist")
                .tick("V2 Müller Glas")
                .press("Save")
                .press("Create it anyway")
                .sees("The record is saved");
        assertThat(company.rows("item").get(1))
                .startsWith("2|Desk|1234.50|2026-03-04|2026-07-01T10:00:00Z|V2|")
                .contains("2026|");

        tab.go(home + "tables/item/design")
                .follow("Sections")
                .fill("price", "Sales")
                .press("Save the sections")
                .follow("1")
                .sees("Sales");
        tab.go(home + "tables/item/design").press("Save the table");
        assertThat(company.get("tables/item").at("/sections/1").toString())
                .isEqualTo("{\"name\":\"Sales\",\"fields\":[\"price\"]}");
        assertThat(company.send("PATCH", "tables/item", "{sections: [{name: 'A', fields: ['no', 'no']}]}")
                        .refused(422))
                .contains("only one");
    }

    @Test
    void herRegionComesFromTheBrowserAndPagesShowAndReadInItWhileTheApiStaysAsItIs() {
        Tab tab = new Tab(world, true, "de-DE", "Europe/Berlin")
                .join(company, "editor")
                .go(home + company.pathOf("item", "1"))
                .sees("1.234,50")
                .sees("04.03.2026")
                .sees("01.07.2026, 12:00:00")
                .inspect("record-sections")
                .follow("Edit")
                .inspect("record-form-sections");
        assertThat(tab.field("price").inputValue()).isEqualTo("1234,50");
        tab.fill("price", "2.500").press("Save");
        assertThat(company.rows("item").get(0)).startsWith("1|Desk|2500|2026-03-04|2026-07-01T10:00:00.123456Z|");
        tab.follow("Edit").fill("at", "2026-12-24T18:00").press("Save");
        assertThat(company.rows("item").get(0)).contains("|2026-12-24T18:00:00+01:00|");
        String day =
                LocalDate.now(ZoneOffset.UTC).plusYears(1).withDayOfYear(20).toString();
        tab.follow("Edit")
                .fill("name", "Later")
                .unfold("Give a reason")
                .fill("Takes effect (Europe/Berlin)", day + "T00:30")
                .press("Save");
        assertThat(company.texts("proposals", "effective")).containsExactly(day.replace("-20", "-19") + "T23:30:00Z");

        tab.go("/account")
                .choose("Region", "India (English)")
                .choose("Time zone", "Asia/Kolkata")
                .press("Save your region")
                .sees("12,34,567.50");
        tab.go(home + company.pathOf("item", "1")).sees("10:30:00");
    }

    @Test
    void aTimeBeyondWhatABrowsersInputTakesOutlastsAnEditOfAnotherField() {
        company.edit("item", "1", "{at: '9999-12-31T23:59:59Z'}");
        new Tab(world, true, "de-DE", "Europe/Berlin")
                .join(company, "editor")
                .go(home + company.pathOf("item", "1"))
                .follow("Edit")
                .fill("name", "Other")
                .press("Save");
        assertThat(company.rows("item").get(0)).startsWith("1|Other|1234.50|2026-03-04|9999-12-31T23:59:59Z|");
    }

    @Test
    void searchFindsNumbersAndDatesAsListsShowThemAndABlankOneDeletesNothing() {
        for (String text : List.of("1.234,50", "1234,5", "1,234.50", "04.03.2026")) {
            assertThat(company.rows("item", "q=" + text)).as(text).hasSize(1);
        }
        assertThat(company.rows("item", "q=1.235,50")).isEmpty();
        company.send("POST", "tables/item/records/change", "{q: '\u00a0', delete: true}")
                .refused(422);
    }

    @Test
    void aRaiseKeepsEachValuesDecimalsAndItsPreviewNamesTheBrake() {
        company.upsert("item", "{no: '2', price: '0.00412'}", "{no: '3', price: '10'}");
        company.put("topics/t", "{name: 'Prices', brake: 10, tables: [{table: 'item'}]}");
        Visitor editor = Visitor.member(company, "editor");
        Function<String, Reply> step = name -> editor.post(
                home + "tables/item/change",
                "all",
                "true",
                "fields",
                "price",
                "how.price",
                "raise",
                "percent.price",
                "2,125 %",
                "step",
                name,
                "tag",
                "*");
        assertThat(step.apply("preview").text()).contains("the brake of Prices");
        assertThat(step.apply("apply").status()).isLessThan(400);
        assertThat(company.rows("item").stream().map(row -> row.split("\\|", -1)[2]))
                .containsExactly("1260.73", "0.00421", "10.21");
    }

    @Test
    void aViewOutlastsAFieldThatItNames() {
        company.table("small", "no", "name", "gone")
                .put(
                        "views/v",
                        "{name: 'V', table: 'small', columns: ['gone', 'name'], filter: {gone: 'x'}, sort: 'gone'}");
        company.table("small", "no", "name");
        assertThat(company.get("setup").at("/views/v"))
                .isEqualTo(TestCompany.json("{name: 'V', table: 'small', columns: ['name']}"));
    }

    @Test
    void technicalChoicesAreFoldedUnderAdvanced() {
        Tab tab = Tab.admin(company.publish("t", "vendor"), true).go(home + "topics/t/edit");
        assertThat(tab.page().locator("main").innerText()).doesNotContainIgnoringCase("serialization");
        assertThat(tab.unfold("Advanced").page().locator("details.advanced").innerText())
                .containsIgnoringCase("serialization");
    }

    @Test
    void someoneWhoseRegionIsNotKnownIsAskedWhatANumberMeans() {
        Visitor editor = Visitor.member(company, "editor");
        assertThat(editor.post(home + "tables/item/new-record", "v.no", "2", "v.price", "1.250")
                        .text())
                .contains("can be read in two ways");
        editor.post(home + "tables/item/new-record", "v.no", "2", "v.price", "1.250", "meant.price", "1250");
        assertThat(company.rows("item").get(1)).startsWith("2||1250|");
    }

    @Test
    void theMenuHasWhatTheRoleCanUse() {
        Function<String, List<String>> menu = role -> new Tab(world, false)
                .join(company, role)
                .page()
                .locator("nav[aria-label=Main] a")
                .allInnerTexts();
        assertThat(menu.apply("viewer"))
                .contains("Tables", "History")
                .doesNotContain("Proposals", "Subscriptions", "Connectors");
        assertThat(menu.apply("editor"))
                .contains("Proposals", "Subscriptions")
                .doesNotContain("Connectors", "Flows", "Settings");
        assertThat(menu.apply("admin")).contains("Connectors", "Settings");
    }

    @Test
    void theOverviewGroupsItsProblemsByCauseTheWorstFirst() {
        company.publish("t", "vendor");
        Tab tab = Tab.admin(company, true);
        for (int i = 0; i < 3; i++) {
            TestCompany spoke = world.company().table("vendor", "no", "name").link(company);
            spoke.upsert("vendor", "{no: 'V1', name: 'Own'}");
            spoke.subscribe(company, "t");
            tab.go(Visitor.invitation(spoke, "viewer")).press("Join as Test Person");
        }
        world.settle();
        company.patch("topics/t", "{brake: 10}");
        company.post("tables/vendor/records/change", "{changes: [{field: 'name', set: 'Oops'}]}");
        world.settle();
        tab.go("/").inspect("overview-grouped");
        assertThat(tab.page().locator("#live > .note").allInnerTexts())
                .satisfiesExactly(
                        first -> assertThat(first).contains("The brake has stopped"),
                        second -> assertThat(second).startsWith("Records are held: 3 cases"));
        tab.unfold("Records are held").follow("See why").sees("V1");
    }
}
