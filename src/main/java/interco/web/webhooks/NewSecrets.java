package interco.web.webhooks;

import static java.nio.charset.StandardCharsets.UTF_8;

import interco.base.Json;
import interco.web.Visit;
import java.util.Base64;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a page shows once. It travels there encoded, since a sender's own secret may have characters that a cookie can't. */
public record NewSecrets(@Nullable String secret, @Nullable String token) {
    static NewSecrets secret(String secret) {
        return new NewSecrets(secret, null);
    }

    public static NewSecrets of(Map<String, String> issued) {
        return new NewSecrets(issued.get("secret"), issued.get("token"));
    }

    public void showAt(Visit visit, String path) {
        visit.goWithSecret(
                "/c/" + visit.actor().company().code() + path,
                Base64.getUrlEncoder()
                        .withoutPadding()
                        .encodeToString(Json.write(this).getBytes(UTF_8)));
    }

    public static NewSecrets take(Visit visit) {
        return visit.takeSecret()
                .map(encoded -> Json.read(new String(Base64.getUrlDecoder().decode(encoded), UTF_8), NewSecrets.class))
                .orElse(new NewSecrets(null, null));
    }
}
