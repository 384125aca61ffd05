package interco.sync;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import interco.testing.Reply;
import interco.testing.TestCompany;
import interco.testing.World;
import interco.testing.erp.Central;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Edits both sides at random while calls fail, replies are lost and the server restarts. Each record carries a mark that nobody edits, and
 * each edit writes a value that no other does, so the end shows what was lost or doubled. {@code -Dseeds=100..499} runs other seeds.
 */
class SyncModelTest {
    @RegisterExtension
    static World world = World.stepped();

    private static final int STEPS = 40;
    private static final Map<String, String> PROPERTIES =
            new TreeMap<>(Map.of("no", "number", "name", "displayName", "city", "city"));
    private static final String MARK = "addressLine1";

    /** What people have done to one record. */
    private static final class Story {
        final Map<String, String> lastHere = new HashMap<>();
        final Map<String, String> lastThere = new HashMap<>();
        boolean deletedHere;
        boolean deletedThere;
    }

    private final Map<String, Story> stories = new TreeMap<>();
    private Random random;
    private Central erp;
    private Synced synced;
    private TestCompany company;
    private String direction;
    private int values;

    static IntStream seeds() {
        String[] range = System.getProperty("seeds", "1..6").split("\\.\\.", -1);
        return IntStream.rangeClosed(Integer.parseInt(range[0]), Integer.parseInt(range[1]));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void nothingIsLostOrDoubledAndTrafficEnds(int seed) {
        random = new Random(seed * 0x9E3779B97F4A7C15L);
        direction = List.of("both", "write", "both", "read").get(seed % 4);
        erp = new Central(world);
        erp.page = 3;
        try (Synced opened = Synced.of(world, erp, "city", "mark")) {
            synced = opened;
            company = synced.company();
            // A record that is always there keeps the listing from being empty.
            erp.company.put("customers", null, "{number: 'ANCHOR', displayName: 'x', %s: 'anchor'}", MARK);
            synced.start(
                    direction,
                    "onRemove: '%s'".formatted(random.nextBoolean() ? "block" : "delete"),
                    "fields: [{field: 'mark', remote: '%s'}, %s]"
                            .formatted(
                                    MARK,
                                    PROPERTIES.entrySet().stream()
                                            .map(pair -> "{field: '%s', remote: '%s'}"
                                                    .formatted(pair.getKey(), pair.getValue()))
                                            .collect(joining(","))));
            Random faults = new Random(seed);
            erp.before = call -> meddle(faults, call);
            erp.after = call -> faults.nextInt(7) == 0 ? Central.DROP : null;
            IntStream.range(0, STEPS).forEach(step -> act());
            erp.before = call -> null;
            erp.after = call -> null;

            calmDown();
            stories.forEach(this::checkUndecided);
            for (String reason : List.of("conflict", "drift", "match")) {
                synced.decide(
                        direction.equals("read")
                                ? "theirs"
                                : direction.equals("write") || random.nextBoolean() ? "ours" : "theirs",
                        reason);
            }
            calmDown();
            assertThat(synced.held()).isEmpty();
            stories.keySet().forEach(mark -> checkAgreement(mark, here(mark), there(mark)));

            long writes = erp.writes();
            int changeSets = company.items("change-sets").size();
            synced.runFull().after(Duration.ofMinutes(11)).after(Duration.ofMinutes(11));
            long calls = erp.calls.get();
            synced.run();
            assertThat(List.of(
                            erp.writes() - writes,
                            erp.calls.get() - calls,
                            (long) company.items("change-sets").size() - changeSets))
                    .as("writes, calls and change sets at rest")
                    .containsExactly(0L, 1L, 0L);
        }
    }

    /** Someone there may also edit a record just before the sync's write gets to it. */
    private Integer meddle(Random faults, String call) {
        if (call.contains("PATCH") && faults.nextInt(4) == 0) {
            editThere();
        }
        return faults.nextInt(9) != 0
                ? null
                : call.startsWith("GET")
                        ? Integer.valueOf(500)
                        : List.of(429, 503, Central.DROP).get(faults.nextInt(3));
    }

    private void calmDown() {
        for (int round = 0; round < 2; round++) {
            synced.after(Duration.ofMinutes(11)).runFull();
            if (synced.state().equals("stopped")) {
                company.post(Synced.SYNC + "/confirm");
                synced.settle();
            }
        }
        assertThat(synced.state()).isIn("up-to-date", "needs-attention");
    }

    private void act() {
        switch (random.nextInt(16)) {
            case 0, 1 -> create(!direction.equals("read"));
            case 2 -> create(direction.equals("write"));
            case 3, 4, 5 -> editHere();
            case 6, 7 -> editThere();
            case 8 -> deleteHere();
            case 9 ->
                pick(inUseThere()).ifPresent(record -> {
                    stories.get(record.get(MARK).asText()).deletedThere = true;
                    erp.remove(record.get("number").asText());
                });
            case 10 -> company.post(Synced.SYNC + "/run?full=" + random.nextBoolean());
            case 11 -> {
                if (random.nextInt(5) == 0) {
                    world.stop();
                    world.start();
                }
            }
            default -> synced.after(Duration.ofSeconds(random.nextInt(150)));
        }
    }

    private <T> Optional<T> pick(List<T> all) {
        return all.isEmpty() ? Optional.empty() : Optional.of(all.get(random.nextInt(all.size())));
    }

    private String value() {
        return "V" + ++values;
    }

    private void create(boolean here) {
        String mark = value();
        Story story = new Story();
        stories.put(mark, story);
        if (here) {
            company.upsert("customer", "{no: '%1$s', name: '%1$s', mark: '%1$s'}".formatted(mark));
        } else {
            erp.company.put("customers", null, "{number: '%1$s', displayName: '%1$s', %2$s: '%1$s'}", mark, MARK);
        }
    }

    private List<JsonNode> ours() {
        return company.items("tables/customer/records").stream()
                .filter(record -> !record.at("/values/mark").asText().equals("anchor"))
                .toList();
    }

    private List<ObjectNode> inUseThere() {
        return erp.company.all("customers").stream()
                .filter(record -> !record.get(MARK).asText().equals("anchor")
                        && !record.get("blocked").asText().equals("All"))
                .sorted(Comparator.comparing(record -> record.get(MARK).asText()))
                .toList();
    }

    private String field() {
        return List.of("no", "name", "name", "city", "city").get(random.nextInt(5));
    }

    private void editHere() {
        pick(ours()).ifPresent(record -> {
            String field = field();
            String value = value();
            Reply reply = company.send(
                    "PATCH",
                    "tables/customer/records/" + record.get("id").asText(),
                    "{values: {%s: '%s'}}",
                    field,
                    value);
            assertThat(reply.status()).isEqualTo(direction.equals("read") ? 409 : 200);
            if (reply.status() == 200) {
                stories.get(record.at("/values/mark").asText()).lastHere.put(field, value);
            }
        });
    }

    private void deleteHere() {
        pick(ours()).filter(record -> !direction.equals("read")).ifPresent(record -> {
            company.delete("tables/customer/records/" + record.get("id").asText());
            stories.get(record.at("/values/mark").asText()).deletedHere = true;
        });
    }

    private void editThere() {
        pick(inUseThere()).ifPresent(record -> {
            String field = field();
            String value = value();
            erp.company.put("customers", record.get("number").asText(), "{%s: '%s'}", PROPERTIES.get(field), value);
            stories.get(record.get(MARK).asText()).lastThere.put(field, value);
        });
    }

    private List<Map<String, String>> here(String mark) {
        return ours().stream()
                .map(record -> record.get("values"))
                .filter(record -> record.get("mark").asText().equals(mark))
                .<Map<String, String>>map(record -> PROPERTIES.keySet().stream()
                        .collect(Collectors.toMap(
                                field -> field, field -> record.get(field).asText(""))))
                .toList();
    }

    private List<Map<String, String>> there(String mark) {
        return inUseThere().stream()
                .filter(record -> record.get(MARK).asText().equals(mark))
                .<Map<String, String>>map(record -> PROPERTIES.keySet().stream()
                        .collect(Collectors.toMap(
                                field -> field,
                                field -> record.get(PROPERTIES.get(field)).asText())))
                .toList();
    }

    private static void checkAgreement(String mark, List<Map<String, String>> here, List<Map<String, String>> there) {
        assertThat(here).as("the record " + mark).hasSizeLessThan(2).isEqualTo(there);
    }

    /** Before anyone has decided anything: each side's last edit of a field stands, unless the other side has edited it after seeing it. */
    private void checkUndecided(String mark, Story story) {
        List<Map<String, String>> here = here(mark);
        List<Map<String, String>> there = there(mark);
        assertThat(List.of(here.size(), there.size()))
                .as("the copies of " + mark)
                .allMatch(copies -> copies < 2);
        if (company.items(Synced.SYNC + "/held").stream()
                .noneMatch(held -> held.at("/values/mark").asText().equals(mark)
                        || held.at("/ours/mark").asText().equals(mark))) {
            checkAgreement(mark, here, there);
            assertThat(here.isEmpty())
                    .as("that " + mark + " is gone")
                    .isEqualTo(story.deletedHere || story.deletedThere);
        }
        for (String field : PROPERTIES.keySet()) {
            String ourLast = story.lastHere.get(field);
            String theirLast = story.lastThere.get(field);
            String ours = here.isEmpty() ? null : here.get(0).get(field);
            String theirs = there.isEmpty() ? null : there.get(0).get(field);
            if (ourLast != null && ours != null && !ours.equals(ourLast)) {
                assertThat(ours)
                        .as(field + " of " + mark + " here")
                        .isEqualTo(theirLast)
                        .satisfies(later -> assertThat(isLater(later, ourLast)).isTrue());
                assertThat(erp.written).as("what was sent").anyMatch(write -> write.contains('"' + ourLast + '"'));
            }
            if (theirLast != null && theirs != null && !theirs.equals(theirLast)) {
                assertThat(theirs)
                        .as(field + " of " + mark + " there")
                        .isEqualTo(ourLast)
                        .satisfies(
                                later -> assertThat(isLater(later, theirLast)).isTrue());
                assertThat(company.items("changes").toString())
                        .as("what was taken")
                        .contains('"' + theirLast + '"');
            }
        }
    }

    private static boolean isLater(String one, String other) {
        return Integer.parseInt(one.substring(1)) > Integer.parseInt(other.substring(1));
    }
}
