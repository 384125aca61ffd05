package interco.sync.state;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import interco.base.Json;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A sync as the API and the pages state it. The stored one has its defaults and its fields filled in.
 *
 * @param cursor the property whose value rises with each change, in the place of the entity's own
 * @param block the constant that blocks a record, in the place of the entity's own
 * @param files only for a folder
 * @param compareEvery how often both sides are compared, unless that is done only on demand
 */
@Json.Stored
@JsonInclude(JsonInclude.Include.NON_NULL)
@JsonIgnoreProperties({"code", "state", "problem", "held", "removals", "progress", "ranAt", "comparison"})
public record SyncSpec(
        @Nullable String name,
        @Nullable String connector,
        @Nullable String entity,
        @Nullable String table,
        @Nullable Direction direction,
        @Nullable Map<String, String> filter,
        @Nullable String every,
        @Nullable Boolean paused,
        @Nullable List<FieldSpec> fields,
        @Nullable OnMatch onMatch,
        @Nullable OnDrift onDrift,
        @Nullable OnRemove onRemove,
        @Nullable FileContent files,
        @Nullable String cursor,
        @Nullable FieldSpec block,
        @Nullable String compareEvery) {
    public static final String USUAL_INTERVAL = "PT1M";

    public enum Direction {
        READ,
        WRITE,
        BOTH;

        public boolean reads() {
            return this != WRITE;
        }

        public boolean writes() {
            return this != READ;
        }
    }

    public enum OnMatch {
        HOLD,
        ADOPT
    }

    public enum OnDrift {
        HOLD,
        RESTORE
    }

    public enum OnRemove {
        BLOCK,
        LEAVE,
        DELETE
    }

    public enum FileContent {
        CHANGES,
        FULL
    }

    /**
     * A field and its property, or a constant for a property.
     *
     * @param map values to translate, from theirs to ours where the sync only reads, and else from ours to theirs. An empty one is a blank.
     */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record FieldSpec(
            @Nullable String field,
            @Nullable String remote,
            @Nullable Map<String, String> map,
            @Nullable String constant) {
        public static FieldSpec of(String field, String remote) {
            return new FieldSpec(field, remote, null, null);
        }
    }

    public SyncSpec withPaused(boolean pause) {
        return new SyncSpec(
                name,
                connector,
                entity,
                table,
                direction,
                filter,
                every,
                pause,
                fields,
                onMatch,
                onDrift,
                onRemove,
                files,
                cursor,
                block,
                compareEvery);
    }

    public SyncSpec withFields(List<FieldSpec> newFields) {
        return new SyncSpec(
                name,
                connector,
                entity,
                table,
                direction,
                filter,
                every,
                paused,
                newFields,
                onMatch,
                onDrift,
                onRemove,
                files,
                cursor,
                block,
                compareEvery);
    }

    /** Without what changes nothing of what is done to a record. */
    public SyncSpec effect() {
        return new SyncSpec(
                null, connector, entity, table, direction, filter, null, null, fields, onMatch, onDrift, onRemove,
                files, cursor, block, null);
    }

    /** Whether what one has linked is linked for the other too. */
    public boolean linksLike(SyncSpec other) {
        return Objects.equals(connector, other.connector)
                && Objects.equals(entity, other.entity)
                && Objects.equals(table, other.table)
                && (files == null || direction == other.direction);
    }
}
