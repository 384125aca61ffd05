package interco.party;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import interco.access.Actor;
import interco.access.Audit;
import interco.access.Companies;
import interco.access.Company;
import interco.access.Environment;
import interco.base.Codes;
import interco.base.Faults;
import interco.base.Ids;
import interco.base.Json;
import interco.base.Refusal;
import interco.broker.Broker;
import interco.broker.CallFailure;
import interco.broker.Protocol;
import interco.db.Database;
import interco.db.Tx;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Invitations to link with this company: making them, and answering whoever brings one. */
public final class Invitations {
    public static final Duration LIFE = Duration.ofDays(7);
    public static final Duration REUSABLE_LIFE = Duration.ofDays(90);
    private static final String PREFIX = "interco1.";

    public record Spec(
            @Nullable String party,
            @Nullable Boolean reusable,
            @Nullable List<String> groups,
            @Nullable String transfer) {}

    public record Open(UUID id, @Nullable String party, List<String> groups, Instant expiresAt) {}

    public record Issued(UUID id, String invitation, Instant expiresAt) {}

    /** What an invitation's text holds. */
    record Ticket(
            @Nullable UUID environment,
            @Nullable String company,
            @Nullable String secret) {
        String text() {
            return PREFIX
                    + Base64.getUrlEncoder()
                            .withoutPadding()
                            .encodeToString(Json.write(this).getBytes(UTF_8));
        }

        static Optional<Ticket> parse(String text) {
            // Mail programs break long lines.
            String joined = text.replaceAll("\\s", "");
            try {
                return joined.startsWith(PREFIX)
                        ? Optional.ofNullable(Json.MAPPER.readValue(
                                        Base64.getUrlDecoder().decode(joined.substring(PREFIX.length())), Ticket.class))
                                .filter(ticket -> ticket.secret != null
                                        && ticket.company != null
                                        && Codes.isValid(ticket.company))
                        : Optional.empty();
            } catch (IOException | IllegalArgumentException e) {
                return Optional.empty();
            }
        }
    }

    private final Database database;
    private final Environment environment;
    private final Broker broker;

    public Invitations(Database database, Environment environment, Broker broker) {
        this.database = database;
        this.environment = environment;
        this.broker = broker;
    }

    public static List<Open> list(Tx tx) {
        return tx.query(
                        "select id, party, groups, expires_at from party_invitation where company_id = :company and used_by is null and expires_at > :now order by expires_at")
                .mapTo(Open.class)
                .list();
    }

    public Issued issue(Actor actor, Spec spec) {
        Faults faults = new Faults();
        boolean reusable = Boolean.TRUE.equals(spec.reusable);
        if (!reusable) {
            faults.code("party", spec.party);
        } else if (spec.party != null) {
            faults.add("party", "A reusable invitation can't name one party.");
        }
        // Within one environment a link is loopback whatever was asked for, and "http" is the API's default.
        if (spec.transfer != null && !spec.transfer.equals("http")) {
            broker.transfers().get(spec.transfer);
        }
        List<String> groups = Party.checkGroups(faults, spec.groups);
        faults.refuseIfAny();
        String secret = Ids.secret();
        return database.in(actor.companyId(), tx -> {
            if (Party.find(tx, spec.party).filter(Party::linked).isPresent()) {
                throw Refusal.conflict("The party %s is linked already.".formatted(spec.party));
            }
            Issued issued = new Issued(
                    Ids.next(),
                    new Ticket(environment.id(), actor.company().token(), secret).text(),
                    tx.now().plus(reusable ? REUSABLE_LIFE : LIFE));
            tx.update("""
                    with expired as (delete from party_invitation where company_id = :company and expires_at <= :now)
                    insert into party_invitation (company_id, id, hash, party, groups, expires_at)
                    values (:company, :id, :hash, :party, :groups, :expires)""")
                    .bind("id", issued.id)
                    .bind("hash", Ids.hash(secret))
                    .bind("party", spec.party)
                    .bindArray("groups", String.class, groups)
                    .bind("expires", issued.expiresAt)
                    .execute();
            Audit.record(
                    tx,
                    actor.caller(),
                    "Invited a party",
                    requireNonNullElse(spec.party, "anyone with the invitation"));
            return issued;
        });
    }

    public void withdraw(Actor actor, String id) {
        database.run(
                actor.companyId(),
                tx -> Audit.record(
                        tx,
                        actor.caller(),
                        "Withdrew a party's invitation",
                        Ids.parse(id)
                                .flatMap(uuid -> tx.query("""
                delete from party_invitation where company_id = :company and id = :id
                returning coalesce(party, 'anyone with the invitation')""")
                                        .bind("id", uuid)
                                        .mapTo(String.class)
                                        .findOne())
                                .orElseThrow(() -> Refusal.notFound("invitation", id))));
    }

    /** Answers the protocol's {@code link}. */
    public Protocol.Introduction answer(Tx tx, String transfer, String link, Protocol.LinkRequest request) {
        Company company = Companies.current(tx);
        switch (request.action()) {
            case INSPECT -> usable(tx, request, link);
            case ACCEPT -> accept(tx, usable(tx, request, link), transfer, link, requireNonNull(request.caller()));
            case TEST -> caller(tx, transfer, link);
            case REVOKE ->
                Party.calling(tx, transfer, link).ifPresent(party -> {
                    party.unlink(tx);
                    Audit.recordParty(tx, party.name(), "Ended the link", party.name());
                });
        }
        return new Protocol.Introduction(
                company.token(),
                company.code(),
                company.name(),
                broker.transfers().get(transfer).address());
    }

    public static Party caller(Tx tx, String transfer, String link) {
        return Party.calling(tx, transfer, link).orElseThrow(Invitations::notLinked);
    }

    public static CallFailure notLinked() {
        return new CallFailure(CallFailure.Kind.NOT_LINKED, "The other company has ended the link.");
    }

    private static Open usable(Tx tx, Protocol.LinkRequest request, String link) {
        tx.lockSetup();
        return tx.query("""
                select id, party, groups, expires_at from party_invitation
                where company_id = :company and hash = :hash and expires_at > :now
                  and (used_by is null or (used_by = :link and exists (
                      select from party where company_id = :company and link = :link and linked)))""")
                .bind("hash", Ids.hash(requireNonNullElse(request.invitation(), "")))
                .bind("link", link)
                .mapTo(Open.class)
                .findOne()
                .orElseThrow(() -> new CallFailure(
                        CallFailure.Kind.INVALID,
                        "This invitation has been used, has expired or was withdrawn. Ask for a new one."));
    }

    private static void accept(Tx tx, Open invitation, String transfer, String link, Protocol.Introduction caller) {
        Optional<Party> known = Party.byPeer(tx, caller.token());
        if (invitation.party == null && known.filter(party -> !party.linked()).isPresent()) {
            throw new CallFailure(
                    CallFailure.Kind.INVALID,
                    "An earlier link between these companies was ended, so a new one needs an invitation of its own.");
        }
        String code = invitation.party != null
                ? invitation.party
                : known.map(Party::code).orElseGet(() -> Party.freeCode(tx, caller.code()));
        if (!known.equals(Party.find(tx, code))) {
            throw new CallFailure(
                    CallFailure.Kind.INVALID,
                    "The inviting company has a party in the way: it knows yours under another code, or has given this code to another. Ask it for a new invitation.");
        }
        if (Party.link(tx, code, caller.name(), new Broker.Route(transfer, caller.address(), caller.token(), link))) {
            Party party = Party.get(tx, code);
            party.arrange(
                    tx,
                    Stream.concat(party.groups().stream(), invitation.groups.stream())
                            .distinct()
                            .sorted()
                            .toList(),
                    party.visible());
            Audit.recordParty(tx, caller.name(), "Accepted an invitation", code);
        }
        tx.update(
                        "update party_invitation set used_by = :link where company_id = :company and id = :id and party is not null")
                .bind("link", link)
                .bind("id", invitation.id)
                .execute();
    }
}
