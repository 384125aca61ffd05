package interco.setup;

import static org.assertj.core.api.Assertions.assertThat;

import interco.monitor.Dashboard;
import interco.testing.TestCompany;
import interco.testing.World;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An erasure reaches every copy or says who has one, and touches nothing else. */
class ErasedCopiesTest {
    @RegisterExtension
    static World world = World.stepped();

    private final TestCompany hub =
            world.company().table("customer", "no", "name").publish("customers", "customer");

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            ""     | [{no: 'Erasedone'}, {no: 'waits', unit: 'BOX'}]
            /items | {items: [{no: 'Erasedone'}, {no: 'waits', unit: 'BOX'}]}
            /items | [{items: [{no: 'Erasedone'}]}, {items: [{no: 'Erasedone'}, {no: 'waits', unit: 'BOX'}]}]
            """)
    void theRestOfADeliveryStays(String records, String body) {
        hub.table("unit", "code").table("item", "no", "{code: 'unit', type: 'text', references: 'unit'}");
        TestCompany.deliver(
                hub.put("sources/in", "{table: 'item', records: '%s', auth: {scheme: 'bearer'}}", records), body);
        world.settle();
        hub.post(hub.pathOf("item", "Erasedone") + "/erase");
        world.settle();
        assertThat(hub.get("sources/in/deliveries/1").toString())
                .contains("waits")
                .doesNotContain("Erasedone");

        hub.post("sources/in/replay?all=true");
        world.settle();
        hub.upsert("unit", "{code: 'BOX'}");
        world.settle();
        assertThat(hub.rows("item")).containsExactly("waits|BOX");
    }

    @Test
    void aFormerTargetIsErasedToo() {
        hub.upsert("customer", "{no: '1', name: 'Formerone'}");
        TestCompany spoke = world.company().link(hub);
        String path = spoke.subscribe(hub, "customers");
        world.settle();
        spoke.table("client", "no", "name").patch(path, "{tables: [{source: 'customer', target: 'client'}]}");
        world.settle();
        hub.post(hub.pathOf("customer", "1") + "/erase");
        world.settle();
        assertThat(spoke.get("changes").toString()).doesNotContain("Formerone");
    }

    @Test
    void bothSidesAreToldOfAnAdoptedCopy() {
        hub.upsert("customer", "{no: '1', name: 'Theirs'}");
        TestCompany spoke = world.company().table("customer", "no", "name").link(hub);
        spoke.upsert("customer", "{no: '1', name: 'Ours'}");
        spoke.subscribe(hub, "customers", "onMatch: 'adopt'");
        world.settle();
        hub.post(hub.pathOf("customer", "1") + "/erase");
        world.settle();
        world.pass(Duration.ofMinutes(1));
        world.settle();
        assertThat(tasks(spoke)).singleElement().asString().contains("has erased 1 record");
        assertThat(tasks(hub)).singleElement().asString().contains("still has its own copy of 1 record");
    }

    @Test
    void thePublisherIsToldWhomAnErasureHasNotReached() {
        hub.upsert("customer", "{no: '1', name: 'Theirs'}");
        TestCompany paused = world.company().link(hub);
        TestCompany former = world.company().link(hub);
        String path = paused.subscribe(hub, "customers");
        String ended = former.subscribe(hub, "customers");
        world.settle();
        paused.patch(path, "{paused: true}");
        former.delete(ended);
        world.settle();
        hub.post(hub.pathOf("customer", "1") + "/erase");
        world.settle();
        Function<TestCompany, String> name =
                company -> company.actor().company().name();
        assertThat(tasks(hub))
                .singleElement()
                .asString()
                .contains("has not reached", name.apply(paused), name.apply(former));

        paused.patch(path, "{paused: false}");
        world.pass(Duration.ofMinutes(1));
        world.settle();
        assertThat(tasks(hub)).singleElement().asString().contains("has not reached " + name.apply(former) + ".");
    }

    @Test
    void anErasureBehindABrakeIsAwaitedUntilItsLoadHasArrived() {
        hub.upsert("customer", "{no: '1'}", "{no: '2'}", "{no: '3'}");
        hub.patch("topics/customers", "{brake: 50}");
        TestCompany spoke = world.company().link(hub);
        String path = spoke.subscribe(hub, "customers");
        world.settle();
        spoke.patch(path, "{paused: true}");
        String mistake = hub.upsert("customer", "{no: '1', name: 'x'}", "{no: '2', name: 'x'}")
                .get("changeSet")
                .asText();
        world.settle();
        hub.post(hub.pathOf("customer", "3") + "/erase");
        hub.post("change-sets/" + mistake + "/revert");
        world.settle();
        assertThat(tasks(hub)).singleElement().asString().contains("has not reached");

        spoke.patch(path, "{paused: false}");
        world.settle();
        hub.upsert("customer", "{no: '1', name: 'y'}", "{no: '2', name: 'y'}");
        world.settle();
        assertThat(tasks(hub)).singleElement().asString().contains("The brake has stopped");
    }

    private static List<String> tasks(TestCompany company) {
        return world.features().core.database().in(company.actor().companyId(), Dashboard::of).tasks().stream()
                .map(Dashboard.Task::text)
                .toList();
    }
}
