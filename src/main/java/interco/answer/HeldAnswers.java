package interco.answer;

import interco.broker.CallFailure;
import interco.broker.Protocol;
import interco.db.Database;
import interco.intake.apply.WaitChain;
import interco.intake.held.Offer;
import interco.party.Party;
import interco.publish.PublisherAnswers;
import interco.subscribe.Deadlocks;
import java.util.Set;

/** Tells a subscriber of the changes that this company holds because they wait for that subscriber. */
public final class HeldAnswers {
    private static final int MOST_ASKERS = 20;

    private final Database database;
    private final PublisherAnswers publisher;
    private final Deadlocks deadlocks;

    public HeldAnswers(Database database, PublisherAnswers publisher, Deadlocks deadlocks) {
        this.database = database;
        this.publisher = publisher;
        this.deadlocks = deadlocks;
    }

    public Protocol.HeldChanges answer(Party caller, Protocol.HeldQuestion question) {
        if (question.records().size() > Deadlocks.MOST_ASKED
                || question.askers().size() > MOST_ASKERS) {
            throw new CallFailure(
                    CallFailure.Kind.INVALID,
                    "A question can have %d records and %d askers.".formatted(Deadlocks.MOST_ASKED, MOST_ASKERS));
        }
        if (!question.askers().contains(caller.peer())) {
            throw new CallFailure(CallFailure.Kind.INVALID, "The caller must be among the askers.");
        }
        int company = caller.companyId();
        Set<Offer.Id> asked = database.in(company, tx -> publisher.asked(tx, caller, question));
        WaitChain chain = deadlocks.followFor(company, asked, question.askers());
        return database.in(
                company,
                tx -> publisher.heldChanges(
                        tx,
                        caller,
                        question,
                        chain.deadlockedRevisions(tx),
                        chain.waitingAhead(),
                        asked.stream()
                                .filter(chain::isUnknown)
                                .map(Offer.Id::origin)
                                .toList()));
    }
}
