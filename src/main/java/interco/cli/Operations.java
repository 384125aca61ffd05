package interco.cli;

import interco.access.AccountChanges;
import interco.access.Accounts;
import interco.access.Companies;
import interco.access.Environment;
import interco.access.Identities;
import interco.access.AccountMails;
import interco.access.Members;
import interco.access.Provider;
import interco.access.Sessions;
import interco.access.Tokens;
import interco.answer.Answerer;
import interco.broker.Broker;
import interco.broker.Channels;
import interco.broker.PluginSettings;
import interco.data.write.Edits;
import interco.data.write.Tables;
import interco.data.write.Templates;
import interco.data.write.Writer;
import interco.db.Database;
import interco.db.Tx;
import interco.delivery.PushTargets;
import interco.delivery.Pusher;
import interco.document.Courier;
import interco.document.Documents;
import interco.document.Flows;
import interco.document.Mailboxes;
import interco.document.Point;
import interco.document.Points;
import interco.files.ImportWorker;
import interco.files.Importer;
import interco.files.StagedImports;
import interco.files.export.Exports;
import interco.intake.apply.Intake;
import interco.intake.apply.Reverts;
import interco.intake.apply.Retries;
import interco.intake.apply.HeldDecisions;
import interco.monitor.Alerts;
import interco.monitor.Vitals;
import interco.net.Guard;
import interco.net.GuardedClient;
import interco.net.Mailer;
import interco.party.Calls;
import interco.party.Credentials;
import interco.party.Invitations;
import interco.party.LinkAnswers;
import interco.party.Parties;
import interco.party.Party;
import interco.party.LinkMaintenance;
import interco.publish.Notifier;
import interco.publish.PublisherAnswers;
import interco.publish.Publisher;
import interco.publish.Topic;
import interco.publish.Topics;
import interco.publish.Whereabouts;
import interco.secret.Vault;
import interco.setup.CompanyExport;
import interco.setup.CompanyRemoval;
import interco.setup.Eraser;
import interco.setup.SetupFiles;
import interco.setup.Subsidiaries;
import interco.subscribe.Fetcher;
import interco.subscribe.Processor;
import interco.subscribe.SubscriberAnswers;
import interco.subscribe.Reporter;
import interco.subscribe.Rollout;
import interco.subscribe.Subscription;
import interco.subscribe.Subscriptions;
import interco.subscribe.Previews;
import interco.endpoint.Endpoints;
import interco.source.PostProcessor;
import interco.source.Reception;
import interco.source.Sources;
import interco.work.Housekeeping;
import interco.work.Workers;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Everything that an environment can do, wired together, with its workers registered but not started. */
public final class Operations implements AutoCloseable {
    public final Database database;
    public final Environment environment;
    public final Workers workers;
    public final Broker broker;
    public final Vault vault;
    public final GuardedClient client;
    public final Channels channels;
    public final Calls calls;
    public final LinkMaintenance upkeep;
    public final PluginSettings pluginSettings;
    public final Supplier<Optional<String>> publicUrl;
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
    public final HeldDecisions reviews;
    public final Reverts reconsidering;
    public final AccountChanges accountUpkeep;
    public final Subscriptions subscriptions;
    public final Previews trials;
    public final Rollout rollout;
    public final Importer importer;
    public final StagedImports stagedImports;
    public final Exports exports;
    public final Sources sources;
    public final Reception reception;
    public final PushTargets pushTargets;
    public final Endpoints endpoints;
    public final Points points;
    public final Flows flows;
    public final Mailboxes mailboxes;
    public final Documents documents;
    public final Courier courier;
    public final Pusher pusher;
    public final AccountMails letters;
    public final Identities identities;
    public final @Nullable Provider provider;
    public final Alerts alerts;
    public final SetupFiles setupFiles;
    public final Subsidiaries subsidiaries;
    public final CompanyExport companyExport;
    public final CompanyRemoval companyRemoval;

    /** What the operator decides. */
    public record Settings(
            @Nullable String adminToken,
            ClassLoader plugins,
            Vault vault,
            Guard guard,
            Supplier<Optional<String>> publicUrl,
            Housekeeping.Retention retention,
            @Nullable Mailer mailer,
            @Nullable Provider provider) {}

    public Operations(Database database, Environment environment, Settings settings) {
        this.database = database;
        this.environment = environment;
        workers = new Workers(database);
        broker = new Broker(settings.plugins, settings.vault);
        vault = settings.vault;
        publicUrl = settings.publicUrl;
        client = new GuardedClient(settings.guard);
        companies = new Companies(database);
        accounts = new Accounts(database, companies);
        sessions = new Sessions(database);
        members = new Members(database);
        tokens = new Tokens(database, settings.adminToken);
        writer = new Writer(database);
        tables = new Tables(writer);
        templates = new Templates(writer);
        edits = new Edits(writer);
        channels = new Channels(broker.transfers(), new Channels.Surroundings(database, vault, client, publicUrl));
        pluginSettings = new PluginSettings(database, vault, broker, channels, Operations::usersOf);
        Credentials credentials = new Credentials(vault);
        calls = new Calls(database, channels, credentials);
        upkeep = new LinkMaintenance(database, channels, calls, credentials);
        invitations = new Invitations(database, environment, broker, channels);
        parties = new Parties(
                database,
                environment,
                companies,
                channels,
                calls,
                credentials,
                (tx, party) -> Stream.concat(Subscription.using(tx, party).stream(), Point.using(tx, party).stream())
                        .toList());

        Publisher publisher = new Publisher(database, broker);
        Notifier notifier = new Notifier(database, calls);
        topics = new Topics(database, broker, notifier);
        whereabouts = new Whereabouts(database, broker, calls);

        Intake intake = new Intake(Topic::publishes);
        Retries retries = new Retries(database, writer, intake);
        reviews = new HeldDecisions(writer, intake);
        reconsidering = new Reverts(writer, intake);
        accountUpkeep = new AccountChanges(database, accounts);
        subscriptions = new Subscriptions(database, writer, broker, calls, intake);
        trials = new Previews(database, broker, calls, intake, subscriptions);

        rollout = new Rollout(database, companies, parties, subscriptions);

        importer = new Importer(database, writer);
        stagedImports = new StagedImports(database, importer);
        exports = new Exports(database, writer);

        sources = new Sources(writer, vault, intake);
        reception = new Reception(database, companies, vault);
        pusher = new Pusher(database, vault, client);
        pushTargets = new PushTargets(database, vault, settings.guard, pusher);
        endpoints = new Endpoints(database, pushTargets);

        points = new Points(database, companies, pushTargets);
        flows = new Flows(database);
        mailboxes = new Mailboxes(database);
        documents = new Documents(database);
        courier = new Courier(database, calls);

        letters = new AccountMails(settings.mailer, publicUrl, accounts, sessions);
        identities = new Identities(database, accounts);
        provider = settings.provider;
        alerts = new Alerts(database, settings.mailer, publicUrl);
        setupFiles = new SetupFiles(database, tables, parties, topics, subscriptions, points, flows);
        subsidiaries = new Subsidiaries(database, companies, parties, topics, setupFiles);
        companyExport = new CompanyExport(database, exports);
        companyRemoval = new CompanyRemoval(database, writer, parties);

        alerts.register(workers);
        Pruning.register(workers, database, writer, settings.retention);
        courier.register(workers);
        new Eraser(database, broker).register(workers);
        Mailboxes.register(workers, pusher);
        Endpoints.register(workers, pusher);
        new PostProcessor(writer, intake).register(workers);
        new ImportWorker(database, importer).register(workers);
        publisher.register(workers);
        notifier.register(workers);
        retries.register(workers);
        upkeep.register(workers);
        new Fetcher(database, calls).register(workers);
        new Processor(database, writer, broker, intake).register(workers);
        new Reporter(database, calls).register(workers);
        channels.start(new Answerer(
                database,
                companies,
                new LinkAnswers(database, channels, credentials),
                new PublisherAnswers(database, broker, publisher),
                new SubscriberAnswers(broker)));
    }

    private static List<String> usersOf(Tx tx, String plugin) {
        return Stream.of(
                        Party.reachedBy(tx, plugin).stream(),
                        Topic.all(tx).stream()
                                .filter(topic -> topic.serialization().equals(plugin))
                                .map(Topic::name),
                        Subscription.all(tx).stream()
                                .filter(one -> plugin.equals(one.spec().serialization())
                                        || plugin.equals(one.spec().processing()))
                                .map(one -> one.shape().name()))
                .flatMap(names -> names)
                .toList();
    }

    public Vitals vitals() {
        return Vitals.of(database, companies, broker);
    }

    @Override
    public void close() {
        // Calls that are under way end first, or the workers would wait for them.
        workers.stop();
        client.close();
        channels.close();
        workers.close();
    }
}
