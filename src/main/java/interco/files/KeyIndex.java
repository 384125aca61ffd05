package interco.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/**
 * The row in which each key of a sheet first stands. It keeps 96 bits of a key's SHA-256 in its place, so that two
 * million keys of any length fit in 43 MB.
 */
final class KeyIndex {
    private final MessageDigest digest;
    private final long[] high;
    private final int[] low;
    private final int[] rows;
    private long keyHigh;
    private int keyLow;

    KeyIndex(int keys) {
        int slots = keys + keys / 3 + 2;
        high = new long[slots];
        low = new int[slots];
        rows = new int[slots];
        try {
            digest = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Notes the key unless an earlier row has it, and gives the row that does. */
    int claim(String key, int row) {
        int slot = slot(key);
        if (rows[slot] == 0) {
            high[slot] = keyHigh;
            low[slot] = keyLow;
            rows[slot] = row;
        }
        return rows[slot];
    }

    /** 0 where no row has the key. */
    int rowOf(String key) {
        return rows[slot(key)];
    }

    private int slot(String key) {
        ByteBuffer hash = ByteBuffer.wrap(digest.digest(key.getBytes(UTF_8)));
        keyHigh = hash.getLong();
        keyLow = hash.getInt();
        int slot = Math.floorMod(hash.getLong(), rows.length);
        while (rows[slot] != 0 && (high[slot] != keyHigh || low[slot] != keyLow)) {
            slot = (slot + 1) % rows.length;
        }
        return slot;
    }
}
