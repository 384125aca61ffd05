package interco.request;

import interco.base.Ids;
import interco.base.Json;
import interco.base.Refusal;
import interco.base.Slice;
import interco.broker.Protocol;
import interco.data.proposal.Proposal;
import interco.data.table.Catalog;
import interco.data.write.Erasure;
import interco.db.Tx;
import interco.work.Housekeeping;
import interco.work.Job;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A wish that this company has sent towards a record's owner. The schema explains the columns. */
public record Request(
        UUID id,
        Protocol.RequestState state,
        Instant createdAt,
        long subscriptionId,
        String owner,
        long tableId,
        @Nullable UUID recordId,
        String title,
        Shown shown,
        Ask ask,
        String author,
        String reason,
        @Nullable String comment,
        boolean cancelling,
        @Nullable Long forParty) {
    static final String JOB = "send-requests";

    private static final UUID LAST_ID = new UUID(-1, -1);

    /** In this company's own words and values. */
    @Json.Stored
    public record Shown(List<Difference> differences) {}

    public record Difference(
            String field, @Nullable String from, @Nullable String to) {}

    /** In the publisher's. */
    @Json.Stored
    public record Ask(String table, @Nullable UUID record, Map<String, String> values, int hops) {}

    public boolean isOpen() {
        return state == Protocol.RequestState.SENDING || state == Protocol.RequestState.PENDING;
    }

    public static Request get(Tx tx, String id) {
        return Ids.parse(id)
                .flatMap(uuid -> tx.query("select * from request where company_id = :company and id = :id")
                        .bind("id", uuid)
                        .mapTo(Request.class)
                        .findOne())
                .orElseThrow(() -> Refusal.notFound("request", id));
    }

    /** Newest first. */
    public static Slice<Request> list(Tx tx, Slice.Request page) {
        return tx.query(
                        "select * from request where company_id = :company and id < :after order by id desc limit :limit")
                .bind(
                        "after",
                        page.after() == null ? LAST_ID : Ids.parse(page.after()).orElseThrow(page::unknownCursor))
                .bind("limit", page.fetch())
                .setFetchSize(20)
                .mapTo(Request.class)
                .withIterator(rows -> page.take(rows, Request::weight, Request::id));
    }

    private long weight() {
        return 6
                * ask.values.values().stream()
                        .mapToLong(value -> 100 + value.length())
                        .sum();
    }

    public static List<Request> openFor(Tx tx, UUID record) {
        return tx.query(
                        "select * from request where company_id = :company and record_id = :record and state in ('sending', 'pending') order by id limit 20")
                .bind("record", record)
                .mapTo(Request.class)
                .list();
    }

    static Optional<Request> passingOn(Tx tx, long party, UUID theirs) {
        return tx.query("select * from request where company_id = :company and for_party = :party and for_id = :id")
                .bind("party", party)
                .bind("id", theirs)
                .mapTo(Request.class)
                .findOne();
    }

    void cancel(Tx tx) {
        tx.update("update request set cancelling = true where company_id = :company and id = :id")
                .bind("id", id)
                .execute();
        new Job(JOB, subscriptionId).request(tx);
    }

    void become(Tx tx, Protocol.RequestState next, @Nullable String words) {
        if (tx.update("""
                update request set state = :state, comment = :comment, decided_at = :now
                where company_id = :company and id = :id and state in ('sending', 'pending') and (state, comment) is distinct from (:state, :comment)""")
                                .bind("state", next)
                                .bind("comment", words)
                                .bind("id", id)
                                .execute()
                        > 0
                && forParty != null) {
            new Job(Proposal.TELL_REQUESTER, forParty).request(tx);
        }
    }

    /** Those for a new record are known by its key. */
    public static void erase(Tx tx, Erasure erasure) {
        Optional.ofNullable(erasure.tableId())
                .flatMap(Catalog.of(tx)::find)
                .ifPresent(table -> tx.update("""
                        delete from request where company_id = :company and table_id = :table
                            and (record_id = :record or (record_id is null and title = any (:titles) and created_at <= :at))""")
                        .bind("table", table.id())
                        .bindByType("record", erasure.recordId(), UUID.class)
                        .bindArray(
                                "titles",
                                String.class,
                                erasure.keys().stream().map(table::title).toList())
                        .bind("at", erasure.at())
                        .execute());
    }

    /** Removes some that have had their outcome for long. */
    public static boolean prune(Tx tx, Instant before) {
        return tx.update("""
                delete from request where company_id = :company and id = any (array(
                    select id from request where company_id = :company and state not in ('sending', 'pending') and decided_at < :before limit :limit))""")
                        .bind("before", before)
                        .bind("limit", Housekeeping.AT_ONCE)
                        .execute()
                > 0;
    }
}
