package interco.delivery;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.EmptyWebhookSecretException;
import com.standardwebhooks.exceptions.WebhookSigningException;
import interco.base.Ids;
import interco.base.Text;
import interco.secret.Hmac;
import java.util.Base64;
import java.util.HexFormat;

/** The symmetric signature of Standard Webhooks. */
public final class StandardSignature {
    private static final String PREFIX = "whsec_";

    private StandardSignature() {}

    public static String newSecret() {
        return PREFIX + Base64.getEncoder().encodeToString(HexFormat.of().parseHex(Ids.secret()));
    }

    public static boolean isSecret(String secret) {
        return key(secret).length >= 16;
    }

    private static byte[] key(String secret) {
        try {
            return Base64.getDecoder().decode(secret.replaceFirst("^" + PREFIX, ""));
        } catch (IllegalArgumentException e) {
            return new byte[0];
        }
    }

    public static String of(String secret, String id, long timestamp, byte[] body) {
        String text = Text.fromUtf8(body).orElse(null);
        // The library signs text, and a body that is not UTF-8 would not survive being made one.
        if (text == null) {
            return "v1,"
                    + Base64.getEncoder()
                            .encodeToString(
                                    Hmac.sha256(key(secret), (id + "." + timestamp + ".").getBytes(UTF_8), body));
        }
        try {
            return new Webhook(key(secret)).sign(id, timestamp, text);
        } catch (EmptyWebhookSecretException | WebhookSigningException e) {
            throw new IllegalStateException(e);
        }
    }
}
