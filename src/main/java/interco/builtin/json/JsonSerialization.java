package interco.builtin.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import interco.broker.spi.Entry;
import interco.broker.spi.Serialization;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32C;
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
    private static final JsonFactory JSON = new JsonFactory();

    /** Subscribers in one environment get the same message at about the same time, and share its entries, which none can change. */
    private final Cache<Body, List<Entry>> lately = Caffeine.newBuilder()
            .executor(Runnable::run)
            .expireAfterWrite(Duration.ofSeconds(5))
            .maximumWeight(6 * 1024 * 1024)
            .<Body, List<Entry>>weigher((body, entries) -> body.bytes.length + 100 * entries.size())
            .build();

    private static final class Body {
        private final byte[] bytes;
        private final int hash;

        Body(byte[] bytes) {
            this.bytes = bytes;
            CRC32C sum = new CRC32C();
            sum.update(bytes);
            hash = (int) sum.getValue();
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Body body && Arrays.equals(bytes, body.bytes);
        }

        @Override
        public int hashCode() {
            return hash;
        }
    }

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
        Body key = new Body(body);
        List<Entry> entries = lately.getIfPresent(key);
        if (entries == null) {
            try (JsonParser in = JSON.createParser(body)) {
                entries = List.copyOf(new SectionReader(in).read());
            }
            lately.put(key, entries);
        }
        return new ArrayList<>(entries);
    }
}
