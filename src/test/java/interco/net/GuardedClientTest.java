package interco.net;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import interco.broker.spi.Http;
import interco.testing.Outsider;
import interco.testing.SelfSigned;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Addresses other than loopback are only judged here, never called. */
class GuardedClientTest {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private static Guard resolvingTo(String literals, String... allowed) {
        return new Guard(
                Stream.of(allowed)
                        .map(range -> Opening.parse(range).orElseThrow())
                        .toList(),
                host -> {
                    List<InetAddress> addresses = new ArrayList<>();
                    for (String literal : literals.split(" ", -1)) {
                        addresses.add(InetAddress.getByName(literal));
                    }
                    return addresses.toArray(InetAddress[]::new);
                });
    }

    private static GuardedClient onLoopback() {
        return new GuardedClient(resolvingTo("127.0.0.1", "127.0.0.0/8"), null);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "127.0.0.1",
                "0.0.0.0",
                "10.1.2.3",
                "172.31.0.1",
                "192.168.1.1",
                "169.254.10.10",
                "100.64.0.1",
                "224.0.0.1",
                "::1",
                "::",
                "fe80::1",
                "fd00::1",
                "::ffff:10.0.0.1",
                "64:ff9b::a00:1",
                "2002:a00:1::",
                "203.0.113.9 10.0.0.1"
            })
    void aNameThatResolvesToAnInnerAddressIsRefused(String literals) {
        assertThat(resolvingTo(literals).objection("https://erp.example/in"))
                .hasValueSatisfying(reason -> assertThat(reason).contains("--allow-network"));
    }

    @Test
    void aPublicAddressNeedsTlsAndAnAllowedRangeDoesNot() {
        assertThat(resolvingTo("203.0.113.9 2001:db8::1").objection("https://erp.example"))
                .isEmpty();
        assertThat(resolvingTo("203.0.113.9").objection("http://erp.example"))
                .hasValueSatisfying(reason -> assertThat(reason).contains("TLS"));
        assertThat(resolvingTo("10.1.2.3", "10.1.0.0/16").objection("http://erp.example"))
                .isEmpty();
        assertThat(resolvingTo("10.2.0.1", "10.1.0.0/16").objection("https://erp.example"))
                .isPresent();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "erp.example",
                "file:///x",
                "https://user:password@erp.example",
                "https://erp.example:99999",
                "https://erp example"
            })
    void onlyAPlainWebAddressWillDo(String url) {
        assertThat(resolvingTo("203.0.113.9").objection(url)).isPresent();
    }

    @ParameterizedTest
    @ValueSource(strings = {"10.0.0.0", "10.0.0.0/33", "example.com/8", "300.0.0.0/8", "abc/8"})
    void aRangeIsALiteralAndALength(String text) {
        assertThat(Range.parse(text)).isEmpty();
    }

    @Test
    void theGuardJudgesEachConnectionWhetherByNameOrByLiteral() {
        try (Outsider outsider = new Outsider();
                GuardedClient client = new GuardedClient(resolvingTo("127.0.0.1"), null)) {
            for (String url :
                    List.of(outsider.url(), outsider.url().replace("http://127.0.0.1", "https://erp.example"))) {
                assertThatThrownBy(() -> client.post(url, Map.of(), new byte[0], 10, PATIENCE))
                        .hasMessageContaining("--allow-network");
            }
            assertThat(outsider.take()).isEmpty();
        }
    }

    /** Only a new client is sure to say so: one that has a connection from before may find that broken instead. */
    @Test
    void aServerThatHasStoppedIsNamedAsTheCause() {
        String url;
        try (Outsider outsider = new Outsider()) {
            url = outsider.url();
        }
        try (GuardedClient client = onLoopback()) {
            assertThatThrownBy(() -> client.post(url, Map.of(), new byte[0], 10, PATIENCE))
                    .hasMessage("Nothing takes connections at its address.");
        }
    }

    @Test
    void aReplyThatNeverEndsIsCutByItsSizeOrByTheDeadline() throws IOException {
        try (Outsider outsider = new Outsider();
                GuardedClient client = onLoopback()) {
            outsider.does((request, exchange) -> {
                exchange.sendResponseHeaders(200, 0);
                for (int i = 0; i < 1200; i++) {
                    exchange.getResponseBody().write('x');
                    exchange.getResponseBody().flush();
                    LockSupport.parkNanos(Duration.ofMillis(50).toNanos());
                }
            });
            assertThat(client.post(outsider.url(), Map.of(), new byte[0], 3, PATIENCE)
                            .body())
                    .hasSize(3);
            assertThatThrownBy(() -> client.post(outsider.url(), Map.of(), new byte[0], 10_000, Duration.ofSeconds(1)))
                    .hasMessage("No answer came within 1 second.");
        }
    }

    @Test
    void aCertificateMustBeTrustedAndForTheName() throws Throwable {
        HttpsServer server = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setHttpsConfigurator(new HttpsConfigurator(SelfSigned.context()));
        server.start();
        String url = "https://localhost:" + server.getAddress().getPort() + "/";
        try (GuardedClient wary = onLoopback()) {
            assertThatThrownBy(() -> wary.post(url, Map.of(), new byte[0], 10, PATIENCE))
                    .hasMessageContaining("certificate");
            SelfSigned.whileTrusted(() -> {
                try (GuardedClient client = onLoopback()) {
                    assertThat(client.post(url, Map.of(), new byte[0], 10, PATIENCE)
                                    .status())
                            .isEqualTo(404);
                    assertThatThrownBy(() -> client.post(
                                    url.replace("localhost", "erp.example"), Map.of(), new byte[0], 10, PATIENCE))
                            .hasMessageContaining("certificate");
                }
            });
        } finally {
            server.stop(0);
        }
    }

    @Test
    void aReplyPastItsLimitFails() {
        try (Outsider server = new Outsider().does(Outsider.reply(200, new byte[3 * 1024 * 1024]));
                GuardedClient client = onLoopback()) {
            assertThatThrownBy(() -> client.call(
                            new Http.Request("GET", server.url(), Map.of(), null),
                            2 * 1024 * 1024,
                            PATIENCE,
                            response -> response.body().readAllBytes()))
                    .hasMessageContaining("larger than the 2 MB");
        }
    }

    @Test
    void aProxyCarriesOnlyWhatTheGuardAllowsAndIsPassedByForItsExceptions() throws IOException {
        try (Outsider proxy = new Outsider();
                Outsider server = new Outsider()) {
            proxy.does((request, exchange) -> (request.header("Proxy-Authorization") == null
                            ? Outsider.reply(407, "", "Proxy-Authenticate", "Basic realm=out")
                            : Outsider.reply(200, exchange.getRequestURI().toString()))
                    .answer(request, exchange));
            String address = proxy.url().replace("//", "//user:p%40ss@");
            Guard open = resolvingTo("127.0.0.1", "127.0.0.0/8");
            try (GuardedClient through = new GuardedClient(open, OutgoingProxy.parse(address, List.of()));
                    GuardedClient closed =
                            new GuardedClient(resolvingTo("127.0.0.1"), OutgoingProxy.parse(address, List.of()));
                    GuardedClient direct = new GuardedClient(
                            open,
                            OutgoingProxy.parse(
                                    address, List.of(Range.parse("127.0.0.0/8").orElseThrow())))) {
                assertThat(through.post(server.url() + "/in", Map.of(), new byte[1], 100, PATIENCE)
                                .body())
                        .asString(UTF_8)
                        .isEqualTo(server.url() + "/in");
                assertThat(proxy.take())
                        .last()
                        .extracting(request -> request.header("Proxy-Authorization"))
                        .isEqualTo("Basic dXNlcjpwQHNz");
                assertThatThrownBy(() -> closed.post(server.url(), Map.of(), new byte[1], 100, PATIENCE))
                        .hasMessageContaining("--allow-network");
                assertThat(direct.post(server.url(), Map.of(), new byte[1], 100, PATIENCE)
                                .status())
                        .isEqualTo(204);
                assertThat(proxy.take()).isEmpty();
            }
        }
    }
}
