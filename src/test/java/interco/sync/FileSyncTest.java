package interco.sync;

import static org.assertj.core.api.Assertions.assertThat;

import interco.testing.TestCompany;
import interco.testing.World;
import interco.testing.erp.SftpErp;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Files that are picked up and dropped. */
class FileSyncTest {
    @RegisterExtension
    static World world = World.stepped();

    private final SftpErp erp = new SftpErp();
    private final Synced synced = Synced.of(world, erp);
    private final TestCompany company = synced.company();

    @AfterEach
    void close() {
        synced.close();
    }

    private Synced start(String direction, String files) {
        return synced.start(direction, "entity: 'c-*.csv'", "files: '" + files + "'", "fields: null");
    }

    @Test
    void changesApplyOnceEachInTheOrderOfTheirNamesAsPeopleSaveThem() {
        erp.file(
                "c-2.csv",
                "sep=;\r\nNo;Name;Limit\r\n0100;Müller & Söhne;1.234,50\r\n".getBytes(Charset.forName("windows-1252")));
        erp.file("c-1.csv", "no,name\n0100,First\n0200,Second\n0300,Third\n");
        erp.file("c-3.csv", "no,name,limit,_change,_previous_key\n0200,Second,,deleted,\n0301,Third,,renamed,0300\n");
        erp.file("c-4.csv", "");
        erp.file("c-5.csv.part", "no,name\n0100,Half");
        start("read", "changes");
        assertThat(company.rows("customer")).containsExactly("0100|Müller & Söhne|1234.50", "0301|Third|");
        assertThat(company.get(company.pathOf("customer", "0301"))
                        .get("version")
                        .asInt())
                .isEqualTo(2);

        int changeSets = company.items("change-sets").size();
        assertThat(synced.runFull().state()).isEqualTo("up-to-date");
        assertThat(company.items("change-sets")).hasSize(changeSets);
    }

    @Test
    void aFileThatIsStillGrowingIsLeftAlone() {
        start("read", "changes");
        erp.file("c-1.csv", "no,name\nA,Ha");
        company.post(Synced.SYNC + "/run");
        world.settle();
        erp.file("c-1.csv", "no,name\nA,Half and whole\n");
        world.pass(Duration.ofSeconds(5));
        world.settle();
        assertThat(synced.ours()).isEmpty();
        assertThat(synced.state()).isEqualTo("behind");

        assertThat(synced.settle().ours()).containsEntry("A", "Half and whole|0");
    }

    @Test
    void aBadRowIsHeldAndADoubtStopsItsFileUntilItIsAnswered() {
        erp.file("c-1.csv", "no,name,limit\n0100,First,1\n0200,Second,lots\n");
        erp.file("c-2.csv", "no,name,limit\n100,Saved by a spreadsheet,1\n");
        erp.file("c-3.csv", "no,name,limit\n0200,Second,2\n");
        assertThat(start("read", "changes").state()).isEqualTo("stopped");
        assertThat(synced.problem()).contains("c-2.csv", "0100");
        assertThat(synced.detail()).contains("in row 3 of the file", "lots");

        company.post(Synced.SYNC + "/confirm?file=repair");
        assertThat(synced.settle().ours()).isEqualTo(Map.of("0100", "Saved by a spreadsheet|1", "0200", "Second|2"));
        assertThat(synced.state()).isEqualTo("up-to-date");
    }

    @Test
    void aFileThatCanNotBeReadCanOnlyBePassedOver() {
        start("read", "changes");
        erp.file("c-1.csv", "<html>Gateway timeout</html>");
        erp.file("c-2.csv", "no,name\nA,a\n");
        assertThat(synced.run().problem()).contains("web page");
        company.send("POST", Synced.SYNC + "/confirm").refused(409);

        company.post(Synced.SYNC + "/confirm?file=skip");
        assertThat(synced.settle().ours()).containsOnlyKeys("A");
    }

    @Test
    void anEmptyOrMissingFullListRemovesNothing() throws IOException {
        erp.file("c-1.csv", "no,name\nA,a\nB,b\n");
        start("read", "full");
        for (String empty : List.of("", "no,name\n")) {
            erp.file("c-1.csv", empty);
            assertThat(synced.runFull().ours()).hasSize(2);
        }
        Files.delete(erp.folder.resolve("c-1.csv"));
        assertThat(synced.runFull().ours()).hasSize(2);

        erp.file("c-0.csv", "no,name\nA,a\n");
        assertThat(synced.run().ours()).containsOnlyKeys("A");
    }

    @Test
    void aMatchFromAFileIsDecidedAfterTheFileHasGone() throws IOException {
        synced.upsert("{no: 'A', name: 'Ours'}");
        erp.file("c-1.csv", "no,name\nA,Theirs\n");
        assertThat(start("read", "changes").held()).containsExactly("A:match");
        Files.delete(erp.folder.resolve("c-1.csv"));

        assertThat(synced.runFull().decide("adopt", "match").ours()).containsEntry("A", "Theirs|0");
    }

    @Test
    void aMissingTableIsMadeFromTheFile() {
        erp.file("c-1.csv", "Code,Description,Rate\nEUR,Euro,1.00\nCHF,Franc,0.94\n");
        synced.start("read", "entity: 'c-*.csv'", "fields: null", "table: 'rates'");

        assertThat(company.rows("rates")).containsExactly("CHF|Franc|0.94", "EUR|Euro|1.00");
    }

    @Test
    void droppedChangesCanBePickedUpByAnotherCompanyAndWaitWhileTheFolderIsAway() throws IOException {
        synced.upsert("{no: '0100', name: '=1+1', limit: '-1.50'}", "{no: 'B', name: 'b'}", "{no: 'C', name: 'c'}");
        start("write", "changes");
        Path away = Files.move(erp.folder, erp.folder.resolveSibling("away"));
        synced.edit("B", "{no: 'D'}").delete("C");
        assertThat(synced.state()).isEqualTo("unreachable");
        Files.move(away, erp.folder);
        synced.after(Duration.ofMinutes(1)).edit("D", "{name: 'd'}");
        assertThat(erp.files().keySet()).allMatch(name -> name.matches("c-\\d{8}T\\d{6}-\\d+\\.csv"));
        assertThat(erp.files().firstEntry().getValue())
                .startsWith("no,name,limit,_change,_previous_key\r\n")
                .contains("0100,'=1+1,-1.50,created,");
        assertThat(erp.files().values()).anyMatch(file -> file.contains("D,b,,renamed,B"));

        TestCompany other = world.company().table("customer", "no", "name", "limit:decimal");
        other.put("connectors/erp", "%s", erp.connector());
        other.put(Synced.SYNC, "{connector: 'erp', entity: 'c-*.csv', table: 'customer', direction: 'read'}");
        synced.settle();
        assertThat(other.rows("customer")).isEqualTo(company.rows("customer")).hasSize(2);
        other.delete(Synced.SYNC);
    }

    @Test
    void aLaterFileWithFewerColumnsLeavesTheRestOfAHeldRow() {
        company.table("unit", "code")
                .table("customer", "no", "{code: 'name', type: 'text', references: 'unit'}", "limit:decimal");
        erp.file("c-1.csv", "no,name,limit\nA,BOX,1\n");
        start("read", "changes");
        erp.file("c-2.csv", "no,limit\nA,2\n");
        assertThat(synced.run().held()).containsExactly("A:missing-reference");

        company.upsert("unit", "{code: 'BOX'}");
        assertThat(synced.settle().ours()).isEqualTo(Map.of("A", "BOX|2"));
    }

    @Test
    void anOlderFullListDoesNotCountOnceTheNewestIsArchived() throws IOException {
        erp.file("c-1.csv", "no,name\nA,Old\n");
        erp.file("c-2.csv", "no,name\nA,New\nB,Added\n");
        start("read", "full");
        Files.delete(erp.folder.resolve("c-2.csv"));

        assertThat(synced.run().runFull().ours()).isEqualTo(Map.of("A", "New|0", "B", "Added|0"));
    }

    @Test
    void aDroppedFileHasEachValueAsItIs() {
        synced.upsert("{no: '-B', name: '+49 30 123'}");
        start("write", "full");

        assertThat(erp.files().lastEntry().getValue()).contains("\n-B,+49 30 123,");
    }
}
