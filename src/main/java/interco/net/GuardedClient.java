package interco.net;

import static java.util.Objects.requireNonNull;

import interco.base.Text;
import interco.broker.spi.Network;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLException;
import org.apache.hc.client5.http.DnsResolver;
import org.apache.hc.client5.http.classic.methods.HttpPost;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.ManagedHttpClientConnectionFactory;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.client5.http.ssl.DefaultClientTlsStrategy;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.io.CloseMode;
import org.apache.hc.core5.util.TimeValue;
import org.apache.hc.core5.util.Timeout;

/** The client for every outgoing HTTP call: no redirects, proxies, cookies or retries, and certificates checked. */
public final class GuardedClient implements Network, AutoCloseable {
    private static final Timeout CONNECT = Timeout.ofSeconds(10);
    private static final int CONNECTIONS = 512;

    private final Guard guard;
    private final CloseableHttpClient encrypted;
    private final CloseableHttpClient plain;
    private final ScheduledThreadPoolExecutor deadlines = new ScheduledThreadPoolExecutor(1);

    public GuardedClient(Guard guard) {
        this.guard = guard;
        encrypted = client(guard, true);
        plain = client(guard, false);
        deadlines.setRemoveOnCancelPolicy(true);
    }

    private static CloseableHttpClient client(Guard guard, boolean encrypted) {
        return HttpClients.custom()
                .setConnectionManager(PoolingHttpClientConnectionManagerBuilder.create()
                        .setDnsResolver(new DnsResolver() {
                            @Override
                            public InetAddress[] resolve(String host) throws UnknownHostException {
                                return guard.resolve(host, encrypted);
                            }

                            @Override
                            public String resolveCanonicalHostname(String host) {
                                return host;
                            }
                        })
                        .setTlsSocketStrategy(DefaultClientTlsStrategy.createSystemDefault())
                        .setConnectionFactory(ManagedHttpClientConnectionFactory.builder()
                                .http1Config(Http1Config.custom()
                                        .setMaxHeaderCount(100)
                                        .setMaxLineLength(16 * 1024)
                                        .build())
                                .build())
                        .setDefaultConnectionConfig(ConnectionConfig.custom()
                                .setConnectTimeout(CONNECT)
                                .setValidateAfterInactivity(TimeValue.ofMilliseconds(500))
                                .build())
                        .setMaxConnTotal(CONNECTIONS)
                        .setMaxConnPerRoute(CONNECTIONS)
                        .build())
                .evictIdleConnections(TimeValue.ofSeconds(20))
                .setUserAgent("Interco")
                .disableRedirectHandling()
                .disableAutomaticRetries()
                .disableCookieManagement()
                .disableAuthCaching()
                .disableContentCompression()
                .build();
    }

    @Override
    public InetAddress resolve(String host, boolean isEncrypted) throws IOException {
        return guard.resolve(host, isEncrypted)[0];
    }

    @Override
    public Network.Reply post(String url, Map<String, String> headers, byte[] body, int mostBytes, Duration patience)
            throws IOException {
        URI uri = Guard.parse(url);
        HttpPost request = new HttpPost(uri);
        headers.forEach(request::setHeader);
        request.setEntity(new ByteArrayEntity(body, null));
        // A time-out on each read would let a reply that trickles last for ever.
        ScheduledFuture<?> deadline = deadlines.schedule(request::cancel, patience.toMillis(), TimeUnit.MILLISECONDS);
        try (ClassicHttpResponse response =
                (Guard.isEncrypted(uri) ? encrypted : plain).executeOpen(null, request, null)) {
            Map<String, String> replied = new HashMap<>();
            for (Header header : response.getHeaders()) {
                replied.put(header.getName().toLowerCase(Locale.ROOT), header.getValue());
            }
            return new Network.Reply(response.getCode(), replied, start(response, request, mostBytes));
        } catch (IOException | IllegalStateException e) {
            throw new IOException(
                    request.isCancelled()
                            ? "No answer came within %s.".formatted(Text.count(patience.toSeconds(), "second"))
                            : explain(e),
                    e);
        } finally {
            deadline.cancel(false);
        }
    }

    /** Closing a reply reads it to its end, so the connection is cut where there is more than is wanted. */
    private static byte[] start(ClassicHttpResponse response, HttpPost request, int mostBytes) throws IOException {
        byte[] bytes = response.getEntity() == null
                ? new byte[0]
                : response.getEntity().getContent().readNBytes(mostBytes);
        if (bytes.length == mostBytes) {
            request.cancel();
            response.setEntity(null);
        }
        return bytes;
    }

    private static String explain(Exception failure) {
        if (failure instanceof UnknownHostException) {
            return requireNonNull(failure.getMessage());
        }
        if (failure instanceof SSLException) {
            return "No secure connection could be made. Its certificate may have expired, be for another name, or not be trusted here.";
        }
        if (failure instanceof ConnectException) {
            return "Nothing takes connections at its address.";
        }
        return failure instanceof InterruptedIOException
                ? "Connecting to it took too long."
                : "The connection broke, or what came was not HTTP.";
    }

    @Override
    public void close() {
        encrypted.close(CloseMode.IMMEDIATE);
        plain.close(CloseMode.IMMEDIATE);
        deadlines.shutdownNow();
    }
}
