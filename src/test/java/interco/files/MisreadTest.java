package interco.files;

import static interco.files.Xlsx.row;
import static org.assertj.core.api.Assertions.assertThat;

import interco.data.write.Templates;
import interco.testing.World;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Files that could be read wrongly without anyone noticing. In the tables, ~ ends a line and » is a tab. */
class MisreadTest {
    @RegisterExtension
    static final World WORLD = World.stepped();

    private final Steward steward = new Steward(WORLD).withItems();

    private static String file(String lines) {
        return lines.replace('~', '\n').replace('»', '\t');
    }

    private String warnings(String table, Object file, String query) {
        return String.join(
                "\n",
                steward.load(table, file, query)
                        .get("warnings")
                        .valueStream()
                        .map(warning -> warning.asText())
                        .toList());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '^', textBlock = """
            100        ^ 00000_)                                ^ 00100          ^ 100        ^ false
            100        ^ '00000_ '                              ^ 00100          ^ 100        ^ false
            100        ^ [$-407]00000                           ^ 00100          ^ 100        ^ false
            1          ^ #0000                                  ^ 0001           ^ 1          ^ false
            6          ^ 000#                                   ^ 0006           ^ 6          ^ false
            2          ^ 0000"A"                                ^ 0002A          ^ 2          ^ false
            1234       ^ [<=99999]00000;00000\\-0000            ^ 01234          ^ 1234       ^ false
            12345678   ^ [<=99999]00000;00000\\-0000            ^ 01234-5678     ^ 12345678   ^ false
            2065550100 ^ [<=9999999]###-####;\\(###") "###-#### ^ (206) 555-0100 ^ 2065550100 ^ false
            2.5        ^ 0000.00                                ^ 0002.50        ^ 2.50       ^ false
            8          ^ 00.000.000                             ^ 00.000.008     ^ 8          ^ false
            1.1        ^ 0.00                                   ^ 1.10           ^ 1.10       ^ false
            1000       ^ #,##0.00                               ^ 1000           ^ 1000.00    ^ true
            1000       ^ #\\ ##0.00                             ^ 1000           ^ 1000.00    ^ true
            7          ^ "C"0                                   ^ 7              ^ 7          ^ true
            1.5        ^ 000                                    ^ 1.5            ^ 1.5        ^ true
            """)
    void aFormattedNumberIsACodeInATextFieldAndAnAmountInAnother(
            String stored, String format, String code, String amount, boolean warned) {
        Xlsx book = new Xlsx();
        book.sheet("S", row("No.", "Price"), row(book.number(stored, format), book.number(stored, format)));

        assertThat(warnings("item", book.bytes(), "").contains("format is not applied"))
                .isEqualTo(warned);
        assertThat(steward.rows("item")).containsExactly(code + "||" + amount + "||");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '^', textBlock = """
            No.,Name,Note,More~1,Smith, John,Berlin,~2,B,Bonn, ^ Row 2: it has 5 cells and the header 4
            No.,Name,Note~1,a,,~2,b, c,,~3,d,,                 ^ Row 3: it has 5 cells
            No.,Name,Price~1,A,1~,,~Printed 3 March by Anna,,  ^ Row 4: "Printed 3 March by Anna" looks like a note
            No.,Name,Price~1,A,1~Printed 3 March by Anna,,     ^ Row 3: "Printed 3 March by Anna" looks like a note
            No.,Name,Price~1,A,1~Total (2 items),,3            ^ looks like a row of totals
            No.,Name,Price~1,A,1~Chairs Total,,3~2,B,1         ^ looks like a row of totals
            No.,Name,Price~A B,A,1~(2 rows affected),,         ^ looks like a note
            No.,Name~1,A~--,----~2,B                           ^ looks like a line
            """)
    void aRowThatIsLikelyNoRecordIsAnError(String lines, String problem) {
        assertThat(steward.refused(422, "item", file(lines), "").get("detail").asText())
                .contains(problem);
    }

    @Test
    void aFooterDirectlyBelowAWorkbooksRowsIsAnError() {
        byte[] book = new Xlsx()
                .sheet("S", row("No.", "Name"), row("1", "A"), row("Printed 3 March by Anna"))
                .bytes();

        assertThat(steward.refused(422, "item", book, "").get("detail").asText())
                .contains("looks like a note");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '^', textBlock = """
            No.,Name~1,A,~2,B,                             ^ 2 ^ Longer than the header
            No.,Name~--,----~1,A                           ^ 1 ^ Left out as a line below the header
            No.;Price~1; -   ~2;12,-                       ^ 2 ^ "-" is read as 0
            No.,Price~1,4.00638E+12                        ^ 1 ^ a spreadsheet has shortened
            No.,Price~1,1.000                              ^ 1 ^ "1.000" is read as 1, not 1000
            """)
    void whatMayBeWrongIsImportedWithAWarning(String lines, int records, String warning) {
        assertThat(warnings("item", file(lines), "")).contains(warning);
        assertThat(steward.rows("item")).hasSize(records);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '^', textBlock = """
            No.,Name,Price~1,A,1~,,~0300,,
            No.,Name,Price~Oak Ltd,A,1~Total Care,,2~Elm Ltd,B,3
            No.,Name,Price~1,"Main Street 1, rear~Bonn",1~2,B,2
            """)
    void anOrdinaryFileRaisesNoDoubt(String lines) {
        assertThat(warnings("item", file(lines), ""))
                .startsWith("Left unchanged")
                .hasLineCount(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '^', textBlock = """
            Customer list,Contoso Ltd,~No,Name,City~1,A,X~2,B,Y      ^ 1|A|X                   ^ Left out above the header
            Liste,Contoso Ltd,~Konto,Firma,Land~1,A,X~2,B,Y          ^ 1|A|X                   ^ Left out above the header
            Customer list,Contoso Ltd~No,Name~C1,A~C2,B              ^ C1|A                    ^ Left out above the header
            Code,Name,~DE,Germany,x~FR,France,y                      ^ DE|Germany|x            ^ No key was given
            1000;Chair, red, large;1,5~2000;Desk, oak, small;2,5     ^ 1000|Chair, red, large|1,5 ^ has no header
            1;1,5~2;2,5                                              ^ 1|1,5                   ^ has no header
            1,Desk,red;blue,5~2,Lamp,red;green,6                     ^ 1|Desk|red;blue|5       ^ has no header
            C001;Müller;Berlin~C002;Meier;Bonn                       ^ C001|Müller|Berlin      ^ has no header
            """)
    void aNewTablesHeaderIsFoundOrItsGuessIsAnnounced(String lines, String first, String warning) {
        assertThat(warnings("fresh", file(lines), "")).contains(warning);
        assertThat(steward.rows("fresh")).first().isEqualTo(first);
    }

    @Test
    void aRememberedMatchYieldsToAFieldsOwnNameAndIsAnnouncedWhereItHolds() {
        steward.table("firm", "Firm", "no:text:No", "name:text:Name", "search:text:Search Name")
                .load("firm", "No,Name\n1,ALPHA\n", "column.Name=search");

        assertThat(warnings("firm", "No,Name\n2,BETA\n", ""))
                .contains("\"Name\" is read into Search Name, though it names Name");
        steward.load("firm", "No,Search Name,Name\n3,GAMMA,Gamma\n", "");
        assertThat(steward.rows("firm")).containsExactly("1||ALPHA", "2||BETA", "3|Gamma|GAMMA");
    }

    @Test
    void aRememberedNullClearsNoStoredText() {
        steward.load("item", "No.,Name\n1,NULL\n", "nullAsEmpty=true");
        steward.company().upsert("item", "{no: '2', name: 'NULL'}");

        for (String format : List.of("csv", "xlsx", "json")) {
            steward.load("item", steward.export("item", "format=" + format).bytes(), "");
        }
        assertThat(steward.rows("item")).containsExactly("1||||", "2|NULL|||");

        steward.load("item", "No.,Name\n2,NULL\n", "nullAsEmpty=true");
        assertThat(steward.rows("item")).containsExactly("1||||", "2||||");
    }

    @Test
    void anExportOfChangesReplacesNothing() {
        steward.load("item", "No.\n1\n2\n", "");

        assertThat(steward.refused(422, "item", "No.,_change\n1,updated\n", "mode=replace")
                        .get("detail")
                        .asText())
                .contains("a replace would delete all the others");
    }

    @Test
    void aPackagesUsCaptionsFindATemplatesFields() {
        byte[] book = new Xlsx()
                .packaged(
                        18,
                        "Customer",
                        List.of(
                                "No.|Code20",
                                "ZIP Code|Code20",
                                "State|Text30",
                                "Credit Limit ($)|Decimal",
                                "Tax Registration No.|Text20"),
                        row("C1", "01234", "GA", "500", "US1"))
                .bytes();
        Steward fresh = new Steward(WORLD);
        new Templates(WORLD.features().core.writer()).create(steward.company().actor(), List.of("customer"));

        for (Steward one : List.of(steward, fresh)) {
            one.load("customer", book, "");
            var values = one.company().record("customer", "C1").get("values");
            assertThat(List.of("post_code", "county", "credit_limit_lcy", "vat_registration_no"))
                    .map(code -> values.get(code).asText())
                    .containsExactly("01234", "GA", "500", "US1");
        }
    }
}
