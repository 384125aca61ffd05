package interco.builtin.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import interco.broker.spi.Network;
import interco.broker.spi.Transfer;
import interco.builtin.Gzip;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;

/** Each call is a POST to the party's address and the operation's name, with the link's secret as its bearer token. */
public final class HttpTransfer implements Transfer {
    private static final Duration PATIENCE = Duration.ofSeconds(60);
    private static final int LARGEST_FROM_A_STRANGER = 16 * 1024;
    private static final int SMALLEST_TO_PACK = 1024;

    @Override
    public String name() {
        return "http";
    }

    @Override
    public String label() {
        return "HTTP";
    }

    @Override
    public Transfer.Channel open(Transfer.Context context) {
        return new HttpChannel(context);
    }

    private record HttpChannel(Transfer.Context context) implements Transfer.Channel {
        @Override
        public String address() {
            return context.url().orElse("");
        }

        @Override
        public byte[] call(String address, Transfer.Call call) throws IOException {
            Map<String, String> headers =
                    new HashMap<>(Map.of("Authorization", "Bearer " + call.link(), "Accept-Encoding", "gzip"));
            Network.Reply reply = context.network()
                    .post(
                            address + "/" + call.operation(),
                            headers,
                            encode(call.body(), true, headers),
                            LARGEST + 1,
                            PATIENCE);
            if (reply.status() != 200) {
                String problem = "It answered with the HTTP status %d%s."
                        .formatted(reply.status(), reply.status() / 100 == 3 ? ", and redirects are not followed" : "");
                throw reply.retryAfter(Instant.now())
                        .<IOException>map(pause -> new Transfer.Busy(problem, pause))
                        .orElseGet(() -> new IOException(problem));
            }
            byte[] body = decode(reply.body(), reply.headers(), LARGEST);
            if (body.length > LARGEST) {
                throw new IOException("Its reply was larger than 16 MB.");
            }
            return body;
        }

        @Override
        public Network.Reply receive(String operation, Map<String, String> headers, InputStream stream)
                throws IOException {
            String authorization = headers.getOrDefault("authorization", "");
            if (!authorization.matches("(?i)Bearer [\\w-]{32,200}")) {
                return refusal(
                        401,
                        "Send the link's secret, of 32 to 200 letters and digits, as \"Authorization: Bearer SECRET\".");
            }
            String link = authorization.substring("Bearer ".length());
            byte[] body;
            try {
                body = read(stream, headers, link);
            } catch (IOException e) {
                return refusal(400, "The body could not be read.");
            }
            if (body.length > LARGEST || (body.length > LARGEST_FROM_A_STRANGER && !context.knows(link))) {
                return refusal(413, "A call can be 16 MB at most, and 16 kB without a link.");
            }
            Map<String, String> replied = new HashMap<>();
            return new Network.Reply(
                    200,
                    replied,
                    encode(
                            context.answer(new Transfer.Call(context.company(), link, operation, body)),
                            headers.getOrDefault("accept-encoding", "").contains("gzip"),
                            replied));
        }

        /** Only a body that may be large is worth the look-up of its sender. */
        private byte[] read(InputStream stream, Map<String, String> headers, String link) throws IOException {
            boolean small = !headers.containsKey("content-encoding")
                    && headers.getOrDefault("content-length", "").matches("\\d{1,4}");
            int most = small || !context.knows(link) ? LARGEST_FROM_A_STRANGER : LARGEST;
            return decode(stream.readNBytes(most + 1), headers, most);
        }
    }

    private static byte[] encode(byte[] body, boolean mayPack, Map<String, String> headers) throws IOException {
        headers.put("content-type", "application/json");
        if (!mayPack || body.length < SMALLEST_TO_PACK) {
            return body;
        }
        headers.put("content-encoding", "gzip");
        return Gzip.pack(body);
    }

    /** What is too large comes back longer than {@code most}. */
    private static byte[] decode(byte[] body, Map<String, String> headers, int most) throws IOException {
        return body.length <= most && "gzip".equalsIgnoreCase(headers.get("content-encoding"))
                ? Gzip.unpack(body, most + 1)
                : body;
    }

    private static Network.Reply refusal(int status, String detail) {
        return new Network.Reply(
                status, Map.of("content-type", "text/plain; charset=utf-8"), (detail + "\n").getBytes(UTF_8));
    }
}
