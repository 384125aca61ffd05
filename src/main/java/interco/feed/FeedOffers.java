package interco.feed;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import interco.base.Text;
import interco.data.record.Keys;
import interco.data.record.Parts;
import interco.data.table.Field;
import interco.data.table.Table;
import interco.data.write.Writing;
import interco.db.Tx;
import interco.document.DocumentDelivery;
import interco.intake.apply.Intake;
import interco.intake.held.Held;
import interco.intake.held.LaterEdits;
import interco.intake.held.PostedOffer;
import interco.source.format.Version;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes offers of the records that one feed has read, but for those that something newer has overtaken, and hands them to the intake. */
final class FeedOffers {
    private static final int AT_ONCE = 1000;

    /** What has become of a record. */
    private enum Fate {
        READ(""),
        STALE("older than what it has read before"),
        OTHER_ENTITY("of another accounting entity"),
        OVERRULED("changed here since"),
        PART("of which only a part is deleted");

        private final String words;

        Fate(String words) {
            this.words = words;
        }
    }

    /** The key is null where the record has none that could be stored, and it then has a problem. */
    private record Arrival(
            DocumentDelivery.Waiting document,
            int index,
            Noun noun,
            Map<Integer, @Nullable String> values,
            @Nullable String key,
            @Nullable String problem) {}

    private final Writing writing;
    private final Intake intake;
    private final TableFeed feed;
    private final Table table;
    private final Map<UUID, PostedOffer> pending = new LinkedHashMap<>();
    private final Map<UUID, Map<Fate, Integer>> fates = new HashMap<>();
    private final Set<UUID> touched = new HashSet<>();
    private final Set<UUID> inChangeSet = new HashSet<>();

    FeedOffers(Writing writing, Intake intake, TableFeed feed) {
        this.writing = writing;
        this.intake = intake;
        this.feed = feed;
        table = feed.table();
    }

    /** Returns for each document, by its id, what has become of its records. */
    Map<UUID, String> offer(Map<DocumentDelivery.Waiting, List<Noun>> documents) {
        List<Arrival> part = new ArrayList<>();
        int most = Parts.size(writing.tx(), table, AT_ONCE);
        documents.forEach((document, nouns) -> {
            for (int i = 0; i < nouns.size(); i++) {
                part.add(arrival(document, i, nouns.get(i)));
                if (part.size() == most) {
                    offerAndClear(part);
                }
            }
        });
        offerAndClear(part);
        return documents.keySet().stream()
                .collect(Collectors.toMap(
                        DocumentDelivery.Waiting::documentId,
                        document -> words(
                                document,
                                requireNonNull(documents.get(document)).size())));
    }

    private String words(DocumentDelivery.Waiting document, int records) {
        StringBuilder words = new StringBuilder(
                "%s has read %s for %s.".formatted(feed.point().name(), Text.count(records, "record"), table.name()));
        fates.getOrDefault(document.documentId(), Map.of())
                .forEach((fate, count) -> words.append(
                        fate == Fate.READ
                                ? ""
                                : " It has passed over %s, %s.".formatted(Text.number(count), fate.words)));
        List<Held> held = Held.named(writing.tx(), feed.id(), document.number(), 1);
        return words
                + (held.isEmpty()
                        ? ""
                        : " Not all could be applied at once: " + held.get(0).detail());
    }

    private Arrival arrival(DocumentDelivery.Waiting document, int index, Noun noun) {
        Map<Integer, @Nullable String> values = new HashMap<>();
        noun.values()
                .forEach((code, text) -> table.field(code)
                        .filter(field -> !noun.deletes() || table.isKey(field))
                        .ifPresent(field -> values.put(field.slot(), text.isEmpty() ? null : text)));
        Field.Reading key = table.readKey(values);
        return new Arrival(
                document, index, noun, values, key.value(), key.problem() != null ? key.problem() : noun.problem());
    }

    private void offerAndClear(List<Arrival> part) {
        if (part.isEmpty()) {
            return;
        }
        Tx tx = writing.tx();
        Set<String> keys =
                part.stream().flatMap(one -> Stream.ofNullable(one.key)).collect(toSet());
        Map<String, List<String>> spellings = Keys.storedSpellings(tx, table, keys);
        Keys.respellReferences(
                tx,
                writing.catalog().referencesFrom(table),
                part.stream().map(Arrival::values).toList());
        Map<UUID, FeedMarks.Mark> marks =
                FeedMarks.of(tx, feed.id(), keys.stream().map(feed::originOf).toList());
        LaterEdits edits = new LaterEdits(
                tx,
                table,
                keys,
                part.stream()
                        .mapToLong(one -> one.document.createdAt().toEpochMilli())
                        .min()
                        .orElseThrow());
        for (Arrival one : part) {
            Fate fate = judge(one, spellings, marks, edits);
            fates.computeIfAbsent(one.document.documentId(), unseen -> new EnumMap<>(Fate.class))
                    .merge(fate, 1, Integer::sum);
        }
        flush();
        FeedMarks.save(tx, feed.id(), marks.values());
        part.clear();
    }

    private Fate judge(
            Arrival one, Map<String, List<String>> spellings, Map<UUID, FeedMarks.Mark> marks, LaterEdits edits) {
        String entity = feed.spec().entity();
        if (entity != null && one.noun.entity() != null && !entity.equals(one.noun.entity())) {
            return Fate.OTHER_ENTITY;
        }
        if (one.noun.effect() == Noun.Effect.NONE) {
            return Fate.PART;
        }
        return one.key == null || one.problem != null
                ? hold(one, requireNonNull(one.problem))
                : admit(one, one.key, spellings.getOrDefault(one.key, List.of(one.key)), marks, edits);
    }

    private Fate admit(
            Arrival one, String key, List<String> stored, Map<UUID, FeedMarks.Mark> marks, LaterEdits edits) {
        Noun noun = one.noun;
        UUID origin = feed.originOf(key);
        FeedMarks.Mark mark = marks.get(origin);
        long position = one.document.number();
        boolean otherEntity = mark != null
                && mark.entity() != null
                && noun.entity() != null
                && !mark.entity().equals(noun.entity());
        if (mark != null && otherEntity && !mark.deleted() && feed.spec().entity() == null) {
            return hold(
                    one,
                    "it is of the accounting entity %s, and the record with its key has come from %s. Have the feed take one entity, or put the entity into the key"
                            .formatted(
                                    Text.quote(requireNonNull(noun.entity())),
                                    Text.quote(requireNonNull(mark.entity()))));
        }
        if (stored.size() > 1) {
            return hold(one, Keys.describeTwins(key, stored));
        }
        String known = mark == null
                ? null
                : otherEntity ? versionOfFormer(noun.entity() + Table.KEY_SEPARATOR + key, marks) : mark.version();
        boolean readBefore = mark != null
                && !otherEntity
                && one.document.again()
                && (mark.position() > position || (mark.position() == position && !touched.contains(origin)));
        if (readBefore || Version.compare(noun.version(), known) < 0) {
            return Fate.STALE;
        }
        if (mark != null && otherEntity) {
            UUID former = feed.originOf(mark.entity() + Table.KEY_SEPARATOR + key);
            marks.put(former, mark.under(former));
        }
        touched.add(origin);
        marks.put(
                origin,
                new FeedMarks.Mark(
                        origin,
                        noun.entity() == null && mark != null ? mark.entity() : noun.entity(),
                        noun.version() == null ? known : noun.version(),
                        noun.deletes(),
                        position));
        LaterEdits.Done done = edits.since(one.document.createdAt().toEpochMilli(), Stream.of(key));
        if (done.overrules(noun.deletes())) {
            return Fate.OVERRULED;
        }
        one.values.keySet().removeAll(done.slots());
        one.values.putAll(table.keyValues(stored.get(0)));
        add(one, origin, null);
        return Fate.READ;
    }

    /** Of an entity that has had the key before another took it. */
    private @Nullable String versionOfFormer(String entityAndKey, Map<UUID, FeedMarks.Mark> marks) {
        UUID origin = feed.originOf(entityAndKey);
        FeedMarks.of(writing.tx(), feed.id(), List.of(origin)).forEach(marks::putIfAbsent);
        return Optional.ofNullable(marks.get(origin))
                .map(FeedMarks.Mark::version)
                .orElse(null);
    }

    /** Under an origin of its own, so that it leaves the record with its key alone. */
    private Fate hold(Arrival one, String problem) {
        add(
                one,
                feed.originOf("%s %d".formatted(one.document.documentId(), one.index)),
                "%s is held: %s."
                        .formatted(
                                one.key == null
                                        ? "Record %d of %s"
                                                .formatted(one.index + 1, Text.quote(one.document.messageId()))
                                        : table.title(one.key),
                                problem));
        return Fate.READ;
    }

    /** Two changes of one record are in two change sets, so that each is known by its own sender. */
    private void add(Arrival one, UUID origin, @Nullable String problem) {
        if (inChangeSet.contains(origin)) {
            flush();
            writing.endChangeSet();
            inChangeSet.clear();
        }
        inChangeSet.add(origin);
        long position = one.document.number();
        pending.put(
                origin,
                new PostedOffer(
                        feed.id(),
                        table.id(),
                        origin,
                        writing.now(),
                        position,
                        one.values,
                        one.noun.deletes(),
                        problem,
                        List.of(position),
                        null,
                        List.of()));
    }

    private void flush() {
        if (!pending.isEmpty()) {
            intake.apply(writing, List.copyOf(pending.values()));
            pending.clear();
        }
    }
}
