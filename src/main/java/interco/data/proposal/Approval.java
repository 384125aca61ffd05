package interco.data.proposal;

import static java.util.Objects.requireNonNull;

import interco.access.Actor;
import interco.access.Intent;
import interco.data.log.Author;
import interco.data.log.Revision;
import interco.data.table.Control;
import interco.data.table.Table;
import interco.db.Database;
import interco.db.Tx;

/** The one place that says what needs a second person. */
public final class Approval {
    /** Set-up, or another act, that must wait as a proposal. Whoever opened the transaction stores that, once it is rolled back. */
    public static final class Needed extends RuntimeException {
        private final transient Author author;
        private final transient Action action;

        public Needed(Author author, Action action) {
            super(action.summary(), null, false, false);
            this.author = author;
            this.action = action;
        }

        public Deferred propose(Database database) {
            return database.in(
                    author.company(),
                    tx -> Deferred.proposal(NewProposal.by(tx, author).of(action)));
        }
    }

    private Approval() {}

    /** A new key counts too: swapping two would give each record the other's values. */
    public static boolean isNeeded(Revision revision) {
        Control control = revision.table().control();
        if (!control.hasApproval() || (!revision.isActive() && !revision.wasActive())) {
            return false;
        }
        return revision.isActive() != revision.wasActive()
                || revision.takesKey()
                || requireNonNull(revision.before()).values().differingFrom(revision.values()).keySet().stream()
                        .anyMatch(control::approves);
    }

    /** Whether some change that needs approval now would not, or a value that needs it would go. */
    public static boolean isLoosened(Table before, Table after) {
        return (before.control().approvesAll() && !after.control().approvesAll())
                || (before.control().hasApproval()
                        && !before.layout().key().equals(after.layout().key()))
                || before.fields().stream()
                        .filter(field -> before.control().approves(field.slot()))
                        .anyMatch(field -> after.fieldAt(field.slot()).isEmpty()
                                || !after.control().approves(field.slot()));
    }

    /** Goes on only for the approver of this very act, whose proposal is then applied with the transaction. */
    public static void require(Tx tx, Actor actor, Action action) {
        Intent.Granted granted = actor.intent().granted();
        if (granted == null) {
            throw new Needed(Author.of(actor, Author.Via.FORM), action);
        }
        Proposal.applyAction(tx, granted);
    }
}
