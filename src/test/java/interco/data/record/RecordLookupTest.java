package interco.data.record;

import static org.assertj.core.api.Assertions.assertThat;

import interco.data.table.Catalog;
import interco.data.table.Table;
import interco.db.Tx;
import interco.testing.TestCompany;
import interco.testing.World;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A lookup of many values first asks about their range, which must be the range as the database sorts. */
class RecordLookupTest {
    @RegisterExtension
    static World world = World.stepped();

    private final TestCompany company = world.company().table("item", "no");

    private <T> T read(BiFunction<Tx, Table, T> query) {
        return world.features()
                .core
                .database()
                .in(
                        company.actor().companyId(),
                        tx -> query.apply(tx, Catalog.of(tx).get("item")));
    }

    /** In UTF-16 the emoji would come before the ligature. */
    @ParameterizedTest
    @ValueSource(strings = {"A", "k", "k150", "å", "ﬁ", "😀"})
    void theOneKeyThatIsThereIsFound(String key) {
        company.upsert("item", "{no: '%s'}".formatted(key));
        List<String> keys = new ArrayList<>(List.of("A", "k", "å", "ﬁ", "😀"));
        IntStream.range(0, 300).forEach(number -> keys.add("k" + number));
        Collections.shuffle(keys, new Random(1));
        Set<String> found = read((tx, table) -> Records.byKeys(tx, table, keys).keySet());
        assertThat(found).containsExactly(key);

        keys.remove(key);
        found = read((tx, table) -> Records.byKeys(tx, table, keys).keySet());
        assertThat(found).isEmpty();
    }

    /** As signed numbers, the others would come before it. */
    @Test
    void theLeastIdIsFound() {
        company.upsert("item", "{no: '1'}");
        UUID id = UUID.fromString(company.record("item", "1").get("id").asText());
        List<UUID> ids = Stream.concat(IntStream.range(0, 300).mapToObj(low -> new UUID(-1, low)), Stream.of(id))
                .toList();
        Set<UUID> found = read((tx, table) -> Records.byIds(tx, table, ids).keySet());
        assertThat(found).containsExactly(id);
    }
}
