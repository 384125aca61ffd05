package interco.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.HttpRequest;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A steward's work on large tables: changing many records, and searching text that has accents. */
final class Daily {
    private Daily() {}

    static void run(Rig rig) {
        change(rig, 20_000);
        change(rig, 100_000);
        String hub = rig.hub();
        rig.post(
                hub,
                Items.batches(
                        1_000_000, n -> Items.json(n).replace("felt", "fëlt").replace("cork", "Körk")));
        for (String text : List.of("felt", "kork%20amber", "walnut", "qx", "ITEM-00999999")) {
            Rig.report(
                    "a search for %s among a million with accents, the slowest of 5"
                            .formatted(text.replace("%20", " ")),
                    Stream.generate(() -> Rig.millis(() -> rig.server.get(hub + "/tables/item/records?q=" + text)))
                                    .limit(5)
                                    .max(Double::compare)
                                    .orElseThrow()
                            / 1000,
                    "s");
        }
    }

    private static void change(Rig rig, int records) {
        String hub = rig.hub();
        byte[] csv = Stream.concat(
                        Stream.of(Items.FIELDS), IntStream.range(0, records).mapToObj(Items::values))
                .map(cells -> String.join(",", cells))
                .collect(joining("\n"))
                .getBytes(UTF_8);
        double importing = Rig.millis(() -> Rig.send(
                rig.server.request("POST", hub + "/tables/item/imports", HttpRequest.BodyPublishers.ofByteArray(csv))));
        ToDoubleFunction<String> raise = query -> Rig.millis(() -> assertThat(rig.server
                        .call(
                                "POST",
                                hub + "/tables/item/records/change" + query,
                                "{changes: [{field: 'price', percent: 3.5, roundTo: 0.05}, {field: 'vendor', set: 'New'}]}")
                        .get("updated")
                        .asInt())
                .isEqualTo(records));
        Rig.report("importing %d records".formatted(records), importing / 1000, "s");
        Rig.report("previewing a change of them all", raise.applyAsDouble("?dryRun=true") / 1000, "s");
        Rig.report("making it", raise.applyAsDouble("") / 1000, "s");
    }
}
