package interco.builtin.amqp;

import interco.broker.spi.Transfer;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.qpid.protonj2.client.Message;
import org.apache.qpid.protonj2.client.exceptions.ClientException;

/** One AMQP message: a part of a call or of a reply, small enough for any broker. */
@SuppressWarnings("ArrayRecordComponent")
record Piece(Exchange.Leg leg, String id, int part, int parts, byte[] bytes) {
    /** Service Bus takes 256 kB, headers included. */
    private static final int LARGEST = 240_000;

    private static final int MOST_PARTS = Transfer.LARGEST / LARGEST + 2;
    private static final Pattern SUBJECT =
            Pattern.compile("interco1 (CALL|REPLY) ([0-9a-f]{64}) (\\d{1,3})/(\\d{1,3})");

    static List<Piece> split(Exchange.Leg leg, String id, byte[] whole) {
        int parts = (whole.length + LARGEST - 1) / LARGEST;
        return IntStream.range(0, parts)
                .mapToObj(part -> new Piece(
                        leg,
                        id,
                        part,
                        parts,
                        Arrays.copyOfRange(whole, part * LARGEST, Math.min(whole.length, (part + 1) * LARGEST))))
                .toList();
    }

    /** None for a message that is not Interco's. */
    static Optional<Piece> of(Message<?> message) throws ClientException {
        Matcher subject = SUBJECT.matcher(String.valueOf(message.subject()));
        if (!subject.matches() || !(message.body() instanceof byte[] bytes)) {
            return Optional.empty();
        }
        return Optional.of(new Piece(
                        Exchange.Leg.valueOf(subject.group(1)),
                        subject.group(2),
                        Integer.parseInt(subject.group(3)),
                        Integer.parseInt(subject.group(4)),
                        bytes))
                .filter(piece -> piece.part < piece.parts
                        && piece.parts <= MOST_PARTS
                        && bytes.length > 0
                        && bytes.length <= LARGEST);
    }

    /** Each gets an id of its own, since duplicate detection drops a message whose id it has seen. */
    Message<byte[]> message(Duration life) throws ClientException {
        return Message.create(bytes)
                .messageId(UUID.randomUUID().toString())
                .subject("interco1 %s %s %d/%d".formatted(leg, id, part, parts))
                .timeToLive(life.toMillis());
    }
}
