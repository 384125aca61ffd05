package interco.document;

import static java.util.Objects.requireNonNull;

import interco.access.Companies;
import interco.broker.CallFailure;
import interco.broker.Protocol;
import interco.db.Database;
import interco.db.Tx;
import interco.party.Calls;
import interco.party.Party;
import interco.work.Next;
import interco.work.Workers;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The worker that takes a network point's documents to its party, in order. No logical id goes with them. */
public final class Courier {
    static final String KIND = "deliver-documents";

    private static final int AT_ONCE = 500;

    private record Load(Point point, Party party, String token, List<DocumentDelivery.Waiting> documents) {}

    private final Database database;
    private final Calls calls;

    public Courier(Database database, Calls calls) {
        this.database = database;
        this.calls = calls;
    }

    public void register(Workers workers) {
        workers.handle(KIND, this::deliver);
    }

    /** Takes the next few. Two at once do no harm, since the party tells repeats. */
    public Next deliver(int company, long id) {
        Load load = database.in(
                        company,
                        tx -> Point.byId(tx, id)
                                .map(point -> new Load(
                                        point,
                                        Party.byId(tx, requireNonNull(point.partyId()))
                                                .orElseThrow(),
                                        Companies.current(tx).token(),
                                        DocumentDelivery.pending(tx, point, 0, AT_ONCE, false))))
                .orElse(null);
        if (load == null || load.documents.isEmpty() || !load.party.linked()) {
            return Next.DONE;
        }
        if (!load.party.canBeCalled()) {
            database.run(
                    company,
                    tx -> DocumentDelivery.fail(
                            tx,
                            load.point,
                            load.documents.stream()
                                    .map(DocumentDelivery.Waiting::documentId)
                                    .toList(),
                            "%s has no address that documents can be sent to.".formatted(load.party.name())));
            return Next.AGAIN;
        }
        Optional<Duration> quiet = load.party.quietFor(database.now());
        if (quiet.isPresent()) {
            return Next.in(quiet.get());
        }
        Map<UUID, Protocol.Decision> verdicts = new HashMap<>();
        try {
            calls.to(
                            load.party,
                            Protocol.DELIVER_DOCUMENTS,
                            new Protocol.Parcels(load.documents.stream()
                                    .map(one -> new Protocol.Parcel(
                                            one.id(),
                                            one.messageId(),
                                            one.name(),
                                            one.inReplyTo(),
                                            one.contentType(),
                                            Stream.concat(one.path().stream(), Stream.of(load.token))
                                                    .toList(),
                                            one.body()))
                                    .toList()))
                    .verdicts()
                    .forEach(verdict -> verdicts.put(verdict.id(), verdict.decision()));
        } catch (CallFailure failure) {
            if (failure.kind().isOfTheLink()) {
                return Next.retryAfter(failure.pause());
            }
            load.documents.forEach(one -> verdicts.put(one.id(), Protocol.Decision.INVALID));
        }
        List<DocumentDelivery.Waiting> judged = load.documents.stream()
                .filter(one -> verdicts.containsKey(one.id()))
                .toList();
        database.run(company, tx -> {
            Document.lock(
                    tx,
                    judged.stream().map(DocumentDelivery.Waiting::documentId).toList());
            judged.stream()
                    .collect(Collectors.groupingBy(
                            one -> requireNonNull(verdicts.get(one.id())),
                            Collectors.mapping(DocumentDelivery.Waiting::documentId, Collectors.toList())))
                    .forEach((decision, documents) -> note(tx, load, decision, documents));
        });
        return judged.size() == load.documents.size() ? Next.AGAIN : Next.RETRY;
    }

    /** The words are our own, so that a party's can't bring its logical ids along. */
    private static void note(Tx tx, Load load, Protocol.Decision decision, List<UUID> documents) {
        String party = load.party.name();
        switch (decision) {
            case ACCEPTED -> DocumentDelivery.complete(tx, load.point, documents, "%s has taken it.".formatted(party));
            case NOT_ALLOWED ->
                DocumentDelivery.fail(
                        tx,
                        load.point,
                        documents,
                        "%s has refused it: its network connection point does not let this document in from this company."
                                .formatted(party));
            case CIRCLES ->
                DocumentDelivery.fail(
                        tx,
                        load.point,
                        documents,
                        "It was stopped, since it circles between companies: it has been through %s before, or through too many."
                                .formatted(party));
            case INVALID ->
                DocumentDelivery.fail(
                        tx,
                        load.point,
                        documents,
                        "%s has refused it: its headers or its body could not be read there.".formatted(party));
        }
    }
}
