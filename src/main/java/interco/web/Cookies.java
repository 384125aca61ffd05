package interco.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import interco.access.Environment;
import io.javalin.http.Context;
import io.javalin.http.Cookie;
import io.javalin.http.SameSite;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Base64;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The visitor's cookies. Their names carry the environment's, since browsers share cookies between ports. */
record Cookies(Context ctx, Environment environment, boolean secure) {
    private static final int UNTIL_CLOSED = -1;
    private static final int NOTICE_SECONDS = 60;
    private static final int ERRAND_SECONDS = 600;
    private static final int LONGEST_NOTICE = 400;

    Optional<String> session() {
        return Optional.ofNullable(ctx.cookie(name("session"))).filter(value -> value.matches("\\p{XDigit}{48}"));
    }

    void setSession(String secret) {
        set("session", secret, UNTIL_CLOSED);
    }

    /** The pages' script sets it. */
    @Nullable
    String timeZone() {
        return ctx.cookie("interco-zone");
    }

    void setNotice(String notice) {
        set(
                "notice",
                URLEncoder.encode(notice.substring(0, Math.min(notice.length(), LONGEST_NOTICE)), UTF_8),
                NOTICE_SECONDS);
    }

    @Nullable
    String takeNotice() {
        String notice = ctx.cookie(name("notice"));
        if (notice == null || notice.isEmpty()) {
            return null;
        }
        set("notice", "", 0);
        return URLDecoder.decode(notice.replaceAll("%(?!\\p{XDigit}{2})", ""), UTF_8);
    }

    /** For a visit to the identity provider, and the way back. */
    void setErrand(String text) {
        set("errand", Base64.getUrlEncoder().withoutPadding().encodeToString(text.getBytes(UTF_8)), ERRAND_SECONDS);
    }

    Optional<String> takeErrand() {
        set("errand", "", 0);
        try {
            return Optional.ofNullable(ctx.cookie(name("errand")))
                    .map(text -> new String(Base64.getUrlDecoder().decode(text), UTF_8));
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    private String name(String purpose) {
        return (secure ? "__Host-" : "") + "interco-"
                + environment.id().toString().substring(0, 8) + "-" + purpose;
    }

    private void set(String purpose, String value, int seconds) {
        ctx.cookie(new Cookie(name(purpose), value, "/", seconds, secure, true, null, SameSite.LAX));
    }
}
