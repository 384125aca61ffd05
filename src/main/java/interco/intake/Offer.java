package interco.intake;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import interco.base.Json;
import interco.base.Text;
import interco.data.DataRecord;
import interco.data.Provenance;
import interco.data.Source;
import interco.data.Table;
import interco.doubt.Doubt;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A source's last word on one record, mapped to a table's slots but not yet checked.
 *
 * @param named the source's load during or after which it came
 * @param values null for a withdrawal
 * @param cancelled for a withdrawal: whether the record was deleted at its origin
 * @param problem why the mapping could not judge it; for what was posted, a whole sentence
 * @param posts for what an outside system has posted, the deliveries that it comes from. Such an offer changes the company's own record with its key, in the fields that it has, or if {@code cancelled} deletes it.
 * @param formerKey for a post that renames, the key that the record has until then
 */
@Json.Stored
public record Offer(
        long source,
        long tableId,
        UUID origin,
        String path,
        long changedAt,
        long named,

        @JsonSerialize(contentUsing = Exactly.class) @Nullable
        Map<Integer, @Nullable String> values,

        boolean cancelled,
        @Nullable String problem,
        @Nullable Decision decision,
        @Nullable List<Long> posts,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String formerKey,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Doubted> doubts) {
    public Offer {
        doubts = requireNonNullElse(doubts, List.of());
    }

    /** What a subscription offers. */
    static Offer supplied(
            long source,
            long tableId,
            UUID origin,
            String path,
            long changedAt,
            long named,
            @Nullable Map<Integer, @Nullable String> values,
            boolean cancelled,
            @Nullable String problem) {
        return new Offer(
                source, tableId, origin, path, changedAt, named, values, cancelled, problem, null, null, null,
                List.of());
    }

    /**
     * A doubt that holds what was posted, until the source is told what to do about such.
     *
     * @param slot the field whose value is in doubt; null where the key or the whole event is
     * @param subject the event, table or pointer that an answer must name
     * @param why completes "... is held: "
     */
    public record Doubted(
            Doubt kind, @Nullable Integer slot, @Nullable String subject, boolean repairable, String why) {}

    private static final int MOST_POSTS = 1000;
    /** In place of a load, for the withdrawals that end a source. */
    static final long ENDED = Long.MAX_VALUE;

    public record Id(long source, long tableId, UUID origin) {}

    /** What someone decided about a match. It stays with the offer until it can be carried out. */
    public record Decision(
            Kind kind, @Nullable UUID record, @Nullable List<String> key) {
        /** {@code REVIEW} leaves it to a person even where matches are adopted unasked. */
        public enum Kind {
            ADOPT,
            CREATE,
            IGNORE,
            REVIEW
        }
    }

    /** Escapes half a surrogate pair. The database would store it as a question mark, and a retry would then apply that. */
    static final class Exactly extends JsonSerializer<String> {
        @Override
        public void serialize(String value, JsonGenerator out, SerializerProvider provider) throws IOException {
            if (Text.isStorable(value)) {
                out.writeString(value);
            } else {
                out.writeRawValue(Json.MAPPER
                        .writer()
                        .with(JsonWriteFeature.ESCAPE_NON_ASCII)
                        .writeValueAsString(value));
            }
        }
    }

    Id id() {
        return new Id(source, tableId, origin);
    }

    Offer with(@Nullable Decision newDecision) {
        return new Offer(
                source,
                tableId,
                origin,
                path,
                changedAt,
                named,
                values,
                cancelled,
                problem,
                newDecision,
                posts,
                formerKey,
                doubts);
    }

    boolean isPosted() {
        return posts != null;
    }

    /** A post may have only some fields, so it keeps the others of the unapplied one that it follows. */
    public Offer after(Offer held) {
        if (posts == null) {
            return decision == null ? with(held.decision) : this;
        }
        String stored = held.formerKey != null ? held.formerKey : formerKey;
        if (cancelled || held.cancelled) {
            return posted(changedAt, requireNonNull(values), posts, cancelled ? stored : formerKey, doubts);
        }
        Map<Integer, @Nullable String> merged = new HashMap<>(requireNonNull(held.values));
        merged.putAll(requireNonNull(values));
        List<Long> all = Stream.concat(requireNonNull(held.posts).stream(), posts.stream())
                .distinct()
                .toList();
        Stream<Doubted> standing =
                held.doubts.stream().filter(doubt -> doubt.slot != null && !values.containsKey(doubt.slot));
        return posted(
                changedAt,
                merged,
                all.subList(Math.max(0, all.size() - MOST_POSTS), all.size()),
                stored,
                Stream.concat(standing, doubts.stream()).toList());
    }

    /** A post without some of its fields, as of a later time. */
    Offer without(Set<Integer> slots, long now) {
        Map<Integer, @Nullable String> rest = new HashMap<>(requireNonNull(values));
        rest.keySet().removeAll(slots);
        return posted(
                now,
                rest,
                requireNonNull(posts),
                formerKey,
                doubts.stream()
                        .filter(doubt -> doubt.slot == null || rest.containsKey(doubt.slot))
                        .toList());
    }

    private Offer posted(
            long at,
            Map<Integer, @Nullable String> newValues,
            List<Long> newPosts,
            @Nullable String newFormerKey,
            List<Doubted> newDoubts) {
        return new Offer(
                source,
                tableId,
                origin,
                path,
                at,
                named,
                newValues,
                cancelled,
                problem,
                null,
                newPosts,
                newFormerKey,
                newDoubts);
    }

    boolean decided(Decision.Kind kind) {
        return decision != null && decision.kind == kind;
    }

    /** Whether a record was last sent these values. Local edits don't count, so the answer tells nothing of them. */
    public boolean agreesWith(Table table, DataRecord record, Source by) {
        Map<Integer, @Nullable String> given = requireNonNull(values);
        return table.fields().stream()
                .filter(field -> given.containsKey(field.slot())
                        && by.rulesFor(table).get(field.slot()) != Source.LocalEdits.FREE)
                .allMatch(
                        field -> field.read(record.offered(field.slot())).equals(field.read(given.get(field.slot()))));
    }

    /** The offer that made a supplied record what it is. */
    static Offer behind(Table table, DataRecord record, Source source) {
        Provenance provenance = requireNonNull(record.provenance());
        Map<Integer, @Nullable String> values = new HashMap<>();
        source.rulesFor(table).keySet().forEach(slot -> values.put(slot, record.offered(slot)));
        return supplied(
                source.id(),
                table.id(),
                provenance.origin(),
                provenance.path(),
                record.changedAt(),
                provenance.named(),
                values,
                false,
                null);
    }
}
