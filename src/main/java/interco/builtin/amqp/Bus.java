package interco.builtin.amqp;

import interco.broker.spi.Network;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import javax.net.ssl.SSLException;
import org.apache.qpid.protonj2.client.Client;
import org.apache.qpid.protonj2.client.Connection;
import org.apache.qpid.protonj2.client.ConnectionOptions;
import org.apache.qpid.protonj2.client.Delivery;
import org.apache.qpid.protonj2.client.Receiver;
import org.apache.qpid.protonj2.client.ReceiverOptions;
import org.apache.qpid.protonj2.client.Sender;
import org.apache.qpid.protonj2.client.SenderOptions;
import org.apache.qpid.protonj2.client.exceptions.ClientConnectionSecurityException;
import org.apache.qpid.protonj2.client.exceptions.ClientException;
import org.apache.qpid.protonj2.client.exceptions.ClientIOException;
import org.jspecify.annotations.Nullable;

/** One company's connection to its broker. Brokers drop idle links and connections as a routine, so all is reopened at need. */
@SuppressWarnings("FutureReturnValueIgnored") // Nothing waits for what is broken to close.
final class Bus implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(Bus.class.getName());
    private static final long PATIENCE_MILLIS = 10_000;
    private static final long LONGEST_PAUSE_MILLIS = 15_000;

    /** A message's lock runs while it waits in our buffer, so few do. */
    private static final int CREDIT = 10;

    private static final int MOST_SENDERS = 200;

    private final Network network;
    private final ConnectionString broker;
    private final String ownQueue;
    private final Client client = Client.create();
    private final Map<String, Sender> senders = new HashMap<>();
    private final CountDownLatch closed = new CountDownLatch(1);
    private @Nullable Connection connection;
    private volatile @Nullable String listeningProblem;

    Bus(Network network, ConnectionString broker, String ownQueue) {
        this.network = network;
        this.broker = broker;
        this.ownQueue = ownQueue;
    }

    private synchronized Connection connection() throws IOException, ClientException {
        if (connection == null) {
            ConnectionOptions options = new ConnectionOptions()
                    .user(broker.user())
                    .password(broker.password())
                    .virtualHost(broker.host())
                    .openTimeout(PATIENCE_MILLIS)
                    .sendTimeout(PATIENCE_MILLIS)
                    .requestTimeout(PATIENCE_MILLIS)
                    .closeTimeout(1000);
            options.transportOptions().connectTimeout((int) PATIENCE_MILLIS).allowNativeIO(false);
            options.saslOptions().addAllowedMechanism("PLAIN");
            if (broker.encrypted()) {
                options.sslOptions().sslEnabled(true).verifyHost(true).sslContextOverride(NamedTls.to(broker.host()));
            }
            connection = client.connect(
                    network.resolve(broker.host(), broker.encrypted()).getHostAddress(), broker.port(), options);
        }
        return connection;
    }

    private synchronized void drop(Connection broken) {
        broken.closeAsync();
        if (broken.equals(connection)) {
            connection = null;
            senders.clear();
        }
    }

    private interface Use {
        void of(Connection connection) throws ClientException;
    }

    private void use(String queue, Use use) throws IOException {
        Connection used = null;
        try {
            used = connection();
            opened(used.openFuture());
            use.of(used);
        } catch (ClientException e) {
            if (used != null && e instanceof ClientIOException) {
                drop(used);
            }
            throw new IOException(explain(e, queue), e);
        }
    }

    private static <T> T opened(Future<T> opening) throws ClientException {
        try {
            return opening.get(PATIENCE_MILLIS, TimeUnit.MILLISECONDS);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof ClientException cause
                    ? cause
                    : new ClientIOException("It could not be opened.", e);
        } catch (TimeoutException e) {
            throw new ClientIOException("It was not opened in time.", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new ClientIOException("The server is stopping.", e);
        }
    }

    private String explain(ClientException failure, String queue) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof SSLException) {
                return "No secure connection could be made to the broker at %s. Its certificate may have expired, be for another name, or not be trusted here."
                        .formatted(broker);
            }
        }
        return failure instanceof ClientConnectionSecurityException
                ? "The broker at %s refused the name or the key in the connection string.".formatted(broker)
                : failure instanceof ClientIOException
                        ? "The broker at %s can't be reached.".formatted(broker)
                        : "The broker at %s refused the queue %s. It may not exist, be full, or not be open to this connection string."
                                .formatted(broker, queue);
    }

    private Receiver receiver(Connection open, int credit) throws ClientException {
        ReceiverOptions options = new ReceiverOptions().creditWindow(credit);
        options.sourceOptions().capabilities("queue");
        return opened(open.openReceiver(ownQueue, options).openFuture());
    }

    void check() throws IOException {
        use(ownQueue, open -> receiver(open, 0).close());
    }

    private synchronized Sender sender(Connection open, String queue) throws ClientException {
        Sender sender = senders.get(queue);
        if (sender == null) {
            if (senders.size() == MOST_SENDERS) {
                senders.values().forEach(Sender::closeAsync);
                senders.clear();
            }
            SenderOptions options = new SenderOptions();
            options.targetOptions().capabilities("queue");
            sender = open.openSender(queue, options);
            senders.put(queue, sender);
        }
        return sender;
    }

    private synchronized void drop(String queue, Sender broken) {
        senders.remove(queue, broken);
        broken.closeAsync();
    }

    /** Tries twice, since a link that the broker has dropped shows only when it is used. */
    void send(String queue, List<Piece> pieces, Duration life) throws IOException {
        Use sending = open -> {
            Sender sender = sender(open, queue);
            try {
                opened(sender.openFuture());
                for (Piece piece : pieces) {
                    sender.send(piece.message(life)).awaitAccepted(PATIENCE_MILLIS, TimeUnit.MILLISECONDS);
                }
            } catch (ClientException e) {
                drop(queue, sender);
                throw e;
            }
        };
        try {
            use(queue, sending);
        } catch (IOException first) {
            use(queue, sending);
        }
    }

    /** Hands over what arrives on the company's queue, from a thread of its own, until it is closed. */
    void listen(Consumer<Piece> reader) {
        Thread thread = new Thread(() -> keepListening(reader), "amqp-listener");
        thread.setDaemon(true);
        thread.start();
    }

    /** Why nothing is being received, if so. */
    Optional<String> listeningProblem() {
        return Optional.ofNullable(listeningProblem);
    }

    private void keepListening(Consumer<Piece> reader) {
        AtomicLong pause = new AtomicLong();
        try {
            while (!closed.await(pause.get(), TimeUnit.MILLISECONDS)) {
                try {
                    use(ownQueue, open -> {
                        try (Receiver receiver = receiver(open, CREDIT)) {
                            pause.set(0);
                            listeningProblem = null;
                            while (closed.getCount() > 0) {
                                read(receiver.receive(), reader);
                            }
                        }
                    });
                } catch (IOException | RuntimeException e) {
                    listeningProblem = e instanceof IOException ? e.getMessage() : "Its listener has failed.";
                    LOG.log(System.Logger.Level.DEBUG, "Listening on a queue was interrupted.", e);
                }
                pause.updateAndGet(last -> Math.min(
                        LONGEST_PAUSE_MILLIS,
                        2 * last + ThreadLocalRandom.current().nextLong(100, 300)));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Anyone on the broker can send anything, and none of it may stop the listener. */
    private static void read(Delivery delivery, Consumer<Piece> reader) {
        try {
            Piece.of(delivery.message()).ifPresent(reader);
        } catch (ClientException | RuntimeException e) {
            LOG.log(System.Logger.Level.DEBUG, "A message was dropped.", e);
        }
    }

    @Override
    public void close() {
        closed.countDown();
        client.close();
    }
}
