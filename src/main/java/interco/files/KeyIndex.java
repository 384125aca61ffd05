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
    private long[] high;
    private int[] low;
    private int[] rows;
    private int size;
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
            if (++size > rows.length - rows.length / 8 - 2) {
                grow();
            }
            return row;
        }
        return rows[slot];
    }

    private void grow() {
        long[] oldHigh = high;
        int[] oldLow = low;
        int[] oldRows = rows;
        high = new long[2 * oldRows.length];
        low = new int[high.length];
        rows = new int[high.length];
        for (int i = 0; i < oldRows.length; i++) {
            if (oldRows[i] != 0) {
                int slot = slot(oldHigh[i], oldLow[i]);
                high[slot] = oldHigh[i];
                low[slot] = oldLow[i];
                rows[slot] = oldRows[i];
            }
        }
    }

    /** 0 where no row has the key. */
    int rowOf(String key) {
        return rows[slot(key)];
    }

    private int slot(String key) {
        ByteBuffer hash = ByteBuffer.wrap(digest.digest(key.getBytes(UTF_8)));
        keyHigh = hash.getLong();
        keyLow = hash.getInt();
        return slot(keyHigh, keyLow);
    }

    private int slot(long wantedHigh, int wantedLow) {
        int slot = Math.floorMod(wantedHigh, rows.length);
        while (rows[slot] != 0 && (high[slot] != wantedHigh || low[slot] != wantedLow)) {
            slot = (slot + 1) % rows.length;
        }
        return slot;
    }
}
