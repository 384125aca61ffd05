package interco.party;

import interco.access.Audit;
import interco.access.Companies;
import interco.access.Company;
import interco.base.Codes;
import interco.base.Faults;
import interco.base.Ids;
import interco.base.Text;
import interco.broker.CallFailure;
import interco.broker.Channels;
import interco.broker.Protocol;
import interco.db.Database;
import interco.db.Tx;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Answers the protocol's {@code link}. What a caller says about itself proves nothing: only secrets do. */
public final class LinkAnswers {
    private final Database database;
    private final Channels channels;
    private final Credentials credentials;

    public LinkAnswers(Database database, Channels channels, Credentials credentials) {
        this.database = database;
        this.channels = channels;
        this.credentials = credentials;
    }

    public Protocol.Introduction answer(Company company, String transfer, String link, Protocol.LinkRequest request) {
        Protocol.Introduction own = Invitations.introduce(channels, company, transfer);
        database.run(company.id(), tx -> {
            tx.lockSetup();
            switch (request.action()) {
                case INSPECT -> Invitations.usable(tx, request.invitation(), transfer, link);
                case ACCEPT ->
                    accept(
                            tx,
                            Invitations.usable(tx, request.invitation(), transfer, link),
                            transfer,
                            link,
                            checked(request.caller()));
                case TEST -> {
                    Party party = Calls.from(tx, transfer, link);
                    Protocol.Introduction news = request.caller();
                    if (news != null && !party.isKnownAs(checked(news))) {
                        Credentials.checkCurrent(tx, party, link);
                        party.update(tx, news);
                    }
                }
                case ROTATE -> credentials.rotateTo(tx, Calls.from(tx, transfer, link), link, request.secret());
                case REVOKE -> {
                    Party party = Calls.from(tx, transfer, link);
                    Credentials.checkCurrent(tx, party, link);
                    party.unlink(tx);
                    Audit.recordParty(tx, party.name(), "Ended the link", party.name());
                }
            }
        });
        return own;
    }

    static Protocol.Introduction checked(Protocol.@Nullable Introduction who) {
        if (who == null
                || !Codes.isValid(who.token())
                || !Codes.isValid(who.code())
                || who.name().isBlank()
                || who.name().length() > Faults.LONGEST_NAME
                || !Text.isOneLine(who.name() + who.address())) {
            throw new CallFailure(
                    CallFailure.Kind.INVALID,
                    "A company must introduce itself with a token and a code of a-z, 0-9, - and _, and a name of up to 100 characters.");
        }
        return who;
    }

    private void accept(
            Tx tx, Invitations.Open invitation, String transfer, String link, Protocol.Introduction caller) {
        Optional<Party> known = Party.byPeer(tx, caller.token());
        if (known.filter(party -> party.linked() && party.secretHash().equals(Ids.hash(link)))
                .isPresent()) {
            return;
        }
        if (known.filter(Party::linked).isPresent()
                || caller.token().equals(Companies.current(tx).token())
                || Credentials.calling(tx, transfer, link).isPresent()) {
            throw new CallFailure(
                    CallFailure.Kind.INVALID,
                    "The inviting company is linked with yours already. It must end that link before there can be a new one.");
        }
        if (invitation.party() == null && known.isPresent()) {
            throw new CallFailure(
                    CallFailure.Kind.INVALID,
                    "An earlier link between these companies was ended, so a new one needs an invitation of its own.");
        }
        String code = invitation.party() != null ? invitation.party() : Party.freeCode(tx, caller.code());
        if (!known.equals(Party.find(tx, code))) {
            throw new CallFailure(
                    CallFailure.Kind.INVALID,
                    "The inviting company has a party in the way: it knows yours under another code, or has given this code to another. Ask it for a new invitation.");
        }
        Party.link(
                tx,
                credentials,
                code,
                caller.name(),
                new Channels.Route(transfer, caller.address(), caller.token(), link));
        Party party = Party.get(tx, code);
        party.arrange(
                tx,
                Stream.concat(party.groups().stream(), invitation.groups().stream())
                        .distinct()
                        .sorted()
                        .toList(),
                party.visible());
        Audit.recordParty(tx, caller.name(), "Accepted an invitation", code);
        Invitations.use(tx, invitation, link);
    }
}
