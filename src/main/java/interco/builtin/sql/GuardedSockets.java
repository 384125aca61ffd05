package interco.builtin.sql;

import interco.broker.spi.Connector;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.SocketAddress;
import java.sql.SQLException;
import javax.net.SocketFactory;
import org.jspecify.annotations.Nullable;

/**
 * The sockets of the database drivers, which make this factory by its name. Each connection asks the guard, so one that a server
 * redirects is judged too.
 */
public final class GuardedSockets extends SocketFactory {
    private record Rules(Connector.Context context, boolean encrypted) {}

    interface Connecting {
        java.sql.Connection connect() throws SQLException;
    }

    private static final ThreadLocal<Rules> CONNECTING = new ThreadLocal<>();

    private final @Nullable Rules rules = CONNECTING.get();

    static java.sql.Connection under(Connector.Context context, boolean encrypted, Connecting work)
            throws SQLException {
        CONNECTING.set(new Rules(context, encrypted));
        try {
            return work.connect();
        } finally {
            CONNECTING.remove();
        }
    }

    @Override
    public Socket createSocket() throws IOException {
        Rules own = rules;
        if (own == null) {
            throw unguarded();
        }
        return new Socket(Proxy.NO_PROXY) {
            @Override
            public void connect(SocketAddress endpoint, int timeout) throws IOException {
                InetSocketAddress wanted = (InetSocketAddress) endpoint;
                super.connect(
                        new InetSocketAddress(
                                own.context.resolve(wanted.getHostString(), wanted.getPort(), own.encrypted),
                                wanted.getPort()),
                        timeout);
            }
        };
    }

    private static IOException unguarded() {
        return new IOException("The driver wanted a connection that the address guard could not judge.");
    }

    @Override
    public Socket createSocket(String host, int port) throws IOException {
        throw unguarded();
    }

    @Override
    public Socket createSocket(String host, int port, InetAddress localHost, int localPort) throws IOException {
        throw unguarded();
    }

    @Override
    public Socket createSocket(InetAddress host, int port) throws IOException {
        throw unguarded();
    }

    @Override
    public Socket createSocket(InetAddress host, int port, InetAddress localHost, int localPort) throws IOException {
        throw unguarded();
    }
}
