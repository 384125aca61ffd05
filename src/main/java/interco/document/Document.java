package interco.document;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import interco.base.Ids;
import interco.base.Json;
import interco.base.Refusal;
import interco.db.Tx;
import interco.delivery.Push;
import interco.limit.Activity;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A document in one company, without its body. The schema explains the columns. */
public record Document(
        UUID id,
        long number,
        Instant createdAt,
        long senderId,
        String sender,
        String messageId,
        String name,
        String fromLogicalId,
        String toLogicalId,
        @Nullable String inReplyTo,
        String contentType,
        @Nullable String bodId,
        List<String> path,
        State state,
        String detail,
        @Nullable UUID requestId,
        Trace trace,
        int size,
        @Nullable UUID about) {
    public enum State {
        UNROUTED,
        FILTERED,
        /** Its codes can't be translated yet. */
        HELD,
        PENDING,
        DELIVERED,
        FAILED
    }

    /** What has happened to it in this company, oldest first. */
    @Json.Stored
    public record Trace(@JsonValue List<Step> steps) {
        @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
        public Trace {}
    }

    public record Step(Instant at, String text, boolean warning) {}

    public boolean cameFromAParty() {
        return !path.isEmpty();
    }

    public boolean canBeResubmitted() {
        return state != State.PENDING && state != State.DELIVERED;
    }

    /** How many times its bytes a body takes on its way out: from the database, as text, and within JSON. */
    static final long COPIES = 8;

    public byte[] body(Tx tx) {
        Activity.unpacks(COPIES * size);
        return tx.query("select body from document_body where company_id = :company and document_id = :id")
                .bind("id", id)
                .mapTo(byte[].class)
                .one();
    }

    Submission submission(Tx tx) {
        return new Submission(messageId, name, toLogicalId, inReplyTo, Body.of(body(tx), contentType), about);
    }

    public static Document get(Tx tx, String id) {
        return Ids.parse(id).flatMap(uuid -> find(tx, uuid)).orElseThrow(() -> Refusal.notFound("document", id));
    }

    public static Optional<Document> find(Tx tx, UUID id) {
        return tx.query("select * from document where company_id = :company and id = :id")
                .bind("id", id)
                .mapTo(Document.class)
                .findOne();
    }

    /** Whoever changes a document's deliveries holds this, so that its state is worked out from all of them. */
    static List<Document> lock(Tx tx, Collection<UUID> ids) {
        return tx.query(
                        "select d.* from unnest(:ids) as wanted (id), lateral (select * from document where company_id = :company and id = wanted.id for no key update) d")
                .bindArray("ids", UUID.class, ids.stream().sorted().toList())
                .mapTo(Document.class)
                .list();
    }

    /** Removes the announcements of a record, with all that is kept of them, and returns them. */
    public static List<Document> removeAbout(Tx tx, UUID record) {
        List<Document> documents = tx.query("select * from document where company_id = :company and about = :record")
                .bind("record", record)
                .mapTo(Document.class)
                .list();
        List<UUID> ids = documents.stream().map(Document::id).toList();
        if (!ids.isEmpty()) {
            List<UUID> pushes = ids.stream()
                    .flatMap(id -> DocumentDelivery.of(tx, id).stream())
                    .map(DocumentDelivery::id)
                    .toList();
            Point.all(tx).stream()
                    .flatMap(point -> Stream.ofNullable(point.targetId()))
                    .sorted()
                    .forEach(target -> Push.remove(tx, target, pushes));
            lock(tx, ids);
            Stream.of("document_body", "document_translation", "document_delivery", "document_wait")
                    .forEach(table -> tx.update("delete from " + table
                                    + " where company_id = :company and document_id = any (:ids)")
                            .bindArray("ids", UUID.class, ids)
                            .execute());
            tx.update("delete from document where company_id = :company and id = any (:ids)")
                    .bindArray("ids", UUID.class, ids)
                    .execute();
        }
        return documents;
    }
}
