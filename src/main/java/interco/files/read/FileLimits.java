package interco.files.read;

import interco.base.Refusal;
import interco.base.Text;

/** How large an import may be. */
public final class FileLimits {
    public static final long LARGEST_FILE = 250L * 1024 * 1024;
    public static final int MOST_ROWS = 2_000_000;
    static final long LARGEST_UNPACKED = 1024L * 1024 * 1024;
    /** In characters. Several times the largest record, since a file may have columns that the table lacks. */
    static final int LONGEST_ROW = 1024 * 1024;

    static final int MOST_COLUMNS = 16_384;
    static final int TOP_ROWS = 60;

    private FileLimits() {}

    public static Refusal fileTooLarge() {
        return tooLarge("The file is larger than 250 MB, which is the most for one import. Split it.");
    }

    public static Refusal tooManyRows() {
        return tooLarge("The file has more than %s rows, which is the most for one import. Split it."
                .formatted(Text.number(MOST_ROWS)));
    }

    /** A text that many cells share, or a far column, makes a sheet much larger than its file. */
    static void checkUnpacked(long size) {
        if (size > LARGEST_UNPACKED) {
            throw tooLarge("The file unpacks to more than 1 GB, which is the most for one import. Split it.");
        }
    }

    static Refusal rowTooLong(int row) {
        return tooLarge("Row %d holds more than 1 MB, and a record can't be larger than 128 kB.".formatted(row));
    }

    static Refusal tooLarge(String detail) {
        return new Refusal(Refusal.Kind.TOO_LARGE, detail);
    }
}
