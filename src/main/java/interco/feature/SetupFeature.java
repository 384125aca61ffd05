package interco.feature;

import interco.api.Api;
import interco.api.SetupApi;
import interco.setup.CompanyExport;
import interco.setup.CompanyRemoval;
import interco.setup.SetupFiles;
import interco.setup.Subsidiaries;
import interco.web.Site;
import interco.web.company.SetupPages;

/** A company's set-up as a file, and its export and removal. */
public final class SetupFeature implements Feature {
    private final SetupFiles setupFiles;
    private final Subsidiaries subsidiaries;
    private final CompanyExport export;
    private final CompanyRemoval removal;
    private final Core core;

    SetupFeature(
            Core core,
            PartiesFeature links,
            RecordsFeature records,
            FilesFeature files,
            TopicsFeature publishing,
            SubscriptionsFeature subscribing,
            SyncsFeature syncing,
            DocumentsFeature documents,
            AgreementFeature agreement) {
        this.core = core;
        setupFiles = new SetupFiles(
                core.database(),
                records.tables,
                links.parties,
                publishing.topics,
                subscribing.subscriptions,
                syncing.syncs,
                documents.points,
                documents.flows,
                agreement.checks);
        subsidiaries =
                new Subsidiaries(core.database(), core.companies(), links.parties, publishing.topics, setupFiles);
        export = new CompanyExport(core.database(), files.exports);
        removal = new CompanyRemoval(core.database(), core.writer(), links.parties);
    }

    @Override
    public void api(Api api) {
        new SetupApi(core.companies(), setupFiles, subsidiaries, export, removal).register(api);
    }

    @Override
    public void pages(Site site) {
        new SetupPages(core.companies(), setupFiles, subsidiaries, export, removal).register(site);
    }
}
