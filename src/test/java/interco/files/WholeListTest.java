package interco.files;

import static interco.files.Xlsx.row;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import interco.testing.World;
import java.util.List;
import java.util.Locale;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An import reads the cells that a person sees, and deletes nothing for a file that is not the whole list. */
class WholeListTest {
    @RegisterExtension
    static final World WORLD = World.stepped();

    private final Steward steward = new Steward(WORLD).withItems();

    private static String list(IntPredicate has) {
        return IntStream.range(1000, 1100)
                .filter(has)
                .mapToObj(n -> n + ",Item " + n + ",5\n")
                .collect(joining("", "No.,Name,Price\n", ""));
    }

    static List<Arguments> parts() {
        String whole = list(n -> true);
        return List.of(
                Arguments.of(list(n -> false), "partial-list"),
                Arguments.of("[]", "partial-list"),
                Arguments.of(list(n -> n < 1050), "partial-list"),
                Arguments.of(list(n -> n >= 1025), "partial-list"),
                Arguments.of(list(n -> n % 2 == 0), "partial-list"),
                Arguments.of(
                        "{\"results\": [{\"no\": \"1000\"}], \"paging\": {\"next\": {\"after\": \"x\"}}}",
                        "partial-list"),
                Arguments.of(
                        "{\"value\": [{\"no\": \"1000\"}], \"@odata.nextLink\": \"items?$skiptoken=1\"}",
                        "partial-list"),
                Arguments.of(whole.substring(0, whole.indexOf("1098,") + 15), "cut-off"),
                Arguments.of(whole.substring(0, whole.indexOf("1098,") + 8), "cut-off"),
                Arguments.of(whole.replace("Item 1010", "\"Item").replace("Item 1013", "Pipe 3\""), "stray-quote"));
    }

    @ParameterizedTest
    @MethodSource("parts")
    void aPartOfTheListDeletesNothing(String file, String kind) {
        steward.load("item", list(n -> true), "");
        assertThat(steward.doubts("item", file, "mode=replace")).contains(kind);
        assertThat(steward.rows("item")).hasSize(100).contains("1098|Item 1098|5||");
    }

    @Test
    void anEditedListReplacesAndAPartMergesOrReplacesWhenItIsAccepted() {
        steward.load("item", list(n -> true), "");
        assertThat(steward.load("item", list(n -> n % 4 != 0).strip(), "mode=replace")
                        .get("deleted")
                        .asInt())
                .isEqualTo(25);
        assertThat(steward.load("item", list(n -> n < 1010), "").get("created").asInt())
                .isEqualTo(3);
        steward.load("item", list(n -> n < 1010), "mode=replace&accept=partial-list");
        assertThat(steward.rows("item")).hasSize(10);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '^', textBlock = """
            item  ^ No.»Name»Price~1»"Alpha»5~2»Beta»6~3»Pipe 3"»7 ^ stray-quote  ^ 1
            item  ^ No.,Name,Price~1,"Alpha,5~2,Pipe 3",7          ^ stray-quote  ^ 1
            item  ^ No., Name, Price~1,"Lamp, 1~2, Pipe 3", 7      ^ stray-quote  ^ 1
            item  ^ No.,Name~1,A~Confidential,                     ^ not-a-record ^ 2
            item  ^ No.,Name~1,A~Garden tools,~2,B                 ^ not-a-record ^ 3
            fresh ^ DE,Germany~FR,France                           ^ header       ^ 1
            """)
    void rowsThatMayBeMisreadWaitForAnAnswer(String table, String lines, String kind, int records) {
        String file = lines.replace('~', '\n').replace('»', '\t');
        assertThat(steward.doubts(table, file, "")).containsExactly(kind);
        steward.load(table, file, "accept=" + kind);
        assertThat(steward.rows(table)).hasSize(records);
    }

    @Test
    void aRowThatEndsEarlyClearsNothing() {
        steward.load("item", "No.,Name,Price\nA,Desk,5\nB,Lamp,6\n", "");
        String file = "No.,Name,Price\nA,Big desk\nB,Lamp,6\n";
        assertThat(steward.doubts("item", file, "")).containsExactly("short-row");
        steward.load("item", file, "repair=short-row");
        assertThat(steward.rows("item")).containsExactly("A|Big desk|5||", "B|Lamp|6||");
    }

    @Test
    void mergedCellsHoldTheirValueInEveryRow() {
        steward.load(
                "item",
                new Xlsx()
                        .sheet("S", row("No.", "Name"), row("A", "Desk"), row("B"), row("C"))
                        .merged("B2:B3")
                        .bytes(),
                "");
        assertThat(steward.rows("item")).containsExactly("A|Desk|||", "B|Desk|||", "C||||");
    }

    @Test
    void aHiddenSheetIsReadOnlyByName() {
        byte[] book = new Xlsx()
                .sheet("Old", row("No.", "Name", "Price"), row("A", "Old", 1))
                .hidden()
                .sheet("New", row("No.", "Name"), row("A", "New"))
                .bytes();
        steward.load("item", book, "");
        assertThat(steward.rows("item")).containsExactly("A|New|||");
        steward.load("item", book, "sheet=Old");
        assertThat(steward.rows("item")).containsExactly("A|Old|1||");
    }

    @Test
    void ofTwoSheetsThatFitAlikeNeitherIsTakenUnasked() {
        byte[] book = new Xlsx()
                .sheet("2025", row("No.", "Name", "Price"), row("A", "Old", 1))
                .sheet("2026", row("No.", "Name"), row("A", "New"))
                .bytes();
        assertThat(steward.doubts("item", book, "")).containsExactly("sheet");
        steward.load("item", book, "sheet=2026");
        assertThat(steward.rows("item")).containsExactly("A|New|||");
    }

    @ParameterizedTest
    @ValueSource(strings = {"item", "fresh"})
    void aLongFirstLineIsNoHeader(String table) {
        steward.load(
                table,
                "Items of Contoso, all sites, printed on Monday, page 1, by Anna\nNo.,Name\n1,Desk\n2,Lamp\n",
                "");
        assertThat(steward.rows(table)).hasSize(2).first().asString().startsWith("1|Desk");
    }

    @Test
    void aWorkbooksPartsAreFoundUnderBackslashesAndInAnyCase() {
        List<UnaryOperator<String>> namings =
                List.of(name -> name.replace('/', '\\'), name -> name.toUpperCase(Locale.ROOT));
        for (UnaryOperator<String> naming : namings) {
            steward.load(
                    "item",
                    new Xlsx().sheet("S", row("No."), row(naming.apply("a/b"))).bytes(naming),
                    "");
        }
        assertThat(steward.rows("item")).containsExactlyInAnyOrder("a\\b||||", "A/B||||");
    }

    @Test
    void aHeadingThatIsMergedAcrossIsNoRecord() {
        byte[] book = new Xlsx()
                .sheet("S", row("No.", "Name", "Price"), row("Furniture"), row("A", "Desk", 1))
                .merged("A2:C2")
                .bytes();
        assertThat(steward.doubts("item", book, "")).containsExactly("not-a-record");
        steward.load("item", book, "repair=not-a-record");
        assertThat(steward.rows("item")).containsExactly("A|Desk|1||");
    }

    @Test
    void aRecordThatReadsLikeAHeaderIsKept() {
        steward.load("words", "English,Deutsch\nCity,Ort\nStreet,Straße\nFax,Fax\n", "key=English");
        assertThat(steward.rows("words")).hasSize(3);
    }
}
