package interco.document;

import static org.assertj.core.api.Assertions.assertThat;

import interco.testing.Office;
import interco.testing.Outsider;
import interco.testing.TestCompany;
import interco.testing.Visitor;
import interco.testing.World;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A document goes where its conditions say, and its state is what happened. */
class HonestDocumentsTest {
    @RegisterExtension
    static World world = World.stepped();

    private static final String ORDER = "Process.SalesOrder";

    private final TestCompany company = world.company();
    private final Office office = new Office(company);

    @BeforeEach
    void connect() {
        office.point("a", ORDER, "");
        office.point("b", "Confirm.BOD", ORDER);
        office.flow("a", "b", ORDER);
    }

    private String order(String id, String verb) {
        return office.post(
                "a",
                ORDER,
                id,
                "body: '<ProcessSalesOrder><ApplicationArea><BODID>%s</BODID></ApplicationArea><DataArea><%s/><SalesOrder/></DataArea></ProcessSalesOrder>'"
                        .formatted(id, verb));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                ">1,000",
                ">=1.000",
                "<1 000",
                "10..1.000,50",
                "<5|>12,5",
                ">$1,000",
                ">1000 EUR",
                ">+1,000",
                ">1’000",
                ">1k",
                "<5€"
            })
    void aBoundThatWouldNotCompareAsANumberIsRefused(String is) {
        assertThat(company.send("PATCH", "flows/a-b", "{conditions: [{xpath: '//Total', is: '%s'}]}", is)
                        .refused(422))
                .contains("thousands marks");
        company.table("item", "no", "stock:integer");
        assertThat(company.send("PUT", "topics/t", "{tables: [{table: 'item', filter: {stock: '%s'}}]}", is)
                        .refused(422))
                .contains("thousands marks");
        company.put("topics/t", "{tables: [{table: 'item', filter: {no: '1.000..1.999|1,5'}}]}");
    }

    @Test
    void aWithdrawalCancelsThePushUntilItIsResubmittedSingly() {
        try (Outsider erp = new Outsider().does(Outsider.reply(500, ""))) {
            company.patch("connection-points/b", "{pushUrl: '%s'}", erp.url());
            String order = order("m1", "Process");
            world.settle();
            company.post("documents/" + order + "/withdraw");
            erp.does(Outsider.reply(200, "")).take();
            assertThat(company.post("resubmissions", "{state: 'failed'}")
                            .get("documents")
                            .asInt())
                    .isZero();
            world.pass(Duration.ofMinutes(1));
            world.settle();
            assertThat(erp.take()).isEmpty();

            company.post("documents/" + order + "/resubmit");
            world.settle();
            assertThat(erp.take()).hasSize(1);
            assertThat(company.send("POST", "documents/" + order + "/withdraw").refused(409))
                    .contains("too late", "delivered");
        }
    }

    @Test
    void aTestDocumentThatIsARepeatSaysSo() {
        Visitor editor = Visitor.member(company, "admin");
        List<String> pages = Stream.of(1, 2)
                .map(time -> editor.post(
                        "/c/" + company.code() + "/documents/new",
                        "step",
                        "send",
                        "from",
                        "a",
                        "documentName",
                        ORDER,
                        "messageId",
                        "m1",
                        "body",
                        "text"))
                .map(reply -> editor.get(reply.header("Location")).text())
                .toList();
        assertThat(pages.get(0)).contains("The document is posted");
        assertThat(pages.get(1)).contains("Nothing was sent");
    }

    @ParameterizedTest
    @CsvSource({"Successful,delivered", "Failed,failed: A Confirm.BOD from b reports an error: No such item"})
    void aConfirmBodOfOagis10IsRead(String code, String state) {
        String order = order("bod-1", "Process");
        company.delete("connection-points/b/inbox/" + order);
        office.post(
                "b",
                "Confirm.BOD",
                "c",
                "body: '<ConfirmBOD><DataArea><Confirm/><BOD><BODID>bod-1</BODID><Description>No such item</Description><ProcessingResultCode>%s</ProcessingResultCode></BOD></DataArea></ConfirmBOD>'"
                        .formatted(code));
        assertThat(office.state(order)).startsWith(state);
    }

    @Test
    void onlyARequestThatAsksForAReplyBecomesOverdue() {
        Stream.of("Never", "OnError", "Always")
                .forEach(code -> order(code, "Process acknowledgeCode=\"" + code + "\""));
        world.pass(Duration.ofDays(2));
        assertThat(company.texts("documents?overdue=true", "messageId")).containsExactly("Always");
    }

    @Test
    void aStoredBoundWithAThousandsMarkIsReadAsANumber() {
        FlowCondition large = new FlowCondition("messageId", null, null, ">1,000", null);
        assertThat(Stream.of("5", "1001").map(total -> large.holds(Map.of("messageId", total), null)))
                .containsExactly(false, true);
    }

    @Test
    void aConfirmBodOfSeveralFailsTheOneThatItReportsAsFailed() {
        List<String> orders =
                Stream.of("good", "bad").map(id -> order(id, "Process")).toList();
        orders.forEach(order -> company.delete("connection-points/b/inbox/" + order));
        String report =
                "<BOD><BODID>%s</BODID><Description>%s</Description><ProcessingResultCode>%s</ProcessingResultCode></BOD>";
        office.post(
                "b",
                "Confirm.BOD",
                "c",
                "body: '<ConfirmBOD><DataArea><Confirm/>%s%s</DataArea></ConfirmBOD>'"
                        .formatted(
                                report.formatted("good", "Booked", "Successful"),
                                report.formatted("bad", "No such item", "Failed")));
        assertThat(office.state(orders.get(0))).startsWith("delivered");
        assertThat(office.state(orders.get(1))).startsWith("failed").endsWith("No such item");
    }

    @Test
    void resubmittingAllTakesOnlyThoseThatThePageCounted() {
        Visitor editor = Visitor.member(company, "editor");
        company.delete("flows/a-b");
        String shown = order("shown", "Process");
        String page = editor.get("/c/" + company.code() + "/documents").text();
        String later = order("later", "Process");
        office.flow("a", "b", ORDER);

        assertThat(page).contains("Resubmit 1 document");
        editor.post(
                "/c/" + company.code() + "/resubmissions/unrouted",
                "count",
                "1",
                "tag",
                page.replaceAll("(?s).*name=\"tag\" value=\"(\\w+).*", "$1"),
                "last",
                page.replaceAll("(?s).*name=\"last\" value=\"(\\d+).*", "$1"));
        assertThat(office.state(shown)).startsWith("pending");
        assertThat(office.state(later)).startsWith("unrouted");
    }
}
