package interco.feature;

import com.fasterxml.jackson.databind.JsonNode;
import interco.api.Api;
import interco.api.OpenApi;
import interco.http.Proxies;
import interco.http.Route;
import interco.http.Server;
import interco.web.Site;
import interco.web.company.ReferencePage;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Serves the API and the pages of every feature. */
public final class Portal implements AutoCloseable {
    private final List<Route> routes = new ArrayList<>();
    private final Server server;
    private final Supplier<Optional<String>> publicUrl;
    private String host = "";

    public Portal(Features features, Proxies proxies) {
        Core core = features.core;
        publicUrl = core.settings().publicUrl();
        JsonNode description = OpenApi.document();
        Api api = new Api(core.database(), features.access.tokens, core.companies(), description, this::url);
        Site site = new Site(
                core.database(),
                core.environment(),
                features.access.sessions,
                core.companies(),
                this::url,
                features.access.waysIn());
        OpenApi.register(api, description);
        new ReferencePage(description).register(site);
        for (Feature feature : features.all) {
            feature.api(api);
            feature.pages(site);
        }
        routes.addAll(api.routes());
        routes.addAll(site.routes());
        server = new Server(routes, proxies, core.database().activities(), core.database()::trouble, (ctx, refusal) -> {
            if (ctx.path().matches("/(api/v1|transfer/|hooks/).*|/metrics|/readyz")) {
                Api.refuse(ctx, refusal);
            } else {
                site.refuse(ctx, refusal);
            }
        });
    }

    public void start(String listenHost, int port) {
        host = listenHost;
        server.start(host, port);
    }

    /** The address that people use. */
    public String url() {
        return publicUrl.get().orElseGet(this::listeningUrl);
    }

    public String listeningUrl() {
        return "http://"
                + (host.equals("0.0.0.0") || host.equals("::")
                        ? "localhost"
                        : host.contains(":") ? "[" + host + "]" : host)
                + ":" + server.port();
    }

    public List<Route> routes() {
        return List.copyOf(routes);
    }

    public List<String> endpoints() {
        return server.endpoints();
    }

    @Override
    public void close() {
        server.close();
    }
}
