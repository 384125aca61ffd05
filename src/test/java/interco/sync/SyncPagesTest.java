package interco.sync;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.options.SelectOption;
import interco.testing.Tab;
import interco.testing.TestCompany;
import interco.testing.World;
import interco.testing.erp.Central;
import interco.testing.erp.OlingoErp;
import interco.testing.erp.SftpErp;
import interco.testing.erp.SqlErp;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The wizard for each kind of connector, and a sync's pages, as an admin uses them. */
class SyncPagesTest {
    @RegisterExtension
    static World world = World.stepped();

    private final TestCompany company = world.company();

    private Tab connect(String kind, boolean scripts) {
        return Tab.admin(company, scripts)
                .follow("Connectors")
                .follow("Connect a system")
                .follow("Connect " + kind);
    }

    private void settle(Tab tab) {
        world.settle();
        world.pass(Duration.ofSeconds(5));
        world.settle();
        tab.page().reload();
    }

    @AfterEach
    void removeSyncs() {
        company.texts("syncs", "code").forEach(code -> company.delete("syncs/" + code));
    }

    @Test
    void businessCentralIsConnectedAndSeveralTablesAreReadInOneGo() {
        try (Central erp = new Central(world)) {
            erp.company.put("countriesRegions", null, "{code: 'DE', displayName: 'Germany'}");
            erp.company.put(
                    "customers",
                    null,
                    "{number: '10000', displayName: 'Adatum', city: 'Berlin', country: 'DE', creditLimit: 2500}");
            Tab tab = connect("Business Central", true)
                    .fill("Address", erp.url() + "/api/v2.0")
                    .fill("Token address", erp.url() + "/token")
                    .fill("Client id", "interco")
                    .fill("Secret", "wrong")
                    .press("Test and go on")
                    .sees("secret has expired")
                    .inspect("connector-refused")
                    .fill("Secret", erp.secret)
                    .press("Test and go on")
                    .sees("One thing is left to choose")
                    .choose("Company", "Cronus Ltd. (CRONUS)")
                    .press("Test and go on")
                    .tick("Read from")
                    .tick("Customers")
                    .tick("Countr")
                    .inspect("sync-choose")
                    .press("Map the fields")
                    .sees("Adatum")
                    .inspect("sync-mapping")
                    .press("Preview")
                    .sees("in this order")
                    .inspect("sync-preview");
            assertThat(company.items("tables")).isEmpty();

            settle(tab.press("Start"));
            tab.sees("Up to date");
            assertThat(company.texts("syncs", "state")).containsExactly("up-to-date", "up-to-date");
            assertThat(company.rows("customer")).singleElement().asString().contains("10000|Adatum", "DE");
            tab.go("/c/" + company.code() + "/" + company.pathOf("customer", "10000"))
                    .sees("Business Central")
                    .inspect("record-synced");
        }
    }

    @Test
    void aDatabaseIsWrittenWithoutScriptsAndWhatIsHeldOrStoppedIsDecided() {
        SqlErp erp = SqlErp.postgres();
        erp.put("C0001", "Their name", "7");
        company.table("customer", "no", "name", "credit_limit:decimal");
        company.upsert(
                "customer",
                Stream.of(Synced.keys(14))
                        .map("{no: '%1$s', name: 'Customer %1$s'}"::formatted)
                        .toArray(String[]::new));
        Tab tab = connect("SQL database", false)
                .fill("Server", "127.0.0.1")
                .fill("Port", "" + erp.port())
                .fill("Database", erp.database())
                .fill("User", erp.url().user())
                .fill("Password", erp.url().password())
                .choose("Encryption", "Off")
                .press("Test")
                .sees("It works")
                .press("Test and go on")
                .tick("Write into")
                .tick(erp.table)
                .press("Map the fields")
                .choose(
                        "Our table for " + erp.table,
                        company.get("tables/customer").get("name").asText())
                .press("Show its fields")
                .press("Preview")
                .sees("13 created")
                .sees("1 held")
                .press("Back")
                .press("Preview")
                .press("Start");
        settle(tab);
        tab.page()
                .navigate(tab.page()
                        .url()
                        .replaceFirst(
                                "/(syncs|connectors).*",
                                "/syncs/" + company.texts("syncs", "code").get(0) + "/held"));
        tab.sees("Their name").press("Send ours for C0001");
        settle(tab);
        assertThat(erp.customers()).hasSize(14).containsEntry("C0001", "Customer C0001|0");

        company.post(
                "tables/customer/records/batch",
                "{delete: [%s]}",
                Stream.of(Synced.keys(11)).map("{no: '%s'}"::formatted).collect(joining(",")));
        settle(tab.follow("State"));
        settle(tab.sees("11 records would be removed").press("Confirm 11 removals"));
        tab.sees("Up to date").press("Compare").sees("3 equal");
        assertThat(erp.customers()).hasSize(3);
    }

    @Test
    void anODataServiceIsSyncedBothWaysAndAConflictShowsBothValues() {
        try (OlingoErp erp = new OlingoErp()) {
            erp.put("A", "First", "1");
            Tab tab = connect("OData service", true)
                    .fill("Address", erp.url())
                    .choose("Sign-in", "A key in a header")
                    .fill("Header", "APIKey")
                    .fill("Secret (optional)", "the-api-key")
                    .fill("Parameters (optional)", "cross-company=true")
                    .press("Test and go on")
                    .tick("Both ways")
                    .tick("Customers")
                    .press("Map the fields")
                    .press("Preview")
                    .sees("1 created")
                    .press("Start");
            settle(tab);
            String table = company.texts("tables", "code").get(0);
            company.patch(
                    "tables/%s/records/%s"
                            .formatted(
                                    table,
                                    company.texts("tables/" + table + "/records", "id")
                                            .get(0)),
                    "{values: {Name: 'Changed here'}}");
            erp.put("A", "Changed there", "1");
            settle(tab);

            tab.follow("1 record").sees("Changed here").sees("Changed there").inspect("sync-conflict");
            settle(tab.press("Take theirs for de01 · A"));
            tab.sees("Nothing is held");
            assertThat(company.rows(table)).singleElement().asString().contains("Changed there");
        }
    }

    @Test
    void filesArePickedUpAndADoubtfulOneWaitsForAnAnswer() {
        try (SftpErp erp = new SftpErp()) {
            company.table("item", "no", "name");
            erp.file("items-1.csv", "No;Name\n0100;Chair\n");
            Tab tab = connect("SFTP folder", true)
                    .fill("Server", "127.0.0.1")
                    .fill("Port", "" + erp.port())
                    .fill("User", "erp")
                    .fill("Password or private key", SftpErp.PASSWORD)
                    .fill("Folder", "/box")
                    .press("Test and go on")
                    .sees("One thing is left to choose");
            assertThat(erp.signIns).hasValue(0);
            tab.field("Host key").selectOption(new SelectOption().setIndex(1));
            tab.press("Test and go on")
                    .tick("Pick up files")
                    .fill("The files' name", "items-*.csv")
                    .tick("Changes")
                    .press("Map the fields")
                    .choose(
                            "Our table for Items",
                            company.get("tables/item").get("name").asText())
                    .press("Show its fields")
                    .sees("Chair")
                    .press("Preview")
                    .sees("1 created")
                    .press("Start");
            erp.file("items-2.csv", "No;Name\n100;Table\n");
            settle(tab);
            settle(tab);

            settle(tab.sees("items-2.csv waits").inspect("sync-file-stopped").press("Pass this file over"));
            tab.sees("Up to date");
            assertThat(company.rows("item")).containsExactly("0100|Chair");
        }
    }
}
