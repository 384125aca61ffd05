package interco.web;

import static interco.testing.TestCompany.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.microsoft.playwright.options.ColorScheme;
import interco.access.Caller;
import interco.base.Json;
import interco.cli.Demo;
import interco.cli.DemoAgreement;
import interco.cli.DemoErps;
import interco.http.Route;
import interco.testing.Chromium;
import interco.testing.Reply;
import interco.testing.Tab;
import interco.testing.TestCompany;
import interco.testing.TestPostgres;
import interco.testing.Visitor;
import interco.testing.World;
import interco.testing.erp.SqlErp;
import io.javalin.http.HandlerType;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Follows the pages' own links, so that a new page is covered as soon as something leads to it. */
class EveryPageTest {
    @RegisterExtension
    static World world = World.stepped();

    /** Downloads, parts of pages, and what only a secret link or an upload leads to. Other tests show those. */
    private static final Pattern ELSEWHERE = Pattern.compile(
            "/(api/v1|static|healthz|readyz|metrics|setup|sign-on).*|/c/[^/]*(/audit|/setup|/history)?/export|.*/(keys|total|download|export/file|(endpoints|connection-points|feeds)/.*/deliveries/.*|(download|codes)/.*|round-trips/ready|suggestions/.*|cell/.*|imports/\\{.*|wizard)");

    private static final Pattern JARGON =
            Pattern.compile("(?i)\\b(cursor|register|serializ\\w+|transfer|loopback|consumed|baseline|payload)\\b");
    private static final Pattern FOR_TECHNICIANS = Pattern.compile("/api|/status|.*/(audit|plugins)");

    private static Optional<String> routeOf(String link) {
        return pages().filter(route -> link.replaceFirst("[?#].*", "").matches(route.replaceAll("\\{\\w+}", "[^/]+")))
                .findFirst();
    }

    private static Stream<String> pages() {
        return world.portal().routes().stream()
                .filter(route -> route.method().equals(HandlerType.GET))
                .map(Route::path)
                .filter(path -> !ELSEWHERE.matcher(path).matches());
    }

    /** Opens up to so many addresses of each route, and returns the routes that it came by. */
    private static Set<String> crawl(List<String> start, int perRoute, BiFunction<String, String, String> open) {
        Map<String, Integer> visits = new HashMap<>();
        Set<String> seen = new HashSet<>();
        Deque<String> links = new ArrayDeque<>(start);
        while (!links.isEmpty()) {
            String link = links.poll();
            routeOf(link)
                    .filter(route -> seen.add(link) && visits.merge(route, 1, Integer::sum) <= perRoute)
                    .ifPresent(route -> Pattern.compile("href=\"(/[^\"#]*)")
                            .matcher(open.apply(route, link))
                            .results()
                            .forEach(found -> links.add(found.group(1).replace("&amp;", "&"))));
        }
        return visits.keySet();
    }

    @Test
    void everyPageOfTheDemoIsAccessibleInLightAndDarkAndFitsAPhone() {
        String login = new Demo(world.features()).prepare();
        try (DemoErps erps = new DemoErps(TestPostgres.otherServer())) {
            erps.connect(world.features());
        }

        world.settle();
        DemoAgreement.setUp(world.features());
        TestCompany contoso = new TestCompany(world, "contoso", World.OPERATOR_TOKEN);
        Visitor.member(contoso, "editor");
        contoso.withRole("viewer");
        contoso.post("agreement/northwind/customers/customer/remind");
        String reset = "/reset/"
                + world.features()
                        .access
                        .accounts
                        .openReset(
                                new Caller.OperatorToken(),
                                contoso.items("members").get(0).get("id").asLong());
        Tab tab = new Tab(world, true)
                .go("/sign-in")
                .fill("E-mail address", Demo.EMAIL)
                .fill("Password", login.replaceFirst(".* ", ""))
                .press("Sign in");
        List<String> start = List.of(
                "/",
                "/c/northwind",
                "/c/northwind/under-way",
                "/c/contoso/proposals",
                "/c/contoso/search?q=1",
                "/c/contoso/tables/cost-centre/tree",
                "/c/contoso/tables/item/sections",
                "/c/contoso/agreement/northwind/customers/customer",
                "/c/contoso/agreement",
                "/c/contoso/closings",
                "/c/contoso/closings/first/northwind/customers/customer",
                "/c/northwind/reminders",
                "/c/northwind/requests",
                "/c/northwind/" + new TestCompany(world, "northwind", World.OPERATOR_TOKEN).pathOf("gl-account", "1100")
                        + "/request",
                "/c/northwind/tables/gl-account/request",
                "/c/contoso/tables/bank-account/duplicates",
                "/c/contoso/" + contoso.pathOf("customer", "10100"),
                "/c/contoso/tables/customer/records",
                "/c/fabrikam/sources",
                "/c/contoso/endpoints",
                "/c/northwind/documents",
                "/c/northwind/flows",
                "/c/northwind/connection-points/warehouse/view",
                "/c/fabrikam/connection-points",
                "/c/fabrikam/syncs",
                "/c/contoso/people",
                "/c/contoso/tokens",
                "/c/northwind/subscriptions/contoso-customers/view",
                "/c/contoso/topics/customers/view",
                "/sign-in",
                "/forgot",
                reset,
                Visitor.invitation(contoso, "viewer"));

        Set<String> visited = crawl(start, 1, (route, link) -> {
            assertThat(tab.page().navigate(world.url() + link).status())
                    .as(link)
                    .isEqualTo(200);
            tab.inspect("page"
                    + route.replace("/c/{company}", "-company")
                            .replaceAll("[^a-z]+", "-")
                            .replaceFirst("-$", ""));
            if (route.endsWith("view") || route.endsWith("held") || route.endsWith("}")) {
                tab.page()
                        .emulateMedia(new com.microsoft.playwright.Page.EmulateMediaOptions()
                                .setColorScheme(ColorScheme.DARK));
                Chromium.checkAccessibility(tab.page(), link + " in the dark");
                tab.page()
                        .emulateMedia(new com.microsoft.playwright.Page.EmulateMediaOptions()
                                .setColorScheme(ColorScheme.LIGHT));
            }
            if (!FOR_TECHNICIANS.matcher(route).matches()) {
                assertThat(tab.page().locator("main").innerText())
                        .as("the words of %s", link)
                        .doesNotContainPattern(JARGON);
            }
            return tab.page().content();
        });
        assertThat(visited).containsExactlyInAnyOrderElementsOf(pages().toList());
        tab.go("/c/nowhere").sees("There is no company").inspect("not-found");
    }

    @Test
    void usersTextStaysTextOnEveryPage() {
        String hostile = Json.write("\"'><x-evil>%s${1}</textarea>");
        TestCompany hub = world.company();
        TestCompany spoke = world.company();
        for (TestCompany company : List.of(hub, spoke)) {
            company.put("", "{name: %s}", hostile);
            company.put(
                    "tables/t",
                    "{name: %1$s, key: ['no'], fields: [{code: 'no', label: %1$s, type: 'text'}, {code: 'kind', type: 'choice', options: [%1$s]}, {code: 'parent', type: 'text', references: 't'}]}",
                    hostile);
            company.upsert("t", "{no: %1$s, kind: %1$s, parent: %1$s}".formatted(hostile));
            company.post("tokens", "{name: %s, role: 'viewer'}", hostile);
            company.post("member-invitations", "{invitee: %s, role: 'viewer'}", hostile);
        }
        hub.put("topics/t", "{name: %s, tables: [{table: 't', filter: {no: \"<>'<x-evil>'\"}}]}", hostile);
        spoke.link(hub).subscribe(hub, "t");
        hub.put("sources/s", "{name: %s, table: 't', fields: [{target: 'no', constant: %1$s}]}", hostile);
        hub.put(
                "connection-points/p",
                "{name: %s, sends: ['Get.X'], receives: ['Get.X', 'Sync.X'], feeds: [{document: 'Sync.X', table: 't', entity: %1$s, fields: [{target: 'no', xpath: 'ID', map: {%1$s: %1$s}}]}], announces: [{document: 'Sync.X', table: 't', fields: [{source: 'no', xpath: 'ID'}]}]}",
                hostile);
        hub.put(
                "flows/f",
                "{name: %s, from: 'p', to: ['p'], documents: ['Get.X'], translate: [{xpath: '//a', table: 't', from: 'no', to: 'kind'}], conditions: [{header: 'messageId', is: \"<>'<x-evil>'\"}]}",
                hostile);
        hub.post(
                "connection-points/p/outbox",
                "{messageId: %s, documentName: 'Get.X', toLogicalId: %1$s, inReplyTo: %1$s, body: %1$s}",
                hostile);
        hub.put("endpoints/e", "{name: %s, url: %1$s, tables: ['t'], paused: true}", hostile);
        SqlErp erp = SqlErp.postgres();
        erp.execute(
                "create table \"<x-evil>\" (no varchar(50) primary key, \"<x-evil>\" varchar(50))",
                "insert into \"<x-evil>\" values ('\"''><x-evil>%s${1}</textarea>', '<x-evil>')");
        hub.put("connectors/c", "%s", ((ObjectNode) json(erp.connector())).put("name", "<x-evil>"));
        hub.put(
                "syncs/s",
                "{name: %s, connector: 'c', entity: '<x-evil>', table: 't', direction: 'both', fields: [{field: 'no', remote: 'no'}, {field: 'parent', remote: '<x-evil>'}]}",
                hostile);
        world.settle();
        hub.put("closings/c", "{name: %s}", hostile);
        hub.post("closings/c/explanations", "{party: '%s', topic: 't', table: 't', text: %s}", spoke.code(), hostile);
        hub.post("agreement/" + spoke.code() + "/t/t/remind");
        Visitor admin = Visitor.member(hub, "admin");
        admin.post(Visitor.invitation(spoke, "admin"));

        Set<String> visited = crawl(
                List.of("/", "/c/" + hub.code() + "/tables/t/records?q=%3Cx-evil%3E&f.no=%27%3Cx-evil%3E%27"),
                3,
                (route, link) -> {
                    Reply page = admin.get(link);
                    assertThat(page.status()).as(link).isEqualTo(200);
                    assertThat(page.text().replaceAll("=\"[^\"]*\"", ""))
                            .as(link)
                            .doesNotContain("<x-evil");
                    return page.text();
                });
        assertThat(visited).hasSizeGreaterThan(30);
    }
}
