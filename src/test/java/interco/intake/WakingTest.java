package interco.intake;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import interco.testing.TestCompany;
import interco.testing.World;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Held records are tried again only when something that they wait for is touched. After each random act, trying them all must therefore
 * change nothing. {@code -Dseeds=100..499} runs other seeds.
 */
class WakingTest {
    @RegisterExtension
    static World world = World.stepped();

    private static final int ACTS = 30;
    private static final String PARENT = "{code: 'parent', type: 'text', references: 'item'}";

    private final List<String> story = new ArrayList<>();
    private Random random;
    private TestCompany hub;
    private TestCompany spoke;
    private String subscription;
    private JsonNode source;

    static IntStream seeds() {
        String[] range = System.getProperty("seeds", "1..4").split("\\.\\.", -1);
        return IntStream.rangeClosed(Integer.parseInt(range[0]), Integer.parseInt(range[1]));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void nothingStaysHeldThatARetryWouldRelease(int seed) {
        random = new Random(seed * 0x9E3779B97F4A7C15L);
        hub = world.company()
                .table("unit", "code")
                .table("item", "no", "name", "unit", PARENT)
                .publish("items", "item");
        hub.upsert("unit", "{code: 'U0'}", "{code: 'U1'}");
        spoke = world.company()
                .table("unit", "code")
                .table("item", "no", "name", "{code: 'unit', type: 'text', references: 'unit'}", PARENT)
                .link(hub);
        spoke.upsert("unit", "{code: 'U0'}");
        subscription = spoke.subscribe(
                hub,
                "items",
                "onMatch: '%s'".formatted(pick("hold", "adopt")),
                "onWithdraw: '%s'".formatted(pick("retire", "delete", "keep")),
                "tables: [{source: 'item', matchOn: [%s]}]".formatted(pick("'name'", "'name'", "")));
        source = spoke.put("sources/shop", "{table: 'item', auth: {scheme: 'bearer'}}");
        for (int act = 0; act < ACTS; act++) {
            IntStream.rangeClosed(0, random.nextInt(3)).forEach(more -> act());
            world.settle();
            List<Object> settled = standing();
            spoke.post(subscription + "/held/retry");
            world.settle();
            assertThat(standing()).as("after %s", story).isEqualTo(settled);
        }
    }

    private List<Object> standing() {
        return List.of(spoke.rows("item"), spoke.held(subscription), spoke.held("sources/shop"));
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private String key() {
        return "K" + random.nextInt(6);
    }

    private String values() {
        return "{no: '%s', name: 'n %d', unit: 'U%d', parent: '%s'}"
                .formatted(key(), random.nextInt(6), random.nextInt(2), random.nextInt(3) == 0 ? key() : "");
    }

    /** Many are refused, as they would be for a user. */
    private void act() {
        TestCompany company = random.nextBoolean() ? hub : spoke;
        switch (random.nextInt(12)) {
            case 0, 1, 2, 3 ->
                attempt(company, "POST", "tables/item/records/batch", "{upsert: [%s]}".formatted(values()));
            case 4, 5 -> {
                String key = key();
                if (company.record("item", key) != null) {
                    story.add(key);
                    attempt(
                            company,
                            "PATCH",
                            company.pathOf("item", key),
                            "{values: {%s}}"
                                    .formatted(pick(
                                            "no: '" + key() + "'",
                                            "name: 'N" + random.nextInt(6) + "'",
                                            "parent: ''")));
                }
            }
            case 6 -> attempt(company, "POST", "tables/item/records/batch", "{delete: [{no: '%s'}]}".formatted(key()));
            case 7 ->
                attempt(
                        spoke,
                        "POST",
                        "tables/unit/records/batch",
                        "{%s: [{code: 'U1'}]}".formatted(pick("upsert", "delete")));
            case 8, 9 -> {
                String body = random.nextBoolean() ? values() : "{no: '%s', type: 'item.deleted'}".formatted(key());
                story.add("delivery " + body);
                TestCompany.deliver(source, body);
            }
            default ->
                spoke.items(subscription + "/held").stream()
                        .skip(random.nextInt(2))
                        .findFirst()
                        .ifPresent(held -> {
                            story.add(held.get("key").toString());
                            attempt(
                                    spoke,
                                    "POST",
                                    subscription + "/held/decisions",
                                    "{ids: [%s], decision: %s}"
                                            .formatted(
                                                    held.get("id"),
                                                    pick(
                                                            "'adopt'",
                                                            "'ignore'",
                                                            "'create'",
                                                            "'create', key: ['" + key() + "']")));
                        });
        }
        world.pass(Duration.ofSeconds(1));
    }

    private void attempt(TestCompany company, String method, String path, String body) {
        int status = company.send(method, path, body).status();
        assertThat(status).isIn(200, 409, 422);
        if (status == 200) {
            story.add((company.equals(hub) ? "hub " : "spoke ") + path.replaceAll("records/[-0-9a-f]{36}", "") + body);
        }
    }
}
