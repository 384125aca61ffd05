package interco.intake;

import static org.assertj.core.api.Assertions.assertThat;

import interco.intake.held.Held;
import interco.intake.held.Waits;
import interco.testing.TestCompany;
import interco.testing.World;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A company just acquired has customers under its own numbers, and its 10000 is not the group's. */
class MatchTest {
    @RegisterExtension
    static World world = World.stepped();

    private final TestCompany group = withTables(world.company());
    private final TestCompany acquired = withTables(world.company()).link(group);

    private static TestCompany withTables(TestCompany company) {
        return company.table("customer", "no", "name", "vat")
                .table("order", "no", "{code: 'customer', type: 'text', references: 'customer'}");
    }

    private String subscribe(String onMatch) {
        String subscription = acquired.subscribe(
                group.publish("t", "customer", "order"),
                "t",
                "onMatch: '" + onMatch + "'",
                "tables: [{source: 'customer', matchOn: ['vat']}, {source: 'order'}]");
        world.settle();
        return subscription;
    }

    private void decide(String subscription, String body) {
        acquired.post(subscription + "/held/decisions", body);
        world.settle();
    }

    @BeforeEach
    void fill() {
        group.upsert("customer", "{no: '10000', name: 'Alder', vat: 'DE 1.1'}");
        group.upsert("order", "{no: 'A', customer: '10000'}");
        acquired.upsert(
                "customer", "{no: '10000', name: 'Birch', vat: 'DE22'}", "{no: '7', name: 'Alder Ltd', vat: 'de-11'}");
    }

    @Test
    void anAdoptedRecordKeepsItsKeyAndReferencesAreTranslated() {
        String subscription = subscribe("hold");
        assertThat(acquired.held(subscription)).containsExactly("10000:match", "A:missing-reference");
        decide(subscription, "{decision: 'adopt', reason: 'match'}");
        assertThat(acquired.rows("customer")).containsExactly("10000|Birch|DE22", "7|Alder|DE 1.1");
        assertThat(acquired.rows("order")).containsExactly("A|7");
        group.edit("customer", "10000", "{no: '20000', name: 'Alder AG'}");
        world.settle();
        assertThat(acquired.rows("customer")).contains("7|Alder AG|DE 1.1");
        assertThat(acquired.rows("order")).containsExactly("A|7");
        assertThat(acquired.send("GET", subscription + "/keys").text()).contains("customer,20000,7");
        assertThat(acquired.post(subscription + "/compare").get("equal").asInt())
                .isEqualTo(2);
    }

    @Test
    void anAdoptionCanBeUndoneEvenWhereMatchesAreAdoptedUnasked() {
        String subscription = subscribe("adopt");
        acquired.delete(acquired.pathOf("customer", "7") + "/adoption");
        world.settle();
        assertThat(acquired.rows("customer")).contains("7|Alder Ltd|de-11");
        assertThat(acquired.record("customer", "7").get("source").isNull()).isTrue();
        assertThat(acquired.held(subscription)).contains("10000:match");
    }

    @Test
    void aWithdrawalMakesAnAdoptedRecordLocalAgain() {
        subscribe("adopt");
        group.delete(group.pathOf("order", "A"));
        group.delete(group.pathOf("customer", "10000"));
        world.settle();
        assertThat(acquired.record("customer", "7").get("source").isNull()).isTrue();
    }

    @Test
    void aClashOfKeysIsAmbiguousAndCanBeCreatedUnderANewKey() {
        acquired.delete(acquired.pathOf("customer", "7"));
        String subscription = subscribe("adopt");
        assertThat(acquired.held(subscription)).containsExactly("10000:ambiguous", "A:missing-reference");
        assertThat(acquired.send("POST", subscription + "/held/decisions", "{decision: 'create', reason: 'ambiguous'}")
                        .refused(409))
                .contains("Choose another key");
        decide(subscription, "{decision: 'create', reason: 'ambiguous', prefix: 'G-'}");
        assertThat(acquired.rows("customer")).containsExactly("10000|Birch|DE22", "G-10000|Alder|DE 1.1");
        assertThat(acquired.rows("order")).containsExactly("A|G-10000");
    }

    @Test
    void severalMatchesNeedAChoiceAndABlankMatchesNothing() {
        acquired.upsert("customer", "{no: '8', vat: 'DE11'}", "{no: '9', vat: '--'}");
        group.upsert("customer", "{no: '30000', vat: '.'}");
        String subscription = subscribe("adopt");
        String held =
                acquired.texts(subscription + "/held?reason=ambiguous", "id").get(0);
        acquired.send("POST", subscription + "/held/decisions", "{decision: 'adopt', ids: ['%s']}", held)
                .refused(422);
        decide(
                subscription,
                "{decision: 'adopt', ids: ['%s'], record: %s}"
                        .formatted(held, acquired.record("customer", "8").get("id")));
        assertThat(acquired.rows("customer")).contains("8|Alder|DE 1.1", "9||--", "30000||.");
    }

    @Test
    void anIgnoredRecordStaysIgnoredThroughChangesAndLoads() {
        group.delete(group.pathOf("order", "A"));
        String subscription = subscribe("hold");
        decide(subscription, "{decision: 'ignore', reason: 'match'}");
        group.edit("customer", "10000", "{name: 'Changed'}");
        acquired.post(subscription + "/resync");
        world.settle();
        assertThat(acquired.state(subscription)).isEqualTo("up-to-date");
        assertThat(acquired.items(subscription + "/held?reason=ignored")).hasSize(1);
        assertThat(acquired.rows("customer")).contains("7|Alder Ltd|de-11");
    }

    @Test
    void whatTheCompanyPublishesItselfIsNotAdoptedUnasked() {
        acquired.publish("own", "customer");
        assertThat(acquired.held(subscribe("adopt"))).contains("10000:match");
    }

    @Test
    void aReferenceThatCameFirstIsPutRightWhenItsTargetIsAdopted() {
        acquired.subscribe(group.publish("orders", "order"), "orders");
        world.settle();
        acquired.subscribe(
                group.publish("customers", "customer"),
                "customers",
                "onMatch: 'adopt'",
                "tables: [{source: 'customer', matchOn: ['vat']}]");
        world.settle();
        assertThat(acquired.rows("order")).containsExactly("A|7");
    }

    @Test
    void aKeyThatIsTooLongToCreateIsRefusedAtOnce() {
        String subscription = subscribe("hold");
        assertThat(acquired.send(
                                "POST",
                                subscription + "/held/decisions",
                                "{decision: 'create', reason: 'match', prefix: '%s'}",
                                "x".repeat(500))
                        .refused(422))
                .contains("500 characters");
    }

    @Test
    void undoingAnAdoptionGivesBackTheKeyThatThePublisherHasRenamed() {
        acquired.edit("customer", "10000", "{no: '6'}");
        acquired.edit("customer", "7", "{no: '10000'}");
        subscribe("adopt");
        group.edit("customer", "10000", "{no: 'G1'}");
        world.settle();
        acquired.delete(acquired.pathOf("customer", "G1") + "/adoption");
        world.settle();
        assertThat(acquired.rows("customer")).contains("10000|Alder Ltd|de-11");
    }

    @Test
    void onlyTheHeldRecordThatAWriteMayReleaseIsTriedAgain() {
        for (TestCompany company : List.of(group, acquired)) {
            company.upsert(
                    "customer",
                    IntStream.range(0, 50)
                            .mapToObj(n -> "{no: 'n%d', vat: 'v%1$d'}".formatted(n))
                            .toArray(String[]::new));
        }
        String subscription = subscribe("hold");
        acquired.upsert("customer", "{no: 'other', vat: 'unrelated'}");
        acquired.edit("customer", "other", "{name: 'Renamed'}");
        assertThat(due()).isEmpty();
        acquired.delete(acquired.pathOf("customer", "n1"));
        assertThat(due()).containsExactly("n1");
        world.settle();
        assertThat(acquired.held(subscription)).doesNotContain("n1:match").contains("n2:match");
    }

    private List<String> due() {
        return world.features()
                .core
                .database()
                .in(
                        acquired.actor().companyId(),
                        tx -> Held.byIds(tx, Waits.of(tx).due(100)).stream()
                                .map(Held::key)
                                .toList());
    }

    @Test
    void aMatchIsFoundByWhatARecordHasBecomeSinceTheSubscriptionBegan() {
        String subscription = subscribe("hold");
        acquired.upsert("customer", "{no: 'own1', vat: 'was 1'}", "{no: 'own2', vat: 'was 2'}");
        acquired.edit("customer", "own1", "{vat: 'is 1'}");
        acquired.delete(acquired.pathOf("customer", "own2"));
        group.upsert("customer", "{no: 'x1', vat: 'IS-1'}", "{no: 'x2', vat: 'WAS-1'}", "{no: 'x3', vat: 'WAS-2'}");
        world.settle();
        assertThat(acquired.held(subscription))
                .filteredOn(held -> held.startsWith("x"))
                .containsExactly("x1:match");
    }

    @Test
    void aMatchIsAdoptedOnceTheCompanyNoLongerPublishesIt() {
        acquired.upsert("customer", "{no: 'own', vat: 'one'}");
        group.upsert("customer", "{no: 'x', vat: 'One'}");
        acquired.publish("own", "customer");
        String subscription = subscribe("adopt");
        assertThat(acquired.held(subscription)).contains("x:match");
        acquired.delete("topics/own");
        world.settle();
        assertThat(acquired.held(subscription)).doesNotContain("x:match");
    }

    @Test
    void aValueThatVeryManyRecordsHaveIsAmbiguous() {
        acquired.upsert(
                "customer",
                IntStream.range(0, 40)
                        .mapToObj(n -> "{no: 'n%d', vat: 'none'}".formatted(n))
                        .toArray(String[]::new));
        group.upsert("customer", "{no: 'x', vat: 'None'}");
        assertThat(acquired.items(subscribe("adopt") + "/held"))
                .anyMatch(
                        held -> held.get("detail").asText().contains("matches more than 20 of this company's records"));
    }

    @Test
    void matchingReadsNoMoreRecordsThanItFinds() {
        acquired.upsert(
                "customer",
                IntStream.range(0, 3000)
                        .mapToObj(n -> "{no: 'n%d', vat: 'v%1$d'}".formatted(n))
                        .toArray(String[]::new));
        subscribe("hold");
        long read = world.features().core.writer().write(acquired.actor().companyId(), writing -> {
            List<Held> held =
                    Held.byKeys(writing.tx(), writing.catalog().get("customer").id(), List.of("10000"));
            LongSupplier rows = () -> writing.tx()
                    .query("select seq_tup_read + idx_tup_fetch from pg_stat_xact_user_tables where relname = 'record'")
                    .mapTo(Long.class)
                    .one();
            long before = rows.getAsLong();
            world.features().core.intake().apply(writing, List.of(held.get(0).offer()));
            return rows.getAsLong() - before;
        });
        assertThat(read).isBetween(1L, 20L);
    }
}
