package interco.webhook;

import static java.util.Objects.requireNonNull;

import interco.base.Json;
import interco.db.Tx;
import interco.intake.Offer;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** What a source remembers, so that neither a repeat nor a late retry changes anything: ids, and each key's mark. */
final class Marks {

    private Marks() {}

    /** Notes the ids that are new, each with the delivery given, and returns for all the delivery that first had them. */
    static Map<UUID, Long> firstSeen(Tx tx, long source, Map<UUID, Long> ids) {
        record Seen(UUID id, long position) {}
        Map<UUID, Long> first = new HashMap<>(ids);
        // The query doesn't see what its own insert adds.
        tx.query("""
                with added as (
                    insert into source_id_seen (company_id, source_id, id, position, at)
                    select :company, :source, id, position, :now from unnest(:ids, :positions) as given (id, position)
                    on conflict do nothing)
                select s.* from unnest(:ids) as wanted (id), lateral (
                    select id, position from source_id_seen where company_id = :company and source_id = :source and id = wanted.id limit 1) s""")
                .bind("source", source)
                .bindArray("ids", UUID.class, ids.keySet())
                .bindArray("positions", Long.class, ids.values())
                .mapTo(Seen.class)
                .forEach(seen -> first.put(seen.id, seen.position));
        return first;
    }

    static Map<UUID, Mark> of(Tx tx, long source, Collection<UUID> origins) {
        Map<UUID, Mark> marks = new HashMap<>();
        record Row(UUID origin, String mark) {}
        tx.query("""
                select m.* from unnest(:origins) as wanted (origin), lateral (
                    select origin, mark from source_mark
                    where company_id = :company and source_id = :source and origin = wanted.origin limit 1) m""")
                .bind("source", source)
                .bindArray("origins", UUID.class, origins)
                .mapTo(Row.class)
                .forEach(row -> marks.put(row.origin, Json.read(row.mark, Mark.class)));
        return marks;
    }

    static void save(Tx tx, long source, Map<UUID, Mark> marks) {
        tx.update("""
                insert into source_mark (company_id, source_id, origin, mark)
                select :company, :source, origin, mark from unnest(:origins, :marks) as given (origin, mark)
                on conflict (company_id, source_id, origin) do update set mark = excluded.mark""")
                .bind("source", source)
                .bindArray("origins", UUID.class, marks.keySet())
                .bindArray(
                        "marks",
                        String.class,
                        marks.values().stream().map(Json::write).toList())
                .execute();
    }

    /** Lets the deliveries of held offers apply again. */
    static void rewind(Tx tx, long source, List<Offer> offers) {
        Map<UUID, Mark> marks =
                of(tx, source, offers.stream().map(Offer::origin).toList());
        offers.forEach(offer ->
                marks.computeIfPresent(offer.origin(), (origin, mark) -> mark.rewound(requireNonNull(offer.posts()))));
        save(tx, source, marks);
    }

    static void forget(Tx tx, long source) {
        tx.update("""
                with ids as (delete from source_id_seen where company_id = :company and source_id = :source)
                delete from source_mark where company_id = :company and source_id = :source""").bind("source", source).execute();
    }
}
