package interco.data.table;

import java.util.Arrays;

/** How many large records a table has, in classes of twice the size each. That bounds what any of its records take together. */
final class RecordSizes {
    /** Records up to this size are not counted. */
    private static final int SMALL = 512;

    private static final int CLASSES = 9;

    /** The largest records may take this much beyond their share, so that a few of them don't make every part small. */
    private static final long ALLOWANCE = 4 * 1024 * 1024;

    private final long[] counts;

    RecordSizes(long[] counts) {
        this.counts = Arrays.copyOf(counts, CLASSES);
    }

    long[] counts() {
        return counts.clone();
    }

    /** Removing a field makes records smaller without their being counted anew, so a class can have none to take away. */
    void count(int bytes, int change) {
        if (bytes > SMALL) {
            int place = Math.min(CLASSES - 1, Integer.SIZE - 1 - Integer.numberOfLeadingZeros((bytes - 1) / SMALL));
            counts[place] = Math.max(0, counts[place] + change);
        }
    }

    /** In bytes. Any number of the records take no more than this each, and the allowance. */
    int usualMost() {
        long larger = 0;
        for (int place = CLASSES - 1; place >= 0; place--) {
            int size = SMALL << (place + 1);
            larger += counts[place] * size;
            if (larger > ALLOWANCE) {
                return size;
            }
        }
        return SMALL;
    }
}
