package interco.announce;

import static interco.testing.SyncDocuments.ITEM;
import static interco.testing.SyncDocuments.header;
import static interco.testing.SyncDocuments.item;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import interco.markup.XmlPaths;
import interco.testing.Office;
import interco.testing.SyncDocuments;
import interco.testing.TestCompany;
import interco.testing.World;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AnnouncementTest {
    @RegisterExtension
    static World world = World.stepped();

    private static final String READY = "[{document: '" + ITEM + "', table: 'item'}]";

    private final Office office = new Office(world.company().table("item", "no", "name", "kind"));
    private final TestCompany company = office.company();

    @BeforeEach
    void setUp() {
        company.put(
                "connection-points/erp",
                "{sends: ['%s'], receives: ['%1$s'], feeds: %s, announces: %2$s}",
                ITEM,
                READY);
    }

    private static String at(String body, String path) {
        return XmlPaths.of(body.getBytes(UTF_8), "text/xml", 1000)
                .find("string(" + path + ")")
                .get(0)
                .getTextContent();
    }

    private List<String> bodies(String point) {
        world.settle();
        return company.texts("connection-points/" + point + "/inbox", "body");
    }

    /** As "action key name". */
    private List<String> news(String point) {
        return bodies(point).stream()
                .map(body -> at(body, "concat(//@actionCode, ' ', //ItemID/ID, ' ', //Description)")
                        .strip())
                .toList();
    }

    @Test
    void eachChangeBecomesADocumentWithARisingVariation() {
        company.upsert("item", "{no: 'A', name: 'a <&> b'}");
        company.edit("item", "A", "{kind: 'not announced'}");
        company.edit("item", "A", "{name: null}");
        company.edit("item", "A", "{no: 'B'}");
        company.delete(company.pathOf("item", "B"));
        assertThat(news("erp")).containsExactly("Add A a <&> b", "Change A", "Delete A", "Add B", "Delete B");
        assertThat(bodies("erp").stream()
                        .map(body -> Long.parseLong(at(body, "//ItemID/ID/@variationID")))
                        .toList())
                .isSorted()
                .doesNotHaveDuplicates();
        assertThat(company.texts("connection-points/erp/inbox", "documentName")).containsOnly(ITEM);
    }

    @Test
    void aRecordEntersAndLeavesTheFilterAndAllAreSentOnDemand() {
        company.upsert("item", "{no: 'OLD', kind: 'x'}", "{no: 'OUT', kind: 'y'}");
        company.patch("connection-points/erp", "{announces: []}");
        company.patch("connection-points/erp", """
                {announces: [{document: '%s', table: 'item', filter: {kind: 'x'}, entity: '300_001', fields: [
                    {source: 'no', xpath: '//DataArea/ItemMaster/H/ItemID/ID'}, {source: 'kind', xpath: "H/Class[@type='kind']/@code", map: {x: 'EX'}}]}]}""", ITEM);
        company.edit("item", "OUT", "{kind: 'x'}");
        company.edit("item", "OUT", "{kind: 'z'}");
        company.post("announcements/"
                + company.get("announcements").at("/items/0/id").asText() + "/send-all");
        assertThat(news("erp")).containsExactly("Add OUT", "Delete OUT", "Replace OLD");
        assertThat(
                        at(
                                bodies("erp").get(0),
                                "concat(/SyncItemMaster/DataArea/ItemMaster/H/Class[@type='kind']/@code, //AccountingEntityID, //ID/@accountingEntity)"))
                .isEqualTo("EX300_001300_001");
    }

    @Test
    void whatCameInThroughAPointGoesToOthersAndNotBack() {
        company.put("connection-points/other", "{receives: ['%s'], announces: %s}", ITEM, READY);
        SyncDocuments.post(company, "erp", item("Add", "A", 1, "theirs"));
        world.settle();
        company.edit("item", "A", "{name: 'ours'}");
        SyncDocuments.post(company, "erp", item("Delete", "A", 2, ""));
        assertThat(news("other")).containsExactly("Add A theirs", "Change A ours", "Delete A");
        assertThat(news("erp")).containsExactly("Change A ours");
    }

    @Test
    void norDoesItGoBackOnceItIsApprovedOrReleased() {
        company.table("kind", "code").table("item", "no", "name", "{code: 'kind', type: 'text', references: 'kind'}");
        company.patch(
                "connection-points/erp",
                "{feeds: [{document: '%s', table: 'item', fields: [{target: 'no', xpath: '*/ItemID/ID'}, {target: 'name', xpath: '*/Description'}, {target: 'kind', xpath: '*/Kind'}]}]}",
                ITEM);
        SyncDocuments.post(
                company, "erp", SyncDocuments.of("ItemMaster", "Add", "100", header("A", 1, "<Kind>K</Kind>")));
        world.settle();
        company.upsert("kind", "{code: 'K'}");
        world.settle();
        company.patch("tables/item", "{approval: ['name']}");
        SyncDocuments.post(company, "erp", item("Change", "A", 2, "b"));
        world.settle();
        company.withRole("admin")
                .post("proposals/" + company.texts("proposals", "id").get(0) + "/approve");
        assertThat(news("erp")).isEmpty();
        assertThat(company.rows("item")).containsExactly("A|b|K");
    }

    @Test
    void flowsTakeAnAnnouncementButNotToThePointThatItsNewsCameFrom() {
        office.point("erp", ITEM, ITEM);
        office.point("shop", "", ITEM);
        company.put("connection-points/in", "{receives: ['%s'], feeds: %s}", ITEM, READY);
        company.put("connection-points/out", "{sends: ['%s'], announces: %s}", ITEM, READY);
        office.flow("erp", "in", ITEM);
        office.flow("out", "erp", ITEM);
        office.flow("out", "shop", ITEM);
        SyncDocuments.post(company, "erp", item("Add", "A", 1, "a"));
        world.settle();
        company.upsert("item", "{no: 'B'}");
        assertThat(news("shop")).containsExactly("Add A a", "Add B");
        assertThat(news("erp")).containsExactly("Add B");
    }

    @Test
    void eachOfTwoSendersHearsOfTheOthersChangeOnly() {
        company.put("connection-points/in", "{receives: ['%s'], feeds: %s}", ITEM, READY);
        company.put("connection-points/out", "{sends: ['%s'], announces: %s}", ITEM, READY);
        for (String sender : List.of("a", "c")) {
            office.point(sender, ITEM, ITEM);
            office.flow(sender, "in", ITEM);
            office.flow("out", sender, ITEM);
            SyncDocuments.post(company, sender, item("Change", "A", "", "from " + sender));
        }
        assertThat(List.of(news("a"), news("c"))).containsExactly(List.of("Change A from c"), List.of("Add A from a"));
    }

    @Test
    void aPointThatForwardsItsOwnDocumentsStillGetsItsAnnouncements() {
        office.point("shop", "", ITEM);
        office.flow("erp", "shop", ITEM);
        company.upsert("item", "{no: 'A'}");
        assertThat(List.of(news("erp"), news("shop"))).containsOnly(List.of("Add A"));
    }

    @Test
    void twoCompaniesThatFeedAndAnnounceAgreeAndFallSilent() {
        Office other = new Office(world.company().table("item", "no", "name").link(company));
        company.delete("connection-points/erp");
        String network = "{party: '%s', sends: ['%s'], receives: ['%2$s'], feeds: %s, announces: %3$s}";
        company.put("connection-points/net", network, other.company().code(), ITEM, READY);
        other.company().put("connection-points/net", network, company.code(), ITEM, READY);
        company.upsert("item", "{no: 'A', name: 'line\\r\\nbreak'}");
        other.company().upsert("item", "{no: 'B', name: 'Öl 𝄞'}");
        world.settle();
        assertThat(company.rows("item")).containsExactly("A|line\r\nbreak|", "B|Öl 𝄞|");
        assertThat(other.company().rows("item")).containsExactly("A|line\r\nbreak", "B|Öl 𝄞");
        assertThat(company.texts("documents", "state")).containsExactly("delivered", "delivered");
    }

    @Test
    void aValueThatXmlCannotCarryFailsOnlyItsOwnDocument() {
        company.upsert("item", "{no: 'A', name: 'a\\u0007b'}", "{no: 'B'}");
        assertThat(news("erp")).containsExactly("Add B");
        assertThat(company.texts("documents?state=failed", "detail"))
                .singleElement()
                .asString()
                .startsWith("item A holds a control character");
    }

    @Test
    void thePreviewOfAChangeNamesIt() {
        company.upsert("item", "{no: 'A'}");
        assertThat(company.post("tables/item/records/change?dryRun=true", "{changes: [{field: 'name', set: 'a'}]}")
                        .get("recipients"))
                .isEqualTo(TestCompany.json("['the announcement of Sync.ItemMaster at erp']"));
    }

    @Test
    void anErasureLeavesOnlyADelete() {
        company.upsert("item", "{no: 'A', name: 'Private'}", "{no: 'B'}");
        world.settle();
        company.post(company.pathOf("item", "A") + "/erase");
        assertThat(news("erp")).containsExactly("Add B", "Delete A");
        assertThat(company.items("documents")).hasSize(2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {source: 'name', xpath: 'Name'}                               | is part of the key
            {source: 'no', xpath: '//ID'}                                 | names each element
            {source: 'no', xpath: 'ID[1]'}                                | names each element
            {source: 'no', xpath: 'ID'}, {source: 'name', xpath: 'ID/N'}  | Another field is written there
            """)
    void aWrongAnnouncementIsRefusedWithItsCause(String fields, String cause) {
        assertThat(company.send(
                                "PATCH",
                                "connection-points/erp",
                                "{announces: [{document: '%s', table: 'item', fields: [%s]}]}",
                                ITEM,
                                fields)
                        .refused(422))
                .contains(cause);
    }
}
