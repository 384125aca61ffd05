package interco.web;

import static org.assertj.core.api.Assertions.assertThat;

import interco.testing.Tab;
import interco.testing.TestCompany;
import interco.testing.Visitor;
import interco.testing.World;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class DocumentPagesTest {
    @RegisterExtension
    static World world = World.stepped();

    private static final String ORDER = "Process.SalesOrder";
    private static final String ANSWER = "Acknowledge.SalesOrder";

    private static Tab point(Tab tab, String name, String party, String sends, String receives) {
        tab.follow("Connection points")
                .follow("New connection point")
                .fill("Name", name)
                .choose("It is for", party);
        tab.page().locator("[name='sends.more']").fill(sends);
        tab.page().locator("[name='receives.more']").fill(receives);
        return tab.press("Save the connection point");
    }

    @Test
    void anOrdersRoundTripIsSetUpAndTraced() {
        TestCompany x = world.company("buyer");
        TestCompany y = world.company("seller").link(x);
        Tab tab = Tab.admin(x, true).go(Visitor.invitation(y, "admin"));
        tab.page().locator("main button").first().click();

        point(tab.go("/c/seller"), "Sales", "An application", ANSWER, ORDER)
                .sees("Copy the token now")
                .inspect("point-created");
        point(tab, "From the buyer", "The party Buyer", ORDER, ANSWER);
        point(tab.switchTo("Buyer"), "Purchasing", "An application", ORDER, "acknowledge")
                .sees("is not a document's name")
                .inspect("point-errors");
        point(tab, "Purchasing", "An application", ORDER, ANSWER);
        point(tab, "To the seller", "The party Seller", ANSWER, ORDER);
        tab.follow("Flows")
                .follow("New flow")
                .fill("Name", "Orders")
                .choose("From", "Purchasing")
                .tick("To the seller")
                .tick(ORDER)
                .choose("Look in", "The XML body, by XPath")
                .fill("Path in the body", "//Total")
                .fill("Expression", ">")
                .press("Save the flow")
                .sees("a value is missing")
                .inspect("flow-errors")
                .fill("Expression", ">100")
                .press("Save the flow");
        tab.follow("Where would a document go?")
                .choose("From", "Purchasing")
                .choose("Document", ORDER)
                .fill("MessageID", "PO-1")
                .fill("Body", "<Order><Total>250</Total></Order>")
                .press("Where would this go?")
                .sees("Rule 1: by the flow \"Orders\", it goes to To the seller")
                .inspect("document-routing")
                .press("Send it");
        world.settle();

        tab.switchTo("Seller")
                .sees("1 Process.SalesOrder from From the buyer is unrouted")
                .inspect("dashboard-unrouted")
                .press("Add a flow to Sales and resubmit " + ORDER)
                .sees("Resubmitted 1 document")
                .follow("PO-1")
                .sees("Arrived from Buyer")
                .sees("lid://interco.seller.from-the-buyer")
                .press("Confirm receipt for Sales")
                .follow("Answer as Sales")
                .fill("Body", "Accepted")
                .press("Send it")
                .sees("Rule 2");
        world.settle();

        tab.switchTo("Buyer")
                .follow("Documents")
                .follow("PO-1")
                .sees("Seller has taken it")
                .sees("Accepted")
                .inspect("document-trace");
        tab.page().locator("main h2 a").click();
        tab.sees("Rule 3: it answers Process.SalesOrder").sees("Waiting for Purchasing");
        assertThat(tab.page().content()).doesNotContain("lid://interco.seller");
    }
}
