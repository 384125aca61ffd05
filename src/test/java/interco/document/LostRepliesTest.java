package interco.document;

import static org.assertj.core.api.Assertions.assertThat;

import interco.convergence.FlakyTransfer;
import interco.testing.Office;
import interco.testing.World;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LostRepliesTest {
    @RegisterExtension
    static World world = World.stepped().withPlugins("flaky");

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void documentsArriveInOrderAndOnceWhateverIsDroppedRepeatedOrDelayed(long seed) {
        Random random = new Random(seed);
        Office x = new Office(world.company());
        Office y = new Office(world.company().link(x.company(), "flaky"));
        x.point("a", "Sync.Item", "");
        x.network(y, "", "Sync.Item");
        y.network(x, "Sync.Item", "");
        y.point("b", "", "Sync.Item");
        x.flow("a", "net", "Sync.Item");
        y.flow("net", "b", "Sync.Item");
        List<String> sent = IntStream.range(0, 60).mapToObj(Integer::toString).toList();
        for (String id : sent) {
            x.post("a", "Sync.Item", id);
            FlakyTransfer.misbehaving(random, () -> random.nextBoolean() && world.step());
        }
        world.pass(Duration.ofMinutes(1));
        world.settle();
        FlakyTransfer.deliverTheDelayed();
        assertThat(y.inbox("b")).isEqualTo(sent);
        assertThat(x.company().texts("documents", "state")).containsOnly("delivered");
    }
}
