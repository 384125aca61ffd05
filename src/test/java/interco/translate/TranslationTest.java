package interco.translate;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import interco.base.Json;
import interco.document.Flow;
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

class TranslationTest {
    @RegisterExtension
    static World world = World.stepped();

    private static final String ORDER = "Process.SalesOrder";
    private static final String BY_TABLE = "{xpath: '//ID', table: 'code', from: 'ours', to: 'theirs'}";

    private final Office office = new Office(world.company().table("code", "no:integer", "ours", "theirs"));
    private final TestCompany company = office.company();

    @BeforeEach
    void setUp() {
        office.point("a", ORDER, "");
        office.point("b", "", ORDER);
        company.upsert("code", "{no: 1, ours: 'A', theirs: 'X&Y'}");
        translate(BY_TABLE);
    }

    private void translate(String translations) {
        company.put("flows/f", "{from: 'a', to: ['b'], documents: ['%s'], translate: [%s]}", ORDER, translations);
    }

    private String send(String id, String body) {
        return office.post("a", ORDER, id, "body: " + Json.write(body));
    }

    private static String order(String... codes) {
        return Stream.of(codes).map("<ID>%s</ID>"::formatted).collect(joining("", "<O>", "</O>"));
    }

    private List<String> bodies(String point) {
        world.settle();
        return company.texts("connection-points/" + point + "/inbox", "body");
    }

    @Test
    void onlyTheFlowsReceiverGetsTheTranslationAndTheOriginalIsKept() {
        office.point("archive", "", ORDER);
        office.flow("a", "archive", ORDER);
        String id = send("1", order("A", "A", ""));
        assertThat(bodies("b")).containsExactly(order("X&amp;Y", "X&amp;Y", ""));
        assertThat(bodies("archive")).containsExactly(order("A", "A", ""));
        assertThat(Stream.of("documents/%s/body", "documents/%s/receivers/b/body", "connection-points/b/inbox/%s/body")
                        .map(path -> company.send("GET", path.formatted(id)).text()))
                .containsExactly(order("A", "A", ""), order("X&amp;Y", "X&amp;Y", ""), order("X&amp;Y", "X&amp;Y", ""));
        assertThat(company.get("documents/" + id).get("trace").findValuesAsText("text"))
                .contains("Translated for b, from ours to theirs of code: \"A\" → \"X&Y\".");
        assertThat(company.get("documents/" + id + "/receivers/b/codes").get("items"))
                .isEqualTo(TestCompany.json("[{path: '//ID', before: 'A', after: 'X&Y'}]"));
        assertThat(send("1", order("A", "A", ""))).isEqualTo(id);
    }

    @Test
    void aCodeWithoutATranslationHoldsOnlyItsOwnDocumentUntilTheTableHasIt() {
        String held = send("1", order("A", "B", "C"));
        send("2", order("B"));
        send("3", order("A"));
        assertThat(bodies("b")).hasSize(1);
        assertThat(office.state(held))
                .startsWith(
                        "held: It can't be translated for b. \"B\" has no translation from ours to theirs of code. \"C\" has no");
        company.send("GET", "connection-points/b/inbox/" + held + "/body").refused(404);
        company.send("DELETE", "connection-points/b/inbox/" + held).refused(404);

        company.upsert("code", "{no: 3, ours: 'C', theirs: 'c'}", "{no: 2, ours: 'B'}");
        world.settle();
        assertThat(office.state(held)).contains("\"B\"").doesNotContain("\"C\"");
        world.pass(Duration.ofDays(40));
        company.upsert("code", "{no: 2, theirs: 'b'}");
        assertThat(bodies("b")).containsExactly(order("X&amp;Y"), order("X&amp;Y", "b", "c"), order("b"));
    }

    @Test
    void severalTranslationsHoldItAndSeveralRecordsWithOneDoNot() {
        company.upsert("code", "{no: 2, ours: 'A', theirs: 'Z'}");
        String held = send("1", order("A"));
        assertThat(office.state(held))
                .endsWith("\"A\" has several translations from ours to theirs of code: \"X&Y\", \"Z\".");
        company.edit("code", "1", "{theirs: 'Z'}");
        assertThat(bodies("b")).containsExactly(order("Z"));
    }

    @Test
    void aSignedBodyIsHeldUntilSomeoneSendsItAsItCame() {
        String body = "<O><ID>A</ID><Signature xmlns='http://www.w3.org/2000/09/xmldsig#'/></O>";
        String id = send("1", body);
        assertThat(bodies("b")).isEmpty();
        assertThat(office.state(id)).startsWith("held").contains("signed");
        company.post("documents/" + id + "/send-untranslated");
        assertThat(bodies("b")).containsExactly(body);
        company.send("POST", "documents/" + id + "/send-untranslated").refused(409);
    }

    @Test
    void aBodyOfAnotherKindIsHeldAndGoesOnWhenTheFlowHasPathsForIt() {
        String id = send("1", "{\"lines\": [{\"id\": \"A\"}]}");
        assertThat(office.state(id)).endsWith("The flow's paths are for XML, and its body is application/json.");
        translate(BY_TABLE + ", {pointer: '/lines/*/id', table: 'code', from: 'ours', to: 'theirs'}");
        assertThat(bodies("b")).containsExactly("{\"lines\": [{\"id\": \"X&Y\"}]}");
    }

    @Test
    void whatIsHeldNeverLeavesUntranslatedBecauseItsFlowIsGone() {
        String withdrawn = send("1", order("B"));
        String orphan = send("2", order("C"));
        company.post("documents/" + withdrawn + "/withdraw");
        company.upsert("code", "{no: 2, ours: 'B', theirs: 'b'}");
        world.settle();
        company.delete("flows/f");
        assertThat(bodies("b")).isEmpty();
        assertThat(office.state(withdrawn)).startsWith("failed: Withdrawn");
        assertThat(office.state(orphan)).isEqualTo("failed: It was held, and no flow takes it to b any longer.");
        translate(BY_TABLE);
        company.post("documents/" + withdrawn + "/resubmit");
        assertThat(bodies("b")).containsExactly(order("b"));
    }

    @Test
    void aSubscriptionsPairsOfKeysTranslateAnOrderAndItsAnswerBack() {
        Office seller = new Office(world.company().table("item", "no", "name").publish("items", "item"));
        seller.company().upsert("item", "{no: 'B-9', name: 'Lamp'}", "{no: 'SAME', name: 'Desk'}");
        company.table("item", "no", "name")
                .link(seller.company())
                .upsert("item", "{no: 'DE-4711', name: 'Lamp'}", "{no: 'OWN', name: 'Chair'}");
        String subscription = company.subscribe(
                        seller.company(),
                        "items",
                        "onMatch: 'adopt'",
                        "tables: [{source: 'item', target: 'item', matchOn: ['name']}]")
                .replace("subscriptions/", "");
        world.settle();
        String answer = "Acknowledge.SalesOrder";
        office.point("a", ORDER, answer);
        office.network(seller, answer, ORDER);
        seller.network(office, ORDER, answer);
        seller.point("b", answer, ORDER);
        seller.flow("net", "b", ORDER);
        String flow =
                "{from: '%s', to: ['%s'], documents: ['%s'], translate: [{xpath: '//ID', subscription: '%s', table: 'item', to: '%s'}]}";
        company.put("flows/f", flow, "a", "net", ORDER, subscription, "theirs");
        company.put("flows/back", flow, "net", "a", answer, subscription, "ours");

        send("1", order("DE-4711", "SAME"));
        String own = send("2", order("OWN"));
        world.settle();
        assertThat(seller.company().texts("connection-points/b/inbox", "body")).containsExactly(order("B-9", "SAME"));
        assertThat(office.state(own)).endsWith("\"OWN\" has no translation from our keys of item to the publisher's.");
        for (String code : List.of("DE-4711", "B-9")) {
            seller.post(
                    "b",
                    answer,
                    code,
                    "body: '%s'".formatted(order(code, "SAME")),
                    "toLogicalId: '%s'".formatted(seller.logicalId("net")));
        }
        assertThat(bodies("a")).containsExactly(order("DE-4711", "SAME"));
    }

    @Test
    void aCodeIsReadAsItsFieldReadsIt() {
        translate("{xpath: '//ID', table: 'code', from: 'no', to: 'ours'}");
        send("1", order(" 001 "));
        assertThat(bodies("b")).containsExactly(order(" A "));
    }

    @Test
    void howAccentsAreComposedAndWhatPadsACodeMakeNoDifference() {
        company.upsert("code", "{no: 2, ours: '  Öl', theirs: 'oil'}");
        send("1", order("O\u0308l\u3000"));
        assertThat(bodies("b")).containsExactly(order("oil"));
    }

    @Test
    void translatingRepliesKeepsWhatTheirFlowHas() {
        String back =
                "{from: 'b', to: ['a'], documents: ['Acknowledge.SalesOrder'], conditions: [{header: 'messageId', is: 'A*'}], translate: [%s]}";
        company.put("flows/back", back, BY_TABLE.replace("//ID", "//Own") + "," + BY_TABLE);
        world.features()
                .documents
                .flows
                .translateReplies(
                        company.actor(),
                        world.features().core.database().in(company.actor().companyId(), tx -> Flow.get(tx, "f")));
        assertThat(company.texts("flows", "code")).containsExactly("back", "f");
        assertThat(company.get("flows/back").get("conditions")).hasSize(1);
        assertThat(company.get("flows/back").get("translate").findValuesAsText("to"))
                .containsExactly("theirs", "ours");
    }

    @Test
    void theTableAndItsFieldsStayWhileAFlowNeedsThem() {
        assertThat(company.send("DELETE", "tables/code").refused(409)).contains("the flow f");
        company.send(
                        "PUT",
                        "tables/code?discard=true",
                        "{key: ['no'], fields: [{code: 'no', type: 'integer'}, {code: 'ours', type: 'text'}]}")
                .refused(409);
        translate("");
        company.delete("tables/code?discard=true");
    }

    @Test
    void askingWhereADocumentGoesTellsThatItWouldBeHeld() {
        assertThat(company.post("routing", "{from: 'a', documentName: '%s', body: '%s'}", ORDER, order("B"))
                        .at("/warnings/0")
                        .asText())
                .startsWith("It would be held for b. \"B\"");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {table: 'code', from: 'ours', to: 'theirs'}                       | either an xpath or a pointer
            {xpath: 'count(//a)', table: 'code', from: 'ours', to: 'theirs'}  | does not lead to an element
            {xpath: '//a/..', table: 'code', from: 'ours', to: 'theirs'}      | downward only
            {pointer: 'a', table: 'code', from: 'ours', to: 'theirs'}         | not a JSON Pointer
            {xpath: '//a', table: 'none', from: 'ours', to: 'theirs'}         | There is no table
            {xpath: '//a', table: 'code', from: 'ours', to: 'none'}           | is not a field
            {xpath: '//a', subscription: 's', table: 'code', to: 'ours'}      | No subscription
            {xpath: '//a', subscription: 's', table: 'code', to: 'no'}        | there is no
            """)
    void aWrongTranslationIsRefusedWithItsCause(String translation, String cause) {
        assertThat(company.send("PATCH", "flows/f", "{translate: [%s]}", translation)
                        .refused(422))
                .contains(cause);
    }

    @Test
    void everyReadyPathIsOneThatAFlowTakes() {
        translate(ReadyPaths.ALL.stream()
                .map(path -> "{xpath: '%s', table: 'code', from: 'ours', to: 'theirs'}".formatted(path.xpath()))
                .collect(joining(",")));
        String oagis =
                "<ProcessSalesOrder><DataArea><Process/><SalesOrder><SalesOrderLine><Item><ItemID><ID>%s</ID></ItemID></Item><Quantity unitCode='%1$s'>1</Quantity></SalesOrderLine></SalesOrder></DataArea></ProcessSalesOrder>";
        String peppol =
                "<Invoice><cbc:ID>A</cbc:ID><cac:InvoiceLine><cac:Item><cac:SellersItemIdentification><cbc:ID>%s</cbc:ID></cac:SellersItemIdentification></cac:Item></cac:InvoiceLine></Invoice>";
        send("1", oagis.formatted("A"));
        send("2", peppol.formatted("A"));
        assertThat(bodies("b")).containsExactly(oagis.formatted("X&amp;Y"), peppol.formatted("X&amp;Y"));
    }

    @Test
    void aSetUpFileCarriesTranslationsFeedsAndAnnouncements() {
        company.patch(
                "connection-points/b",
                "{feeds: [{document: '%s', table: 'code', fields: [{target: 'no', xpath: 'ID'}]}], announces: [{document: '%1$s', table: 'code', fields: [{source: 'no', xpath: 'ID'}]}]}",
                ORDER);
        TestCompany copy = world.company();
        copy.post("setup", "%s", company.get("setup"));
        assertThat(copy.get("setup")).isEqualTo(company.get("setup"));
        assertThat(List.of(copy.get("feeds"), copy.get("announcements")))
                .allSatisfy(list -> assertThat(list.get("items")).hasSize(1));
    }
}
