package interco.party;

import static java.util.Objects.requireNonNullElse;

import interco.access.Actor;
import interco.access.Audit;
import interco.access.Company;
import interco.access.Environment;
import interco.access.Makers;
import interco.access.Permission;
import interco.base.Faults;
import interco.base.Ids;
import interco.base.Refusal;
import interco.broker.Broker;
import interco.broker.CallFailure;
import interco.broker.Channels;
import interco.broker.Protocol;
import interco.db.Database;
import interco.db.Tx;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Invitations to link with this company: making them, and knowing them again. */
public final class Invitations {
    public static final Duration LIFE = Duration.ofDays(7);
    public static final Duration REUSABLE_LIFE = Duration.ofDays(90);
    public static final String DEFAULT_TRANSFER = "http";

    public record Spec(
            @Nullable String party,
            @Nullable Boolean reusable,
            @Nullable List<String> groups,
            @Nullable String transfer) {}

    public record Open(UUID id, @Nullable String party, List<String> groups, Instant expiresAt) {}

    public record Issued(UUID id, String invitation, Instant expiresAt) {}

    private final Database database;
    private final Environment environment;
    private final Broker broker;
    private final Channels channels;

    public Invitations(Database database, Environment environment, Broker broker, Channels channels) {
        this.channels = channels;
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
        actor.require(Permission.LINK_PARTIES);
        Faults faults = new Faults();
        boolean reusable = Boolean.TRUE.equals(spec.reusable);
        if (!reusable) {
            faults.code("party", spec.party);
        } else if (spec.party != null) {
            faults.add("party", "A reusable invitation can't name one party.");
        }
        String transfer = broker.transfers()
                .get(requireNonNullElse(spec.transfer, DEFAULT_TRANSFER))
                .name();
        List<String> groups = Party.checkGroups(faults, spec.groups);
        faults.refuseIfAny();
        Ticket ticket;
        try {
            ticket = new Ticket(
                    environment.id(),
                    actor.company().token(),
                    Ids.secret(),
                    transfer,
                    channels.of(actor.companyId(), transfer).address());
        } catch (CallFailure failure) {
            throw Refusal.invalid("transfer", failure.detail());
        }
        return database.in(actor.companyId(), tx -> {
            Makers.Maker maker = Makers.of(tx, actor);
            if (Party.find(tx, spec.party).filter(Party::linked).isPresent()) {
                throw Refusal.conflict("The party %s is linked already.".formatted(spec.party));
            }
            Issued issued = new Issued(Ids.next(), ticket.text(), tx.now().plus(reusable ? REUSABLE_LIFE : LIFE));
            tx.update("""
                    with expired as (delete from party_invitation where company_id = :company and expires_at <= :now)
                    insert into party_invitation (company_id, id, hash, party, groups, expires_at, maker_id, maker_token)
                    values (:company, :id, :hash, :party, :groups, :expires, :makerId, :makerToken)""")
                    .bindMethods(maker)
                    .bind("id", issued.id)
                    .bind("hash", Ids.hash(ticket.secret()))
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
        actor.require(Permission.LINK_PARTIES);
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

    static Protocol.Introduction introduce(Channels channels, Company company, String transfer) {
        return new Protocol.Introduction(
                company.token(),
                company.code(),
                company.name(),
                channels.of(company.id(), transfer).address());
    }

    /** The invitation with a secret, if it is open, or if this very link has used it. */
    static Open usable(Tx tx, @Nullable String secret, String transfer, String link) {
        return tx.query("""
                select id, party, groups, expires_at from party_invitation
                where company_id = :company and hash = :hash and expires_at > :now
                  and (used_by is null or (used_by = :link and :linked))""")
                .bind("hash", Ids.hash(requireNonNullElse(secret, "")))
                .bind("link", Ids.hash(link))
                .bind("linked", Credentials.calling(tx, transfer, link).isPresent())
                .mapTo(Open.class)
                .findOne()
                .orElseThrow(() -> new CallFailure(
                        CallFailure.Kind.INVALID,
                        "This invitation has been used, has expired or was withdrawn. Ask for a new one."));
    }

    static void use(Tx tx, Open invitation, String link) {
        tx.update(
                        "update party_invitation set used_by = :link where company_id = :company and id = :id and party is not null")
                .bind("link", Ids.hash(link))
                .bind("id", invitation.id)
                .execute();
    }
}
