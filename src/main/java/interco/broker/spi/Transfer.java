package interco.broker.spi;

import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Carries calls to a party, and hands those that arrive to the answering side. It need not understand them. */
public interface Transfer extends Plugin {
    /** No call or reply is larger. */
    int LARGEST = 16 * 1024 * 1024;

    /**
     * One call of the protocol.
     *
     * @param company the token of the company that it is for
     * @param link the secret by which that company knows the caller, which nobody else may learn
     */
    @SuppressWarnings("ArrayRecordComponent") // Bodies are large, and never compared.
    record Call(String company, String link, String operation, byte[] body) {
        @Override
        public String toString() {
            return operation;
        }
    }

    /** What the environment does for one company's use of a transfer. */
    interface Context {
        /** The company's token. */
        String company();

        /** What its admin has filled in for {@link Plugin#settings}. */
        Map<String, String> settings();

        Network network();

        /** The URL below which POST requests reach {@link Channel#receive}, if the environment has a public address. */
        Optional<String> url();

        /** 32 secret bytes that stay the same for this company and transfer, on every server. */
        byte[] key();

        /** Whether a secret is that of one of the company's links. A stranger can only bring an invitation, which is small. */
        boolean knows(String link);

        /** Answers a call that has arrived. A refusal is a reply like any other. */
        byte[] answer(Call call);

        /**
         * Keeps a part of something for a quarter of an hour, where all servers find it. False if it is there already. Past
         * about 128 MB for the company, the oldest parts make way; an empty one never does.
         */
        boolean keep(String name, int part, byte[] bytes);

        /** Removes and returns the parts of a name, in order, once there are so many. */
        Optional<List<byte[]>> take(String name, int parts);
    }

    /** One company's use of a transfer, on one server. Many threads share it. */
    interface Channel extends AutoCloseable {
        /** Where parties reach the company; empty if they can't. */
        String address();

        /** Returns the reply, or fails in words for an admin. Calls are safe to repeat, and are never made inside a transaction. */
        byte[] call(String address, Call call) throws IOException;

        /** Sees whether new settings work, before they are saved. */
        default void check() throws IOException {}

        /** Answers an HTTP request for {@code path} below {@link Context#url}. The headers' names are in lower case. */
        default Network.Reply receive(String path, Map<String, String> headers, InputStream body) throws IOException {
            return new Network.Reply(404, Map.of(), new byte[0]);
        }

        @Override
        default void close() {}
    }

    /** The party asks not to be called for a while. */
    final class Busy extends IOException {
        private final Duration pause;

        public Busy(String message, Duration pause) {
            super(message);
            this.pause = pause;
        }

        public Duration pause() {
            return pause;
        }
    }

    /** With settings, it is called only for the companies that have filled them in, and then from the server's start. Returns at once; a channel that listens connects in the background. Fails if the settings can't be right. */
    Channel open(Context context) throws IOException;
}
