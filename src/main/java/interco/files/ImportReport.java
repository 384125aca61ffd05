package interco.files;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import interco.base.Fault;
import interco.base.Json;
import interco.base.Refusal;
import interco.base.Text;
import interco.data.table.FieldType;
import interco.files.plan.Choices;
import java.util.List;
import java.util.UUID;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * What an import did, or would do. The lists of errors and differences hold only the first ones.
 *
 * @param missing in a comparison, the table's records that the file lacks
 * @param badRows the rows with an error, which the other counts leave out
 * @param conflicts how many of the errors are about who owns a field or a record, not about the file
 * @param doubts those that nobody has answered. The counts are as if they were accepted.
 */
@Json.Stored
public record ImportReport(
        @Nullable String changeSet,
        long created,
        long updated,
        long unchanged,
        long deleted,
        long missing,
        long badRows,
        List<TableCounts> tables,
        List<String> warnings,
        long errorCount,
        long conflicts,
        List<Fault> errors,
        long differenceCount,
        List<Difference> differences,
        List<Sample> samples,
        List<ImportDoubt> doubts,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable UUID proposal) {
    public ImportReport {
        doubts = requireNonNullElse(doubts, List.of());
    }

    /** The first new records of a table, with every matched field as it was read, the key first. */
    public record Sample(String table, List<String> fields, List<FieldType> types, List<List<String>> rows) {}

    public record TableCounts(
            String table,
            String name,
            boolean newTable,
            long created,
            long updated,
            long unchanged,
            long deleted,
            long missing,
            long badRows) {}

    /**
     * One way in which the file and the table differ: by a record, or by one of its fields.
     *
     * @param owner the subscription that supplies the record or the field
     */
    public record Difference(
            String table,
            Kind kind,
            @Nullable Integer row,
            String key,
            @Nullable String field,
            @Nullable String inTable,
            @Nullable String inFile,
            @Nullable String owner) {
        public enum Kind {
            DIFFERENT,
            ONLY_IN_FILE,
            ONLY_IN_TABLE
        }
    }

    static ImportReport of(
            @Nullable String changeSet,
            List<TableCounts> tables,
            List<String> warnings,
            Findings findings,
            List<ImportDoubt> doubts) {
        return new ImportReport(
                changeSet,
                sum(tables, TableCounts::created),
                sum(tables, TableCounts::updated),
                sum(tables, TableCounts::unchanged),
                sum(tables, TableCounts::deleted),
                sum(tables, TableCounts::missing),
                sum(tables, TableCounts::badRows),
                tables,
                warnings,
                findings.errorCount(),
                findings.conflicts(),
                findings.errors(),
                findings.differenceCount(),
                findings.differences(),
                findings.samples(),
                doubts,
                null);
    }

    /** For an import that waits as a proposal, and has changed nothing yet. */
    ImportReport proposed(UUID id) {
        return new ImportReport(
                null,
                created,
                updated,
                unchanged,
                deleted,
                missing,
                badRows,
                tables,
                warnings,
                errorCount,
                conflicts,
                errors,
                differenceCount,
                differences,
                samples,
                doubts,
                id);
    }

    private static long sum(List<TableCounts> tables, ToLongFunction<TableCounts> count) {
        return tables.stream().mapToLong(count).sum();
    }

    /** Whether its errors or its doubts keep it from being applied. */
    boolean isBlocked(Choices choices) {
        return choices.mode() != Choices.Mode.COMPARE && (hasErrors(choices) || !doubts.isEmpty());
    }

    private boolean hasErrors(Choices choices) {
        return errorCount > 0 && !choices.skipsBadRows();
    }

    Refusal refusal(Choices choices) {
        long others = (hasErrors(choices) ? errorCount : 0) + doubts.size() - 1;
        String first =
                hasErrors(choices) ? errors.get(0).detail() : doubts.get(0).detail() + answers(doubts.get(0));
        return new Refusal(
                        conflicts == errorCount && doubts.isEmpty() ? Refusal.Kind.CONFLICT : Refusal.Kind.INVALID,
                        "Nothing was imported. " + first
                                + (others == 0 ? "" : " (and " + Text.count(others, "more problem") + ")"),
                        hasErrors(choices) ? errors : List.of())
                .withDoubts(doubts);
    }

    private static String answers(ImportDoubt doubt) {
        String kind = Text.word(doubt.kind());
        return doubt.repairable() == 0
                ? " If all is as it should be, let it through (accept=%s).".formatted(kind)
                : " Have it repaired (repair=%s), or let it through (accept=%s).".formatted(kind, kind);
    }
}
