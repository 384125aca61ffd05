package interco.intake;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import interco.db.Tx;
import interco.testing.TestCompany;
import interco.testing.World;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A comparison or a preview writes nothing, and foresees what a load then does. */
class ForecastTest {
    @RegisterExtension
    static World world = World.stepped();

    private final TestCompany hub =
            world.company().table("item", "no", "name").table("unit", "code").publish("items", "item", "unit");
    private final TestCompany spoke = world.company().link(hub);

    private String subscribed(int items) {
        hub.upsert(
                "item",
                IntStream.range(0, items).mapToObj("{no: '%d'}"::formatted).toArray(String[]::new));
        hub.upsert("unit", "{code: 'kg'}");
        String subscription = spoke.subscribe(hub, "items", "pull: 'manual'");
        spoke.post(subscription + "/pull");
        world.settle();
        return subscription;
    }

    private <T> T read(Function<Tx, T> query) {
        return world.features().core.database().in(spoke.actor().companyId(), query);
    }

    /** An update that was taken back leaves its transaction's id in the row. */
    private List<String> touched() {
        return read(tx -> tx.query("select key from record where company_id = :company and xmax <> '0'")
                .mapTo(String.class)
                .list());
    }

    private List<Integer> compare(String subscription) {
        JsonNode comparison = spoke.post(subscription + "/compare");
        return Stream.of("equal", "missing", "extra", "different")
                .map(count -> comparison.get(count).asInt())
                .toList();
    }

    @Test
    void equalRecordsAreNotWritten() {
        String subscription = subscribed(4500);
        assertThat(compare(subscription)).containsExactly(4501, 0, 0, 0);
        JsonNode preview = spoke.post(subscription + "/preview", "{party: '%s', topic: 'items'}", hub.code());
        assertThat(preview.get("unchanged").asInt()).isEqualTo(4501);
        assertThat(preview.get("withdraw").asInt()).isZero();
        assertThat(touched()).isEmpty();
    }

    @Test
    void whatDiffersIsFoundAmongThem() {
        String subscription = subscribed(4500);
        hub.post(
                "tables/item/records/batch",
                "{upsert: [{no: '7', name: 'Desk'}, {no: 'new'}], delete: [{no: '0'}, {no: '4499'}]}");
        world.settle();
        assertThat(compare(subscription)).containsExactly(4498, 1, 2, 1);
        assertThat(touched()).isEmpty();
        spoke.post(subscription + "/resync");
        world.settle();
        assertThat(spoke.rows("item")).isEqualTo(hub.rows("item"));
        assertThat(compare(subscription)).containsExactly(4500, 0, 0, 0);
    }

    @Test
    void referencesAndSwappedKeysResolveAcrossPages() {
        hub.table("account", "no", "{code: 'parent', type: 'text', references: 'account'}")
                .publish("accounts", "account");
        hub.upsert(
                "account",
                IntStream.range(0, 2500)
                        .mapToObj(no -> "{no: '%d', parent: '%d'}".formatted(no, 2499 - no))
                        .toArray(String[]::new));
        JsonNode preview = spoke.post("subscriptions/new/preview", "{party: '%s', topic: 'accounts'}", hub.code());
        assertThat(List.of(preview.get("create").asInt(), preview.get("hold").asInt()))
                .containsExactly(2500, 0);
        assertThat(spoke.items("tables")).isEmpty();

        String subscription = subscribed(2500);
        hub.edit("item", "0", "{no: 'spare'}");
        hub.edit("item", "2499", "{no: '0'}");
        hub.edit("item", "spare", "{no: '2499'}");
        world.settle();
        assertThat(compare(subscription)).containsExactly(2499, 0, 0, 2);
    }

    @Test
    void aRecordThatWasMadeAgainIsOneExtraAndOneMissing() {
        String subscription = subscribed(3);
        hub.delete(hub.pathOf("item", "1"));
        hub.upsert("item", "{no: '1'}");
        world.settle();
        assertThat(compare(subscription)).containsExactly(3, 1, 1, 0);
    }

    @Test
    void moreThanOnePartOfHeldRecordsIsCountedOnce() {
        for (int batch = 0; batch < 3; batch++) {
            String[] records = IntStream.range(7000 * batch, 7000 * (batch + 1))
                    .mapToObj("{no: '%d'}"::formatted)
                    .toArray(String[]::new);
            hub.upsert("item", records);
        }
        spoke.table("kind", "code").table("item", "no", "{code: 'kind', type: 'text', references: 'kind'}");
        JsonNode preview = spoke.post(
                "subscriptions/new/preview",
                "{party: '%s', topic: 'items', tables: [{source: 'item', fields: [{source: 'no', target: 'no'}, {source: 'no', target: 'kind'}]}]}",
                hub.code());
        assertThat(List.of(preview.get("create").asInt(), preview.get("hold").asInt()))
                .containsExactly(0, 21_000);
    }

    @Test
    void aRenameIsOneDifferenceWhateverRefersToIt() {
        hub.table("item", "no", "name", "{code: 'unit', type: 'text', references: 'unit'}");
        String subscription = subscribed(2);
        hub.upsert("item", "{no: '0', unit: 'kg'}", "{no: '1', unit: 'kg'}");
        spoke.post(subscription + "/pull");
        world.settle();
        hub.edit("unit", "kg", "{code: 'KILO'}");
        world.settle();
        assertThat(compare(subscription)).containsExactly(2, 0, 0, 1);
    }

    @Test
    void aTwinOnALaterPageIsHeldAndTheFirstAdopted() {
        hub.upsert(
                "item",
                IntStream.range(0, 2500)
                        .mapToObj(no -> "{no: '%d', name: 'n%d'}".formatted(no, no % 2499))
                        .toArray(String[]::new));
        spoke.table("item", "no", "name").upsert("item", "{no: 'own', name: 'n0'}");
        JsonNode preview = spoke.post(
                "subscriptions/new/preview",
                "{party: '%s', topic: 'items', onMatch: 'adopt', tables: [{source: 'item', matchOn: ['name']}]}",
                hub.code());
        assertThat(Stream.of("create", "update", "hold")
                        .map(count -> preview.get(count).asInt()))
                .containsExactly(2498, 1, 1);
    }
}
