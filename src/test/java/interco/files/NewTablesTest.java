package interco.files;

import static interco.files.Xlsx.row;
import static org.assertj.core.api.Assertions.assertThat;

import interco.testing.Tab;
import interco.testing.TestCompany;
import interco.testing.Visitor;
import interco.testing.World;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A table that a file or a template makes has the name, types and references that its maker would expect. */
class NewTablesTest {
    @RegisterExtension
    static final World WORLD = World.stepped();

    private final Steward steward = new Steward(WORLD);
    private final TestCompany company = steward.company();

    @Test
    void formattedAmountsAreDecimals() {
        steward.load("point", "No.,Price\nA,\"1,234.50\"\nB,17.00\n", "key=No.");
        steward.load("comma", "No.;Price\nA;1.234,50\nB;17,00\n", "key=No.");
        for (String table : List.of("point", "comma")) {
            assertThat(steward.fields(table)).containsExactly("No. text", "Price decimal");
            assertThat(steward.rows(table)).containsExactly("A|1234.50", "B|17.00");
        }
    }

    @Test
    void aPartOfAKeyMayBeBlank() {
        String file =
                "Gen. Bus. Posting Group,Gen. Prod. Posting Group,Account\n,RETAIL,6110\nEU,RETAIL,6120\nEU,,6130\n";
        steward.load("setup", file, "key=Gen.+Bus.+Posting+Group&key=Gen.+Prod.+Posting+Group");
        assertThat(steward.rows("setup")).containsExactlyInAnyOrder("|RETAIL|6110", "EU|RETAIL|6120", "EU||6130");
        assertThat(steward.load("setup", steward.export("setup", "").bytes(), "mode=replace")
                        .get("unchanged")
                        .asInt())
                .isEqualTo(3);
        assertThat(steward.refused(422, "setup", file + ",,6140\n", "")
                        .get("detail")
                        .asText())
                .contains("Row 5", "blank");
    }

    @Test
    void twoTablesCannotHaveOneName() {
        steward.load("vendors", "No.\n1\n", "name=Vendors");
        assertThat(steward.refused(422, "second", "No.\n1\n", "name=vendors")
                        .get("detail")
                        .asText())
                .contains("Vendors");
        assertThat(company.send(
                                "PUT",
                                "tables/third",
                                "{name: 'Vendors', key: ['no'], fields: [{code: 'no', type: 'text'}]}")
                        .refused(422))
                .contains("Vendors");
        assertThat(company.items("tables")).hasSize(1);
    }

    @Test
    void aPackageInAnotherLanguageAsksForTheTemplatesFields() {
        company.post("tables", "{templates: ['currency']}");
        company.upsert("currency", "{code: 'EUR'}");
        byte[] book = new Xlsx()
                .packaged(
                        18,
                        "Debitor",
                        List.of("Nr.|Code20", "Währungscode|Code10", "Limit|Dezimal", "Seit|Datum"),
                        row("10", "EUR", "5", "2026-01-31"))
                .bytes();
        assertThat(steward.doubts(null, book, "")).containsExactly("captions");
        assertThat(steward.doubts(null, book, "column.Nr.=no")).containsExactly("captions");

        steward.load(null, book, "column.W%C3%A4hrungscode=currency_code");
        assertThat(company.get("tables/customer").at("/key/0").asText()).isEqualTo("no");
        assertThat(steward.fields("customer"))
                .containsExactly("Nr. text 20", "Währungscode text 10 currency", "Limit decimal", "Seit date");
    }

    @Test
    void aTableThatComesLaterIsReferredTo() {
        steward.load(
                null,
                new Xlsx()
                        .packaged(18, "Customer", List.of("No.|Code20", "Currency Code|Code10"), row("10", "EUR"))
                        .bytes(),
                "");
        steward.load(
                null,
                new Xlsx()
                        .packaged(4, "Currency", List.of("Code|Code10"), row("EUR"))
                        .bytes(),
                "");
        company.edit("currency", "EUR", "{code: 'EURO'}");
        assertThat(steward.rows("customer")).containsExactly("10|EURO");
    }

    @Test
    void aReferenceThatTheRecordsWouldBreakIsOffered() {
        company.post("tables", "{templates: ['customer']}");
        company.upsert("customer", "{no: '10', name: 'Oak', currency_code: 'EUR'}");
        company.post("tables", "{templates: ['currency', 'country']}");
        assertThat(company.get("tables/customer").findValuesAsText("references"))
                .contains("country")
                .doesNotContain("currency");

        company.upsert("currency", "{code: 'EUR'}");
        Tab.admin(company, true)
                .follow("Tables")
                .sees("Currency Code in Customer does not refer to Currency yet")
                .inspect("tables-late-reference");
        Visitor.member(company, "admin").post("/c/" + company.code() + "/tables/customer/refer/currency_code");
        company.edit("currency", "EUR", "{code: 'EURO'}");
        assertThat(company.record("customer", "10").at("/values/currency_code").asText())
                .isEqualTo("EURO");
    }
}
