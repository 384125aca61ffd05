package interco.feature;

import interco.api.Api;
import interco.api.PartyApi;
import interco.api.PluginApi;
import interco.broker.Channels;
import interco.broker.PluginSettings;
import interco.db.Tx;
import interco.document.Point;
import interco.http.TransferRoute;
import interco.party.Calls;
import interco.party.Credentials;
import interco.party.Invitations;
import interco.party.LinkAnswers;
import interco.party.LinkMaintenance;
import interco.party.Parties;
import interco.party.Party;
import interco.publish.Topic;
import interco.subscribe.Subscription;
import interco.web.Site;
import interco.web.company.PluginPages;
import interco.web.parties.LinkPages;
import interco.web.parties.PartyPages;
import interco.work.Workers;
import java.util.List;
import java.util.stream.Stream;

/** Links with other companies, and the plug-ins that carry them. */
public final class PartiesFeature implements Feature {
    final Channels channels;
    public final Calls calls;
    public final Invitations invitations;
    public final Parties parties;
    final LinkAnswers answers;
    private final LinkMaintenance maintenance;
    private final PluginSettings plugins;
    private final Core core;

    PartiesFeature(Core core) {
        this.core = core;
        Credentials credentials = new Credentials(core.settings().vault());
        channels = new Channels(
                core.broker().transfers(),
                new Channels.Surroundings(
                        core.database(),
                        core.settings().vault(),
                        core.client(),
                        core.settings().publicUrl()));
        calls = new Calls(core.database(), channels, credentials);
        invitations = new Invitations(core.database(), core.environment(), core.broker(), channels);
        parties = new Parties(
                core.database(),
                core.environment(),
                core.companies(),
                channels,
                calls,
                credentials,
                PartiesFeature::usersOf);
        answers = new LinkAnswers(core.database(), channels, credentials);
        maintenance = new LinkMaintenance(core.database(), channels, calls, credentials);
        plugins = new PluginSettings(
                core.database(), core.settings().vault(), core.broker(), channels, PartiesFeature::usersOfPlugin);
    }

    @Override
    public void jobs(Workers workers) {
        maintenance.register(workers);
    }

    @Override
    public void api(Api api) {
        new PartyApi(parties, invitations, maintenance).register(api);
        new PluginApi(plugins).register(api);
        api.addOwn(TransferRoute.of(core.companies(), channels));
    }

    @Override
    public void pages(Site site) {
        new PartyPages(parties, maintenance, calls, core.broker()).register(site);
        new LinkPages(parties, invitations, plugins, core.settings().publicUrl()).register(site);
        new PluginPages(plugins).register(site);
    }

    private static List<String> usersOf(Tx tx, Party party) {
        return Stream.concat(Subscription.using(tx, party).stream(), Point.using(tx, party).stream())
                .toList();
    }

    private static List<String> usersOfPlugin(Tx tx, String plugin) {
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
}
