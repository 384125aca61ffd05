package interco.secret;

import static java.nio.charset.StandardCharsets.UTF_8;

import interco.base.Refusal;
import interco.base.StartFailure;
import interco.db.Database;
import interco.db.Tx;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Optional;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** Seals secrets with AES-GCM. Each is bound to its company, so that a row copied to another can't be opened. */
public final class Vault {
    private static final int NONCE_BYTES = 12;
    private static final int TAG_BITS = 128;
    private static final SecureRandom RANDOM = new SecureRandom();

    private final byte[] key;

    private Vault(byte[] key) {
        this.key = key;
    }

    /**
     * Reads the key, or makes one. A database is tied to a key from its first secret on.
     *
     * @param forget whether to give up the secrets of another key, which has been lost
     */
    public static Vault open(Database database, Path file, boolean forget) {
        Optional<String> tied = database.shared(Vault::storedPrint);
        String advice =
                "Put the file that holds it there, or name it with --secret-key-file. If it is lost, --forget-secrets starts without them.";
        if (tied.isPresent() && !forget && !Files.exists(file)) {
            throw new StartFailure(
                    "The database holds encrypted secrets, and their key is not at %s. %s".formatted(file, advice));
        }
        Vault vault = new Vault(KeyFile.readOrCreate(file));
        if (tied.isPresent() && !tied.get().equals(vault.print())) {
            if (!forget) {
                throw new StartFailure("The database's secrets were encrypted with another key than the one at %s. %s"
                        .formatted(file, advice));
            }
            database.shared(
                    tx -> tx.update("update environment set key_print = null").execute());
        }
        return vault;
    }

    private static Optional<String> storedPrint(Tx tx) {
        return tx.query("select key_print from environment where key_print is not null")
                .mapTo(String.class)
                .findOne();
    }

    /** What a database that is tied to the key in a file has noted of it. */
    public static String printOf(Path file) {
        return new Vault(KeyFile.readOrCreate(file)).print();
    }

    private String print() {
        return HexFormat.of().formatHex(derive(0, "print"));
    }

    /** 32 bytes that only this environment can work out for a company and a purpose. */
    public byte[] derive(int company, String purpose) {
        return Hmac.sha256(key, (company + " " + purpose).getBytes(UTF_8));
    }

    public String seal(Tx tx, String secret) {
        tx.update("update environment set key_print = :print where key_print is null")
                .bind("print", print())
                .execute();
        if (!storedPrint(tx).orElseThrow().equals(print())) {
            throw new Refusal(
                    Refusal.Kind.UNAVAILABLE,
                    "This server has another key for secrets than the others. Its operator must give them all the same --secret-key-file.");
        }
        byte[] nonce = new byte[NONCE_BYTES];
        RANDOM.nextBytes(nonce);
        try {
            byte[] sealed = cipher(Cipher.ENCRYPT_MODE, tx.company(), nonce).doFinal(secret.getBytes(UTF_8));
            return Base64.getEncoder()
                    .encodeToString(ByteBuffer.allocate(nonce.length + sealed.length)
                            .put(nonce)
                            .put(sealed)
                            .array());
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    /** None if it was sealed with another key. */
    public Optional<String> open(int company, String sealed) {
        byte[] bytes = Base64.getDecoder().decode(sealed);
        try {
            return Optional.of(new String(
                    cipher(Cipher.DECRYPT_MODE, company, Arrays.copyOf(bytes, NONCE_BYTES))
                            .doFinal(bytes, NONCE_BYTES, bytes.length - NONCE_BYTES),
                    UTF_8));
        } catch (GeneralSecurityException e) {
            return Optional.empty();
        }
    }

    private Cipher cipher(int mode, int company, byte[] nonce) throws GeneralSecurityException {
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(mode, new SecretKeySpec(derive(company, "seal"), "AES"), new GCMParameterSpec(TAG_BITS, nonce));
        return cipher;
    }
}
