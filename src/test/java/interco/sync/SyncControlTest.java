package interco.sync;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import interco.testing.TestCompany;
import interco.testing.Visitor;
import interco.testing.World;
import interco.testing.erp.Central;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Rules, approval and merges, where a sync is the way in or out. */
class SyncControlTest {
    @RegisterExtension
    static World world = World.stepped();

    private final Central erp = new Central(world);
    private final Synced synced = Synced.of(world, erp);
    private final TestCompany company = synced.company();

    @AfterEach
    void close() {
        synced.close();
    }

    private void decide(String verdict) {
        company.post(
                "proposals/" + company.texts("proposals?state=pending", "id").get(0) + "/" + verdict,
                "{comment: 'Seen'}");
        synced.settle();
    }

    private String name() {
        return company.record("customer", "A").at("/values/name").asText();
    }

    @ParameterizedTest
    @ValueSource(strings = {"read", "both"})
    void aChangeThereWaitsAndALaterOneReplacesIt(String direction) {
        erp.put("A", "First", "1");
        synced.start(direction);
        company.patch("tables/customer", "{approval: ['name']}");
        erp.put("A", "Second", "1");
        synced.run();
        erp.put("A", "Third", "1");
        synced.run().runFull();
        assertThat(company.items("proposals?state=pending")).hasSize(1);
        decide("reject");
        synced.runFull();
        assertThat(synced.held()).containsExactly("A:declined");
        assertThat(name()).isEqualTo("First");

        erp.put("A", "Fourth", "1");
        synced.run();
        decide("approve");
        assertThat(name()).isEqualTo("Fourth");
        assertThat(synced.held()).isEmpty();
        assertThat(synced.runFull().compare()).isEqualTo("1 0 0 0");
    }

    @Test
    void aRejectedValueIsProposedAgainOnceItHasBeenAway() {
        erp.put("A", "Good", "1");
        synced.start("read");
        company.patch("tables/customer", "{approval: ['name']}");
        erp.put("A", "Doubtful", "1");
        synced.run();
        decide("reject");
        for (String name : List.of("Good", "Doubtful")) {
            erp.put("A", name, "1");
            synced.run();
        }
        assertThat(synced.held()).containsExactly("A:proposed");
    }

    @Test
    void setUpThatWritesOverAnApprovedValueIsAProposalAndItsAuthorStaysTheKeeper() {
        erp.put("A", "First", "1");
        synced.start("both");
        company.patch("tables/customer", "{approval: ['name']}");
        TestCompany author = company.withRole("admin");
        String proposal = author.patch(Synced.SYNC, "{block: {remote: 'displayName', constant: 'Blocked'}}")
                .get("proposal")
                .asText();
        company.withRole("admin").post("proposals/" + proposal + "/approve");
        erp.put("A", "Second", "1");
        synced.run();
        author.send(
                        "POST",
                        "proposals/"
                                + company.texts("proposals?state=pending", "id").get(0) + "/approve")
                .refused(403);
    }

    @Test
    void aMemberWhoMayNotEditTheTableCannotDecideOnItsRecords() {
        erp.put("A", "Theirs", "1");
        synced.upsert("{no: 'A', name: 'Ours'}").start("write");
        Visitor member = Visitor.member(company, "editor");
        company.put("members/" + company.texts("members", "id").get(0) + "/tables", "{edit: []}");
        assertThat(member.post("/c/" + company.code() + "/syncs/s/held", "decide", "adopt all", "reason", "match")
                        .status())
                .isEqualTo(403);
    }

    @Test
    void creatingAndRemovingThereWaitToo() {
        company.patch("tables/customer", "{approval: 'all'}");
        erp.put("A", "First", "1");
        synced.start("read");
        assertThat(company.rows("customer")).isEmpty();
        decide("approve");
        erp.put("B", "Other", "1");
        synced.run();
        decide("approve");
        erp.remove("A");
        synced.runFull();
        assertThat(company.rows("customer")).hasSize(2);
        decide("approve");
        assertThat(company.rows("customer")).singleElement().asString().startsWith("B|");
        assertThat(synced.held()).isEmpty();
    }

    @Test
    void aRecordThatBreaksARuleIsHeld() {
        ObjectNode table = (ObjectNode) company.get("tables/customer");
        ((ObjectNode) table.at("/fields/1")).set("rule", TestCompany.json("{pattern: '[A-Z].*'}"));
        company.put("tables/customer", "%s", table);
        erp.put("A", "lower", "1");
        assertThat(synced.start("read").held()).containsExactly("A:invalid");
        erp.put("A", "Upper", "1");
        assertThat(synced.run().held()).isEmpty();
        assertThat(name()).isEqualTo("Upper");
    }

    @Test
    void theLoserOfAMergeIsBlockedThere() {
        synced.upsert("{no: 'A', name: 'Acme'}", "{no: 'B', name: 'ACME'}").start("write");
        company.post(
                company.pathOf("customer", "B") + "/merge",
                "{into: %s}",
                company.record("customer", "A").get("id"));
        synced.settle();
        assertThat(erp.company.find("customers", "B").get("blocked").asText()).isEqualTo("All");
    }
}
