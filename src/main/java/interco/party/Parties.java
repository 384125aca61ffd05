package interco.party;

import static java.util.stream.Collectors.joining;

import interco.access.Actor;
import interco.access.Audit;
import interco.access.Companies;
import interco.access.Company;
import interco.access.Environment;
import interco.access.Permission;
import interco.base.Expected;
import interco.base.Faults;
import interco.base.Ids;
import interco.base.Refusal;
import interco.base.Saved;
import interco.base.Text;
import interco.broker.Broker;
import interco.broker.CallFailure;
import interco.broker.Channels;
import interco.broker.Protocol;
import interco.db.Database;
import interco.db.Tx;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Links a company with others, and ends those links. */
public final class Parties {
    private static final Logger LOG = LoggerFactory.getLogger(Parties.class);

    private final Database database;
    private final Environment environment;
    private final Companies companies;
    private final Channels channels;
    private final Calls calls;
    private final Credentials credentials;
    private final BiFunction<Tx, Party, List<String>> users;

    /** {@code users} names what keeps a party from being removed. */
    public Parties(
            Database database,
            Environment environment,
            Companies companies,
            Channels channels,
            Calls calls,
            Credentials credentials,
            BiFunction<Tx, Party, List<String>> users) {
        this.database = database;
        this.environment = environment;
        this.companies = companies;
        this.channels = channels;
        this.calls = calls;
        this.credentials = credentials;
        this.users = users;
    }

    public Saved<Party> put(Actor actor, String code, Party.Spec spec, Expected expected) {
        actor.require(Permission.LINK_PARTIES);
        Faults faults = new Faults();
        faults.code("code", code);
        List<String> groups = Party.checkGroups(faults, spec.groups());
        Optional<Party> known = database.in(actor.companyId(), tx -> Party.find(tx, code));
        if (spec.company() != null ? spec.invitation() != null : (spec.invitation() == null && known.isEmpty())) {
            faults.add(
                    "invitation",
                    "A new party needs either an invitation, or a company of this environment that you administer.");
        }
        faults.refuseIfAny();
        expected.check(known.map(Party::spec).orElse(null));
        Optional<Link> link = spec.company() != null
                ? Optional.of(linkDirectly(actor, code, spec.company()))
                : Optional.ofNullable(spec.invitation()).map(text -> accept(actor, code, text));
        return database.in(actor.companyId(), tx -> {
            tx.lockSetup();
            Optional<Party> before = Party.find(tx, code);
            expected.check(before.map(Party::spec).orElse(null));
            if (link.isPresent() && Party.link(tx, credentials, code, link.get().name, link.get().route)) {
                Audit.record(tx, actor.caller(), "Linked a party", link.get().name);
            }
            Party party = Party.get(tx, code);
            party.arrange(tx, groups, Boolean.TRUE.equals(spec.visible()));
            Party after = Party.get(tx, code);
            Audit.change(tx, actor.caller(), "party", party.name(), party.spec(), after.spec());
            return new Saved<>(after, before.isEmpty());
        });
    }

    /** Links with a company that the caller also administers. */
    public Party link(Actor actor, String companyCode) {
        actor.require(Permission.LINK_PARTIES);
        return putByPeer(
                actor, companies.byCode(companyCode).map(Company::token).orElse(""), companyCode, companyCode, null);
    }

    public Party accept(Actor actor, String invitation) {
        actor.require(Permission.LINK_PARTIES);
        Protocol.Introduction inviter = inspect(actor, invitation).who();
        return putByPeer(actor, inviter.token(), inviter.code(), null, invitation);
    }

    /** A party that was linked before keeps its code and its groups; a new one gets a code like the one proposed. */
    private Party putByPeer(
            Actor actor, String peer, String proposed, @Nullable String company, @Nullable String invitation) {
        Optional<Party> known = database.in(actor.companyId(), tx -> Party.byPeer(tx, peer));
        String code = known.map(Party::code)
                .orElseGet(() -> database.in(actor.companyId(), tx -> Party.freeCode(tx, proposed)));
        return put(
                        actor,
                        code,
                        new Party.Spec(
                                company,
                                invitation,
                                known.map(Party::groups).orElse(null),
                                known.map(Party::visible).orElse(null)),
                        Expected.ANY)
                .value();
    }

    private record Link(String name, Channels.Route route) {}

    /** Who an invitation says it is from, how it is reached, and the party as which this company has known it before. */
    public record Inviter(
            Protocol.Introduction who,
            String transfer,
            String address,
            @Nullable Party known) {}

    /** The other side is linked first. Its secret follows from the pair, so a repeat after a crash completes the link. */
    private Link linkDirectly(Actor actor, String code, String otherCode) {
        Actor other = companies.of(actor.caller()).stream()
                .filter(membership ->
                        membership.company().code().equals(otherCode) && membership.can(Permission.LINK_PARTIES))
                .findFirst()
                .orElseThrow(() -> Refusal.invalid(
                        "company",
                        "You administer no company %s here. Ask its admin for an invitation."
                                .formatted(Text.quote(otherCode))));
        Company ours = actor.company();
        Company theirs = other.company();
        if (ours.id() == theirs.id()) {
            throw Refusal.invalid("company", "A company can't be its own party.");
        }
        String ourHalf = database.in(ours.id(), tx -> {
            Party.checkFree(tx, code, theirs.token());
            return Companies.derive(tx, theirs.token());
        });
        return database.in(theirs.id(), tx -> {
            String secret = Ids.hash(Stream.of(ourHalf, Companies.derive(tx, ours.token()))
                    .sorted()
                    .collect(joining()));
            String ourCode = Party.byPeer(tx, ours.token()).map(Party::code).orElse(ours.code());
            if (Party.link(tx, credentials, ourCode, ours.name(), loopback(ours.token(), secret))) {
                Audit.record(tx, actor.caller(), "Linked a party", ours.name());
            }
            return new Link(theirs.name(), loopback(theirs.token(), secret));
        });
    }

    private static Channels.Route loopback(String peer, String secret) {
        return new Channels.Route(Broker.LOOPBACK, Broker.LOOPBACK, peer, secret);
    }

    public Inviter inspect(Actor actor, String invitation) {
        actor.require(Permission.LINK_PARTIES);
        Ticket ticket = Ticket.parse(invitation);
        Channels.Route route = route(actor, ticket);
        Protocol.Introduction who = present(actor, ticket, route, Protocol.LinkAction.INSPECT);
        Party known = database.in(actor.companyId(), tx -> Party.byPeer(tx, route.peer()))
                .orElse(null);
        // Anyone can write a party's token into an invitation, so one never takes the place of a link that works.
        if (known != null && known.linked() && !known.secretHash().equals(Ids.hash(route.link()))) {
            throw Refusal.invalid(
                    "invitation",
                    "This invitation says that it is from %s, which is linked already. Unlink that party first if you mean to link anew."
                            .formatted(known.name()));
        }
        return new Inviter(who, route.transfer(), route.address(), known);
    }

    private Link accept(Actor actor, String code, String invitation) {
        Ticket ticket = Ticket.parse(invitation);
        Channels.Route route = route(actor, ticket);
        inspect(actor, invitation);
        // What could refuse the link here goes first, so that it doesn't use up the invitation.
        database.run(actor.companyId(), tx -> {
            Party.checkFree(tx, code, route.peer());
            credentials.seal(tx, route.transfer(), route.link());
        });
        return new Link(
                present(actor, ticket, route, Protocol.LinkAction.ACCEPT).name(), route);
    }

    private Protocol.Introduction present(
            Actor actor, Ticket ticket, Channels.Route route, Protocol.LinkAction action) {
        try {
            Protocol.Introduction own = action == Protocol.LinkAction.ACCEPT
                    ? Invitations.introduce(channels, actor.company(), route.transfer())
                    : null;
            Protocol.Introduction inviter = LinkAnswers.checked(channels.call(
                    actor.companyId(),
                    route,
                    Protocol.LINK,
                    new Protocol.LinkRequest(action, ticket.secret(), own, null)));
            if (!inviter.token().equals(ticket.company())) {
                throw Calls.notLinked();
            }
            return inviter;
        } catch (CallFailure failure) {
            throw Refusal.invalid(
                    "invitation",
                    failure.kind() == CallFailure.Kind.NOT_LINKED
                            ? "The company that made this invitation is not known at its address."
                            : failure.detail());
        }
    }

    /** Within one environment, loopback takes the place of HTTP. */
    private Channels.Route route(Actor actor, Ticket ticket) {
        if (actor.company().token().equals(ticket.company())) {
            throw Refusal.invalid(
                    "invitation", "This is your own company's invitation. It is for the other company to accept.");
        }
        boolean here = environment.id().equals(ticket.environment());
        String secret = credentials.forInvitation(actor.company(), ticket.secret());
        if (here && List.of(Invitations.DEFAULT_TRANSFER, Broker.LOOPBACK).contains(ticket.transfer())) {
            return loopback(ticket.company(), secret);
        }
        if (ticket.address().isEmpty() || ticket.transfer().equals(Broker.LOOPBACK)) {
            throw Refusal.invalid(
                    "invitation",
                    "This invitation works only in the environment that made it, which has no public address. Its operator can give it one with --public-url, or your company can invite theirs.");
        }
        return new Channels.Route(ticket.transfer(), ticket.address(), ticket.company(), secret);
    }

    /** Asks a party something on behalf of someone who is waiting for the answer. */
    public <Q, R> R ask(Actor actor, String code, Protocol.Operation<Q, R> operation, Q request) {
        actor.require(Permission.READ);
        try {
            return calls.to(database.in(actor.companyId(), tx -> Party.get(tx, code)), operation, request);
        } catch (CallFailure failure) {
            throw failure.refusal();
        }
    }

    /** Ends the link at once, in both directions. The party stays, with its grants, so that it can be linked again. */
    public void unlink(Actor actor, String code) {
        actor.require(Permission.LINK_PARTIES);
        end(actor, code, (tx, party) -> {});
    }

    /** Ends the link and forgets the party. */
    public void delete(Actor actor, String code, Expected expected) {
        actor.require(Permission.LINK_PARTIES);
        end(actor, code, (tx, party) -> {
            expected.check(party.spec());
            List<String> using = users.apply(tx, party);
            if (!using.isEmpty()) {
                throw Refusal.conflict("%s can't be removed while it is used by %s. Unlink it to stop everything now."
                        .formatted(party.name(), Text.some(using)));
            }
            tx.update("delete from party where company_id = :company and id = :id")
                    .bind("id", party.id())
                    .execute();
            Audit.change(tx, actor.caller(), "party", party.name(), party.spec(), null);
        });
    }

    private void end(Actor actor, String code, BiConsumer<Tx, Party> also) {
        Party party = database.in(actor.companyId(), tx -> {
            tx.lockSetup();
            Party found = Party.get(tx, code);
            if (found.linked()) {
                found.unlink(tx);
                Audit.record(tx, actor.caller(), "Unlinked a party", found.name());
            }
            also.accept(tx, found);
            return found;
        });
        if (party.linked() && !calls.revoke(party)) {
            LOG.info("A party was not told that its link has ended, and will learn it at its next call.");
        }
    }
}
