package interco.files;

import static interco.files.Xlsx.row;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import interco.base.Json;
import interco.testing.World;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a spreadsheet or an encoding makes of a stored value never takes its place unasked. */
class DamagedValuesTest {
    @RegisterExtension
    static final World WORLD = World.stepped();

    private final Steward steward = new Steward(WORLD).withItems();

    private static List<Object> inEveryFormat(String key, String name) {
        return List.of(
                "No.;Name\n%s;%s\n".formatted(key, name),
                Json.write(List.of(Map.of("no", key, "name", name))),
                new Xlsx().sheet("S", row("No.", "Name"), row(key, name)).bytes());
    }

    private void store(String key, String name) {
        steward.company().upsert("item", Json.write(Map.of("no", key, "name", name)));
    }

    static List<Arguments> damage() {
        return List.of(
                Arguments.of("0100", "100", "zeros"),
                Arguments.of("1.10", "1.1", "zeros"),
                Arguments.of("01067", "1067.0", "zeros"),
                Arguments.of("1000", "1000.0", "recast"),
                Arguments.of("1000", "1,000", "recast"),
                Arguments.of("1:30", "01:30:00", "recast"),
                Arguments.of("1/2", "0.5", "recast"),
                Arguments.of("10%", "0.1", "recast"),
                Arguments.of("(100)", "-100", "recast"),
                Arguments.of("TRUE", "WAHR", "recast"),
                Arguments.of("+45-1234-5678", "-6867", "recast"),
                Arguments.of("+4512345678", "4512345678", "recast"),
                Arguments.of("12-3456", "Dec-56", "date"),
                Arguments.of("5701234567890", "5.70123E+12", "shortened"),
                Arguments.of("5701234567890", "5,70123E+12", "shortened"),
                Arguments.of("1234567890123456789", "1234567890123450000", "shortened"),
                Arguments.of("1-2", "02-Jan", "date"),
                Arguments.of("MAR1", "01-Mar", "date"),
                Arguments.of("10-12", "10. Dez", "date"),
                Arguments.of("0100", "'0100", "apostrophe"),
                Arguments.of("Müller", "MÃ¼ller", "garbled"),
                Arguments.of("Müller", "M\ufffdller", "garbled"),
                Arguments.of("Łódź", "?ód?", "garbled"));
    }

    @ParameterizedTest
    @MethodSource("damage")
    void aDamagedKeyMakesNoTwinAndCanBeRepaired(String stored, String incoming, String kind) {
        store(stored, "Old");
        for (Object file : inEveryFormat(incoming, "New")) {
            for (String query : List.of("", "mode=replace", "skipBadRows=true", "dryRun=true")) {
                assertThat(steward.doubts("item", file, query)).containsExactly(kind);
            }
        }
        assertThat(steward.rows("item")).containsExactly(stored + "|Old|||");

        steward.load("item", inEveryFormat(incoming, "New").get(0), "mode=replace&repair=" + kind);
        assertThat(steward.rows("item")).containsExactly(stored + "|New|||");
    }

    @ParameterizedTest
    @MethodSource("damage")
    @CsvSource({"Desk,#N/A,error", "Desk,#WERT!,error", "Desk,#Н/Д,error", "Desk,NULL,null"})
    void aDamagedValueOverwritesNothingUntilItIsAccepted(String stored, String incoming, String kind) {
        store("A", stored);
        for (Object file : inEveryFormat("A", incoming)) {
            JsonNode doubt = steward.refused(422, "item", file, "").at("/doubts/0");
            assertThat(List.of(doubt.get("kind"), doubt.at("/examples/0/stored"), doubt.at("/examples/0/incoming")))
                    .extracting(JsonNode::asText)
                    .containsExactly(kind, stored, incoming);
        }
        assertThat(steward.rows("item")).containsExactly("A|" + stored + "|||");

        assertThat(steward.load("item", inEveryFormat("A", incoming).get(0), "accept=" + kind)
                        .get("warnings")
                        .toString())
                .contains("Accepted: ");
        assertThat(steward.rows("item")).containsExactly("A|" + incoming + "|||");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '^', textBlock = """
            0100   ^ 0101
            100    ^ 0100
            Müller ^ Mueller
            Müller ^ Möller
            Muller ^ Müller
            1-2    ^ 1-3
            2026-03 ^ 2026-03-15
            0.1    ^ 10%
            10.5   ^ 10.50
            Desk   ^ #1 desk
            Desk   ^ 5.7E+12
            """)
    void anOrdinaryEditRaisesNoDoubt(String stored, String incoming) {
        store("A", stored);
        steward.load("item", inEveryFormat("A", incoming).get(0), "");
        assertThat(steward.rows("item")).containsExactly("A|" + incoming + "|||");
    }

    @Test
    void aFileThatHasBothKeysMeansBoth() {
        store("07", "Old");
        steward.load("item", "No.\n07\n7\n", "mode=replace");
        assertThat(steward.rows("item")).hasSize(2);
    }

    @Test
    void aKeyInAnotherCaseIsADoubtAndAcceptingOneKindLeavesTheOthers() {
        steward.load("item", "No.\n0100\nab\n", "");
        String file = "No.\n100\nAB\n";
        assertThat(steward.doubts("item", file, "")).containsExactly("zeros", "look-alike");
        assertThat(steward.doubts("item", file, "accept=zeros")).containsExactly("look-alike");
        assertThat(steward.refused(422, "item", file, "accept=all")
                        .get("detail")
                        .asText())
                .contains("zeros");
        assertThat(steward.load("item", file, "mode=compare").get("doubts")).hasSize(2);

        steward.load("item", file, "accept=zeros&accept=look-alike");
        assertThat(steward.rows("item")).hasSize(4);
    }

    @Test
    void aFormulaThatWasNeverCalculatedSetsNoZero() {
        steward.load("item", "No.,Price\nA,12.50\n", "");
        byte[] book = new Xlsx()
                .sheet("S", row("No.", "Name", "Price"), row("A", "Desk", new Xlsx.Raw("><f>2*3</f><v>0</v>")))
                .calculatedOnLoad()
                .bytes();
        assertThat(steward.doubts("item", book, "")).containsExactly("formula");
        steward.load("item", book, "repair=formula");
        assertThat(steward.rows("item")).containsExactly("A|Desk|12.50||");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "dates=day-first&"})
    void aYearReadAs19xxIsADoubtUnlessTheTableHasIt(String query) {
        String file = "No.;Since\nA;31.12.26\nB;31.12.50\n";
        assertThat(steward.doubts("item", file, query + "mode=merge")).containsExactly("century");
        steward.load("item", file, query + "repair=century");
        steward.load("item", file, query + "mode=merge");
        assertThat(steward.rows("item")).containsExactly("A|||2026-12-31|", "B|||2050-12-31|");
    }

    @Test
    void anAmountThatIsTheStoredOneIfReadTheOtherWayIsADoubt() {
        steward.load("item", "No.,Price\nA,1250\n", "");
        assertThat(steward.doubts("item", "No.,Price\nA,1.250\n", "")).containsExactly("reading");
    }

    @ParameterizedTest
    @CsvSource({
        "windows-1251,Стол",
        "windows-1250,Jiří Dvořák",
        "windows-1250,Plzeň",
        "windows-1250,Győr",
        "windows-1250,Gdańsk",
        "windows-1254,Şişli",
        "x-MacRoman,Müller",
        "IBM850,Søren"
    })
    void aShortFileInAnotherEncodingIsNotTakenAsWestern(String encoding, String name) {
        byte[] file = ("No.,Name\n1," + name + "\n").getBytes(Charset.forName(encoding));
        assertThat(steward.refused(422, "item", file, "repair=garbled")
                        .get("detail")
                        .asText())
                .contains("Choose its encoding");
        steward.load("item", file, "encoding=" + encoding);
        assertThat(steward.rows("item")).containsExactly("1|" + name + "|||");
    }

    @Test
    void westernNamesRaiseNoDoubt() {
        Charset western = Charset.forName("windows-1252");
        List<String> names = Stream.of("de", "fr", "es", "pt", "it", "da", "sv", "fi", "nl", "is")
                .flatMap(language -> Stream.of(Locale.getISOCountries())
                        .map(code -> new Locale("", code).getDisplayCountry(Locale.forLanguageTag(language))))
                .filter(western.newEncoder()::canEncode)
                .distinct()
                .toList();
        String file =
                names.stream().map(name -> name.hashCode() + ";" + name + "\n").collect(joining("", "No.;Name\n", ""));
        steward.load("item", file.getBytes(western), "");
        assertThat(steward.rows("item"))
                .extracting(row -> row.split("\\|", -1)[1])
                .containsExactlyInAnyOrderElementsOf(names);
    }

    @Test
    void aBadOrRepeatedRowDoesNotHideADamagedKey() {
        steward.load("item", "No.\n0100\n0200\n200\n", "");
        assertThat(steward.doubts("item", "No.,Price\n100,free\n0200,1\n200,1\n", "mode=replace&skipBadRows=true"))
                .containsExactly("zeros");
        assertThat(steward.doubts("item", "No.\n0100\n200\n200\n", "mode=replace&skipBadRows=true"))
                .containsExactly("zeros");
        assertThat(steward.doubts("item", "No.\n0100\n#REF!\n200\n", "mode=replace"))
                .containsExactly("error");
    }

    @Test
    void everyPartOfAKeyMayBeDamagedOrLeftToTheRowAbove() {
        steward.load("pair", "A,B\n1-3,1-2\nX,1\nX,2\n", "key=A&key=B");
        assertThat(steward.doubts("pair", "A,B\n01-Mar,01-Feb\n", "")).containsExactly("date");
        assertThat(steward.doubts("pair", "A,B\nX,1\n,2\n", "")).containsExactly("look-alike");
        assertThat(steward.load("pair", "A,B\nX,2\n,2\n", "").get("created").asInt())
                .isOne();
    }

    @Test
    void formulasThatAllGiveZeroAreADoubtAndOneAmongResultsIsNot() {
        steward.load("item", "No.,Price\nA,1\nB,2\n", "");
        Function<String, byte[]> book = second -> new Xlsx()
                .sheet(
                        "S",
                        row("No.", "Price"),
                        row("A", new Xlsx.Raw("><f>C2</f><v>0.0</v>")),
                        row("B", new Xlsx.Raw("><f>C3</f><v>" + second + "</v>")))
                .bytes();
        assertThat(steward.doubts("item", book.apply("0"), "")).containsExactly("formula");
        steward.load("item", book.apply("7"), "");
        assertThat(steward.rows("item")).containsExactly("A||0||", "B||7||");
    }

    @Test
    void aFileOfTwoEncodingsIsRepaired() {
        byte[] file = "No.,Name\n1,T\u00c3\u00bcr\n2,T\u00fcr\n".getBytes(StandardCharsets.ISO_8859_1);
        assertThat(steward.doubts("item", file, "")).containsExactly("garbled");
        steward.load("item", file, "repair=garbled");
        assertThat(steward.rows("item")).containsExactly("1|Tür|||", "2|Tür|||");
    }

    @Test
    void anImportInTheBackgroundEndsWithItsDoubts() {
        store("0100", "Old");
        String status = steward.send("item", "No.\n100\n", "", "Prefer", "respond-async")
                .header("Location");
        WORLD.settle();
        assertThat(steward.company()
                        .get(status.replaceFirst(".*/imports/", "imports/"))
                        .at("/problem/doubts/0/kind")
                        .asText())
                .isEqualTo("zeros");
        assertThat(steward.rows("item")).hasSize(1);
    }
}
