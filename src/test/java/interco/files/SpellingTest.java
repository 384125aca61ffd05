package interco.files;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import interco.data.table.Field;
import interco.data.table.FieldType;
import interco.files.read.Cell;
import interco.files.spelling.DateOrder;
import interco.files.spelling.DecimalMark;
import interco.files.spelling.Evidence;
import interco.files.spelling.Profile;
import interco.files.spelling.Spelling;
import java.math.BigDecimal;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SpellingTest {
    private static final int CASES = 3000;

    private static Field.Reading read(String text, FieldType type, DecimalMark mark, DateOrder order) {
        return new Spelling(mark, order, ZoneId.of("Europe/Berlin"), false, true)
                .read(Cell.of(text), new Field(0, "f", "F", type, false, null, List.of("Begin-Total"), null, Map.of()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            DECIMAL  | POINT | 1,234.50                  | 1234.50
            DECIMAL  | COMMA | 1.234,50                  | 1234.50
            DECIMAL  | COMMA | 1\u00a0234,5              | 1234.5
            DECIMAL  | POINT | 1'234'567.00              | 1234567.00
            DECIMAL  | POINT | 12,34,567.8               | 1234567.8
            DECIMAL  | POINT | (17.00)                   | -17.00
            DECIMAL  | COMMA | 17,00-                    | -17.00
            DECIMAL  | COMMA | 12,-                      | 12
            DECIMAL  | COMMA | 1.299,-- €                | 1299
            DECIMAL  | COMMA | 45,–                      | 45
            DECIMAL  | COMMA | -12,-                     | -12
            DECIMAL  | POINT | 1'299.—                   | 1299
            INTEGER  | POINT | 12.-                      | 12
            DECIMAL  | POINT | " -   "                   | 0
            DECIMAL  | COMMA | " - € "                   | 0
            DECIMAL  | POINT | $-                        | 0
            DECIMAL  | POINT | −.5                       | -0.5
            DECIMAL  | POINT | 1.2345E+03                | 1234.5
            DECIMAL  | POINT | １２.５                    | 12.5
            DECIMAL  | POINT | 0.299999999999999989      | 0.299999999999999989
            DECIMAL  | POINT | -$1,234.50                | -1234.50
            DECIMAL  | POINT | £ (17.00)                 | -17.00
            DECIMAL  | COMMA | 1.234,50 €                | 1234.50
            INTEGER  | POINT | 12.0                      | 12
            INTEGER  | COMMA | 1.200                     | 1200
            BOOLEAN  | POINT | Ja                        | true
            BOOLEAN  | POINT | FALSE                     | false
            CHOICE   | POINT | begin - total             | Begin-Total
            DATE     | POINT | 3.4.2026                  | 2026-04-03
            DATE     | POINT | 2026/4/3                  | 2026-04-03
            DATE     | POINT | 20260403                  | 2026-04-03
            DATE     | POINT | 3-Apr-26                  | 2026-04-03
            DATE     | POINT | Fri 3 Apr 2026            | 2026-04-03
            DATE     | POINT | Fr., 3. April 2026        | 2026-04-03
            DATE     | POINT | Mar 3 2026                | 2026-03-03
            DATE     | POINT | 2026-Apr-03               | 2026-04-03
            DATE     | POINT | Friday, April 3rd, 2026   | 2026-04-03
            DATE     | POINT | 3. März 1999              | 1999-03-03
            DATE     | POINT | 03/04/2026 12:00:00 AM    | 2026-04-03
            DATETIME | POINT | 03/07/2026 2:30 PM        | 2026-07-03T14:30:00+02:00
            DATETIME | POINT | 2026-01-03 14:30:00.25+01 | 2026-01-03T14:30:00.25+01:00
            DATETIME | POINT | 2026-01-03T14:30:00.390Z  | 2026-01-03T14:30:00.390Z
            """)
    void usualSpellingsAreRead(FieldType type, DecimalMark mark, String text, String expected) {
        assertThat(read(text, type, mark, DateOrder.DAY_FIRST)).isEqualTo(new Field.Reading(expected, null));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            DECIMAL  | 1,5                 | not a number
            DECIMAL  | 1,23,4              | not a number
            DECIMAL  | 0,123               | not a number
            DECIMAL  | 12 kg               | not a number
            DECIMAL  | 12$50               | not a number
            DECIMAL  | 15%                 | not a number
            DECIMAL  | 10²                 | not a number
            DECIMAL  | -                   | not a number
            DECIMAL  | -5-                 | not a number
            DECIMAL  | 12,-                | not a number
            DECIMAL  | 12. -               | not a number
            DECIMAL  | –.50                | not a number
            DATE     | until 3 Apr 2026    | not a date
            DECIMAL  | NA                  | not a number
            DECIMAL  | 1e99                | 38 digits
            INTEGER  | 12.5                | whole number
            BOOLEAN  | maybe               | neither yes nor no
            DATE     | 31/02/2026          | not a date
            DATE     | 46115               | number for a date
            DATE     | 2026-04-03 14:30    | time of day
            DATETIME | 2026-10-25 02:30:00 | change of clocks
            """)
    void whatIsNoValueIsRefusedAndQuoted(FieldType type, String text, String words) {
        assertThat(read(text, type, DecimalMark.POINT, DateOrder.DAY_FIRST).problem())
                .contains('"' + text + '"', words);
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void aNumberComesBackFromAnyLocaleAndItsColumnNeverPointsTheWrongWay(long seed) {
        Random random = new Random(seed);
        for (int i = 0; i < CASES; i++) {
            DecimalFormatSymbols symbols = DecimalFormatSymbols.getInstance(
                    Locale.forLanguageTag(List.of("en-US", "de-DE", "fr-FR", "de-CH", "sv-SE", "pt-BR")
                            .get(random.nextInt(6))));
            DecimalMark mark = symbols.getDecimalSeparator() == '.' ? DecimalMark.POINT : DecimalMark.COMMA;
            BigDecimal number = BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), random.nextInt(6));
            String digits = (random.nextBoolean() ? "#,##0" : "0")
                    + (number.scale() == 0 ? "" : "." + "0".repeat(number.scale()));
            String text = new DecimalFormat(digits + List.of("", ";(#)", ";#-").get(random.nextInt(3)), symbols)
                    .format(number);
            assertThat(read(text, FieldType.DECIMAL, mark, DateOrder.DAY_FIRST).value())
                    .as(text)
                    .isEqualTo(number.toPlainString());
            Evidence evidence = profile(text).marks();
            evidence.verdict(DecimalMark.POINT, DecimalMark.COMMA)
                    .ifPresent(verdict -> assertThat(verdict).as(text).isEqualTo(mark));
            if (evidence.equals(new Evidence(0, 0, null))) {
                assertThat(DecimalMark.POINT.read(text)).as(text).isEqualTo(DecimalMark.COMMA.read(text));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void aDateComesBackFromAnyUsualPatternAndIsDoubtedExactlyWhenItCouldBeAnother(long seed) {
        Random random = new Random(seed);
        List<String> patterns = List.of(
                "d/M/uuuu",
                "dd.MM.uu",
                "dd-MM-uuuu",
                "M/d/uuuu",
                "MM/dd/uu",
                "uuuu/MM/dd",
                "uuuuMMdd",
                "d MMM uuuu",
                "d MMMM uuuu",
                "MMM d, uuuu");
        for (int i = 0; i < CASES; i++) {
            LocalDate date = LocalDate.of(1950, 1, 1).plusDays(random.nextInt(36_500));
            int pattern = random.nextInt(patterns.size());
            String text = DateTimeFormatter.ofPattern(
                            patterns.get(pattern),
                            List.of(Locale.US, Locale.GERMANY, Locale.FRANCE, Locale.ITALY)
                                    .get(random.nextInt(4)))
                    .format(date);
            assertThat(read(
                                    text,
                                    FieldType.DATE,
                                    DecimalMark.POINT,
                                    pattern == 3 || pattern == 4 ? DateOrder.MONTH_FIRST : DateOrder.DAY_FIRST)
                            .value())
                    .as(text)
                    .isEqualTo(date.toString());
            assertThat(profile(text).orders().undecided() != null)
                    .as(text)
                    .isEqualTo(
                            pattern < 5 && date.getDayOfMonth() <= 12 && date.getDayOfMonth() != date.getMonthValue());
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void anyTextIsEitherAStoredValueOrAProblem(long seed) {
        Random random = new Random(seed);
        List<String> pieces = List.of(
                "0", "1", "12", "2026", "999", ".", ",", "-", "/", ":", " ", "e", "T", "(", ")", "+", "'", "Z", "PM",
                "May", "٣", "１");
        for (int i = 0; i < CASES * 3; i++) {
            String text = "1"
                    + random.ints(random.nextInt(9), 0, pieces.size())
                            .mapToObj(pieces::get)
                            .collect(joining());
            assertThat(profile(text).filled()).isEqualTo(1);
            for (FieldType type : FieldType.values()) {
                Field.Reading reading = read(
                        text,
                        type,
                        List.of(DecimalMark.values()).get(i % 2),
                        List.of(DateOrder.values()).get(i % 3));
                assertThat(
                                reading.value() == null
                                        ? reading.problem() != null
                                        : reading.value().equals(type.spell(reading.value())))
                        .as("%s as %s", text, type)
                        .isTrue();
            }
        }
    }

    private static Profile profile(String text) {
        Profile.Tally tally = new Profile.Tally();
        tally.add(Cell.of(text));
        return tally.profile();
    }
}
