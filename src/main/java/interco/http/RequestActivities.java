package interco.http;

import interco.limit.Activities;
import interco.limit.Activity;
import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import java.io.IOException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;

/** Makes each request an activity, which lasts until its reply is written. */
record RequestActivities(Activities activities) implements Filter {
    @Override
    public void doFilter(ServletRequest request, ServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        ServletContextRequest own = ServletContextRequest.getServletContextRequest(request);
        Object transport =
                own.getConnectionMetaData().getConnection().getEndPoint().getTransport();
        try (Activity activity = activities.request(
                own.getMethod().matches("GET|HEAD"),
                () -> transport instanceof SocketChannel socket && isClosed(socket))) {
            chain.doFilter(request, response);
        }
    }

    /** Jetty doesn't read while a request is handled. A socket that is ready to be read, and has nothing, is at its end. */
    private static boolean isClosed(SocketChannel socket) {
        try (Selector selector = Selector.open()) {
            socket.register(selector, SelectionKey.OP_READ);
            return selector.selectNow() > 0 && socket.socket().getInputStream().available() == 0;
        } catch (IOException e) {
            return !socket.isOpen();
        }
    }
}
