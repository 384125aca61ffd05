package interco.data;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import interco.base.Faults;
import interco.base.Json;
import interco.base.Refusal;
import interco.data.record.DataRecord;
import interco.data.search.Filter;
import interco.data.search.RecordSearch;
import interco.data.table.Catalog;
import interco.data.table.Field;
import interco.data.table.FieldType;
import interco.data.table.Table;
import interco.data.table.Values;
import interco.testing.TestCompany;
import interco.testing.World;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FilterTest {
    @RegisterExtension
    static World world = World.stepped();

    private static Table tableOf(FieldType type) {
        return new Table(
                1,
                "t",
                "T",
                new Table.Layout(
                        List.of("f"),
                        List.of(new Field(0, "f", "F", type, false, null, List.of(), null, Map.of())),
                        List.of()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            TEXT; 10000..10042; 100000; true
            INTEGER; 10000..10042; 100000; false
            DECIMAL; 1; 1.00; true
            DECIMAL; ..2500; 2500.01; false
            INTEGER; 30|(>=10&<=20); 15; true
            INTEGER; 1|2&3; 1; true
            INTEGER; <>0; ; true
            INTEGER; <5; ; false
            TEXT; Co*; contoso; false
            TEXT; @co*; Contoso; true
            TEXT; Hans?n; Hansen; true
            TEXT; <>A*; Abe; false
            TEXT; ''; ; true
            TEXT; <>''; ; false
            TEXT; 'J & V*'; J & Vine; true
            TEXT; 'O''Neil'; O'Neil; true
            DATE; 2026-01-01..; 2026-01-01; true
            DATETIME; <2026-01-01T00:30Z; 2026-01-01T01:00+01:00; true
            BOOLEAN; Yes; true; true
            """)
    void anExpressionMeansWhatItDoesInBusinessCentral(
            FieldType type, String expression, String value, boolean matches) {
        assertThat(Filter.parse(tableOf(type), Map.of("f", expression))
                        .matches(Values.EMPTY.with(Collections.singletonMap(0, value))))
                .isEqualTo(matches);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            1|x; at character 3
            (1|2; this bracket is not closed
            1|; at its end, a value is missing
            1*; work on text only
            '1; this quote is not closed
            1)2; at character 2
            """)
    void aWrongExpressionIsRefusedShowingWhere(String expression, String complaint) {
        assertThatThrownBy(() -> Filter.parse(tableOf(FieldType.INTEGER), Map.of("f", expression)))
                .isInstanceOf(Refusal.class)
                .hasMessageContaining(complaint);
    }

    private static String noise(Random random, List<String> pieces, int most) {
        return random.ints(random.nextInt(most) + 1, 0, pieces.size())
                .mapToObj(pieces::get)
                .collect(joining());
    }

    /** An outside publisher may send one. */
    @Test
    void anEmptyTextIsNoValue() {
        Values values = Values.EMPTY.with(Map.of(0, ""));
        assertThat(Filter.saved(tableOf(FieldType.TEXT), Map.of("f", "''")).matches(values))
                .isTrue();
        assertThat(Filter.saved(tableOf(FieldType.TEXT), Map.of("f", "<>''")).matches(values))
                .isFalse();
    }

    /** Work that grew faster than the product of the lengths would never end on these. */
    @Test
    void noInputCrashesTheParserOrMakesItBacktrackWithoutEnd() {
        List<String> pieces = List.of(
                "(",
                ")",
                "|",
                "&",
                "<",
                ">",
                "=",
                "..",
                ".",
                "'",
                "@",
                "*",
                "?",
                " ",
                "a",
                "1",
                "-",
                "2026-01-01",
                "😀",
                "\uD83D",
                "\0",
                "e999",
                "%",
                "\\");
        int parsed = 0;
        for (int seed = 0; seed < 30_000; seed++) {
            Random random = new Random(seed);
            Faults faults = new Faults();
            Filter.parse(
                            tableOf(List.of(FieldType.values()).get(seed % FieldType.values().length)),
                            Map.of("f", noise(random, pieces, seed % 100 == 0 ? 2500 : 6)),
                            "filter",
                            faults)
                    .matches(Values.EMPTY.with(Map.of(0, noise(random, pieces, 5))));
            parsed += faults.isEmpty() ? 1 : 0;
        }
        assertThat(parsed).isBetween(500, 29_000);
        assertThatThrownBy(() -> Filter.parse(tableOf(FieldType.TEXT), Map.of("f", "(".repeat(2000))))
                .hasMessageContaining("nested 50 deep");
        assertThat(Filter.parse(tableOf(FieldType.TEXT), Map.of("f", "*a".repeat(999) + "b"))
                        .matches(Values.EMPTY.with(Map.of(0, "a".repeat(20_000)))))
                .isFalse();
    }

    @Test
    void aListAndATopicAgreeOnWhatMatches() {
        TestCompany company = world.company().table("t", "no", "text", "amount:decimal");
        Random random = new Random(7);
        List<String> letters = List.of("a", "B", "é", "É", "%", "_", "\\", "😀", "ｚ");
        company.upsert(
                "t",
                IntStream.range(0, 80)
                        .mapToObj(n -> "{no: '%d', text: %s, amount: %s}"
                                .formatted(
                                        n,
                                        n % 9 == 0 ? null : Json.write(noise(random, letters, 3)),
                                        n % 7 == 0 ? null : random.nextInt(40) / 4.0 - 3))
                        .toArray(String[]::new));
        world.features().core.database().run(company.actor().companyId(), tx -> {
            Table table = Catalog.of(tx).get("t");
            List<DataRecord> all = RecordSearch.of(table, Filter.ALL).page(tx, 0, 100);
            for (int round = 0; round < 400; round++) {
                boolean text = round % 2 == 0;
                Supplier<String> term = () -> {
                    String operator = List.of("", "<>", "<", ">=", "..").get(random.nextInt(5));
                    boolean exact = operator.isEmpty() || operator.equals("<>");
                    return operator
                            + (exact && random.nextInt(8) == 0
                                    ? "''"
                                    : !text
                                            ? random.nextInt(9) - 3
                                            : (random.nextBoolean() ? "@" : "")
                                                    + noise(random, letters, 2)
                                                    + (exact
                                                            ? List.of("", "*", "?")
                                                                    .get(random.nextInt(3))
                                                            : ""));
                };
                String expression = term.get() + List.of("|", "&").get(random.nextInt(2)) + term.get();
                Filter filter = Filter.parse(table, Map.of(text ? "text" : "amount", expression));
                assertThat(RecordSearch.of(table, filter).page(tx, 0, 100))
                        .as(expression)
                        .isEqualTo(all.stream()
                                .filter(record -> filter.matches(record.values()))
                                .toList());
            }
        });
    }
}
