package interco.broker;

import static java.util.Objects.requireNonNull;

import interco.access.Companies;
import interco.base.Text;
import interco.broker.spi.Network;
import interco.broker.spi.Transfer;
import interco.db.Database;
import interco.limit.Busy;
import interco.secret.Vault;
import interco.work.Workers;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** This server's open channels, one for each company and transfer in use, and the calls through them. */
public final class Channels implements AutoCloseable {
    /** Below this, HTTP requests go to the channels. */
    public static final String PATH = "/transfer";

    private static final Logger LOG = LoggerFactory.getLogger(Channels.class);
    private static final Duration REFRESH = Duration.ofSeconds(5);

    /** What channels work with. The public address is none where the operator has given none. */
    public record Surroundings(Database database, Vault vault, Network network, Supplier<Optional<String>> publicUrl) {}

    /** How to reach a company: the transfer and its address, the company's token, and the link's secret. */
    public record Route(String transfer, String address, String peer, String link) {
        @Override
        public String toString() {
            return transfer;
        }
    }

    private record Slot(int company, String transfer) {}

    private record Open(Transfer.Channel channel, Map<String, String> settings) {}

    private final Plugins<Transfer> transfers;
    private final Surroundings around;
    private final Map<Slot, Open> open = new ConcurrentHashMap<>();
    private final Map<Integer, Long> versions = new HashMap<>();
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    private volatile @Nullable Answering answering;

    public Channels(Plugins<Transfer> transfers, Surroundings around) {
        this.transfers = transfers;
        this.around = around;
    }

    /** Opens the channels that have settings, and keeps up with what other servers change of those. */
    @SuppressWarnings("FutureReturnValueIgnored") // The task logs its own failures.
    public void start(Answering answerer) {
        answering = answerer;
        timer.scheduleWithFixedDelay(
                () -> {
                    try {
                        refresh();
                    } catch (RuntimeException e) {
                        LOG.debug("The transfers' settings could not be read.", e);
                    }
                },
                0,
                REFRESH.toMillis(),
                TimeUnit.MILLISECONDS);
    }

    synchronized void refresh() {
        record Version(int id, long transfersVersion) {}
        List<Version> present = around.database()
                .shared(tx -> tx.query("select id, transfers_version from company where transfers_version > 0")
                        .mapTo(Version.class)
                        .list());
        Set<Integer> removed = new HashSet<>(versions.keySet());
        present.forEach(version -> removed.remove(version.id));
        versions.keySet().removeAll(removed);
        List.copyOf(open.keySet()).stream()
                .filter(slot -> removed.contains(slot.company))
                .forEach(slot -> requireNonNull(open.remove(slot)).channel.close());
        for (Version version : present) {
            if (!Objects.equals(versions.get(version.id), version.transfersVersion)) {
                transfers.all().stream()
                        .filter(transfer -> !transfer.settings().isEmpty())
                        .forEach(transfer -> reopen(version.id, transfer));
                versions.put(version.id, version.transfersVersion);
            }
        }
    }

    private void reopen(int company, Transfer transfer) {
        Slot slot = new Slot(company, transfer.name());
        Optional<Map<String, String>> settings =
                around.database().in(company, tx -> PluginSettings.stored(tx, around.vault(), transfer.name()));
        if (!settings.equals(Optional.ofNullable(open.get(slot)).map(Open::settings))) {
            Optional.ofNullable(open.remove(slot)).ifPresent(old -> old.channel.close());
            try {
                if (settings.isPresent()) {
                    open.put(slot, new Open(openWith(company, transfer, settings.get()), settings.get()));
                }
            } catch (IOException | RuntimeException | LinkageError e) {
                LOG.warn("The transfer {} could not be opened for company {}.", transfer.name(), company, e);
            }
        }
    }

    Transfer.Channel openWith(int company, Transfer transfer, Map<String, String> settings) throws IOException {
        return transfer.open(new ChannelContext(
                around,
                requireNonNull(answering),
                around.database().in(company, Companies::current),
                transfer.name(),
                settings));
    }

    /** Not within a transaction. */
    public Transfer.Channel of(int company, String name) {
        Open known = open.get(new Slot(company, name));
        return known != null ? known.channel : openFirst(company, name);
    }

    private synchronized Transfer.Channel openFirst(int company, String name) {
        Transfer transfer = transfers
                .find(name)
                .orElseThrow(() -> new CallFailure(
                        CallFailure.Kind.UNREACHABLE,
                        "The transfer %s is not installed here.".formatted(Text.quote(name))));
        Slot slot = new Slot(company, name);
        try {
            if (!transfer.settings().isEmpty()) {
                refresh();
            } else if (!open.containsKey(slot)) {
                open.put(slot, new Open(openWith(company, transfer, Map.of()), Map.of()));
            }
        } catch (IOException | LinkageError e) {
            throw new CallFailure(
                    CallFailure.Kind.UNREACHABLE,
                    "The transfer %s could not be opened: %s".formatted(transfer.label(), e.getMessage()),
                    e);
        }
        return Optional.ofNullable(open.get(slot))
                .map(Open::channel)
                .orElseThrow(() -> new CallFailure(
                        CallFailure.Kind.UNREACHABLE,
                        "This company has not set up the transfer %s. An admin can do that under Plug-ins."
                                .formatted(transfer.label())));
    }

    public <Q, R> R call(int company, Route route, Protocol.Operation<Q, R> operation, Q request) {
        if (Database.inTransaction()) {
            throw new IllegalStateException("A party is never called inside a transaction.");
        }
        Transfer.Channel channel = of(company, route.transfer);
        Transfer.Call call = new Transfer.Call(route.peer, route.link, operation.name(), Envelope.of(request));
        byte[] reply;
        try {
            // A loopback call is work of our own, and no reason for another thread.
            reply = route.transfer.equals(Broker.LOOPBACK)
                    ? channel.call(route.address, call)
                    : Workers.await(() -> channel.call(route.address, call));
        } catch (IOException e) {
            throw new CallFailure(
                    CallFailure.Kind.UNREACHABLE,
                    "The party could not be reached. " + Text.line(String.valueOf(e.getMessage())),
                    e);
        } catch (Busy busy) {
            throw busy;
        } catch (RuntimeException | LinkageError e) {
            LOG.error("The transfer {} failed.", route.transfer, e);
            throw new CallFailure(
                    CallFailure.Kind.UNREACHABLE,
                    "The transfer %s failed. The server's log has more.".formatted(route.transfer),
                    e);
        }
        return Envelope.open(reply, operation.reply());
    }

    @Override
    public synchronized void close() {
        timer.shutdownNow();
        open.values().forEach(one -> one.channel.close());
    }
}
