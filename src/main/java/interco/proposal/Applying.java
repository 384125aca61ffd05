package interco.proposal;

import static java.util.Objects.requireNonNull;

import interco.access.Intent;
import interco.base.Refusal;
import interco.data.log.Author;
import interco.data.log.Change;
import interco.data.log.PostedChanges;
import interco.data.proposal.Proposal;
import interco.data.proposal.ProposedChanges;
import interco.data.write.Outcome;
import interco.data.write.Replay;
import interco.data.write.Writer;
import interco.data.write.Writing;
import interco.db.ArrayArgument;
import interco.db.Database;
import interco.db.Tx;
import interco.intake.held.Held;
import interco.intake.held.PostedOffer;
import interco.limit.Activity;
import interco.work.Next;
import interco.work.Workers;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;

/** The worker that applies proposals when their time has come, and finds those that changes have outdated. */
public final class Applying {
    /** A dated change that has come to need approval, and has none. */
    private static final class Unapproved extends RuntimeException {}

    private final Database database;
    private final Writer writer;

    public Applying(Database database, Writer writer) {
        this.database = database;
        this.writer = writer;
    }

    public void register(Workers workers) {
        workers.handle(Proposal.JOB.kind(), (company, unused) -> step(company));
    }

    static void apply(Writing writing, Proposal proposal) {
        Activity.describe("Applying a proposal by " + proposal.author());
        String approver =
                proposal.maintained() ? proposal.party() + ", which maintains the field" : proposal.approver();
        Outcome outcome = Replay.apply(
                writing,
                proposal,
                new Author(
                        writing.tx().company(),
                        proposal.author(),
                        proposal.via(),
                        proposal.note(),
                        null,
                        proposal.reverts(),
                        new Intent(
                                proposal.reason(),
                                null,
                                new Intent.Granted(proposal.id(), proposal.author(), approver))));
        if (approver == null && writing.gate().needsApproval()) {
            throw new Unapproved();
        }
        if (proposal.effective() != null && proposal.isPersonal()) {
            carryOn(writing.tx(), proposal);
        }
        if (proposal.sourceId() != null && outcome.changeSet() != null) {
            PostedChanges.note(
                    writing.tx(),
                    outcome.changeSet(),
                    proposal.sourceId(),
                    Held.byOrigins(writing.tx(), proposal.tables().get(0), List.of(requireNonNull(proposal.origin())))
                            .stream()
                            .filter(row -> row.offer() instanceof PostedOffer)
                            .flatMap(row -> row.posted().posts().stream())
                            .toList(),
                    null);
        }
        proposal.markApplied(writing.tx(), outcome.changeSet());
    }

    /** Keeps a series of dated changes, such as January's price and July's, from outdating each other. */
    private static void carryOn(Tx tx, Proposal applied) {
        new ProposedChanges(tx, applied.id()).forEach(batch -> {
            Map<UUID, Change> changes = batch.changes().stream()
                    .collect(Collectors.toMap(Change::id, change -> change, (first, last) -> last));
            tx.query("""
                    select id from proposal where company_id = :company and state in ('pending', 'scheduled') and effective > :effective and id = any (array(
                        select proposal_id from proposal_record where company_id = :company and record_id = any (:records)))""")
                    .bind("effective", applied.effective())
                    .bind("records", ArrayArgument.ofIds(batch.changes(), Change::id))
                    .mapTo(UUID.class)
                    .list()
                    .forEach(later -> new ProposedChanges(tx, later).follow(changes));
        });
    }

    static void markOutdated(Tx tx, String id, Refusal why) {
        Proposal proposal = Proposal.lock(tx, id);
        if (proposal.isOpen()) {
            proposal.become(
                    tx,
                    Proposal.State.OUTDATED,
                    why.kind() == Refusal.Kind.STALE
                            ? "The set-up has been changed since it was proposed."
                            : why.detail());
        }
    }

    private Next step(int company) {
        Optional<Proposal> next = database.in(
                company,
                tx -> tx.query(
                                "select * from proposal where company_id = :company and state = 'scheduled' order by effective, id limit 1")
                        .mapTo(Proposal.class)
                        .findOne());
        Optional<Duration> wait =
                next.map(proposal -> Duration.between(database.now(), requireNonNull(proposal.effective())));
        if (wait.filter(time -> time.compareTo(Duration.ZERO) <= 0).isPresent()) {
            applyDue(company, next.orElseThrow().id().toString());
            return Next.AGAIN;
        }
        return recheck(company) ? Next.AGAIN : wait.map(Next::in).orElse(Next.DONE);
    }

    private void applyDue(int company, String id) {
        try {
            writer.run(
                    company,
                    writing -> Optional.of(Proposal.lock(writing.tx(), id))
                            .filter(proposal -> proposal.state() == Proposal.State.SCHEDULED)
                            .ifPresent(proposal -> apply(writing, proposal)));
        } catch (Refusal refusal) {
            database.run(company, tx -> markOutdated(tx, id, refusal));
        } catch (Unapproved unapproved) {
            database.run(
                    company,
                    tx -> Optional.of(Proposal.lock(tx, id))
                            .filter(Proposal::isOpen)
                            .ifPresent(proposal -> proposal.become(
                                    tx,
                                    Proposal.State.PENDING,
                                    "It has come to need approval since it was scheduled.")));
        }
    }

    /** The mark goes first, so that a change which comes meanwhile sets it again. Tells whether there was one to look at. */
    private boolean recheck(int company) {
        Optional<Proposal> marked =
                database.in(company, tx -> tx.query("""
                update proposal set recheck = false
                where company_id = :company and id = (select id from proposal where company_id = :company and recheck limit 1) returning *""").mapTo(Proposal.class).findOne());
        marked.filter(Proposal::isOpen)
                .ifPresent(proposal -> database.snapshot(company, tx -> Replay.whyOutdated(tx, proposal))
                        .ifPresent(why -> database.run(
                                company, tx -> markOutdated(tx, proposal.id().toString(), Refusal.conflict(why)))));
        return marked.isPresent();
    }
}
