package interco.proposal;

import static java.util.Objects.requireNonNull;

import interco.access.Actor;
import interco.access.Audit;
import interco.access.Caller;
import interco.access.Intent;
import interco.access.People;
import interco.access.Permission;
import interco.base.Refusal;
import interco.data.proposal.Action;
import interco.data.proposal.Proposal;
import interco.data.write.Replay;
import interco.data.write.Writer;
import interco.data.write.Writing;
import interco.db.Database;
import interco.db.Tx;
import interco.intake.held.HeldRows;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What people decide about proposals. */
public final class Proposals {
    public static final int MOST_AT_ONCE = 1000;

    /** Carries out an action for its approver, through the operation that proposed it. */
    public interface Actions {
        void carryOut(Actor approver, Action action);
    }

    public enum Verdict {
        APPROVE,
        REJECT
    }

    /** Of several, one that could not be decided, and why. */
    public record Left(String id, String detail) {}

    public record Decided(long decided, List<Left> left) {}

    private final Database database;
    private final Writer writer;
    private final Actions actions;

    public Proposals(Database database, Writer writer, Actions actions) {
        this.database = database;
        this.writer = writer;
        this.actions = actions;
    }

    /** Why someone can't approve it, if they can't. */
    public static Optional<String> objection(Tx tx, Actor actor, Proposal proposal) {
        return People.of(tx, actor.caller()).equals(proposal.person())
                        || (actor.caller() instanceof Caller.Token token
                                && proposal.token() != null
                                && proposal.token().equals(token.id()))
                ? Optional.of(
                        proposal.sourceId() == null
                                ? "A proposal needs a second person, and this one is your own."
                                : "A proposal needs a second person, and you were the last to set up what has made this one.")
                : lacking(tx, actor, proposal);
    }

    static Optional<String> lacking(Tx tx, Actor actor, Proposal proposal) {
        if (!actor.can(Permission.APPROVE) || (proposal.action() != null && !actor.can(Permission.SET_UP_COMPANY))) {
            return Optional.of("This proposal is for %s to decide."
                    .formatted(proposal.action() != null ? "an admin" : "an editor"));
        }
        return Optional.of("You may approve only for some tables, and this is about another.")
                .filter(why -> !People.scopeOf(tx, actor.caller()).mayApprove(proposal.tables()));
    }

    private static Proposal toDecide(Tx tx, Actor actor, String id) {
        Proposal proposal = Proposal.lock(tx, id);
        objection(tx, actor, proposal).ifPresent(why -> {
            throw new Refusal(Refusal.Kind.FORBIDDEN, why);
        });
        if (proposal.state() != Proposal.State.PENDING) {
            throw proposal.notOpen();
        }
        return proposal;
    }

    /** One that is dated for later is then scheduled. One that can no longer be applied becomes outdated, which is refused. */
    public Proposal approve(Actor actor, String id, @Nullable String given) {
        actor.require(Permission.APPROVE);
        String comment = Intent.checked("comment", given);
        Proposal asked = database.in(actor.companyId(), tx -> toDecide(tx, actor, id));
        try {
            if (asked.action() != null) {
                Intent.Granted granted = new Intent.Granted(
                        asked.id(), asked.author(), actor.caller().signature());
                actions.carryOut(actor.with(new Intent(asked.reason(), null, granted)), asked.action());
                database.run(actor.companyId(), tx -> {
                    // It may have come to need no approval.
                    if (Proposal.lock(tx, id).state() == Proposal.State.PENDING) {
                        Proposal.applyAction(tx, granted);
                    }
                    note(tx, actor, asked, "Approved a proposal", comment);
                });
            } else {
                writer.run(actor.companyId(), writing -> approveChanges(writing, actor, id, comment));
            }
        } catch (Refusal refusal) {
            if (refusal.kind() == Refusal.Kind.FORBIDDEN || refusal.kind() == Refusal.Kind.UNAVAILABLE) {
                throw refusal;
            }
            throw database.in(actor.companyId(), tx -> {
                // Another approver may have been quicker.
                if (Proposal.lock(tx, id).state() == Proposal.State.PENDING) {
                    Applying.markOutdated(tx, id, refusal);
                }
                return Proposal.get(tx, id).notOpen();
            });
        }
        return database.in(actor.companyId(), tx -> Proposal.get(tx, id));
    }

    private static void approveChanges(Writing writing, Actor actor, String id, @Nullable String comment) {
        Tx tx = writing.tx();
        Proposal proposal = toDecide(tx, actor, id);
        note(tx, actor, proposal, "Approved a proposal", comment);
        if (proposal.effective() != null && proposal.effective().isAfter(tx.now())) {
            Replay.whyOutdated(tx, proposal).ifPresent(why -> {
                throw Refusal.conflict(why);
            });
            proposal.become(tx, Proposal.State.SCHEDULED, null);
        } else {
            Applying.apply(writing, Proposal.get(tx, id));
        }
    }

    private static void note(Tx tx, Actor actor, Proposal proposal, String what, @Nullable String comment) {
        proposal.decide(
                tx,
                actor.caller().signature(),
                People.originOf(tx, actor.caller()).orElse(null),
                comment);
        Audit.record(tx, actor.caller(), what, "%s, by %s".formatted(proposal.summary(), proposal.author()));
    }

    public Proposal reject(Actor actor, String id, @Nullable String given) {
        actor.require(Permission.APPROVE);
        String comment = Intent.checked("comment", given);
        if (comment == null) {
            throw Refusal.invalid("comment", "Say why it is rejected, for its author.");
        }
        return writer.write(actor.companyId(), writing -> {
            Tx tx = writing.tx();
            Proposal proposal = toDecide(tx, actor, id);
            note(tx, actor, proposal, "Rejected a proposal", comment);
            proposal.become(tx, Proposal.State.REJECTED, null);
            if (proposal.origin() != null) {
                HeldRows.decline(
                        tx,
                        requireNonNull(proposal.sourceId()),
                        proposal.tables().get(0),
                        proposal.origin());
            }
            return Proposal.get(tx, id);
        });
    }

    /** Each by itself, oldest first. */
    public Decided decide(Actor actor, Verdict verdict, List<String> ids, @Nullable String comment) {
        actor.require(Permission.APPROVE);
        if (ids.isEmpty() || ids.size() > MOST_AT_ONCE) {
            throw Refusal.invalid("ids", "Choose 1 to 1,000 proposals.");
        }
        List<String> each = ids.stream().distinct().sorted().toList();
        List<Left> left = new ArrayList<>();
        for (String id : each) {
            try {
                if (verdict == Verdict.APPROVE) {
                    approve(actor, id, comment);
                } else {
                    reject(actor, id, comment);
                }
            } catch (Refusal refusal) {
                if (refusal.kind() == Refusal.Kind.INVALID) {
                    throw refusal;
                }
                left.add(new Left(id, refusal.detail()));
            }
        }
        return new Decided(each.size() - left.size(), left);
    }

    /** Its author can, and whoever could decide on it. A source's or a party's is rejected in the place of that. */
    public static boolean mayCancel(Tx tx, Actor actor, Proposal proposal) {
        return (proposal.isOpen() || (proposal.state() == Proposal.State.OUTDATED && proposal.effective() != null))
                && (proposal.isPersonal() || proposal.state() == Proposal.State.OUTDATED)
                && actor.can(Permission.EDIT_RECORDS)
                && (People.of(tx, actor.caller()).equals(proposal.person())
                        || lacking(tx, actor, proposal).isEmpty());
    }

    public Proposal cancel(Actor actor, String id) {
        actor.require(Permission.EDIT_RECORDS);
        return database.in(actor.companyId(), tx -> {
            Proposal proposal = Proposal.lock(tx, id);
            if (!mayCancel(tx, actor, proposal)) {
                throw proposal.isOpen()
                        ? new Refusal(
                                Refusal.Kind.FORBIDDEN,
                                !proposal.isPersonal()
                                        ? "Only a person's proposal can be cancelled. Reject this one."
                                        : "Only its author can cancel it, or someone who could decide on it.")
                        : proposal.notOpen();
            }
            proposal.become(
                    tx,
                    Proposal.State.CANCELLED,
                    "%s has cancelled it.".formatted(actor.caller().signature()));
            Audit.record(
                    tx,
                    actor.caller(),
                    "Cancelled a proposal",
                    "%s, by %s".formatted(proposal.summary(), proposal.author()));
            return Proposal.get(tx, id);
        });
    }
}
