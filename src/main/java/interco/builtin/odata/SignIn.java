package interco.builtin.odata;

import static java.nio.charset.StandardCharsets.UTF_8;

import interco.broker.spi.Connector;
import interco.broker.spi.Http;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Map;

/** The header by which a call proves who makes it. A token is kept until shortly before it expires. */
public final class SignIn {
    private static final String TOKEN = "token";
    private static final Duration MARGIN = Duration.ofMinutes(2);
    private static final int USUAL_SECONDS = 3600;

    /** Entra's code for a client secret that has expired. */
    private static final String EXPIRED = "AADSTS7000222";

    private record Token(String text, Instant expiresAt) {}

    private final Connector.Context context;

    SignIn(Connector.Context context) {
        this.context = context;
    }

    private String value(String name) {
        return context.values().getOrDefault(name, "");
    }

    Map<String, String> headers() throws IOException {
        String secret = value(Connector.SECRET);
        return switch (value("auth.scheme")) {
            case "oauth2" -> Map.of("Authorization", "Bearer " + token());
            case "basic" ->
                Map.of(
                        "Authorization",
                        "Basic "
                                + Base64.getEncoder()
                                        .encodeToString((value("auth.user") + ":" + secret).getBytes(UTF_8)));
            case "header" -> Map.of(value("auth.name"), secret);
            default -> secret.isEmpty() ? Map.of() : Map.of("Authorization", "Bearer " + secret);
        };
    }

    /** Tells whether signing in again could help. */
    boolean forget() {
        return context.memory().remove(TOKEN) != null;
    }

    private String token() throws IOException {
        if (context.memory().get(TOKEN) instanceof Token known
                && known.expiresAt.isAfter(context.now().plus(MARGIN))) {
            return known.text;
        }
        String form = "grant_type=client_credentials&client_id=%s&client_secret=%s"
                        .formatted(Urls.encode(value("auth.clientId")), Urls.encode(value(Connector.SECRET)))
                + (value("auth.scope").isEmpty() ? "" : "&scope=" + Urls.encode(value("auth.scope")));
        Answer answer = context.http()
                .call(
                        new Http.Request(
                                "POST",
                                value("auth.tokenUrl"),
                                Map.of(
                                        "Content-Type",
                                        "application/x-www-form-urlencoded",
                                        "Accept",
                                        "application/json"),
                                form.getBytes(UTF_8)),
                        Answer.MOST_BYTES,
                        ODataClient.PATIENCE,
                        Answer::of);
        String text = answer.body().path("access_token").asText();
        if (!answer.isSuccess() || !text.matches("[!-~]+")) {
            throw new IOException(
                    answer.words().contains(EXPIRED)
                            ? "The client secret has expired. Make a new one in the app's registration, and enter it in the connector."
                            : "Signing in failed, perhaps because the secret is wrong or has expired: "
                                    + answer.words());
        }
        context.memory()
                .put(
                        TOKEN,
                        new Token(
                                text,
                                context.now()
                                        .plusSeconds(
                                                answer.body().path("expires_in").asInt(USUAL_SECONDS))));
        return text;
    }
}
