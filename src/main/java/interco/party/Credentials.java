package interco.party;

import interco.access.Audit;
import interco.access.Companies;
import interco.access.Company;
import interco.base.Ids;
import interco.broker.Broker;
import interco.broker.CallFailure;
import interco.broker.Channels;
import interco.db.Tx;
import interco.secret.Vault;
import java.time.Duration;
import java.util.HexFormat;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The secret by which both sides know a link. It is kept hashed, to know the party's calls by, and sealed, to make our own. A
 * rotation first notes the next secret, and makes it the present one when the party has it; the old one then lasts a while.
 */
public final class Credentials {
    public static final Duration OVERLAP = Duration.ofHours(24);

    private final Vault vault;

    public Credentials(Vault vault) {
        this.vault = vault;
    }

    /** A loopback link's secret is of no use outside this process, so such links don't depend on the key. */
    String seal(Tx tx, String transfer, String secret) {
        return transfer.equals(Broker.LOOPBACK) ? secret : vault.seal(tx, secret);
    }

    Channels.Route route(Party party, String sealed) {
        return new Channels.Route(
                party.transfer(),
                party.address(),
                party.peer(),
                party.transfer().equals(Broker.LOOPBACK)
                        ? sealed
                        : vault.open(party.companyId(), sealed)
                                .orElseThrow(
                                        () -> new CallFailure(
                                                CallFailure.Kind.UNREACHABLE,
                                                "The link's secret was encrypted with a key that this server lacks. If that is lost, unlink the party and link again.")));
    }

    /** It follows from the invitation, so accepting again after a lost reply gives the same link. */
    String forInvitation(Company company, String invitationSecret) {
        return HexFormat.of().formatHex(vault.derive(company.id(), "link " + invitationSecret));
    }

    /** The linked party that a call comes from, if it came by that party's own transfer. */
    public static Optional<Party> calling(Tx tx, String transfer, String secret) {
        return tx.query("""
    select * from party
    where company_id = :company and transfer = :transfer and linked and (:hash in (secret_hash, next_hash) or (:hash = old_hash and old_until > :now))""")
                .bind("hash", Ids.hash(secret))
                .bind("transfer", transfer)
                .mapTo(Party.class)
                .findFirst();
    }

    /** The old secret may have leaked, so it can't redirect the link, which would give the new one away, nor end it. */
    static void checkCurrent(Tx tx, Party party, String used) {
        if (!tx.query(
                        "select exists (select from party where company_id = :company and id = :id and :hash in (secret_hash, next_hash))")
                .bind("id", party.id())
                .bind("hash", Ids.hash(used))
                .mapTo(Boolean.class)
                .one()) {
            throw new CallFailure(
                    CallFailure.Kind.INVALID,
                    "The link's secret has been changed, and the old one can't change or end the link.");
        }
    }

    /** Unless one is waiting already. */
    void propose(Tx tx, Party party) {
        String secret = Ids.secret();
        tx.update(
                        "update party set next_secret = :sealed, next_hash = :hash where company_id = :company and id = :id and next_hash is null")
                .bind("sealed", seal(tx, party.transfer(), secret))
                .bind("hash", Ids.hash(secret))
                .bind("id", party.id())
                .execute();
    }

    /** Unless the party's own rotation has come between. */
    static void promote(Tx tx, Party party) {
        tx.update("""
                update party set old_hash = secret_hash, old_until = :until, secret = next_secret, secret_hash = next_hash,
                                 next_secret = null, next_hash = null, rotated_at = :now
                where company_id = :company and id = :id and next_secret = :next""")
                .bind("until", tx.now().plus(OVERLAP))
                .bind("id", party.id())
                .bind("next", party.nextSecret())
                .execute();
    }

    /** Takes the secret that the party has chosen. Where both sides rotate at once, the one with the lower token prevails. */
    void rotateTo(Tx tx, Party party, String used, @Nullable String secret) {
        if (secret == null || !secret.matches("[\\w-]{32,200}")) {
            throw new CallFailure(CallFailure.Kind.INVALID, "A link's secret is 32 to 200 letters and digits.");
        }
        if (Ids.hash(secret).equals(party.secretHash())) {
            return;
        }
        if (!Ids.hash(used).equals(party.secretHash())
                || (party.nextSecret() != null && Companies.current(tx).token().compareTo(party.peer()) < 0)) {
            throw new CallFailure(
                    CallFailure.Kind.INVALID, "The other company has just changed the link's secret itself.");
        }
        tx.update("update party set next_secret = :sealed, next_hash = :hash where company_id = :company and id = :id")
                .bind("sealed", seal(tx, party.transfer(), secret))
                .bind("hash", Ids.hash(secret))
                .bind("id", party.id())
                .execute();
        promote(tx, Party.byId(tx, party.id()).orElseThrow());
        Audit.recordParty(tx, party.name(), "Changed a link's secret", party.name());
    }
}
