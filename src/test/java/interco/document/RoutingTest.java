package interco.document;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import interco.base.Json;
import interco.testing.Office;
import interco.testing.TestCompany;
import interco.testing.World;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RoutingTest {
    @RegisterExtension
    static World world = World.stepped();

    private static final String ORDER = "Process.SalesOrder";
    private static final String ANSWER = "Acknowledge.SalesOrder";

    private final Office office = new Office(world.company());
    private final TestCompany company = office.company();

    @BeforeEach
    void points() {
        office.point("a", ORDER, ANSWER);
        office.point("b", ANSWER + " Confirm.BOD", ORDER);
    }

    @Test
    void aFlowOutranksTheAddressAlsoWhereItsConditionsTurnTheDocumentAway() {
        office.point("archive", "", ORDER);
        String addressed = "toLogicalId: '%s'".formatted(office.logicalId("b"));
        office.post("a", ORDER, "1", addressed);
        company.put(
                "flows/f",
                "{from: 'a', to: ['archive'], documents: ['%s'], conditions: [{header: 'messageId', is: '<10'}]}",
                ORDER);
        office.post("a", ORDER, "9", addressed);
        String turnedAway = office.post("a", ORDER, "10", addressed);
        assertThat(List.of(office.inbox("b"), office.inbox("archive"))).containsExactly(List.of("1"), List.of("9"));
        assertThat(office.state(turnedAway)).startsWith("filtered: Rule 1");
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            all hold                           | Process.SalesOrder | b     | Process.SalesOrder | true  | Acknowledge.SalesOrder | pending
            it does not send the request       | Process.Other      | b     | Process.SalesOrder | true  | Acknowledge.SalesOrder | unrouted
            its flow goes elsewhere            | Process.SalesOrder | other | Process.SalesOrder | true  | Acknowledge.SalesOrder | unrouted
            its flow is for another noun       | Process.SalesOrder | b     | Process.Other      | true  | Acknowledge.SalesOrder | unrouted
            its flow is not active             | Process.SalesOrder | b     | Process.SalesOrder | false | Acknowledge.SalesOrder | unrouted
            the reply has the other verb       | Process.SalesOrder | b     | Process.SalesOrder | true  | Show.SalesOrder        | unrouted
            the document is no reply           | Process.SalesOrder | b     | Process.SalesOrder | true  | Sync.SalesOrder        | unrouted
            """)
    void ruleThreeNeedsEachOfItsConditions(
            String what, String sends, String target, String flowFor, boolean active, String reply, String state) {
        office.point("a", sends, reply);
        office.point("b", reply, ORDER);
        office.point("other", ORDER, ORDER + " " + reply);
        company.put("flows/f", "{from: 'a', to: ['%s'], documents: ['%s'], active: %s}", target, flowFor, active);
        assertThat(office.state(office.post("b", reply, "r"))).startsWith(state);
    }

    @Test
    void aFlowThatIsNotDirectDoesNotCountForRuleThree() {
        office.point("relay", "", ORDER);
        office.flow("a", "relay", ORDER);
        office.flow("relay", "b", ORDER);
        assertThat(office.state(office.post("b", ANSWER, "r"))).startsWith("unrouted");
    }

    @Test
    void aReplyThatNamesItsRequestGoesOnlyToWhoSentThatAndOneThatDoesNotWarns() {
        office.point("shop", ORDER, ANSWER);
        office.flow("a", "b", ORDER);
        office.flow("shop", "b", ORDER);
        String order = office.post(
                "shop", ORDER, "m1", "body: '<x><ApplicationArea><BODID> bod-1 </BODID></ApplicationArea></x>'");
        String byId = office.post("b", ANSWER, "by-id", "inReplyTo: 'm1'");
        office.post(
                "b",
                ANSWER,
                "by-bod",
                "body: '<x><DataArea><Acknowledge><OriginalApplicationArea><BODID>bod-1</BODID></OriginalApplicationArea></Acknowledge></DataArea></x>'");
        String unknown = office.post("b", ANSWER, "unknown", "inReplyTo: 'never sent'");
        assertThat(List.of(office.inbox("a"), office.inbox("shop")))
                .containsExactly(List.of("unknown"), List.of("by-id", "by-bod", "unknown"));
        assertThat(company.get("documents/" + unknown).get("trace").toString()).contains("A flow for it would narrow");
        assertThat(company.get("documents/" + order).at("/replies/0").asText()).isEqualTo(byId);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '`', textBlock = """
            xpath: '//Total', is: '>1000'                      ~ <n:O xmlns:n="urn:x"><n:Total> 1200.50 </n:Total></n:O> ~ 1
            xpath: '//Total', is: '>1000'                      ~ <O><Total>999</Total></O>                               ~ 0
            xpath: '//Total', is: '>1000', type: 'text'        ~ <O><Total>999</Total></O>                               ~ 1
            xpath: '/p:O/L[@unit="KG"]/@n', is: '2|5'          ~ <O xmlns="urn:y"><L unit="KG" n="1"/><L unit="KG" n="5"/></O> ~ 1
            xpath: '//L[*/Q>5]/@n', is: '1'                    ~ <O><L n="1"><P><Q>6</Q></P></L></O>                     ~ 1
            xpath: 'count(//L)', is: '2'                       ~ <O><L/><L/></O>                                         ~ 1
            xpath: '//Missing', is: "''"                       ~ <O/>                                                    ~ 1
            xpath: '//Total', is: '>1'                         ~ not XML                                                 ~ 0
            pointer: '/tags', is: '@RUSH*'                     ~ {"tags": ["a", "rush order"]}                           ~ 1
            pointer: '/due', is: '..2026-06-30', type: 'date'  ~ {"due": "2026-07-01"}                                   ~ 0
            """)
    void aConditionLooksIntoTheBody(String condition, String body, int receivers) {
        company.put("flows/f", "{from: 'a', to: ['b'], documents: ['%s'], conditions: [{%s}]}", ORDER, condition);
        JsonNode answer = company.post("routing", "{from: 'a', documentName: '%s', body: %s}", ORDER, Json.write(body));
        assertThat(List.of(answer.get("rule").asInt(), answer.get("receivers").size()))
                .containsExactly(1, receivers);
        assertThat(company.items("documents")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "xpath: '//a['",
                "xpath: '//*[count(//*) > 1]'",
                "xpath: '//a/preceding::b'",
                "xpath: '$x'",
                "xpath: '//a[last()]'",
                "xpath: '//a = //b'",
                "pointer: 'a'",
                "header: 'other'",
                "header: 'messageId', type: 'date'"
            })
    void aConditionThatIsWrongOrCouldTakeHoursIsRefused(String condition) {
        company.send(
                        "PUT",
                        "flows/f",
                        "{from: 'a', to: ['b'], documents: ['%s'], conditions: [{%s, is: '1'}]}",
                        ORDER,
                        condition)
                .refused(422);
    }

    @Test
    void unroutedDocumentsAreResubmittedInOrderAndNoReceiverGetsOneTwice() {
        office.point("narrow", "", "");
        List<String> ids =
                Stream.of("1", "2", "3").map(id -> office.post("a", ORDER, id)).toList();
        assertThat(office.state(ids.get(0)))
                .isEqualTo("unrouted: No active flow takes Process.SalesOrder from a, and it is addressed to Default.");
        company.put("flows/f", "{from: 'a', to: ['b', 'narrow'], documents: ['%s']}", ORDER);
        assertThat(company.post("resubmissions", "{}").get("documents").asInt()).isEqualTo(3);
        assertThat(office.state(ids.get(0))).isEqualTo("failed: narrow does not receive Process.SalesOrder.");
        company.send("GET", "connection-points/narrow/inbox/" + ids.get(0) + "/body")
                .refused(404);
        company.delete("connection-points/b/inbox/" + ids.get(0));
        office.point("narrow", "", ORDER);
        company.post("resubmissions", "{state: 'failed'}");
        assertThat(List.of(office.inbox("b"), office.inbox("narrow")))
                .containsExactly(List.of("2", "3"), List.of("1", "2", "3"));
        company.send("POST", "documents/" + ids.get(0) + "/resubmit").refused(409);
    }

    @Test
    void aConfirmBodFailsTheDocumentThatItNamesWithItsText() {
        office.flow("a", "b", ORDER);
        String order =
                office.post("a", ORDER, "m1", "body: '<x><ApplicationArea><BODID>bod-1</BODID></ApplicationArea></x>'");
        company.delete("connection-points/b/inbox/" + order);
        String confirm =
                "body: '<ConfirmBOD><DataArea><Confirm><OriginalApplicationArea><BODID>bod-1</BODID></OriginalApplicationArea></Confirm><BOD>%s</BOD></DataArea></ConfirmBOD>'";
        office.post("b", "Confirm.BOD", "fine", confirm.formatted("<BODSuccessMessage/>"));
        assertThat(office.state(order)).startsWith("delivered");
        String report = office.post(
                "b",
                "Confirm.BOD",
                "c",
                confirm.formatted(
                        "<BODFailureMessage><ErrorProcessMessage><Description>No such item</Description></ErrorProcessMessage></BODFailureMessage>"));
        assertThat(office.state(order)).startsWith("failed").endsWith("No such item");
        assertThat(office.state(report)).startsWith("delivered");
        company.post("documents/" + order + "/resubmit");
        assertThat(office.inbox("b")).containsExactly("m1");
    }

    @Test
    void aRequestWithoutAReplyBecomesOverdue() {
        company.patch("connection-points/a", "{replyWithin: 'PT1H'}");
        office.flow("a", "b", ORDER);
        for (String id : List.of("oldest", "named", "dismissed", "left")) {
            office.post("a", ORDER, id);
            world.pass(Duration.ofSeconds(1));
        }
        assertThat(company.items("documents?overdue=true")).isEmpty();
        world.pass(Duration.ofHours(1));
        office.post("b", ANSWER, "r1", "inReplyTo: 'named'");
        office.post("b", ANSWER, "r2");
        company.post(
                "documents/" + company.texts("documents?id=dismissed", "id").get(0) + "/dismiss");
        assertThat(company.texts("documents?overdue=true", "messageId")).containsExactly("left");
        assertThat(company.texts("documents?name=" + ANSWER + "&state=pending&from=2020-01-01", "messageId"))
                .containsExactly("r2", "r1");
    }

    @Test
    void aDocumentThatCirclesBetweenCompaniesIsStopped() {
        Office other = new Office(world.company().link(company));
        office.network(other, ORDER, ORDER);
        other.network(office, ORDER, ORDER);
        office.flow("a", "net", ORDER);
        office.flow("net", "net", ORDER);
        other.flow("net", "net", ORDER);
        office.post("a", ORDER, "m1");
        world.settle();
        assertThat(other.company().texts("documents", "detail"))
                .singleElement()
                .asString()
                .contains("circles between companies");
        assertThat(company.items("documents")).hasSize(1);
    }

    @Test
    void whereTwoSendersUseOneMessageIdTheBodIdDecidesAndWithoutItNothingIsFailed() {
        office.point("shop", ORDER, ANSWER);
        List<String> orders = Stream.of("a", "shop")
                .map(point -> {
                    office.flow(point, "b", ORDER);
                    return office.post(
                            point,
                            ORDER,
                            "1001",
                            "body: '<x><ApplicationArea><BODID>%s</BODID></ApplicationArea></x>'".formatted(point));
                })
                .toList();
        office.post("b", "Confirm.BOD", "vague", "inReplyTo: '1001'");
        assertThat(office.inbox("b")).hasSize(2);
        office.post(
                "b",
                "Confirm.BOD",
                "exact",
                "inReplyTo: '1001'",
                "body: '<x><DataArea><Confirm><OriginalApplicationArea><BODID>a</BODID></OriginalApplicationArea></Confirm></DataArea></x>'");
        assertThat(orders)
                .map(office::state)
                .satisfiesExactly(
                        state -> assertThat(state).startsWith("failed"),
                        state -> assertThat(state).startsWith("pending"));
        assertThat(company.post("resubmissions", "{state: 'failed'}")
                        .get("documents")
                        .asInt())
                .isZero();
    }

    @Test
    void aConditionThatCannotBeWorkedOutFailsOnlyItsOwnReceivers() {
        office.point("archive", "", ORDER);
        office.flow("a", "archive", ORDER);
        company.put(
                "flows/f", "{from: 'a', to: ['b'], documents: ['%s'], conditions: [{xpath: '//*', is: 'x'}]}", ORDER);
        assertThat(office.state(office.post("a", ORDER, "huge", "body: '<O>%s</O>'".formatted("<L/>".repeat(200_000)))))
                .startsWith("failed")
                .contains("200,000");
        assertThat(List.of(office.inbox("archive"), office.inbox("b"))).containsExactly(List.of("huge"), List.of());
    }

    @Test
    void theFlowThatIsOfferedForAnUnroutedReplyIsItsRequests() {
        office.post("b", ANSWER, "r");
        assertThat(world.features()
                        .core
                        .database()
                        .in(company.actor().companyId(), Documents::trouble)
                        .unrouted()
                        .get(0)
                        .remedies())
                .singleElement()
                .extracting(Remedy::effect)
                .asString()
                .contains("every Process.SalesOrder from a to b");
    }

    @Test
    void aRehearsalRefusesWhatTheOutboxWouldAndAPendingDocumentCanBeWithdrawn() {
        company.send("POST", "routing", "{from: 'a', documentName: 'Get.Item'}").refused(422);
        assertThat(company.send("POST", "routing", "{from: 'a', documentName: '%s', body: '<a>&</a>'}", ORDER)
                        .refused(422))
                .contains("not valid XML");
        office.flow("a", "b", ORDER);
        String id = office.post("a", ORDER, "m1");
        company.post("documents/" + id + "/withdraw");
        assertThat(office.state(id)).startsWith("failed: Withdrawn");
        assertThat(office.inbox("b")).isEmpty();
    }
}
