package interco.setup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import interco.testing.Office;
import interco.testing.TestCompany;
import interco.testing.TestPostgres;
import interco.testing.Visitor;
import interco.testing.World;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class SetupFileTest {
    @RegisterExtension
    static World world = World.stepped();

    private final TestCompany hub =
            world.company().table("item", "no", "country").table("unit", "no");
    private final TestCompany model = world.company().link(hub);

    SetupFileTest() {
        hub.upsert("item", "{no: '1', country: 'DE'}", "{no: '2', country: 'FR'}");
        hub.upsert("unit", "{no: 'KG'}");
        hub.patch("parties/" + model.code(), "{groups: ['europe']}");
        hub.put(
                "topics/items",
                "{subscribers: ['%s'], tables: [{table: 'item', partyFilters: {'%1$s': {country: 'DE'}}}]}",
                model.code());
        hub.put("topics/units", "{subscribers: ['@europe'], tables: [{table: 'unit'}]}");
        model.subscribe(hub, "items", "onWithdraw: 'delete'");
        model.subscribe(hub, "units");
        model.table("a", "no")
                .table("b", "no", "{code: 'a', type: 'text', references: 'a'}")
                .table("a", "no", "{code: 'b', type: 'text', references: 'b'}")
                .publish("own", "a");
        model.put(
                "connection-points/erp",
                "{sends: ['Sync.X'], receives: ['Sync.X'], pushUrl: 'http://127.0.0.1:9/in?key=hush'}");
        new Office(model).flow("erp", "erp", "Sync.X");
    }

    private static List<String> steps(JsonNode plan, String member) {
        return plan.get("steps")
                .valueStream()
                .filter(step ->
                        step.hasNonNull(member) && !step.get(member).asText().equals("none"))
                .map(step -> step.get("code").asText() + " " + step.get(member).asText())
                .toList();
    }

    @Test
    void aSubsidiaryLikeThisOneGetsTheSameSetUpAndTheSameRecords() {
        JsonNode added = model.post("subsidiaries", "{name: 'Like %s'}", model.code());
        assertThat(steps(added, "problem")).singleElement().asString().contains("starts paused");
        TestCompany twin = new TestCompany(world, added.get("code").asText(), World.OPERATOR_TOKEN);
        world.settle();
        assertThat(twin.get("changes?table=item").get("items")).isEmpty();
        twin.texts("subscriptions", "code").forEach(code -> twin.patch("subscriptions/" + code, "{paused: false}"));
        world.settle();
        assertThat(twin.get("setup")).isEqualTo(model.get("setup"));
        assertThat(twin.rows("item")).containsExactly("1|DE");
        assertThat(twin.rows("unit")).containsExactly("KG");
        assertThat(model.send("POST", "subsidiaries", "{code: '%s', name: 'X'}", hub.code())
                        .refused(422))
                .contains("already");
    }

    @Test
    void aFileShowsItsDifferenceFirstAndNeverDiscardsOrLinksBeyondTheCallersPowers() {
        JsonNode file = model.get("setup");
        assertThat(file.toString()).doesNotContain("hush");
        assertThat(steps(model.post("setup", "%s", file), "action")).isEmpty();

        TestCompany other = world.company().table("a", "no", "extra").withRole("admin");
        other.upsert("a", "{no: '1', extra: 'kept'}");
        JsonNode plan = other.post("setup/preview", "%s", file);
        assertThat(steps(plan, "action")).contains("a change", "b create", "erp-erp create");
        assertThat(other.items("tables")).hasSize(1);
        assertThat(other.raw("POST", "setup", file.toString().getBytes(UTF_8), "If-Match", "\"stale\"")
                        .status())
                .isEqualTo(412);

        assertThat(steps(other.post("setup", "%s", file), "problem"))
                .hasSize(4)
                .anyMatch(step -> step.startsWith("a ") && step.contains("discard"))
                .anyMatch(step -> step.contains("You administer no company"));
        assertThat(other.rows("a")).containsExactly("1|kept");
        assertThat(other.texts("flows", "code")).containsExactly("erp-erp");
        assertThat(other.send("POST", "setup", "{format: 2}").refused(422)).contains("later release");
    }

    @Test
    void theOperatorExportsACompanyAndDeletesItWithoutATrace() throws IOException {
        TestCompany spoke = world.company().link(model);
        String subscription = spoke.subscribe(model, "own");
        model.put("connection-points/quiet", "{sends: ['Sync.Y']}");
        new Office(model).post("quiet", "Sync.Y", "m1");
        model.upsert("a", "{no: 'shared'}");
        Visitor.member(model, "viewer");
        world.settle();
        Map<String, String> files = new HashMap<>();
        try (ZipInputStream zip = new ZipInputStream(
                new ByteArrayInputStream(model.send("GET", "export").bytes()))) {
            for (ZipEntry entry; (entry = zip.getNextEntry()) != null; ) {
                files.put(entry.getName(), new String(zip.readAllBytes(), UTF_8));
            }
        }
        assertThat(files).containsKeys("setup.json", "people.json", "audit.csv").containsValue("text");
        assertThat(List.of(files.get("records/a.csv"), files.get("history.jsonl")))
                .allMatch(text -> text.contains("shared"));

        int id = model.actor().companyId();
        assertThat(model.send("DELETE", "").refused(409)).contains(model.code());
        TestCompany.send(
                        TestCompany.HTTP,
                        HttpRequest.newBuilder(URI.create(
                                        world.url() + "/api/v1/companies/" + model.code() + "?confirm=" + model.code()))
                                .header("Authorization", "Bearer " + model.token())
                                .DELETE()
                                .build())
                .ok();
        world.settle();
        assertThat(model.send("GET", "").status()).isEqualTo(404);
        assertThat(TestPostgres.dump(world.databaseUrl()).values().stream().flatMap(List::stream))
                .noneMatch(row -> row.contains("\"company_id\":" + id + ","));
        assertThat(spoke.rows("a")).containsExactly("shared|");
        assertThat(spoke.state(subscription)).isEqualTo("refused");
    }

    @Test
    void theAuditTrailIsFilteredAndExportedAsText() {
        model.post("tokens", "{name: '=cmd', role: 'viewer'}");
        assertThat(model.texts("audit?q=API%20TOKEN", "subject")).containsExactly("=cmd");
        assertThat(model.items("audit?author=nobody")).isEmpty();
        assertThat(model.items("audit?to=2001-01-01")).isEmpty();
        assertThat(model.items("audit?from=2001-01-01")).hasSameSizeAs(model.items("audit"));
        assertThat(model.send("GET", "audit/export?q=token").text().lines().skip(1))
                .singleElement()
                .asString()
                .contains(",'=cmd,");
    }

    @Test
    void aCompanyThatHasEndedItsLinkIsNotLinkedWithTheNewcomer() {
        TestCompany former = world.company();
        model.link(former);
        former.delete("parties/" + model.code());
        world.settle();
        String twin = model.post("subsidiaries", "{name: 'Twin of %s'}", model.code())
                .get("code")
                .asText();
        assertThat(former.texts("parties", "code")).doesNotContain(twin);
    }
}
