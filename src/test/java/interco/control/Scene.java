package interco.control;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.FilePayload;
import interco.testing.Tab;
import interco.testing.TestCompany;
import interco.testing.Visitor;
import interco.testing.World;
import interco.testing.erp.SqlErp;
import java.time.Duration;
import java.util.List;

/** A company whose vendors' bank accounts need approval, with every way in set up beforehand. */
final class Scene implements AutoCloseable {
    final TestCompany hub;
    final TestCompany admin;
    final String subscription;
    final String changeSet;
    final JsonNode source;

    private final World world;
    private Tab tab;
    private String lastPage = "";

    Scene(World world) {
        this.world = world;
        hub = world.company().table("vendor", "no", "name", "iban");
        hub.upsert(
                "vendor",
                "{no: 'adopted', name: 'Adopted', iban: 'Theirs'}",
                "{no: 'matched', name: 'Matched', iban: 'Theirs'}",
                "{no: 'supplied'}");
        admin = world.company()
                .table("vendor", "no", "name", "iban")
                .table("spare", "no", "note")
                .publish("out", "vendor")
                .link(hub.publish("in", "vendor").publish("other", "vendor"));
        admin.upsert(
                "vendor",
                "{no: '1', name: 'One'}",
                "{no: '2', name: 'Two'}",
                "{no: 'adopted', name: 'Adopted', iban: 'Ours'}",
                "{no: 'matched', name: 'Matched', iban: 'Ours'}");
        changeSet =
                admin.upsert("vendor", "{no: '1', iban: 'A'}").get("changeSet").asText();
        subscription = admin.subscribe(
                hub,
                "in",
                "tables: [{source: 'vendor', fields: [{target: 'no', source: 'no'}, {target: 'iban', source: 'iban', localEdits: 'override'}]}]");
        source = admin.put(
                "sources/s",
                "{table: 'vendor', auth: {scheme: 'bearer'}, fields: [{target: 'no', source: '/no'}, {target: 'name', source: '/name'}]}");
        world.pass(Duration.ofSeconds(1));
        TestCompany.deliver(source, "{no: '2', name: 'Two', bank: 'X'}");
        world.settle();
        String adopted = admin.items(subscription + "/held").stream()
                .filter(held -> held.at("/key/0").asText().equals("adopted"))
                .findFirst()
                .orElseThrow()
                .get("id")
                .asText();
        admin.post(subscription + "/held/decisions", "{decision: 'adopt', ids: ['%s']}", adopted);
        admin.edit("vendor", "adopted", "{iban: 'Pinned'}");
        admin.patch("tables/vendor", "{approval: ['iban']}");
        admin.patch("tables/spare", "{approval: 'all'}");
    }

    String record(String key) {
        return admin.pathOf("vendor", key);
    }

    String id(String key) {
        return admin.record("vendor", key).get("id").asText();
    }

    String loosenedFile() {
        JsonNode file = admin.get("setup");
        ((ObjectNode) file.at("/tables/vendor")).remove("approval");
        return file.toString();
    }

    String maintained() {
        return "{tables: [{table: 'vendor', maintainers: {iban: '%s'}}]}".formatted(hub.code());
    }

    /** The source, whose delivery would now set a bank account. */
    String remapped() {
        admin.patch("sources/s", "{fields: [{target: 'no', source: '/no'}, {target: 'iban', source: '/bank'}]}");
        return "sources/s";
    }

    String delivery() {
        return admin.texts("sources/s/deliveries", "number").get(0);
    }

    /** A record that the source holds for its garbled text. */
    String doubted() {
        remapped();
        TestCompany.deliver(source, "{no: '1', bank: 'TÃ¼r'}");
        world.settle();
        return "sources/s/held/" + admin.texts("sources/s/held", "id").get(0);
    }

    /** It reads another bank account for a vendor that is there. */
    String sync(String onMatch) {
        SqlErp erp = SqlErp.postgres();
        erp.put("1", "X", "0");
        admin.put("connectors/c", "%s", erp.connector());
        admin.put(
                "syncs/s",
                "{connector: 'c', entity: '%s', table: 'vendor', direction: 'read', onMatch: '%s', fields: [{field: 'no', remote: 'No_'}, {field: 'iban', remote: 'Name'}]}",
                erp.table,
                onMatch);
        world.settle();
        return "syncs/s";
    }

    void post(String path, String... fields) {
        lastPage = Visitor.member(admin, "admin")
                .post("/c/" + admin.code() + "/" + path, fields)
                .text();
    }

    Scene open(String path) {
        tab = Tab.admin(admin, true).go("/c/" + admin.code() + "/" + path);
        return this;
    }

    /** Sends the page's form whose address ends so, with some fields set. An empty value leaves one out. */
    Scene submit(String ending, String... fields) {
        Page page = tab.page();
        page.waitForResponse(
                response -> response.request().method().equals("POST"),
                () -> page.locator("form[method=post][action$='" + ending + "']")
                        .last()
                        .evaluate("""
        (form, fields) => {
            form.addEventListener('formdata', event => fields.forEach((name, i) => i % 2 ||
                (fields[i + 1] ? event.formData.set(name, fields[i + 1]) : event.formData.delete(name))));
            document.body.dataset.left = 'true';
            form.submit();
        }""", List.of(fields)));
        page.locator("body:not([data-left]) main").waitFor();
        page.waitForLoadState();
        lastPage = page.locator("main").innerText();
        return this;
    }

    void importInPages(String csv) {
        open("imports/new?table=vendor");
        tab.page()
                .locator("input[type=file]")
                .setInputFiles(new FilePayload("vendors.csv", "text/csv", csv.getBytes(UTF_8)));
        tab.press("Upload").press("Continue").press("Check the file");
        world.settle();
        tab.press("Import");
        world.settle();
        tab.sees("waits as one proposal").inspect("import-proposed");
    }

    String lastPage() {
        return lastPage;
    }

    /** A sync would go on polling as later tests let time pass. */
    @Override
    public void close() {
        admin.texts("syncs", "code").forEach(code -> admin.delete("syncs/" + code));
    }
}
