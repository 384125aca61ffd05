package interco.cli;

import interco.access.Accounts;
import interco.access.Companies;
import interco.access.Environment;
import interco.access.Members;
import interco.access.Sessions;
import interco.access.Tokens;
import interco.answer.Answerer;
import interco.broker.Broker;
import interco.data.Edits;
import interco.data.Tables;
import interco.data.Templates;
import interco.data.Writer;
import interco.db.Database;
import interco.files.ImportWorker;
import interco.files.Importer;
import interco.files.StagedImports;
import interco.files.export.Exports;
import interco.intake.Intake;
import interco.intake.Reviews;
import interco.party.Invitations;
import interco.party.Parties;
import interco.publish.Notifier;
import interco.publish.Offerings;
import interco.publish.Publisher;
import interco.publish.Topic;
import interco.publish.Topics;
import interco.publish.Whereabouts;
import interco.subscribe.Fetcher;
import interco.subscribe.Processor;
import interco.subscribe.Replies;
import interco.subscribe.Reporter;
import interco.subscribe.Rollout;
import interco.subscribe.Subscription;
import interco.subscribe.Subscriptions;
import interco.subscribe.Trials;
import interco.work.Workers;
import org.jspecify.annotations.Nullable;

/** Everything that an environment can do, wired together, with its workers registered but not started. */
public final class Operations implements AutoCloseable {
    public final Database database;
    public final Environment environment;
    public final Workers workers;
    public final Broker broker;
    public final Companies companies;
    public final Accounts accounts;
    public final Sessions sessions;
    public final Members members;
    public final Tokens tokens;
    public final Writer writer;
    public final Tables tables;
    public final Templates templates;
    public final Edits edits;
    public final Invitations invitations;
    public final Parties parties;
    public final Topics topics;
    public final Whereabouts whereabouts;
    public final Reviews reviews;
    public final Subscriptions subscriptions;
    public final Trials trials;
    public final Rollout rollout;
    public final Importer importer;
    public final StagedImports stagedImports;
    public final Exports exports;

    public Operations(Database database, Environment environment, @Nullable String adminToken, ClassLoader plugins) {
        this.database = database;
        this.environment = environment;
        workers = new Workers(database);
        broker = new Broker(plugins);
        companies = new Companies(database);
        accounts = new Accounts(database, companies);
        sessions = new Sessions(database);
        members = new Members(database);
        tokens = new Tokens(database, adminToken);
        writer = new Writer(database);
        tables = new Tables(writer);
        templates = new Templates(writer);
        edits = new Edits(writer);
        invitations = new Invitations(database, environment, broker);
        parties = new Parties(database, environment, companies, broker, Subscription::using);

        Publisher publisher = new Publisher(database, broker);
        Notifier notifier = new Notifier(database, broker);
        topics = new Topics(database, broker, notifier);
        whereabouts = new Whereabouts(database, broker);

        Intake intake = new Intake(database, writer, Topic::publishes);
        reviews = new Reviews(writer, intake);
        subscriptions = new Subscriptions(database, writer, broker, intake);
        trials = new Trials(database, writer, broker, intake, subscriptions);

        rollout = new Rollout(database, companies, parties, subscriptions);

        importer = new Importer(database, writer);
        stagedImports = new StagedImports(database, importer);
        exports = new Exports(database, writer);

        new ImportWorker(database, importer).register(workers);
        publisher.register(workers);
        notifier.register(workers);
        intake.register(workers);
        new Fetcher(database, broker).register(workers);
        new Processor(database, writer, broker, intake).register(workers);
        new Reporter(database, broker).register(workers);
        broker.start(
                new Answerer(
                        database,
                        companies,
                        invitations,
                        new Offerings(database, broker, publisher),
                        new Replies(broker))::answer);
    }

    @Override
    public void close() {
        workers.close();
        broker.close();
    }
}
