package interco.sync;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import interco.testing.TestCompany;
import interco.testing.World;
import interco.testing.erp.Central;
import interco.testing.erp.CentralCompany;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What is particular to Business Central, against the stand-in. */
class BusinessCentralTest {
    @RegisterExtension
    static World world = World.stepped();

    private final Central erp = new Central(world);
    private final Synced synced = connected(erp);
    private final TestCompany company = synced.company();

    private static Synced connected(Central central) {
        TestCompany company = world.company();
        company.put("connectors/erp", "%s", central.connector());
        return new Synced(world, company, central);
    }

    @AfterEach
    void close() {
        synced.close();
    }

    private static void templates(TestCompany company, String... codes) {
        world.features().records.templates.create(company.actor(), List.of(codes));
    }

    private static void sync(TestCompany company, String direction, String entity, String table) {
        company.put(
                "syncs/" + (table.equals("customer") ? "s" : table),
                "{connector: 'erp', entity: '%s', table: '%s', direction: '%s'}",
                entity,
                table,
                direction);
    }

    private String there(String key, String property) {
        return erp.company.find("customers", key).get(property).asText();
    }

    @Test
    void customersCrossFromOneCompanyToAnotherWithTheirTermsAndTheirCurrency() {
        try (Synced hub = connected(new Central(world.features().core.database()::now, "GBP"))) {
            CentralCompany theirs = ((Central) hub.erp()).company;
            String terms =
                    theirs.put("paymentTerms", null, "{code: '30D'}").get("id").asText();
            theirs.put("currencies", null, "{code: 'EUR', displayName: 'Euro'}");
            theirs.put(
                    "customers",
                    null,
                    "{number: '1', displayName: 'In pounds', paymentTermsId: '%s', blocked: 'Ship'}",
                    terms);
            theirs.put("customers", null, "{number: '2', displayName: 'In euros', currencyCode: 'EUR'}");
            Map<String, String> tables =
                    Map.of("currencies", "currency", "paymentTerms", "payment-terms", "customers", "customer");
            List<String> entities = List.of("currencies", "paymentTerms", "customers");
            entities.forEach(entity -> sync(hub.company(), "read", entity, tables.get(entity)));
            hub.company().publish("t", "currency", "payment-terms", "customer");
            company.link(hub.company()).subscribe(hub.company(), "t");
            world.settle();
            entities.forEach(entity -> sync(company, "write", entity, tables.get(entity)));
            world.settle();

            assertThat(erp.written)
                    .map(write -> write.replaceFirst(" \\{.*", ""))
                    .containsSubsequence("POST paymentTerms", "POST customers", "POST customers")
                    .hasSize(4);
            assertThat(there("1", "paymentTermsId"))
                    .isEqualTo(erp.company.find("paymentTerms", "30D").get("id").asText());
            assertThat(List.of(there("1", "currencyCode"), there("2", "currencyCode"), there("1", "blocked")))
                    .containsExactly("GBP", "EUR", "Ship");
            assertThat(erp.company.all("currencies"))
                    .map(currency -> currency.get("code").asText())
                    .containsExactly("GBP");
            assertThat(Stream.of(company, hub.company()).flatMap(one -> one.texts("syncs", "state").stream()))
                    .containsOnly("up-to-date");
        }
    }

    @Test
    void anEmptyCurrencyIsTheCompanysOwn() {
        templates(company, "customer");
        erp.company.put("currencies", null, "{code: 'USD'}");
        erp.put("1", "There already", "0");
        company.upsert("customer", "{no: '1', name: 'There already'}", "{no: '2', name: 'New', currency_code: 'USD'}");
        sync(company, "both", "customers", "customer");
        synced.settle().edit("2", "{currency_code: null}").runFull();

        assertThat(there("2", "currencyCode")).isEqualTo("EUR");
        assertThat(company.record("customer", "2").at("/values/currency_code").isNull())
                .isTrue();
        assertThat(synced.compare() + " " + synced.state()).isEqualTo("2 0 0 0 up-to-date");
    }

    @Test
    void whatAWriteClearsOrOverwritesIsSentOnceMore() {
        templates(company, "customer");
        erp.company.postCodes.put("1010", "Wien");
        erp.company.template.put("email", "info@example.com");
        company.upsert(
                "customer",
                "{no: 'A', name: 'a', city: 'Basel', country_region_code: 'de'}",
                "{no: 'B', name: 'b', city: 'Vienna', post_code: '1010'}");
        sync(company, "write", "customers", "customer");
        synced.settle().edit("A", "{country_region_code: 'CH'}");

        assertThat(List.of(there("A", "city"), there("A", "email"), there("B", "city")))
                .containsExactly("Basel", "info@example.com", "Vienna");
        assertThat(erp.written)
                .endsWith("PATCH customers {\"country\":\"CH\"}", "PATCH customers {\"city\":\"Basel\"}");
        assertThat(synced.runFull().state()).isEqualTo("up-to-date");
    }

    @Test
    void aCodeThatItLacksHoldsItsRecordUntilItIsThere() {
        templates(company, "customer");
        company.upsert("customer", "{no: 'A', name: 'a', payment_terms_code: '14d'}");
        sync(company, "write", "customers", "customer");
        assertThat(synced.settle().detail()).contains("has no code \"14d\" among its payment terms");

        erp.company.put("paymentTerms", null, "{code: '14D'}");
        assertThat(synced.after(Duration.ofMinutes(1)).state()).isEqualTo("up-to-date");
    }

    @Test
    void anItemsInventoryIsNeverSentAndAccountsCanOnlyBeRead() {
        company.table(
                        "item",
                        "no",
                        "description",
                        "inventory:decimal",
                        "{code: 'type', type: 'choice', options: ['Inventory', 'Non-Inventory']}")
                .upsert("item", "{no: '1', inventory: '5', type: 'Non-Inventory'}");
        sync(company, "write", "items", "item");
        world.settle();
        assertThat(erp.written).containsExactly("POST items {\"number\":\"1\",\"type\":\"Non_x002D_Inventory\"}");

        assertThat(company.send(
                                "PATCH",
                                "syncs/item",
                                "{fields: [{field: 'no', remote: 'number'}, {field: 'inventory', remote: 'inventory'}]}")
                        .refused(422))
                .contains("inventory must not be written");
        assertThat(company.send("PATCH", "syncs/item", "{entity: 'accounts', fields: null}")
                        .refused(422))
                .contains("custom API page");
    }

    @Test
    void aDimensionsValuesAreReadUnderItsCode() {
        for (String dimension : List.of("AREA", "DEPT")) {
            erp.company.put(
                    "dimensionValues",
                    null,
                    "{code: '10', dimensionId: '%s'}",
                    erp.company
                            .put("dimensions", null, "{code: '%s'}", dimension)
                            .get("id")
                            .asText());
        }
        sync(company, "read", "dimensions", "dimension");
        sync(company, "read", "dimensionValues", "dimension-value");
        world.settle();

        assertThat(company.rows("dimension-value"))
                .map(row -> row.replaceFirst("\\|+$", ""))
                .containsExactly("AREA|10", "DEPT|10");
        assertThat(company.post("syncs/dimension-value/compare").get("equal").asInt())
                .isEqualTo(2);
    }

    @Test
    void recordsGoAHundredToACallAndAPauseIsKept() {
        company.table("customer", "no", "name", "limit:decimal");
        synced.start("write");
        long calls = erp.calls.get();
        synced.upsert(Synced.customers(1000));
        assertThat(erp.calls.get() - calls)
                .as("ten batches, and two looks for the keys")
                .isEqualTo(12);

        erp.before = call -> 429;
        synced.edit("C0001", "{name: 'Later'}");
        erp.before = call -> null;
        calls = erp.calls.get();
        synced.edit("C0002", "{name: 'Later'}").run().after(Duration.ofSeconds(100));
        assertThat(erp.calls).hasValue(calls);
        assertThat(synced.after(Duration.ofSeconds(21)).ours()).isEqualTo(erp.customers());
    }

    @Test
    void aRevokedTokenIsReplacedAndAnExpiredSecretIsNamed() {
        company.table("customer", "no", "name", "limit:decimal");
        synced.start("write");
        erp.tokens.clear();
        assertThat(synced.upsert("{no: 'A', name: 'a'}").state()).isEqualTo("up-to-date");

        erp.secret = "the-next-secret";
        assertThat(synced.after(Duration.ofHours(1)).problem()).contains("The client secret has expired");
        assertThat(world.features().monitor.vitals().companies())
                .anyMatch(load -> load.code().equals(company.code()) && load.syncsUnreachable() == 1);

        company.patch(
                "connectors/erp",
                "{secret: '%s', auth: {scheme: 'basic', user: 'ADMIN'}, company: 'cronus ltd.'}",
                erp.secret);
        assertThat(synced.settle().state()).isEqualTo("up-to-date");
    }

    @Test
    void aNoticeStartsARunAndOneOfADeleteIsChecked() {
        company.table("customer", "no", "name", "limit:decimal");
        erp.put("A", "a", "1");
        erp.put("B", "b", "1");
        synced.start("read", "every: 'PT24H'");
        String a = erp.company.find("customers", "A").get("id").asText();
        String b = erp.company.find("customers", "B").get("id").asText();
        assertThat(erp.subscriptions.values())
                .singleElement()
                .satisfies(one ->
                        assertThat(one.get("resource").asText()).matches("/api/v2.0/companies\\(.*\\)/customers"));

        erp.remove("A");
        erp.put("B", "changed", "1");
        assertThat(erp.notify("deleted", a, "a guess")).containsExactly(403);
        assertThat(synced.settle().ours()).containsOnlyKeys("A", "B");
        erp.notify("deleted", a, null);
        erp.notify("deleted", b, null);
        assertThat(synced.settle().ours()).isEqualTo(Map.of("B", "changed|1"));

        ObjectNode first = erp.subscriptions.values().iterator().next();
        synced.after(Duration.ofDays(2));
        assertThat(erp.subscriptions.values()).singleElement().isNotSameAs(first);
    }
}
