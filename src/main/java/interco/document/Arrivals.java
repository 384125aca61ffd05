package interco.document;

import interco.access.Companies;
import interco.base.Refusal;
import interco.broker.CallFailure;
import interco.broker.Protocol;
import interco.db.Tx;
import interco.party.Party;
import java.util.List;
import java.util.Objects;

/** Answers the protocol's {@code deliverDocuments}. A document that is refused leaves nothing here. */
public final class Arrivals {
    private static final int MOST_AT_ONCE = 1000;
    private static final int MOST_COMPANIES = 20;

    private Arrivals() {}

    public static Protocol.Verdicts take(Tx tx, Party party, Protocol.Parcels parcels) {
        if (parcels.documents().size() > MOST_AT_ONCE) {
            throw new CallFailure(CallFailure.Kind.INVALID, "A call can bring 1,000 documents at most.");
        }
        // A call that was given up on may still be running. The lock keeps its repeat from overtaking it.
        tx.query("select id from connection_point where company_id = :company and party_id = :party for no key update")
                .bind("party", party.id())
                .mapTo(Long.class)
                .list();
        Dispatch dispatch = new Dispatch(tx);
        Point point =
                dispatch.point(one -> Objects.equals(one.partyId(), party.id())).orElse(null);
        String token = Companies.current(tx).token();
        return new Protocol.Verdicts(parcels.documents().stream()
                .map(parcel -> new Protocol.Verdict(
                        parcel.id(),
                        point == null
                                ? Protocol.Decision.NOT_ALLOWED
                                : decide(tx, dispatch, party, point, token, parcel)))
                .toList());
    }

    private static Protocol.Decision decide(
            Tx tx, Dispatch dispatch, Party party, Point point, String token, Protocol.Parcel parcel) {
        if (parcel.path().contains(token) || parcel.path().size() > MOST_COMPANIES) {
            return Protocol.Decision.CIRCLES;
        }
        if (!point.sends().contains(parcel.name())) {
            // It may have been let in before the set-up changed, and only the reply lost.
            return tx.query(
                                    "select exists (select from document where company_id = :company and repeat_key = :key and sender_id = :point)")
                            .bind("key", parcel.id().toString())
                            .bind("point", point.id())
                            .mapTo(Boolean.class)
                            .one()
                    ? Protocol.Decision.ACCEPTED
                    : Protocol.Decision.NOT_ALLOWED;
        }
        Submission document;
        try {
            document = Submission.of(
                    parcel.messageId(),
                    parcel.name(),
                    null,
                    parcel.inReplyTo(),
                    Body.of(parcel.body(), parcel.contentType()));
        } catch (Refusal refusal) {
            return Protocol.Decision.INVALID;
        }
        dispatch.accept(
                point,
                parcel.id().toString(),
                document,
                parcel.path().isEmpty() ? List.of(party.peer()) : parcel.path(),
                "Arrived from %s. TenantID is now this company's, ToLogicalID is Default, and FromLogicalID is that of %s."
                        .formatted(party.name(), point.name()));
        return Protocol.Decision.ACCEPTED;
    }
}
