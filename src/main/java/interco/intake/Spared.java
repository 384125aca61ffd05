package interco.intake;

import interco.data.DataRecord;
import interco.data.Provenance;
import interco.data.Revision;
import interco.data.Table;
import java.util.Arrays;
import java.util.UUID;

/**
 * The origins that a load has named without changing their records. A real load writes its number into each such row.
 * One that will be taken back notes them here instead, in 8 bytes each, and so holds up other writers for less long.
 */
public final class Spared {
    static final Spared NONE = new Spared(0);

    /** 32 MB. Any more records are written as in a real load. */
    private static final int MOST = 1 << 22;

    private static final long SPREAD = 0x9E3779B97F4A7C15L;

    private final int most;
    private long[] prints = {};
    private int count;
    private int sorted;

    public Spared() {
        this(MOST);
    }

    Spared(int most) {
        this.most = most;
    }

    /** Notes a revision that would store nothing but the load's number, and tells whether it did. */
    boolean take(Revision revision) {
        DataRecord before = revision.before();
        Provenance provenance = revision.provenance();
        if (count == most
                || before == null
                || before.provenance() == null
                || provenance == null
                || before.status() != revision.status()
                || before.changedAt() != revision.changedAt()
                || !before.values().equals(revision.values())
                || !before.provenance().withNamed(provenance.named()).equals(provenance)) {
            return false;
        }
        if (count == prints.length) {
            prints = Arrays.copyOf(prints, Math.max(1024, 2 * count));
        }
        prints[count++] = print(revision.table(), provenance.origin());
        return true;
    }

    boolean has(Table table, UUID origin) {
        if (sorted < count) {
            Arrays.sort(prints, 0, count);
            sorted = count;
        }
        return Arrays.binarySearch(prints, 0, count, print(table, origin)) >= 0;
    }

    /** Two origins that met in these 64 bits would put a report out by one, and change nothing that is stored. */
    private static long print(Table table, UUID origin) {
        return (table.id() * SPREAD + origin.getMostSignificantBits()) * SPREAD + origin.getLeastSignificantBits();
    }
}
