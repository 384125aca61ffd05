package interco.builtin.sftp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import interco.broker.spi.Connector;
import interco.broker.spi.FileFolder;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ConnectException;
import java.net.SocketException;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.PublicKey;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.sshd.client.SshClient;
import org.apache.sshd.client.config.hosts.HostConfigEntryResolver;
import org.apache.sshd.client.session.ClientSession;
import org.apache.sshd.common.NamedFactory;
import org.apache.sshd.common.NamedResource;
import org.apache.sshd.common.SshException;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.keyprovider.KeyIdentityProvider;
import org.apache.sshd.common.signature.Signature;
import org.apache.sshd.common.util.security.SecurityUtils;
import org.apache.sshd.core.CoreModuleProperties;
import org.apache.sshd.sftp.client.SftpClient;
import org.apache.sshd.sftp.client.SftpClientFactory;
import org.apache.sshd.sftp.client.extensions.openssh.OpenSSHPosixRenameExtension;
import org.apache.sshd.sftp.common.SftpConstants;
import org.apache.sshd.sftp.common.SftpException;
import org.jspecify.annotations.Nullable;

/** One SSH session. It uses nothing of this server's own: no configuration, no keys, no known hosts. */
final class SftpFolder implements FileFolder {
    private static final Duration CONNECT = Duration.ofSeconds(15);
    private static final Duration SILENCE = Duration.ofMinutes(2);
    private static final int MOST_FILES = 100_000;
    private static final Pattern PRIVATE_KEY =
            Pattern.compile("(-----BEGIN [A-Z ]+-----)([\\w\\s+/=]+)(-----END [A-Z ]+-----)");

    private final Connector.Context context;
    private final SshClient client = SshClient.setUpDefaultClient();
    private @Nullable SftpClient sftp;

    SftpFolder(Connector.Context context) {
        this.context = context;
        client.setHostConfigEntryResolver(HostConfigEntryResolver.EMPTY);
        client.setKeyIdentityProvider(KeyIdentityProvider.EMPTY_KEYS_PROVIDER);
        CoreModuleProperties.NIO_WORKERS.set(client, 1);
        CoreModuleProperties.IDLE_TIMEOUT.set(client, SILENCE);
    }

    private String value(String name) {
        return context.values().getOrDefault(name, "");
    }

    private String path(String name) {
        return value("folder").replaceFirst("/*$", "/") + name;
    }

    /** A server has keys of several types and shows one, so the others are asked for in turn before it counts as the wrong server. */
    private SftpClient sftp() throws IOException {
        if (sftp != null && sftp.isOpen()) {
            return sftp;
        }
        List<String> shown = new ArrayList<>();
        while (true) {
            HostKey hostKey = new HostKey(value("hostKey"));
            try {
                sftp = SftpClientFactory.instance().createSftpClient(signIn(hostKey));
                return sftp;
            } catch (IOException e) {
                PublicKey other = hostKey.refused().orElse(null);
                if (other == null && (shown.isEmpty() || !isNoCommonKey(e))) {
                    throw worded(e);
                }
                if (other == null || !passOver(other)) {
                    throw new IOException(
                            "The server's host key is not the one that was given, so nothing was sent to it. It shows %s."
                                    .formatted(String.join(" and ", shown)),
                            e);
                }
                shown.add(KeyUtils.getFingerPrint(other));
            }
        }
    }

    private static boolean isNoCommonKey(IOException e) {
        return String.valueOf(e.getMessage()).matches("(?is).*(negotiate|no matching|session is being closed).*")
                || e instanceof SocketException;
    }

    private boolean passOver(PublicKey key) {
        List<NamedFactory<Signature>> rest = new ArrayList<>(client.getSignatureFactories());
        boolean any = rest.removeIf(
                algorithm -> KeyUtils.getCanonicalKeyType(algorithm.getName()).equals(KeyUtils.getKeyType(key)));
        client.setSignatureFactories(rest);
        return any;
    }

    private ClientSession connect(HostKey hostKey) throws IOException {
        int port = Integer.parseInt(value("port"));
        // The client would look a name up again, so it is given the address that the guard has judged.
        String address = context.resolve(value("host"), port, true).getHostAddress();
        client.setServerKeyVerifier(hostKey);
        if (!client.isStarted()) {
            client.start();
        }
        return client.connect(value("user"), address, port).verify(CONNECT).getSession();
    }

    private ClientSession signIn(HostKey hostKey) throws IOException {
        ClientSession session = connect(hostKey);
        String secret = value(Connector.SECRET);
        if (secret.startsWith("-----BEGIN")) {
            session.addPublicKeyIdentity(privateKey(secret));
        } else {
            session.addPasswordIdentity(secret);
        }
        session.auth().verify(CONNECT);
        return session;
    }

    /** A key that was pasted into one line gets its line breaks back. */
    private static KeyPair privateKey(String text) throws IOException {
        Matcher parts = PRIVATE_KEY.matcher(text);
        try {
            String file = parts.matches()
                    ? String.join("\n", parts.group(1), parts.group(2).replaceAll("\\s", ""), parts.group(3))
                    : text;
            Iterable<KeyPair> keys = SecurityUtils.loadKeyPairIdentities(
                    null, NamedResource.ofName("key"), new ByteArrayInputStream(file.getBytes(UTF_8)), null);
            return requireNonNull(keys).iterator().next();
        } catch (IOException | GeneralSecurityException | RuntimeException e) {
            throw new IOException(
                    "The private key can't be read. It must be in OpenSSH's format or PEM, without a passphrase.", e);
        }
    }

    private IOException worded(IOException e) {
        String words = String.valueOf(e.getMessage());
        return new IOException(
                e instanceof SftpException refusal
                        ? switch (refusal.getStatus()) {
                            case SftpConstants.SSH_FX_NO_SUCH_FILE, SftpConstants.SSH_FX_NO_SUCH_PATH ->
                                "It has no folder %s, or a file has just gone from it.".formatted(value("folder"));
                            case SftpConstants.SSH_FX_PERMISSION_DENIED ->
                                "The user lacks a permission in the folder %s.".formatted(value("folder"));
                            default -> "It refuses: " + words;
                        }
                        : words.contains("No more authentication methods")
                                ? "It does not accept the sign-in. The password or the key may be wrong or have expired."
                                : e.getCause() instanceof ConnectException
                                        ? "Nothing takes connections at its address."
                                        : e instanceof SshException
                                                ? "The connection broke, took too long, or was not SSH."
                                                : words,
                e);
    }

    @Override
    public Map<String, String> offers(String parameter) throws IOException {
        HostKey none = new HostKey("");
        try (ClientSession session = connect(none)) {
            session.waitFor(Set.of(ClientSession.ClientSessionEvent.CLOSED), CONNECT);
        } catch (IOException e) {
            if (none.refused().isEmpty()) {
                throw worded(e);
            }
        }
        PublicKey key = none.refused().orElseThrow(() -> new IOException("What answers there is no SSH server."));
        return Map.of(
                KeyUtils.getFingerPrint(key), KeyUtils.getFingerPrint(key) + " (" + KeyUtils.getKeyType(key) + ")");
    }

    @Override
    public void test() throws IOException {
        SftpClient open = sftp();
        try {
            if (!open.stat(path(".")).isDirectory()) {
                throw new IOException("%s is no folder.".formatted(value("folder")));
            }
        } catch (SftpException e) {
            throw worded(e);
        }
    }

    @Override
    public List<File> files() throws IOException {
        SftpClient open = sftp();
        List<File> files = new ArrayList<>();
        try (SftpClient.CloseableHandle folder = open.openDir(path("."))) {
            int count = 0;
            for (List<SftpClient.DirEntry> part; (part = open.readDir(folder)) != null; ) {
                count += part.size() + 1;
                if (count > MOST_FILES) {
                    throw new IOException("The folder has more than 100,000 files. Move the old ones elsewhere.");
                }
                for (SftpClient.DirEntry entry : part) {
                    SftpClient.Attributes about = entry.getAttributes();
                    if (about.isRegularFile() && !entry.getFilename().contains("/")) {
                        files.add(new File(
                                entry.getFilename(),
                                about.getSize(),
                                about.getModifyTime() == null
                                        ? Instant.EPOCH
                                        : about.getModifyTime().toInstant()));
                    }
                }
            }
        } catch (IOException e) {
            throw worded(e);
        }
        return files;
    }

    @Override
    public InputStream read(String name) throws IOException {
        SftpClient open = sftp();
        try {
            return open.read(path(name));
        } catch (IOException e) {
            throw worded(e);
        }
    }

    /** SFTP 3 refuses to rename onto a file, unless the server has OpenSSH's extension. */
    @Override
    public void write(String name, InputStream content) throws IOException {
        SftpClient open = sftp();
        String temporary = path("." + name + ".tmp");
        try {
            try (OutputStream out = open.write(temporary)) {
                content.transferTo(out);
            }
            OpenSSHPosixRenameExtension atOnce = open.getExtension(OpenSSHPosixRenameExtension.class);
            if (atOnce != null && atOnce.isSupported()) {
                atOnce.posixRename(temporary, path(name));
                return;
            }
            if (files().stream().anyMatch(file -> file.name().equals(name))) {
                open.remove(path(name));
            }
            open.rename(temporary, path(name));
        } catch (IOException e) {
            throw worded(e);
        }
    }

    @Override
    public void close() {
        client.stop();
    }
}
