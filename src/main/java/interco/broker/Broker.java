package interco.broker;

import static java.util.Objects.requireNonNull;

import interco.base.Codes;
import interco.base.Refusal;
import interco.base.Text;
import interco.broker.spi.Connector;
import interco.broker.spi.Entry;
import interco.broker.spi.Plugin;
import interco.broker.spi.Processing;
import interco.broker.spi.Serialization;
import interco.broker.spi.Transfer;
import interco.db.Tx;
import interco.limit.Activity;
import interco.secret.Vault;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The one door to the variable parts: serializations, transfers, processings and connectors, built-in or a partner's. */
public final class Broker {
    public static final String LOOPBACK = "loopback";

    private static final int MOST_ENTRIES = 10_000;

    /** How many times their bytes entries take. */
    private static final long UNPACKED = 6;

    private final Plugins<Serialization> serializations;
    private final Plugins<Transfer> transfers;
    private final Plugins<Processing> processings;

    private final Plugins<Connector> connectors;
    private final List<String> problems = new ArrayList<>();
    private final Vault vault;

    public Broker(ClassLoader loader, Vault vault) {
        this.vault = vault;
        serializations = new Plugins<>(Serialization.class, "serialization", loader, problems);
        transfers = new Plugins<>(Transfer.class, "transfer", loader, problems);
        processings = new Plugins<>(Processing.class, "processing", loader, problems);
        connectors = new Plugins<>(Connector.class, "connector", loader, problems);
    }

    public List<Plugin> all() {
        return Stream.of(transfers, serializations, processings, connectors)
                .<Plugin>flatMap(kind -> kind.all().stream())
                .toList();
    }

    /** Why some plug-ins could not be loaded. */
    public List<String> problems() {
        return List.copyOf(problems);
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

    public Plugins<Connector> connectors() {
        return connectors;
    }

    /** As the transaction's company has set it up. One that is missing, or not set up, is refused. */
    public Processing processing(Tx tx, String name) {
        return new GuardedProcessing(processings, processings.get(tx, vault, name, Processing::with));
    }

    /** As {@link #processing}. */
    public Serialization serialization(Tx tx, String name) {
        return serializations.get(tx, vault, name, Serialization::with);
    }

    public byte[] serialize(Tx tx, String serialization, List<Entry> entries) {
        Serialization plugin = serialization(tx, serialization);
        return serializations.call(plugin, () -> {
            try {
                return requireNonNull(plugin.serialize(entries));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    /** A message's body, not packed, with some records turned into withdrawals, if it has any of their values. One that can't be read is refused. */
    public Optional<byte[]> withdrawing(Tx tx, Protocol.Message message, Set<UUID> ids) {
        Predicate<Entry> due = entry -> entry.values() != null && ids.contains(entry.id());
        List<Entry> entries = entries(tx, message);
        return entries.stream().noneMatch(due)
                ? Optional.empty()
                : Optional.of(serialize(
                        tx,
                        message.serialization(),
                        entries.stream()
                                .map(entry -> due.test(entry)
                                        ? new Entry(
                                                entry.table(),
                                                entry.id(),
                                                entry.path(),
                                                entry.changedAt(),
                                                null,
                                                false,
                                                false)
                                        : entry)
                                .toList()));
    }

    /** One that can't be read is refused. */
    public List<Entry> entries(Tx tx, Protocol.Message message) {
        return deserialize(tx, message.serialization(), unpacked(message).body());
    }

    /** The message with its body as it was serialized. */
    public Protocol.Message unpacked(Protocol.Message message) {
        try {
            return message.withPlain(Packing.plainBody(message));
        } catch (IOException e) {
            throw new Refusal(
                    Refusal.Kind.INVALID,
                    "The message's body must be gzip, of 16 MB at most when unpacked.",
                    List.of(),
                    e);
        }
    }

    public List<Entry> deserialize(Tx tx, String serialization, byte[] body) {
        Serialization plugin = serialization(tx, serialization);
        Activity.keeps(UNPACKED * body.length);
        return serializations.call(plugin, () -> read(plugin, body));
    }

    private static List<Entry> read(Serialization plugin, byte[] body) {
        try {
            List<Entry> entries = plugin.deserialize(body);
            if (entries.size() > MOST_ENTRIES) {
                throw new IOException("It has more than 10,000 entries.");
            }
            List<String> checked = null;
            for (Entry entry : entries) {
                List<String> path = entry.path();
                if (!path.equals(checked)
                        && (path.isEmpty()
                                || !path.stream().allMatch(token -> token != null && Codes.isValid(token)))) {
                    throw new IOException("A path must be the tokens of one or more companies.");
                }
                checked = path;
            }
            return entries;
        } catch (IOException e) {
            throw new Refusal(
                    Refusal.Kind.INVALID,
                    "The message is not valid %s: %s"
                            .formatted(plugin.name(), Text.quote(String.valueOf(e.getMessage()))),
                    List.of(),
                    e);
        }
    }
}
