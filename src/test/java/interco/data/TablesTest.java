package interco.data;

import static org.assertj.core.api.Assertions.assertThat;

import interco.base.Json;
import interco.testing.Reply;
import interco.testing.TestCompany;
import interco.testing.World;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class TablesTest {
    @RegisterExtension
    static World world = World.stepped();

    private final TestCompany company = world.company().table("item", "no", "name", "code");

    private Reply redesign(String query, String key, String fields) {
        return company.send(
                "PUT", "tables/item" + query, "{key: [%s], fields: [{code: 'no', type: 'text'}, %s]}", key, fields);
    }

    @BeforeEach
    void fill() {
        company.upsert("item", "{no: '1', name: 'Long name', code: '007'}", "{no: '2', name: 'Short', code: '007'}");
    }

    @Test
    void aChangeThatWouldBreakRecordsIsRefusedNamingThem() {
        assertThat(redesign("", "'no'", "{code: 'name', type: 'text', maxLength: 5}, {code: 'code', type: 'text'}")
                        .refused(409))
                .contains("1 record (1)", "the most is 5");
        assertThat(redesign("", "'no'", "{code: 'name', type: 'text'}, {code: 'code', type: 'integer'}")
                        .refused(409))
                .contains("2 records", "\"007\" would become 7");
        assertThat(redesign(
                                "",
                                "'no'",
                                "{code: 'name', type: 'text'}, {code: 'code', type: 'text'}, {code: 'x', type: 'text', required: true}")
                        .refused(409))
                .contains("x is required");
        assertThat(redesign("", "'code'", "{code: 'name', type: 'text'}, {code: 'code', type: 'text'}")
                        .refused(409))
                .contains("1 and 2");
        assertThat(company.rows("item")).containsExactly("1|Long name|007", "2|Short|007");
    }

    @Test
    void removingAFieldNeedsConsentAndItsValuesNeverReturn() {
        assertThat(redesign("", "'no'", "{code: 'name', type: 'text'}").refused(409))
                .contains("discard");
        redesign("?discard=true", "'no'", "{code: 'name', label: 'Title', type: 'text'}")
                .ok();
        redesign("", "'no'", "{code: 'name', type: 'text'}, {code: 'code', type: 'text'}")
                .ok();
        assertThat(company.rows("item")).containsExactly("1|Long name|", "2|Short|");
        assertThat(company.rows("item", "q=007")).isEmpty();
    }

    @Test
    void theKeyCanChangeToOneThatIsUnique() {
        redesign("", "'code', 'name'", "{code: 'name', type: 'text'}, {code: 'code', type: 'text'}")
                .ok();
        assertThat(company.get("tables/item/records?key=007&key=Short")
                        .at("/items/0/values/no")
                        .asText())
                .isEqualTo("2");
    }

    @Test
    void aTableInUseCannotBeRemoved() {
        company.put("topics/items", "{tables: [{table: 'item', filter: {code: '007'}}]}");
        assertThat(company.send("DELETE", "tables/item?discard=true").refused(409))
                .contains("the topic items");
        assertThat(redesign("?discard=true", "'no'", "{code: 'name', type: 'text'}")
                        .refused(409))
                .contains("reads it");
        company.delete("topics/items");
        company.send("DELETE", "tables/item").refused(409);
        company.delete("tables/item?discard=true");
        assertThat(company.items("tables")).isEmpty();
    }

    @Test
    void templatesReferToEachOtherOnlyWhereBothAreThere() {
        TestCompany all = world.company();
        all.post("tables", "{templates: %s}", Json.write(all.texts("templates", "code")));
        assertThat(all.items("tables")).hasSize(11);
        assertThat(all.get("tables/customer").findValuesAsText("references"))
                .contains("currency", "country", "customer", "dimension-value");
        company.post("tables", "{templates: ['customer']}");
        assertThat(company.get("tables/customer").findValuesAsText("references"))
                .containsExactly("customer");
    }
}
