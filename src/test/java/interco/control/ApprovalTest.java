package interco.control;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import interco.base.Json;
import interco.testing.TestCompany;
import interco.testing.Visitor;
import interco.testing.World;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A change waits until a second person approves it. */
class ApprovalTest {
    @RegisterExtension
    static World world = World.stepped();

    private final Guarded guarded = Guarded.in(world);
    private final TestCompany author = guarded.author();
    private final TestCompany approver = guarded.approver();

    @Test
    void nothingLeavesUntilItIsApprovedAndHistoryNamesBoth() {
        TestCompany spoke = world.company().link(author.publish("v", "vendor"));
        spoke.subscribe(author, "v");
        String proposal = guarded.propose("1", "{iban: 'X', name: 'Acme Ltd'}", "?reason=Letter");
        author.edit("vendor", "2", "{name: 'Needs none'}");
        world.settle();
        assertThat(spoke.rows("vendor")).containsExactly("1|Acme|A", "2|Needs none|B");
        assertThat(author.items(proposal + "/changes").get(0).get("replaced"))
                .isEqualTo(TestCompany.json("{name: 'Acme', iban: 'A'}"));

        String set = approver.post(proposal + "/approve", "{comment: 'Rang them'}")
                .get("changeSet")
                .asText();
        world.settle();
        assertThat(spoke.rows("vendor")).contains("1|Acme Ltd|X");
        assertThat(author.get("change-sets/" + set).get("reason").asText()).isEqualTo("Letter");
        assertThat(author.get("change-sets/" + set).get("approver").asText()).contains("Test");
        approver.send("POST", proposal + "/approve").refused(409);
    }

    @Test
    void aTokenCountsAsWhoeverMadeIt() {
        String proposal = guarded.propose("1", "{iban: 'X'}", "");
        for (TestCompany same : List.of(
                author, author.withRole("editor"), author.withRole("admin").withRole("editor"))) {
            assertThat(same.send("POST", proposal + "/approve").refused(403)).contains("second person");
        }
        approver.withRole("viewer").send("POST", proposal + "/approve").refused(403);
        world.company().withRole("admin").send("POST", proposal + "/approve").refused(404);
        assertThat(guarded.pending()).containsExactly(proposal);
    }

    @Test
    void aProposalIsOutdatedOnlyByAChangeOfWhatItReplaces() {
        String first = guarded.propose("1", "{iban: 'X'}", "");
        String second = guarded.propose("1", "{iban: 'Y'}", "");
        author.edit("vendor", "1", "{name: 'Meanwhile'}");
        approver.post(first + "/approve");
        world.settle();
        assertThat(author.get(second).get("state").asText()).isEqualTo("outdated");
        assertThat(approver.send("POST", second + "/approve").refused(409)).contains("has been changed since");
        assertThat(guarded.vendors()).contains("1|Meanwhile|X");
    }

    @Test
    void itIsCheckedAgainWhenItIsApplied() {
        String proposal = guarded.propose("1", "{iban: 'X'}", "");
        author.put(
                "tables/vendor",
                "{key: ['no'], approval: ['iban'], fields: [{code: 'no', type: 'text'}, {code: 'name', type: 'text'}, {code: 'iban', type: 'text', rule: {format: 'iban'}}]}");
        assertThat(approver.send("POST", proposal + "/approve").refused(409)).contains("IBAN");
        assertThat(guarded.vendors()).contains("1|Acme|A");
    }

    @Test
    void severalAreDecidedAtOnceAndARejectionNeedsAComment() {
        guarded.propose("1", "{iban: 'X'}", "");
        guarded.propose("2", "{iban: 'Y'}", "");
        String own = Guarded.proposal(approver.send("POST", "tables/vendor/records/batch", "{upsert: [{no: '3'}]}"));
        JsonNode decided = approver.post(
                "proposals/decisions", "{decision: 'approve', ids: %s}", Json.write(author.texts("proposals", "id")));
        assertThat(decided.get("decided").asInt()).isEqualTo(2);
        assertThat(decided.at("/left/0/detail").asText()).contains("your own");
        author.send("POST", own + "/reject", "{}").refused(422);
        assertThat(author.post(own + "/reject", "{comment: 'Who?'}")
                        .get("state")
                        .asText())
                .isEqualTo("rejected");
        assertThat(guarded.vendors()).containsExactly("1|Acme|X", "2|Bolt|Y");
    }

    @Test
    void anImportIsOneProposal() {
        String file = IntStream.rangeClosed(1, 5000)
                .mapToObj(i -> i + ",I" + i + "\n")
                .collect(joining("", "no,iban\n", ""));
        String proposal = Guarded.proposal(author.raw("POST", "tables/vendor/imports", file.getBytes(UTF_8)));
        assertThat(guarded.pending()).containsExactly(proposal);
        assertThat(author.items(proposal + "/changes")).hasSize(5000);
        assertThat(guarded.vendors()).hasSize(2);
        approver.post(proposal + "/approve");
        assertThat(guarded.vendors()).hasSize(5000).contains("1|Acme|I1", "5000||I5000");
    }

    @Test
    void aSourceHasOneProposalForARecordAndARejectionHoldsIt() {
        JsonNode source = author.put("sources/s", "{table: 'vendor', auth: {scheme: 'bearer'}}");
        Consumer<String> deliver = iban -> {
            TestCompany.deliver(source, "{no: '1', iban: '%s'}".formatted(iban));
            world.settle();
        };
        deliver.accept("X");
        deliver.accept("Y");
        assertThat(guarded.pending()).hasSize(1);
        approver.post(guarded.pending().get(0) + "/reject", "{comment: 'No'}");
        deliver.accept("Y");
        assertThat(guarded.pending()).isEmpty();
        assertThat(author.held("sources/s")).containsExactly("1:declined");
        deliver.accept("Z");
        approver.post(guarded.pending().get(0) + "/approve");
        world.settle();
        assertThat(guarded.vendors()).contains("1|Acme|Z");
        assertThat(author.held("sources/s")).isEmpty();
    }

    @Test
    void looseningIsAProposalThatOnlyAnAdminCanApprove() {
        String proposal = Guarded.proposal(author.send("PATCH", "tables/vendor", "{approval: null}"));
        assertThat(Guarded.proposal(author.send("PATCH", "tables/vendor", "{approval: null}")))
                .isEqualTo(proposal);
        approver.withRole("editor").send("POST", proposal + "/approve").refused(403);
        assertThat(author.get(proposal).get("setup").toString()).contains("iban");
        approver.post(proposal + "/approve");
        assertThat(author.edit("vendor", "1", "{iban: 'X'}").at("/values/iban").asText())
                .isEqualTo("X");
    }

    @Test
    void anErasureReachesProposals() {
        String proposal = guarded.propose("1", "{iban: 'Private'}", "");
        approver.post(Guarded.proposal(author.send("POST", author.pathOf("vendor", "1") + "/erase")) + "/approve");
        world.settle();
        assertThat(author.get(proposal).get("state").asText()).isEqualTo("outdated");
        assertThat(author.items(proposal + "/changes")).isEmpty();
        assertThat(guarded.vendors()).containsExactly("2|Bolt|B");
    }

    @Test
    void aMemberCanBeNarrowedToSomeTables() {
        author.table("item", "no");
        Visitor member = Visitor.member(author, "editor");
        String tables = "members/" + author.texts("members", "id").get(0) + "/tables";
        author.put(tables, "{edit: ['vendor'], approve: []}");
        String home = "/c/" + author.code() + "/";
        String proposal = guarded.propose("1", "{iban: 'X'}", "");
        assertThat(member.post(home + "tables/item/new-record", "v.no", "1").status())
                .isEqualTo(403);
        assertThat(member.post(home + proposal, "decision", "approve").status()).isEqualTo(403);
        author.put(tables, "{edit: ['item'], approve: ['vendor']}");
        member.post(home + "tables/item/new-record", "v.no", "1");
        member.post(home + proposal, "decision", "approve");
        assertThat(author.rows("item")).containsExactly("1");
        assertThat(guarded.vendors()).contains("1|Acme|X");
    }

    @Test
    void whoeverSetsUpASourceCannotApproveWhatItProposes() {
        TestCompany.deliver(
                author.put("sources/s", "{table: 'vendor', auth: {scheme: 'bearer'}}"), "{no: '1', iban: 'X'}");
        world.settle();
        assertThat(author.send("POST", guarded.pending().get(0) + "/approve").refused(403))
                .contains("the last to set up");
    }

    @Test
    void aTokenThatIsTakenOverCannotApproveItsOwn() {
        JsonNode issued = author.post("tokens", "{name: 'Job', role: 'editor'}");
        TestCompany job =
                new TestCompany(world, author.code(), issued.get("token").asText());
        String proposal = new Guarded(job, approver).propose("1", "{iban: 'X'}", "");
        approver.post("tokens/" + issued.get("id").asText() + "/take-over");
        job.send("POST", proposal + "/approve").refused(403);
    }

    @Test
    void aRenameThatWouldBeCarriedOverNeedsApprovalAndSoDoesTheReference() {
        author.table("account", "no").upsert("account", "{no: 'A'}", "{no: 'B'}");
        approver.post(Guarded.proposal(
                        author.send(
                                "PUT",
                                "tables/vendor",
                                "{key: ['no'], approval: ['iban'], fields: [{code: 'no', type: 'text'}, {code: 'name', type: 'text'}, {code: 'iban', type: 'text', references: 'account'}]}"))
                + "/approve");
        String rename = Guarded.proposal(author.send("PATCH", author.pathOf("account", "A"), "{values: {no: 'X'}}"));
        assertThat(guarded.vendors()).contains("1|Acme|A");
        assertThat(author.get(rename).get("summary").asText()).endsWith("carried over to vendor");
        TestCompany hub = world.company().table("account", "no").publish("a", "account");
        new TestCompany(world, author.code(), World.OPERATOR_TOKEN).link(hub);
        Guarded.proposal(
                author.send("PUT", "subscriptions/a", "{party: '%s', topic: 'a', onMatch: 'adopt'}", hub.code()));
        approver.post(rename + "/approve");
        assertThat(guarded.vendors()).contains("1|Acme|X");
    }

    @Test
    void whatLetsAPublisherReplaceOrRemoveApprovedValuesIsAProposal() {
        TestCompany hub = world.company().table("vendor", "no", "name", "iban").publish("v", "vendor");
        hub.upsert("vendor", "{no: '1', name: 'Acme', iban: 'A'}");
        String mapping =
                "tables: [{source: 'vendor', %s fields: [{target: 'no', source: 'no'}, {target: 'iban', source: 'iban', localEdits: '%s'}]}]";
        new TestCompany(world, author.code(), World.OPERATOR_TOKEN).link(hub);
        String subscription = author.subscribe(hub, "v", mapping.formatted("", "override"));
        approver.post(guarded.pending().get(0) + "/approve");
        world.settle();
        approver.post(Guarded.proposal(
                        author.send("POST", subscription + "/held/decisions", "{decision: 'adopt', reason: 'match'}"))
                + "/approve");
        assertThat(author.record("vendor", "1").get("source").isNull()).isFalse();
        for (String edit : List.of(
                mapping.formatted("", "locked"),
                mapping.formatted("filter: {no: '9'},", "override"),
                "onMatch: 'adopt'")) {
            Guarded.proposal(author.send("PATCH", subscription, "{%s}", edit));
        }
        assertThat(author.send("PATCH", subscription, "{%s}", mapping.formatted("", "free"))
                        .status())
                .isEqualTo(200);
    }
}
