package interco.agreement;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import interco.testing.TestCompany;
import interco.testing.World;
import java.util.List;
import java.util.stream.Stream;

/** A head office that publishes items, and one subsidiary. */
record Group(World world, TestCompany hub, TestCompany spoke) {
    static Group of(World world) {
        TestCompany hub = world.company().table("item", "no", "name", "zone").publish("items", "item");
        return new Group(world, hub, world.company().link(hub, "tapped"));
    }

    /** Items are given as "no name zone", or with fewer. */
    Group write(String... items) {
        hub.upsert(
                "item",
                Stream.of(items)
                        .map(item -> (item + "  ").split(" ", -1))
                        .map(parts -> "{no: '%s', name: '%s', zone: '%s'}".formatted(parts[0], parts[1], parts[2]))
                        .toArray(String[]::new));
        return this;
    }

    String subscribe(String... settings) {
        String path = spoke.subscribe(hub, "items", settings);
        world.settle();
        return path;
    }

    String cell() {
        return "agreement/" + spoke.code() + "/items/item";
    }

    JsonNode check() {
        return hub.post("agreement/check")
                .get("items")
                .valueStream()
                .filter(cell -> cell.get("party").asText().equals(spoke.code())
                        && cell.get("table").asText().equals("item"))
                .findFirst()
                .orElseThrow();
    }

    /** The state, and the counts that are not 0. */
    static String summary(JsonNode cell) {
        return cell.get("state").asText()
                + Stream.of("equal", "missing", "extra", "different", "held", "overridden", "inFlight", "local")
                        .filter(count -> cell.get(count).asLong() > 0)
                        .map(count -> ", " + cell.get(count).asText() + " " + count)
                        .collect(joining());
    }

    String checked() {
        return summary(check());
    }

    /** As "key standing next". */
    List<String> records() {
        return hub.items(cell() + "/records").stream()
                .map(record -> String.join(
                        " ",
                        record.at("/key/0").asText(),
                        record.get("standing").asText(),
                        record.get("next").asText()))
                .sorted()
                .toList();
    }

    /** As someone with access to the database would. */
    void tamper(TestCompany company, String assignment, String key) {
        world.features()
                .core
                .database()
                .run(
                        company.actor().companyId(),
                        tx -> assertThat(tx.update("update record set " + assignment
                                                + " where company_id = :company and key = :key")
                                        .bind("key", key)
                                        .execute())
                                .isEqualTo(1));
    }
}
