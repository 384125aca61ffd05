package interco.broker.spi;

import java.io.IOException;

/** Carries calls to a party, and hands those that arrive to the answering side. It need not understand them. */
public interface Transfer extends Plugin, AutoCloseable {
    /**
     * One call of the protocol.
     *
     * @param company the token of the company that it is for
     * @param link the secret by which that company knows the caller
     */
    @SuppressWarnings("ArrayRecordComponent") // Bodies are large, and never compared.
    record Call(String company, String link, String operation, byte[] body) {
        @Override
        public String toString() {
            return operation;
        }
    }

    /** What the environment does for a transfer. */
    interface Context {
        /** Answers a call that has arrived. A refusal is a reply like any other. */
        byte[] answer(Call call);
    }

    /** Called once, before any call. */
    void start(Context context);

    /** Where parties reach this environment by this transfer. */
    String address();

    /** Returns the reply. Calls are safe to repeat, and are never made inside a transaction. */
    byte[] call(String address, Call call) throws IOException;

    @Override
    default void close() {}
}
