package interco.http;

import static org.assertj.core.api.Assertions.assertThat;

import interco.testing.TestCompany;
import interco.testing.Visitor;
import interco.testing.World;
import io.javalin.http.HandlerType;
import java.net.URI;
import java.net.http.HttpRequest;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Walks every route that the server has, so that a new one can't escape its checks. */
class GuardTest {
    @RegisterExtension
    static World world = World.stepped();

    /** All that a stranger may reach. Adding to this list is a decision about security. */
    private static final Set<String> PUBLIC = Set.of(
            "GET /healthz",
            "GET /readyz",
            "GET /sign-on",
            "GET /sign-on/callback",
            "GET /forgot",
            "POST /forgot",
            "GET /api/v1/openapi.json",
            "POST /transfer/{transfer}/{token}/{operation}",
            "POST /hooks/{token}/{source}",
            "OPTIONS /hooks/{token}/{source}",
            "POST /hooks/syncs/{token}/{bell}",
            "GET /static/htmx.js",
            "GET /sign-in",
            "POST /sign-in",
            "GET /setup/{secret}",
            "POST /setup/{secret}",
            "GET /join/{secret}",
            "POST /join/{secret}",
            "GET /reset/{secret}",
            "POST /reset/{secret}");

    /** What a viewer may not read. */
    private static final Pattern SECRETS =
            Pattern.compile(".*/(tokens|audit|people|members|member-invitations|invitations|accounts)");

    private static TestCompany company;

    @BeforeAll
    static void create() {
        company = world.company("ours").table("x", "no").publish("x", "x");
    }

    private static Stream<Route> guarded() {
        return world.portal().routes().stream().filter(route -> !PUBLIC.contains(name(route)));
    }

    private static String name(Route route) {
        return route.method() + " " + route.path();
    }

    private static boolean isApi(Route route) {
        return route.path().matches("/api/v1.*|/metrics");
    }

    private static int status(Route route, String token, Visitor visitor) {
        String path = route.path()
                .replace("{company}", company.code())
                .replaceAll("\\{\\w+}", "x")
                .replaceFirst("/search$", "$0?q=x");
        if (!isApi(route)) {
            return (route.method().equals(HandlerType.GET) ? visitor.get(path) : visitor.post(path)).status();
        }
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(world.url() + path))
                .method(route.method().name(), HttpRequest.BodyPublishers.ofString("{}"));
        return TestCompany.send(
                        TestCompany.HTTP,
                        (token == null ? request : request.header("Authorization", "Bearer " + token)).build())
                .status();
    }

    @Test
    void theServerHasNoRouteButTheDeclaredOnes() {
        assertThat(world.portal().endpoints())
                .containsExactlyInAnyOrderElementsOf(
                        world.portal().routes().stream().map(GuardTest::name).toList())
                .containsAll(PUBLIC);
    }

    @Test
    void aStrangerGetsNowhere() {
        Visitor stranger = new Visitor(world);
        assertThat(guarded()).hasSizeGreaterThan(100).allSatisfy(route -> {
            assertThat(status(route, null, stranger)).as(name(route)).isEqualTo(isApi(route) ? 401 : 303);
            assertThat(route.needs()).as(name(route)).isNotEqualTo(Route.Needs.NOTHING);
        });
    }

    @Test
    void anotherCompanysAdminFindsNothing() {
        TestCompany other = world.company();
        String token = other.withRole("admin").token();
        Visitor admin = Visitor.member(other, "admin");
        String ownToken = company.withRole("admin").token();
        Visitor ownAdmin = Visitor.member(company, "admin");
        assertThat(guarded().filter(route -> route.path().contains("{company}")))
                .allSatisfy(route ->
                        assertThat(status(route, token, admin)).as(name(route)).isEqualTo(404));
        assertThat(guarded().filter(route -> route.needs() == Route.Needs.OPERATOR))
                .hasSize(19)
                .allSatisfy(route -> assertThat(status(route, ownToken, ownAdmin))
                        .as(name(route))
                        .isEqualTo(403));
    }

    @Test
    void aViewerChangesNothingAndSeesNoSecrets() {
        String token = company.withRole("viewer").token();
        Visitor viewer = Visitor.member(company, "viewer");
        assertThat(
                        guarded()
                                .filter(
                                        route -> !name(route)
                                                .matches(
                                                        "POST (/sign-out|/account(/sign-on.*|/details|/region)?|.*/alerts|/c/.*/views.*)")))
                .allSatisfy(route -> {
                    boolean reads = route.method().equals(HandlerType.GET)
                            && !SECRETS.matcher(route.path()).matches()
                            && !route.path().startsWith("/people")
                            && Set.of(Route.Needs.VIEWER, Route.Needs.CALLER).contains(route.needs());
                    assertThat(status(route, token, viewer))
                            .as(name(route))
                            .isIn(reads ? List.of(200, 404) : List.of(403));
                });
    }

    @Test
    void anEditorDoesNoSetUp() {
        String token = company.withRole("editor").token();
        Visitor editor = Visitor.member(company, "editor");
        assertThat(guarded()
                        .filter(route -> route.needs() == Route.Needs.ADMIN
                                || (route.method().equals(HandlerType.PUT)
                                        && !route.path().matches(".*/(closings|views)/.*"))))
                .allSatisfy(route ->
                        assertThat(status(route, token, editor)).as(name(route)).isEqualTo(403));
    }

    @Test
    void noFormWorksWithoutItsToken() {
        Visitor admin = Visitor.member(company, "admin");
        assertThat(world.portal().routes().stream()
                        .filter(route -> route.method().equals(HandlerType.POST)
                                && !route.path().matches("/(api/v1|transfer|hooks)/.*")))
                .allSatisfy(route -> assertThat(admin.postAsIs(
                                        route.path()
                                                .replace("{company}", company.code())
                                                .replaceAll("\\{\\w+}", "x"),
                                        "csrf",
                                        "guess")
                                .status())
                        .as(name(route))
                        .isEqualTo(403));
    }

    @Test
    void anEmptyRequestBreaksNoRoute() {
        TestCompany before = company;
        company = world.company().table("x", "no").publish("x", "x");
        Visitor admin = Visitor.member(company, "admin");
        assertThat(guarded().filter(route -> !route.path().equals("/sign-out")))
                .allSatisfy(route -> assertThat(status(route, World.OPERATOR_TOKEN, admin))
                        .as(name(route))
                        .isLessThan(500));
        company = before;
    }
}
