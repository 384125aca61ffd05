package interco.access;

import static java.util.Objects.requireNonNullElse;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.proc.BadJOSEException;
import com.nimbusds.jose.util.DefaultResourceRetriever;
import com.nimbusds.oauth2.sdk.AuthorizationCode;
import com.nimbusds.oauth2.sdk.AuthorizationCodeGrant;
import com.nimbusds.oauth2.sdk.GeneralException;
import com.nimbusds.oauth2.sdk.ResponseType;
import com.nimbusds.oauth2.sdk.Scope;
import com.nimbusds.oauth2.sdk.TokenRequest;
import com.nimbusds.oauth2.sdk.TokenResponse;
import com.nimbusds.oauth2.sdk.auth.ClientSecretBasic;
import com.nimbusds.oauth2.sdk.auth.Secret;
import com.nimbusds.oauth2.sdk.http.HTTPRequest;
import com.nimbusds.oauth2.sdk.id.ClientID;
import com.nimbusds.oauth2.sdk.id.Issuer;
import com.nimbusds.oauth2.sdk.id.State;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import com.nimbusds.openid.connect.sdk.AuthenticationRequest;
import com.nimbusds.openid.connect.sdk.Nonce;
import com.nimbusds.openid.connect.sdk.OIDCTokenResponse;
import com.nimbusds.openid.connect.sdk.OIDCTokenResponseParser;
import com.nimbusds.openid.connect.sdk.claims.IDTokenClaimsSet;
import com.nimbusds.openid.connect.sdk.op.OIDCProviderMetadata;
import com.nimbusds.openid.connect.sdk.validators.IDTokenValidator;
import interco.base.Ids;
import interco.base.Refusal;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The operator's OpenID Connect provider, asked by the authorization code flow with PKCE. */
public final class Provider {
    private static final Logger LOG = LoggerFactory.getLogger(Provider.class);
    private static final int TIMEOUT_MILLIS = 10_000;

    /** The issuer and the subject are who it is. The name and the address only fill in a new account.
     *
     * @param claimed its {@code sub}, which is the subject unless the provider has a more lasting id
     */
    public record Identity(String issuer, String subject, String claimed, String name, String email) {}

    /** One attempt to sign on. All that guards it follows from a secret that only the visitor's browser has. */
    public record Attempt(String secret, String callback) {
        public String state() {
            return Ids.hash("state " + secret);
        }

        Nonce nonce() {
            return new Nonce(Ids.hash("nonce " + secret));
        }

        CodeVerifier verifier() {
            return new CodeVerifier(Ids.hash("verifier " + secret));
        }

        @Override
        public String toString() {
            return callback;
        }
    }

    private record Discovery(OIDCProviderMetadata metadata, IDTokenValidator validator) {}

    private final String name;
    private final Issuer issuer;
    private final ClientID client;
    private final @Nullable String clientSecret;
    private volatile @Nullable Discovery discovery;

    public Provider(String name, String issuer, String client, @Nullable String clientSecret) {
        this.name = name;
        this.issuer = new Issuer(issuer);
        this.client = new ClientID(client);
        this.clientSecret = clientSecret;
    }

    public String name() {
        return name;
    }

    public String issuer() {
        return issuer.getValue();
    }

    /** At the first sign-on, so that a provider which is away doesn't keep the server from starting. */
    private Discovery discover() throws GeneralException, IOException {
        Discovery known = discovery;
        if (known == null) {
            OIDCProviderMetadata metadata = OIDCProviderMetadata.resolve(issuer, TIMEOUT_MILLIS, TIMEOUT_MILLIS);
            known = new Discovery(
                    metadata,
                    new IDTokenValidator(
                            issuer,
                            client,
                            JWSAlgorithm.RS256,
                            metadata.getJWKSetURI().toURL(),
                            new DefaultResourceRetriever(TIMEOUT_MILLIS, TIMEOUT_MILLIS)));
            discovery = known;
        }
        return known;
    }

    /** Where to send the visitor. */
    public String start(Attempt attempt) {
        try {
            return new AuthenticationRequest.Builder(
                            ResponseType.CODE,
                            new Scope("openid", "profile", "email"),
                            client,
                            URI.create(attempt.callback))
                    .endpointURI(discover().metadata.getAuthorizationEndpointURI())
                    .state(new State(attempt.state()))
                    .nonce(attempt.nonce())
                    .codeChallenge(attempt.verifier(), CodeChallengeMethod.S256)
                    .build()
                    .toURI()
                    .toString();
        } catch (GeneralException | IOException e) {
            throw failure(e);
        }
    }

    /** Trades the code that the visitor has come back with. */
    public Identity finish(Attempt attempt, String code) {
        try {
            URI endpoint = discover().metadata.getTokenEndpointURI();
            AuthorizationCodeGrant grant = new AuthorizationCodeGrant(
                    new AuthorizationCode(code), URI.create(attempt.callback), attempt.verifier());
            HTTPRequest request = (clientSecret == null
                            ? new TokenRequest.Builder(endpoint, client, grant)
                            : new TokenRequest.Builder(
                                    endpoint, new ClientSecretBasic(client, new Secret(clientSecret)), grant))
                    .build()
                    .toHTTPRequest();
            request.setConnectTimeout(TIMEOUT_MILLIS);
            request.setReadTimeout(TIMEOUT_MILLIS);
            TokenResponse reply = OIDCTokenResponseParser.parse(request.send());
            if (!(reply instanceof OIDCTokenResponse granted)
                    || granted.getOIDCTokens().getIDToken() == null) {
                throw new IOException(
                        reply.indicatesSuccess()
                                ? "It sent no ID token."
                                : "It answered "
                                        + reply.toErrorResponse()
                                                .getErrorObject()
                                                .getCode());
            }
            IDTokenClaimsSet claims =
                    discover().validator.validate(granted.getOIDCTokens().getIDToken(), attempt.nonce());
            String email = requireNonNullElse(
                    claims.getStringClaim("email"), Objects.toString(claims.getStringClaim("preferred_username"), ""));
            // Entra ID gives each registration of an application a sub of its own for a person, and all the same oid.
            String tenant = claims.getStringClaim("tid");
            String person = claims.getStringClaim("oid");
            return new Identity(
                    issuer(),
                    tenant != null && person != null
                            ? tenant + "/" + person
                            : claims.getSubject().getValue(),
                    claims.getSubject().getValue(),
                    requireNonNullElse(claims.getStringClaim("name"), email),
                    email);
        } catch (GeneralException | IOException | BadJOSEException | JOSEException e) {
            throw failure(e);
        }
    }

    private Refusal failure(Exception cause) {
        LOG.warn("Signing on through {} failed: {}", issuer, cause.getMessage());
        return new Refusal(
                Refusal.Kind.INVALID,
                "%s could not be reached, or its answer was not valid. Try again; the server's log has the reason."
                        .formatted(name),
                List.of(),
                cause);
    }
}
