package interco.broker.spi;

import java.io.IOException;
import java.util.List;

/** Turns entries into the body of a message, and back without loss. A topic and its subscriptions must agree on it. */
public interface Serialization extends Plugin {
    byte[] serialize(List<Entry> entries) throws IOException;

    /** The body comes from another company, and may be anything. */
    List<Entry> deserialize(byte[] body) throws IOException;
}
