package interco.faults;

import interco.testing.Node;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** The network before an environment: it passes each connection to one of its servers, and can be cut. */
final class Wire implements AutoCloseable {
    private final ServerSocket door = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private volatile boolean cut;

    Wire(List<Node> servers) throws IOException {
        threads.execute(() -> {
            for (int turn = 0; !door.isClosed(); turn++) {
                accept(servers.get(turn % servers.size()));
            }
        });
    }

    private void accept(Node server) {
        Socket caller = null;
        try {
            caller = door.accept();
            if (cut) {
                throw new IOException("The wire is cut.");
            }
            Socket callee = new Socket(InetAddress.getLoopbackAddress(), server.port());
            pass(caller, callee);
            pass(callee, caller);
        } catch (IOException e) {
            drop(caller);
        }
    }

    private void pass(Socket from, Socket to) throws IOException {
        from.setTcpNoDelay(true);
        sockets.add(from);
        threads.execute(() -> {
            try {
                from.getInputStream().transferTo(to.getOutputStream());
            } catch (IOException e) {
                drop(from);
            }
            drop(to);
        });
    }

    private void drop(Socket socket) {
        try (socket) {
            sockets.removeIf(one -> one.equals(socket));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    String url() {
        return "http://127.0.0.1:" + door.getLocalPort();
    }

    void cut(boolean wanted) {
        cut = wanted;
        if (wanted) {
            List.copyOf(sockets).forEach(this::drop);
        }
    }

    @Override
    public void close() throws IOException {
        door.close();
        cut(true);
        threads.shutdownNow();
    }
}
