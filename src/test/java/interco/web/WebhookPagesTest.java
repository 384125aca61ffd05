package interco.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import interco.testing.Outsider;
import interco.testing.Tab;
import interco.testing.TestCompany;
import interco.testing.World;
import java.net.URI;
import java.net.http.HttpRequest;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class WebhookPagesTest {
    @RegisterExtension
    static World world = World.stepped();

    private static final String SAMPLE =
            "{\"type\": \"product.updated\", \"data\": {\"sku\": \"A-1\", \"name\": \"Desk\", \"cost\": \"cheap\", \"amounts\": {\"net\": 9.90}}}";

    private final TestCompany company = world.company().table("item", "no", "name", "price:decimal");

    @Test
    void aSourceIsSetUpFromASampleAndMendedFromADelivery() {
        Tab tab = Tab.admin(company, true)
                .follow("Sources")
                .follow("New source")
                .fill("Name", "Shop")
                .choose("Table", "item")
                .tick("A bearer token")
                .fill("Paste a sample", "{broken")
                .press("Read the sample")
                .sees("not valid JSON")
                .fill("Paste a sample", SAMPLE)
                .press("Read the sample")
                .sees("It would be held: no is required")
                .press("Save the source")
                .sees("Choose what fills the key")
                .choose("no is filled from", "sku = \"A-1\"")
                .choose("price is filled from", "cost = \"cheap\"")
                .press("Update")
                .sees("name: Desk")
                .sees("which is not a number")
                .inspect("source-mapping")
                .press("Save the source")
                .sees("Copy the secret now")
                .inspect("source-created")
                .sees("\"cheap\"");
        HttpRequest.Builder delivery = HttpRequest.newBuilder(
                        URI.create(tab.page().locator("#address").textContent()))
                .POST(HttpRequest.BodyPublishers.ofString(SAMPLE));
        TestCompany.send(TestCompany.HTTP, delivery.build()).refused(401);
        TestCompany.send(
                        TestCompany.HTTP,
                        delivery.header(
                                        "Authorization",
                                        "Bearer "
                                                + tab.page().locator("#secret").textContent())
                                .build())
                .ok();
        world.settle();
        tab.follow("Dashboard")
                .sees("Shop has 1 held record")
                .follow("See why")
                .inspect("source-held")
                .follow("Shop /")
                .sees("Recent refusals")
                .follow("Delivery 1")
                .follow("Map from this delivery")
                .choose("price is filled from", "amounts/net = \"9.90\"")
                .press("Update")
                .sees("price: 9.90")
                .press("Save the source");
        world.settle();
        assertThat(company.rows("item")).containsExactly("A-1|Desk|9.90");
        tab.unfold("Apply all deliveries again")
                .press("Apply them again")
                .sees("Applying 1 again")
                .unfold("Change the secret")
                .fill("The sender's new secret (optional)", "theirs;with,odd\"signs")
                .tick("End the overlap now")
                .press("Change it")
                .sees("theirs;with,odd\"signs");
        isShownOnce(tab);
        tab.follow("Sources").inspect("sources");
    }

    @Test
    void aHeldDoubtIsAnsweredWithOneClickAndAPickedDeliveryNarrowsNothing() {
        JsonNode source = company.put("sources/shop", "{table: 'item', auth: {scheme: 'bearer'}}");
        Consumer<String> post = body -> {
            TestCompany.deliver(source, body);
            world.settle();
        };
        post.accept("{no: 'A', name: false}");
        Tab tab = Tab.admin(company, true)
                .go("/c/" + company.code() + "/sources/shop/view")
                .follow("See why")
                .inspect("source-doubt")
                .press("Take false as empty");
        world.settle();
        assertThat(company.rows("item")).containsExactly("A||");

        tab.follow("Delivery 1")
                .follow("Map from this delivery")
                .inspect("source-answers")
                .press("Save the source");
        post.accept("{no: 'A', name: false, price: 5}");
        assertThat(company.rows("item")).containsExactly("A||5");
    }

    @Test
    void anEndpointIsSetUpTestedAndRecovered() {
        try (Outsider erp = new Outsider()) {
            Tab tab = Tab.admin(company, true)
                    .follow("Endpoints")
                    .follow("New endpoint")
                    .fill("Name", "ERP")
                    .fill("Address", "ftp://erp")
                    .tick("item")
                    .choose("Field to filter by", "price")
                    .fill("Expression", ">1")
                    .press("Save the endpoint")
                    .sees("An address looks like")
                    .fill("Address", erp.url())
                    .press("Save the endpoint")
                    .sees("Copy the signing secret now");
            isShownOnce(tab);
            tab.unfold("Change the signing secret").press("Make a new secret");
            isShownOnce(tab);
            tab.press("Send a test event").sees("The test event arrived");
            erp.does(Outsider.reply(500, "The posting period is closed"));
            company.upsert("item", "{no: '1', price: 2}");
            world.settle();
            tab.sees("The posting period is closed")
                    .inspect("endpoint-failing")
                    .follow("item.created 1")
                    .inspect("endpoint-delivery");
            erp.does(Outsider.reply(200, "ok"));
            tab.press("Send it again");
            world.settle();
            tab.sees("Everything has been delivered").follow("Endpoints").inspect("endpoints");
        }
    }

    private static void isShownOnce(Tab tab) {
        assertThat(tab.page().locator("#secret").count()).isOne();
        tab.page().reload();
        assertThat(tab.page().locator("#secret").count()).isZero();
    }

    @Test
    void aReloadMakesNoSecondInvitationAndTheListsFitAPhone() {
        TestCompany hub = world.company().table("unit", "code").publish("units", "unit");
        company.publish("items", "item").link(hub, "http").subscribe(hub, "units");
        world.settle();
        Tab tab = Tab.admin(company, true).inspect("dashboard-sharing");
        tab.page().setViewportSize(390, 800);
        assertThat(
                        tab.page()
                                .evaluate(
                                        "[...document.querySelectorAll('.scroll')].some(box => box.scrollWidth > box.clientWidth)"))
                .isEqualTo(false);
        tab.go("/c/" + company.code() + "/parties/new")
                .tick("Or let any number")
                .press("Make an invitation")
                .sees("for any number of companies");
        isShownOnce(tab);
        assertThat(company.items("invitations")).hasSize(1);
        tab.go("/c/" + company.code() + "/parties").inspect("parties-list");
    }
}
