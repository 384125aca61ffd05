package interco.party;

import interco.broker.CallFailure;
import interco.broker.Channels;
import interco.broker.Protocol;
import interco.db.Database;
import interco.db.Tx;
import java.time.Duration;
import java.time.Instant;

/** Calls parties, and keeps each one's last contact and last error. */
public final class Calls {
    /** A contact is noted this often at most, so that a busy link doesn't write at every call. */
    private static final Duration CONTACT_GRAIN = Duration.ofSeconds(30);

    private final Database database;
    private final Channels channels;
    private final Credentials credentials;

    public Calls(Database database, Channels channels, Credentials credentials) {
        this.database = database;
        this.channels = channels;
        this.credentials = credentials;
    }

    public <Q, R> R to(Party party, Protocol.Operation<Q, R> operation, Q request) {
        return to(party, party.secret(), operation, request);
    }

    <Q, R> R to(Party party, String sealedSecret, Protocol.Operation<Q, R> operation, Q request) {
        if (!party.linked()) {
            throw new CallFailure(CallFailure.Kind.NOT_LINKED, "The link with %s has ended.".formatted(party.name()));
        }
        if (!party.canBeCalled()) {
            throw new CallFailure(
                    CallFailure.Kind.UNREACHABLE,
                    "%s has no address that can be called from here.".formatted(party.name()));
        }
        try {
            R reply = channels.call(party.companyId(), credentials.route(party, sealedSecret), operation, request);
            succeeded(party);
            return reply;
        } catch (CallFailure caught) {
            CallFailure failure = caught.withNextTry(database.now());
            if (failure.kind().isOfTheLink()
                    && !(failure.kind() == CallFailure.Kind.UNSUPPORTED && Protocol.OPTIONAL.contains(operation))) {
                failed(party, failure);
            } else {
                succeeded(party);
            }
            throw failure;
        }
    }

    /** Tells a party that has just been unlinked. If it isn't reached, it learns at its next call. */
    boolean revoke(Party party) {
        try {
            if (party.canBeCalled()) {
                channels.call(
                        party.companyId(),
                        credentials.route(party, party.secret()),
                        Protocol.LINK,
                        Protocol.LinkRequest.of(Protocol.LinkAction.REVOKE));
            }
            return party.canBeCalled();
        } catch (CallFailure failure) {
            return false;
        }
    }

    private static boolean isNews(Party party, Instant now) {
        return party.contactAt() == null
                || party.contactAt().plus(CONTACT_GRAIN).isBefore(now);
    }

    private void succeeded(Party party) {
        if (party.failing() || isNews(party, database.now())) {
            database.run(party.companyId(), tx -> {
                tx.update(
                                "update party set contact_at = :now, failing = false, quiet_until = null where company_id = :company and id = :id")
                        .bind("id", party.id())
                        .execute();
            });
        }
    }

    private void failed(Party party, CallFailure failure) {
        database.run(party.companyId(), tx -> {
            tx.update(
                            "update party set failing = true, problem = :problem, problem_at = :now, quiet_until = :quiet where company_id = :company and id = :id")
                    .bind("problem", failure.detail())
                    .bind("quiet", tx.now().plus(failure.pause()))
                    .bind("id", party.id())
                    .execute();
        });
    }

    /** The party that a call comes from. */
    public static Party from(Tx tx, String transfer, String link) {
        Party party = Credentials.calling(tx, transfer, link).orElseThrow(Calls::notLinked);
        if (party.failing() && party.canBeCalled()) {
            LinkMaintenance.retest(party).request(tx);
        }
        if (isNews(party, tx.now())) {
            tx.update("""
                    update party set contact_at = :now
                    where company_id = :company
                      and id = (select id from party where company_id = :company and id = :id for no key update skip locked)""").bind("id", party.id()).execute();
        }
        return party;
    }

    public static CallFailure notLinked() {
        return new CallFailure(CallFailure.Kind.NOT_LINKED, "The other company has ended the link.");
    }
}
