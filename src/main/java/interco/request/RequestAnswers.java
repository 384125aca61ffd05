package interco.request;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import interco.access.Intent;
import interco.base.Fault;
import interco.base.Refusal;
import interco.base.Text;
import interco.broker.CallFailure;
import interco.broker.Protocol;
import interco.data.log.Author;
import interco.data.log.Change;
import interco.data.log.Revision;
import interco.data.proposal.NewProposal;
import interco.data.proposal.Proposal;
import interco.data.record.DataRecord;
import interco.data.record.RecordCounts;
import interco.data.record.Records;
import interco.data.record.Source;
import interco.data.table.Field;
import interco.data.table.Slots;
import interco.data.table.Table;
import interco.data.table.Values;
import interco.data.write.Draft;
import interco.data.write.Ownership;
import interco.data.write.Validation;
import interco.db.Tx;
import interco.party.Party;
import interco.publish.Recipients;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The publisher's side of requests. One becomes a proposal where this company owns the record, and else goes on the way that the record came. */
public final class RequestAnswers {
    private static final int MOST_HOPS = 10;
    private static final int MOST_PENDING = 10_000;
    private static final int LONGEST_AUTHOR = 300;
    private static final Draft.Place PLACE = (field, detail) -> Fault.of(detail);

    private final Tx tx;
    private final Party party;
    private final String topic;

    private RequestAnswers(Tx tx, Party party, String topic) {
        this.tx = tx;
        this.party = party;
        this.topic = topic;
    }

    public static Protocol.RequestOutcomes answer(Tx tx, Party party, Protocol.ChangeRequests asked) {
        if (asked.requests().size() > RequestSender.AT_ONCE) {
            throw new CallFailure(
                    CallFailure.Kind.INVALID, "A call can have %d requests at most.".formatted(RequestSender.AT_ONCE));
        }
        return new Protocol.RequestOutcomes(asked.requests().stream()
                .map(new RequestAnswers(tx, party, asked.topic())::answer)
                .toList());
    }

    private Protocol.RequestOutcome answer(Protocol.ChangeRequest request) {
        Proposal proposal = Proposal.ofRequest(tx, party.id(), request.id()).orElse(null);
        Request passedOn = Request.passingOn(tx, party.id(), request.id()).orElse(null);
        if (passedOn != null) {
            if (request.cancelled() && passedOn.isOpen() && !passedOn.cancelling()) {
                passedOn.cancel(tx);
            }
            return passedOn.isOpen()
                    ? outcome(request, Protocol.RequestState.PENDING, null)
                    : outcome(request, passedOn.state(), passedOn.comment());
        }
        if (request.cancelled() && (proposal == null || proposal.isOpen())) {
            Optional.ofNullable(proposal)
                    .ifPresent(open -> open.become(tx, Proposal.State.CANCELLED, party.name() + " has taken it back."));
            return outcome(request, Protocol.RequestState.CANCELLED, null);
        }
        if (proposal != null) {
            return outcomeOf(request, proposal);
        }
        try {
            return outcome(request, take(request), null);
        } catch (Refusal refusal) {
            return outcome(request, Protocol.RequestState.REJECTED, refusal.detail());
        }
    }

    private static Protocol.RequestOutcome outcome(
            Protocol.ChangeRequest request, Protocol.RequestState state, @Nullable String comment) {
        return new Protocol.RequestOutcome(request.id(), state, comment);
    }

    /** Why a proposal is outdated may name what the party does not get. */
    private static Protocol.RequestOutcome outcomeOf(Protocol.ChangeRequest request, Proposal proposal) {
        return switch (proposal.state()) {
            case PENDING, SCHEDULED -> outcome(request, Protocol.RequestState.PENDING, null);
            case APPLIED -> outcome(request, Protocol.RequestState.APPLIED, proposal.comment());
            case REJECTED -> outcome(request, Protocol.RequestState.REJECTED, proposal.comment());
            case CANCELLED -> outcome(request, Protocol.RequestState.CANCELLED, null);
            case OUTDATED ->
                outcome(
                        request,
                        Protocol.RequestState.CANCELLED,
                        "It could not be applied: the record has changed since, or it does not fit the owner's other records.");
        };
    }

    /** It is refused before anything is stored, in words that name only what the party gets. */
    private Protocol.RequestState take(Protocol.ChangeRequest request) {
        Recipients.Offered offered = Recipients.offered(tx, party, topic, request.table())
                .orElseThrow(() -> Refusal.conflict("The table is no longer offered to this company."));
        Table table = offered.table();
        DataRecord record = request.record() == null
                ? null
                : offered.records()
                        .apply(request.record())
                        .orElseThrow(() -> Refusal.conflict("The record is no longer offered to this company."));
        Map<Integer, @Nullable String> values = read(offered, record, request);
        String author = Text.shortened(Text.line(request.author()), LONGEST_AUTHOR) + ", at " + party.name();
        String reason = requireNonNullElse(Intent.checked("reason", request.reason()), "");
        boolean maintained =
                record != null && request.hops() == 0 && offered.maintained().containsAll(values.keySet());
        Optional<Asking> onward = onward(table, record, values.keySet());
        if (onward.isPresent()) {
            passOn(
                    onward.get(),
                    record,
                    values,
                    new Asking.Asker(author, reason, request.hops() + 1, party.id(), request.id()));
            return Protocol.RequestState.PENDING;
        }
        Values after = (record == null ? Values.EMPTY : record.values()).with(values);
        Change change = Change.proposing(Revision.of(
                table,
                record,
                DataRecord.Status.ACTIVE,
                after,
                record == null ? null : record.provenance(),
                0,
                Set.of()));
        if (change.event() == Change.Event.NONE && !maintained) {
            return Protocol.RequestState.APPLIED;
        }
        if (Proposal.count(tx, Proposal.State.PENDING) >= MOST_PENDING && !maintained) {
            throw Refusal.conflict("Too many proposals are waiting there. Ask again later.");
        }
        NewProposal.by(
                        tx,
                        new Author(
                                tx.company(),
                                author,
                                Author.Via.REQUEST,
                                null,
                                null,
                                null,
                                new Intent(reason.isEmpty() ? null : reason, null, null)))
                .forRequest(party.id(), party.name(), request.id(), maintained)
                .add(table.id(), List.of(maintained ? change.setting(values.keySet()) : change))
                .finish(!maintained);
        return Protocol.RequestState.PENDING;
    }

    private static Map<Integer, @Nullable String> read(
            Recipients.Offered offered, @Nullable DataRecord record, Protocol.ChangeRequest request) {
        Table table = offered.table();
        Map<Integer, @Nullable String> given = new Slots();
        request.values()
                .forEach((code, value) -> given.put(
                        offered.fields().stream()
                                .filter(field -> field.code().equals(code))
                                .findFirst()
                                .orElseThrow(() ->
                                        Refusal.conflict("The field %s is not published.".formatted(Text.quote(code))))
                                .slot(),
                        value));
        Validation.Spelled spelled = Validation.spell(table, given);
        Values before = record == null ? Values.EMPTY : record.values();
        Stream.concat(
                        spelled.problems().stream(),
                        Validation.check(table, before, before.with(spelled.values())).stream())
                .findFirst()
                .ifPresent(problem -> {
                    throw Refusal.conflict(
                            problem.field() == null || offered.fields().contains(problem.field())
                                    ? Text.capital(problem.text()) + "."
                                    : "The record needs a field there that is not published. Ask the owner's people directly.");
                });
        if (given.isEmpty()) {
            throw Refusal.conflict("It asks for nothing.");
        }
        return spelled.values();
    }

    /** A value that this company overrides is its own to decide on. A new record is asked of the publisher's own publisher where that supplies the whole table. */
    private Optional<Asking> onward(Table table, @Nullable DataRecord record, Set<Integer> slots) {
        if (record == null) {
            List<Asking> ways = Asking.into(tx, table);
            return ways.stream()
                    .findFirst()
                    .filter(way -> ways.size() == 1
                            && Records.countSupplied(
                                            tx, table, way.subscription().id())
                                    == RecordCounts.of(tx).in(table));
        }
        Ownership ownership = Ownership.of(table, record, Source.all(tx));
        Optional<Asking> way = Asking.about(tx, table, record);
        Set<Integer> theirs = way.stream()
                .flatMap(one -> one.fields(true).stream())
                .map(Field::slot)
                .filter(slot -> slots.contains(slot) && !record.pins().contains(slot))
                .collect(toSet());
        if (!theirs.isEmpty() && theirs.size() < slots.size()) {
            throw Refusal.conflict("These fields have different owners. Request each by itself.");
        }
        if (theirs.isEmpty()
                && slots.stream()
                        .anyMatch(slot -> ownership
                                .objection(table.fieldAt(slot).orElseThrow(), true)
                                .isPresent())) {
            throw Refusal.conflict(
                    "The owner keeps this in a system of its own, and can only change it there. Ask its people directly.");
        }
        return way.filter(any -> !theirs.isEmpty());
    }

    private static void passOn(
            Asking way, @Nullable DataRecord record, Map<Integer, @Nullable String> values, Asking.Asker asker) {
        try {
            if (asker.hops() > MOST_HOPS) {
                throw Refusal.conflict("It has come a long way.");
            }
            way.store(record, new Draft(values, PLACE), asker);
        } catch (Refusal refusal) {
            throw new Refusal(
                    Refusal.Kind.CONFLICT,
                    "The publisher could not pass it on to the record's owner. Ask its people directly.",
                    List.of(),
                    refusal);
        }
    }
}
