package interco.subscribe;

import static org.assertj.core.api.Assertions.assertThat;

import interco.testing.Soon;
import interco.testing.TestCompany;
import interco.testing.World;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Only running workers are handed jobs, with their briefs. */
class LiveChangesTest {
    @RegisterExtension
    static World world = World.live();

    private final TestCompany hub = world.company().table("item", "no", "name").publish("items", "item");

    private void arrives(String name, List<TestCompany> spokes) {
        hub.upsert("item", "{no: '1', name: '%s'}".formatted(name));
        spokes.forEach(spoke -> Soon.until(() -> spoke.rows("item").equals(List.of("1|" + name))));
    }

    @Test
    void eachChangeReachesEverySubscriberAndTheRegisterFollows() {
        List<TestCompany> spokes =
                Stream.generate(() -> world.company().link(hub)).limit(3).toList();
        spokes.forEach(spoke -> spoke.subscribe(hub, "items"));
        for (int change = 0; change < 20; change++) {
            arrives("Desk " + change, spokes);
        }
        int last = hub.items("topics/items/messages").size();
        Soon.until(() -> hub.items("topics/items/register").stream()
                .allMatch(line -> line.get("notified").asInt() == last
                        && line.get("processed").asInt() == last));
        assertThat(spokes).allMatch(spoke -> spoke.items("change-sets").size() == 20);
    }

    @Test
    void aSubscriptionThatWasEndedAndMadeAgainIsRungToo() {
        TestCompany spoke = world.company().link(hub);
        for (int round = 0; round < 2; round++) {
            String subscription = spoke.subscribe(hub, "items");
            arrives("Loaded " + round, List.of(spoke));
            arrives("Changed " + round, List.of(spoke));
            spoke.delete(subscription + "?records=keep");
        }
        assertThat(spoke.rows("item")).containsExactly("1|Changed 1");
    }
}
