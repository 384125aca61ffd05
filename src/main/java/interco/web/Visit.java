package interco.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import interco.access.Account;
import interco.access.Actor;
import interco.access.Caller;
import interco.access.Intent;
import interco.access.Region;
import interco.access.Sessions;
import interco.base.Ids;
import interco.base.Refusal;
import interco.base.Slice;
import interco.data.table.FieldType;
import interco.db.Tx;
import interco.http.Forms;
import interco.http.Parameters;
import interco.limit.Activity;
import interco.limit.Busy;
import io.javalin.http.Context;
import io.javalin.http.Cookie;
import io.javalin.http.HandlerType;
import io.javalin.http.HttpStatus;
import io.javalin.http.SameSite;
import java.net.URLEncoder;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One request for a page. */
public final class Visit {
    public static final int PAGE_SIZE = 50;

    private static final String SECRET_COOKIE = "interco-secret";
    private static final int SECRET_SECONDS = 60;

    private final Site site;
    private final Context ctx;
    private final Cookies cookies;
    private final @Nullable Account account;
    private final Local local;
    private @Nullable Actor actor;
    private @Nullable Form form;
    private @Nullable Map<String, List<String>> posted;

    Visit(Site site, Context ctx, Cookies cookies, Sessions.@Nullable Session session) {
        this.site = site;
        this.ctx = ctx;
        this.cookies = cookies;
        account = session == null ? null : session.account();
        local = new Local(session == null ? Region.UNKNOWN : session.region());
    }

    public Local local() {
        return local;
    }

    public Context ctx() {
        return ctx;
    }

    public String path(String name) {
        return ctx.pathParam(name);
    }

    public Optional<String> query(String name) {
        return Parameters.text(ctx, name);
    }

    /** The part of a list that the address asks for. */
    public Slice.Request slice() {
        return new Slice.Request(query("after").orElse(null), PAGE_SIZE);
    }

    public boolean isSignedIn() {
        return account != null;
    }

    public Account account() {
        return requireNonNull(account);
    }

    public Caller caller() {
        return new Caller.Person(account());
    }

    public Actor actor() {
        return requireNonNull(actor);
    }

    /** The actor with the reason and the date that the form gives for its change. */
    public Actor intending() {
        return actor().with(Intent.of(
                "why",
                form().given("why"),
                form().given("effective") == null ? null : local.read(FieldType.DATETIME, form().get("effective")),
                site.database().now()));
    }

    /** The visitor in each of their companies. */
    public List<Actor> memberships() {
        return account == null ? List.of() : site.companies().of(caller());
    }

    Actor enter(Actor entered) {
        Activity.enter(entered.companyId());
        actor = entered;
        return entered;
    }

    public <T> T read(Function<Tx, T> query) {
        return site.database().in(actor().companyId(), query);
    }

    /** What was posted, or for a GET the query. Fill it, and the page's fields show its values and its errors. */
    public Form form() {
        if (form == null) {
            form = new Form(ctx.method().equals(HandlerType.POST) ? posted() : Parameters.all(ctx));
        }
        return form;
    }

    /** As it came. */
    Map<String, List<String>> posted() {
        if (posted == null) {
            posted = Forms.read(ctx, isSignedIn());
        }
        return posted;
    }

    /** Does what a form asks. If that is refused for something that the visitor can mend, shows the form again with why. */
    public void attempt(Runnable action, Runnable showAgain) {
        try {
            action.run();
        } catch (Refusal | Busy failure) {
            Refusal refusal = failure instanceof Busy busy ? busy.refusal() : (Refusal) failure;
            if (refusal.kind() == Refusal.Kind.FORBIDDEN) {
                throw refusal;
            }
            form().reject(refusal);
            ctx.status(refusal.kind().status());
            try {
                showAgain.run();
            } catch (Refusal gone) {
                // The form's own page is refused too, and that says all there is to say.
                form = null;
                throw gone;
            }
        }
    }

    public void show(String template, Object model) {
        // What htmx fetches to refresh a part of a page must not use up the notice meant for the next page.
        String notice = ctx.header("HX-Request") == null ? cookies.takeNotice() : null;
        Page page = new Page(
                account,
                actor,
                memberships(),
                formToken(),
                notice,
                requireNonNullElse(form, new Form(Map.of())),
                ctx.path(),
                ctx.queryParamMap(),
                site.environment().demo(),
                site.offers(),
                site.database().now(),
                local,
                actor == null ? List.of() : site.database().activities().underWay(actor.companyId()));
        if (actor != null && ctx.method().equals(HandlerType.POST)) {
            // A browser can't fetch a wizard's step again, so for its Back button it must be allowed to keep it.
            ctx.header("Cache-Control", "private, no-cache");
        }
        ctx.contentType("text/html; charset=utf-8")
                .result(site.render(template, page, model).getBytes(UTF_8));
    }

    /** Goes on to a page of the present company, which shows the notice once. */
    public void done(String path, String notice) {
        go("/c/" + actor().company().code() + path, notice);
    }

    public void go(String path, @Nullable String notice) {
        if (notice != null) {
            cookies.setNotice(notice);
        }
        ctx.redirect(path, HttpStatus.SEE_OTHER);
    }

    /** Goes on to a page that shows a new secret once. Reloading that page then makes no second one. */
    public void goWithSecret(String path, String secret) {
        goWithSecret(path, secret, null);
    }

    public void goWithSecret(String path, String secret, @Nullable String notice) {
        String page = path.replaceFirst("\\?.*", "");
        setSecretCookie(page, seal(page, secret) + "." + secret, SECRET_SECONDS);
        go(path, notice);
    }

    /** The secret that this session has just made for this page, if any. */
    public Optional<String> takeSecret() {
        String[] sealed = requireNonNullElse(ctx.cookie(SECRET_COOKIE), "").split("\\.", 2);
        if (sealed.length < 2) {
            return Optional.empty();
        }
        setSecretCookie(ctx.path(), "", 0);
        return Optional.of(sealed[1]).filter(secret -> Ids.sameSecret(seal(ctx.path(), secret), sealed[0]));
    }

    private String seal(String path, String secret) {
        return Ids.hash(String.join(" ", "secret", formToken(), path, secret));
    }

    private void setSecretCookie(String path, String value, int seconds) {
        ctx.cookie(new Cookie(SECRET_COOKIE, value, path, seconds, cookies.secure(), true, null, SameSite.STRICT));
    }

    /** Keeps a text in the visitor's browser while they are at another site. */
    public void remember(String text) {
        cookies.setErrand(text);
    }

    /** Once. */
    public Optional<String> recall() {
        return cookies.takeErrand();
    }

    /** A whole address, for a link that is sent to someone. */
    public String link(String path) {
        return site.publicUrl() + path;
    }

    /** A session always gets a new secret, so that one which someone planted beforehand is worth nothing. */
    public void signIn(Account signingIn) {
        cookies.session().ifPresent(site.sessions()::close);
        cookies.setSession(site.sessions().open(signingIn));
    }

    public void signOut() {
        cookies.session().ifPresent(site.sessions()::close);
        cookies.setSession(Ids.secret());
        ctx.header("Clear-Site-Data", "\"cache\"");
    }

    void sendToSignIn() {
        if (ctx.header("HX-Request") != null) {
            ctx.header("HX-Refresh", "true").status(HttpStatus.UNAUTHORIZED);
        } else if (ctx.method().equals(HandlerType.POST) && !ctx.path().equals("/sign-out")) {
            go("/sign-in?unsaved=true&next=" + URLEncoder.encode(pageOfForm(), UTF_8), null);
        } else {
            String back = ctx.path() + (ctx.queryString() == null ? "" : "?" + ctx.queryString());
            go(
                    ctx.method().equals(HandlerType.GET) && !back.equals("/")
                            ? "/sign-in?next=" + URLEncoder.encode(back, UTF_8)
                            : "/sign-in",
                    null);
        }
    }

    /** The page that a form was posted from, or else the nearest one above the form's target. */
    private String pageOfForm() {
        String from = requireNonNullElse(ctx.header("Referer"), "").replaceFirst("^https?://[^/]*", "");
        if (isPage(from.replaceFirst("\\?.*", ""))) {
            return from;
        }
        String path = ctx.path();
        while (!path.isEmpty() && !isPage(path)) {
            path = path.substring(0, path.lastIndexOf('/'));
        }
        return path.isEmpty() ? "/" : path;
    }

    private boolean isPage(String path) {
        return site.routes().stream()
                .anyMatch(route -> route.method().equals(HandlerType.GET)
                        && path.matches(route.path().replaceAll("\\{\\w+}", "[^/]+")));
    }

    /** Follows from the session's cookie, which a stranger gets too, so that signing in is guarded like any form. */
    String formToken() {
        return Ids.hash("form "
                + cookies.session().orElseGet(() -> {
                    String secret = Ids.secret();
                    cookies.setSession(secret);
                    return secret;
                }));
    }

    void checkFormToken() {
        if (cookies.session().isEmpty()
                || "cross-site".equals(ctx.header("Sec-Fetch-Site"))
                || !Ids.sameSecret(formToken(), form().get("csrf"))) {
            throw new Refusal(
                    Refusal.Kind.FORBIDDEN,
                    "This form is out of date, or came from another site, so nothing was saved. Go back, reload the page and try again.");
        }
    }
}
