package interco.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import interco.base.Json;
import interco.testing.TestCompany;
import interco.testing.TestPostgres;
import interco.testing.World;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A key that only looks like a stored one is that one, on every way in. */
class KeysTest {
    @RegisterExtension
    static final World WORLD = World.stepped();

    private static final List<String> SPELLINGS =
            List.of("Café 1 ", " Café 1", "Café\u00a01", "Cafe\u0301 1", "\u200eCafé 1", "Caf\u00adé 1\ufeff");

    private final TestCompany company = WORLD.company().table("item", "no", "name");

    private static String record(String key, String name) {
        return Json.write(Map.of("no", key, "name", name));
    }

    static List<String> spellings() {
        return SPELLINGS;
    }

    @ParameterizedTest
    @MethodSource("spellings")
    void aCallAFileAndADeliveryFindTheStoredRecord(String other) {
        JsonNode source = company.put("sources/erp", "{table: 'item', auth: {scheme: 'bearer'}}");
        for (List<String> pair : List.of(List.of("Café 1", other), List.of(other, "Café 1"))) {
            company.upsert("item", record(pair.get(0), "Stored"));
            String body = "[" + record(pair.get(1), "%s") + "]";

            company.upsert("item", record(pair.get(1), "Call"));
            assertThat(company.rows("item")).containsExactly(pair.get(0) + "|Call");
            company.raw(
                            "POST",
                            "tables/item/imports?mode=replace",
                            body.formatted("File").getBytes(UTF_8))
                    .ok();
            assertThat(company.rows("item")).containsExactly(pair.get(0) + "|File");
            TestCompany.deliver(source, body.formatted("Delivery"));
            WORLD.settle();
            assertThat(company.rows("item")).containsExactly(pair.get(0) + "|Delivery");

            company.post("tables/item/records/batch", "{delete: [%s]}", Json.write(Map.of("no", pair.get(1))));
            assertThat(company.rows("item")).isEmpty();
        }
    }

    @Test
    void twinsAreNeverMergedAndASubscriberKeepsThemApart() {
        company.upsert("item", record("A", "One"), record("A ", "Two"));
        company.upsert("item", record("A ", "Exact"));
        assertThat(company.send("POST", "tables/item/records/batch", "{upsert: [%s]}", record(" A", "Which"))
                        .refused(409))
                .contains("look the same");
        assertThat(company.rows("item")).containsExactlyInAnyOrder("A|One", "A |Exact");

        TestCompany spoke = WORLD.company().link(company);
        company.link(spoke).publish("items", "item");
        spoke.subscribe(company, "items");
        WORLD.settle();
        assertThat(spoke.rows("item")).containsExactlyInAnyOrder("A|One", "A |Exact");
    }

    @Test
    void aReferenceIsSpelledAsItsKeyIs() {
        company.table("line", "id", "{code: 'item', type: 'text', references: 'item'}")
                .upsert("item", record("Café", ""));
        company.upsert("line", "{id: '1', item: 'Cafe\u0301 '}");
        assertThat(company.rows("line")).containsExactly("1|Café");
    }

    @Test
    void theMigrationGivesStoredKeysThePlainFormThatNewOnesGet() throws IOException {
        company.upsert("item", SPELLINGS.stream().map(key -> record(key, "")).toArray(String[]::new));
        company.put("tables/pair", "{key: ['a', 'b'], fields: [{code: 'a', type: 'text'}, {code: 'b', type: 'text'}]}");
        company.upsert("pair", "{a: 'x ', b: ' y'}", "{a: 'plain', b: 'ü'}");
        List<String> written = TestPostgres.dump(WORLD.databaseUrl()).get("record");
        String migration = Files.readString(Path.of("migrations/V9__doubts.sql"));

        TestPostgres.execute(WORLD.databaseUrl(), "update record set plain_key = null");
        assertThat(TestPostgres.dump(WORLD.databaseUrl()).get("record")).isNotEqualTo(written);
        TestPostgres.execute(
                WORLD.databaseUrl(),
                migration.substring(migration.indexOf("update record"), migration.indexOf("alter table record force")));
        assertThat(TestPostgres.dump(WORLD.databaseUrl()).get("record")).containsExactlyInAnyOrderElementsOf(written);
    }
}
