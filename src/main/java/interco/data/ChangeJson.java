package interco.data;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import interco.base.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A batch of changes as the log stores it: for each an array of its id, version, event, flags, values, replaced values, previous
 * batch and time, then the two ids that it is offered as, its path, source, pinned slots and overridden values. It is the
 * bulk of what a write costs, and so is written by hand.
 */
final class ChangeJson {
    private static final int REROUTED = 1;
    private static final int CANCELLED = 2;
    private static final int CARRIED = 4;
    private static final int ERASED = 8;

    /** In place of an id that is the same as the one before it. */
    private static final String SAME = "";

    private ChangeJson() {}

    static String write(List<Change> changes) {
        StringBuilder json = new StringBuilder(400 * changes.size()).append('[');
        for (Change change : changes) {
            json.append(json.length() == 1 ? "[\"" : ",[\"")
                    .append(change.id())
                    .append("\",")
                    .append(change.version())
                    .append(",\"")
                    .append(change.event().name())
                    .append("\",")
                    .append((change.rerouted() ? REROUTED : 0)
                            | (change.cancelled() ? CANCELLED : 0)
                            | (change.carried() ? CARRIED : 0)
                            | (change.erased() ? ERASED : 0))
                    .append(',')
                    .append(change.values().json());
            append(json, change.replaced());
            json.append(',').append(change.previous()).append(',').append(change.changedAt());
            append(json, change.offeredAs(), change.id());
            append(json, change.wasOfferedAs(), change.offeredAs());
            Json.quote(json.append(','), change.path());
            json.append(',')
                    .append(change.source())
                    .append(',')
                    .append(change.pinned().isEmpty() ? "[]" : Json.write(change.pinned()));
            append(json, change.overridden());
            json.append(']');
        }
        return json.append(']').toString();
    }

    private static void append(StringBuilder json, @Nullable UUID id, @Nullable UUID before) {
        if (id == null) {
            json.append(",null");
        } else {
            json.append(",\"").append(id.equals(before) ? SAME : id.toString()).append('"');
        }
    }

    private static void append(StringBuilder json, Map<Integer, @Nullable String> values) {
        int start = json.append(",{").length();
        values.forEach((slot, value) -> Json.quote(
                json.append(json.length() == start ? "\"" : ",\"").append(slot).append("\":"), value));
        json.append('}');
    }

    static List<Change> read(String json) {
        try (JsonParser in = Json.MAPPER.getFactory().createParser(json)) {
            List<Change> changes = new ArrayList<>();
            in.nextToken();
            while (in.nextToken() == JsonToken.START_ARRAY) {
                changes.add(read(in));
                in.nextToken();
            }
            return changes;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Change read(JsonParser in) throws IOException {
        UUID id = UUID.fromString(in.nextTextValue());
        long version = number(in);
        Change.Event event = Change.Event.valueOf(in.nextTextValue());
        long flags = number(in);
        Values values = Values.read(in);
        Map<Integer, @Nullable String> replaced = slots(in);
        long previous = number(in);
        long changedAt = number(in);
        UUID offeredAs = id(in, id);
        UUID wasOfferedAs = id(in, offeredAs);
        String path = in.nextTextValue();
        Long source = in.nextToken() == JsonToken.VALUE_NULL ? null : Long.valueOf(in.getLongValue());
        Set<Integer> pinned = new TreeSet<>();
        in.nextToken();
        while (in.nextToken() != JsonToken.END_ARRAY) {
            pinned.add(in.getIntValue());
        }
        return new Change(
                id,
                version,
                event,
                values,
                replaced,
                previous,
                changedAt,
                wasOfferedAs,
                offeredAs,
                path,
                (flags & REROUTED) != 0,
                (flags & CANCELLED) != 0,
                pinned,
                (flags & CARRIED) != 0,
                source,
                slots(in),
                (flags & ERASED) != 0);
    }

    private static long number(JsonParser in) throws IOException {
        in.nextToken();
        return in.getLongValue();
    }

    private static @Nullable UUID id(JsonParser in, @Nullable UUID before) throws IOException {
        String text = in.nextTextValue();
        return text == null ? null : text.equals(SAME) ? before : UUID.fromString(text);
    }

    private static Map<Integer, @Nullable String> slots(JsonParser in) throws IOException {
        Map<Integer, @Nullable String> values = new TreeMap<>();
        in.nextToken();
        for (String slot; (slot = in.nextFieldName()) != null; ) {
            values.put(Integer.valueOf(slot), in.nextTextValue());
        }
        return values;
    }
}
