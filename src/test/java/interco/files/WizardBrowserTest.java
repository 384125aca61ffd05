package interco.files;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static interco.files.Xlsx.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.Cookie;
import com.microsoft.playwright.options.FilePayload;
import interco.access.Account;
import interco.access.Accounts;
import interco.access.Role;
import interco.feature.Features;
import interco.testing.Chromium;
import interco.testing.World;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class WizardBrowserTest {
    @RegisterExtension
    static final World WORLD = World.stepped();

    private final Steward steward = new Steward(WORLD);
    private Page page;

    private void open(Role role, boolean scripts, String path) {
        Features features = WORLD.features();
        String link = features.access
                .members
                .invite(steward.company().actor(), "Ann", role)
                .secret();
        Account account = features.access.members.join(
                link, new Accounts.Applicant("Ann Steward", steward.company().code() + "@example.com", "unused"));
        page = Chromium.newPage(scripts, "en-US", "UTC");
        page.context()
                .addCookies(List.of(new Cookie(
                                "interco-"
                                        + features.core
                                                .environment()
                                                .id()
                                                .toString()
                                                .substring(0, 8) + "-session",
                                features.access.sessions.open(account))
                        .setUrl(WORLD.url())));
        go(path);
    }

    private void go(String path) {
        page.navigate(WORLD.url() + "/c/" + steward.company().code() + path);
    }

    private void inspect(String name) {
        Chromium.inspect(page, "import-" + name);
    }

    private void press(String button) {
        page.getByRole(
                        AriaRole.BUTTON,
                        new Page.GetByRoleOptions().setName(button).setExact(true))
                .click();
    }

    private void choose(String label, String option) {
        page.getByLabel(label, new Page.GetByLabelOptions().setExact(true)).selectOption(option);
    }

    private void upload(String name, byte[] file) {
        page.locator("#file").setInputFiles(new FilePayload(name, "application/octet-stream", file));
        press("Upload");
    }

    private void sees(String text) {
        assertThat(page.locator("main")).containsText(text);
    }

    /** Presses a button that starts work, and lets the worker do it while the page shows its progress. */
    private void work(String button, String then) {
        press(button);
        assertThat(page.getByRole(AriaRole.PROGRESSBAR)).isVisible();
        WORLD.settle();
        page.reload();
        sees(then);
    }

    private String download(String name) throws IOException {
        return Files.readString(page.waitForDownload(
                        () -> page.getByText(name, new Page.GetByTextOptions().setExact(true))
                                .click())
                .path());
    }

    @Test
    void anEditorCorrectsMatchesAnswersAndImportsTheGoodRows() throws IOException {
        steward.withItems().load("item", "No.,Name,Price\n0100,Chair,99.00\n0900,Old stock,1.00\n", "");
        open(Role.EDITOR, true, "/imports/new?table=item");
        upload("scan.pdf", "%PDF-1.7".getBytes(UTF_8));
        sees("This is a PDF");
        inspect("upload");
        upload(
                "<b>artikel.csv",
                "Artikelliste\n\nArtikel;Name;Preis;Since;Farbe\n0100;Bürostuhl;1.234;03/04/2026;rot\n0200;<i>Tür</i>;12;NULL;blau\n0300;Lampe;gratis;05/06/2026;weiß\nSumme;;1.246;;\n"
                        .getBytes(Charset.forName("windows-1252")));
        sees("Detected: semicolon");
        sees("<i>Tür</i>");
        inspect("reading");
        page.getByLabel("Last row").fill("6");
        page.getByLabel("Read NULL as empty").check();
        press("Continue");

        choose("Field for Artikel", "no");
        choose("Field for Preis", "price");
        page.getByLabel("Replace").check();
        press("Check the file");
        sees("\"1.234\" can be 1.234 or 1234");
        inspect("questions");
        choose("How Preis is written", "comma");
        choose("How Since is written", "day-first");
        press("Check the file");
        sees("Checking the file");
        inspect("progress");
        WORLD.settle();

        sees("Price is \"gratis\"");
        sees("the column \"Farbe\"");
        sees("To delete: 1 record");
        inspect("review");
        Assertions.assertThat(download("Download the errors")).contains("Item,6,Preis,gratis,");
        Assertions.assertThat(steward.rows("item")).containsExactly("0100|Chair|99.00||", "0900|Old stock|1.00||");
        work("Import only the good rows", "The file was imported into Item");
        inspect("done");
        Assertions.assertThat(steward.rows("item"))
                .containsExactly("0100|Bürostuhl|1234|2026-04-03|", "0200|<i>Tür</i>|12||");

        go("/imports/new?table=item");
        upload("month-end.csv", "Artikel;Preis\n0100;1.300\n0400;5\n".getBytes(UTF_8));
        press("Continue");
        assertThat(page.getByLabel("Field for Preis")).hasValue("price");
        page.getByLabel("Compare only").check();
        work("Check the file", "Only in the table: 1 record");
        inspect("comparison");
        Assertions.assertThat(download("Download the differences")).contains("0100,Price,1234,1300");
    }

    @Test
    void anAdminCreatesATableAndThenAPackagesTables() {
        open(Role.ADMIN, true, "/imports/new");
        upload("rates.csv", "Currency,Day,Rate\nUSD,31.01.2026,1.10\nUSD,01.02.2026,1.12\n".getBytes(UTF_8));
        press("Continue");
        page.getByLabel("Name of the new table").fill("Exchange rate");
        page.getByLabel("Day is in the key").check();
        choose("Type of Day", "date");
        inspect("new-table");
        work("Check the file", "the new table Exchange rate");
        work("Import", "Open the table");
        Assertions.assertThat(steward.rows("exchange-rate"))
                .containsExactly("USD|2026-01-31|1.10", "USD|2026-02-01|1.12");

        go("/imports/new");
        upload(
                "package.xlsx",
                new Xlsx()
                        .packaged(27, "Item", List.of("No.|Code20", "Base Unit of Measure|Code10"), row("1000", "PCS"))
                        .packaged(204, "Unit of Measure", List.of("Code|Code10"), row("PCS"))
                        .packaged(14, "Location", List.of("Code|Code10"), row("MAIN"))
                        .bytes());
        page.getByLabel("27 Item").check();
        page.getByLabel("204 Unit of Measure").check();
        inspect("package");
        press("Continue");
        inspect("sheets");
        work("Check the file", "2 tables");
        inspect("package-review");
        work("Import", "The file was imported into 2 tables");
        Assertions.assertThat(steward.rows("item")).containsExactly("1000|PCS");
        Assertions.assertThat(steward.status("tables/location")).isEqualTo(404);
    }

    @Test
    void aFileThatNeedsAnEncodingIsImportedWithoutScripts() {
        steward.withItems();
        open(Role.EDITOR, false, "/imports/new?table=item");
        upload("items.csv", "No.,Name\n1,Столешница\n".getBytes(Charset.forName("windows-1251")));
        sees("choose another encoding");
        choose("Encoding", "windows-1251");
        press("Read again");
        sees("Столешница");
        press("Continue");
        work("Check the file", "To create: 1 record");
        work("Import", "Open the table");
        Assertions.assertThat(steward.rows("item")).containsExactly("1|Столешница|||");
    }

    @Test
    void aRefusedReplaceSaysWhyAndCanBeDiscarded() {
        steward.withItems()
                .table("line", "Line", "id:text:Id", "item:text:Item:item")
                .load("item", "No.\n1\n", "");
        steward.load("line", "Id,Item\nL,1\n", "");
        open(Role.EDITOR, true, "/imports/new?table=item");
        upload("items.csv", "No.\n2\n".getBytes(UTF_8));
        press("Continue");
        page.getByLabel("Replace").check();
        work("Check the file", "Item 1 must stay");
        inspect("failed");
        press("Discard");
        sees("The file was discarded");
    }

    @Test
    void aReplaceThatWouldDeleteWhatItsReviewNeverShowedGoesBackToReview() {
        steward.withItems().load("item", "No.\n1\n2\n", "");
        open(Role.EDITOR, true, "/imports/new?table=item");
        String others =
                IntStream.range(0, 40).mapToObj(n -> ";Other column " + n).collect(joining());
        upload("items.csv", ("No.;Price;Since;Blocked" + others + "\n1\n3;1.299,-;3 Apr 26;ja\n").getBytes(UTF_8));
        press("Continue");
        page.getByLabel("Replace").check();
        work("Check the file", "To delete: 1 record");
        assertThat(page.getByLabel("To create in Item").locator("tbody tr > *"))
                .hasText(new String[] {"3", "1,299", "Apr 3, 2026", "Yes"});
        assertThat(page.getByText("\"Other column 39\"")).containsText("Show the rest");
        steward.company().delete(steward.company().pathOf("item", "2"));
        steward.company().upsert("item", "{no: 'late'}");

        work("Import, and delete 1 record", "the table changed after your review");
        sees("late");
        inspect("outdated");
        Assertions.assertThat(steward.rows("item")).containsExactly("1||||", "late||||");

        work("Import, and delete 1 record", "The file was imported");
        Assertions.assertThat(steward.rows("item")).containsExactly("1||||", "3||1299|2026-04-03|true");
    }

    @Test
    void aTickThatIsOnlyRememberedClearsNoStoredNull() {
        steward.withItems().load("item", "No.,Name\n1,NULL\n", "nullAsEmpty=true");
        steward.company().upsert("item", "{no: '2', name: 'NULL'}");
        open(Role.EDITOR, false, "/imports/new?table=item");
        upload("items.csv", "No.,Name\n2,NULL\n3,NULL\n".getBytes(UTF_8));
        press("Continue");
        work("Check the file", "To create: 1 record");
        work("Import", "Open the table");

        Assertions.assertThat(steward.rows("item")).containsExactly("1||||", "2|NULL|||", "3||||");
    }

    @Test
    void aViewerExportsAFilteredListAsItStood() throws IOException {
        steward.withItems().load("item", "No.,Name\n1,Desk\n2,Lamp\n", "");
        WORLD.pass(Duration.ofMinutes(2));
        String then = WORLD.features().core.database().now().toString().substring(0, 16);
        WORLD.pass(Duration.ofMinutes(2));
        steward.company().edit("item", "1", "{name: 'Table'}");
        open(Role.VIEWER, true, "/tables/item/export?f.no=1");
        page.getByLabel("CSV").check();
        page.getByLabel("As they stood").check();
        press("Download");
        sees("Give the date and the time of day");
        inspect("export");
        page.getByLabel("Time (UTC)").fill(then);
        page.getByLabel("As they are now").check();
        press("Download");
        sees("Choose what the time is for");
        page.getByLabel("As they stood").check();
        Assertions.assertThat(download("Download").lines().skip(1)).containsExactly("1,Desk,,,");

        page.locator(".crumbs a").last().click();
        sees("Lamp");
    }
}
