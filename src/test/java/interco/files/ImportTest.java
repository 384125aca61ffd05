package interco.files;

import static interco.files.Xlsx.row;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import interco.base.Refusal;
import interco.files.read.FileLimits;
import interco.files.read.Scratch;
import interco.testing.World;
import java.io.InputStream;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ImportTest {
    @RegisterExtension
    static final World WORLD = World.stepped();

    private final Steward steward = new Steward(WORLD).withItems();

    private static List<Integer> counts(JsonNode report) {
        return Stream.of("created", "updated", "unchanged", "deleted")
                .map(name -> report.get(name).asInt())
                .toList();
    }

    @Test
    void aNewTablesColumnIsTextUnlessAnotherTypeKeepsEveryValueAsWritten() {
        steward.load(
                "new",
                "Id;Zip;Qty;Cost;Local;Doubt;On;Day;Empty;Qty\n1;05021;7;1.00;1,50;1.234;true;2026-01-31;;x\n2;12209;-8;3;2,00;2.500;false;2026-02-01;;y\n",
                "key=id");
        assertThat(steward.fields("new"))
                .containsExactly(
                        "Id text",
                        "Zip text",
                        "Qty integer",
                        "Cost decimal",
                        "Local text",
                        "Doubt text",
                        "On boolean",
                        "Day date",
                        "Empty text",
                        "J: Qty text");
        assertThat(steward.rows("new")).first().isEqualTo("1|05021|7|1.00|1,50|1.234|true|2026-01-31||x");
    }

    @Test
    void pointsAreNotGuessedToBeDecimalBesideDecimalCommas() {
        steward.load("new", "Id,Price,Qty\na,\"1.234,50\",1.200\n", "key=Id");
        assertThat(steward.fields("new")).containsExactly("Id text", "Price decimal", "Qty text");
    }

    @Test
    void aNewTableTakesChosenTypesAndAKeyOfSeveralColumns() {
        steward.load(
                "new",
                "Rates 2026\n\nCode;Day;Rate;Note\nUSD;31.01.2026;1,10;a\nUSD;01.02.2026;1,12;b\n",
                "key=Code&key=Day&type.Day=date&type.Rate=decimal&type.Note=none");
        assertThat(steward.rows("new")).containsExactly("USD|2026-01-31|1.10", "USD|2026-02-01|1.12");
    }

    @Test
    void aNewTableFromAFileWithoutAHeaderKeepsTheFirstRow() {
        assertThat(steward.load("new", "A1,Desk,12.50\nA2,Lamp,3.00\n", "")
                        .get("warnings")
                        .toString())
                .contains("no header", "No key was given");
        assertThat(steward.rows("new")).containsExactly("A1|Desk|12.50", "A2|Lamp|3.00");
    }

    @Test
    void anErrorNamesRowColumnAndValueAndNothingChanges() {
        JsonNode errors = steward.refused(
                        422, "item", "Items\n\nno,NAME,price\n1,\"two\nlines\",1\n\n2,b,cheap\n,c,1\n1,d,2\n", "")
                .get("errors");
        assertThat(errors)
                .extracting(
                        error -> error.get("row") + " " + error.get("column").asText() + " "
                                + error.get("detail").asText())
                .containsExactly(
                        "4 no Row 4: the key \"1\" is repeated further down.",
                        "6 price Row 6: Price is \"cheap\", which is not a number written like 1,234.50.",
                        "7 no Row 7: the key No. is blank.",
                        "8 no Row 8: the key \"1\" is repeated; it is first in row 4.");
        assertThat(steward.rows("item")).isEmpty();
    }

    @Test
    void aRefusedFileCreatesNoTable() {
        steward.refused(422, "new", "Id,Name\n1,a\n1,b\n", "key=Id");
        assertThat(steward.refused(422, "new", "Id,Name\n1,a\n", "key=Code")
                        .get("detail")
                        .asText())
                .contains("No column names the key \"Code\"");
        assertThat(steward.refused(
                                422,
                                "new",
                                IntStream.range(0, 501).mapToObj(n -> "c" + n).collect(joining(",")),
                                "key=c0")
                        .get("detail")
                        .asText())
                .contains("1 to 500 fields");
        assertThat(steward.status("tables/new")).isEqualTo(404);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "mdoe=replace",
                "mode=all",
                "dryRun=yes",
                "name=a%0Ab",
                "encoding=klingon",
                "timeZone=Mars",
                "headerRow=0",
                "headerRow=9",
                "decimal.Cost=comma",
                "column.Name=nope",
                "mode=merge&mode=replace",
                "table.Sheet1=other",
                "table=other"
            })
    void aMistypedParameterIsRefused(String query) {
        steward.refused(422, "item", "No.,Name\n1,a\n", query);
        assertThat(steward.rows("item")).isEmpty();
    }

    @Test
    void theCompanysAddressTakesTheTableAsAParameter() {
        steward.load(null, "No.,Name\n1,a\n", "table=item&");
        assertThat(steward.rows("item")).hasSize(1);
    }

    @Test
    void aDryRunCountsWhatAReplaceThenDoesInOneChangeSet() {
        steward.load("item", "No.,Name\n1,a\n2,b\n3,c\n", "");
        String file = "No.,Name\n1,a\n2,B\n4,d\n5,e\n";
        assertThat(counts(steward.load("item", file, "mode=replace&dryRun=true")))
                .containsExactly(2, 1, 1, 1);
        assertThat(steward.rows("item")).hasSize(3);
        JsonNode report = steward.load("item", file, "mode=replace");
        assertThat(counts(report)).containsExactly(2, 1, 1, 1);
        assertThat(report.get("changeSet").asText()).isEqualTo("2");
        assertThat(steward.rows("item")).containsExactly("1|a|||", "2|B|||", "4|d|||", "5|e|||");
        assertThat(steward.load("item", file, "mode=replace").get("changeSet").isNull())
                .isTrue();
    }

    @Test
    void aReplaceOfTheGoodRowsKeepsTheRecordsOfTheBadOnes() {
        steward.load("item", "No.,Price\n1,1\n2,2\n3,3\n", "");
        assertThat(steward.refused(422, "item", "No.,Price\n1,1\n,2\n", "mode=replace&skipBadRows=true")
                        .get("detail")
                        .asText())
                .contains("no key that can be read");
        steward.load("item", "No.,Price\n1,10\n2,x\n", "mode=replace&skipBadRows=true");
        assertThat(steward.rows("item")).containsExactly("1||10||", "2||2||");
    }

    @Test
    void referencesMayPointForwardAndABadRowTakesItsReferrersWithIt() {
        steward.table("account", "Account", "no:text:No.", "parent:text:Parent:account", "level:integer:Level");
        String filler = IntStream.range(1000, 2200).mapToObj(n -> n + ",,1\n").collect(joining());
        String file = "No.,Parent,Level\na,z,1\nb,c,1\nc,d,1\n" + filler + "d,,x\ne,gone,1\nz,a,1\n";
        JsonNode report = steward.load("account", file, "skipBadRows=true");
        assertThat(report.get("errors").findValuesAsText("row")).containsExactly("3", "4", "1205", "1206");
        assertThat(steward.rows("account")).hasSize(1202).endsWith("a|z|1", "z|a|1");
    }

    @Test
    void aReplaceCannotDeleteWhatIsReferredToNotEvenInADryRun() {
        steward.table("line", "Line", "id:text:Id", "item:text:Item:item");
        steward.load("item", "No.\n1\n2\n", "");
        steward.load("line", "Id,Item\nL,1\n", "");
        for (String query : List.of("mode=replace&dryRun=true", "mode=replace")) {
            assertThat(steward.refused(409, "item", "No.\n2\n3\n", query)
                            .get("detail")
                            .asText())
                    .contains("Item 1 must stay: Line L refers to it");
        }
        assertThat(steward.rows("item")).containsExactly("1||||", "2||||");
    }

    @Test
    void choicesAreRememberedForTheTableButTheFilesOwnEvidenceGoesFirst() {
        steward.load(
                "item", "Artikel;Name;Since\n1;x;03/04/2026\n", "column.Artikel=no&column.Name=&dates=month-first");
        assertThat(steward.load("item", "ARTIKEL;Name;Since\n2;y;05/06/2026\n", "")
                        .get("warnings")
                        .toString())
                .contains("is read as 2026-05-06");
        steward.load("item", "Artikel;Since\n3;05/06/2026\n4;31/01/2026\n", "");
        assertThat(steward.rows("item"))
                .containsExactly("1|||2026-03-04|", "2|||2026-05-06|", "3|||2026-06-05|", "4|||2026-01-31|");
    }

    private static byte[] configurationPackage() {
        return new Xlsx()
                .packaged(
                        27,
                        "Item",
                        List.of(
                                "No.|Code20",
                                "Type|Option\n0:  \n1: Inventory\n2: Service",
                                "Base Unit of Measure|Code10",
                                "Unit Price|Decimal",
                                "Shelf No.|Code10",
                                "Last Count|Date",
                                "Bay|Integer"),
                        row("1000", " ", "PCS", "1.250", "", "", "B2"))
                .packaged(204, "Unit of Measure", List.of("Code|Code10", "Description|Text50"), row("PCS", "Piece"))
                .packaged(
                        7354,
                        "Bin",
                        List.of("Location Code|Code10", "Code|Code20", "Empty|Boolean"),
                        row("MAIN", "A", "true"),
                        row("MAIN", "B", "false"))
                .packaged(260, "Tariff Number", List.of("No.|Code20", "Supplementary Units|Boolean"), row("", ""))
                .bytes();
    }

    @Test
    void aPackagesSheetsAreImportedTogetherWithTheirDeclaredTypes() {
        Steward fresh = new Steward(WORLD);
        assertThat(fresh.refused(422, null, configurationPackage(), "")
                        .get("detail")
                        .asText())
                .contains("configuration package", "7354 Bin");
        JsonNode report = fresh.load(
                null,
                configurationPackage(),
                "sheet=27+Item&sheet=204+Unit+of+Measure&sheet=7354+Bin&sheet=260+Tariff+Number");
        assertThat(report.get("tables").findValuesAsText("table"))
                .containsExactly("unit-of-measure", "item", "bin", "tariff-number");
        assertThat(report.get("warnings").toString()).contains("Bay is \\\"B2\\\"");
        assertThat(fresh.fields("item"))
                .containsExactly(
                        "No. text 20",
                        "Type choice [\"Inventory\",\"Service\"]",
                        "Base Unit of Measure text 10 unit-of-measure",
                        "Unit Price decimal",
                        "Shelf No. text 10",
                        "Last Count date",
                        "Bay text");
        assertThat(fresh.fields("tariff-number")).containsExactly("No. text 20", "Supplementary Units boolean");
        assertThat(fresh.rows("item")).containsExactly("1000||PCS|1.250|||B2");
        assertThat(fresh.rows("bin")).containsExactly("MAIN|A|true", "MAIN|B|false");
        assertThat(fresh.load("item", configurationPackage(), "")
                        .get("unchanged")
                        .asInt())
                .isEqualTo(1);
    }

    @Test
    void aPackagesKeyHasTheOwnerAndTheCodeEvenWithOneRowEach() {
        steward.load(
                "bank",
                new Xlsx()
                        .packaged(287, "Bank Account", List.of("Customer No.|Code20", "Code|Code20"), row("C1", "EUR"))
                        .bytes(),
                "");
        assertThat(steward.company().get("tables/bank").get("key").toString()).isEqualTo("[\"customer_no\",\"code\"]");
    }

    @Test
    void oneBadSheetKeepsAllOfAPackageOut() {
        Steward fresh = new Steward(WORLD);
        assertThat(fresh.refused(
                                422,
                                null,
                                configurationPackage(),
                                "sheet=204+Unit+of+Measure&sheet=7354+Bin&key.7354+Bin=Location+Code")
                        .get("detail")
                        .asText())
                .contains("Sheet \"7354 Bin\": Row 4");
        assertThat(fresh.status("tables/unit-of-measure")).isEqualTo(404);
    }

    @Test
    void moreRowsThanTheLimitAreRefusedByName() {
        assertThat(steward.refused(413, "item", "No.\n" + "a\n".repeat(FileLimits.MOST_ROWS + 1), "")
                        .get("detail")
                        .asText())
                .contains("2,000,000 rows");
    }

    @Test
    void anUploadStopsAtTheLimit() {
        InputStream endless = new InputStream() {
            @Override
            public int read() {
                return 0;
            }

            @Override
            public int read(byte[] buffer, int offset, int length) {
                return length;
            }
        };
        assertThatThrownBy(() -> Scratch.of(endless))
                .isInstanceOf(Refusal.class)
                .hasMessageContaining("250 MB");
    }
}
