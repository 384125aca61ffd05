package interco.builtin.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import interco.broker.spi.Entry;
import interco.broker.spi.Serialization;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;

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
    private static final JsonFactory JSON = new JsonFactory();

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
        ByteArrayOutputStream body = new ByteArrayOutputStream(300 * entries.size());
        try (JsonGenerator out = JSON.createGenerator(body)) {
            new SectionWriter(out).write(entries);
        }
        return body.toByteArray();
    }

    @Override
    public List<Entry> deserialize(byte[] body) throws IOException {

        try (JsonParser in = JSON.createParser(body)) {
            return new SectionReader(in).read();
        }
    }
}
