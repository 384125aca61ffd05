package interco.endpoint;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import interco.testing.Outsider;
import interco.testing.Tab;
import interco.testing.TestCompany;
import interco.testing.World;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An endpoint tells what its receiver has not had, and a recovery leaves the receiver with the newest. */
class EndpointBacklogTest {
    @RegisterExtension
    static World world = World.stepped();

    private static final String ENDPOINT = "endpoints/erp";

    private final Outsider erp = new Outsider().does(Outsider.reply(500, ""));
    private final TestCompany company = world.company().table("item", "no", "name");

    @BeforeEach
    void connect() {
        company.put(ENDPOINT, "{url: '%s', tables: ['item']}", erp.url());
    }

    @AfterEach
    void close() {
        erp.close();
        world.features()
                .core
                .database()
                .shared(tx -> tx.update("delete from job").execute());
    }

    private String setAside() {
        company.upsert("item", "{no: 'A', name: 'Old'}");
        world.settle();
        String delivery = ENDPOINT + "/deliveries/"
                + company.texts(ENDPOINT + "/deliveries", "number").get(0);
        company.post(delivery + "/skip");
        erp.does(Outsider.reply(200, ""));
        world.settle();
        return delivery;
    }

    private String state() {
        JsonNode endpoint = company.get(ENDPOINT);
        return endpoint.get("state").asText() + " " + endpoint.get("setAside");
    }

    @Test
    void whatWasSetAsideCountsUntilARecoveryEndsWithTheNewest() {
        setAside();
        company.edit("item", "A", "{name: 'New'}");
        world.settle();
        assertThat(state()).isEqualTo("incomplete 1");
        Tab.admin(company, true)
                .go("/c/" + company.code() + "/endpoints/erp/view")
                .sees("1 delivery was set aside")
                .inspect("endpoint-set-aside");

        erp.take();
        company.post(ENDPOINT + "/recover");
        world.settle();
        assertThat(erp.take())
                .extracting(call -> call.json().at("/data/values/name").asText())
                .containsExactly("Old", "New");
        assertThat(state()).isEqualTo("up-to-date 0");
    }

    @Test
    void aRecordThatWasDeletedSinceIsDeletedAgain() {
        String delivery = setAside();
        company.delete(company.pathOf("item", "A"));
        company.post(delivery + "/resend");
        world.settle();
        assertThat(erp.take())
                .last()
                .extracting(call -> call.json().get("type").asText())
                .isEqualTo("item.deleted");
    }

    @Test
    void whatIsGivenUpIsNotRecovered() {
        company.post(setAside() + "/give-up");
        assertThat(state()).isEqualTo("up-to-date 0");
        assertThat(company.post(ENDPOINT + "/recover").get("deliveries").asInt())
                .isZero();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void everyChangeThatWaitsIsCounted(boolean paused) {
        company.patch(ENDPOINT, "{paused: %s}", paused);
        company.table("other", "no").upsert("other", "{no: 'A'}");
        for (int n = 0; n < 30; n++) {
            company.upsert("item", "{no: '" + n + "'}");
            world.settle();
        }
        assertThat(company.get(ENDPOINT).get("waiting").asInt()).isEqualTo(30);
    }
}
