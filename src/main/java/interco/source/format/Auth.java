package interco.source.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import interco.base.Faults;
import interco.base.Ids;
import interco.base.Text;
import interco.delivery.StandardSignature;
import interco.secret.Hmac;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a source knows its sender.
 *
 * @param header for an HMAC of the body: the header that holds it
 * @param prefix what stands before it there
 * @param idHeader the header that is the same in a repeat
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Auth(
        @Nullable Scheme scheme,
        @Nullable String header,
        @Nullable Encoding encoding,
        @Nullable String prefix,
        @Nullable String idHeader) {
    public static final Auth STANDARD = new Auth(Scheme.STANDARD_WEBHOOKS, null, null, null, null);
    public static final Auth BEARER = new Auth(Scheme.BEARER, null, null, null, null);
    public static final Auth GITHUB =
            new Auth(Scheme.HMAC, "X-Hub-Signature-256", Encoding.HEX, "sha256=", "X-GitHub-Delivery");
    public static final Auth SHOPIFY =
            new Auth(Scheme.HMAC, "X-Shopify-Hmac-Sha256", Encoding.BASE64, null, "X-Shopify-Webhook-Id");

    private static final Duration TOLERANCE = Duration.ofMinutes(5);
    private static final String HEADER_NAME = "[A-Za-z0-9_-]{1,100}";

    public enum Scheme {
        STANDARD_WEBHOOKS,
        HMAC,
        BEARER
    }

    public enum Encoding {
        HEX,
        BASE64
    }

    void check(Faults faults) {
        if (scheme == null) {
            faults.add("auth.scheme", "A scheme is needed: standard-webhooks, hmac or bearer.");
        } else if (scheme != Scheme.HMAC && (header != null || encoding != null || prefix != null)) {
            faults.add("auth.scheme", "Only the scheme hmac has a header, an encoding and a prefix.");
        } else if (scheme == Scheme.HMAC) {
            if (header == null || !header.matches(HEADER_NAME)) {
                faults.add("auth.header", "Name the header that holds the signature, such as X-Signature.");
            }
            if (encoding == null) {
                faults.add("auth.encoding", "The signature's encoding is needed: hex or base64.");
            }
            if (prefix != null && !prefix.matches("[\\w=:,. -]{0,100}")) {
                faults.add("auth.prefix", "A prefix is a few plain characters, such as sha256=.");
            }
        }
        if (idHeader != null && (!idHeader.matches(HEADER_NAME) || idHeader.equalsIgnoreCase("Authorization"))) {
            faults.add("auth.idHeader", "%s can't be the header of a delivery's id.".formatted(Text.quote(idHeader)));
        }
    }

    public String newSecret() {
        return scheme == Scheme.STANDARD_WEBHOOKS ? StandardSignature.newSecret() : Ids.secret();
    }

    /** What is wrong with a secret for this scheme, if anything is. */
    public Optional<String> objectionTo(String secret) {
        if (secret.length() < 8 || secret.length() > 500 || !Text.isOneLine(secret)) {
            return Optional.of("A secret is one line of 8 to 500 characters.");
        }
        return scheme != Scheme.STANDARD_WEBHOOKS || StandardSignature.isSecret(secret)
                ? Optional.empty()
                : Optional.of("A secret of Standard Webhooks is whsec_ and at least 16 bytes in Base64.");
    }

    private static @Nullable String standard(Map<String, String> headers, String name) {
        return headers.getOrDefault("webhook-" + name, headers.get("svix-" + name));
    }

    /** The id that a repeat has too, if the sender gives one. */
    @Nullable
    public String id(Map<String, String> headers) {
        return idHeader != null ? headers.get(idHeader.toLowerCase(Locale.ROOT)) : standard(headers, "id");
    }

    /** Why a request is not taken to be the sender's, if it isn't. The headers' names are in lower case. */
    public Optional<String> doubt(List<String> secrets, Map<String, String> headers, byte[] body, Instant now) {
        return Optional.ofNullable(
                switch (requireNonNull(scheme)) {
                    case STANDARD_WEBHOOKS -> doubtStandard(secrets, headers, body, now);
                    case HMAC -> {
                        String given = headers.get(requireNonNull(header).toLowerCase(Locale.ROOT));
                        yield given == null
                                ? "The header %s is missing.".formatted(header)
                                : secrets.stream().anyMatch(secret -> isSignature(given, secret, body))
                                        ? null
                                        : "The signature in %s does not match the body and the secret."
                                                .formatted(header);
                    }
                    case BEARER -> {
                        String given = headers.getOrDefault("authorization", "").replaceFirst("(?i)^Bearer +", "");
                        yield secrets.stream().anyMatch(secret -> Ids.sameSecret(secret, given))
                                ? null
                                : "Send the source's secret, as \"Authorization: Bearer SECRET\".";
                    }
                });
    }

    private boolean isSignature(String given, String secret, byte[] body) {
        byte[] mac = Hmac.sha256(secret.getBytes(UTF_8), body);
        String before = requireNonNullElse(prefix, "");
        return encoding == Encoding.HEX
                ? Ids.sameSecret(
                        (before + HexFormat.of().formatHex(mac)).toLowerCase(Locale.ROOT),
                        given.toLowerCase(Locale.ROOT))
                : Ids.sameSecret(before + Base64.getEncoder().encodeToString(mac), given);
    }

    private static @Nullable String doubtStandard(
            List<String> secrets, Map<String, String> headers, byte[] body, Instant now) {
        String id = standard(headers, "id");
        String timestamp = standard(headers, "timestamp");
        String signatures = standard(headers, "signature");
        if (id == null || timestamp == null || signatures == null) {
            return "The headers webhook-id, webhook-timestamp and webhook-signature are needed, or the same with svix-.";
        }
        long seconds = Ids.number(timestamp);
        if (Math.abs(seconds - now.getEpochSecond()) > TOLERANCE.toSeconds()) {
            return "The timestamp is more than %d minutes from this server's time. It must be that of the attempt, in seconds since 1970."
                    .formatted(TOLERANCE.toMinutes());
        }
        return secrets.stream()
                        .filter(StandardSignature::isSecret)
                        .map(secret -> StandardSignature.of(secret, id, seconds, body))
                        .anyMatch(expected ->
                                Stream.of(signatures.split(" ")).anyMatch(given -> Ids.sameSecret(expected, given)))
                ? null
                : "The signature does not match the body and the secret.";
    }
}
