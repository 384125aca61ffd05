package interco.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.function.Executable;

/** A certificate for localhost, made for this run. */
public final class SelfSigned {
    static final String PASSWORD = "for-tests";
    private static final Path STORE = create();

    private SelfSigned() {}

    private static Path create() {
        Path store = Path.of("target", "self-signed" + System.getProperty("fork", "") + ".p12")
                .toAbsolutePath();
        try {
            Files.deleteIfExists(store);
            Process keytool = new ProcessBuilder(
                            Path.of(System.getProperty("java.home"), "bin", "keytool")
                                    .toString(),
                            "-genkeypair",
                            "-keyalg",
                            "EC",
                            "-dname",
                            "CN=localhost",
                            "-ext",
                            "SAN=dns:localhost",
                            "-keystore",
                            store.toString(),
                            "-storepass",
                            PASSWORD)
                    .start();
            assertThat(keytool.waitFor()).isZero();
            return store;
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    static Path store() {
        return STORE;
    }

    /** It presents the certificate, and trusts it. */
    public static SSLContext context() throws IOException, GeneralSecurityException {
        KeyStore store = KeyStore.getInstance(STORE.toFile(), PASSWORD.toCharArray());
        KeyManagerFactory keys = KeyManagerFactory.getInstance("PKIX");
        keys.init(store, PASSWORD.toCharArray());
        TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(store);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
        return context;
    }

    /** As if the operator had put it in the trust store. */
    public static void whileTrusted(Executable work) throws Throwable {
        SSLContext before = SSLContext.getDefault();
        SSLContext.setDefault(context());
        try {
            work.execute();
        } finally {
            SSLContext.setDefault(before);
        }
    }
}
