package interco.feature;

import interco.access.Companies;
import interco.access.Environment;
import interco.broker.Broker;
import interco.data.write.Writer;
import interco.db.Database;
import interco.delivery.PushTargets;
import interco.delivery.Pusher;
import interco.intake.apply.HeldDecisions;
import interco.intake.apply.Intake;
import interco.intake.apply.Waking;
import interco.net.GuardedClient;
import interco.publish.Topic;

/** What several features build on. */
public record Core(
        Database database,
        Environment environment,
        Settings settings,
        Companies companies,
        Writer writer,
        Broker broker,
        GuardedClient client,
        Intake intake,
        Pusher pusher) {
    static Core of(Database database, Environment environment, Settings settings) {
        GuardedClient client =
                new GuardedClient(settings.guard().shielding(database.url().servers()), settings.proxy());
        return new Core(
                database,
                environment,
                settings,
                new Companies(database),
                new Writer(database, new Waking()),
                new Broker(settings.plugins(), settings.vault()),
                client,
                new Intake(Topic::publishes),
                new Pusher(database, settings.vault(), client));
    }

    HeldDecisions heldDecisions() {
        return new HeldDecisions(writer, intake);
    }

    PushTargets pushTargets() {
        return new PushTargets(database, settings.vault(), client.guard(), pusher);
    }
}
