package interco.files;

import static org.assertj.core.api.Assertions.assertThat;

import interco.db.Tx;
import interco.testing.TestCompany;
import interco.testing.World;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever Interco exports, it imports again without a doubt. */
class OwnExportsTest {
    @RegisterExtension
    static final World WORLD = World.stepped();

    private final Steward steward = new Steward(WORLD).withItems();
    private final TestCompany company = steward.company();

    @ParameterizedTest
    @ValueSource(strings = {"csv", "xlsx", "json"})
    void recordsThatLookLikeDamageComeBackAsTheyAre(String format) {
        company.upsert(
                "item",
                "{no: '0100', name: '#N/A'}",
                "{no: '100', name: 'MÃ¼ller'}",
                "{no: '2', name: 'a\\n3,b,,,\\n100,c,,,'}",
                "{no: '3', name: 'NULL', since: '1950-12-31'}",
                "{no: 'Garden tools'}",
                "{no: 'Total', price: 5}");
        byte[] file = steward.export("item", "format=" + format).bytes();
        assertThat(steward.load("item", file, "mode=replace").get("unchanged").asInt())
                .isEqualTo(6);

        Steward other = new Steward(WORLD).withItems();
        other.load("item", file, "");
        assertThat(other.rows("item")).isEqualTo(steward.rows("item"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "xlsx", "json"})
    void anExportOfChangesReplaysItsRenamesAndDeletes(String format) {
        Steward other = new Steward(WORLD).withItems();
        List.of(steward, other).forEach(one -> one.load("item", "No.,Name\nA,Desk\nB,Lamp\nC,Door\n", ""));
        String id = other.company().pathOf("item", "A");
        WORLD.pass(Duration.ofMinutes(1));
        Instant since = WORLD.features().core.database().shared(Tx::now);
        WORLD.pass(Duration.ofMinutes(1));
        company.edit("item", "A", "{no: 'Z'}");
        company.delete(company.pathOf("item", "B"));
        company.upsert("item", "{no: 'D'}");
        byte[] file =
                steward.export("item", "format=" + format + "&since=" + since).bytes();

        for (int time = 0; time < 2; time++) {
            other.load("item", file, "");
            assertThat(other.rows("item")).containsExactly("C|Door|||", "D||||", "Z|Desk|||");
        }
        assertThat(other.company().pathOf("item", "Z")).isEqualTo(id);
    }

    @Test
    void anExportKeepsTheListsOrder() {
        steward.load("item", "No.,Name,Price\nA,Lamp,10\nB,Desk,9\nC,Stool,100\n", "");
        assertThat(steward.exported("item", "sort=name"))
                .extracting(line -> line.charAt(0))
                .containsExactly('B', 'A', 'C');
        assertThat(steward.exported("item", "sort=price&order=desc"))
                .extracting(line -> line.charAt(0))
                .containsExactly('C', 'A', 'B');
        assertThat(steward.status("tables/item/export?sort=colour")).isEqualTo(422);
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "xlsx", "json"})
    void changesThatLookLikeDamageOrHaveOddKeysAreReplayedToo(String format) {
        Steward other = new Steward(WORLD);
        List.of(steward, other).forEach(one -> one.load("pair", "A,B\nX · Y,\n0100,1\n0200,1\n", "key=A&key=B"));
        WORLD.pass(Duration.ofMinutes(1));
        String query = "format=" + format + "&since="
                + WORLD.features().core.database().shared(Tx::now);
        WORLD.pass(Duration.ofMinutes(1));
        assertThat(other.load("pair", steward.export("pair", query).bytes(), "")
                        .get("created")
                        .asInt())
                .isZero();

        List<String> paths = company.texts("tables/pair/records", "id").stream()
                .map(id -> "tables/pair/records/" + id)
                .toList();
        company.patch(paths.get(0), "{values: {a: '100'}}");
        company.delete(paths.get(1));
        company.upsert("pair", "{a: '200', b: '1'}");
        company.patch(paths.get(2), "{values: {b: '9'}}");
        other.load("pair", steward.export("pair", query).bytes(), "");
        assertThat(other.rows("pair")).containsExactly("100|1", "200|1", "X · Y|9");
    }
}
