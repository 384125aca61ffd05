package interco.net;

import static java.util.Objects.requireNonNull;

import interco.base.Text;
import java.io.IOException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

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

    /** In the place of a port that the caller doesn't tell. */
    static final int ANY_PORT = 0;

    private final List<Opening> openings;
    private final Resolver resolver;
    private final List<InetSocketAddress> database;
    private final @Nullable String company;

    public Guard(List<Opening> openings, Resolver resolver) {
        this(openings, resolver, List.of(), null);
    }

    private Guard(
            List<Opening> openings, Resolver resolver, List<InetSocketAddress> database, @Nullable String company) {
        this.openings = List.copyOf(openings);
        this.resolver = resolver;
        this.database = database;
        this.company = company;
    }

    /** One that also keeps every call from Interco's own database, whatever range is open. */
    public Guard shielding(List<InetSocketAddress> servers) {
        return new Guard(openings, resolver, servers, company);
    }

    public Guard opening(List<Opening> more) {
        return new Guard(Stream.concat(openings.stream(), more.stream()).toList(), resolver, database, company);
    }

    /** The guard of a company's connectors: this one, unless something is open to that company alone. */
    Guard of(String code) {
        return openings.stream().anyMatch(opening -> code.equals(opening.company()))
                ? new Guard(openings, resolver, database, code)
                : this;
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
    public InetAddress[] resolve(String host, int port, boolean encrypted) throws UnknownHostException {
        InetAddress[] addresses;
        try {
            addresses = resolver.resolve(host);
        } catch (UnknownHostException e) {
            throw new UnknownHostException("The name %s is not known.".formatted(Text.quote(host)));
        }
        for (InetAddress address : addresses) {
            if (isDatabase(address, port)) {
                throw new Forbidden("That is the address of Interco's own database, which may not be called.");
            }
            if (openings.stream().noneMatch(opening -> opening.admits(company, address, port))
                    && !(encrypted && isPublic(address))) {
                throw new Forbidden(
                        isPublic(address)
                                ? "%s may only be called over TLS with its certificate checked, unless the operator allows its range with --allow-network."
                                        .formatted(Text.quote(host))
                                : "%s is a loopback, private or link-local address. It may only be called if the operator allows its range with --allow-network."
                                        .formatted(Text.quote(host)));
            }
        }
        return addresses;
    }

    private boolean isDatabase(InetAddress address, int port) throws UnknownHostException {
        for (InetSocketAddress server : database) {
            if (server.getPort() == port
                    && Stream.of(resolver.resolve(server.getHostString()))
                            .anyMatch(own -> own.equals(address) || (isThisMachine(own) && isThisMachine(address)))) {
                return true;
            }
        }
        return false;
    }

    private static boolean isThisMachine(InetAddress address) {
        try {
            return address.isLoopbackAddress()
                    || address.isAnyLocalAddress()
                    || NetworkInterface.getByInetAddress(address) != null;
        } catch (SocketException e) {
            return true;
        }
    }

    /** Why a host may not be called, if so. A name that is not known yet is judged when it is called. */
    public Optional<String> objection(String host, int port) {
        try {
            resolve(host, port, true);
            return Optional.empty();
        } catch (UnknownHostException e) {
            return Optional.ofNullable(e.getMessage()).filter(reason -> e instanceof Forbidden);
        }
    }

    InetAddress[] resolve(URI uri) throws UnknownHostException {
        return resolve(
                uri.getHost(), uri.getPort() >= 0 ? uri.getPort() : isEncrypted(uri) ? 443 : 80, isEncrypted(uri));
    }

    /** Why a URL may not be called, if so. A name that is not known yet passes with HTTPS, and is judged when it is called. */
    public Optional<String> objection(String url) {
        try {
            URI uri = parse(url);
            try {
                resolve(uri);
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
