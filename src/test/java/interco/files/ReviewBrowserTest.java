package interco.files;

import static interco.files.Xlsx.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.FilePayload;
import interco.testing.Tab;
import interco.testing.World;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The wizard asks before it damages anything, and does only what its review showed. */
class ReviewBrowserTest {
    @RegisterExtension
    static final World WORLD = World.stepped();

    private final Steward steward = new Steward(WORLD).withItems();
    private final Tab tab = Tab.admin(steward.company(), true);

    private Tab upload(String query, String name, byte[] file) {
        tab.go("/c/" + steward.company().code() + "/imports/new" + query)
                .page()
                .locator("#file")
                .setInputFiles(new FilePayload(name, "application/octet-stream", file));
        return tab.press("Upload").press("Continue");
    }

    private Tab upload(String lines) {
        return upload("?table=item", "items.csv", lines.getBytes(UTF_8));
    }

    private Tab work(String button) {
        tab.press(button);
        WORLD.settle();
        tab.page().reload();
        return tab;
    }

    @Test
    void doubtsAreRepairedOrAcceptedAndALaterEditIsReviewedAnew() {
        steward.load("item", "No.,Name\n0100,Chair\n0200,Müller's desk\nB,Lamp\n", "");
        upload("No.,Name\n100,Big chair\n0200,MÃ¼ller's desk\nB,Lamp\n");
        work("Check the file").sees("Zeros are missing").sees("Text is garbled").inspect("import-doubts");
        assertThat(tab.page()
                        .getByRole(
                                AriaRole.BUTTON,
                                new Page.GetByRoleOptions().setName("Import").setExact(true))
                        .count())
                .isZero();
        tab.tick("0100").tick("Take the text as it comes");
        work("Check again with these answers").sees("To change: 2 records").inspect("import-answered");

        steward.company().edit("item", "B", "{name: 'Edited'}");
        work("Import").sees("the table changed after your review").sees("To change: 3 records");
        assertThat(steward.rows("item")).contains("B|Edited|||", "0100|Chair|||");
        work("Import").sees("The file was imported");
        assertThat(steward.rows("item")).containsExactly("0100|Big chair|||", "0200|MÃ¼ller's desk|||", "B|Lamp|||");
    }

    @Test
    void finishedComparisonsLeaveRoomForImports() {
        for (int i = 0; i < 21; i++) {
            upload("No.\n1\n").tick("Compare only");
            work("Check the file").sees("Only in the file: 1 record");
        }
    }

    @Test
    void aFileNamedLikeATableIsOfferedThatTable() {
        upload("", "Item.csv", "No.,Name\n1,Desk\n".getBytes(UTF_8))
                .press("Check the file")
                .inspect("import-namesake")
                .press("Import into Item");
        work("Check the file");
        work("Import");
        assertThat(steward.rows("item")).containsExactly("1|Desk|||");
    }

    @Test
    void aForeignPackagesColumnsAreMatchedToTheTemplate() {
        upload(
                        "",
                        "paket.xlsx",
                        new Xlsx()
                                .packaged(18, "Debitor", List.of("Nr.|Code20", "Ort|Text30"), row("10", "Köln"))
                                .bytes())
                .choose("Field of the template for Ort", "City")
                .inspect("import-template-columns");
        work("Check the file");
        work("Import");
        assertThat(steward.company().record("customer", "10").at("/values/city").asText())
                .isEqualTo("Köln");
    }

    @Test
    void theRecordFormReadsANumberAsTheRegionDoesAndTheExportKeepsTheSort() {
        steward.load("item", "No.,Name\nA,Lamp\n", "");
        tab.go("/c/" + steward.company().code() + "/tables/item/new-record")
                .fill("No.", "B")
                .fill("Name", "Desk")
                .fill("Price", "1,250")
                .press("Save");
        assertThat(steward.rows("item")).contains("B|Desk|1250||");

        tab.go("/c/" + steward.company().code() + "/tables/item/records")
                .follow("Name")
                .follow("Export")
                .tick("CSV");
        assertThat(tab.page().waitForDownload(() -> tab.press("Download")).path())
                .content(UTF_8)
                .containsSubsequence("Desk", "Lamp");
    }
}
