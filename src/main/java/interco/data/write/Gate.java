package interco.data.write;

import interco.access.Caller;
import interco.access.Intent;
import interco.access.People;
import interco.base.Refusal;
import interco.base.Spool;
import interco.data.log.Author;
import interco.data.log.ChangeFormat;
import interco.data.log.ChangeLog;
import interco.data.log.Revision;
import interco.data.proposal.Action;
import interco.data.proposal.Approval;
import interco.data.proposal.Deferred;
import interco.data.proposal.NewProposal;
import interco.data.proposal.Proposal;
import interco.data.table.Catalog;
import interco.data.table.Table;
import interco.db.Tx;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Sees all that one transaction stores, and keeps it from being committed where it needs approval or is for later. Such a change is made in
 * full, so that it is checked as any other, and is then rolled back and stored as a proposal.
 */
public final class Gate {
    /** Rolls the transaction back, and carries its changes over to the next. */
    static final class Closed extends RuntimeException {
        private final transient Function<Tx, Deferred> propose;

        private Closed(Function<Tx, Deferred> propose) {
            super("", null, false, false);
            this.propose = propose;
        }

        Deferred propose(Tx tx) {
            return propose.apply(tx);
        }
    }

    private final Tx tx;
    private final Set<Table> guarded = new LinkedHashSet<>();
    private final Set<Long> allowed = new HashSet<>();
    private @Nullable Function<Collection<Table>, Action> action;
    private BiConsumer<Tx, UUID> whenProposed = (later, id) -> {};
    private boolean onlyRecords = true;

    Gate(Tx tx) {
        this.tx = tx;
    }

    /** Says how an act that is more than an edit is proposed, given the tables in which it needs approval. */
    public void proposeAs(Function<Collection<Table>, Action> given) {
        action = given;
    }

    /** Runs in the transaction that stores the proposal, if it comes to one. */
    public void whenProposed(BiConsumer<Tx, UUID> work) {
        whenProposed = work;
    }

    /** For what a proposal of changes to records can't hold. */
    public void changesMoreThanRecords() {
        onlyRecords = false;
    }

    public boolean needsApproval() {
        return !guarded.isEmpty();
    }

    /** What a subscription brings was its publisher's to approve. */
    void see(@Nullable Author by, Table table, List<Revision> revisions) {
        if (by == null || (by.caller() == null && by.via() == Author.Via.SUBSCRIPTION)) {
            return;
        }
        Caller caller = by.caller();
        if (caller != null && by.intent().granted() == null && allowed.add(table.id())) {
            People.requireEditing(tx, caller, table.id(), table.name());
        }
        if (revisions.stream().anyMatch(revision -> Approval.isNeeded(Catalog.of(tx), revision))) {
            guarded.add(table);
        }
    }

    /** Returns only if the transaction may commit. */
    void pass(@Nullable Author by, LongStream batches) {
        Intent.Granted granted = by == null ? null : by.intent().granted();
        if (granted != null && action != null) {
            Proposal.applyAction(tx, granted);
        }
        if (by == null || granted != null || !(needsApproval() || by.intent().effective() != null)) {
            return;
        }
        if (by.caller() == null) {
            throw new IllegalStateException("A source has stored what needs approval.");
        }
        if (action != null && by.intent().effective() == null) {
            throw new Approval.Needed(by, action.apply(guarded));
        }
        long[] numbers = batches.toArray();
        if (numbers.length > 0) {
            if (!onlyRecords || action != null || by.via() == Author.Via.SUBSCRIPTION) {
                throw Refusal.conflict(
                        "This does more than change records, so it can't wait %s. Do the two apart, such as creating a table before filling it."
                                .formatted(needsApproval() ? "for approval" : "for a date"));
            }
            throw closed(by, numbers);
        }
        if (by.intent().effective() != null) {
            throw Refusal.conflict(
                    "There is nothing to schedule: a dated change holds what differs from today's values, and nothing does.");
        }
    }

    private Closed closed(Author by, long[] numbers) {
        Spool spool = new Spool();
        Queue<Long> tables = new ArrayDeque<>();
        for (long number : numbers) {
            ChangeLog.Batch batch = ChangeLog.batch(tx, number).orElseThrow();
            tables.add(batch.tableId());
            spool.add(ChangeFormat.write(batch.changes()));
        }
        return new Closed(later -> {
            try (spool) {
                NewProposal proposal = NewProposal.by(later, by);
                spool.forEach(changes -> proposal.add(tables.remove(), ChangeFormat.read(changes)));
                UUID id = proposal.finish(needsApproval());
                whenProposed.accept(later, id);
                return Deferred.proposal(id);
            }
        });
    }
}
