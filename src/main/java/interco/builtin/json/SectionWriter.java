package interco.builtin.json;

import com.fasterxml.jackson.core.JsonGenerator;
import interco.broker.spi.Entry;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes the form that {@link JsonSerialization} describes. */
final class SectionWriter {
    private final JsonGenerator out;
    private final List<String> codes = new ArrayList<>();
    private final List<@Nullable String> values = new ArrayList<>();

    /** The first entry of the open section, and its fields. */
    private @Nullable Entry first;

    private List<String> fields = List.of();

    SectionWriter(JsonGenerator out) {
        this.out = out;
    }

    void write(List<Entry> entries) throws IOException {
        out.writeStartArray();
        for (Entry entry : entries) {
            take(entry.values());
            if (!fits(entry)) {
                endSection();
                startSection(entry);
            }
            writeRecord(entry);
        }
        endSection();
        out.writeEndArray();
    }

    private void take(@Nullable Map<String, @Nullable String> given) {
        codes.clear();
        values.clear();
        if (given != null) {
            given.forEach((code, value) -> {
                codes.add(code);
                values.add(value);
            });
        }
    }

    private boolean fits(Entry entry) {
        return first != null
                && first.table().equals(entry.table())
                && first.path().equals(entry.path())
                && (entry.values() == null || codes.equals(fields));
    }

    private void startSection(Entry entry) throws IOException {
        first = entry;
        fields = new ArrayList<>(codes);
        out.writeStartObject();
        out.writeStringField("table", entry.table());
        writeTexts("path", entry.path());
        writeTexts("fields", fields);
        out.writeArrayFieldStart("records");
    }

    private void endSection() throws IOException {
        if (first != null) {
            out.writeEndArray();
            out.writeEndObject();
        }
    }

    private void writeRecord(Entry entry) throws IOException {
        out.writeStartObject();
        out.writeStringField("id", entry.id().toString());
        out.writeNumberField("at", entry.changedAt().toEpochMilli());
        if (entry.values() != null) {
            writeTexts("values", values);
        }
        if (entry.deletedAtOrigin()) {
            out.writeBooleanField("deleted", true);
        }
        if (entry.erased()) {
            out.writeBooleanField("erased", true);
        }
        if (entry.mergedInto() != null) {
            out.writeStringField("mergedInto", entry.mergedInto().toString());
        }
        out.writeEndObject();
    }

    private void writeTexts(String name, List<? extends @Nullable String> texts) throws IOException {
        out.writeArrayFieldStart(name);
        for (int i = 0; i < texts.size(); i++) {
            out.writeString(texts.get(i));
        }
        out.writeEndArray();
    }
}
