package interco.web;

import static java.util.Objects.requireNonNull;

import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import interco.access.Companies;
import interco.access.Environment;
import interco.access.Permission;
import interco.access.Region;
import interco.access.Sessions;
import interco.base.Refusal;
import interco.data.proposal.Deferred;
import interco.db.Database;
import interco.http.Route;
import interco.http.Server;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Registers pages behind their checks of session, role and form token, and renders them. */
public final class Site {
    public interface Handler {
        void handle(Visit visit) throws IOException;
    }

    private static final String HTMX = "/META-INF/resources/webjars/htmx.org/2.0.10/dist/htmx.min.js";

    private final Database database;
    private final Environment environment;
    private final Sessions sessions;
    private final Companies companies;
    private final Supplier<String> publicUrl;
    private final Page.Offers offers;
    private final Repeats repeats;
    private final TemplateEngine templates = TemplateEngine.createPrecompiled(ContentType.Html);
    private final List<Route> routes = new ArrayList<>();

    public Site(
            Database database,
            Environment environment,
            Sessions sessions,
            Companies companies,
            Supplier<String> publicUrl,
            Page.Offers offers) {
        this.offers = offers;
        repeats = new Repeats(database::now);
        this.database = database;
        this.environment = environment;
        this.sessions = sessions;
        this.companies = companies;
        this.publicUrl = publicUrl;
        routes.add(new Route(
                HandlerType.GET,
                "/static/htmx.js",
                Route.Needs.NOTHING,
                ctx -> ctx.contentType("text/javascript")
                        .header("Cache-Control", Server.STATIC_CACHING)
                        .result(requireNonNull(Site.class.getResourceAsStream(HTMX)))));
    }

    public List<Route> routes() {
        return List.copyOf(routes);
    }

    /** A page below a company's address that any member may read. */
    public void get(String path, Handler handler) {
        needing(Permission.READ).get(path, handler);
    }

    public Pages needing(Permission permission) {
        return new Pages(permission);
    }

    /** Pages and forms below a company's address. A visitor without the permission sees neither a form nor its errors. */
    public final class Pages {
        private final Permission permission;

        private Pages(Permission permission) {
            this.permission = permission;
        }

        public void get(String path, Handler handler) {
            add(HandlerType.GET, "/c/{company}" + path, Route.Needs.of(permission), permission, handler);
        }

        public void post(String path, Handler handler) {
            add(HandlerType.POST, "/c/{company}" + path, Route.Needs.of(permission), permission, handler);
        }
    }

    /** A page for strangers, for whoever is signed in, or for the operator. */
    public void add(HandlerType method, String path, Route.Needs needs, Handler handler) {
        add(method, path, needs, null, handler);
    }

    private void add(
            HandlerType method, String path, Route.Needs needs, @Nullable Permission permission, Handler handler) {
        routes.add(new Route(method, path, needs, ctx -> {
            Visit visit = visit(ctx);
            if (needs != Route.Needs.NOTHING && !visit.isSignedIn()) {
                visit.sendToSignIn();
                return;
            }
            admit(visit, needs, permission);
            if (method.equals(HandlerType.POST) && visit.form().has(Repeats.FIELD)) {
                // Joining changes the session, maybe before the second click. Such a form has a password or a link to
                // tell it by.
                repeats.once(
                        ctx,
                        needs == Route.Needs.NOTHING ? "" : visit.formToken(),
                        first -> serve(first, handler),
                        visit);
            } else {
                serve(visit, handler);
            }
        }));
    }

    private void admit(Visit visit, Route.Needs needs, @Nullable Permission permission) {
        Context ctx = visit.ctx();
        switch (needs) {
            case NOTHING, CALLER -> {}
            case OPERATOR -> {
                Optional.ofNullable(ctx.pathParamMap().get("company"))
                        .ifPresent(code -> visit.enter(companies.enter(visit.caller(), code)));
                if (!visit.account().operator()) {
                    throw new Refusal(Refusal.Kind.FORBIDDEN, "This is for the environment's operator.");
                }
            }
            case VIEWER, EDITOR, ADMIN ->
                visit.enter(companies.enter(visit.caller(), ctx.pathParam("company")))
                        .require(requireNonNull(permission));
        }
    }

    private static void serve(Visit visit, Handler handler) throws IOException {
        if (visit.ctx().method().equals(HandlerType.POST)) {
            visit.checkFormToken();
        }
        try {
            handler.handle(visit);
        } catch (Deferred deferred) {
            visit.done(
                    "/%ss/%s".formatted(deferred.kind(), deferred.id()),
                    deferred.kind().equals("request")
                            ? "What you maintain is on its way to the record's owner, and comes back from there."
                            : "Nothing has changed yet: this waits as a proposal.");
        }
    }

    private Visit visit(Context ctx) {
        Visit known = ctx.attribute(Visit.class.getName());
        if (known != null) {
            return known;
        }
        Cookies cookies = new Cookies(ctx, environment, publicUrl.get().startsWith("https:"));
        Visit visit = new Visit(
                this,
                ctx,
                cookies,
                cookies.session()
                        .flatMap(sessions::find)
                        .map(session -> sessions.complete(
                                session, Region.ofBrowser(ctx.header("Accept-Language"), cookies.timeZone())))
                        .orElse(null));
        ctx.attribute(Visit.class.getName(), visit);
        return visit;
    }

    /** Shows a refusal that no form has taken. Without the database it can't know the visitor, and shows a bare page. */
    public void refuse(Context ctx, Refusal refusal) {
        boolean bare = refusal.kind() == Refusal.Kind.TOO_FAST
                || refusal.kind() == Refusal.Kind.UNAVAILABLE
                || refusal.kind() == Refusal.Kind.BROKEN;
        ctx.status(refusal.kind().status());
        (bare
                        ? new Visit(
                                this,
                                ctx,
                                new Cookies(ctx, environment, publicUrl.get().startsWith("https:")),
                                null)
                        : visit(ctx))
                .show("refusal.jte", refusal);
    }

    String render(String template, Page page, Object model) {
        StringOutput output = new StringOutput();
        templates.render(template, Map.of("page", page, "model", model), output);
        return output.toString();
    }

    Database database() {
        return database;
    }

    Environment environment() {
        return environment;
    }

    Page.Offers offers() {
        return offers;
    }

    Sessions sessions() {
        return sessions;
    }

    Companies companies() {
        return companies;
    }

    String publicUrl() {
        return publicUrl.get();
    }
}
