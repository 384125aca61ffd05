package interco.builtin.amqp;

import java.io.IOException;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLContextSpi;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLServerSocketFactory;
import javax.net.ssl.SSLSessionContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManager;

/** TLS that asks for a host's certificate by name, although the connection goes to the address that the guard has judged. */
final class NamedTls extends SSLContextSpi {
    private final SSLContext system;
    private final String host;

    private NamedTls(SSLContext system, String host) {
        this.system = system;
        this.host = host;
    }

    static SSLContext to(String host) throws IOException {
        try {
            SSLContext system = SSLContext.getDefault();
            return new SSLContext(new NamedTls(system, host), system.getProvider(), system.getProtocol()) {};
        } catch (NoSuchAlgorithmException e) {
            throw new IOException("This server's trust store can't be read.", e);
        }
    }

    @Override
    protected SSLEngine engineCreateSSLEngine(String address, int port) {
        return system.createSSLEngine(host, port);
    }

    @Override
    protected SSLEngine engineCreateSSLEngine() {
        return system.createSSLEngine(host, -1);
    }

    @Override
    protected void engineInit(KeyManager[] keys, TrustManager[] trust, SecureRandom random) {
        throw new UnsupportedOperationException();
    }

    @Override
    protected SSLSocketFactory engineGetSocketFactory() {
        return system.getSocketFactory();
    }

    @Override
    protected SSLServerSocketFactory engineGetServerSocketFactory() {
        return system.getServerSocketFactory();
    }

    @Override
    protected SSLSessionContext engineGetServerSessionContext() {
        return system.getServerSessionContext();
    }

    @Override
    protected SSLSessionContext engineGetClientSessionContext() {
        return system.getClientSessionContext();
    }
}
