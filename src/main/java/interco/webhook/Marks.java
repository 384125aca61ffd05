package interco.webhook;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import interco.db.Tx;
import interco.intake.Offer;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What a source remembers, so that neither a repeat nor a late retry changes anything: ids, and each key's last delivery. */
final class Marks {
    record Mark(UUID origin, long position, @Nullable String version) {}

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
        return tx.query("""
                select m.* from unnest(:origins) as wanted (origin), lateral (
                    select origin, position, version from source_mark
                    where company_id = :company and source_id = :source and origin = wanted.origin limit 1) m""")
                .bind("source", source)
                .bindArray("origins", UUID.class, origins)
                .mapTo(Mark.class)
                .collectToMap(Mark::origin, mark -> mark);
    }

    static void save(Tx tx, long source, List<Mark> marks) {
        tx.update("""
                insert into source_mark (company_id, source_id, origin, position, version)
                select :company, :source, origin, position, nullif(version, '')
                from unnest(:origins, :positions, :versions) as given (origin, position, version)
                on conflict (company_id, source_id, origin) do update
                set position = excluded.position, version = coalesce(excluded.version, source_mark.version)""")
                .bind("source", source)
                .bindArray(
                        "origins", UUID.class, marks.stream().map(Mark::origin).toList())
                .bindArray(
                        "positions",
                        Long.class,
                        marks.stream().map(Mark::position).toList())
                .bindArray(
                        "versions",
                        String.class,
                        marks.stream()
                                .map(mark -> requireNonNullElse(mark.version, ""))
                                .toList())
                .execute();
    }

    /** Sets the marks of held offers back to before their deliveries, so that those apply again and no earlier ones do. */
    static void rewind(Tx tx, long source, List<Offer> offers) {
        tx.update("""
                update source_mark m set position = given.position - 1, version = null
                from unnest(:origins, :positions) as given (origin, position)
                where m.company_id = :company and m.source_id = :source and m.origin = given.origin""")
                .bind("source", source)
                .bindArray(
                        "origins",
                        UUID.class,
                        offers.stream().map(Offer::origin).toList())
                .bindArray(
                        "positions",
                        Long.class,
                        offers.stream()
                                .map(offer -> Collections.min(requireNonNull(offer.posts())))
                                .toList())
                .execute();
    }

    static void forget(Tx tx, long source) {
        tx.update("""
                with ids as (delete from source_id_seen where company_id = :company and source_id = :source)
                delete from source_mark where company_id = :company and source_id = :source""").bind("source", source).execute();
    }
}
