package interco.intake;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import interco.access.Companies;
import interco.broker.CallFailure;
import interco.broker.Protocol;
import interco.broker.spi.Entry;
import interco.db.Database;
import interco.intake.held.BlockedChanges;
import interco.subscribe.Subscription;
import interco.testing.TestCompany;
import interco.testing.World;
import interco.work.Next;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Companies that each hold a change until another's comes. An item's zone says which of them gets it from the origin. */
class DeadlockTest {
    @RegisterExtension
    static World world = World.stepped();

    private static final String PARENT = "{code: 'parent', type: 'text', references: 'item'}";

    private TestCompany origin;
    private final List<String> topics = new ArrayList<>();

    @BeforeEach
    void twoItems() {
        origin = world.company().table("item", "no", "zone", "name", PARENT);
        origin.upsert("item", "{no: '1', zone: 'W', name: 'Bolt'}", "{no: '2', zone: 'N', name: 'Nut'}");
    }

    private static TestCompany relay() {
        return world.company().table("item", "no", "zone", "name", PARENT).publish("t", "item");
    }

    private TestCompany inZone(String zone) {
        String topic = "zone-" + topics.size();
        origin.put("topics/" + topic, "{tables: [{table: 'item', filter: {zone: '%s'}}]}", zone);
        topics.add("topics/" + topic);
        TestCompany company = relay();
        company.link(origin).subscribe(origin, topic);
        world.settle();
        return company;
    }

    private static String follow(TestCompany subscriber, TestCompany publisher, String... settings) {
        String subscription = subscriber.link(publisher).subscribe(publisher, "t", settings);
        world.settle();
        return subscription;
    }

    /** The subscribers get only the net change. */
    private void atOnce(Runnable edits) {
        topics.forEach(topic -> origin.patch(topic, "{paused: true}"));
        edits.run();
        topics.forEach(topic -> origin.patch(topic, "{paused: false}"));
        settle();
    }

    private static void settle() {
        for (int looks = 0; looks < 3; looks++) {
            world.settle();
            world.pass(Duration.ofMinutes(1));
        }
        world.settle();
    }

    private void rename(String from, String to) {
        origin.edit("item", from, "{no: '" + to + "'}");
    }

    private void swap(String one, String other) {
        rename(one, "spare");
        rename(other, one);
        rename("spare", other);
    }

    private static Database database() {
        return world.features().core.database();
    }

    private static void assertAtRest(TestCompany company) {
        assertThat(company.texts("subscriptions", "state")).containsOnly("up-to-date");
        assertAsksNoMore(company);
    }

    private static void assertAsksNoMore(TestCompany company) {
        assertThat(database().in(company.actor().companyId(), BlockedChanges::next))
                .isEqualTo(Next.DONE);
    }

    private void assertAsAtOrigin(TestCompany... companies) {
        for (TestCompany company : companies) {
            assertThat(company.rows("item")).isEqualTo(origin.rows("item"));
            assertAtRest(company);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"loopback", "http"})
    void swappedKeysThatTwoCompaniesGetThroughEachOther(String transfer) {
        TestCompany west = inZone("W");
        TestCompany north = inZone("N");
        west.link(north, transfer).subscribe(north, "t");
        north.subscribe(west, "t");
        world.settle();
        List<String> nuts = List.of(west.pathOf("item", "2"), north.pathOf("item", "2"));
        west.table("order", "no", "{code: 'item', type: 'text', references: 'item'}")
                .upsert("order", "{no: 'bolts', item: '1'}", "{no: 'nuts', item: '2'}");

        atOnce(() -> swap("1", "2"));

        assertThat(origin.rows("item")).containsExactly("1|N|Nut|", "2|W|Bolt|");
        assertAsAtOrigin(west, north);
        assertThat(List.of(west.pathOf("item", "1"), north.pathOf("item", "1"))).isEqualTo(nuts);
        assertThat(west.rows("order")).containsExactly("bolts|2", "nuts|1");
        for (TestCompany company : List.of(west, north)) {
            for (String key : List.of("1", "2")) {
                assertThat(company.texts(company.pathOf("item", key) + "/history", "event"))
                        .containsExactly("updated", "created");
            }
        }
    }

    @Test
    void throughCompaniesThatOnlyPassThemOn() {
        TestCompany west = inZone("W");
        TestCompany north = inZone("N");
        TestCompany toWest = relay();
        TestCompany toNorth = relay();
        follow(toWest, north, "tables: [{source: 'item', filter: {zone: 'N'}}]");
        follow(toNorth, west, "tables: [{source: 'item', filter: {zone: 'W'}}]");
        follow(west, toWest);
        follow(north, toNorth);
        atOnce(() -> swap("1", "2"));
        assertAsAtOrigin(west, north);
        assertThat(toWest.rows("item")).containsExactly("1|N|Nut|");
        assertThat(toNorth.rows("item")).containsExactly("2|W|Bolt|");
    }

    @Test
    void threeKeysInARingWhereNoCompanyHasAllThree() {
        origin.upsert("item", "{no: '3', zone: 'S', name: 'Pin'}");
        List<String> zones = List.of("W", "N", "S");
        List<TestCompany> ring = zones.stream().map(this::inZone).toList();
        for (int i = 0; i < 3; i++) {
            follow(
                    ring.get(i),
                    ring.get((i + 1) % 3),
                    "tables: [{source: 'item', filter: {zone: '%s'}}]".formatted(zones.get((i + 1) % 3)));
        }
        atOnce(() -> {
            swap("1", "2");
            swap("1", "3");
        });
        assertThat(ring.get(0).rows("item")).containsExactly("2|W|Bolt|", "3|N|Nut|");
        assertThat(ring.get(1).rows("item")).containsExactly("1|S|Pin|", "3|N|Nut|");
        assertThat(ring.get(2).rows("item")).containsExactly("1|S|Pin|", "2|W|Bolt|");
        ring.forEach(DeadlockTest::assertAtRest);
    }

    private List<TestCompany> pair() {
        List<TestCompany> pair = List.of(inZone("W"), inZone("N"));
        follow(pair.get(0), pair.get(1));
        follow(pair.get(1), pair.get(0));
        return pair;
    }

    @Test
    void manySwapsAndALongCircle() {
        itemsUpTo(90);
        List<TestCompany> pair = pair();
        atOnce(() -> {
            IntStream.range(0, 25).forEach(i -> swap("" + (2 * i + 1), "" + (2 * i + 2)));
            rename("90", "spare");
            IntStream.range(0, 39).forEach(i -> rename("" + (89 - i), "" + (90 - i)));
            rename("spare", "51");
        });
        assertAsAtOrigin(pair.get(0), pair.get(1));
    }

    @Test
    void swappedValuesThatMustBeUnique() {
        List<TestCompany> pair = pair();
        pair.forEach(
                one -> one.table("item", "no", "zone", "{code: 'name', type: 'text', rule: {unique: true}}", PARENT));
        atOnce(() -> origin.upsert("item", "{no: '1', name: 'Nut'}", "{no: '2', name: 'Bolt'}"));
        assertAsAtOrigin(pair.get(0), pair.get(1));
    }

    @ParameterizedTest
    @ValueSource(strings = {"1", "3"})
    void aRecordThatRefersToTheOneThatTakesItsKey(String newKey) {
        List<TestCompany> pair = pair();
        origin.edit("item", "2", "{parent: '1'}");
        settle();
        atOnce(() -> {
            rename("1", "spare");
            rename("2", newKey);
            rename("spare", "2");
        });
        assertThat(origin.rows("item")).contains(newKey + "|N|Nut|2");
        assertAsAtOrigin(pair.get(0), pair.get(1));
    }

    @Test
    void recordsThatLeaveTheOthersFilterAsTheySwap() {
        List<TestCompany> pair = pair();
        pair.forEach(one -> one.put("topics/t", "{tables: [{table: 'item', filter: {name: 'Bolt|Nut'}}]}"));
        settle();
        atOnce(this::swapAndLeaveTheFilter);
        assertThat(pair.get(0).rows("item")).containsExactly("2|W|Old bolt|");
        assertThat(pair.get(1).rows("item")).containsExactly("1|N|Old nut|");
        pair.forEach(DeadlockTest::assertAtRest);
    }

    @Test
    void aChangeThatItsPublisherHoldsForAnotherReasonIsWaitedFor() {
        List<TestCompany> pair = pair();
        TestCompany west = pair.get(0);
        TestCompany north = pair.get(1);
        north.put("topics/t", "{tables: [{table: 'item', filter: {zone: 'N'}}]}");
        north.upsert("item", "{no: '3', name: 'Its own'}");
        settle();
        atOnce(() -> {
            rename("2", "3");
            rename("1", "2");
        });
        assertThat(west.rows("item")).containsExactly("1|W|Bolt|", "2|N|Nut|");
        assertThat(west.held("subscriptions/" + origin.code() + "-zone-0")).containsExactly("2:other-source");
        pair.forEach(DeadlockTest::assertAsksNoMore);

        north.delete(north.pathOf("item", "3"));
        settle();
        assertAsAtOrigin(west, north);
    }

    @Test
    void renamedRecordsThatReferToEachOther() {
        List<TestCompany> pair = pair();
        origin.upsert("item", "{no: '1', parent: '2'}", "{no: '2', parent: '1'}");
        settle();
        atOnce(() -> {
            rename("1", "3");
            rename("2", "4");
        });
        assertThat(origin.rows("item")).containsExactly("3|W|Bolt|4", "4|N|Nut|3");
        assertAsAtOrigin(pair.get(0), pair.get(1));
    }

    @Test
    void newRecordsThatReferToEachOtherAreFreedAsTheManualSays() {
        List<TestCompany> pair = pair();
        atOnce(() -> origin.upsert("item", "{no: '3', zone: 'W', parent: '4'}", "{no: '4', zone: 'N', parent: '3'}"));
        assertThat(pair.get(0).held("subscriptions/" + origin.code() + "-zone-0"))
                .containsExactly("3:missing-reference");
        pair.forEach(DeadlockTest::assertAsksNoMore);

        atOnce(() -> origin.edit("item", "3", "{parent: null}"));
        atOnce(() -> origin.edit("item", "3", "{parent: '4'}"));
        assertAsAtOrigin(pair.get(0), pair.get(1));
    }

    @Test
    void nothingIsTakenAheadWhereTheWaitDoesNotComeBack() {
        TestCompany west = inZone("W");
        follow(west, inZone("N"));
        atOnce(() -> {
            rename("2", "3");
            rename("1", "2");
            origin.edit("item", "3", "{parent: '2'}");
        });
        assertThat(west.rows("item")).containsExactly("1|W|Bolt|", "2|N|Nut|");
        assertAsksNoMore(west);
    }

    @Test
    void aChangeThatAlsoBreaksItsPublishersRuleIsNotPassedOn() {
        List<TestCompany> pair = pair();
        TestCompany north = pair.get(1);
        north.put("topics/t", "{tables: [{table: 'item', filter: {zone: 'N'}}]}");
        north.table("item", "no", "zone", "{code: 'name', type: 'text', rule: {unique: true}}", PARENT)
                .upsert("item", "{no: '7', name: 'Taken'}");
        settle();
        atOnce(() -> {
            origin.edit("item", "2", "{name: 'Taken'}");
            swap("1", "2");
        });
        assertThat(pair.get(0).rows("item")).containsExactly("1|W|Bolt|", "2|N|Nut|");

        north.edit("item", "7", "{name: 'Another'}");
        settle();
        assertThat(pair.get(0).rows("item")).isEqualTo(origin.rows("item"));
        pair.forEach(DeadlockTest::assertAtRest);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aRecordWithALocalValueOrAReferrerIsNotWithdrawnAheadOfItsMessage(boolean localValue) {
        List<TestCompany> pair = pair();
        TestCompany west = pair.get(0);
        west.put("topics/t", "{tables: [{table: 'item', fields: ['no', 'zone', 'name', 'parent']}]}");
        west.table("item", "no", "zone", "name", PARENT, "note")
                .table("order", "no", "{code: 'item', type: 'text', references: 'item'}");
        if (localValue) {
            west.edit("item", "2", "{note: 'Ours'}");
        } else {
            west.upsert("order", "{no: 'nuts', item: '2'}");
        }
        pair.get(1).put("topics/t", "{tables: [{table: 'item', filter: {name: 'Bolt|Nut'}}]}");
        settle();
        List<String> before = west.rows("item");
        west.patch("topics/t", "{paused: true}");
        atOnce(() -> {
            origin.edit("item", "2", "{name: 'Old nut'}");
            swap("1", "2");
        });
        assertThat(west.rows("item")).isEqualTo(before);
    }

    /** The zone that gets the edits first finds no deadlock yet. */
    private void oneZoneFirst(int first, Runnable edits) {
        topics.forEach(topic -> origin.patch(topic, "{paused: true}"));
        edits.run();
        for (String topic : List.of(topics.get(first), topics.get(1 - first))) {
            origin.patch(topic, "{paused: false}");
            settle();
        }
    }

    private List<TestCompany> pairThatPublishesOnlyBoltsAndNuts() {
        List<TestCompany> pair = pair();
        pair.forEach(one -> one.put(
                "topics/t",
                "{tables: [{table: 'item', fields: ['no', 'zone', 'name', 'parent'], filter: {name: 'Bolt|Nut'}}]}"));
        pair.forEach(one -> one.table("item", "no", "zone", "name", PARENT, "note"));
        settle();
        return pair;
    }

    private void swapAndLeaveTheFilter() {
        origin.upsert("item", "{no: '1', name: 'Old bolt'}", "{no: '2', name: 'Old nut'}");
        swap("1", "2");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void theCompanyWithoutALocalValueEndsItWhicheverLookedFirst(int first) {
        List<TestCompany> pair = pairThatPublishesOnlyBoltsAndNuts();
        pair.get(1).edit("item", "1", "{note: 'Ours'}");
        oneZoneFirst(first, this::swapAndLeaveTheFilter);
        assertThat(pair.get(0).rows("item")).containsExactly("2|W|Old bolt||");
        assertThat(pair.get(1).rows("item")).containsExactly("1|N|Old nut||");
        pair.forEach(DeadlockTest::assertAtRest);
    }

    @Test
    void oneThatNeitherCanEndIsEndedWhenALocalValueGoes() {
        List<TestCompany> pair = pairThatPublishesOnlyBoltsAndNuts();
        pair.get(0).edit("item", "2", "{note: 'Ours'}");
        pair.get(1).edit("item", "1", "{note: 'Ours'}");
        atOnce(this::swapAndLeaveTheFilter);
        assertThat(pair.get(0).rows("item")).containsExactly("1|W|Bolt||", "2|N|Nut||Ours");

        pair.get(0).edit("item", "2", "{note: null}");
        settle();
        assertThat(pair.get(0).rows("item")).containsExactly("2|W|Old bolt||");
        pair.forEach(DeadlockTest::assertAtRest);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void theCompanyWithTheBrakeEndsItWhicheverLookedFirst(int first) {
        List<TestCompany> pair = pair();
        pair.get(0).put("topics/t", "{brake: 20, tables: [{table: 'item'}]}");
        oneZoneFirst(first, () -> swap("1", "2"));
        assertThat(pair.get(0).rows("item")).isEqualTo(origin.rows("item"));
        assertThat(pair.get(1).rows("item")).containsExactly("1|W|Bolt|", "2|N|Nut|");
        assertThat(pair.get(0).texts("topics", "state")).containsExactly("stopped");
    }

    private void itemsUpTo(int last) {
        origin.upsert(
                "item",
                IntStream.rangeClosed(3, last)
                        .mapToObj(no ->
                                "{no: '%d', zone: '%s', name: 'Item %d'}".formatted(no, no % 2 == 0 ? "N" : "W", no))
                        .toArray(String[]::new));
    }

    @Test
    void theBrakeOfACompanyThatOnlyPassesThemOnCountsAllThatWait() {
        itemsUpTo(120);
        TestCompany west = inZone("W");
        TestCompany north = inZone("N");
        List<TestCompany> relays = List.of(relay(), relay());
        follow(relays.get(0), north, "tables: [{source: 'item', filter: {zone: 'N'}}]");
        follow(relays.get(1), west, "tables: [{source: 'item', filter: {zone: 'W'}}]");
        follow(west, relays.get(0));
        follow(north, relays.get(1));
        relays.forEach(one -> one.put("topics/t", "{brake: 50, tables: [{table: 'item'}]}"));
        relays.forEach(one -> one.patch("topics/t", "{paused: true}"));
        atOnce(() -> IntStream.range(0, 40).forEach(i -> swap("" + (2 * i + 1), "" + (2 * i + 2))));
        relays.forEach(one -> one.patch("topics/t", "{paused: false}"));
        settle();
        assertThat(west.held("subscriptions/" + origin.code() + "-zone-0")).hasSizeGreaterThan(30);
        assertThat(north.held("subscriptions/" + origin.code() + "-zone-1")).hasSizeGreaterThan(30);

        relays.forEach(one -> one.put("topics/t", "{brake: 70, tables: [{table: 'item'}]}"));
        settle();
        assertAsAtOrigin(west, north);
    }

    @Test
    void theBrakeCountsOnlyPublishedRecordsWhoseChangesAreStillBlocked() {
        itemsUpTo(12);
        origin.upsert(
                "item",
                "{no: 'a', zone: 'W', name: 'Hidden'}",
                "{no: 'b', zone: 'N', name: 'Hidden'}",
                "{no: 'c', zone: 'S', name: 'Hidden'}");
        List<TestCompany> pair = List.of(inZone("W"), inZone("N"));
        pair.forEach(one -> one.put("topics/t", "{brake: 10, tables: [{table: 'item', filter: {name: '<>Hidden'}}]}"));
        follow(pair.get(0), pair.get(1));
        follow(pair.get(1), pair.get(0));
        pair.forEach(one -> one.upsert("item", "{no: 'x', name: 'Hidden'}", "{no: 'y', name: 'Hidden'}"));
        atOnce(() -> {
            rename("3", "x");
            rename("4", "y");
        });
        atOnce(() -> {
            rename("x", "3");
            rename("y", "4");
            origin.upsert("item", "{no: '3', parent: 'c'}", "{no: '4', parent: 'c'}");
            rename("a", "x");
            rename("b", "y");
        });
        assertThat(pair.get(0).held("subscriptions/" + origin.code() + "-zone-0"))
                .containsExactlyInAnyOrder("3:missing-reference", "x:ambiguous");

        atOnce(() -> swap("1", "2"));
        assertThat(pair).anySatisfy(one -> assertThat(one.rows("item")).contains("1|N|Nut|", "2|W|Bolt|"));
    }

    @Test
    void noMoreIsPassedOnThanTheBrakeAllows() {
        itemsUpTo(12);
        List<TestCompany> pair = pair();
        pair.forEach(one -> one.put("topics/t", "{brake: 20, tables: [{table: 'item'}]}"));
        atOnce(() -> swap("1", "2"));
        assertAsAtOrigin(pair.get(0), pair.get(1));

        List<String> before = origin.rows("item");
        atOnce(() -> IntStream.range(0, 6).forEach(i -> swap("" + (2 * i + 1), "" + (2 * i + 2))));
        pair.forEach(one -> assertThat(one.rows("item")).isEqualTo(before));

        pair.forEach(one -> one.publish("t", "item"));
        settle();
        assertAsAtOrigin(pair.get(0), pair.get(1));
    }

    @Test
    void largeRecordsAreLookedIntoFewAtATime() {
        String text = "x".repeat(120_000);
        for (int no = 3; no <= 66; no++) {
            origin.upsert(
                    "item", "{no: '%d', zone: '%s', name: '%s'}".formatted(no, no % 2 == 0 ? "N" : "W", no + text));
        }
        List<TestCompany> pair = pair();
        atOnce(() -> {
            for (int first = 3; first <= 18; first++) {
                int partner = 35 + (first - 3) * 2 + first % 2;
                swap("" + first, "" + partner);
                swap("" + first, "" + (first + 16));
            }
        });
        assertAsAtOrigin(pair.get(0), pair.get(1));
    }

    @Test
    void nothingOvertakesAPauseOrAMessageThatIsNotFetched() {
        TestCompany west = inZone("W");
        TestCompany north = inZone("N");
        String byHand = follow(west, north, "pull: 'manual'");
        follow(north, west);
        west.post(byHand + "/pull");
        world.settle();
        west.patch("topics/t", "{paused: true}");
        origin.edit("item", "2", "{name: 'Big nut'}");
        settle();
        atOnce(() -> swap("1", "2"));
        assertThat(west.rows("item")).containsExactly("1|W|Bolt|", "2|N|Nut|");
        assertThat(north.rows("item")).containsExactly("1|W|Bolt|", "2|N|Big nut|");

        west.post(byHand + "/pull");
        settle();
        assertThat(west.rows("item")).containsExactly("1|N|Big nut|", "2|W|Bolt|");
        assertThat(north.rows("item")).containsExactly("1|W|Bolt|", "2|N|Big nut|");
    }

    @Test
    void aSwapThatIsTakenBackBeforeThePublisherHasAppliedItIsTakenBackHereToo() {
        List<TestCompany> pair = pair();
        TestCompany west = pair.get(0);
        TestCompany north = pair.get(1);
        west.patch("topics/t", "{paused: true}");
        atOnce(() -> swap("1", "2"));
        assertThat(west.rows("item")).containsExactly("1|N|Nut|", "2|W|Bolt|");
        assertThat(north.rows("item")).containsExactly("1|W|Bolt|", "2|N|Nut|");
        assertThat(west.texts(west.pathOf("item", "1") + "/history", "event")).hasSize(2);

        atOnce(() -> swap("1", "2"));
        assertThat(west.rows("item")).containsExactly("1|W|Bolt|", "2|N|Nut|");
        west.patch("topics/t", "{paused: false}");
        settle();
        assertAsAtOrigin(west, north);
    }

    /** Asks as the subscriber's worker would. */
    private static List<Entry> ask(TestCompany subscriber, TestCompany publisher, List<UUID> records) {
        int company = subscriber.actor().companyId();
        Subscription subscription = database().in(company, tx -> Subscription.get(tx, publisher.code() + "-t"));
        Protocol.HeldChanges reply = world.features()
                .links
                .calls
                .to(
                        subscriber.party(publisher),
                        Protocol.READ_HELD_CHANGES,
                        new Protocol.HeldQuestion(
                                "t",
                                subscription.uid(),
                                new Protocol.Cursor(subscription.cursorNumber(), subscription.cursorId()),
                                records,
                                List.of(database()
                                        .in(company, Companies::current)
                                        .token())));
        assertThat(reply.unknown()).isEmpty();
        return database()
                .in(company, tx -> world.features().core.broker().deserialize(tx, reply.serialization(), reply.body()));
    }

    @Test
    void anAnswerHasOnlyTheRecordsAndFieldsThatAreDueToTheCaller() {
        origin.upsert("item", "{no: '3', zone: 'W', name: 'Pin'}", "{no: '4', zone: 'N', name: 'Secret'}");
        List<TestCompany> pair = pair();
        TestCompany west = pair.get(0);
        TestCompany north = pair.get(1);
        north.put("topics/t", "{tables: [{table: 'item', fields: ['no', 'zone'], filter: {name: 'Nut'}}]}");
        settle();
        west.patch("topics/t", "{paused: true}");
        atOnce(() -> {
            swap("1", "2");
            swap("3", "4");
        });
        assertThat(north.held("subscriptions/" + origin.code() + "-zone-1"))
                .containsExactly("1:other-source", "3:other-source");
        List<UUID> all = origin.texts("tables/item/records", "id").stream()
                .map(UUID::fromString)
                .toList();
        assertThat(ask(west, north, all))
                .singleElement()
                .satisfies(entry -> assertThat(entry.values())
                        .containsOnlyKeys("no", "zone")
                        .containsEntry("no", "1"));
        assertThatThrownBy(() -> ask(west, north, Collections.nCopies(101, all.get(0))))
                .isInstanceOfSatisfying(
                        CallFailure.class, failure -> assertThat(failure.kind()).isEqualTo(CallFailure.Kind.INVALID));
    }
}
