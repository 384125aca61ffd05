package interco.web.webhooks;

import static java.nio.charset.StandardCharsets.UTF_8;

import interco.web.Visit;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** Carries a secret to the page that shows it once. It is encoded, since a sender's own may have characters that a cookie can't. */
final class NewSecret {
    private NewSecret() {}

    static void show(Visit visit, String path, String secret) {
        visit.goWithSecret(
                "/c/" + visit.actor().company().code() + path,
                Base64.getUrlEncoder().withoutPadding().encodeToString(secret.getBytes(UTF_8)));
    }

    static @Nullable String take(Visit visit) {
        return visit.takeSecret()
                .map(encoded -> new String(Base64.getUrlDecoder().decode(encoded), UTF_8))
                .orElse(null);
    }
}
