package interco.builtin.odata;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.net.URI;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** OData's addresses. */
public final class Urls {
    private static final Pattern ILLEGAL = Pattern.compile("[^\\w.~:/?#\\[\\]@!$&'()*+,;=%-]+");

    private Urls() {}

    public static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20").replace("%27", "'");
    }

    static String withQuery(String url, Map<String, String> query) {
        return url
                + query.entrySet().stream()
                        .map(pair -> encode(pair.getKey()).replace("%24", "$") + "=" + encode(pair.getValue()))
                        .collect(joining("&", query.isEmpty() ? "" : "?", ""));
    }

    /** The parameters that an address already has, such as a tenant or an SAP client. */
    static Map<String, String> queryOf(String url) {
        Map<String, String> query = new LinkedHashMap<>();
        for (String pair : url.replaceFirst("^[^?]*\\??", "").split("&", -1)) {
            String[] parts = pair.split("=", 2);
            if (parts.length == 2) {
                query.put(URLDecoder.decode(parts[0], UTF_8), URLDecoder.decode(parts[1], UTF_8));
            }
        }
        return query;
    }

    /** A link may be relative to the reply's context, and that to the request. One to another origin would be sent the token. */
    static String follow(String request, @Nullable String context, String link) throws IOException {
        try {
            URI from = URI.create(request);
            URI base = context == null ? from : from.resolve(legal(context));
            URI next = base.resolve(legal(link));
            if (!origin(next).equals(origin(from))) {
                throw new IOException(
                        "Its link to the next page leads to another server, %s, and is not followed. Give the connector the address by which the service knows itself."
                                .formatted(next.getHost()));
            }
            return next.toString();
        } catch (IllegalArgumentException e) {
            throw new IOException("Its link to the next page is no address.", e);
        }
    }

    private static String legal(String link) {
        return ILLEGAL.matcher(link).replaceAll(found -> encode(found.group()));
    }

    private static String origin(URI uri) {
        String scheme = String.valueOf(uri.getScheme());
        return (scheme + " " + uri.getHost() + " "
                        + (uri.getPort() >= 0 ? uri.getPort() : scheme.equalsIgnoreCase("https") ? 443 : 80))
                .toLowerCase(Locale.ROOT);
    }
}
