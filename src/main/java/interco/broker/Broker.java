package interco.broker;

import static java.util.stream.Collectors.toSet;

import interco.base.Codes;
import interco.base.Refusal;
import interco.base.Text;
import interco.broker.spi.Entry;
import interco.broker.spi.Processing;
import interco.broker.spi.Serialization;
import interco.broker.spi.Transfer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;

/** The one door to the variable parts: serializations, transfers and processings, built-in or a partner's. */
public final class Broker {
    public static final String LOOPBACK = "loopback";

    private static final int MOST_ENTRIES = 10_000;

    private final Plugins<Serialization> serializations;
    private final Plugins<Transfer> transfers;
    private final Plugins<Processing> processings;

    public Broker(ClassLoader loader) {
        serializations = new Plugins<>(Serialization.class, "serialization", loader);
        transfers = new Plugins<>(Transfer.class, "transfer", loader);
        processings = new Plugins<>(Processing.class, "processing", loader);
    }

    public Plugins<Serialization> serializations() {
        return serializations;
    }

    public Plugins<Transfer> transfers() {
        return transfers;
    }

    public Plugins<Processing> processings() {
        return processings;
    }

    public byte[] serialize(String serialization, List<Entry> entries) {
        try {
            return serializations.get(serialization).serialize(entries);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public List<Entry> deserialize(String serialization, byte[] body) {
        try {
            List<Entry> entries = serializations.get(serialization).deserialize(body);
            if (entries.size() > MOST_ENTRIES) {
                throw new IOException("It has more than 10,000 entries.");
            }
            for (List<String> path : entries.stream().map(Entry::path).collect(toSet())) {
                if (path.isEmpty() || !path.stream().allMatch(token -> token != null && Codes.isValid(token))) {
                    throw new IOException("A path must be the tokens of one or more companies.");
                }
            }
            return entries;
        } catch (IOException e) {
            throw new Refusal(
                    Refusal.Kind.INVALID,
                    "The message is not valid %s: %s"
                            .formatted(serialization, Text.quote(String.valueOf(e.getMessage()))));
        }
    }
}
