package interco.setup;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;

import interco.access.Actor;
import interco.access.Companies;
import interco.access.Company;
import interco.access.Permission;
import interco.base.Codes;
import interco.base.Expected;
import interco.base.Refusal;
import interco.db.Database;
import interco.party.Parties;
import interco.party.Party;
import interco.publish.TopicSpec;
import interco.publish.Topics;
import interco.subscribe.SubscriptionSpec;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** "Add a subsidiary like this one": a new company with another's set-up, and its standing with the publishers in this environment. */
public final class Subsidiaries {
    public record Spec(@Nullable String code, @Nullable String name) {}

    public record Added(String code, String name, List<SetupFiles.Step> steps) {}

    private final Database database;
    private final Companies companies;
    private final Parties parties;
    private final Topics topics;
    private final SetupFiles files;

    public Subsidiaries(Database database, Companies companies, Parties parties, Topics topics, SetupFiles files) {
        this.database = database;
        this.companies = companies;
        this.parties = parties;
        this.topics = topics;
        this.files = files;
    }

    /** For the operator, who alone creates companies. */
    public Added addLike(Actor model, Spec spec) {
        model.require(Permission.SET_UP_COMPANY);
        String code = requireNonNullElseGet(
                spec.code,
                () -> Codes.from(
                        requireNonNullElse(spec.name, ""),
                        '-',
                        taken -> companies.byCode(taken).isPresent()));
        Company company = companies
                .put(model.caller(), code, new Companies.Spec(spec.name), Expected.ABSENT)
                .value();
        Actor added = companies.enter(model.caller(), code);
        SetupFile file = files.export(model);
        Map<String, SubscriptionSpec> subscriptions = new TreeMap<>(SetupFiles.all(file.subscriptions()));
        List<SetupFiles.Step> steps = new ArrayList<>();
        SetupFiles.all(file.parties()).forEach((party, link) -> {
            if (link.company() != null
                    && SetupFiles.all(file.subscriptions()).values().stream()
                            .anyMatch(subscription -> party.equals(subscription.party()))) {
                String problem = null;
                try {
                    parties.put(added, party, link, Expected.ANY);
                    Set<String> filtered =
                            treatAlike(companies.enter(model.caller(), link.company()), model.company(), company);
                    subscriptions.replaceAll((name, one) ->
                            party.equals(one.party()) && filtered.contains(one.topic()) ? one.withPaused(true) : one);
                } catch (Refusal refusal) {
                    problem = refusal.detail();
                }
                steps.add(new SetupFiles.Step("standing with", party, SetupFiles.Action.CREATE, List.of(), problem));
            }
        });
        steps.addAll(files.apply(
                        added,
                        new SetupFile(
                                file.format(),
                                file.parties(),
                                file.tables(),
                                file.topics(),
                                subscriptions,
                                file.connectors(),
                                file.syncs(),
                                file.connectionPoints(),
                                file.flows(),
                                file.views(),
                                file.agreement()),
                        Expected.ANY)
                .changes());
        steps.replaceAll(step -> step.problem() == null
                        && step.kind().equals("subscription")
                        && !Objects.equals(
                                subscriptions.get(step.code()),
                                SetupFiles.all(file.subscriptions()).get(step.code()))
                ? new SetupFiles.Step(
                        step.kind(),
                        step.code(),
                        step.action(),
                        step.differences(),
                        "It starts paused, since it would get the records of %s. Check its filter in the publisher's topic, and then resume it."
                                .formatted(model.company().name()))
                : step);
        return new Added(company.code(), company.name(), steps);
    }

    /** The publisher puts the newcomer into the model's groups, and names it wherever a topic names the model. Returns the topics that filter by party. */
    private Set<String> treatAlike(Actor publisher, Company model, Company newcomer) {
        Party known = database.in(publisher.companyId(), tx -> Party.byPeer(tx, model.token()))
                .filter(Party::linked)
                .orElseThrow(() -> Refusal.conflict("%s is not linked with %s."
                        .formatted(publisher.company().name(), model.name())));
        String code = database.in(publisher.companyId(), tx -> Party.byPeer(tx, newcomer.token()))
                .orElseThrow()
                .code();
        parties.put(publisher, code, known.spec(), Expected.ANY);
        Set<String> filtered = new HashSet<>();
        SetupFiles.all(files.export(publisher).topics()).forEach((topic, spec) -> {
            if (requireNonNull(spec.tables()).stream().anyMatch(part -> part.partyFilters() != null)) {
                filtered.add(topic);
            }
            TopicSpec widened = alsoFor(spec, known.code(), code);
            if (!widened.equals(spec)) {
                topics.put(publisher, topic, widened, Expected.sameAs(spec));
            }
        });
        return filtered;
    }

    private static TopicSpec alsoFor(TopicSpec spec, String model, String newcomer) {
        List<String> named = requireNonNull(spec.subscribers()).named();
        return new TopicSpec(
                spec.name(),
                spec.serialization(),
                spec.paused(),
                spec.brake(),
                named == null || !named.contains(model)
                        ? spec.subscribers()
                        : new TopicSpec.Subscribers(Stream.concat(named.stream(), Stream.of(newcomer))
                                .toList()),
                requireNonNull(spec.tables()).stream()
                        .map(part -> {
                            if (part.partyFilters() == null
                                    || !part.partyFilters().containsKey(model)) {
                                return part;
                            }
                            Map<String, Map<String, String>> filters = new TreeMap<>(part.partyFilters());
                            filters.put(newcomer, requireNonNull(filters.get(model)));
                            return new TopicSpec.Part(
                                    part.table(),
                                    part.fields(),
                                    part.filter(),
                                    filters,
                                    part.localEdits(),
                                    part.maintainers(),
                                    part.except());
                        })
                        .toList());
    }
}
