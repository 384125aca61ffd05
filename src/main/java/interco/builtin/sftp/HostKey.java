package interco.builtin.sftp;

import java.io.IOException;
import java.net.SocketAddress;
import java.security.GeneralSecurityException;
import java.security.PublicKey;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.sshd.client.keyverifier.ServerKeyVerifier;
import org.apache.sshd.client.session.ClientSession;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.config.keys.PublicKeyEntry;
import org.apache.sshd.common.config.keys.PublicKeyEntryResolver;
import org.jspecify.annotations.Nullable;

/** Accepts only the server that has the pinned key, and remembers what it was shown. */
final class HostKey implements ServerKeyVerifier {
    private static final Pattern FINGERPRINT = Pattern.compile("SHA256:[A-Za-z0-9+/]{43}");
    private static final Pattern LINE = Pattern.compile("(ssh-|ecdsa-)\\S+ [A-Za-z0-9+/=]+");

    private final String pin;
    private volatile @Nullable PublicKey refused;

    HostKey(String given) {
        pin = fingerprint(given).orElse("");
    }

    static Optional<String> fingerprint(String given) {
        Matcher fingerprint = FINGERPRINT.matcher(given);
        Matcher line = LINE.matcher(given);
        try {
            return fingerprint.find()
                    ? Optional.of(fingerprint.group())
                    : line.find()
                            ? Optional.of(KeyUtils.getFingerPrint(PublicKeyEntry.parsePublicKeyEntry(line.group())
                                    .resolvePublicKey(null, Map.of(), PublicKeyEntryResolver.FAILING)))
                            : Optional.empty();
        } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    @Override
    public boolean verifyServerKey(ClientSession session, SocketAddress address, PublicKey key) {
        refused = pin.equals(KeyUtils.getFingerPrint(key)) ? null : key;
        return refused == null;
    }

    Optional<PublicKey> refused() {
        return Optional.ofNullable(refused);
    }
}
