package interco.files;

import interco.base.Text;
import interco.data.record.DataRecord;
import interco.data.table.Table;
import interco.doubt.Doubt;
import interco.files.plan.SheetPlan;
import interco.files.plan.Suspicion;
import interco.files.read.Cell;
import interco.files.read.Sheet;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Weighs, for a replace that would delete records, whether the file is the whole list. */
final class Completeness {
    /** A file that lacks no more records than this, or no more than one in {@link #SHARE}, is taken for an edit of the list. */
    private static final int FEW = 10;

    private static final int SHARE = 5;

    /** Lists are cut into pages, and exports capped, at multiples of this. */
    private static final int ROUND = 50;

    private final Sheet sheet;
    private final SheetPlan plan;
    private long kept;
    private long lacking;
    private long keptRuns;
    private boolean lastKept;
    private String firstLacking = "";
    private String leastLacking = "";
    private String greatestKept = "";
    private @Nullable Line unended;
    private boolean keyCutOff;

    Completeness(Sheet sheet, SheetPlan plan) {
        this.sheet = sheet;
        this.plan = plan;
    }

    /** The last line of a file that has no line end after it. */
    void endsWith(Line line) {
        unended = line;
    }

    /** Is given the company's own records, oldest first. */
    void add(DataRecord record, boolean inFile) {
        String key = record.liveKey();
        keptRuns += inFile && !lastKept ? 1 : 0;
        lastKept = inFile;
        if (inFile) {
            kept++;
            greatestKept = key.compareTo(greatestKept) > 0 ? key : greatestKept;
            return;
        }
        firstLacking = lacking == 0 ? key : firstLacking;
        leastLacking = lacking++ == 0 || key.compareTo(leastLacking) < 0 ? key : leastLacking;
        Line last = unended;
        keyCutOff |= last != null
                && last.present() == null
                && last.key() != null
                && key.startsWith(last.key())
                && last.key().endsWith(lastCell(last).text());
    }

    private static Cell lastCell(Line line) {
        return line.row().cell(line.row().cells().size() - 1);
    }

    Optional<Suspicion> doubt() {
        if (lacking == 0) {
            return Optional.empty();
        }
        String deleted = "%s of %s would be deleted, %s %s"
                .formatted(
                        Text.number(lacking),
                        Text.count(kept + lacking, "record"),
                        lacking == 1 ? "namely" : "such as",
                        Text.quote(Table.showKey(firstLacking)));
        Line last = unended;
        if (last != null
                && (keyCutOff || (lastCell(last).isEmpty() && last.changes().containsValue(null)))) {
            return Optional.of(Suspicion.of(
                    Doubt.CUT_OFF,
                    "The file ends in the middle of %s, and %s"
                            .formatted(Text.quote(last.row().start()), deleted)));
        }
        return sign().map(sign -> Suspicion.of(Doubt.PARTIAL_LIST, "%s, and %s".formatted(sign, deleted)));
    }

    private Optional<String> sign() {
        if (plan.grid().rows() == 0) {
            return Optional.of("The file has no rows below its header");
        }
        boolean many = lacking > FEW && lacking * SHARE > kept + lacking;
        boolean stretch = kept > 0 && lacking > FEW && (keptRuns == 1 || leastLacking.compareTo(greatestKept) > 0);
        return sheet.signOfPaging()
                .map(member -> "The file is one page of several, as it says with " + member)
                .or(() -> Optional.of("The file has only one stretch of the table's records")
                        .filter(sign -> many && stretch))
                .or(() -> Optional.of("The file has just %s, as a page of a list would"
                                .formatted(Text.count(plan.grid().rows(), "row")))
                        .filter(sign -> plan.grid().rows() % ROUND == 0 && (many || stretch)))
                .or(() -> Optional.of("The file lacks most of the table's records")
                        .filter(sign -> many && lacking > kept));
    }
}
