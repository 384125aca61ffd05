package interco.builtin.businesscentral;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import interco.broker.spi.Connection;
import interco.broker.spi.Connector;
import interco.broker.spi.Parameter;
import interco.builtin.odata.Answer;
import java.io.IOException;
import java.security.MessageDigest;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** One company in Business Central, through its API v2.0 or a custom API. */
public final class BusinessCentralConnector implements Connector {
    private static final Pattern ID = Pattern.compile("\\(([^()]+)\\)$");

    @Override
    public String name() {
        return "business-central";
    }

    @Override
    public String label() {
        return "Business Central";
    }

    @Override
    public String description() {
        return "One company, online or on premises, through the API v2.0 or custom API pages.";
    }

    @Override
    public List<Parameter> parameters() {
        return List.of(
                Parameter.of(
                        "url",
                        "Address",
                        Parameter.Type.URL,
                        "Online: https://api.businesscentral.dynamics.com/v2.0/TENANT/ENVIRONMENT/api/v2.0, with the tenant and the environment from Help & Support. On premises: https://SERVER:7048/INSTANCE/api/v2.0. A custom API ends in /api/PUBLISHER/GROUP/VERSION."),
                Parameter.choice(
                        "auth.scheme",
                        "Sign-in",
                        "",
                        "oauth2",
                        "A Microsoft Entra app",
                        "basic",
                        "User and web service access key (on premises)"),
                Parameter.of(
                                "auth.tokenUrl",
                                "Token address",
                                Parameter.Type.URL,
                                "In the app registration, under Endpoints: https://login.microsoftonline.com/TENANT/oauth2/v2.0/token.")
                        .onlyIf("auth.scheme=oauth2"),
                Parameter.of(
                                "auth.clientId",
                                "Client id",
                                Parameter.Type.TEXT,
                                "The Application (client) ID. The app needs API.ReadWrite.All, and permission sets on Business Central's page Microsoft Entra Applications.")
                        .onlyIf("auth.scheme=oauth2"),
                Parameter.of("auth.scope", "Scope", Parameter.Type.TEXT, "Only on premises with Entra is it another.")
                        .optional("https://api.businesscentral.dynamics.com/.default")
                        .onlyIf("auth.scheme=oauth2"),
                Parameter.of("auth.user", "User", Parameter.Type.TEXT, "From the user's card.")
                        .onlyIf("auth.scheme=basic"),
                Parameter.of(
                        SECRET,
                        "Secret",
                        Parameter.Type.SECRET,
                        "The client secret's value, from Certificates & secrets; or the web service access key, from the user's card."),
                Parameter.of(
                        "company",
                        "Company",
                        Parameter.Type.OFFERED,
                        "The company in Business Central that this company is."));
    }

    @Override
    public Connection open(Context context) {
        return new BusinessCentral(context);
    }

    @Override
    public Optional<List<String>> notice(byte[] body, String secret) {
        try {
            List<JsonNode> notices = Answer.JSON
                    .readTree(body)
                    .path("value")
                    .valueStream()
                    .filter(notice -> MessageDigest.isEqual(
                            notice.path("clientState").asText().getBytes(UTF_8), secret.getBytes(UTF_8)))
                    .toList();
            return notices.isEmpty()
                    ? Optional.empty()
                    : Optional.of(notices.stream()
                            .filter(notice -> notice.path("changeType").asText().equals("deleted"))
                            .flatMap(notice ->
                                    ID.matcher(notice.path("resource").asText()).results())
                            .map(found -> found.group(1))
                            .toList());
        } catch (IOException e) {
            return Optional.empty();
        }
    }
}
