package interco.announce;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import interco.access.Companies;
import interco.base.Ids;
import interco.data.log.Change;
import interco.data.log.ChangeLog;
import interco.data.log.PostedChanges;
import interco.data.record.DataRecord;
import interco.data.record.Records;
import interco.data.search.Filter;
import interco.data.table.Table;
import interco.data.table.Values;
import interco.db.Tx;
import interco.document.Body;
import interco.document.Dispatch;
import interco.document.FeedDeliveries;
import interco.document.Point;
import interco.document.Submission;
import interco.feed.TableFeed;
import interco.markup.Xml;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One step of an announcement: the next changes from the log, or else a page of the current records. */
final class AnnounceStep {
    private static final int AT_ONCE = 500;

    private final Tx tx;
    private final Dispatch dispatch;
    private final Announcement announcement;
    private final Table table;
    private final Filter filter;
    private final SyncDocument documents;
    private long variation;

    private AnnounceStep(Tx tx, Dispatch dispatch, Announcement announcement) {
        this.tx = tx;
        this.dispatch = dispatch;
        this.announcement = announcement;
        table = announcement.table();
        filter = Filter.saved(table, announcement.spec().filter());
        documents = new SyncDocument(
                announcement.spec(), table, Companies.current(tx).code());
        // Starting from the time keeps it rising after a restore, and after the announcement has been set up anew.
        variation = Math.max(announcement.row().variation(), tx.now().toEpochMilli());
    }

    /** It takes the points before the announcement, as whoever removes one does. */
    static Optional<AnnounceStep> of(Tx tx, long id) {
        Dispatch dispatch = new Dispatch(tx);
        return Announcement.lock(tx, id).map(announcement -> new AnnounceStep(tx, dispatch, announcement));
    }

    /** Tells whether there may be more. */
    boolean next() {
        long head = ChangeLog.head(tx);
        long position = drain(head);
        UUID after = announcement.row().loadAfter();
        if (after != null && position == head) {
            List<DataRecord> page = Records.page(tx, table, after, AT_ONCE);
            page.stream()
                    .filter(record -> record.isActive() && filter.matches(record.values()))
                    .forEach(record -> send(SyncDocument.Action.REPLACE, record.id(), record.values(), null));
            after = page.isEmpty() ? null : page.get(page.size() - 1).id();
        }
        save(position, after);
        return position < head || after != null;
    }

    /** Returns how far it got. */
    private long drain(long head) {
        Set<Long> ownFeeds = TableFeed.of(tx, announcement.point()).stream()
                .map(TableFeed::id)
                .collect(toSet());
        List<Long> numbers =
                ChangeLog.numbers(tx, List.of(table.id()), announcement.row().logPosition(), head, AT_ONCE);
        Map<List<Long>, Optional<Long>> senders = new HashMap<>();
        int looked = 0;
        for (long number : numbers) {
            ChangeLog.Batch batch = ChangeLog.batch(tx, number).orElseThrow();
            PostedChanges posted = new PostedChanges(tx, batch.changeSet());
            for (Change change : batch.changes()) {
                Optional<PostedChanges.Row> feed = posted.of(change.id());
                if (!change.erased()
                        && change.event() != Change.Event.NONE
                        && feed.filter(row -> ownFeeds.contains(row.sourceId())).isEmpty()) {
                    announce(
                            change,
                            feed.flatMap(row -> senders.computeIfAbsent(
                                            row.posts(), posts -> FeedDeliveries.soleSender(tx, posts)))
                                    .orElse(null));
                }
            }
            looked += Math.max(1, batch.changes().size());
            if (looked >= AT_ONCE) {
                return number;
            }
        }
        return head;
    }

    /** To its receiver, a new key is another record, and one that leaves the filter is gone. */
    private void announce(Change change, @Nullable Long cameFrom) {
        Values old = change.oldValues();
        boolean was = change.event() != Change.Event.CREATED && filter.matches(old);
        boolean is = (change.event() == Change.Event.CREATED || change.event() == Change.Event.UPDATED)
                && filter.matches(change.values());
        boolean stays = was && is && table.keyOf(old).equals(table.keyOf(change.values()));
        // Where keys were swapped, or a withdrawn record is deleted, another record has the key by now.
        if (was && !stays && !isTaken(table.keyOf(old), change.id())) {
            send(SyncDocument.Action.DELETE, change.id(), old, cameFrom);
        }
        if (is && !(stays && documents.texts(old).equals(documents.texts(change.values())))) {
            send(stays ? SyncDocument.Action.CHANGE : SyncDocument.Action.ADD, change.id(), change.values(), cameFrom);
        }
    }

    private boolean isTaken(String key, UUID byOtherThan) {
        return Records.byKeys(tx, table, List.of(key)).values().stream()
                .anyMatch(record ->
                        record.isActive() && !record.id().equals(byOtherThan) && filter.matches(record.values()));
    }

    /** For a record that has been erased, and of which the log has nothing left. */
    void sendDelete(UUID record, String key) {
        if (!isTaken(key, record)) {
            send(SyncDocument.Action.DELETE, record, Values.EMPTY.with(table.keyValues(key)), null);
            save(announcement.row().logPosition(), announcement.row().loadAfter());
        }
    }

    private void send(SyncDocument.Action action, UUID record, Values values, @Nullable Long except) {
        Point point = announcement.point();
        String name = requireNonNull(announcement.spec().document());
        dispatch.announce(
                point,
                new Submission(
                        Ids.next().toString(),
                        name,
                        Point.DEFAULT_ADDRESS,
                        null,
                        Body.of(documents.of(action, values, ++variation, tx.now()), "application/xml"),
                        record),
                except,
                action == SyncDocument.Action.DELETE
                                || documents.texts(values).stream().allMatch(Xml::canCarry)
                        ? null
                        : "%s holds a control character, which XML can't carry. Mend the record, or resubmit this to send it with a space there."
                                .formatted(table.title(table.keyOf(values))));
    }

    private void save(long position, @Nullable UUID after) {
        tx.update(
                        "update announcement set log_position = :position, load_after = :after, variation = :variation where company_id = :company and id = :id")
                .bind("position", position)
                .bindByType("after", after, UUID.class)
                .bind("variation", variation)
                .bind("id", announcement.id())
                .execute();
    }
}
