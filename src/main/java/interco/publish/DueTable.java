package interco.publish;

import interco.base.Refusal;
import interco.broker.spi.Entry;
import interco.data.log.ChangeLog;
import interco.data.record.OriginRange;
import interco.data.record.Source;
import interco.data.table.Field;
import interco.data.table.Table;
import interco.db.Tx;
import interco.party.Party;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One table of a topic as it is due to one subscriber, within one transaction. */
public final class DueTable {
    /**
     * How far a subscriber has got.
     *
     * @param publishing whether the topic sends it what it lacks
     * @param batch it has every change up to this batch of the change log, and none while a load is under way
     * @param waitingSince of the first message that it has not processed, or else the first change that is in none
     */
    public record Progress(long batch, @Nullable Instant waitingSince, boolean publishing) {}

    private final Tx tx;
    private final Topic topic;
    private final Party party;
    private final DueRecords selection;
    private final DueRecords.Share share;

    private DueTable(Tx tx, Topic topic, Party party, DueRecords selection, DueRecords.Share share) {
        this.tx = tx;
        this.topic = topic;
        this.party = party;
        this.selection = selection;
        this.share = share;
    }

    /** Refuses a table that is not offered to the party. */
    public static DueTable of(Tx tx, String topicCode, long partyId, long tableId) {
        return Topic.find(tx, topicCode)
                .flatMap(topic -> Party.byId(tx, partyId)
                        .flatMap(party -> DueRecords.of(tx, topic, party)
                                .flatMap(selection -> Optional.ofNullable(selection.share(tableId))
                                        .map(share -> new DueTable(tx, topic, party, selection, share)))))
                .orElseThrow(() -> Refusal.conflict("The topic is no longer offered to it."));
    }

    /** The ids of a topic's subscribers. */
    public static List<Long> partiesOf(Tx tx, Topic topic) {
        return Register.rows(tx, topic.id()).stream()
                .map(Register.Subscriber::partyId)
                .toList();
    }

    public Table table() {
        return share.table();
    }

    public String serialization() {
        return topic.serialization();
    }

    public List<String> fields() {
        return share.fields().stream().map(Field::code).toList();
    }

    /** Equal for two that give the same entries. Only a table that is itself subscribed to can have records that came through the party. */
    public List<Object> identity() {
        boolean relayed = Source.all(tx).values().stream()
                .anyMatch(source -> !source.rulesFor(table()).isEmpty());
        return List.of(topic.id(), table().id(), fields(), selection.due(), relayed ? party.peer() : "");
    }

    /** Hands over its entries in a range, but for those that came through the party. It refuses while the topic holds changes back. */
    public void scan(OriginRange range, Consumer<Entry> reader) {
        if (topic.holdsBack(tx)) {
            throw Refusal.conflict(
                    "The topic is paused or stopped by its brake, with changes that have not been sent.");
        }
        range.scan(
                tx,
                table(),
                page -> selection.offers(share, page).stream()
                        .filter(entry -> !entry.path().contains(party.peer()))
                        .forEach(reader));
    }

    /** Of a subscriber that has processed the messages up to a number. */
    public Progress progress(long processed) {
        record Waiting(
                long logPosition, boolean ofLoad, @Nullable Instant createdAt) {}
        Register.Subscriber row = Register.find(tx, topic.id(), party).orElse(null);
        boolean loading = row == null || row.isLoading() || !row.due().equals(selection.due());
        Waiting first = tx.query("""
                        select log_position, of_load, created_at from topic_message
                        where company_id = :company and topic_id = :topic and number > :processed and number >= :floor
                          and (audience is null or :party = any (audience))
                        order by number limit 1""")
                .bind("topic", topic.id())
                .bind("processed", processed)
                .bind("floor", row == null ? null : row.floor())
                .bind("party", party.id())
                .mapTo(Waiting.class)
                .findOne()
                .orElseGet(() -> new Waiting(topic.logPosition(), false, firstUnpublished()));
        return new Progress(
                loading || first.ofLoad ? 0 : first.logPosition,
                first.createdAt,
                topic.state() == Topic.State.PUBLISHING && topic.problem() == null && row != null);
    }

    private @Nullable Instant firstUnpublished() {
        return ChangeLog.numbers(tx, topic.terms().tableIds(), topic.logPosition(), Long.MAX_VALUE, 1).stream()
                .findFirst()
                .flatMap(number -> ChangeLog.batch(tx, number))
                .map(batch -> ChangeLog.timeOf(tx, batch))
                .orElse(null);
    }
}
