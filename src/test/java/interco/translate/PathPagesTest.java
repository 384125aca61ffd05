package interco.translate;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.options.SelectOption;
import interco.testing.Office;
import interco.testing.SyncDocuments;
import interco.testing.Tab;
import interco.testing.TestCompany;
import interco.testing.Visitor;
import interco.testing.World;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Picking paths in a browser, for a translation, a feed and an announcement. */
class PathPagesTest {
    @RegisterExtension
    static World world = World.stepped();

    private static final String ORDER = "Process.SalesOrder";

    private final Office office = new Office(world.company().table("item", "no", "name", "theirs"));
    private final TestCompany company = office.company();
    private final String home = "/c/" + company.code();
    private final Tab tab = Tab.admin(company, true);

    private void select(String input, String option) {
        tab.page().locator("[name='" + input + "']").selectOption(new SelectOption().setLabel(option));
    }

    @Test
    void anAdminClicksACodeSeesTheResultAndAHeldOrderSaysWhy() {
        company.upsert("item", "{no: 'DE-4711', theirs: 'B-9'}");
        office.point("a", ORDER, "Acknowledge.SalesOrder");
        office.point("b", "Acknowledge.SalesOrder", ORDER);
        office.flow("a", "b", ORDER);
        String order = "body: '<Order><Line n=\"1\"><ItemID>%s</ItemID></Line></Order>'";
        office.post("a", ORDER, "first", order.formatted("DE-4711"));

        tab.go(home + "/flows")
                .follow("Translate codes in a-b")
                .press("DE-4711 in ItemID")
                .press("Save the translation")
                .sees("Choose where the codes at /*/Line/ItemID are looked up");
        select("t0.from", "item: no");
        select("t0.to", "item: theirs");
        tab.press("Show the result").sees("<ItemID>B-9</ItemID>").inspect("translation");
        assertThat(company.get("flows/a-b").has("translate")).isFalse();
        tab.tick("Translate the answers back")
                .press("Save the translation")
                .sees("The translation is saved")
                .inspect("flows-translating");
        assertThat(company.items("flows").stream()
                        .map(flow -> flow.get("from").asText() + " "
                                + flow.at("/translate/0/from").asText()))
                .containsExactlyInAnyOrder("a no", "b theirs");
        tab.follow("a-b").press("Save the flow");

        String held = office.post("a", ORDER, "second", order.formatted("DE-1"));
        tab.go(home)
                .sees("1 document can't be translated")
                .go(home + "/documents/" + held + "/view")
                .sees("\"DE-1\" has no translation")
                .inspect("document-held");
        company.upsert("item", "{no: 'DE-1', theirs: '=B-1'}");
        world.settle();
        tab.go(home + "/documents/" + held + "/view")
                .sees("\"DE-1\" → \"=B-1\"")
                .inspect("document-translated");
        Visitor viewer = Visitor.member(company, "viewer");
        assertThat(viewer.get(home + "/documents/" + held + "/codes/b").text()).contains("/*/Line/ItemID,DE-1,'=B-1");
        assertThat(viewer.get(home + "/documents/" + held + "/download/b").text())
                .contains("=B-1");
    }

    @Test
    void aPastedJsonSampleGivesPointersAndAReadyPathAnXPath() {
        office.point("a", ORDER, ORDER);
        office.flow("a", "a", ORDER);
        tab.go(home + "/flows/a-a/translation")
                .fill("Paste a document", "<a>")
                .press("Show its values")
                .sees("not valid XML");
        tab.fill("Paste a document", "{\"lines\": [{\"item\": \"X\"}]}")
                .press("Show its values")
                .press("X in item");
        tab.choose("Ready path", "Peppol orders: Units").press("Add this path");
        for (String row : List.of("t0", "t1")) {
            select(row + ".from", "item: no");
            select(row + ".to", "item: theirs");
        }
        tab.press("Show the result").sees("It would be held").press("Save the translation");
        assertThat(Stream.of("/0/pointer", "/1/xpath")
                        .map(at ->
                                company.get("flows/a-a").get("translate").at(at).asText()))
                .containsExactly("/lines/*/item", "/*/OrderLine/LineItem/Quantity/@unitCode");
    }

    @Test
    void aFeedAndAnAnnouncementStartFromTheReadyMapping() {
        office.point("erp", "", "");
        String body = SyncDocuments.of(
                "ItemMaster",
                "Add",
                "100",
                SyncDocuments.header("A", 5, "<Description>Lamp</Description><Vendor>B-9</Vendor>"),
                "<Other/>");
        tab.go(home + "/connection-points/erp/view")
                .follow("Feed a table")
                .press("Next")
                .sees("Choose a table");
        tab.choose("Document", SyncDocuments.ITEM)
                .choose("Table", "item")
                .inspect("feed-choice")
                .press("Next")
                .fill("Paste a document", body)
                .press("Show its values")
                .press("B-9 in Vendor");
        tab.press("Save the feed").sees("Choose a field");
        select("p2.field", "theirs");
        tab.press("Show the result")
                .sees("Create or change")
                .inspect("feed")
                .press("Save the feed")
                .sees("The feed is saved");
        tab.follow("Announce a table")
                .choose("Document", SyncDocuments.ITEM)
                .choose("Table", "item")
                .press("Next")
                .sees("<SyncItemMaster")
                .inspect("announcement")
                .press("Save the announcement");
        tab.follow("Edit").press("Save the connection point");

        SyncDocuments.post(company, "erp", body);
        world.settle();
        assertThat(company.rows("item")).containsExactly("A|Lamp|B-9");
        tab.go(home + "/connection-points/erp/view")
                .unfold("Send all of item")
                .inspect("point-with-tables")
                .press("Send all current records");
        world.settle();
        assertThat(office.inbox("erp")).hasSize(1);
        tab.follow("1 held record").inspect("feed-held").follow("Its document").sees("erp has read 2 records for item");
    }
}
