package interco.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.CookieManager;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Someone who uses the pages without JavaScript: cookies and forms over plain HTTP. */
public final class Visitor {
    public static final String PASSWORD = "correct horse battery";
    private static final AtomicInteger PEOPLE = new AtomicInteger();

    private final World world;
    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .cookieHandler(new CookieManager())
            .build();
    private String email;
    private String forwardedFor = "192.0.2.99";

    public Visitor(World world) {
        this.world = world;
    }

    /** A new person who has joined a company by invitation. */
    public static Visitor member(TestCompany company, String role) {
        Visitor visitor = new Visitor(company.world());
        visitor.email = "person" + PEOPLE.incrementAndGet() + "@example.com";
        assertThat(visitor.post(
                                invitation(company, role),
                                "name",
                                "Test Person",
                                "email",
                                visitor.email,
                                "password",
                                PASSWORD)
                        .status())
                .isEqualTo(303);
        return visitor;
    }

    /** The path of a new invitation. */
    public static String invitation(TestCompany company, String role) {
        return URI.create(company.post("member-invitations", "{invitee: 'Someone', role: '%s'}", role)
                        .get("link")
                        .asText())
                .getPath();
    }

    public String email() {
        return email;
    }

    /** As if a proxy had passed the next forms on. */
    public Visitor via(String addresses) {
        forwardedFor = addresses;
        return this;
    }

    public Reply get(String path) {
        return away(world.url() + path);
    }

    public Reply away(String url) {
        return TestCompany.send(http, HttpRequest.newBuilder(URI.create(url)).build());
    }

    /** Posts names and values, with the token that this visitor's forms carry. */
    public Reply post(String path, String... fields) {
        Matcher token = Pattern.compile("name=\"csrf\" value=\"(\\w+)\"")
                .matcher(get("/sign-in").text());
        assertThat(token.find()).isTrue();
        return postAsIs(
                path,
                Stream.concat(Stream.of("csrf", token.group(1)), Stream.of(fields))
                        .toArray(String[]::new));
    }

    public Reply postAsIs(String path, String... fields) {
        String body = IntStream.range(0, fields.length / 2)
                .mapToObj(i ->
                        URLEncoder.encode(fields[2 * i], UTF_8) + "=" + URLEncoder.encode(fields[2 * i + 1], UTF_8))
                .collect(joining("&"));
        return TestCompany.send(
                http,
                HttpRequest.newBuilder(URI.create(world.url() + path))
                        .header("Content-Type", "application/x-www-form-urlencoded")
                        .header("X-Forwarded-For", forwardedFor)
                        .POST(HttpRequest.BodyPublishers.ofString(body))
                        .build());
    }

    public Reply signIn(String address, String password) {
        return post("/sign-in", "email", address, "password", password);
    }

    public boolean isSignedIn() {
        return get("/").status() == 200;
    }
}
