package interco.builtin.odata;

import interco.broker.spi.Connection;
import interco.broker.spi.Connector;
import interco.broker.spi.Parameter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Any service of OData version 4. */
public final class ODataConnector implements Connector {
    private static final Pattern HEADER = Pattern.compile("[\\w-]+");
    private static final Pattern SECRET_HEADER = Pattern.compile("(?i)(proxy-)?authorization|cookie|.*api-?key");
    private static final Pattern OWN_HEADER =
            Pattern.compile("(?i)host|content-.*|transfer-encoding|connection|upgrade|expect|te|if-.*");

    @Override
    public String name() {
        return "odata";
    }

    @Override
    public String label() {
        return "OData service";
    }

    @Override
    public String description() {
        return "Dynamics 365 Finance, SAP, Business Central's published pages, or any other service of OData version 4.";
    }

    @Override
    public List<Parameter> parameters() {
        return List.of(
                Parameter.of(
                        "url",
                        "Address",
                        Parameter.Type.URL,
                        "The service's root, where its $metadata is. For Finance it ends in /data, and for Business Central's pages in /ODataV4/Company('its name')."),
                Parameter.choice(
                        "auth.scheme",
                        "Sign-in",
                        "",
                        "bearer",
                        "A fixed token, or none",
                        "oauth2",
                        "OAuth client credentials",
                        "basic",
                        "User and password",
                        "header",
                        "A key in a header"),
                Parameter.of(
                                "auth.tokenUrl",
                                "Token address",
                                Parameter.Type.URL,
                                "In Microsoft Entra, the app registration's OAuth 2.0 token endpoint (v2), under Endpoints.")
                        .onlyIf("auth.scheme=oauth2"),
                Parameter.of(
                                "auth.clientId",
                                "Client id",
                                Parameter.Type.TEXT,
                                "In Microsoft Entra, the Application (client) ID.")
                        .onlyIf("auth.scheme=oauth2"),
                Parameter.of(
                                "auth.scope",
                                "Scope",
                                Parameter.Type.TEXT,
                                "For Microsoft's services, their origin followed by /.default.")
                        .optional(null)
                        .onlyIf("auth.scheme=oauth2"),
                Parameter.of("auth.user", "User", Parameter.Type.TEXT, "").onlyIf("auth.scheme=basic"),
                Parameter.of("auth.name", "Header", Parameter.Type.TEXT, "Such as APIKey.")
                        .onlyIf("auth.scheme=header"),
                Parameter.of(SECRET, "Secret", Parameter.Type.SECRET, "The token, client secret, password or key.")
                        .optional(null),
                Parameter.of(
                        "query",
                        "Parameters",
                        Parameter.Type.PAIRS,
                        "Added to every address. For Finance: cross-company=true and $filter=dataAreaId eq 'usmf'. For SAP: sap-client=100."),
                Parameter.of(
                        "headers",
                        "Headers",
                        Parameter.Type.PAIRS,
                        "Added to every call. Admins can see them, so put no secret here."));
    }

    @Override
    public Map<String, String> objections(Map<String, String> values) {
        Map<String, String> objections = new HashMap<>();
        String secret = values.getOrDefault(SECRET, "");
        if (secret.isEmpty() && !"bearer".equals(values.get("auth.scheme"))) {
            objections.put(SECRET, "This way of signing in needs a secret.");
        } else if (secret.chars().anyMatch(Character::isISOControl)) {
            objections.put(SECRET, "The secret must be one line.");
        }
        if (values.containsKey("auth.name") && !isFree(values.get("auth.name"))) {
            objections.put("auth.name", "That can't be the name of a header.");
        }
        values.keySet().stream()
                .filter(name -> name.startsWith("headers."))
                .map(name -> name.substring("headers.".length()))
                .forEach(name -> {
                    if (SECRET_HEADER.matcher(name).matches()) {
                        objections.put(
                                "headers",
                                "The header %s would keep a secret in plain view. Choose the sign-in with a key in a header."
                                        .formatted(name));
                    } else if (!isFree(name)) {
                        objections.put("headers", "The header %s can't be set.".formatted(name));
                    }
                });
        return objections;
    }

    private static boolean isFree(String header) {
        return HEADER.matcher(header).matches() && !OWN_HEADER.matcher(header).matches();
    }

    @Override
    public Connection open(Context context) {
        return new ODataService(context);
    }
}
