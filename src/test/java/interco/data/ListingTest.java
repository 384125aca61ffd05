package interco.data;

import static org.assertj.core.api.Assertions.assertThat;

import interco.base.Text;
import interco.testing.Tab;
import interco.testing.TestCompany;
import interco.testing.World;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which records a list's parameters ask for, and which the pages count. */
class ListingTest {
    @RegisterExtension
    static World world = World.stepped();

    private static TestCompany hub;
    private static TestCompany spoke;

    /** Of the three values, A 2 is withdrawn. */
    @BeforeAll
    static void fill() {
        hub = world.company();
        hub.put(
                "tables/value",
                "{name: 'Value', key: ['kind', 'no'], fields: [{code: 'kind', type: 'text'}, {code: 'no', type: 'integer'}, {code: 'name', type: 'text'}]}");
        hub.publish("values", "value")
                .upsert(
                        "value",
                        "{kind: 'A', no: 1, name: 'Oak'}",
                        "{kind: 'A', no: 2, name: 'Elm'}",
                        "{kind: 'B', no: 1, name: 'Ash'}");
        spoke = world.company().table("unit", "code").link(hub);
        spoke.upsert("unit", "{code: 'kg'}", "{code: 'm'}", "{code: 's'}");
        spoke.subscribe(hub, "values");
        world.settle();
        hub.post("tables/value/records/batch", "{delete: [{kind: 'A', no: 2}]}");
        world.settle();
    }

    @ParameterizedTest
    @CsvSource({
        "key=A&key=1, Oak",
        "key=A&key=1&q=OAK, Oak",
        "key=A&key=1&q=ash, ''",
        "key=A&key=1&f.name=Ash, ''",
        "key=A&key=1&q=oak&f.no=1, Oak",
        "key=A&key=1&q=oak&f.no=2, ''",
        "key=A&key=1&status=withdrawn, ''",
        "key=A&key=1&status=withdrawn&q=oak, ''",
        "key=A&key=2, ''",
        "key=A&key=2&q=elm, ''",
        "key=A&key=2&status=withdrawn, Elm",
        "key=A&key=2&status=withdrawn&q=elm, Elm",
        "key=A&key=3&q=oak, ''",
        "q=oak&q=oak, Oak",
        "q=&q=ash, Ash"
    })
    void aRecordMustMeetEveryCondition(String query, String names) {
        assertThat(String.join(
                        " ",
                        spoke.get("tables/value/records?" + query).get("items").findValuesAsText("name")))
                .isEqualTo(names);
    }

    @ParameterizedTest
    @CsvSource({
        "tables/value/records?f.no=1..&f.no=..2, f.no",
        "tables/value/records?q=oak&q=ash, q",
        "tables/value/records?status=active&status=withdrawn, status",
        "tables/value/records?limit=1&limit=2, limit",
        "change-sets?table=value&table=unit, table"
    })
    void aParameterWithTwoValuesIsRefused(String path, String name) {
        assertThat(spoke.send("GET", path).refused(422)).contains(name, "must be given once");
    }

    @ParameterizedTest
    @CsvSource({
        "tables/value/records?no=1, no, 'key, status, q, f.FIELD, after, limit'",
        "tables/value/records?since=, since, 'key, status, q, f.FIELD, after, limit'",
        "change-sets/1/changes?author=nobody, author, 'table, field, after, limit'",
        "subscriptions/values/held?table=value, table, 'reason, after, limit'",
        "audit/export?after=2026-01-01, after, 'from, to, author, q'",
        "tables/value?q=oak, q, none"
    })
    void anUnknownParameterIsRefused(String path, String name, String known) {
        assertThat(spoke.send("GET", path).refused(422))
                .contains("no parameter " + Text.quote(name), "It takes " + known + ".");
    }

    @ParameterizedTest
    @CsvSource({
        "GET, tables/value?, 200",
        "GET, tables/value?&, 200",
        "GET, tables/value/export?format=csv&, 200",
        "GET, topics/values/register?limit=5, 200",
        "DELETE, topics/none?discard=true, 404"
    })
    void theConventionsAndStraySeparatorsPass(String method, String path, int status) {
        assertThat(hub.send(method, path).status()).isEqualTo(status);
    }

    @Test
    void aPageShowsTheValueThatItGoesBy() {
        String list = "/c/" + hub.code() + "/tables/value/records";
        Tab tab = Tab.admin(hub, true).go(list + "?q=&q=ash").sees("Ash");
        assertThat(tab.page().locator("#q").inputValue()).isEqualTo("ash");
        assertThat(tab.page()
                        .navigate(world.url() + list + "?sort=name&sort=no")
                        .status())
                .isEqualTo(422);
        tab.sees("must be given once").inspect("repeated-parameter");
        assertThat(tab.page().navigate(world.url() + list + "?q=100%").status()).isEqualTo(400);
        tab.sees("must be written as %25");
        tab.go(list + "?q=100%25");
        assertThat(tab.page().locator("#q").inputValue()).isEqualTo("100%");
    }

    @Test
    void thePagesCountTheActiveRecords() {
        String home = "/c/" + spoke.code();
        Tab tab = Tab.admin(spoke, true).go(home).sees("5 records in 2 tables").inspect("counted-dashboard");
        tab.go(home + "/tables").inspect("counted-tables");
        assertThat(tab.page().locator("tbody th + td").allInnerTexts()).containsExactly("3", "2");
        tab.go(home + "/tables/unit/design");
        assertThat(tab.page().content()).contains("Its 3 records and their history go with it.");
    }
}
