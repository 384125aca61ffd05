package interco.builtin.amqp;

import interco.broker.spi.Transfer;
import interco.builtin.Gzip;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Calls and replies, as encrypted messages on the two companies' queues. A lost one is a failed call, which is made again. */
final class AmqpChannel implements Transfer.Channel {
    private static final System.Logger LOG = System.getLogger(AmqpChannel.class.getName());
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    /** A call is answered for this long, give or take, and its id is remembered for longer than that. */
    private static final Duration CLOCK_TOLERANCE = Duration.ofMinutes(5);

    /** Another server may have received the reply, and left it where all find it. */
    private static final Duration LOOK_ELSEWHERE = Duration.ofMillis(250);

    private static final int ANSWERERS = 4;
    private static final int WAITING_CALLS = 32;

    /** Replies come by the same queue as calls, so the listener waits only this long for an answerer. */
    private static final Duration WAIT_FOR_ROOM = Duration.ofSeconds(10);

    private static final byte ANSWERED = 0;
    private static final byte STALE = 1;

    private final Transfer.Context context;
    private final Mailbox own;
    private final Bus bus;
    private final Replier replier;
    private final Map<String, BlockingQueue<byte[]>> awaited = new ConcurrentHashMap<>();
    private final ThreadPoolExecutor answerers = new ThreadPoolExecutor(
            ANSWERERS, ANSWERERS, 1, TimeUnit.MINUTES, new ArrayBlockingQueue<>(WAITING_CALLS), AmqpChannel::awaitRoom);

    AmqpChannel(Transfer.Context context, ConnectionString broker, String queue) throws IOException {
        this.context = context;
        own = new Mailbox(queue, Exchange.publicKey(context.key()));
        answerers.allowCoreThreadTimeOut(true);
        bus = new Bus(context.network(), broker, queue);
        replier = new Replier(bus, PATIENCE);
        bus.listen(this::arrived);
    }

    /** Holds the listener up, so that further calls wait on the broker. */
    private static void awaitRoom(Runnable call, ThreadPoolExecutor answerers) {
        try {
            if (!answerers.isShutdown()
                    && !answerers.getQueue().offer(call, WAIT_FOR_ROOM.toMillis(), TimeUnit.MILLISECONDS)) {
                LOG.log(
                        System.Logger.Level.WARNING,
                        "A call was dropped, since those before it are not being answered.");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public String address() {
        return own.address();
    }

    @Override
    public void check() throws IOException {
        bus.check();
    }

    @Override
    public byte[] call(String address, Transfer.Call call) throws IOException {
        Mailbox theirs = Mailbox.parse(address);
        Exchange exchange = Exchange.toward(theirs.publicKey());
        ByteArrayOutputStream plain = new ByteArrayOutputStream();
        try (DataOutputStream out = new DataOutputStream(plain)) {
            out.writeLong(System.currentTimeMillis());
            out.writeUTF(own.queue());
            out.writeUTF(call.link());
            out.writeUTF(call.operation());
            // The secret stays out of what is compressed, or its length would tell of it.
            out.write(Gzip.pack(call.body()));
        }
        BlockingQueue<byte[]> replies = new ArrayBlockingQueue<>(4);
        awaited.put(exchange.id(), replies);
        try {
            bus.send(
                    theirs.queue(),
                    Piece.split(
                            Exchange.Leg.CALL, exchange.id(), exchange.seal(Exchange.Leg.CALL, plain.toByteArray())),
                    PATIENCE);
            byte[] reply = await(exchange, replies);
            if (reply.length == 0 || reply[0] != ANSWERED) {
                throw new IOException("The two environments' clocks differ by more than %d minutes."
                        .formatted(CLOCK_TOLERANCE.toMinutes()));
            }
            return unpack(Arrays.copyOfRange(reply, 1, reply.length));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("The server is stopping.", e);
        } finally {
            awaited.remove(exchange.id());
        }
    }

    private byte[] await(Exchange exchange, BlockingQueue<byte[]> replies) throws IOException, InterruptedException {
        for (long deadline = System.nanoTime() + PATIENCE.toNanos();
                System.nanoTime() - deadline < 0 && !answerers.isShutdown(); ) {
            byte[] sealed = replies.poll(LOOK_ELSEWHERE.toMillis(), TimeUnit.MILLISECONDS);
            if (sealed == null) {
                sealed = context.take("whole " + exchange.id(), 1)
                        .map(parts -> parts.get(0))
                        .orElse(null);
            }
            try {
                if (sealed != null) {
                    return exchange.open(Exchange.Leg.REPLY, sealed);
                }
            } catch (IOException e) {
                LOG.log(System.Logger.Level.DEBUG, "A forged reply was dropped.");
            }
        }
        throw new IOException("The broker took the call, but no answer came within %d seconds. %s"
                .formatted(
                        PATIENCE.toSeconds(),
                        bus.listeningProblem()
                                .map(problem -> "This company can't listen on its own queue. " + problem)
                                .orElse("The other environment may be down.")));
    }

    private static byte[] unpack(byte[] packed) throws IOException {
        byte[] bytes = Gzip.unpack(packed, Transfer.LARGEST + 1);
        if (bytes.length > Transfer.LARGEST) {
            throw new IOException("What it sent was larger than 16 MB.");
        }
        return bytes;
    }

    private void arrived(Piece piece) {
        whole(piece).ifPresent(bytes -> {
            BlockingQueue<byte[]> replies = awaited.get(piece.id());
            if (piece.leg() == Exchange.Leg.CALL) {
                answerers.execute(() -> answer(piece.id(), bytes));
            } else if (replies == null || !replies.offer(bytes)) {
                context.keep("whole " + piece.id(), 0, bytes);
            }
        });
    }

    private Optional<byte[]> whole(Piece piece) {
        if (piece.parts() == 1) {
            return Optional.of(piece.bytes());
        }
        String name = piece.leg() + " " + piece.id();
        context.keep(name, piece.part(), piece.bytes());
        return context.take(name, piece.parts()).map(parts -> {
            ByteArrayOutputStream whole = new ByteArrayOutputStream();
            parts.forEach(whole::writeBytes);
            return whole.toByteArray();
        });
    }

    private void answer(String id, byte[] sealed) {
        try {
            Exchange exchange = Exchange.arrived(id, context.key());
            DataInputStream in =
                    new DataInputStream(new ByteArrayInputStream(exchange.open(Exchange.Leg.CALL, sealed)));
            boolean fresh = Duration.between(Instant.ofEpochMilli(in.readLong()), Instant.now())
                            .abs()
                            .compareTo(CLOCK_TOLERANCE)
                    <= 0;
            String replyQueue = in.readUTF();
            if (!Mailbox.isQueue(replyQueue) || !context.keep("seen " + id, 0, new byte[0])) {
                return;
            }
            ByteArrayOutputStream reply = new ByteArrayOutputStream();
            reply.write(fresh ? ANSWERED : STALE);
            if (fresh) {
                reply.write(Gzip.pack(context.answer(
                        new Transfer.Call(context.company(), in.readUTF(), in.readUTF(), unpack(in.readAllBytes())))));
            }
            replier.send(
                    replyQueue,
                    Piece.split(Exchange.Leg.REPLY, id, exchange.seal(Exchange.Leg.REPLY, reply.toByteArray())));
        } catch (IOException | RuntimeException e) {
            LOG.log(System.Logger.Level.DEBUG, "A call was not answered.", e);
        }
    }

    @Override
    public void close() {
        answerers.shutdownNow();
        replier.close();
        bus.close();
    }
}
