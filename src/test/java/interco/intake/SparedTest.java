package interco.intake;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import interco.data.Catalog;
import interco.data.DataRecord;
import interco.data.Records;
import interco.data.Revision;
import interco.data.Table;
import interco.db.Tx;
import interco.testing.TestCompany;
import interco.testing.World;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A comparison or a preview writes no row that stays as it is, and still finds those that the publisher lacks. */
class SparedTest {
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
        return world.operations().database.in(spoke.actor().companyId(), query);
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
        assertThat(touched()).containsExactlyInAnyOrder("0", "7", "4499");
        spoke.post(subscription + "/resync");
        world.settle();
        assertThat(spoke.rows("item")).isEqualTo(hub.rows("item"));
        assertThat(compare(subscription)).containsExactly(4500, 0, 0, 0);
    }

    @Test
    void aRecordPastTheLimitIsLeftToBeWritten() {
        subscribed(2);
        Table item = read(Catalog::of).get("item");
        Table unit = read(Catalog::of).get("unit");
        List<DataRecord> records = read(tx -> Records.page(tx, item, Records.FIRST_ID, 2));
        Spared spared = new Spared(1);
        assertThat(records)
                .map(record -> spared.take(Revision.keeping(
                        item, record, record.status(), record.provenance().withNamed(99), record.changedAt())))
                .containsExactly(true, false);
        assertThat(records).map(record -> spared.has(item, record.offeredAs())).containsExactly(true, false);
        assertThat(spared.has(unit, records.get(0).offeredAs())).isFalse();
    }
}
