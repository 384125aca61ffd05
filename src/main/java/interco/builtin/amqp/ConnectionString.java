package interco.builtin.amqp;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URLDecoder;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where a broker is, and how to sign in to it. */
record ConnectionString(String host, int port, boolean encrypted, String user, String password) {
    private static final Pattern URL = Pattern.compile("amqp(s?)://([^:@/]+):(.+)@([^@/]+)/?");
    private static final Pattern PLACE = Pattern.compile("([\\w.-]+|\\[[\\p{XDigit}:.]+])(?::(\\d{1,5}))?");

    static ConnectionString parse(String text) throws IOException {
        Matcher url = URL.matcher(text.strip());
        if (url.matches()) {
            return of(url.group(4), !url.group(1).isEmpty(), decode(url.group(2)), decode(url.group(3)));
        }
        Map<String, String> parts = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (String part : text.split(";", -1)) {
            int equals = part.indexOf('=');
            if (equals > 0) {
                parts.put(
                        part.substring(0, equals).strip(),
                        part.substring(equals + 1).strip());
            }
        }
        String endpoint = parts.getOrDefault("Endpoint", "");
        String user = parts.get("SharedAccessKeyName");
        String password = parts.get("SharedAccessKey");
        if (!endpoint.startsWith("sb://") || user == null || password == null) {
            throw unreadable();
        }
        if (parts.containsKey("EntityPath")) {
            throw new IOException(
                    "This connection string has an EntityPath, so it is good for one queue only. Interco also sends to its parties' queues: take the connection string of a shared access policy of the namespace.");
        }
        return of(
                endpoint.replaceAll("^sb://|/$", ""),
                !"true".equalsIgnoreCase(parts.get("UseDevelopmentEmulator")),
                user,
                password);
    }

    private static ConnectionString of(String hostAndPort, boolean encrypted, String user, String password)
            throws IOException {
        Matcher place = PLACE.matcher(hostAndPort);
        if (!place.matches() || (place.group(2) != null && Integer.parseInt(place.group(2)) > 65_535)) {
            throw unreadable();
        }
        return new ConnectionString(
                place.group(1),
                place.group(2) != null ? Integer.parseInt(place.group(2)) : encrypted ? 5671 : 5672,
                encrypted,
                user,
                password);
    }

    private static String decode(String part) {
        return URLDecoder.decode(part.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), UTF_8);
    }

    private static IOException unreadable() {
        return new IOException(
                "A connection string looks like Endpoint=sb://host/;SharedAccessKeyName=…;SharedAccessKey=…, or like amqps://user:password@host:5671.");
    }

    @Override
    public String toString() {
        return host + ":" + port;
    }
}
