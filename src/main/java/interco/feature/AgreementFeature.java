package interco.feature;

import interco.agreement.check.CheckAnswers;
import interco.agreement.check.Checks;
import interco.agreement.check.Reminders;
import interco.agreement.closing.Closings;
import interco.api.Api;
import interco.api.agreement.AgreementApi;
import interco.api.agreement.ClosingApi;
import interco.publish.Topics;
import interco.web.Site;
import interco.web.agreement.AgreementPages;
import interco.web.agreement.ClosingPages;
import interco.work.Workers;

/** The matrix of agreement, reminders and closings. */
public final class AgreementFeature implements Feature {
    public final Checks checks;
    public final Closings closings;
    final CheckAnswers answers;
    private final Reminders reminders;
    private final Topics topics;

    AgreementFeature(Core core, PartiesFeature links, TopicsFeature publishing) {
        topics = publishing.topics;
        checks = new Checks(core.database(), core.broker(), links.calls);
        closings = new Closings(core.database(), checks);
        answers = new CheckAnswers(core.database(), core.broker(), core.intake());
        reminders = new Reminders(
                core.database(), core.settings().mailer(), core.settings().publicUrl());
    }

    @Override
    public void jobs(Workers workers) {
        checks.register(workers);
        reminders.register(workers);
    }

    @Override
    public void api(Api api) {
        new AgreementApi(checks, topics, reminders).register(api);
        new ClosingApi(closings).register(api);
    }

    @Override
    public void pages(Site site) {
        new AgreementPages(checks, topics, reminders).register(site);
        new ClosingPages(closings).register(site);
    }
}
