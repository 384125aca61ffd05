package interco.base;

import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** Ids by fingerprint, in far less memory than a map's. */
public final class PrintedIds {
    /** For each id. */
    public static final int BYTES = 3 * Long.BYTES + 3 * Integer.BYTES;

    /** For each entry, from 1: its fingerprint, and the halves of its id. */
    private final long[] entries;

    /** Chains of entries, which end in 0. */
    private final int[] next;

    private final int[] first;
    private final int[] last;
    private int size;

    public PrintedIds(int most) {
        entries = new long[3 * (most + 1)];
        next = new int[most + 1];
        first = new int[most + 1];
        last = new int[most + 1];
    }

    public void add(long print, UUID id) {
        int entry = ++size;
        entries[3 * entry] = print;
        entries[3 * entry + 1] = id.getMostSignificantBits();
        entries[3 * entry + 2] = id.getLeastSignificantBits();
        int chain = chainOf(print);
        if (first[chain] == 0) {
            first[chain] = entry;
        } else {
            next[last[chain]] = entry;
        }
        last[chain] = entry;
    }

    /** In the order in which they were added. */
    public List<UUID> find(long print, int most) {
        List<UUID> ids = new ArrayList<>(1);
        for (int entry = first[chainOf(print)]; entry != 0 && ids.size() < most; entry = next[entry]) {
            if (entries[3 * entry] == print) {
                ids.add(new UUID(entries[3 * entry + 1], entries[3 * entry + 2]));
            }
        }
        return ids;
    }

    private int chainOf(long print) {
        return Math.floorMod(print >> 1, first.length);
    }
}
