package interco.bulk;

import static java.util.Objects.requireNonNull;

import interco.access.Actor;
import interco.access.People;
import interco.access.Permission;
import interco.base.Expected;
import interco.base.Refusal;
import interco.base.Text;
import interco.data.log.Author;
import interco.data.log.Change;
import interco.data.log.Revision;
import interco.data.proposal.Approval;
import interco.data.proposal.ProposedChanges;
import interco.data.record.DataRecord;
import interco.data.record.RecordCounts;
import interco.data.record.Scans;
import interco.data.table.Catalog;
import interco.data.table.Table;
import interco.data.write.Editing;
import interco.data.write.Outcome;
import interco.data.write.Writer;
import interco.db.Database;
import interco.db.Tx;
import interco.limit.Activity;
import interco.publish.Topic;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;

/** Previews and makes changes of many records. Each is one change set, under the rules, approval and brakes of any other. */
public final class BulkChanges {
    private static final int EXAMPLES = 20;

    /**
     * What a change would do.
     *
     * @param overrides the subscribed records that would get a value of this company's own
     * @param brakes the topics whose brakes may stop it, by name
     * @param tag with it, the change is made only if the records are still those of the preview
     */
    public record Preview(
            Outcome outcome,
            List<ProposedChanges.Line> examples,
            List<String> recipients,
            boolean needsApproval,
            long overrides,
            List<String> brakes,
            String tag) {}

    private final Database database;
    private final Writer writer;

    public BulkChanges(Database database, Writer writer) {
        this.database = database;
        this.writer = writer;
    }

    /** It takes no lock, and refuses what the change itself would be refused for. */
    public Preview preview(Actor actor, String tableCode, Function<Table, BulkChange> read) {
        actor.require(Permission.EDIT_RECORDS);
        Activity.describeReading("The preview of a change");
        return database.snapshot(actor.companyId(), tx -> {
            Table table = Catalog.of(tx).get(tableCode);
            People.requireEditing(tx, actor.caller(), table.id(), table.name());
            BulkChange change = read.apply(table);
            List<UUID> found = change.find(tx);
            Reading reading = new Reading(tx, table);
            Editing editing = Editing.trial(tx, reading::add);
            change.carryOut(tx, editing, found);
            Outcome outcome = editing.finish();
            reading.refuseReferred(found);
            return new Preview(
                    outcome,
                    reading.examples,
                    reading.audience.names(),
                    reading.needsApproval,
                    reading.overrides,
                    Topic.all(tx).stream()
                            .filter(topic -> topic.mayBrake(
                                    table,
                                    outcome.updated() + outcome.deleted(),
                                    RecordCounts.of(tx).in(table)))
                            .map(Topic::name)
                            .toList(),
                    change.tag(tx, found));
        });
    }

    public Outcome apply(
            Actor actor, Author.Via via, String tableCode, Expected expected, Function<Table, BulkChange> read) {
        actor.require(Permission.EDIT_RECORDS);
        Activity.describe("A change of many records");
        return writer.write(actor.companyId(), writing -> {
            BulkChange change = read.apply(writing.catalog().get(tableCode));
            List<UUID> found = change.find(writing.tx());
            if (!expected.equals(Expected.ANY) && !expected.allows(change.tag(writing.tx(), found))) {
                throw new Refusal(
                        Refusal.Kind.STALE,
                        "The records have changed since the preview, so nothing was done. Look at it again.");
            }
            Editing editing = new Editing(
                    writing, Author.of(actor, via, change.deletes() ? "Deleted at once" : "Changed at once"), true);
            change.carryOut(writing.tx(), editing, found);
            return editing.finish();
        });
    }

    /** What a preview gathers from the revisions that would be stored. */
    private static final class Reading {
        private final Tx tx;
        private final Table table;
        private final Audience audience;
        private final List<ProposedChanges.Line> examples = new ArrayList<>();
        private final Set<String> deletedKeys = new HashSet<>();
        private final boolean referable;
        private boolean needsApproval;
        private long overrides;

        Reading(Tx tx, Table table) {
            this.tx = tx;
            this.table = table;
            audience = new Audience(tx);
            referable = !Catalog.of(tx).referencesTo(table).isEmpty();
        }

        void add(List<Revision> revisions) {
            List<Change> changes = revisions.stream().map(Change::proposing).toList();
            changes.stream()
                    .limit(EXAMPLES - examples.size())
                    .forEach(change -> examples.add(new ProposedChanges.Line(table, change)));
            if (!changes.isEmpty()) {
                audience.add(table, changes);
            }
            for (Revision revision : revisions) {
                DataRecord before = requireNonNull(revision.before());
                needsApproval = needsApproval || Approval.isNeeded(Catalog.of(tx), revision);
                overrides += revision.provenance() != null
                                && !before.pins()
                                        .containsAll(revision.provenance()
                                                .deviations()
                                                .pins())
                        ? 1
                        : 0;
                if (referable && before.isActive() && !revision.isActive()) {
                    deletedKeys.add(before.liveKey());
                }
            }
            Activity.keeps(200L * deletedKeys.size());
        }

        /** A trial leaves the records in place, so it can't tell by itself that a delete would break a reference. */
        void refuseReferred(List<UUID> deleted) {
            if (deletedKeys.isEmpty()) {
                return;
            }
            Set<UUID> going = new HashSet<>(deleted);
            List<String> referred =
                    Scans.referredKeys(tx, table, deletedKeys, record -> !going.contains(record.id())).stream()
                            .sorted()
                            .map(table::title)
                            .toList();
            if (!referred.isEmpty()) {
                throw Refusal.conflict("%s must stay, since other records refer to %s."
                        .formatted(Text.some(referred), referred.size() == 1 ? "it" : "them"));
            }
        }
    }
}
