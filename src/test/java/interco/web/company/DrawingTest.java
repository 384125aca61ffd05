package interco.web.company;

import static org.assertj.core.api.Assertions.assertThat;

import interco.monitor.Topology;
import interco.subscribe.Subscription;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DrawingTest {
    @ParameterizedTest
    @ValueSource(ints = {2, 8, 12, 20, 40})
    void noArrowPassesBehindABox(int subscribers) {
        List<Topology.Node> nodes = IntStream.rangeClosed(0, subscribers)
                .mapToObj(n -> new Topology.Node("t" + n, "Company " + n, null))
                .toList();
        Drawing drawing = Drawing.of(new Topology(
                nodes,
                nodes.stream()
                        .skip(1)
                        .map(node -> new Topology.Link(nodes.get(0), node, "Items", Subscription.State.UP_TO_DATE, ""))
                        .toList()));
        for (Drawing.Arrow arrow : drawing.arrows()) {
            double[] at = Stream.of(arrow.path().substring(1).split("[ ,]Q?"))
                    .mapToDouble(Double::parseDouble)
                    .toArray();
            for (double t = 0; t <= 1; t += 0.005) {
                double x = (1 - t) * (1 - t) * at[0] + 2 * t * (1 - t) * at[2] + t * t * at[4];
                double y = (1 - t) * (1 - t) * at[1] + 2 * t * (1 - t) * at[3] + t * t * at[5];
                assertThat(drawing.boxes())
                        .noneMatch(box -> Math.abs(box.x() - x) < Drawing.BOX_WIDTH / 2.0
                                && Math.abs(box.y() - y) < Drawing.BOX_HEIGHT / 2.0);
            }
        }
    }
}
