package interco.net;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import interco.base.Text;
import interco.broker.spi.Http;
import interco.broker.spi.Network;
import interco.limit.Received;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;
import org.apache.hc.client5.http.DnsResolver;
import org.apache.hc.client5.http.SystemDefaultDnsResolver;
import org.apache.hc.client5.http.auth.AuthScope;
import org.apache.hc.client5.http.auth.UsernamePasswordCredentials;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.impl.auth.BasicCredentialsProvider;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClientBuilder;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.ManagedHttpClientConnectionFactory;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.client5.http.ssl.DefaultClientTlsStrategy;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.io.CloseMode;
import org.apache.hc.core5.util.TimeValue;
import org.apache.hc.core5.util.Timeout;
import org.jspecify.annotations.Nullable;

/** The client for every outgoing HTTP call: no redirects, cookies or retries, and certificates checked. */
public final class GuardedClient implements Network, Http, AutoCloseable {
    private static final Timeout CONNECT = Timeout.ofSeconds(10);
    private static final int CONNECTIONS = 512;

    private final Guard guard;
    private final CloseableHttpClient encrypted;
    private final CloseableHttpClient plain;
    private final @Nullable OutgoingProxy proxy;
    private final @Nullable CloseableHttpClient proxied;
    private final ScheduledThreadPoolExecutor deadlines = new ScheduledThreadPoolExecutor(1);

    /** A pool of their own keeps other companies from the connections that these have open. */
    private final Map<String, GuardedClient> ofCompanies = new ConcurrentHashMap<>();

    public GuardedClient(Guard guard, @Nullable OutgoingProxy proxy) {
        this.guard = guard;
        this.proxy = proxy;
        encrypted = builder(guarded(guard, true)).build();
        plain = builder(guarded(guard, false)).build();
        proxied = proxy == null ? null : through(proxy);
        deadlines.setRemoveOnCancelPolicy(true);
    }

    /** The client of a company's connectors. */
    public GuardedClient of(String company) {
        Guard own = guard.of(company);
        return own.equals(guard) ? this : ofCompanies.computeIfAbsent(company, code -> new GuardedClient(own, proxy));
    }

    public Guard guard() {
        return guard;
    }

    private static DnsResolver guarded(Guard guard, boolean encrypted) {
        return new DnsResolver() {
            @Override
            public InetAddress[] resolve(String host) throws UnknownHostException {
                return guard.resolve(host, Guard.ANY_PORT, encrypted);
            }

            @Override
            public List<InetSocketAddress> resolve(String host, int port) throws UnknownHostException {
                return Stream.of(guard.resolve(host, port, encrypted))
                        .map(address -> new InetSocketAddress(address, port))
                        .toList();
            }

            @Override
            public String resolveCanonicalHostname(String host) {
                return host;
            }
        };
    }

    /** It connects to the proxy alone, which is the operator's own choice. The guard judges each call before. */
    private static CloseableHttpClient through(OutgoingProxy proxy) {
        HttpHost host = new HttpHost(proxy.host(), proxy.port());
        BasicCredentialsProvider credentials = new BasicCredentialsProvider();
        if (proxy.user() != null) {
            credentials.setCredentials(
                    new AuthScope(host),
                    new UsernamePasswordCredentials(
                            proxy.user(),
                            requireNonNullElse(proxy.password(), "").toCharArray()));
        }
        return builder(SystemDefaultDnsResolver.INSTANCE)
                .setProxy(host)
                .setDefaultCredentialsProvider(credentials)
                .build();
    }

    private static HttpClientBuilder builder(DnsResolver resolver) {
        return HttpClients.custom()
                .setConnectionManager(PoolingHttpClientConnectionManagerBuilder.create()
                        .setDnsResolver(resolver)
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
                .disableContentCompression();
    }

    @Override
    public InetAddress resolve(String host, boolean isEncrypted) throws IOException {
        return guard.resolve(host, Guard.ANY_PORT, isEncrypted)[0];
    }

    @Override
    public Network.Reply post(String url, Map<String, String> headers, byte[] body, int mostBytes, Duration patience)
            throws IOException {
        return call(new Request("POST", url, headers, body), Long.MAX_VALUE, patience, response -> {
            Map<String, String> replied = new HashMap<>();
            response.headers().forEach((name, values) -> replied.put(name, values.get(values.size() - 1)));
            return new Network.Reply(
                    response.status(),
                    replied,
                    Received.ofParty(
                            response.body(), mostBytes, "gzip".equalsIgnoreCase(replied.get("content-encoding"))));
        });
    }

    @Override
    public <T> T call(Request wanted, long mostBytes, Duration patience, Reader<T> reader) throws IOException {
        URI uri = Guard.parse(wanted.url());
        HttpUriRequestBase request = new HttpUriRequestBase(wanted.method(), uri);
        wanted.headers().forEach(request::setHeader);
        request.setEntity(wanted.body() == null ? null : new ByteArrayEntity(wanted.body(), null));
        Function<Exception, IOException> worded = e -> new IOException(
                request.isCancelled()
                        ? "No answer came within %s.".formatted(Text.count(patience.toSeconds(), "second"))
                        : explain(e),
                e);
        // A time-out on each read would let a reply that trickles last for ever.
        ScheduledFuture<?> deadline = deadlines.schedule(request::cancel, patience.toMillis(), TimeUnit.MILLISECONDS);
        try (ClassicHttpResponse response = open(uri, request, worded)) {
            Map<String, List<String>> headers = new HashMap<>();
            for (Header header : response.getHeaders()) {
                headers.computeIfAbsent(header.getName().toLowerCase(Locale.ROOT), name -> new ArrayList<>())
                        .add(header.getValue());
            }
            ReplyBody body = new ReplyBody(
                    response.getEntity() == null
                            ? InputStream.nullInputStream()
                            : response.getEntity().getContent(),
                    mostBytes,
                    worded);
            try {
                return reader.read(new Response(response.getCode(), headers, body));
            } finally {
                // Closing a reply reads it to its end, so the connection is cut where there is more than was wanted.
                if (!body.isAtEnd()) {
                    request.cancel();
                    response.setEntity(null);
                }
            }
        } finally {
            deadline.cancel(false);
        }
    }

    private ClassicHttpResponse open(URI uri, HttpUriRequestBase request, Function<Exception, IOException> worded)
            throws IOException {
        try {
            CloseableHttpClient client = proxy != null && proxy.carries(guard.resolve(uri)[0])
                    ? requireNonNull(proxied)
                    : Guard.isEncrypted(uri) ? encrypted : plain;
            return client.executeOpen(null, request, null);
        } catch (IOException | IllegalStateException e) {
            throw worded.apply(e);
        }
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
        Optional.ofNullable(proxied).ifPresent(client -> client.close(CloseMode.IMMEDIATE));
        ofCompanies.values().forEach(GuardedClient::close);
        deadlines.shutdownNow();
    }
}
