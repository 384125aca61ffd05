package interco.data.proposal;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import interco.access.Actor;
import interco.access.Intent;
import interco.data.log.Author;
import interco.data.log.Revision;
import interco.data.table.Catalog;
import interco.data.table.Control;
import interco.data.table.Field;
import interco.data.table.Table;
import interco.db.Database;
import interco.db.Tx;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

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
            return database.in(author.company(), tx -> Deferred.proposal(NewProposal.of(tx, author, action)));
        }
    }

    private Approval() {}

    /** A new key counts too, since swapping two would give each record the other's values. So does a record's getting a publisher. */
    public static boolean isNeeded(Catalog catalog, Revision revision) {
        Control control = revision.table().control();
        boolean adopted = revision.wasActive()
                && revision.source() != null
                && requireNonNull(revision.before()).source() == null;
        if ((adopted || (revision.leavesKey() && revision.key() != null))
                && !guardingKeysOf(catalog, revision.table()).isEmpty()) {
            return true;
        }
        if (!control.hasApproval() || (!revision.isActive() && !revision.wasActive())) {
            return false;
        }
        return revision.isActive() != revision.wasActive()
                || revision.takesKey()
                || adopted
                || requireNonNull(revision.before()).values().differingFrom(revision.values()).keySet().stream()
                        .anyMatch(control::approves);
    }

    /** The tables in which a rename in this one would be carried over to a value that needs approval. */
    static List<Table> guardingKeysOf(Catalog catalog, Table table) {
        return guardingKeysOf(catalog, table, new HashSet<>()).distinct().toList();
    }

    private static Stream<Table> guardingKeysOf(Catalog catalog, Table table, Set<Long> seen) {
        return !seen.add(table.id())
                ? Stream.empty()
                : catalog.referencesTo(table).stream()
                        .flatMap(reference -> reference.readsAny(guardedSlots(reference.from()))
                                ? Stream.of(reference.from())
                                : reference.readsAny(keySlots(reference.from()))
                                        ? guardingKeysOf(catalog, reference.from(), seen)
                                        : Stream.empty());
    }

    private static Set<Integer> keySlots(Table table) {
        return table.keyFields().stream().map(Field::slot).collect(toSet());
    }

    /** The slots whose change needs approval, here or where it is carried over to. */
    public static Set<Integer> guardedSlots(Catalog catalog, Table table) {
        return table.control().hasApproval() || guardingKeysOf(catalog, table).isEmpty()
                ? guardedSlots(table)
                : keySlots(table);
    }

    /** Those that need approval, and with them the key. */
    private static Set<Integer> guardedSlots(Table table) {
        return table.fields().stream()
                .filter(field -> table.control().approves(field.slot())
                        || (table.control().hasApproval() && table.isKey(field)))
                .map(Field::slot)
                .collect(toSet());
    }

    /** Whether some change that needs approval now would not, or a value that needs it would go. */
    public static boolean isLoosened(Table before, Table after) {
        // What a field refers to can rename it.
        return after.fields().stream()
                        .anyMatch(field -> field.references() != null
                                && before.fieldAt(field.slot())
                                        .filter(old -> !Objects.equals(field.references(), old.references())
                                                || !field.via().equals(old.via()))
                                        .isPresent()
                                && Stream.concat(
                                                Stream.of(field),
                                                field.via().values().stream()
                                                        .flatMap(via -> after.field(via.field()).stream()))
                                        .map(Field::slot)
                                        .anyMatch(guardedSlots(before)::contains))
                || (before.control().approvesAll() && !after.control().approvesAll())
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
