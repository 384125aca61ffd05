package interco.source;

import static java.util.Objects.requireNonNull;

import interco.base.Json;
import interco.db.Tx;
import interco.intake.held.Offer;
import interco.intake.held.PostedOffer;
import interco.source.format.Events;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a source remembers, so that neither a repeat nor a late retry changes anything: ids, and each key's mark. */
final class Marks {

    private record Stored(UUID origin, String mark) {}

    private final Tx tx;
    private final WebhookSource source;
    private final Map<UUID, Mark> known = new HashMap<>();
    private final Map<UUID, Mark> changed = new HashMap<>();
    private final Map<UUID, Set<UUID>> originsByLink = new HashMap<>();

    /** It has those that are asked for with the {@code load} methods, as they are changed, until they are saved. */
    Marks(Tx tx, WebhookSource source) {
        this.tx = tx;
        this.source = source;
    }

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

    void load(Collection<UUID> origins) {
        read(
                "origin",
                origins.stream().filter(origin -> !known.containsKey(origin)).toList(),
                1);
        origins.forEach(origin -> known.putIfAbsent(origin, Mark.NONE));
    }

    /** A few for each are enough to tell that an id is not one record's. */
    void loadByIds(Collection<UUID> ids) {
        read("sender_id", ids, 5);
    }

    void loadByParents(Collection<UUID> parents) {
        read("parent_id", parents, Events.MOST_RECORDS);
    }

    private void read(String column, Collection<UUID> wanted, int most) {
        if (!wanted.isEmpty()) {
            tx.query("""
                    select m.* from unnest(:wanted) as wanted (one), lateral (
                        select origin, mark from source_mark
                        where company_id = :company and source_id = :source and %s = wanted.one limit :most) m""".formatted(column))
                    .bind("source", source.id())
                    .bind("most", most)
                    .bindArray("wanted", UUID.class, Set.copyOf(wanted))
                    .mapTo(Stored.class)
                    .filter(row -> !known.containsKey(row.origin))
                    .forEach(row -> note(row.origin, Json.read(row.mark, Mark.class)));
        }
    }

    private void note(UUID origin, Mark mark) {
        known.put(origin, mark);
        Mark.Link link = mark.link();
        if (link != null) {
            Stream.of(link.id(), link.parent())
                    .filter(Objects::nonNull)
                    .forEach(id -> originsByLink
                            .computeIfAbsent(id, unseen -> new LinkedHashSet<>())
                            .add(origin));
        }
    }

    Mark get(UUID origin) {
        load(List.of(origin));
        return requireNonNull(known.get(origin));
    }

    void put(UUID origin, Mark mark) {
        note(origin, mark);
        changed.put(origin, mark);
    }

    /** The keys that were last sent with an id, or with a parent. Those that have been deleted count only where there is no other. */
    List<String> keysOf(UUID id) {
        List<Mark> linked = originsByLink.getOrDefault(id, Set.of()).stream()
                .map(this::get)
                .filter(mark -> mark.link() != null
                        && (id.equals(mark.link().id()) || id.equals(mark.link().parent())))
                .toList();
        boolean allDeleted = linked.stream().allMatch(Mark::isDeleted);
        return linked.stream()
                .filter(mark -> allDeleted || !mark.isDeleted())
                .map(mark -> requireNonNull(mark.link()).key())
                .toList();
    }

    void save() {
        List<@Nullable UUID> ids = new ArrayList<>();
        List<@Nullable UUID> parents = new ArrayList<>();
        changed.values().forEach(mark -> {
            ids.add(mark.link() == null ? null : mark.link().id());
            parents.add(mark.link() == null ? null : mark.link().parent());
        });
        tx.update("""
                insert into source_mark (company_id, source_id, origin, mark, sender_id, parent_id)
                select :company, :source, * from unnest(:origins, :marks, :ids, :parents)
                on conflict (company_id, source_id, origin) do update
                set mark = excluded.mark, sender_id = excluded.sender_id, parent_id = excluded.parent_id""")
                .bind("source", source.id())
                .bindArray("origins", UUID.class, changed.keySet())
                .bindArray(
                        "marks",
                        String.class,
                        changed.values().stream().map(Json::write).toList())
                .bindArray("ids", UUID.class, ids)
                .bindArray("parents", UUID.class, parents)
                .execute();
        changed.clear();
    }

    /** Lets the deliveries of held offers apply again. */
    void rewind(List<PostedOffer> offers) {
        load(offers.stream().map(Offer::origin).toList());
        offers.stream()
                .filter(offer -> !get(offer.origin()).equals(Mark.NONE))
                .forEach(offer -> put(offer.origin(), get(offer.origin()).rewound(offer.posts())));
        save();
    }

    /** Leaves nothing that tells these keys. */
    void erase(Collection<String> keys) {
        List<UUID> origins = keys.stream().map(source::originOf).toList();
        load(origins);
        origins.stream()
                .filter(origin -> get(origin).link() != null)
                .forEach(origin -> put(origin, get(origin).linked(null)));
        save();
    }

    static void forget(Tx tx, long source) {
        tx.update("""
                with ids as (delete from source_id_seen where company_id = :company and source_id = :source)
                delete from source_mark where company_id = :company and source_id = :source""").bind("source", source).execute();
    }
}
