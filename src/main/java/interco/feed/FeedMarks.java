package interco.feed;

import interco.db.Tx;
import interco.intake.held.PostedOffer;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a feed remembers of each key, so that a document which comes late changes nothing. */
final class FeedMarks {
    /** The schema explains the columns. */
    record Mark(
            UUID origin, @Nullable String entity, @Nullable String version, boolean deleted, long position) {
        Mark under(UUID other) {
            return new Mark(other, entity, version, deleted, position);
        }
    }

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

    static void save(Tx tx, long feed, Collection<Mark> marks) {
        tx.update("""
                insert into feed_mark (company_id, feed_id, origin, entity, version, deleted, position)
                select :company, :feed, * from unnest(:origins, :entities, :versions, :deleted, :positions)
                on conflict (company_id, feed_id, origin) do update
                set entity = excluded.entity, version = excluded.version, deleted = excluded.deleted, position = excluded.position""")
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
                .execute();
    }

    /** Lets the documents of held offers apply again, and no earlier ones. */
    static void rewind(Tx tx, long feed, List<PostedOffer> offers) {
        Map<UUID, Mark> marks =
                of(tx, feed, offers.stream().map(PostedOffer::origin).toList());
        offers.forEach(offer -> marks.computeIfPresent(
                offer.origin(),
                (origin, mark) ->
                        new Mark(origin, mark.entity, null, mark.deleted, Collections.min(offer.posts()) - 1)));
        save(tx, feed, marks.values());
    }

    static void forget(Tx tx, long feed) {
        tx.update("delete from feed_mark where company_id = :company and feed_id = :feed")
                .bind("feed", feed)
                .execute();
    }
}
