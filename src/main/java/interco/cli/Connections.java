package interco.cli;

import static java.util.Objects.requireNonNullElse;

import interco.access.Provider;
import interco.base.StartFailure;
import interco.net.Mailer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags for the operator's own systems: the mail server and the identity provider. */
final class Connections {
    @Option(
            names = "--smtp-url",
            paramLabel = "URL",
            defaultValue = "${env:INTERCO_SMTP_URL}",
            description =
                    "The mail server, for alerts, invitations and password resets: smtp://user:password@host:587.")
    private @Nullable String smtpUrl;

    @Option(
            names = "--mail-from",
            paramLabel = "ADDRESS",
            defaultValue = "${env:INTERCO_MAIL_FROM}",
            description = "The sender of those mails.")
    private @Nullable String mailFrom;

    @Option(
            names = "--oidc-issuer",
            paramLabel = "URL",
            defaultValue = "${env:INTERCO_OIDC_ISSUER}",
            description = "The OpenID Connect provider for single sign-on.")
    private @Nullable String issuer;

    @Option(
            names = "--oidc-client-id",
            paramLabel = "ID",
            defaultValue = "${env:INTERCO_OIDC_CLIENT_ID}",
            description = "Interco's client id there.")
    private @Nullable String client;

    @Option(
            names = "--oidc-client-secret",
            paramLabel = "SECRET",
            defaultValue = "${env:INTERCO_OIDC_CLIENT_SECRET}",
            description = "Its secret, unless it is a public client.")
    private @Nullable String clientSecret;

    @Option(
            names = "--oidc-name",
            paramLabel = "NAME",
            defaultValue = "${env:INTERCO_OIDC_NAME:-single sign-on}",
            description = "What the sign-in page calls the provider (${DEFAULT-VALUE}).")
    private String name = "";

    @Nullable
    Mailer mailer(@Nullable String publicUrl) {
        if (smtpUrl != null && publicUrl == null) {
            throw new StartFailure("--smtp-url needs --public-url, for the links in its mails.");
        }
        return smtpUrl == null ? null : new Mailer(smtpUrl, requireNonNullElse(mailFrom, ""));
    }

    @Nullable
    Provider provider() {
        if (issuer == null && client == null) {
            return null;
        }
        if (issuer == null || client == null || client.isBlank()) {
            throw new StartFailure("Single sign-on needs both --oidc-issuer and --oidc-client-id.");
        }
        if (!issuer.matches("(https://[\\w.-]+|http://(localhost|127\\.0\\.0\\.1))(:\\d+)?(/[\\w./~%-]*)?")) {
            throw new StartFailure("--oidc-issuer must look like https://login.example.com/realms/group.");
        }
        return new Provider(name, issuer, client, clientSecret == null || clientSecret.isBlank() ? null : clientSecret);
    }
}
