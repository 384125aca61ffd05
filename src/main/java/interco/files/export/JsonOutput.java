package interco.files.export;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.MinimalPrettyPrinter;
import interco.base.Json;
import interco.data.table.FieldType;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An array with one object a line, each like a record's values in the API. */
final class JsonOutput implements Output {
    private final JsonGenerator json;
    private final List<String> codes;
    private final List<FieldType> types;

    JsonOutput(OutputStream out, List<String> codes, List<FieldType> types) throws IOException {
        this.json = Json.MAPPER.createGenerator(out).setPrettyPrinter(new MinimalPrettyPrinter() {
            @Override
            public void writeArrayValueSeparator(JsonGenerator generator) throws IOException {
                generator.writeRaw(",\n");
            }
        });
        this.codes = codes;
        this.types = types;
        json.writeStartArray();
    }

    @Override
    public void write(@Nullable String[] values) {
        try {
            json.writeStartObject();
            for (int i = 0; i < values.length; i++) {
                json.writeFieldName(codes.get(i));
                Object value = types.get(i).toJson(values[i]);
                if (value instanceof Long number) {
                    json.writeNumber(number);
                } else if (value instanceof Boolean yes) {
                    json.writeBoolean(yes);
                } else {
                    json.writeString(values[i]);
                }
            }
            json.writeEndObject();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        try (json) {
            json.writeEndArray();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
