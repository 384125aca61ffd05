package interco.feed;

import static interco.testing.SyncDocuments.ITEM;
import static interco.testing.SyncDocuments.header;
import static interco.testing.SyncDocuments.item;
import static org.assertj.core.api.Assertions.assertThat;

import interco.testing.Office;
import interco.testing.SyncDocuments;
import interco.testing.TestCompany;
import interco.testing.World;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FeedTest {
    @RegisterExtension
    static World world = World.stepped();

    private static final String KEY = "{target: 'no', xpath: 'ItemMasterHeader/ItemID/ID'}";

    private final Office office = new Office(
            world.company().table("item", "no", "{code: 'name', type: 'text', maxLength: 10}", "status", "since:date"));
    private final TestCompany company = office.company();

    @BeforeEach
    void setUp() {
        office.point("erp", ITEM, "");
        feed("");
    }

    private void feed(String members) {
        company.patch(
                "connection-points/erp",
                "{feeds: [{document: '%s', table: 'item'%s}]}",
                ITEM,
                members.isEmpty() ? "" : ", " + members);
    }

    private String send(String body) {
        return SyncDocuments.post(company, "erp", body);
    }

    private List<String> rows() {
        world.settle();
        return company.rows("item");
    }

    private List<String> held() {
        world.settle();
        return company.texts("feeds/" + company.get("feeds").at("/items/0/id").asText() + "/held", "detail");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ItemMaster          | <ItemMasterHeader><ItemID><ID schemeName='GTIN'>4</ID></ItemID><ItemID><ID variationID='1'>   K</ID></ItemID><Description>N</Description><ItemStatus><Code>Open</Code></ItemStatus></ItemMasterHeader>
            CustomerPartyMaster | <PartyIDs><ID>K</ID></PartyIDs><Name>N</Name><Status><Code>Open</Code></Status>
            SupplierPartyMaster | <PartyIDs><ID>K</ID></PartyIDs><Name>N</Name><Status><Code>Open</Code></Status>
            ChartOfAccounts     | <IDs><ID>x</ID></IDs><Status><Code>Open</Code></Status><BaseChartOfAccounts><GLNominalAccount>K</GLNominalAccount><Description>N</Description></BaseChartOfAccounts>
            """)
    void eachReadyMappingFillsATableAndHeedsTheStatusDeleted(String noun, String content) {
        company.put(
                "connection-points/erp", "{sends: ['Sync.%s'], feeds: [{document: 'Sync.%1$s', table: 'item'}]}", noun);
        String id = send(SyncDocuments.of(noun, "Add", "100", content));
        assertThat(rows()).containsExactly("K|N|Open|");
        assertThat(office.state(id)).isEqualTo("delivered: erp has read 1 record for item.");
        assertThat(company.texts("change-sets", "via")).containsExactly("feed");
        send(SyncDocuments.of(noun, "Replace", "100", content.replace("Open", "Deleted")));
        assertThat(rows()).isEmpty();
    }

    @Test
    void aLowerVariationIsPassedOverAsANumberAlsoAfterADelete() {
        send(item("Add", "A", 10, "ten"));
        String stale = send(item("Change", "A", 9, "nine"));
        send(item("Delete", "B", 2, ""));
        assertThat(rows()).containsExactly("A|ten||");
        assertThat(office.state(stale)).endsWith("It has passed over 1, older than what it has read before.");
        send(item("Add", "B", 1, "late"));
        send(item("Change", "A", "", "none"));
        send(item("Change", "A", 9, "nine"));
        assertThat(rows()).containsExactly("A|none||");
        assertThat(held()).isEmpty();
    }

    @Test
    void anAbsentFieldKeepsItsValueAndAnEmptyOneIsCleared() {
        feed(
                "fields: [%s, {target: 'name', xpath: '*/Description'}, {target: 'since', xpath: '*/Since'}, {target: 'status', xpath: '*/ItemStatus/Code', map: {Deleted: 'blocked'}}]"
                        .formatted(KEY));
        send(SyncDocuments.of(
                "ItemMaster",
                "Add",
                "100",
                header("A", 1, "<Description>a</Description><Since>2026-01-31T00:00:00Z</Since>"),
                header("A", 2, "<Description/>"),
                header("B", 1, "<ItemStatus><Code>Deleted</Code></ItemStatus>")));
        assertThat(rows()).containsExactly("A|||2026-01-31", "B||blocked|");
    }

    @Test
    void anIdIsUniqueOnlyInItsAccountingEntity() {
        send(item("Add", "A", 9, "first"));
        send(SyncDocuments.of("ItemMaster", "Add", "200", header("A", 1, "<Description>second</Description>")));
        assertThat(rows()).containsExactly("A|first||");
        assertThat(held())
                .singleElement()
                .asString()
                .startsWith("item A is held: it is of the accounting entity \"200\"");

        feed("entity: '200'");
        send(item("Change", "A", 10, "other"));
        assertThat(rows()).containsExactly("A|second||");
        assertThat(held()).isEmpty();

        company.put(
                "tables/both",
                "{key: ['entity', 'no'], fields: [{code: 'entity', type: 'text'}, {code: 'no', type: 'text'}]}");
        company.patch(
                "connection-points/erp",
                "{feeds: [{document: '%s', table: 'both', fields: [%s, {target: 'entity', xpath: '../Sync/AccountingEntityID'}]}]}",
                ITEM,
                KEY);
        send(item("Add", "A", 9, ""));
        send(SyncDocuments.of("ItemMaster", "Add", "200", header("A", 1, "")));
        world.settle();
        assertThat(company.rows("both")).containsExactly("100|A", "200|A");
    }

    @Test
    void onlyAClearDeleteOfTheRecordDeletesIt() {
        send(item("Add", "A", 1, "a"));
        String delete = item("Delete", "A", 2, "b");
        send(delete.replace(
                "\"Delete\"/>", "\"Delete\">/SyncItemMaster/DataArea/ItemMaster/ItemLocation[1]</ActionExpression>"));
        send(delete.replace("\"Delete\"/>", "\"Delete\">//ItemMaster[2]</ActionExpression>"));
        send(item("Cancel", "A", 3, "c"));
        send(SyncDocuments.of(
                "ItemMaster",
                "Change",
                "100",
                header("A", 2, "") + "<ItemLocation><ItemStatus><Code>Deleted</Code></ItemStatus></ItemLocation>"));
        assertThat(rows()).containsExactly("A|a||");
        assertThat(held())
                .hasSize(2)
                .anyMatch(detail -> detail.contains("not clear whether"))
                .anyMatch(detail -> detail.contains("its action code is \"Cancel\""));
        send(delete.replace("\"Delete\"/>", "\"Delete\">/SyncItemMaster/DataArea/ItemMaster</ActionExpression>"));
        assertThat(rows()).isEmpty();
    }

    @Test
    void aFeedOfPartsDeletesThemAndReadsManyAndNone() {
        feed(
                "records: '//ItemMaster/ItemLocation', fields: [{target: 'no', xpath: \"concat(../*/ItemID/ID, '-', ID)\"}, {target: 'name', xpath: 'Name'}]");
        String location = "<ItemLocation><ID>%s</ID><Name language='de'/><Name>w</Name></ItemLocation>";
        send(SyncDocuments.of(
                "ItemMaster",
                "Add",
                "100",
                IntStream.range(0, 1000)
                        .mapToObj(n -> header("I" + n, "", "<Note/>".repeat(60))
                                + location.formatted("W1")
                                + location.formatted("W2"))
                        .toArray(String[]::new)));
        String none = send(item("Add", "BARE", 1, ""));
        send(SyncDocuments.of(
                        "ItemMaster",
                        "Delete",
                        "100",
                        header("I0", "", "") + location.formatted("W1") + location.formatted("W9"))
                .replace(
                        "\"Delete\"/>",
                        "\"Delete\">/SyncItemMaster/DataArea/ItemMaster/ItemLocation</ActionExpression>"));
        assertThat(rows()).hasSize(1999).startsWith("I0-W2|w||", "I1-W1|w||");
        assertThat(office.state(none)).isEqualTo("delivered: erp has read 0 records for item.");
    }

    @Test
    void anEntitysVersionOutlastsAnothersUseOfTheKey() {
        for (String step : List.of("Add 1 9", "Delete 1 10", "Add 2 1", "Delete 2 2", "Add 1 9")) {
            String[] parts = step.split(" ", -1);
            send(SyncDocuments.of("ItemMaster", parts[0], parts[1], header("A", parts[2], "")));
        }
        assertThat(rows()).isEmpty();
        assertThat(held()).isEmpty();
    }

    @Test
    void aRecordThatDoesNotFitIsHeldAndIsReadAgainWithAnotherMappingWhileNothingOlderReturns() {
        send(SyncDocuments.of(
                "ItemMaster",
                "Add",
                "100",
                header("A", "", "<Description>far too long a name</Description><Short>a</Short>"),
                header("B", "", "<Description>old</Description><Short>old</Short>"),
                "<Other/>"));
        send(item("Change", "B", "", "new"));
        assertThat(rows()).containsExactly("B|new||");
        assertThat(held())
                .hasSize(2)
                .anyMatch(detail -> detail.contains("the most is 10"))
                .anyMatch(detail -> detail.startsWith("Record 3 of"));
        assertThat(company.send("PATCH", "connection-points/erp", "{feeds: []}").refused(409))
                .contains("2 held records");

        feed("fields: [%s, {target: 'name', xpath: '*/Short'}]".formatted(KEY));
        assertThat(rows()).containsExactly("A|a||", "B|new||");
        String feed = "feeds/" + company.get("feeds").at("/items/0/id").asText();
        company.delete(feed + "/held/" + company.texts(feed + "/held", "id").get(0));
        company.delete("connection-points/erp");
        assertThat(rows()).hasSize(2);
        company.delete("tables/item?discard=true");
    }

    @Test
    void rulesAndApprovalHoldAsForASource() {
        send(item("Add", "A", 1, "a"));
        world.settle();
        company.patch("tables/item", "{approval: ['name']}");
        send(item("Change", "A", 2, "b"));
        assertThat(rows()).containsExactly("A|a||");
        company.withRole("admin")
                .post("proposals/" + company.texts("proposals", "id").get(0) + "/approve");
        assertThat(rows()).containsExactly("A|b||");
        assertThat(held()).isEmpty();
    }

    @Test
    void aPointReadsWhatAFlowBringsAndWhatHasWaitedInItsInbox() {
        office.point("erp", ITEM, "");
        office.point("b", "", ITEM);
        office.flow("erp", "b", ITEM);
        send(item("Add", "A", 1, "a"));
        company.patch("connection-points/b", "{feeds: [{document: '%s', table: 'item'}]}", ITEM);
        String second = send(item("Add", "B", 1, "b"));
        assertThat(office.inbox("b")).isEmpty();
        company.send("DELETE", "connection-points/b/inbox/" + second).refused(404);
        assertThat(rows()).containsExactly("A|a||", "B|b||");
    }

    @Test
    void aNetworkPointReadsWhatComesFromItsParty() {
        Office other = new Office(world.company().link(company));
        other.point("a", ITEM, "");
        other.network(office, "", ITEM);
        other.flow("a", "net", ITEM);
        office.network(other, ITEM, "");
        company.patch("connection-points/net", "{feeds: [{document: '%s', table: 'item'}]}", ITEM);
        SyncDocuments.post(other.company(), "a", item("Add", "A", 1, "a"));
        assertThat(rows()).containsExactly("A|a||");
        assertThat(other.company().items("documents")).hasSize(1);
    }

    @Test
    void aDocumentWithoutRecordsFailsAndCanBeResubmitted() {
        feed("records: '//Wrong'");
        String id = send(item("Add", "A", 1, "a"));
        String text = office.post("erp", ITEM, "text");
        world.settle();
        assertThat(office.state(id)).isEqualTo("failed: The feed of erp can't read it. It has no record at //Wrong.");
        assertThat(office.state(text)).endsWith("Its body is not XML.");
        feed("");
        company.post("documents/" + id + "/resubmit");
        assertThat(rows()).containsExactly("A|a||");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {document: 'Sync.Other', table: 'item'}                                                | neither sends nor receives
            {table: 'item'}                                                                        | Choose a document
            {document: 'Sync.ItemMaster', table: 'item', fields: [{target: 'no', xpath: 'a', map: {a: '\\u0000'}}]} | can't be stored
            {document: 'Sync.ItemMaster', table: 'none'}                                           | There is no table
            {document: 'Sync.ItemMaster', table: 'item', fields: [{target: 'name', xpath: 'a'}]}   | is part of the key
            {document: 'Sync.ItemMaster', table: 'item', fields: [{target: 'no'}]}                 | A path is needed
            {document: 'Sync.ItemMaster', table: 'item', records: '//a['}                          | not an XPath
            {document: 'Sync.ItemMaster', table: 'item'}, {document: 'Sync.ItemMaster', table: 'item'} | already
            """)
    void aWrongFeedIsRefusedWithItsCause(String feeds, String cause) {
        assertThat(company.send("PATCH", "connection-points/erp", "{feeds: [%s]}", feeds)
                        .refused(422))
                .contains(cause);
    }
}
