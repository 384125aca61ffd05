package interco.setup;

import interco.agreement.closing.ClosingErasure;
import interco.announce.AnnouncementErasure;
import interco.broker.Broker;
import interco.data.write.Erasure;
import interco.db.Database;
import interco.db.Tx;
import interco.endpoint.Endpoint;
import interco.endpoint.EndpointErasure;
import interco.files.StagedImports;
import interco.intake.held.HeldRows;
import interco.proposal.ProposalErasure;
import interco.publish.Topic;
import interco.publish.TopicErasure;
import interco.request.Request;
import interco.source.SourceErasure;
import interco.source.WebhookSource;
import interco.subscribe.Subscription;
import interco.subscribe.SubscriptionErasure;
import interco.sync.SyncErasure;
import interco.sync.state.Sync;
import interco.work.Next;
import interco.work.Workers;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.BiFunction;

/** The worker that has each package clear what it keeps of erased records. Cut short, it starts over, which does no harm. */
public final class Eraser {
    private final Database database;
    private final Broker broker;

    public Eraser(Database database, Broker broker) {
        this.database = database;
        this.broker = broker;
    }

    public void register(Workers workers) {
        workers.handle(Erasure.JOB.kind(), (company, unused) -> step(company));
    }

    private Next step(int company) {
        List<Erasure> erasures = database.in(company, Erasure::pending);
        if (erasures.isEmpty()) {
            return Next.DONE;
        }
        database.run(company, tx -> {
            erasures.forEach(erasure -> HeldRows.removeErased(tx, erasure));
            ProposalErasure.clear(tx, erasures);
            erasures.forEach(erasure -> Request.erase(tx, erasure));
            if (erasures.stream().anyMatch(erasure -> erasure.recordId() != null)) {
                StagedImports.forgetFinished(tx);
            }
        });
        database.in(company, Sync::all)
                .forEach(sync -> database.run(company, tx -> SyncErasure.clear(tx, sync, erasures)));
        database.in(company, Endpoint::all)
                .forEach(endpoint -> database.run(company, tx -> EndpointErasure.clear(tx, endpoint, erasures)));
        database.in(company, WebhookSource::all)
                .forEach(source -> inParts(company, (tx, after) -> SourceErasure.clear(tx, source, erasures, after)));
        database.in(company, Topic::all)
                .forEach(topic ->
                        inParts(company, (tx, after) -> TopicErasure.clear(tx, broker, topic, erasures, after)));
        database.in(company, Subscription::all)
                .forEach(one ->
                        inParts(company, (tx, after) -> SubscriptionErasure.clear(tx, broker, one, erasures, after)));
        database.run(company, tx -> AnnouncementErasure.clear(tx, erasures));
        ClosingErasure.clear(database, company, erasures);
        database.run(company, tx -> Erasure.finish(tx, erasures));
        return Next.AGAIN;
    }

    private void inParts(int company, BiFunction<Tx, Long, OptionalLong> part) {
        for (OptionalLong after = OptionalLong.of(0); after.isPresent(); ) {
            long from = after.getAsLong();
            after = database.in(company, tx -> part.apply(tx, from));
        }
    }
}
