package interco.builtin.amqp;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.SecureRandom;
import java.security.spec.NamedParameterSpec;
import java.security.spec.XECPrivateKeySpec;
import java.security.spec.XECPublicKeySpec;
import java.util.Arrays;
import java.util.HexFormat;
import javax.crypto.Cipher;
import javax.crypto.KeyAgreement;
import javax.crypto.Mac;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/**
 * The encryption of one call and its reply. The caller makes an X25519 key for this call alone, and agrees a secret with the
 * party's lasting key; each direction gets an AES-GCM key from that. So only the party can read the call, with the link's
 * secret in it, and only the party can write the reply.
 *
 * @param id the caller's public key, which also names the call
 */
@SuppressWarnings("ArrayRecordComponent")
record Exchange(String id, byte[] secret) {
    enum Leg {
        CALL,
        REPLY
    }

    private static final BigInteger BASE_POINT = BigInteger.valueOf(9);
    private static final SecureRandom RANDOM = new SecureRandom();
    private static final int NONCE_BYTES = 12;

    static String publicKey(byte[] privateKey) throws IOException {
        byte[] littleEndian = agree(privateKey, BASE_POINT);
        byte[] bigEndian = new byte[littleEndian.length];
        for (int i = 0; i < bigEndian.length; i++) {
            bigEndian[i] = littleEndian[bigEndian.length - 1 - i];
        }
        return HexFormat.of().formatHex(bigEndian);
    }

    static Exchange toward(String theirPublicKey) throws IOException {
        byte[] privateKey = new byte[32];
        RANDOM.nextBytes(privateKey);
        return new Exchange(publicKey(privateKey), agree(privateKey, new BigInteger(theirPublicKey, 16)));
    }

    static Exchange arrived(String id, byte[] ourPrivateKey) throws IOException {
        return new Exchange(id, agree(ourPrivateKey, new BigInteger(id, 16)));
    }

    private static byte[] agree(byte[] privateKey, BigInteger publicKey) throws IOException {
        try {
            KeyFactory keys = KeyFactory.getInstance("X25519");
            KeyAgreement agreement = KeyAgreement.getInstance("X25519");
            agreement.init(keys.generatePrivate(new XECPrivateKeySpec(NamedParameterSpec.X25519, privateKey)));
            agreement.doPhase(keys.generatePublic(new XECPublicKeySpec(NamedParameterSpec.X25519, publicKey)), true);
            return agreement.generateSecret();
        } catch (GeneralSecurityException e) {
            throw new IOException("Its key can't be used.", e);
        }
    }

    byte[] seal(Leg leg, byte[] plain) throws IOException {
        byte[] nonce = new byte[NONCE_BYTES];
        RANDOM.nextBytes(nonce);
        byte[] sealed = crypt(Cipher.ENCRYPT_MODE, leg, nonce, plain, 0);
        return ByteBuffer.allocate(nonce.length + sealed.length)
                .put(nonce)
                .put(sealed)
                .array();
    }

    byte[] open(Leg leg, byte[] sealed) throws IOException {
        if (sealed.length < NONCE_BYTES + 16) {
            throw new IOException("A message is too short.");
        }
        return crypt(Cipher.DECRYPT_MODE, leg, Arrays.copyOf(sealed, NONCE_BYTES), sealed, NONCE_BYTES);
    }

    /** The id is part of the key, since another spelling of the same public key would else make a replay look new. */
    private byte[] crypt(int mode, Leg leg, byte[] nonce, byte[] input, int from) throws IOException {
        try {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(secret, "HmacSHA256"));
            Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
            cipher.init(
                    mode,
                    new SecretKeySpec(mac.doFinal(("interco amqp 1 " + leg + " " + id).getBytes(UTF_8)), "AES"),
                    new GCMParameterSpec(128, nonce));
            return cipher.doFinal(input, from, input.length - from);
        } catch (GeneralSecurityException e) {
            throw new IOException("A message is not authentic.", e);
        }
    }

    @Override
    public String toString() {
        return id;
    }
}
