package interco.control;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import interco.testing.Reply;
import interco.testing.TestCompany;
import interco.testing.World;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Rules hold on every way in, and old data blocks nothing. */
class RulesTest {
    @RegisterExtension
    static World world = World.stepped();

    private static final String GOOD = "DE89370400440532013000";
    private static final String BAD = "DE89370400440532013001";

    private final TestCompany company = world.company();

    private static void define(TestCompany owner, String type, String rule) {
        owner.table("t", "no", "name", "{code: 'v', type: '%s', rule: %s}".formatted(type, rule));
    }

    private Reply put(String key, String value) {
        return company.send("POST", "tables/t/records/batch", "{upsert: [{no: '%s', v: '%s'}]}", key, value);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
        text;    {format: 'iban'};       DE89370400440532013000;      DE89370400440532013001
        text;    {format: 'iban'};       GB29 NWBK 6016 1331 9268 19; GB29 NWBK 6016 1331 9268
        text;    {format: 'iban'};       nl91abna0417164300;          none
        text;    {format: 'bic'};        DEUTDEFF500;                 DEUTDEFF50
        text;    {format: 'bic'};        NWBKGB2L;                    12345678
        text;    {format: 'vat'};        DE136695976;                 DE136695977
        text;    {format: 'vat'};        ATU13585627;                 ATU13585628
        text;    {format: 'gtin'};       4006381333931;               4006381333932
        text;    {format: 'gtin'};       036000291452;                03600029145
        text;    {format: 'gtin'};       96385074;                    9638507x
        text;    {format: 'email'};      o.neil+ap@example.com;       a@b@example.com
        text;    {pattern: 'V[0-9]{3}'}; V123;                        V1234
        decimal; {is: '>=0'};            0.00;                        -0.01
        text;    {is: 'DE|AT'};          AT;                          CH
        """)
    void aPersonIsRefusedWhatBreaksARule(String type, String rule, String good, String bad) {
        define(company, type, rule);
        put("1", good).ok();
        assertThat(put("2", bad).refused(422)).contains(bad);
        assertThat(company.raw("POST", "tables/t/imports", ("no,v\n2," + bad + "\n").getBytes(UTF_8))
                        .status())
                .isEqualTo(422);
        assertThat(company.rows("t")).containsExactly("1||" + good);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{pattern: '('}",
                "{pattern: '((a{100}){100}){100}'}",
                "{is: '>x'}",
                "{format: 'iban'}",
                "{format: 'isbn'}",
                "{severity: 'never'}"
            })
    void aRuleThatCannotHoldIsRefused(String rule) {
        company.send(
                        "PUT",
                        "tables/t",
                        "{key: ['no'], fields: [{code: 'no', type: 'text'}, {code: 'v', type: 'integer', rule: %s}]}",
                        rule)
                .refused(422);
        assertThat(company.items("tables")).isEmpty();
    }

    @Test
    void oldDataBlocksNoOtherEditAndIsListedUntilItIsMended() {
        company.table("t", "no", "name", "v").upsert("t", "{no: '1', v: '=%s'}".formatted(BAD), "{no: '2'}");
        define(company, "text", "{format: 'iban'}");
        company.edit("t", "1", "{name: 'Other field'}");
        assertThat(company.texts("tables/t/quality", "field")).containsExactly("v");
        assertThat(company.send("GET", "tables/t/quality/export").text())
                .contains("Other field", "'=" + BAD, "is not a valid IBAN");
        put("1", GOOD).ok();
        assertThat(company.items("tables/t/quality")).isEmpty();
    }

    @Test
    void aRuleThatOnlyWarnsLetsTheValueIn() {
        define(company, "text", "{format: 'iban', unique: true, severity: 'warn'}");
        put("1", BAD).ok();
        put("2", GOOD).ok();
        put("3", GOOD).ok();
        assertThat(company.items("tables/t/quality"))
                .extracting(item -> item.at("/key/0").asText())
                .containsExactlyInAnyOrder("1", "2", "3");
    }

    @Test
    void aUniqueValueCanBeSwappedAndIsFreeOnceItsRecordGoes() {
        define(company, "text", "{unique: true}");
        company.upsert("t", "{no: '1', v: 'a'}", "{no: '2', v: 'b'}", "{no: '3'}", "{no: '4'}");
        assertThat(put("5", "a").status()).isBetween(409, 422);
        assertThat(company.send("POST", "tables/t/records/batch", "{upsert: [{no: '5', v: 'c'}, {no: '6', v: 'c'}]}")
                        .status())
                .isBetween(409, 422);
        company.upsert("t", "{no: '1', v: 'b'}", "{no: '2', v: 'a'}");
        company.delete(company.pathOf("t", "1"));
        put("5", "b").ok();
        assertThat(company.rows("t")).containsExactly("2||a", "3||", "4||", "5||b");
    }

    @Test
    void aSubscriptionHoldsTheRecordUntilTheRuleOrTheValueChanges() {
        TestCompany hub = world.company().table("t", "no", "name", "v").publish("t", "t");
        hub.upsert("t", "{no: '1', v: '%s'}".formatted(GOOD), "{no: '2', v: '%s'}".formatted(BAD));
        define(company, "text", "{format: 'iban', unique: true}");
        String subscription = company.link(hub).subscribe(hub, "t");
        world.settle();
        hub.upsert("t", "{no: '3', v: '%s'}".formatted(GOOD));
        world.settle();
        assertThat(company.held(subscription)).containsExactly("2:invalid", "3:invalid");
        hub.edit("t", "1", "{v: null}");
        world.settle();
        assertThat(company.held(subscription)).containsExactly("2:invalid");
        define(company, "text", "null");
        world.settle();
        assertThat(company.rows("t")).containsExactly("1||", "2||" + BAD, "3||" + GOOD);
    }

    @Test
    void aDeliveryIsHeld() {
        define(company, "text", "{format: 'iban'}");
        TestCompany.deliver(
                company.put("sources/s", "{table: 't', auth: {scheme: 'bearer'}}"),
                "[{no: '1', v: '%s'}, {no: '2', v: '%s'}]".formatted(GOOD, BAD));
        world.settle();
        assertThat(company.held("sources/s")).containsExactly("2:invalid");
        assertThat(company.rows("t")).containsExactly("1||" + GOOD);
    }

    @Test
    void aTemplateHasTheObviousRules() {
        company.post("tables", "{templates: ['customer']}");
        assertThat(company.get("tables/customer").findValuesAsText("format")).contains("email", "vat");
    }
}
