package interco.cli;

import com.fasterxml.jackson.databind.JsonNode;
import interco.api.AccountApi;
import interco.api.Api;
import interco.api.AuditApi;
import interco.api.CompanyApi;
import interco.api.DocumentApi;
import interco.api.EndpointApi;
import interco.api.FileApi;
import interco.api.FlowApi;
import interco.api.HistoryApi;
import interco.api.HookRoutes;
import interco.api.OpenApi;
import interco.api.PartyApi;
import interco.api.PluginApi;
import interco.api.PointApi;
import interco.api.RecordApi;
import interco.api.SetupApi;
import interco.api.SourceApi;
import interco.api.SubscriptionApi;
import interco.api.TableApi;
import interco.api.TopicApi;
import interco.api.WatchApi;
import interco.http.Proxies;
import interco.http.Route;
import interco.http.Server;
import interco.http.TransferRoute;
import interco.web.Page;
import interco.web.Site;
import interco.web.account.AccountPages;
import interco.web.account.JoinPages;
import interco.web.account.SignInPages;
import interco.web.account.SignOnPages;
import interco.web.company.AdminPages;
import interco.web.company.AuditPages;
import interco.web.company.DashboardPages;
import interco.web.company.PluginPages;
import interco.web.company.ReferencePage;
import interco.web.company.SetupPages;
import interco.web.company.WatchPages;
import interco.web.documents.ComposePages;
import interco.web.documents.DocumentPages;
import interco.web.documents.FlowPages;
import interco.web.documents.PointPages;
import interco.web.files.ColumnPages;
import interco.web.files.ExportPages;
import interco.web.files.ReviewPages;
import interco.web.files.UploadPages;
import interco.web.parties.LinkPages;
import interco.web.parties.PartyPages;
import interco.web.held.HeldPages;
import interco.web.subscriptions.SubscriptionPages;
import interco.web.subscriptions.SubscriptionWizard;
import interco.web.tables.HistoryPages;
import interco.web.tables.RecordFormPages;
import interco.web.tables.RecordListPage;
import interco.web.tables.RecordPages;
import interco.web.tables.TablePages;
import interco.web.topics.TopicEditor;
import interco.web.topics.TopicPages;
import interco.web.webhooks.EndpointPages;
import interco.web.webhooks.SourceEditor;
import interco.web.webhooks.SourcePages;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Puts the API and the pages in front of an environment's operations. */
public final class Wiring implements AutoCloseable {
    private final List<Route> routes = new ArrayList<>();
    private final Server server;
    private final Supplier<Optional<String>> publicUrl;
    private String host = "";

    public Wiring(Operations o, Proxies proxies, @Nullable String metricsToken) {
        publicUrl = o.publicUrl;
        JsonNode description = OpenApi.document();
        Api api = new Api(o.database, o.tokens, o.companies, description);
        OpenApi.register(api, description);
        new CompanyApi(o.companies, o.members, o.tokens, o.letters, this::url).register(api);
        new WatchApi(o.database, o::vitals, o.pusher, metricsToken).register(api);
        new AuditApi().register(api);
        new SetupApi(o.companies, o.setupFiles, o.subsidiaries, o.companyExport, o.companyRemoval).register(api);
        new TableApi(o.tables, o.templates).register(api);
        new RecordApi(o.edits, o.reconsidering, o.whereabouts).register(api);
        new AccountApi(o.accounts, o.accountUpkeep).register(api);
        new HistoryApi(o.reconsidering).register(api);
        new FileApi(o.importer, o.stagedImports, o.exports).register(api);
        new PartyApi(o.parties, o.invitations, o.upkeep).register(api);
        new PluginApi(o.pluginSettings).register(api);
        new TopicApi(o.topics, o.rollout, o.broker).register(api);
        new SubscriptionApi(o.subscriptions, o.trials, o.reviews, o.broker).register(api);
        new SourceApi(o.sources, o.reviews, this::url).register(api);
        new EndpointApi(o.endpoints, o.pushTargets).register(api);

        new PointApi(o.points, o.mailboxes, o.pushTargets).register(api);
        new FlowApi(o.flows).register(api);
        new DocumentApi(o.documents).register(api);

        Site site = new Site(
                o.database,
                o.environment,
                o.sessions,
                o.companies,
                this::url,
                new Page.Offers(o.letters.canBeSent(), o.provider == null ? null : o.provider.name()));
        new SignInPages(o.accounts, o.sessions, o.letters).register(site);
        new SignOnPages(o.provider, o.identities, o.sessions, o.members).register(site);
        new WatchPages(o.alerts, o::vitals).register(site);
        new SetupPages(o.companies, o.setupFiles, o.subsidiaries, o.companyExport, o.companyRemoval).register(site);
        AuditPages.register(site);
        new JoinPages(o.members).register(site);
        new AccountPages(
                        o.accountUpkeep,
                        o.accounts,
                        o.sessions,
                        account -> o.provider != null && o.identities.isConnected(account, o.provider))
                .register(site);
        new DashboardPages(o.database, o.companies).register(site);
        new AdminPages(o.members, o.tokens, o.letters).register(site);
        new ReferencePage(description).register(site);
        new TablePages(o.tables, o.templates).register(site);
        RecordListPage.register(site);
        new RecordPages(o.edits, o.reconsidering, o.whereabouts).register(site);
        new RecordFormPages(o.edits).register(site);
        new HistoryPages(o.reconsidering).register(site);
        new PluginPages(o.pluginSettings).register(site);
        new PartyPages(o.parties, o.upkeep, o.calls, o.broker).register(site);
        new LinkPages(o.parties, o.invitations, o.pluginSettings, o.publicUrl).register(site);
        new TopicPages(o.topics, o.rollout, o.broker).register(site);
        new TopicEditor(o.topics, o.broker).register(site);
        new SubscriptionPages(o.subscriptions, o.trials, o.broker).register(site);
        new HeldPages(o.reviews, "subscriptions", SubscriptionPages::holder).register(site);
        new HeldPages(o.reviews, "sources", SourcePages::holder).register(site);
        new SubscriptionWizard(o.subscriptions, o.trials, o.parties, o.calls, o.broker).register(site);
        new UploadPages(o.stagedImports).register(site);
        new ColumnPages(o.stagedImports).register(site);
        new ReviewPages(o.stagedImports).register(site);
        new ExportPages(o.exports).register(site);
        new SourcePages(o.sources).register(site);
        new SourceEditor(o.sources).register(site);
        new EndpointPages(o.endpoints, o.pushTargets).register(site);

        new PointPages(o.points, o.pushTargets).register(site);
        new FlowPages(o.flows).register(site);
        new ComposePages(o.mailboxes).register(site);
        new DocumentPages(o.documents, o.flows, o.mailboxes).register(site);

        routes.add(TransferRoute.of(o.companies, o.channels));
        routes.addAll(HookRoutes.of(o.reception));
        routes.addAll(api.routes());
        routes.addAll(site.routes());
        server = new Server(routes, proxies, o.database::trouble, (ctx, refusal) -> {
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
