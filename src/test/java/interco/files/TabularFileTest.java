package interco.files;

import static interco.files.Xlsx.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import interco.base.Refusal;
import interco.files.read.Cell;
import interco.files.read.HeaderFinder;
import interco.files.read.Scratch;
import interco.files.read.TabularFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TabularFileTest {
    private static List<List<String>> read(byte[] bytes) {
        try (Scratch scratch = Scratch.of(new ByteArrayInputStream(bytes));
                TabularFile file = TabularFile.open(scratch.path(), null, null, new HeaderFinder(List.of()))) {
            List<List<String>> rows = new ArrayList<>();
            file.sheets()
                    .get(0)
                    .read(row -> rows.add(row.cells().stream().map(Cell::text).toList()));
            return rows;
        }
    }

    private static List<List<String>> read(String text) {
        return read(text.getBytes(UTF_8));
    }

    private static void assertRefused(byte[] bytes, String words) {
        assertThatThrownBy(() -> read(bytes)).isInstanceOf(Refusal.class).hasMessageContaining(words);
    }

    @ParameterizedTest
    @ValueSource(strings = {",", ";", "\t", "|", ", ", " ; "})
    void anySeparatorGivesTheSameCells(String separator) {
        for (String lineEnd : List.of("\n", "\r\n", "\r")) {
            assertThat(read("No.#Name#Note#Size\n1#\"a, b; c\"##12\" pipe\n2##\"say \"\"hi\"\"\"#\n"
                            .replace("#", separator)
                            .replace("\n", lineEnd)))
                    .containsExactly(
                            List.of("No.", "Name", "Note", "Size"),
                            List.of("1", "a, b; c", "", "12\" pipe"),
                            List.of("2", "", "say \"hi\"", ""));
        }
    }

    @Test
    void decimalCommasDoNotPassForSeparators() {
        assertThat(read("No.;Price, net;Cost\n1;1,5;2,5\n2;3,5;4,5\n").get(1)).containsExactly("1", "1,5", "2,5");
    }

    @Test
    void aSingleColumnKeepsItsPunctuation() {
        assertThat(read("Code\na|b\nc\nd;e\n"))
                .containsExactly(List.of("Code"), List.of("a|b"), List.of("c"), List.of("d;e"));
    }

    @Test
    void aSepLineDecidesAndIsNoRow() {
        assertThat(read("sep=|\r\na,b,c|d\r\n1,2,3|4\r\n"))
                .containsExactly(List.of("a,b,c", "d"), List.of("1,2,3", "4"));
    }

    @ParameterizedTest
    @CsvSource({
        "UTF-8,false",
        "UTF-8,true",
        "UTF-16LE,true",
        "UTF-16LE,false",
        "UTF-16BE,true",
        "UTF-16BE,false",
        "UTF-32LE,true",
        "windows-1252,false"
    })
    void anyUsualEncodingGivesTheSameText(String encoding, boolean marked) {
        assertThat(read(((marked ? "\ufeff" : "") + "Nr.,Größe\n1,Café 5 €\n").getBytes(Charset.forName(encoding))))
                .containsExactly(List.of("Nr.", "Größe"), List.of("1", "Café 5 €"));
    }

    @Test
    void theEncodingIsDecidedByTheWholeFile() {
        List<List<String>> rows = read(
                ("No.,Name\n" + "1,plain\n".repeat(100_000) + "2,Tür\n").getBytes(Charset.forName("windows-1252")));
        assertThat(rows.get(100_001)).containsExactly("2", "Tür");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Bürostuhl", "Crème", "Größe", "Æble", "Stühle"})
    void aValueThatEveryRowRepeatsDoesNotDecideTheEncoding(String name) {
        List<List<String>> rows = read(("No.,Name\n" + ("1," + name + "\n").repeat(3000) + "2,5 € à la pièce\n")
                .getBytes(Charset.forName("windows-1252")));
        assertThat(rows).contains(List.of("1", name), List.of("2", "5 € à la pièce"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '^', textBlock = """
            windows-1252 ^ Crème
            windows-1252 ^ Tür
            windows-1252 ^ Ærø Køkken
            windows-1252 ^ Señal
            UTF-8        ^ 1.234 €
            UTF-8        ^ è
            windows-1250 ^ Krzesło biurowe z podłokietnikami, nie do składania, na pięć kółek, śruby są w zestawie
            windows-1254 ^ Çalışma masası için ayarlanabilir ayakları olan bir sandalye ve yanında ışıklı kitaplık
            windows-1251 ^ Стол для работы и отдыха, на котором есть место для всего, что нужно, поставляется по заказу
            Shift_JIS    ^ オフィス用の椅子とテーブルのセットです
            """)
    void aFileOfOneRowIsReadInItsEncoding(String encoding, String name) {
        assertThat(read(("No.;Name\n1;" + name + "\n").getBytes(Charset.forName(encoding)))
                        .get(1))
                .containsExactly("1", name);
    }

    @Test
    void aQuoteThatIsNeverClosedSwallowsNoRows() {
        assertRefused("No.,Name\n1,ok\n2,\"open\n3,lost\n".getBytes(UTF_8), "Row 3 can't be read");
        assertRefused("No.,Name\n1,\"open\n2,\"shut\"\n".getBytes(UTF_8), "Row 2 can't be read");
    }

    @Test
    void guardsAgainstFormulasAreTakenOff() {
        assertThat(read("a,b,c,d\n'=1+1,''-x,'t Hof,=\"007\"\n").get(1))
                .containsExactly("=1+1", "'-x", "'t Hof", "007");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[{\"a\":\"01\",\"b\":1.50},{\"b\":null,\"a\":\"x\"}]",
                "{\"a\":\"01\",\"b\":1.50}\r\n\r\n{\"a\":\"x\"}\r\n",
                "// export\n[{\"a\":\"01\",\"b\":1.50},{\"a\":\"x\",},]",
                "{\"count\":2,\"links\":{\"x\":[{}]},\"value\":[{\"a\":\"01\",\"b\":1.50},{\"a\":\"x\"}],\"next\":{}}"
            })
    void jsonComesAsAnArrayAsLinesOrWrapped(String json) {
        assertThat(read(json)).containsExactly(List.of("a", "b"), List.of("01", "1.50"), List.of("x", ""));
    }

    @Test
    void nestedJsonStaysAsWritten() {
        assertThat(read("[{\"a\":{\"b\":[1.10,\"x\"]}}]").get(1)).containsExactly("{\"b\":[1.10,\"x\"]}");
    }

    @Test
    void brokenJsonIsRefusedWithItsPlace() {
        assertRefused("[{\"a\":1},\n{\"a\":NaN}]".getBytes(UTF_8), "not valid JSON at line 2");
        assertRefused("[{\"a\":1},{\"a\":2}".getBytes(UTF_8), "not valid JSON");
        assertRefused("[[1,2],[3,4]]".getBytes(UTF_8), "Item 1 of the JSON file is not an object");
        assertRefused(("[{\"a\":" + "[".repeat(200)).getBytes(UTF_8), "nested more than 100 deep");
    }

    @Test
    void whatIsNoTableSaysWhatToDo() {
        byte[] office = Arrays.copyOf(HexFormat.of().parseHex("d0cf11e0a1b11ae1"), 2048);
        assertRefused(office, "old Excel workbook");
        System.arraycopy("EncryptedPackage".getBytes(StandardCharsets.UTF_16LE), 0, office, 1024, 32);
        assertRefused(office, "locked with a password");
        assertRefused("%PDF-1.7\n".getBytes(UTF_8), "This is a PDF");
        assertRefused("<html><table>".getBytes(UTF_8), "web page");
        assertRefused(Xlsx.zip(Map.of("content.xml", "<a/>")), "OpenDocument");
        assertRefused(Xlsx.zip(Map.of("items.csv", "a,b")), "unpack it first");
        assertRefused(new byte[0], "The file is empty");
        assertRefused(Arrays.copyOf(new Xlsx().sheet("S", row("a")).bytes(), 300), "damaged");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            100                  | 00000                | 00100
            123456               | 00000                | 123456
            1234                 | 000\\-000            | 001-234
            7                    | "C"0000              | C0007
            1234.5               | #,##0.00\\ "USD"     | 1234.50
            1.239                | 0.00                 | 1.239
            1.1000000000000001   | General              | 1.1
            0.30000000000000004  | General              | 0.3
            4.006381333931E+12   | 0.00E+00             | 4006381333931
            -5                   | [Red]0;\\(0\\)       | -5
            0.15                 | 0%                   | 0.15
            46115                | dd/mm/yyyy           | 2026-04-03
            46115                | [$-407]d\\.\\ mmmm   | 2026-04-03
            46115.604166666664   | yyyy-mm-dd hh:mm     | 2026-04-03T14:30:00
            0.5                  | h:mm                 | 12:00:00
            1.5                  | [h]:mm               | 36:00:00
            59                   | d-mmm-yy             | 1900-02-28
            """)
    void aNumberIsReadThroughItsFormat(String stored, String format, String expected) {
        Xlsx book = new Xlsx();
        assertThat(read(book.sheet("S", row(book.number(stored, format))).bytes()))
                .containsExactly(List.of(expected));
    }

    @Test
    void anOldMacWorkbookCountsFrom1904() {
        Xlsx book = new Xlsx().from1904();
        assertThat(read(book.sheet("S", row(book.number("44653", "d/m/yy"))).bytes()))
                .containsExactly(List.of("2026-04-03"));
    }

    @Test
    void aFormulaGivesItsStoredResultAndTextItsRuns() {
        assertThat(read(new Xlsx()
                        .sheet(
                                "S",
                                row(
                                        new Xlsx.Raw("><f>1+1</f><v>2</v>"),
                                        new Xlsx.Raw(" t=\"str\"><f>A1</f><v>two</v>"),
                                        new Xlsx.Raw(" t=\"b\"><v>1</v>"),
                                        new Xlsx.Raw(
                                                " t=\"inlineStr\"><is><r><t>東</t></r><r><t>京_x000D_!</t></r><rPh><t>トウ</t></rPh></is>")))
                        .bytes()))
                .containsExactly(List.of("2", "two", "true", "東京\r!"));
    }

    @Test
    void textsBeyondTheMemoryBudgetAreStillFound() {
        String texts = IntStream.range(0, 400_000)
                .mapToObj(n -> "<si><t>Größe " + n + "</t></si>")
                .collect(joining("", "<sst>", "</sst>"));
        assertThat(read(new Xlsx()
                        .sheet("S", row(new Xlsx.Raw(" t=\"s\"><v>3</v>"), new Xlsx.Raw(" t=\"s\"><v>399999</v>")))
                        .part("xl/sharedStrings.xml", texts)
                        .bytes()))
                .containsExactly(List.of("Größe 3", "Größe 399999"));
    }

    @Test
    void aWorkbookCannotDeclareEntitiesOrHoldAHugeCell() {
        assertRefused(
                new Xlsx()
                        .sheet("S", row("a"))
                        .part(
                                "xl/sharedStrings.xml",
                                "<!DOCTYPE sst [<!ENTITY e \"x\">]><sst><si><t>&e;</t></si></sst>")
                        .bytes(),
                "damaged");
        assertRefused(new Xlsx().sheet("S", row("x".repeat(2_000_000))).bytes(), "more than 1 MB");
    }

    @Test
    void aTextThatEveryRowSharesCountsTowardsTheUnpackedSize() {
        byte[] book = new Xlsx()
                .sheetXml("S", "<sheetData>" + "<row><c t=\"s\"><v>0</v></c></row>".repeat(1100) + "</sheetData>")
                .part("xl/sharedStrings.xml", "<sst><si><t>" + "x".repeat(1_000_000) + "</t></si></sst>")
                .bytes();
        assertRefused(book, "unpacks to more than 1 GB");
    }

    @Test
    void onlyOldScratchFilesAreSwept(@TempDir Path folder) throws IOException {
        Instant now = Instant.parse("2026-06-01T12:00:00Z");
        for (String name : List.of("interco-file-old.tmp", "interco-file-new.tmp", "other-old.tmp")) {
            Files.setLastModifiedTime(
                    Files.createFile(folder.resolve(name)),
                    FileTime.from(now.minus(Duration.ofHours(name.contains("old") ? 13 : 1))));
        }
        Scratch.sweep(folder, now);
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("interco-file-new.tmp", "other-old.tmp");
    }

    @Test
    void aWorkbookIsHeldToItsStatedAndPermittedSize() {
        byte[] book = new Xlsx().sheet("S", row("a")).bytes();
        ByteBuffer bytes = ByteBuffer.wrap(book).order(ByteOrder.LITTLE_ENDIAN);
        int firstEntrysSize = bytes.getInt(book.length - 6) + 24;
        bytes.putInt(firstEntrysSize, 1_100_000_000);
        assertRefused(book, "unpacks to more than 1 GB");
        bytes.putInt(firstEntrysSize, 10);
        assertRefused(book, "damaged");
    }
}
