package interco.subscribe;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import interco.testing.TestCompany;
import interco.testing.TestPostgres;
import interco.testing.World;
import interco.web.Show;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReplicationTest {
    @RegisterExtension
    static World world = World.stepped();

    private final TestCompany hub =
            world.company().table("item", "no", "name", "cost:decimal").publish("items", "item");
    private final TestCompany spoke = world.company().link(hub);

    private String subscribed(String... settings) {
        hub.upsert("item", "{no: '1', name: 'Desk', cost: '1.00'}");
        String subscription = spoke.subscribe(hub, "items", settings);
        world.settle();
        return subscription;
    }

    @Test
    void editsRenamesAndDeletesFollowAndTheRegistersAgree() {
        String subscription = subscribed();
        String copy = spoke.pathOf("item", "1");
        hub.edit("item", "1", "{no: '2', name: null}");
        hub.upsert("item", "{no: '3'}");
        world.settle();
        hub.delete(hub.pathOf("item", "3"));
        world.settle();
        assertThat(spoke.rows("item")).containsExactly("2||1.00");
        assertThat(spoke.pathOf("item", "2")).isEqualTo(copy);
        assertThat(spoke.rows("item", "status=withdrawn")).containsExactly("3||");
        assertThat(spoke.state(subscription)).isEqualTo("up-to-date");
        JsonNode line = hub.items("topics/items/register").get(0);
        int last = hub.items("topics/items/messages").size();
        assertThat(Stream.of(
                        line.get("notified"),
                        line.get("consumed"),
                        line.get("processed"),
                        spoke.get(subscription).get("processed")))
                .allMatch(number -> number.asInt() == last);
        assertThat(spoke.items(subscription + "/messages")).allMatch(message -> message.hasNonNull("processedAt"));
        assertThat(hub.get("topics/items/messages/" + last)
                        .at("/entries/0/values")
                        .isNull())
                .isTrue();
    }

    @Test
    void recordsOfTwoTablesThatShareAnIdAreBothPassedOn() {
        spoke.table("one", "no", "name").table("two", "no", "name").upsert("one", "{no: 'A'}");
        spoke.upsert("two", "{no: 'B'}");
        world.features()
                .core
                .database()
                .run(
                        spoke.actor().companyId(),
                        tx -> tx.update(
                                        "update record set id = (select id from record where company_id = :company and key = 'A') where company_id = :company")
                                .execute());
        TestCompany reader = world.company().link(spoke.publish("both", "one", "two"));
        reader.subscribe(spoke, "both");
        world.settle();
        spoke.edit("one", "A", "{name: 'First'}");
        spoke.edit("two", "B", "{name: 'Second'}");
        world.settle();
        assertThat(reader.rows("one")).containsExactly("A|First");
        assertThat(reader.rows("two")).containsExactly("B|Second");
    }

    @Test
    void subscribedFieldsAreLockedAndTheRefusalNamesTheOwner() {
        subscribed();
        assertThat(spoke.send("PATCH", spoke.pathOf("item", "1"), "{values: {name: 'Mine'}}")
                        .refused(409))
                .contains("name belongs to " + Show.words(hub.code()));
        spoke.send("DELETE", spoke.pathOf("item", "1")).refused(409);
        spoke.table("item", "no", "name", "cost:decimal", "note").edit("item", "1", "{note: 'local'}");
        hub.edit("item", "1", "{name: 'Table'}");
        world.settle();
        assertThat(spoke.rows("item")).containsExactly("1|Table|1.00|local");
    }

    @Test
    void aLoadConvergesWhileThePublisherKeepsWriting() {
        hub.upsert(
                "item",
                IntStream.range(0, 3500)
                        .mapToObj(n -> "{no: '%d', name: 'first'}".formatted(n))
                        .toArray(String[]::new));
        world.settle();
        spoke.subscribe(hub, "items");
        Random random = new Random(3);
        for (int step = 0; step < 40; step++) {
            world.step();
            hub.post(
                    "tables/item/records/batch",
                    "{upsert: [{no: '%d', name: 'step %d'}, {no: 'new %d'}], delete: [{no: '%d'}]}",
                    2 * random.nextInt(1750),
                    step,
                    step,
                    2 * random.nextInt(1750) + 1);
        }
        world.settle();
        assertThat(spoke.rows("item")).hasSizeGreaterThan(3400).isEqualTo(hub.rows("item"));
        assertThat(hub.items("topics/items/messages"))
                .allMatch(message -> message.get("changes").asInt() <= 1000);
    }

    @Test
    void aManualSubscriptionTakesNothingUntilOnePullBringsItAll() {
        String subscription = subscribed("pull: 'manual'");
        world.pass(Duration.ofHours(1));
        world.settle();
        assertThat(spoke.rows("item")).isEmpty();
        assertThat(spoke.state(subscription)).isEqualTo("behind");
        hub.upsert("item", "{no: '2'}");
        spoke.post(subscription + "/pull");
        world.settle();
        assertThat(spoke.rows("item")).hasSize(2);
        hub.upsert("item", "{no: '3'}");
        world.settle();
        assertThat(spoke.rows("item")).hasSize(2);
        assertThat(spoke.state(subscription)).isEqualTo("behind");
        assertThat(hub.texts("topics/items/register", "behind")).containsExactly("1");
    }

    @Test
    void aScheduledSubscriptionWaitsForItsTime() {
        subscribed("pull: {every: 'PT15M'}");
        hub.upsert("item", "{no: '2'}");
        world.pass(Duration.ofMinutes(14));
        world.settle();
        assertThat(spoke.rows("item")).hasSize(1);
        world.pass(Duration.ofMinutes(1));
        world.settle();
        assertThat(spoke.rows("item")).hasSize(2);
    }

    @Test
    void aLostNotificationCostsOnlyAMinute() {
        subscribed();
        hub.upsert("item", "{no: '2'}");
        world.step();
        assertThat(world.features()
                        .core
                        .database()
                        .<Integer>shared(tx -> tx.update("delete from job where kind = 'notify'")
                                .execute()))
                .isEqualTo(1);
        world.settle();
        assertThat(spoke.rows("item")).hasSize(1);
        world.pass(Duration.ofMinutes(15));
        world.settle();
        assertThat(spoke.rows("item")).hasSize(2);
    }

    @Test
    void aNotificationWithinTheEnvironmentIsTriedAgain() {
        subscribed();
        int publisher = world.features()
                .core
                .companies()
                .byCode(hub.code())
                .orElseThrow()
                .id();
        world.features()
                .core
                .database()
                .run(
                        publisher,
                        tx -> tx.update(
                                        "update party set failing = true, quiet_until = :until where company_id = :company")
                                .bind("until", tx.now().plusSeconds(5))
                                .execute());
        hub.upsert("item", "{no: '2'}");
        world.settle();
        assertThat(spoke.rows("item")).hasSize(1);
        world.pass(Duration.ofSeconds(10));
        world.settle();
        assertThat(spoke.rows("item")).hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void eitherSideCanPauseAndCatchesUp(boolean publisher) {
        String subscription = subscribed();
        TestCompany side = publisher ? hub : spoke;
        String path = publisher ? "topics/items" : subscription;
        side.patch(path, "{paused: true}");
        hub.upsert("item", "{no: '2'}");
        spoke.post(subscription + "/pull");
        world.settle();
        assertThat(spoke.rows("item")).hasSize(1);
        side.patch(path, "{paused: false}");
        world.settle();
        assertThat(spoke.rows("item")).hasSize(2);
    }

    @Test
    void aRecordThatDoesNotFitIsHeldUntilItsCauseIsGone() {
        spoke.table("item", "no", "{code: 'name', type: 'text', maxLength: 3}", "cost:decimal");
        hub.upsert("item", "{no: '2', name: 'Pen'}");
        String subscription = subscribed();
        assertThat(spoke.rows("item")).containsExactly("2|Pen|");
        assertThat(spoke.texts(subscription + "/held", "detail"))
                .singleElement()
                .asString()
                .contains("item 1", "the most is 3");
        assertThat(spoke.state(subscription)).isEqualTo("needs-attention");
        assertThat(hub.texts("topics/items/register", "held")).containsExactly("1");
        spoke.table("item", "no", "name", "cost:decimal");
        world.settle();
        assertThat(spoke.rows("item")).containsExactly("1|Desk|1.00", "2|Pen|");
        assertThat(hub.texts("topics/items/register", "held")).containsExactly("0");
    }

    @Test
    void aCursorThatThePublisherDoesNotKnowGetsALoad() {
        String subscription = subscribed();
        // As after a restore of the publisher: the same numbers, given to other messages.
        TestPostgres.execute(
                world.databaseUrl(),
                "update topic_message set id = gen_random_uuid() where company_id = "
                        + hub.actor().companyId(),
                "update record set vals = '1\u001fRestored' where company_id = "
                        + hub.actor().companyId());
        spoke.post(subscription + "/pull");
        world.settle();
        assertThat(spoke.rows("item")).containsExactly("1|Restored|");
    }

    @Test
    void compareFindsDriftAndResyncRepairsIt() {
        hub.upsert("item", "{no: '2'}", "{no: '3'}", "{no: '4'}");
        String subscription = subscribed();
        int id = spoke.actor().companyId();
        TestPostgres.execute(
                world.databaseUrl(),
                "update record set vals = '1\u001fDrifted' where key = '1' and company_id = " + id,
                "delete from record where key = '2' and company_id = " + id,
                "delete from record where key = '3' and company_id = "
                        + hub.actor().companyId());
        JsonNode comparison = spoke.post(subscription + "/compare");
        assertThat(Stream.of("equal", "missing", "extra", "different")
                        .map(count -> comparison.get(count).asInt()))
                .containsExactly(1, 1, 1, 1);
        assertThat(spoke.rows("item")).contains("1|Drifted|");
        spoke.post(subscription + "/resync");
        world.settle();
        assertThat(spoke.rows("item")).isEqualTo(hub.rows("item"));
    }

    @ParameterizedTest
    @CsvSource({"keep, 1, 0", "retire, 0, 1", "delete, 0, 0"})
    void endingASubscriptionDoesWithItsRecordsAsAsked(String records, int active, int withdrawn) {
        spoke.delete(subscribed() + "?records=" + records);
        world.settle();
        assertThat(List.of(
                        spoke.rows("item").size(),
                        spoke.rows("item", "status=withdrawn").size()))
                .containsExactly(active, withdrawn);
        assertThat(hub.items("topics/items/register")).isEmpty();
        String again = subscribed();
        assertThat(spoke.rows("item")).containsExactly("1|Desk|1.00");
        assertThat(spoke.state(again)).isEqualTo("up-to-date");
    }

    @Test
    void oneStepSubscribesManyCompanies() {
        hub.upsert("item", "{no: '1'}");
        TestCompany unlinked = world.company();
        JsonNode results = hub.post(
                        "topics/items/subscribers",
                        "{companies: ['%s', '%s', 'unknown']}",
                        spoke.code(),
                        unlinked.code())
                .get("companies");
        world.settle();
        assertThat(List.of(spoke.rows("item"), unlinked.rows("item"))).allMatch(rows -> rows.equals(List.of("1||")));
        assertThat(results.at("/2/problem").asText()).contains("no company");
    }

    @Test
    void aOneToOneSubscriptionFollowsThePublishersFields() {
        String subscription = subscribed();
        hub.put(
                "tables/item?discard=true",
                "{key: ['no'], fields: [{code: 'no', type: 'text'}, {code: 'cost', type: 'text'}, {code: 'kind', type: 'choice', options: ['A']}]}");
        hub.upsert("item", "{no: '1', cost: 'ask', kind: 'A'}");
        world.settle();
        hub.table("item", "no", "cost", "{code: 'kind', type: 'choice', options: ['A', 'B']}")
                .upsert("item", "{no: '2', kind: 'B'}");
        world.settle();
        assertThat(spoke.rows("item")).containsExactly("1|Desk|ask|A", "2|||B");
        assertThat(spoke.get(subscription).get("notes").toString())
                .contains(
                        "new field, kind, which is taken",
                        "cost in item changed from decimal to text",
                        "name in item is no longer published");
        spoke.delete(subscription + "/notes");
        assertThat(spoke.get(subscription).get("notes")).isEmpty();
    }
}
