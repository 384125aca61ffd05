package interco.document;

import interco.db.Tx;
import interco.noun.FeedSpec;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** The deliveries that a point's feeds take, in place of its inbox. */
public final class FeedDeliveries {
    private FeedDeliveries() {}

    /** Hands the documents that wait for a point to its feeds, or back to its inbox, as it is now set up. */
    static void reassign(Tx tx, Point point) {
        tx.update("""
            update document_delivery w set for_feed = not for_feed
            where company_id = :company and point_id = :point and state = 'pending' and not pushed and for_feed <> (
                select name = any (:fed) and case when sender_id = :point then about is null else not :network end
                from document where company_id = :company and id = w.document_id)
              and not (for_feed and (again or exists (select from document where company_id = :company and id = w.document_id and sender_id = :point)))""")
                .bind("point", point.id())
                .bind("network", point.isNetwork())
                .bindArray(
                        "fed",
                        String.class,
                        point.feeds().stream().map(FeedSpec::document).toList())
                .execute();
    }

    /** Whether these are still pending for a point's feeds. They stay so until the transaction ends. */
    public static boolean areForFeeds(Tx tx, Point point, List<DocumentDelivery.Waiting> documents) {
        Document.lock(
                tx, documents.stream().map(DocumentDelivery.Waiting::documentId).toList());
        return documents.size()
                == tx.query(
                                "select count(*) from document_delivery where company_id = :company and point_id = :point and state = 'pending' and for_feed and number = any (:numbers)")
                        .bind("point", point.id())
                        .bindArray(
                                "numbers",
                                Long.class,
                                documents.stream()
                                        .map(DocumentDelivery.Waiting::number)
                                        .toList())
                        .mapTo(Integer.class)
                        .one();
    }

    /** By the numbers of their deliveries, those of the documents that a point's feeds have read which are still kept. */
    public static Map<Long, UUID> readByFeeds(Tx tx, long point, Collection<Long> numbers) {
        return tx.query(
                        "select * from document_delivery where company_id = :company and point_id = :point and for_feed and number = any (:numbers)")
                .bind("point", point)
                .bindArray("numbers", Long.class, numbers)
                .mapTo(DocumentDelivery.class)
                .collectToMap(DocumentDelivery::number, DocumentDelivery::documentId);
    }

    /** The point that has sent all the documents of these deliveries to feeds, if one has. */
    public static Optional<Long> soleSender(Tx tx, List<Long> numbers) {
        List<Long> senders = tx.query("""
            select distinct (select sender_id from document where company_id = :company and id = w.document_id)
            from document_delivery w where company_id = :company and for_feed and number = any (:numbers)""")
                .bindArray("numbers", Long.class, numbers)
                .mapTo(Long.class)
                .list();
        return senders.stream().findFirst().filter(first -> senders.size() == 1);
    }

    /** Has a point's feeds read some documents again, in the order that they had. */
    public static void reopen(Tx tx, Point point, List<UUID> documents) {
        Document.lock(tx, documents);
        String detail = "It is to be read again by the feed of %s.".formatted(point.name());
        tx.update(
                        "update document_delivery set state = 'pending', again = true, detail = :detail where company_id = :company and document_id = any (:documents) and point_id = :point")
                .bind("point", point.id())
                .bind("detail", detail)
                .bindArray("documents", UUID.class, documents)
                .execute();
        DocumentDelivery.restate(tx, documents, List.of(new Document.Step(tx.now(), detail, false)));
    }
}
