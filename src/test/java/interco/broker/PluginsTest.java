package interco.broker;

import static org.assertj.core.api.Assertions.assertThat;

import interco.broker.spi.Entry;
import interco.broker.spi.Processing;
import interco.broker.spi.Serialization;
import interco.builtin.json.JsonSerialization;
import interco.data.write.Erasure;
import interco.testing.TestCompany;
import interco.testing.World;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

public class PluginsTest {
    @RegisterExtension
    static World world = World.stepped().withPlugins("moody");

    private static final Set<String> BROKEN = ConcurrentHashMap.newKeySet();

    private static void work(String what) {
        if (BROKEN.contains(what)) {
            throw new AssertionError("a value that is nobody's business");
        }
    }

    public static final class MoodySerialization implements Serialization {
        private final Serialization json = new JsonSerialization();

        @Override
        public String name() {
            return "moody";
        }

        @Override
        public byte[] serialize(List<Entry> entries) throws IOException {
            work("serialize");
            return json.serialize(entries);
        }

        @Override
        public List<Entry> deserialize(byte[] body) throws IOException {
            work("deserialize");
            return json.deserialize(body);
        }
    }

    public static final class MoodyProcessing implements Processing {
        @Override
        public String name() {
            return "moody";
        }

        @Override
        public void processMessage(List<Entry> entries, Processing.Context context) {
            context.write(entries);
            work("process");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"serialize", "deserialize", "process"})
    void aPluginThatThrowsStopsOnlyItsOwnSubscriptionAndSaysSo(String what) {
        TestCompany hub =
                world.company().table("item", "no").table("unit", "no").publish("units", "unit");
        hub.put("topics/items", "{serialization: 'moody', tables: [{table: 'item'}]}");
        TestCompany spoke = world.company().link(hub);
        String moody = spoke.subscribe(hub, "items", "processing: 'moody'");
        String plain = spoke.subscribe(hub, "units");
        world.settle();

        BROKEN.add(what);
        try {
            hub.upsert("item", "{no: '1'}");
            hub.upsert("unit", "{no: 'KG'}");

            world.settle();
            assertThat(spoke.rows("item")).isEmpty();
            assertThat(spoke.get(moody).get("problem").asText())
                    .contains(what.equals("process") ? "processing" : "serialization")
                    .doesNotContain("nobody's");
            assertThat(hub.get("topics/items").get("warnings")).hasSize(what.equals("serialize") ? 1 : 0);
            assertThat(spoke.rows("unit")).containsExactly("KG");
            assertThat(spoke.state(plain)).isEqualTo("up-to-date");
        } finally {
            BROKEN.clear();
        }
        world.pass(Duration.ofMinutes(1));
        world.settle();
        assertThat(spoke.rows("item")).containsExactly("1");
        assertThat(spoke.state(moody)).isEqualTo("up-to-date");
        assertThat(hub.get("topics/items").get("warnings")).isEmpty();
    }

    @Test
    void anErasureDropsWhatCannotBeReadAndSubscribersStillComeRight() {
        TestCompany hub = world.company().table("item", "no");
        hub.put("topics/items", "{serialization: 'moody', tables: [{table: 'item'}]}");
        TestCompany spoke = world.company().link(hub);
        String subscription = spoke.subscribe(hub, "items");
        hub.upsert("item", "{no: '1'}", "{no: '2'}");
        world.settle();
        BROKEN.add("deserialize");
        try {
            hub.post(hub.pathOf("item", "1") + "/erase");
            world.settle();
            assertThat(world.features()
                            .core
                            .database()
                            .<List<Erasure>>in(hub.actor().companyId(), Erasure::pending))
                    .isEmpty();
        } finally {
            BROKEN.clear();
        }
        hub.upsert("item", "{no: '3'}");
        world.pass(Duration.ofMinutes(1));
        world.settle();
        assertThat(spoke.rows("item")).containsExactly("2", "3");
        assertThat(spoke.rows("item", "status=withdrawn")).isEmpty();
        assertThat(spoke.state(subscription)).isEqualTo("up-to-date");
    }

    @Test
    void oneThatCannotBeLoadedIsNamedAndTheOthersWork() {
        assertThat(world.features().monitor.vitals().pluginProblems())
                .singleElement()
                .asString()
                .contains("example.NotThere");
        assertThat(world.features().core.broker().processings().find("moody")).isPresent();
    }
}
