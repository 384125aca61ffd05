package interco.files;

import static interco.files.Xlsx.row;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import interco.testing.World;
import java.nio.charset.Charset;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** However an ordinary file was saved, it gives the records of a clean one, or a message that names the cause. */
class SavedFilesTest {
    @RegisterExtension
    static final World WORLD = World.stepped();

    private static final List<String> ITEMS =
            List.of("0100|Café|1234.50|2026-04-03|true", "0200|Door, oak|-0.99|2026-12-24|false");
    private static final String CLEAN =
            "No.,Name,Price,Since,Blocked\n0100,Café,1234.50,2026-04-03,true\n0200,\"Door, oak\",-0.99,2026-12-24,false\n";

    private final Steward steward = new Steward(WORLD).withItems();

    @ParameterizedTest
    @ValueSource(
            strings = {
                CLEAN,
                "Item list\nExported:,2026-12-31\n\n" + CLEAN + "\n,,,,\n   \n",
                ",Basics,,More,\n" + CLEAN,
                ";;;;;;\n; NO ;name;PRICE;since;blocked;\n; 0100 ;Café\u00a0;1.234,50;03.04.2026;Ja;\n;;;;;;\n;0200;Door, oak;0,99-;24.12.2026;nein;\n",
                "Blocked\tSince\tPrice\tName\tNo.\rY\t4/3/2026\t1,234.50\tCafé\t0100\rN\t12/24/2026\t(0.99)\tDoor, oak\t0200",
                "No.|Name|Price|Since|Blocked\n0100|Café|1 234,50|3 Apr 2026|1\n0200|Door, oak|−0,99|24-Dec-26|0\n\u001a",
                "[{\"no\":\"0100\",\"name\":\"Café\",\"price\":1234.50,\"since\":\"2026-04-03\",\"blocked\":true},{\"no\":\"0200\",\"name\":\"Door, oak\",\"price\":\"-0.99\",\"since\":\"24/12/2026\",\"blocked\":false}]"
            })
    void aTextFileGivesTheSameRecords(String file) {
        steward.load("item", file, "");
        assertThat(steward.rows("item")).isEqualTo(ITEMS);
    }

    @Test
    void aWorkbookGivesTheSameRecordsFromTheSheetThatHasThem() {
        Xlsx book = new Xlsx().sheet("Read me", row("Prices for 2027"), row("Ask", "Ann"));
        book.sheet(
                "Items",
                row("Items"),
                row(),
                row(null, "No.", "Name", "Price", "Since", "Blocked"),
                row(
                        null,
                        book.number("100", "0000"),
                        "Café",
                        book.number("1234.5", "#,##0.00"),
                        book.number("46115", "m/d/yy"),
                        "yes"),
                row(
                        null,
                        "0200",
                        "Door, oak",
                        book.number("-0.98999999999999999", "0.00"),
                        "24.12.2026",
                        new Xlsx.Raw(" t=\"b\"><v>0</v>")));
        assertThat(steward.load("item", book.bytes(), "").get("warnings").toString())
                .contains("Only the sheet \\\"Items\\\" is read, not \\\"Read me\\\"");
        assertThat(steward.rows("item")).isEqualTo(ITEMS);
    }

    @Test
    void aGuessedEncodingIsAnnouncedAndCanBeCorrected() {
        assertThat(steward.load("item", "No.;Name\n1;Tür\n".getBytes(Charset.forName("windows-1252")), "dryRun=true")
                        .get("warnings")
                        .toString())
                .contains("windows-1252", "Tür");
        byte[] file = "No.;Name\n1;Łóżko\n".getBytes(Charset.forName("windows-1250"));
        assertThat(steward.refused(422, "item", file, "").at("/doubts/0/kind").asText())
                .isEqualTo("garbled");
        steward.load("item", file, "encoding=windows-1250");
        assertThat(steward.rows("item")).containsExactly("1|Łóżko|||");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '^', textBlock = """
            No.;Price~1;1,234     ^ "1,234" can be 1234 or 1.234                 ^ decimal=comma           ^ 1||1.234||
            No.;Price~1;1.234     ^ "1.234" can be 1.234 or 1234                 ^ decimal.Price=comma     ^ 1||1234||
            No.,Price~1,"1,234"   ^ "1,234" can be 1234 or 1.234                 ^ decimal=point           ^ 1||1234||
            No.,Since~1,03/04/2026 ^ "03/04/2026" can be 2026-04-03 or 2026-03-04 ^ dates=month-first       ^ 1|||2026-03-04|
            No.,Since~1,26-03-14  ^ "26-03-14" can be 2014-03-26 or 2026-03-14   ^ dates=year-first        ^ 1|||2026-03-14|
            Item,Name~1,Desk      ^ No column names the key of Item              ^ column.Item=no          ^ 1|Desk|||
            1,Desk,1.50           ^ The file seems to have no header             ^ headerRow=none          ^ 1|Desk|1.50||
            No.,Name,name~1,a,b~2,c,d,e ^ Row 3: it has 4 cells and the header 3 ^ skipBadRows=true        ^ 1|a|||
            No.,Name,Name~1,a,b   ^ not clear which column is for which field    ^ column.Name=name        ^ 1|a|||
            No.,Price~1,5~Total,5 ^ Row 3: "Total" looks like a row of totals    ^ lastRow=2               ^ 1||5||
            No.,Name~1,a~(1 row)  ^ Row 3: "(1 row)" looks like a note           ^ lastRow=2               ^ 1|a|||
            No.,Name~1,a~No.,Name ^ Row 3: "No." looks like the header again     ^ skipBadRows=true        ^ 1|a|||
            No.,Name,Price~1,NA,NULL ^ Price is "NULL"                           ^ nullAsEmpty=true        ^ 1|NA|||
            """)
    void whatIsInDoubtIsAskedAndAParameterAnswers(String lines, String question, String answer, String record) {
        String file = lines.replace('~', '\n');
        assertThat(steward.refused(422, "item", file, "").get("detail").asText())
                .contains(question);
        assertThat(steward.rows("item")).isEmpty();
        steward.load("item", file, answer);
        assertThat(steward.rows("item")).containsExactly(record);
    }

    @Test
    void aColumnIsDecidedByItsLastValueToo() {
        String doubtful = IntStream.range(1000, 4000)
                .mapToObj(n -> n + ";1,234;03/04/2026\n")
                .collect(joining());
        steward.load("item", "No.;Price;Since\n" + doubtful + "9;0,5;03/31/2026\n", "");
        assertThat(steward.rows("item")).first().isEqualTo("1000||1.234|2026-03-04|");
    }

    @Test
    void valuesThatContradictEachOtherSettleNothing() {
        assertThat(steward.refused(422, "item", "No.;Price\n1;1,5\n2;2,5\n3;2.5\n4;1.234\n", "skipBadRows=true")
                        .get("detail")
                        .asText())
                .contains("\"1.234\" can be");
    }

    @Test
    void oneCurrencySignIsLeftOutWithAWarningButTwoAreRefused() {
        assertThat(steward.refused(422, "item", "No.,Price\n1,$5.00\n2,€5.00\n", "")
                        .get("detail")
                        .asText())
                .contains("several currencies");
        assertThat(steward.load("item", "No.;Price\n1;1.234 €\n2;0,50 €\n", "")
                        .get("warnings")
                        .toString())
                .contains("is left out of the amounts");
        assertThat(steward.rows("item")).containsExactly("1||1234||", "2||0.50||");
    }

    @Test
    void aTimeWithoutAnOffsetNeedsAZone() {
        steward.table("log", "Log", "id:text:Id", "at:datetime:At");
        assertThat(steward.refused(422, "log", "Id,At\n1,2026-07-01 09:30\n", "")
                        .get("detail")
                        .asText())
                .contains("which time zone");
        steward.load("log", "Id,At\n1,2026-07-01 09:30\n", "timeZone=America/New_York");
        assertThat(steward.rows("log")).containsExactly("1|2026-07-01T09:30:00-04:00");
    }

    @Test
    void nothingIsDroppedUnannounced() {
        assertThat(steward.load("item", "Price list\nNo.,Name,Colour,\n1,4.00638E+12,red,x\n2,b\n3,c,,\n", "lastRow=4")
                        .get("warnings")
                        .toString()
                        .replace("\\", ""))
                .contains(
                        "above the header: row 1, \"Price list\"",
                        "below the last row: row 5",
                        "the columns \"Colour\", \"Column D\"",
                        "Shorter than the header",
                        "a spreadsheet has shortened");
    }

    @Test
    void aCellWithoutAUsableValueIsAnError() {
        byte[] book = new Xlsx()
                .sheet(
                        "S",
                        row("No.", "Name"),
                        row("1", new Xlsx.Raw(" t=\"e\"><v>#N/A</v>")),
                        row("2", new Xlsx.Raw("><f>A1</f><v/>")),
                        row(new Xlsx.Raw("><v>1.23456789012345E+17</v>"), "x"))
                .bytes();
        assertThat(steward.refused(422, "item", book, "").get("errors").findValuesAsText("detail"))
                .satisfiesExactly(
                        first -> assertThat(first).contains("Row 2", "#N/A"),
                        second -> assertThat(second).contains("Row 3", "without a stored result"),
                        third -> assertThat(third).contains("Row 4", "only 15 digits"));
    }

    @Test
    void whatSavingAloneChangesIsNoChange() {
        steward.load("item", "No.,Name,Price\nZoë,\"Café\nbar\",1.50\n", "");
        assertThat(steward.load(
                                "item",
                                new Xlsx()
                                        .sheet(
                                                "S",
                                                row("No.", "Name", "Price"),
                                                row("Zoe\u0308", "Cafe\u0301_x000D_\nbar", 1.5))
                                        .bytes(),
                                "")
                        .get("unchanged")
                        .asInt())
                .isEqualTo(1);
        assertThat(steward.rows("item")).containsExactly("Zoë|Café\nbar|1.50||");
    }

    @Test
    void aMemberThatJsonLeavesOutStaysAndANullClears() {
        steward.load("item", CLEAN, "");
        steward.load("item", "{\"no\":\"0100\",\"name\":null}\n{\"no\":\"0200\",\"price\":1e1}\n", "");
        assertThat(steward.rows("item"))
                .containsExactly("0100||1234.50|2026-04-03|true", "0200|Door, oak|10|2026-12-24|false");
    }
}
