package interco.publish;

import interco.base.Refusal;
import interco.data.log.ChangeLog;
import interco.data.record.DataRecord;
import interco.data.search.Filter;
import interco.data.table.Catalog;
import interco.data.table.Table;
import interco.db.Tx;
import interco.party.Party;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A topic.
 *
 * @param logPosition the last batch of the change log that it has dealt with
 * @param stoppedAt the change set at which its brake has stopped it
 * @param confirmed the last change set that someone let through the brake
 */
public record Topic(
        long id,
        String code,
        String name,
        String serialization,
        boolean paused,
        @Nullable Integer brake,
        Terms terms,
        long logPosition,
        long lastNumber,
        @Nullable Long stoppedAt,
        long confirmed,
        @Nullable String problem) {
    public enum State {
        PAUSED,
        STOPPED,
        PUBLISHING
    }

    public State state() {
        return paused ? State.PAUSED : stoppedAt != null ? State.STOPPED : State.PUBLISHING;
    }

    public TopicSpec spec(Tx tx) {
        List<Party> parties = Party.all(tx);
        return new TopicSpec(
                name,
                serialization,
                paused,
                brake,
                terms.subscribersSpec(parties),
                terms.tablesSpec(Catalog.of(tx), parties));
    }

    boolean hasUnpublishedChanges(Tx tx) {
        return !ChangeLog.numbers(tx, terms.tableIds(), logPosition, Long.MAX_VALUE, 1)
                .isEmpty();
    }

    /** Whether a pause or the brake keeps changes from subscribers, who then must not see the records as they are. */
    boolean holdsBack(Tx tx) {
        return paused
                ? hasUnpublishedChanges(tx)
                : Brake.check(tx, this, DueRecords.widest(tx, this), logPosition, ChangeLog.head(tx))
                                .stoppedAt()
                        != null;
    }

    /** The first batch of the change log that some topic has yet to publish. */
    public static long firstUnread(Tx tx) {
        return all(tx).stream()
                .flatMap(topic ->
                        ChangeLog.numbers(tx, topic.terms.tableIds(), topic.logPosition, Long.MAX_VALUE, 1).stream())
                .min(Long::compare)
                .orElse(Long.MAX_VALUE);
    }

    /** Whether changing so many of a table's records is too many for its brake, if they and their fields are published. */
    public boolean mayBrake(Table table, long changed, long all) {
        return brake != null && changed > all * brake / 100 && terms.tableIds().contains(table.id());
    }

    public static List<Topic> all(Tx tx) {
        return tx.query("select * from topic where company_id = :company order by lower(name), id")
                .mapTo(Topic.class)
                .list();
    }

    public static Optional<Topic> find(Tx tx, String code) {

        return tx.query("select * from topic where company_id = :company and code = :code")
                .bind("code", code)
                .mapTo(Topic.class)
                .findOne();
    }

    public static Topic get(Tx tx, String code) {
        return find(tx, code).orElseThrow(() -> Refusal.notFound("topic", code));
    }

    static Optional<Topic> ofSubscriber(Tx tx, long registerRow) {
        return tx.query(
                        "select * from topic where company_id = :company and id = (select topic_id from topic_register where company_id = :company and id = :row)")
                .bind("row", registerRow)
                .mapTo(Topic.class)
                .findOne();
    }

    static Optional<Topic> lock(Tx tx, long id) {

        return tx.query("select * from topic where company_id = :company and id = :id for no key update")
                .bind("id", id)
                .mapTo(Topic.class)
                .findOne();
    }

    /** Tells which of a table's records some topic offers. */
    public static Predicate<DataRecord> publishes(Tx tx, Table table) {
        List<Filter> filters = all(tx).stream()
                .flatMap(topic -> topic.terms.tables().stream())
                .filter(part -> part.tableId() == table.id())
                .map(part -> Filter.saved(table, part.filter()))
                .toList();
        return record ->
                record.offeredAs() != null && filters.stream().anyMatch(filter -> filter.matches(record.values()));
    }
}
