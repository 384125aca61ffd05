package interco.setup;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import interco.testing.Office;
import interco.testing.Tab;
import interco.testing.TestCompany;
import interco.testing.Visitor;
import interco.testing.World;
import interco.web.Show;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class RoundTripTest {
    @RegisterExtension
    static World world = World.stepped();

    private static final String TRIP = "{party: '%s', side: 'orders', noun: 'SalesOrder', application: 'Purchasing'%s}";

    private final TestCompany seller = world.company();
    private final TestCompany buyer = world.company().link(seller);

    private Tab start(Tab tab) {
        return tab.go("/c/" + buyer.code() + "/flows")
                .follow("Set up a round trip")
                .choose("The other company", Show.words(seller.code()))
                .inspect("round-trip-start")
                .press("Next")
                .fill("The application that orders in " + Show.words(buyer.code()), "Purchasing");
    }

    @Test
    void whoeverAdministersBothSetsUpBothAndEndsAtATestOrdersTrace() {
        Tab tab = start(Tab.admin(buyer, true)
                        .go(Visitor.invitation(seller, "admin"))
                        .press("Join as Test Person"))
                .fill("The application that answers in " + Show.words(seller.code()), "Sales")
                .inspect("round-trip-applications")
                .press("Next");
        tab.sees("A flow takes every Process.SalesOrder from Purchasing to " + Show.words(seller.code()))
                .inspect("round-trip-review")
                .press("Set it up")
                .inspect("round-trip-ready");
        TestCompany sales = new TestCompany(
                world,
                seller.code(),
                tab.page().locator("#token-" + seller.code()).innerText());
        tab.press("Send a test order").sees("Rule 1");
        world.settle();
        JsonNode order = sales.items("connection-points/sales/inbox").get(0);
        new Office(sales)
                .post(
                        "sales",
                        "Acknowledge.SalesOrder",
                        "answer",
                        "toLogicalId: " + order.get("fromLogicalId"),
                        "inReplyTo: " + order.get("messageId"));
        world.settle();
        assertThat(new Office(buyer).inbox("purchasing")).containsExactly("answer");
    }

    @Test
    void otherwiseTheOtherSidesPartIsPreparedForItsAdmin() {
        Tab tab = start(Tab.admin(buyer, true))
                .sees("is prepared for its admin")
                .press("Next")
                .press("Set it up")
                .inspect("round-trip-prepared");
        assertThat(seller.items("connection-points")).isEmpty();
        String code = tab.page().locator("#for-party").innerText();
        String test = tab.press("Send a test order").page().url().replaceAll(".*/(documents/.*)/view", "$1");
        world.settle();
        assertThat(buyer.get(test).get("state").asText()).isEqualTo("failed");
        Tab theirs = Tab.admin(seller, false).go("/c/" + seller.code() + "/round-trips/new");
        String input = "Or paste the code that the other company's admin has sent you";
        theirs.fill(input, "round-trip:answers:SalesOrder:nobody")
                .press("Use the code")
                .sees("not linked with");
        theirs.fill(input, code)
                .press("Use the code")
                .fill("The application that answers in " + Show.words(seller.code()), "Sales")
                .press("Next")
                .press("Set it up")
                .sees("This company's part is set up");
        buyer.post(test + "/resubmit");
        world.settle();
        assertThat(new Office(seller).inbox("sales")).hasSize(1);
    }

    @Test
    void itIsSafeToRepeatAndKeepsWhatAPointHas() {
        new Office(buyer).point("purchasing", "Get.Item", "");
        buyer.post("round-trips", TRIP, seller.code(), "");
        JsonNode once = buyer.get("setup");
        assertThat(buyer.post("round-trips", TRIP, seller.code(), "")
                        .get("codeForParty")
                        .asText())
                .startsWith("round-trip:answers:SalesOrder:");
        assertThat(buyer.get("setup")).isEqualTo(once);
        assertThat(once.at("/connectionPoints/purchasing/sends"))
                .isEqualTo(TestCompany.json("['Get.Item', 'Process.SalesOrder']"));
    }

    @Test
    void aSecondSupplierDoesNotGetTheFirstOnesOrders() {
        TestCompany second = world.company().link(buyer);
        buyer.post("round-trips", TRIP, seller.code(), "");
        assertThat(buyer.send("POST", "round-trips", TRIP, second.code(), "").refused(422))
                .contains("would send each order twice");
    }

    @Test
    void aCompanysTokenSetsUpNoOtherCompany() {
        assertThat(buyer.withRole("admin")
                        .send("POST", "round-trips", TRIP, seller.code(), ", theirApplication: 'Sales'")
                        .refused(422))
                .startsWith("Only an admin of");
        assertThat(List.of(buyer.items("connection-points"), seller.items("connection-points")))
                .allMatch(List::isEmpty);
    }
}
