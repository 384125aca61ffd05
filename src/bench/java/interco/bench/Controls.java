package interco.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.HttpRequest;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;

/** Duplicates and rules at a million records, and a large import under approval. */
final class Controls {
    private Controls() {}

    static void run(Rig rig) {
        String hub = rig.company(rig.server);
        String table = hub + "/tables/item";
        rig.server.call("PUT", table, Items.TABLE);
        for (int start = 0; start < 1_000_000; start += 100_000) {
            int first = start;
            rig.post(hub, Items.batches(100_000, n -> Items.json(first + n)));
        }
        Bystander editor = new Bystander(rig, hub);
        editor.during(
                "duplicates among a million records",
                () -> assertThat(rig.server
                                .get(table + "/duplicates?on=description")
                                .get("items"))
                        .hasSize(100));
        rig.server.call("PUT", table, Items.TABLE.replace("{code: 'price',", "{rule: {is: '>=0'}, code: 'price',"));
        editor.during(
                "their Quality, with nothing to find",
                () -> assertThat(rig.server.get(table + "/quality").get("items"))
                        .isEmpty());

        rig.server.call("PATCH", table, "{approval: ['price']}");
        byte[] csv = IntStream.range(0, 200_000)
                .mapToObj(n -> Items.key(n) + ",1000\n")
                .collect(joining("", "no,price\n", ""))
                .getBytes(UTF_8);
        AtomicReference<String> proposal = new AtomicReference<>();
        editor.during(
                "an import of 200,000 prices, until it is proposed",
                () -> proposal.set(Rig.send(rig.server.request(
                                "POST", table + "/imports", HttpRequest.BodyPublishers.ofByteArray(csv)))
                        .json()
                        .get("proposal")
                        .asText()));
        String approver = rig.server
                .call("POST", hub + "/tokens", "{name: 'Approver', role: 'editor'}")
                .get("token")
                .asText();
        editor.during(
                "its approval",
                () -> Rig.send(rig.server
                        .request("POST", hub + "/proposals/" + proposal.get() + "/approve", "")
                        .setHeader("Authorization", "Bearer " + approver)));
    }
}
