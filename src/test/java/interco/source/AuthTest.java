package interco.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import interco.delivery.StandardSignature;
import interco.source.format.Auth;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The vectors are those that Standard Webhooks and GitHub publish. */
class AuthTest {
    private static final List<String> SECRETS =
            List.of(StandardSignature.newSecret(), "whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw");
    private static final Instant THEN = Instant.ofEpochSecond(1614265330);
    private static final byte[] BODY = "{\"test\": 2432232314}".getBytes(UTF_8);

    @ParameterizedTest
    @ValueSource(strings = {"webhook-", "svix-"})
    void standardWebhooks(String names) {
        Map<String, String> headers = Map.of(
                names + "id",
                "msg_p5jXN8AQM9LWM0D4loKWxJek",
                names + "timestamp",
                "1614265330",
                names + "signature",
                "v1a,other v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE=");
        assertThat(Auth.STANDARD.doubt(SECRETS, headers, BODY, THEN.plusSeconds(300)))
                .isEmpty();
        assertThat(Auth.STANDARD.id(headers)).isEqualTo("msg_p5jXN8AQM9LWM0D4loKWxJek");
        assertThat(Auth.STANDARD.doubt(SECRETS, headers, BODY, THEN.plusSeconds(301)))
                .isPresent();
        assertThat(Auth.STANDARD.doubt(SECRETS, headers, BODY, THEN.minusSeconds(301)))
                .isPresent();
        assertThat(Auth.STANDARD.doubt(SECRETS, headers, "{\"test\":2432232314}".getBytes(UTF_8), THEN))
                .isPresent();
        assertThat(Auth.STANDARD.doubt(SECRETS.subList(0, 1), headers, BODY, THEN))
                .isPresent();
    }

    @Test
    void bytesThatAreNotUtf8AreSignedAsTheyAre() {
        assertThat(StandardSignature.of(SECRETS.get(1), "id", 1, new byte[] {(byte) 0xE4}))
                .isNotEqualTo(StandardSignature.of(SECRETS.get(1), "id", 1, new byte[] {(byte) 0xF6}));
    }

    @Test
    void gitHubAndShopify() {
        List<String> secret = List.of("It's a Secret to Everybody");
        byte[] body = "Hello, World!".getBytes(UTF_8);
        Map<String, String> headers = Map.of(
                "x-hub-signature-256",
                "sha256=757107ea0eb2509fc211221cce984b8a37570b6d7586c22c46f4379c8b043e17",
                "x-shopify-hmac-sha256",
                "dXEH6g6yUJ/CESIczphLijdXC211hsIsRvQ3nIsEPhc=");
        for (Auth auth : List.of(Auth.GITHUB, Auth.SHOPIFY)) {
            assertThat(auth.doubt(secret, headers, body, THEN)).isEmpty();
            assertThat(auth.doubt(secret, headers, BODY, THEN)).isPresent();
            assertThat(auth.doubt(secret, Map.of(), body, THEN)).isPresent();
        }
    }
}
