package interco.feature;

import interco.access.Environment;
import interco.answer.Answerer;
import interco.answer.HeldAnswers;
import interco.broker.Protocol;
import interco.db.Database;
import interco.work.Housekeeping;
import interco.work.Workers;
import java.util.List;

/** All the features of one environment, with their workers registered but not started. */
public final class Features implements AutoCloseable {
    public final Core core;
    public final Workers workers;
    public final AccessFeature access;
    public final PartiesFeature links;
    public final RecordsFeature records;
    public final SubscriptionsFeature subscribing;
    public final TopicsFeature publishing;
    public final SourcesFeature sources;
    public final EndpointsFeature endpoints;
    public final SyncsFeature syncing;
    public final DocumentsFeature documents;
    public final MonitorFeature monitor;
    public final ControlFeature control;
    public final AgreementFeature agreement;
    final List<Feature> all;

    public Features(Database database, Environment environment, Settings settings) {
        core = Core.of(database, environment, settings);
        access = new AccessFeature(core);
        links = new PartiesFeature(core);
        FilesFeature files = new FilesFeature(core);
        syncing = new SyncsFeature(core, files);
        records = new RecordsFeature(core, links, syncing);
        subscribing = new SubscriptionsFeature(core, links);
        publishing = new TopicsFeature(core, links, subscribing);
        sources = new SourcesFeature(core);
        endpoints = new EndpointsFeature(core);
        documents = new DocumentsFeature(core, links);
        monitor = new MonitorFeature(core);

        agreement = new AgreementFeature(core, links, publishing);
        SetupFeature setup =
                new SetupFeature(core, links, records, files, publishing, subscribing, syncing, documents, agreement);
        control = new ControlFeature(core, this);
        all = List.of(
                access,
                monitor,
                setup,
                records,
                files,
                links,
                publishing,
                subscribing,
                syncing,
                sources,
                endpoints,
                documents,
                control,
                agreement);

        workers = new Workers(database);
        Housekeeping housekeeping = new Housekeeping(database, settings.retention());
        housekeeping.register(workers);
        for (Feature feature : all) {
            feature.jobs(workers);
            feature.pruning(housekeeping);
        }
        Answerer answerer =
                new Answerer(database, core.companies(), links.answers, publishing.answers, subscribing.answers);
        answerer.add(
                Protocol.READ_HELD_CHANGES,
                new HeldAnswers(database, publishing.answers, subscribing.deadlocks)::answer);
        agreement.answers.register(answerer);
        links.channels.start(answerer);
    }

    @Override
    public void close() {
        // Calls that are under way end first, or the workers would wait for them.
        workers.stop();
        core.client().close();
        links.channels.close();
        workers.close();
    }
}
