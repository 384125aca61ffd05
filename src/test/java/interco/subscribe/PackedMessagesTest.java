package interco.subscribe;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import interco.broker.Protocol;
import interco.builtin.Gzip;
import interco.testing.TestCompany;
import interco.testing.World;
import java.io.IOException;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class PackedMessagesTest {
    @RegisterExtension
    static World world = World.stepped();

    private final TestCompany hub = world.company().table("item", "no", "name").publish("items", "item");
    private final TestCompany spoke = world.company().link(hub);
    private final String subscription = spoke.subscribe(hub, "items");

    private void write(int records, String name) {
        hub.upsert(
                "item",
                IntStream.range(0, records)
                        .mapToObj(n -> "{no: 'No%dX', name: '%s'}".formatted(n, name))
                        .toArray(String[]::new));
        world.settle();
    }

    private Protocol.Messages ask(boolean gzip) {
        UUID uid = world.features()
                .core
                .database()
                .in(spoke.actor().companyId(), tx -> Subscription.all(tx).get(0).uid());
        return world.features()
                .links
                .calls
                .to(
                        spoke.party(hub),
                        Protocol.REQUEST_NEW_MESSAGES,
                        new Protocol.MessageRequest("items", uid, null, false, gzip));
    }

    @Test
    void onlyACallerThatAsksGetsBodiesPacked() throws IOException {
        write(300, "Desk");
        List<Protocol.Message> packed = ask(true).messages();
        List<Protocol.Message> plain = ask(false).messages();
        assertThat(plain).noneMatch(Protocol.Message::gzip).hasSameSizeAs(packed);
        assertThat(packed).filteredOn(Protocol.Message::gzip).hasSize(1);
        for (int i = 0; i < plain.size(); i++) {
            byte[] body = packed.get(i).body();
            assertThat(packed.get(i).gzip() ? Gzip.unpack(body, 1_000_000) : body)
                    .isEqualTo(plain.get(i).body());
        }
        assertThat(spoke.rows("item")).hasSize(300).isEqualTo(hub.rows("item"));
    }

    @Test
    void aReplyIsBoundedByWhatItUnpacksTo() {
        for (String letter : List.of("a", "b", "c", "d", "e", "f", "g")) {
            write(100, letter.repeat(9000));
        }
        Protocol.Messages reply = ask(false);
        assertThat(reply.more()).isTrue();
        assertThat(reply.messages().stream()
                        .mapToInt(message -> message.body().length)
                        .sum())
                .isBetween(4 << 20, 5 << 20);
        assertThat(reply.reach().number())
                .isEqualTo(reply.messages().get(reply.messages().size() - 1).number());
    }

    @Test
    void anErasureReachesIntoThem() {
        write(300, "Desk");
        assertThat(allShown()).contains("No7X");
        hub.post(hub.pathOf("item", "No7X") + "/erase");
        world.settle();
        assertThat(allShown()).contains("No8X").doesNotContain("No7X");
        assertThat(ask(false).messages()).noneMatch(message -> new String(message.body(), UTF_8).contains("No7X"));
    }

    private String allShown() {
        StringBuilder shown = new StringBuilder();
        for (int number = hub.items("topics/items/messages").size(); number > 0; number--) {
            shown.append(hub.get("topics/items/messages/" + number));
        }
        for (int position = spoke.items(subscription + "/messages").size(); position > 0; position--) {
            shown.append(spoke.get(subscription + "/messages/" + position));
        }
        return shown.toString();
    }
}
