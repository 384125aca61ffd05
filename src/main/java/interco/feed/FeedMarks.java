package interco.feed;

import interco.db.Tx;
import interco.intake.held.PostedOffer;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a feed remembers of each key, so that a document which comes late changes nothing. */
public final class FeedMarks {
    /** The schema explains the columns. */
    record Mark(
            UUID origin,
            @Nullable String entity,
            @Nullable String version,
            boolean deleted,
            long position,
            long senderId) {}

    private FeedMarks() {}

    static Map<UUID, Mark> of(Tx tx, long feed, Collection<UUID> origins) {
        return tx.query("""
                select m.* from unnest(:origins) as wanted (origin), lateral (
                    select * from feed_mark where company_id = :company and feed_id = :feed and origin = wanted.origin limit 1) m""")
                .bind("feed", feed)
                .bindArray("origins", UUID.class, Set.copyOf(origins))
                .mapTo(Mark.class)
                .collect(Collectors.toMap(Mark::origin, mark -> mark));
    }

    /** The point that sent the last document about a key. */
    public static Optional<Long> senderOf(Tx tx, long feed, String key) {
        return of(tx, feed, List.of(TableFeed.originOf(feed, key))).values().stream()
                .map(Mark::senderId)
                .findFirst();
    }

    static void save(Tx tx, long feed, Collection<Mark> marks) {
        tx.update("""
                insert into feed_mark (company_id, feed_id, origin, entity, version, deleted, position, sender_id)
                select :company, :feed, * from unnest(:origins, :entities, :versions, :deleted, :positions, :senders)
                on conflict (company_id, feed_id, origin) do update
                set entity = excluded.entity, version = excluded.version, deleted = excluded.deleted, position = excluded.position, sender_id = excluded.sender_id""")
                .bind("feed", feed)
                .bindArray(
                        "origins", UUID.class, marks.stream().map(Mark::origin).toList())
                .bindArray(
                        "entities",
                        String.class,
                        marks.stream().map(Mark::entity).toList())
                .bindArray(
                        "versions",
                        String.class,
                        marks.stream().map(Mark::version).toList())
                .bindArray(
                        "deleted",
                        Boolean.class,
                        marks.stream().map(Mark::deleted).toList())
                .bindArray(
                        "positions",
                        Long.class,
                        marks.stream().map(Mark::position).toList())
                .bindArray(
                        "senders",
                        Long.class,
                        marks.stream().map(Mark::senderId).toList())
                .execute();
    }

    /** Lets the documents of held offers apply again, and no earlier ones. */
    static void rewind(Tx tx, long feed, List<PostedOffer> offers) {
        Map<UUID, Mark> marks =
                of(tx, feed, offers.stream().map(PostedOffer::origin).toList());
        offers.forEach(offer -> marks.computeIfPresent(
                offer.origin(),
                (origin, mark) -> new Mark(
                        origin, mark.entity, null, mark.deleted, Collections.min(offer.posts()) - 1, mark.senderId)));
        save(tx, feed, marks.values());
    }

    static void forget(Tx tx, long feed) {
        tx.update("delete from feed_mark where company_id = :company and feed_id = :feed")
                .bind("feed", feed)
                .execute();
    }
}
