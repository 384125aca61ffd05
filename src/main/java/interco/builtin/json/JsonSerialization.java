package interco.builtin.json;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import interco.broker.spi.Entry;
import interco.broker.spi.Serialization;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Entries as JSON. Neighbours of one table, path and set of fields form a section, which names those once:
 *
 * <pre>{@code
 * [{"table": "item", "path": ["9f2c"], "fields": ["no", "price"], "records": [
 *   {"id": "0192…", "at": 1767225600000, "values": ["0100", "1.00"]},
 *   {"id": "0193…", "at": 1767225600000, "deleted": true}]}]
 * }</pre>
 */
public final class JsonSerialization implements Serialization {
    private static final ObjectMapper JSON =
            new ObjectMapper().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);

    private record Section(
            @Nullable String table,
            @Nullable List<String> path,
            @Nullable List<String> fields,
            @Nullable List<Item> records) {}

    @JsonInclude(JsonInclude.Include.NON_NULL)
    private record Item(
            @Nullable UUID id,
            long at,
            @Nullable List<@Nullable String> values,
            @Nullable Boolean deleted,
            @Nullable Boolean erased) {}

    @Override
    public String name() {
        return "json";
    }

    @Override
    public String label() {
        return "JSON";
    }

    @Override
    public byte[] serialize(List<Entry> entries) throws IOException {
        List<Section> sections = new ArrayList<>();
        List<Item> items = new ArrayList<>();
        List<String> fields = new ArrayList<>();
        Entry previous = null;
        for (Entry entry : entries) {
            Map<String, @Nullable String> values = entry.values();
            if (previous == null
                    || !previous.table().equals(entry.table())
                    || !previous.path().equals(entry.path())
                    || (values != null
                            && (values.size() != fields.size()
                                    || !values.keySet().containsAll(fields)))) {
                items = new ArrayList<>();
                fields = values == null ? List.of() : List.copyOf(values.keySet());
                sections.add(new Section(entry.table(), entry.path(), fields, items));
            }
            items.add(new Item(
                    entry.id(),
                    entry.changedAt().toEpochMilli(),
                    values == null ? null : fields.stream().map(values::get).toList(),
                    entry.deletedAtOrigin() ? true : null,
                    entry.erased() ? true : null));
            previous = entry;
        }
        return JSON.writeValueAsBytes(sections);
    }

    @Override
    public List<Entry> deserialize(byte[] body) throws IOException {
        List<Entry> entries = new ArrayList<>();
        for (Section section : requireNonNullElse(JSON.readValue(body, Section[].class), new Section[] {null})) {
            if (section == null
                    || section.table == null
                    || section.path == null
                    || section.fields == null
                    || section.records == null) {
                throw new IOException("A section needs a table, a path, fields and records.");
            }
            Map<String, Integer> places = new LinkedHashMap<>();
            for (int i = 0; i < section.fields.size(); i++) {
                places.put(section.fields.get(i), i);
            }
            for (Item item : section.records) {
                if (item == null
                        || item.id == null
                        || (item.values != null && item.values.size() != section.fields.size())) {
                    throw new IOException("A record needs an id, and a value for each field.");
                }
                Map<String, @Nullable String> values = item.values == null ? null : new Row(places, item.values);
                entries.add(new Entry(
                        section.table,
                        item.id,
                        section.path,
                        Instant.ofEpochMilli(item.at),
                        values,
                        Boolean.TRUE.equals(item.deleted),
                        values == null && Boolean.TRUE.equals(item.erased)));
            }
        }
        return entries;
    }
}
