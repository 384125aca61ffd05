package interco.broker.spi;

import java.io.IOException;
import java.net.InetAddress;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentMap;

/** How a company reaches one kind of outside system. It only lists, describes, creates, changes and removes; the rest is the sync's. */
public interface Connector extends Plugin {
    /** The parameter that is kept encrypted, and never shown. */
    String SECRET = "secret";

    /** What the environment does for one company's connector. */
    interface Context {
        /** What its admin has filled in, by {@link Parameter#name}, with the defaults. A pair is {@code NAME.KEY}. */
        Map<String, String> values();

        /** The only way out for HTTP. */
        Http http();

        /** For other protocols: the address to connect to, unless the company may not. Don't let a library look the name up again. */
        InetAddress resolve(String host, int port, boolean encrypted) throws IOException;

        /** For what is costly to get again, such as a token. It is this server's, and is emptied whenever the values change. */
        ConcurrentMap<String, Object> memory();

        /** It also has the jars of the plug-in folder. */
        ClassLoader classes();

        Instant now();
    }

    /** One sentence that says what it reaches. */
    String description();

    /** What an admin fills in for each connector of this kind. */
    List<Parameter> parameters();

    /** By parameter, what is wrong with values that each pass by themselves. It calls nothing. */
    default Map<String, String> objections(Map<String, String> values) {
        return Map.of();
    }

    /** Whether a parameter only says how to sign in. When any other changes, it may be another system, and syncs pair their records anew. */
    default boolean isSignIn(String parameter) {
        return parameter.startsWith("auth.");
    }

    /** Returns at once, and connects when it is first used. */
    Connection open(Context context);

    /** What one of its {@linkplain RecordSystem#watch notices} says: the ids of removed records, if any. Nothing if it lacks the secret. */
    default Optional<List<String>> notice(byte[] body, String secret) {
        return Optional.empty();
    }
}
