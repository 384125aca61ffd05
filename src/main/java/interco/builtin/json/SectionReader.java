package interco.builtin.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import interco.broker.spi.Entry;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Reads the form that {@link JsonSerialization} describes. Members may come in any order, and unknown ones are passed over. */
final class SectionReader {
    private static final String SECTION = "A section needs a table, a path, fields and records.";
    private static final String RECORD = "A record needs an id, and a value for each field.";
    private static final int ID_LENGTH = 36;

    /** Many times the fields that a table can have. */
    private static final int MOST_TEXTS = 5000;

    private record Item(
            UUID id,
            long at,
            @Nullable Texts values,
            boolean deleted,
            boolean erased,
            @Nullable UUID mergedInto) {}

    private final JsonParser in;
    private final List<Entry> entries = new ArrayList<>();
    private final StringBuilder joined = new StringBuilder();
    private final int[] ends = new int[MOST_TEXTS];

    SectionReader(JsonParser in) {
        this.in = in;
    }

    List<Entry> read() throws IOException {
        in.nextToken();
        expect(JsonToken.START_ARRAY, SECTION);
        while (in.nextToken() != JsonToken.END_ARRAY) {
            readSection();
        }
        if (in.nextToken() != null) {
            throw new IOException("Nothing may follow the list of sections.");
        }
        return entries;
    }

    private void expect(JsonToken token, String otherwise) throws IOException {
        if (!in.hasToken(token)) {
            throw new IOException(otherwise);
        }
    }

    private void readSection() throws IOException {
        expect(JsonToken.START_OBJECT, SECTION);
        String table = null;
        List<String> path = null;
        List<String> fields = null;
        List<Item> items = null;
        for (String name; (name = in.nextFieldName()) != null; ) {
            in.nextToken();
            switch (name) {
                case "table" -> table = text(SECTION);
                case "path" -> path = names();
                case "fields" -> fields = names();
                case "records" -> items = items();
                default -> in.skipChildren();
            }
        }
        if (table == null || path == null || fields == null || items == null) {
            throw new IOException(SECTION);
        }
        Map<String, Integer> places = new LinkedHashMap<>();
        for (int i = 0; i < fields.size(); i++) {
            places.put(fields.get(i), i);
        }
        for (Item item : items) {
            if (item.values != null && item.values.size() != fields.size()) {
                throw new IOException(RECORD);
            }
            entries.add(entry(table, path, places, item));
        }
    }

    private static Entry entry(String table, List<String> path, Map<String, Integer> places, Item item) {
        return new Entry(
                table,
                item.id,
                path,
                Instant.ofEpochMilli(item.at),
                item.values == null ? null : new SectionValues(places, item.values),
                item.deleted,
                item.values == null && item.erased,
                item.values == null ? item.mergedInto : null);
    }

    private List<String> names() throws IOException {
        List<String> names = new ArrayList<>();
        Texts texts = texts(SECTION);
        for (int i = 0; i < texts.size(); i++) {
            String name = texts.get(i);
            if (name == null) {
                throw new IOException(SECTION);
            }
            names.add(name);
        }
        return List.copyOf(names);
    }

    private List<Item> items() throws IOException {
        expect(JsonToken.START_ARRAY, SECTION);
        List<Item> items = new ArrayList<>();
        while (in.nextToken() != JsonToken.END_ARRAY) {
            items.add(item());
        }
        return items;
    }

    private Item item() throws IOException {
        expect(JsonToken.START_OBJECT, RECORD);
        UUID id = null;
        long at = 0;
        Texts values = null;
        boolean deleted = false;
        boolean erased = false;
        UUID mergedInto = null;
        for (String name; (name = in.nextFieldName()) != null; ) {
            if (in.nextToken() != JsonToken.VALUE_NULL) {
                switch (name) {
                    case "id" -> id = id();
                    case "at" -> at = in.getLongValue();
                    case "values" -> values = texts(RECORD);
                    case "deleted" -> deleted = in.getBooleanValue();
                    case "erased" -> erased = in.getBooleanValue();
                    case "mergedInto" -> mergedInto = id();
                    default -> in.skipChildren();
                }
            }
        }
        if (id == null) {
            throw new IOException(RECORD);
        }
        return new Item(id, at, values, deleted, erased, mergedInto);
    }

    private UUID id() throws IOException {
        String text = in.getText();
        try {
            return UUID.fromString(text.length() == ID_LENGTH ? text : "");
        } catch (IllegalArgumentException e) {
            throw new IOException("A record's id must be a UUID.", e);
        }
    }

    private Texts texts(String otherwise) throws IOException {
        expect(JsonToken.START_ARRAY, otherwise);
        joined.setLength(0);
        int count = 0;
        while (in.nextToken() != JsonToken.END_ARRAY) {
            if (!in.currentToken().isScalarValue() || count == ends.length) {
                throw new IOException(otherwise);
            }
            boolean none = in.hasToken(JsonToken.VALUE_NULL);
            if (!none) {
                joined.append(in.getTextCharacters(), in.getTextOffset(), in.getTextLength());
            }
            ends[count++] = none ? ~joined.length() : joined.length();
        }
        return new Texts(joined.toString(), Arrays.copyOf(ends, count));
    }

    /** A number or a truth value is taken as it is written. */
    private @Nullable String text(String otherwise) throws IOException {
        if (!in.currentToken().isScalarValue()) {
            throw new IOException(otherwise);
        }
        return in.hasToken(JsonToken.VALUE_NULL) ? null : in.getText();
    }
}
