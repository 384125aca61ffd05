package interco.net;

import static java.util.Objects.requireNonNull;

import interco.base.Text;
import java.io.IOException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Decides which addresses a tenant may make this server call. It judges what a name resolves to, at each connection. */
public final class Guard {
    private static final List<Range> INNER_V4 = ranges(
            "0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.0.0.0/24 192.168.0.0/16 198.18.0.0/15 224.0.0.0/3");
    private static final List<Range> GLOBAL_V6 = ranges("2000::/3");

    /** Teredo and 6to4 carry an IPv4 address, which may be any. */
    private static final List<Range> TUNNELS = ranges("2001::/32 2002::/16");

    public interface Resolver {
        InetAddress[] resolve(String host) throws UnknownHostException;
    }

    /** An address that may not be called. It is an unknown host to the HTTP client, which then lets it through as it is. */
    static final class Forbidden extends UnknownHostException {
        Forbidden(String reason) {
            super(reason);
        }
    }

    private final List<Range> allowed;
    private final Resolver resolver;

    public Guard(List<Range> allowed, Resolver resolver) {
        this.allowed = List.copyOf(allowed);
        this.resolver = resolver;
    }

    private static List<Range> ranges(String all) {
        return Stream.of(all.split(" "))
                .map(text -> Range.parse(text).orElseThrow())
                .toList();
    }

    private static boolean within(List<Range> ranges, InetAddress address) {
        return ranges.stream().anyMatch(range -> range.contains(address));
    }

    private static boolean isPublic(InetAddress address) {
        return address instanceof Inet4Address
                ? !within(INNER_V4, address)
                : within(GLOBAL_V6, address) && !within(TUNNELS, address);
    }

    /** A host's addresses, if every one of them may be called. Connect to these, and don't look the name up again. */
    public InetAddress[] resolve(String host, boolean encrypted) throws UnknownHostException {
        InetAddress[] addresses;
        try {
            addresses = resolver.resolve(host);
        } catch (UnknownHostException e) {
            throw new UnknownHostException("The name %s is not known.".formatted(Text.quote(host)));
        }
        for (InetAddress address : addresses) {
            if (!within(allowed, address) && !(encrypted && isPublic(address))) {
                throw new Forbidden(
                        isPublic(address)
                                ? "%s may only be called over TLS, unless the operator allows its range with --allow-network."
                                        .formatted(Text.quote(host))
                                : "%s is a loopback, private or link-local address. It may only be called if the operator allows its range with --allow-network."
                                        .formatted(Text.quote(host)));
            }
        }
        return addresses;
    }

    /** Why a URL may not be called, if so. A name that is not known yet passes with HTTPS, and is judged when it is called. */
    public Optional<String> objection(String url) {
        try {
            URI uri = parse(url);
            try {
                resolve(uri.getHost(), isEncrypted(uri));
            } catch (UnknownHostException e) {
                if (e instanceof Forbidden || !isEncrypted(uri)) {
                    throw e;
                }
            }
            return Optional.empty();
        } catch (IOException e) {
            return Optional.of(requireNonNull(e.getMessage()));
        }
    }

    static boolean isEncrypted(URI uri) {
        return uri.getScheme().equalsIgnoreCase("https");
    }

    static URI parse(String url) throws IOException {
        String form = "An address looks like https://example.com/path, without a user name or a password.";
        try {
            URI uri = new URI(url);
            if (uri.getHost() == null && String.valueOf(uri.getAuthority()).matches("[^@]*_[^@]*")) {
                throw new IOException(
                        "A host's name can't have an underscore. Use another name for it, or its IP address.");
            }
            if (url.length() > 2000
                    || !String.valueOf(uri.getScheme()).matches("(?i)https?")
                    || uri.getHost() == null
                    || uri.getUserInfo() != null
                    || uri.getPort() > 65_535
                    || !Text.isOneLine(url)) {
                throw new IOException(form);
            }
            return uri;
        } catch (URISyntaxException e) {
            throw new IOException(form, e);
        }
    }
}
