package interco.broker;

import interco.base.Refusal;
import interco.base.Text;
import interco.broker.spi.Entry;
import interco.broker.spi.Processing;
import interco.broker.spi.Serialization;
import interco.broker.spi.Transfer;
import interco.db.Database;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.BiFunction;

/** The one door to the variable parts: serializations, transfers and processings, built-in or a partner's. */
public final class Broker implements AutoCloseable {
    public static final String LOOPBACK = "loopback";

    /** How to reach a company: the transfer and its address, the company's token, and the link's secret. */
    public record Route(String transfer, String address, String peer, String link) {}

    private final Plugins<Serialization> serializations;
    private final Plugins<Transfer> transfers;
    private final Plugins<Processing> processings;

    public Broker(ClassLoader loader) {
        serializations = new Plugins<>(Serialization.class, "serialization", loader);
        transfers = new Plugins<>(Transfer.class, "transfer", loader);
        processings = new Plugins<>(Processing.class, "processing", loader);
    }

    /** Opens the transfers. The answering side is told by which of them each call came. */
    public void start(BiFunction<String, Transfer.Call, byte[]> answerer) {
        transfers.all().forEach(transfer -> transfer.start(call -> answerer.apply(transfer.name(), call)));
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
            return serializations.get(serialization).deserialize(body);
        } catch (IOException e) {
            throw new Refusal(
                    Refusal.Kind.INVALID,
                    "The message is not valid %s: %s"
                            .formatted(serialization, Text.quote(String.valueOf(e.getMessage()))));
        }
    }

    public <Q, R> R call(Route route, Protocol.Operation<Q, R> operation, Q request) {
        if (Database.inTransaction()) {
            throw new IllegalStateException("A party is never called inside a transaction.");
        }
        Transfer transfer = transfers
                .find(route.transfer)
                .orElseThrow(() -> new CallFailure(
                        CallFailure.Kind.UNREACHABLE,
                        "The transfer %s is not installed.".formatted(Text.quote(route.transfer))));
        try {
            return Envelope.open(
                    transfer.call(
                            route.address,
                            new Transfer.Call(route.peer, route.link, operation.name(), Envelope.of(request))),
                    operation.reply());
        } catch (IOException e) {
            throw new CallFailure(CallFailure.Kind.UNREACHABLE, "The party could not be reached: " + e.getMessage(), e);
        }
    }

    @Override
    public void close() {
        transfers.all().forEach(Transfer::close);
    }
}
