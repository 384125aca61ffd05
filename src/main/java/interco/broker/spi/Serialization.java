package interco.broker.spi;

import java.io.IOException;
import java.util.List;
import java.util.Map;

/** Turns entries into the body of a message, and back without loss. A topic and its subscriptions must agree on it. */
public interface Serialization extends Plugin {
    /** Itself, as one company has filled in its {@link #settings}. It is called for each use, and throws {@link IllegalArgumentException} for settings that can't be right. */
    default Serialization with(Map<String, String> settings) {
        return this;
    }

    byte[] serialize(List<Entry> entries) throws IOException;

    /** The body comes from another company, and may be anything. */
    List<Entry> deserialize(byte[] body) throws IOException;
}
