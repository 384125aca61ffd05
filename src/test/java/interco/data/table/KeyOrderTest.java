package interco.data.table;

import static org.assertj.core.api.Assertions.assertThat;

import interco.data.record.DataRecord;
import interco.data.search.Filter;
import interco.data.search.RecordSearch;
import interco.testing.TestCompany;
import interco.testing.World;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KeyOrderTest {
    @RegisterExtension
    static World world = World.stepped();

    private final TestCompany company = world.company();

    private static List<String> listed(TestCompany of, String sort, boolean descending) {
        return world.features().core.database().in(of.actor().companyId(), tx -> {
            Table table = Catalog.of(tx).get("entry");
            return new RecordSearch(
                            table,
                            DataRecord.Status.ACTIVE,
                            "",
                            Filter.ALL,
                            table.field(sort).orElse(null),
                            descending)
                    .page(tx, 0, 100).stream()
                            .map(record -> String.join("/", Table.keyParts(record.liveKey())))
                            .toList();
        });
    }

    private List<String> listed() {
        return listed(company, null, false);
    }

    private void define(String key, String noType) {
        company.put(
                "tables/entry",
                "{key: [%s], fields: [{code: 'no', type: '%s'}, {code: 'line', type: 'integer'}]}",
                key,
                noType);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            integer  | -9007199254740991 -100 -11 -10 -9 -1 0 1 2 9 10 100 9007199254740991
            decimal  | -10 -1.55 -1.5 -1 -0.001 0 0.00 0.001 0.1 1 1.0 1.00 1.001 9.99 10
            datetime | 0001-01-01T00:00+14:00 1969-12-31T23:59:59Z 2026-01-01T10:00+05:00 2026-01-01T06:00Z 2026-01-01T06:00:00.5Z 9999-12-31T23:59-14:00
            date     | 0999-12-31 2026-01-09 2026-01-10
            text     | 10 9 B a
            """)
    void aListGoesByTheKeysType(String type, String inOrder) {
        List<String> keys = new ArrayList<>(List.of(inOrder.split(" ")));
        List<String> shuffled = new ArrayList<>(keys);
        Collections.shuffle(shuffled, new Random(1));
        company.table("entry", "no:" + type)
                .upsert("entry", shuffled.stream().map("{no: '%s'}"::formatted).toArray(String[]::new));
        assertThat(listed()).isEqualTo(keys);
        Collections.reverse(keys);
        assertThat(listed(company, "no", true)).isEqualTo(keys);
    }

    @Test
    void anyTwoNumbersSortAsTheyCompare() {
        Random random = new Random(2);
        KeyOrder order = new KeyOrder(List.of(FieldType.DECIMAL, FieldType.TEXT));
        List<BigDecimal> numbers = Stream.generate(() -> new BigDecimal(
                        new BigInteger(random.nextInt(random.nextBoolean() ? 8 : 126), random)
                                .multiply(BigInteger.valueOf(random.nextBoolean() ? 1 : -1)),
                        random.nextInt(random.nextBoolean() ? 3 : FieldType.MOST_DIGITS + 1)))
                .limit(20_000)
                .distinct()
                .toList();
        Comparator<BigDecimal> bySortKey =
                Comparator.comparing(number -> order.sortKey(Table.key(List.of(number.toPlainString(), "~"))));
        List<BigDecimal> sorted = numbers.stream().sorted(bySortKey).toList();
        assertThat(sorted).isSorted();
        for (int i = 1; i < sorted.size(); i++) {
            assertThat(bySortKey.compare(sorted.get(i - 1), sorted.get(i))).isNegative();
        }
    }

    @Test
    void whatIsNoNumberGoesLast() {
        KeyOrder order = new KeyOrder(List.of(FieldType.DECIMAL));
        assertThat(order.sortKey("none")).isGreaterThan(order.sortKey("9".repeat(FieldType.MOST_DIGITS)));
    }

    @Test
    void itFollowsRenamesDeletesAndRevertsAlsoAtASubscriber() {
        company.table("entry", "no:integer").upsert("entry", "{no: 9}", "{no: 10}", "{no: 11}");
        TestCompany spoke = world.company().link(company.publish("entries", "entry"));
        spoke.subscribe(company, "entries");
        world.settle();
        company.edit("entry", "9", "{no: 100}");
        String set = company.post("tables/entry/records/batch", "{delete: [{no: 10}]}")
                .get("changeSet")
                .asText();
        assertThat(listed()).containsExactly("11", "100");
        company.post("change-sets/" + set + "/revert");
        world.settle();
        assertThat(listed()).containsExactly("10", "11", "100");
        assertThat(listed(spoke, null, false)).containsExactly("10", "11", "100");
    }

    @Test
    void itFollowsAChangeOfTheKeyOrOfItsType() {
        define("'no'", "text");
        company.upsert("entry", "{no: '9', line: 20}", "{no: '10', line: 100}", "{no: '100', line: 3}");
        assertThat(listed()).containsExactly("10", "100", "9");
        define("'no'", "integer");
        assertThat(listed()).containsExactly("9", "10", "100");
        define("'line'", "integer");
        assertThat(listed()).containsExactly("3", "20", "100");
        define("'no', 'line'", "text");
        company.upsert("entry", "{no: '10', line: 99}");
        assertThat(listed()).containsExactly("10/99", "10/100", "100/3", "9/20");
        assertThat(listed(company, "no", true)).containsExactly("9/20", "100/3", "10/100", "10/99");
        assertThat(company.texts("change-sets", "id")).hasSize(2);
    }

    @Test
    void anotherFieldSortsFirstWithEmptyValuesLast() {
        company.table("entry", "no:integer", "name", "price:decimal")
                .upsert(
                        "entry",
                        "{no: 1}",
                        "{no: 2, name: 'a\\u001f', price: 10}",
                        "{no: 3, name: 'a\\u001ez', price: -1}",
                        "{no: 9, name: 'B', price: 9.5}",
                        "{no: 10, name: 'b', price: 9.50}");
        assertThat(listed(company, "name", false)).containsExactly("3", "2", "9", "10", "1");
        assertThat(listed(company, "price", false)).containsExactly("3", "9", "10", "2", "1");
        assertThat(listed(company, "price", true)).containsExactly("2", "10", "9", "3", "1");
    }
}
