package interco.db;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** What stands between Interco and PostgreSQL on loopback. Its open connections can go silent, while new ones work. */
public final class Relay implements AutoCloseable {
    private final ServerSocket door = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final Set<Socket> open = ConcurrentHashMap.newKeySet();
    private final Set<Socket> silent = ConcurrentHashMap.newKeySet();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final DatabaseUrl target;

    public Relay(DatabaseUrl target) throws IOException {
        this.target = target;
        int port = URI.create(target.toString()).getPort();
        threads.execute(() -> {
            try {
                while (true) {
                    Socket caller = door.accept();
                    Socket callee = new Socket(InetAddress.getLoopbackAddress(), port);
                    threads.execute(() -> pass(caller, callee));
                    threads.execute(() -> pass(callee, caller));
                }
            } catch (IOException closed) {
                // The test is over.
            }
        });
    }

    private void pass(Socket from, Socket to) {
        open.add(from);
        byte[] buffer = new byte[8192];
        try (from;
                to) {
            to.setTcpNoDelay(true);
            for (int count; (count = from.getInputStream().read(buffer)) >= 0; ) {
                to.getOutputStream().write(buffer, 0, silent.contains(from) ? 0 : count);
            }
        } catch (IOException closed) {
            // The other direction has ended.
        }
    }

    public DatabaseUrl url() {
        return new DatabaseUrl(
                target.jdbc().replaceFirst(":\\d+/", ":" + door.getLocalPort() + "/"),
                target.user(),
                target.password());
    }

    void silence() {
        silent.addAll(open);
    }

    @Override
    public void close() throws IOException {
        door.close();
        for (Socket socket : open) {
            socket.close();
        }
        threads.shutdownNow();
    }
}
