package interco.sync;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import interco.testing.TestCompany;
import interco.testing.TestPostgres;
import interco.testing.Visitor;
import interco.testing.World;
import interco.testing.erp.Central;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the engine does for any connector: baselines, drift, removal, the brake, and lost replies. */
class SyncTest {
    @RegisterExtension
    static World world = World.stepped();

    private final Central erp = new Central(world);
    private final Synced synced = Synced.of(world, erp, "city", "country");
    private final TestCompany company = synced.company();

    @AfterEach
    void close() {
        synced.close();
    }

    private String there(String key, String property) {
        return erp.company.find("customers", key).get(property).asText();
    }

    private void loseTheReplyToOneWrite() {
        AtomicBoolean lost = new AtomicBoolean();
        erp.after =
                call -> call.matches("(?s).*\"(POST|PATCH|DELETE)\".*") && !lost.getAndSet(true) ? Central.DROP : null;
    }

    @Test
    void aRecordThatIsReadCanBeChangedOnlyThere() {
        erp.put("A", "Theirs", "1");
        synced.upsert("{no: 'L', name: 'Local'}").start("read", "name: 'Customers'");
        String path = company.pathOf("customer", "A");

        assertThat(company.send("PATCH", path, "{values: {name: 'Mine'}}").refused(409))
                .contains("belongs to the sync Customers");
        assertThat(company.send("DELETE", path).refused(409)).contains("belongs to the sync Customers");
        assertThat(company.raw("POST", "tables/customer/imports", "no,name\nA,Mine\n".getBytes(UTF_8))
                        .refused(409))
                .contains("belongs to the sync Customers");
        synced.edit("A", "{city: 'Not mapped'}").edit("L", "{name: 'Not linked'}");
        assertThat(company.get(path + "/history").at("/items/1/via").asText()).isEqualTo("sync");

        company.delete(Synced.SYNC);
        assertThat(company.edit("customer", "A", "{name: 'Mine'}")
                        .at("/values/name")
                        .asText())
                .isEqualTo("Mine");
    }

    @Test
    void aDeleteThereWithdrawsWhatIsReferredToAndItComesBack() {
        erp.put("A", "Referred", "1");
        erp.put("B", "Stays", "1");
        synced.start("read");
        company.table("order", "no", "{code: 'customer', type: 'text', references: 'customer'}")
                .upsert("order", "{no: '1', customer: 'A'}");
        String path = company.pathOf("customer", "A");
        erp.remove("A");
        synced.runFull();
        assertThat(company.get(path).get("status").asText()).isEqualTo("withdrawn");
        assertThat(Visitor.member(company, "viewer")
                        .get("/c/" + company.code() + "/" + path)
                        .text())
                .contains("was withdrawn");

        erp.put("A", "Back", "1");
        synced.run();
        assertThat(company.get(path).at("/values/name").asText()).isEqualTo("Back");
    }

    @Test
    void aListingThatSkipsARecordOrBreaksOffRemovesNothing() {
        Stream.of(Synced.keys(5)).forEach(key -> erp.put(key, "Customer", "1"));
        synced.start("read");
        erp.skipped = record -> record.get("number").asText().equals("C0002");
        assertThat(synced.runFull().ours()).hasSize(5);

        erp.page = 2;
        erp.before = call -> call.contains("skiptoken") ? 500 : null;
        erp.remove("C0004");
        assertThat(synced.runFull().state()).isEqualTo("unreachable");
        assertThat(synced.ours()).hasSize(5);

        erp.before = call -> null;
        assertThat(synced.after(Duration.ofSeconds(2)).ours()).hasSize(4);
    }

    @Test
    void anEmptyListingStopsEvenOneRecordAndMendingItThereLiftsThat() {
        erp.put("A", "Only", "1");
        synced.start("read");
        erp.remove("A");
        assertThat(synced.runFull().state()).isEqualTo("stopped");
        assertThat(synced.problem()).contains("lists no records at all");

        erp.put("A", "Entered again", "1");
        assertThat(synced.after(Duration.ofMinutes(5)).state()).isEqualTo("up-to-date");
        assertThat(synced.ours()).isEqualTo(Map.of("A", "Entered again|1"));
    }

    @Test
    void theBrakeStopsEverythingAndARevertLiftsIt() {
        synced.upsert(Synced.customers(20)).start("write");
        String mistake = company.post(
                        "tables/customer/records/batch",
                        "{upsert: [{no: 'JUNK', name: 'x'}], delete: [%s]}",
                        Stream.of(Synced.keys(11)).map("{no: '%s'}"::formatted).collect(joining(",")))
                .get("changeSet")
                .asText();
        assertThat(synced.settle().problem()).contains("11 of the 20 linked records would be blocked in Central");

        company.post("change-sets/" + mistake + "/revert");
        assertThat(synced.settle().state()).isEqualTo("up-to-date");
        assertThat(erp.writes()).isEqualTo(20);
    }

    @Test
    void aConfirmationCoversOnlyWhatWasStopped() {
        synced.upsert(Synced.customers(30)).start("write").delete(Synced.keys(11));
        company.post(Synced.SYNC + "/confirm");
        synced.delete(Arrays.copyOfRange(Synced.keys(30), 11, 23));

        assertThat(company.get(Synced.SYNC).get("removals").asInt()).isEqualTo(12);
        assertThat(erp.customers().size()).isGreaterThanOrEqualTo(19);
    }

    @Test
    void loadingTheSameRecordsAnewRemovesNothing() {
        synced.upsert(Synced.customers(15))
                .start("write")
                .paused(() -> synced.delete(Synced.keys(15)).upsert(Synced.customers(15)));

        assertThat(synced.state()).isEqualTo("up-to-date");
        assertThat(erp.writes()).isEqualTo(15);
    }

    @Test
    void aRecordThatIsFilteredOutIsBlockedAndGetsItsOwnBlockingBack() {
        synced.upsert("{no: 'A', name: 'a', country: 'DE'}").start("both", "filter: {country: 'DE'}");
        erp.company.put("customers", "A", "{blocked: 'Ship'}");
        synced.edit("A", "{country: 'FR'}");
        assertThat(there("A", "blocked")).isEqualTo("All");

        synced.runFull().edit("A", "{country: 'DE', name: 'Back'}");
        assertThat(there("A", "blocked") + there("A", "displayName")).isEqualTo("ShipBack");
    }

    @Test
    void aRecordThatIsDeletedHereIsNotReadBack() {
        synced.upsert("{no: 'A', name: 'a'}", "{no: 'B', name: 'b'}")
                .start("both")
                .delete("A");
        erp.put("A", "Edited while blocked", "1");

        assertThat(synced.runFull().ours()).containsOnlyKeys("B");
        assertThat(synced.state()).isEqualTo("up-to-date");
    }

    @ParameterizedTest
    @CsvSource({"ours, 'B=b here|0'", "theirs, 'A=a there|0'"})
    void aDeleteAgainstAnEditIsAConflict(String decision, String left) {
        synced.upsert("{no: 'A', name: 'a'}", "{no: 'B', name: 'b'}")
                .start("both")
                .paused(() -> {
                    synced.delete("A").edit("B", "{name: 'b here'}");
                    erp.put("A", "a there", "0");
                    erp.remove("B");
                });
        assertThat(synced.held()).containsExactly("A:conflict", "B:conflict");

        assertThat(synced.decide(decision, "conflict").ours())
                .isEqualTo(erp.customers())
                .hasToString("{" + left + "}");
        assertThat(synced.state()).isEqualTo("up-to-date");
    }

    @Test
    void driftIsHeldUntilItIsUndoneLetStandOrWrittenOver() {
        synced.upsert("{no: 'A', name: 'a'}", "{no: 'B', name: 'b'}", "{no: 'C', name: 'c'}")
                .start("write");
        erp.put("A", "drifted", "0");
        erp.put("B", "drifted", "0");
        erp.remove("C");
        assertThat(synced.runFull().held()).containsExactly("A:drift", "B:drift", "C:drift");
        assertThat(synced.compare()).isEqualTo("0 1 0 2");

        erp.put("A", "a", "0");
        assertThat(synced.runFull().decide("theirs", "drift").runFull().state()).isEqualTo("up-to-date");
        assertThat(synced.compare()).isEqualTo("1 1 0 1");

        erp.put("A", "drifted", "0");
        synced.start("write", "onDrift: 'restore'");
        assertThat(erp.customers()).isEqualTo(Map.of("A", "a|0", "B", "drifted|0", "C", "c|0"));
    }

    @Test
    void aDecisionLapsesIfWhatItWouldOverwriteHasChanged() {
        erp.put("A", "Shown", "0");
        synced.upsert("{no: 'A', name: 'Ours'}").start("write");
        erp.put("A", "Not shown", "0");

        assertThat(synced.decide("adopt", "match").held()).containsExactly("A:match");
        assertThat(there("A", "displayName")).isEqualTo("Not shown");
    }

    @Test
    void anIgnoredMatchIsLeftAloneUntilItIsReviewed() {
        erp.put("A", "Theirs", "0");
        synced.upsert("{no: 'A', name: 'Ours'}")
                .start("read")
                .decide("ignore", "match")
                .edit("A", "{name: 'Still ours'}")
                .runFull();
        assertThat(synced.state()).isEqualTo("up-to-date");

        assertThat(synced.decide("review", "ignored").decide("adopt", "match").ours())
                .isEqualTo(Map.of("A", "Theirs|0"));
    }

    @Test
    void whatASubscriptionOwnsIsDriftEvenBothWays() {
        TestCompany hub = world.company().table("customer", "no", "name").publish("t", "customer");
        hub.upsert("customer", "{no: 'A', name: 'The group\\'s'}");
        company.link(hub).subscribe(hub, "t");
        synced.settle().start("both");
        erp.put("A", "Local name", "5");

        assertThat(synced.run().held()).containsExactly("A:drift");
        assertThat(synced.ours()).isEqualTo(Map.of("A", "The group's|5"));
        assertThat(hub.items(hub.pathOf("customer", "A") + "/whereabouts")
                        .get(0)
                        .get("erp")
                        .asText())
                .isEqualTo("held");
        assertThat(company.items(company.pathOf("customer", "A") + "/syncs")
                        .get(0)
                        .get("status")
                        .asText())
                .isEqualTo("different");

        synced.decide("ours", "drift");
        assertThat(hub.items(hub.pathOf("customer", "A") + "/whereabouts")
                        .get(0)
                        .get("erp")
                        .asText())
                .isEqualTo("current");
    }

    @Test
    void twoOfOurKeysNeverShareOneOfTheirRecords() {
        synced.upsert("{no: 'a1', name: 'Lower'}")
                .start("both")
                .upsert("{no: 'A1', name: 'Upper'}")
                .runFull();
        assertThat(erp.customers()).isEqualTo(Map.of("A1", "Lower|0"));
        assertThat(synced.held()).containsExactly("A1:rejected");

        assertThat(synced.edit("a1", "{no: 'B1'}").state()).isEqualTo("up-to-date");
        assertThat(erp.customers()).isEqualTo(Map.of("A1", "Upper|0", "B1", "Lower|0"));
    }

    @Test
    void aCreateWhoseReplyIsLostIsFoundWhateverHappensMeanwhile() {
        synced.start("write");
        loseTheReplyToOneWrite();
        synced.upsert("{no: 'a', name: 'First'}", "{no: 'b', name: 'First'}", "{no: 'c', name: 'First'}");
        assertThat(synced.state()).isEqualTo("unreachable");
        erp.put("C", "Edited there", "0");
        synced.edit("a", "{no: 'z', name: 'Renamed'}").delete("b").after(Duration.ofSeconds(2));

        assertThat(erp.company.all("customers")).hasSize(3);
        assertThat(erp.customers()).isEqualTo(Map.of("Z", "Renamed|0", "C", "Edited there|0"));
        assertThat(synced.held()).containsExactly("c:drift");
    }

    @Test
    void aChangeWhoseReplyIsLostIsNoConflictWithTheNext() {
        synced.upsert("{no: 'A', name: 'First'}").start("both");
        loseTheReplyToOneWrite();
        synced.edit("A", "{name: 'Second'}").edit("A", "{name: 'Third'}").after(Duration.ofSeconds(2));

        assertThat(synced.ours()).isEqualTo(Map.of("A", "Third|0")).isEqualTo(erp.customers());
        assertThat(synced.state()).isEqualTo("up-to-date");
    }

    @Test
    void anEditBetweenTheReadAndTheWriteIsNotOverwritten() {
        synced.upsert("{no: 'A', name: 'First'}").start("both");
        AtomicBoolean edited = new AtomicBoolean();
        erp.before = call -> {
            if (call.contains("PATCH") && !edited.getAndSet(true)) {
                erp.put("A", "Just in time", "0");
            }
            return null;
        };

        assertThat(synced.edit("A", "{name: 'Second'}").held()).containsExactly("A:conflict");
        assertThat(there("A", "displayName")).isEqualTo("Just in time");
    }

    @Test
    void aChangeThatIsCommittedLateIsReadAndThenARunMakesOneCallThatFindsNothing() {
        erp.put("A", "Early", "1");
        synced.start("read").after(Duration.ofMinutes(3));
        ObjectNode late = erp.company.put("customers", "A", "{displayName: 'Late'}");
        late.put(
                "lastModifiedDateTime",
                Instant.parse(late.get("lastModifiedDateTime").asText())
                        .minus(Duration.ofMinutes(8))
                        .toString());
        assertThat(synced.after(Duration.ofMinutes(1)).ours()).containsEntry("A", "Late|1");

        synced.after(Duration.ofMinutes(10));
        late.put("displayName", "Not listed any more");
        long calls = erp.calls.get();
        assertThat(synced.after(Duration.ofMinutes(1)).ours()).containsEntry("A", "Late|1");
        assertThat(erp.calls.get() - calls).isOne();

        assertThat(synced.after(Duration.ofDays(1)).ours()).containsEntry("A", "Not listed any more|1");
    }

    @Test
    void aFieldThatIsMappedLaterFillsBlanksAndOverwritesNothing() {
        synced.upsert("{no: 'A', name: 'a', city: 'Bonn'}", "{no: 'B', name: 'b', city: 'Bonn'}")
                .start("write");
        erp.company.put("customers", "B", "{city: 'Köln'}");
        synced.start(
                "write",
                "fields: [{field: 'no', remote: 'number'}, {field: 'name', remote: 'displayName'}, {field: 'city', remote: 'city'}]");

        assertThat(there("A", "city") + there("B", "city")).isEqualTo("BonnKöln");
        assertThat(synced.held()).containsExactly("B:drift");
    }

    @Test
    void aValueThatDoesNotFitHereIsHeldUntilItsFieldIsWider() {
        company.table("narrow", "no", "{code: 'name', type: 'text', maxLength: 3}", "limit:decimal");
        erp.put("A", "Too long", "1");
        erp.put("B", "Ok", "1");
        assertThat(synced.start("read", "table: 'narrow'").held()).containsExactly("A:invalid");

        company.table("narrow", "no", "name", "limit:decimal");
        assertThat(synced.settle().state()).isEqualTo("up-to-date");
        assertThat(company.rows("narrow")).hasSize(2);
    }

    @Test
    void aReadFilterTakesAndRemovesByTheirValues() {
        erp.put("A", "In", "10");
        erp.put("B", "Out", "0");
        assertThat(synced.start("read", "filter: {limit: '>0'}").ours()).containsOnlyKeys("A");

        erp.put("A", "Out", "0");
        erp.put("B", "In", "10");
        assertThat(synced.run().ours()).containsOnlyKeys("B");
    }

    @Test
    void anErasureLeavesNoValueAndNamesTheCopyThatIsLeft() {
        erp.put("A", "Erika Mustermann", "1");
        erp.put("B", "Stays", "1");
        synced.start("both");
        String id = erp.company.find("customers", "A").get("id").asText();
        company.post(company.pathOf("customer", "A") + "/erase");
        synced.settle().runFull();

        assertThat(synced.ours()).containsOnlyKeys("B");
        assertThat(there("A", "blocked")).isEqualTo("All");
        assertThat(TestPostgres.dump(world.databaseUrl()).toString())
                .doesNotContain("Mustermann", HexFormat.of().formatHex("Mustermann".getBytes(UTF_8)));
        Visitor admin = Visitor.member(company, "admin");
        assertThat(admin.get("/c/" + company.code() + "/syncs/s/view").text()).contains(id);

        erp.remove("A");
        synced.runFull();
        assertThat(admin.get("/c/" + company.code()).text()).doesNotContain("still has its copy");
    }

    @Test
    void theSamePutChangesNothingAndPausingNeedsNoCall() {
        synced.start("write");
        int entries = company.items("audit").size();
        erp.before = call -> 503;
        long calls = erp.calls.get();

        assertThat(synced.start("write").state()).isEqualTo("up-to-date");
        assertThat(company.items("audit")).hasSize(entries);
        assertThat(company.patch(Synced.SYNC, "{paused: true}").get("state").asText())
                .isEqualTo("paused");
        assertThat(erp.calls).hasValue(calls);
        assertThat(company.send("DELETE", "connectors/erp").refused(409)).contains("while it has syncs");
        assertThat(company.send("DELETE", "tables/customer").refused(409)).contains("the sync s");
    }

    @Test
    void aSetUpFileCarriesSyncsButLeadsNoCompanyToAnothersSystem() {
        synced.start("write");
        TestCompany other = world.company();
        JsonNode file = company.get("setup");
        assertThat(other.post("setup", "%s", file).get("steps").findValuesAsText("problem"))
                .anyMatch(problem -> problem.contains("Set one up under Connectors"));
        assertThat(other.items("connectors")).isEmpty();

        try (Central own = new Central(world)) {
            other.put("connectors/erp", "%s", own.connector());
            other.post("setup", "%s", file);
            assertThat(other.get("setup")).isEqualTo(file);
            assertThat(other.get("connectors/erp").get("url").asText()).startsWith(own.url());
            other.delete(Synced.SYNC);
        }
    }
}
