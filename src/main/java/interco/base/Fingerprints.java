package interco.base;

import java.util.Arrays;

/** A set of a table's keys or ids, in 8 bytes each. Of a million, two meet in those once in twenty million sets. */
public final class Fingerprints {
    private static final long SPREAD = 0x9E3779B97F4A7C15L;

    /** Open addressing, with 0 for a free cell. */
    private long[] cells = new long[1024];

    private int size;

    /** Tells whether it is new. */
    public boolean add(long table, Object name) {
        if (2 * size >= cells.length) {
            long[] old = cells;
            cells = new long[2 * old.length];
            Arrays.stream(old).filter(print -> print != 0).forEach(print -> cells[cellOf(print)] = print);
        }
        long print = print(table, name);
        int cell = cellOf(print);
        boolean fresh = cells[cell] == 0;
        cells[cell] = print;
        size += fresh ? 1 : 0;
        return fresh;
    }

    public boolean has(long table, Object name) {
        return cells[cellOf(print(table, name))] != 0;
    }

    public int size() {
        return size;
    }

    private int cellOf(long print) {
        int cell = (int) (print >>> 33) & (cells.length - 1);
        while (cells[cell] != 0 && cells[cell] != print) {
            cell = (cell + 1) & (cells.length - 1);
        }
        return cell;
    }

    /** The database has these too, so they must stay as they are. */
    public static long print(long table, Object name) {
        String text = name.toString();
        long print = table * SPREAD;
        for (int i = 0; i < text.length(); i++) {
            print = Long.rotateLeft((print + text.charAt(i)) * SPREAD, Integer.SIZE);
        }
        return (print * SPREAD) | 1;
    }
}
