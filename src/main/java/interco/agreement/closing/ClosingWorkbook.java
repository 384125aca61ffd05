package interco.agreement.closing;

import static java.util.Objects.requireNonNullElse;

import interco.agreement.check.Cell;
import interco.agreement.check.Matrix;
import interco.agreement.check.Result;
import interco.agreement.compare.Counts;
import interco.agreement.compare.Finding;
import interco.base.Text;
import interco.broker.AgreementCalls;
import interco.data.table.FieldType;
import interco.db.Tx;
import interco.files.export.Download;
import interco.files.export.ExportFormat;
import interco.files.export.HistoryExport;
import interco.files.export.XlsxOutput;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A closing for the auditor: its matrix, its exceptions, its sign-off and the changes of its period. */
public final class ClosingWorkbook {
    private static final List<String> COUNTS = List.of(
            "Equal",
            "Missing",
            "Extra",
            "Different",
            "Held",
            "Overridden",
            "On their way",
            "Their own",
            "ERP: missing",
            "ERP: extra",
            "ERP: different",
            "ERP: held",
            "Their subscribers: agree",
            "Their subscribers: differ",
            "Their subscribers: unknown");

    private final Tx tx;
    private final Closing closing;
    private final List<Closing.Part> parts;
    private final Matrix matrix;
    private final XlsxOutput book;
    private long changeRows;

    private ClosingWorkbook(Tx tx, Closing closing, List<Closing.Part> parts, XlsxOutput book) {
        this.tx = tx;
        this.closing = closing;
        this.parts = parts;
        this.book = book;
        matrix = Closing.matrixOf(parts);
    }

    /** It needs a snapshot. */
    public static Download of(Tx tx, Closing closing) {
        List<Closing.Part> parts = closing.parts(tx);
        List<String> headers = Stream.concat(
                        Stream.of("Company"),
                        Closing.matrixOf(parts).columns().stream()
                                .map(cell -> "%s (%s)".formatted(cell.tableName(), cell.topicName())))
                .toList();
        return Download.of("closing-" + closing.code() + ".xlsx", ExportFormat.XLSX, out -> {
            try (XlsxOutput book = new XlsxOutput(out, "Matrix", headers, texts(headers))) {
                new ClosingWorkbook(tx, closing, parts, book).write();
            }
        });
    }

    private static List<FieldType> texts(List<String> headers) {
        return Collections.nCopies(headers.size(), FieldType.TEXT);
    }

    private void write() {
        List<Cell> columns = matrix.columns();
        for (Cell party : matrix.rows()) {
            Map<String, Cell> own = matrix.rowOf(party.party());
            row(Stream.concat(
                            Stream.of(party.partyName()),
                            columns.stream().map(column -> state(own.get(Matrix.columnOf(column)))))
                    .toArray());
        }
        closing.outside().stream()
                .filter(name -> matrix.rows().stream()
                        .noneMatch(party -> party.partyName().equals(name)))
                .forEach(name ->
                        row(Stream.concat(Stream.of(name), columns.stream().map(column -> state(null)))
                                .toArray()));
        counts();
        exceptions();
        signOff();
        sheet("Changes", HistoryExport.HEADERS);
        PeriodChanges.each(tx, closing, entry -> HistoryExport.rows(entry, null, this::change));
    }

    private static String state(@Nullable Cell cell) {
        return cell == null ? "not subscribed" : cell.result().takesTable() ? Text.word(cell.state()) : "not taken";
    }

    private void sheet(String name, List<String> headers) {
        book.nextSheet(
                name,
                headers,
                headers.stream()
                        .map(header -> COUNTS.contains(header) ? FieldType.INTEGER : FieldType.TEXT)
                        .toList());
    }

    /** A value that is longer than a cell can be is cut, since there is no other form of the workbook. */
    private void row(@Nullable Object... cells) {
        @Nullable String[] texts = new String[cells.length];
        Arrays.setAll(
                texts,
                i -> cells[i] == null
                        ? null
                        : StringUtils.abbreviate(cells[i].toString(), "…", XlsxOutput.LONGEST_CELL));
        book.write(texts);
    }

    private void counts() {
        sheet(
                "Counts",
                Stream.concat(
                                Stream.of("Company", "Topic", "Table", "State", "Checked (UTC)", "ERP compared (UTC)"),
                                COUNTS.stream())
                        .toList());
        for (Cell cell : matrix.taken()) {
            Result result = cell.result();
            Optional<Counts> counts = Optional.of(result.counts()).filter(known -> result.problem() == null);
            Optional<AgreementCalls.Erp> erp = Optional.ofNullable(result.erp());
            List<@Nullable Object> cells = new ArrayList<>(Arrays.asList(
                    cell.partyName(),
                    cell.topicName(),
                    cell.tableName(),
                    state(cell),
                    result.checkedAt(),
                    erp.map(one -> Objects.toString(one.checkedAt(), "never")).orElse(null)));
            addAll(
                    cells,
                    8,
                    counts.map(one -> List.of(
                            one.equal(),
                            one.missing(),
                            one.extra(),
                            one.different(),
                            one.held(),
                            one.overridden(),
                            one.inFlight(),
                            result.local())));
            addAll(cells, 4, erp.map(one -> List.of(one.missing(), one.extra(), one.different(), one.held())));
            addAll(
                    cells,
                    3,
                    Optional.ofNullable(result.onward())
                            .map(one -> List.of(one.agrees(), one.differs(), one.unknown())));
            row(cells.toArray());
        }
    }

    private static void addAll(List<@Nullable Object> cells, int columns, Optional<List<Long>> numbers) {
        cells.addAll(numbers.isPresent() ? numbers.get() : Collections.nCopies(columns, null));
    }

    private void exceptions() {
        sheet(
                "Exceptions",
                List.of(
                        "Company",
                        "Topic",
                        "Table",
                        "Key",
                        "Exception",
                        "Why",
                        "Explanation",
                        "Explained by",
                        "Explained (UTC)"));
        Explanations explanations = closing.explanations(tx);
        for (Closing.Part part : parts) {
            Cell cell = part.cell();
            if (cell.state() != Result.State.AGREES || explanations.of(part) != null) {
                exception(cell, null, state(cell), cell.result().reason(), explanations.of(part));
            }
            List<Finding> findings = closing.findings(tx, part);
            findings.forEach(finding -> exception(
                    cell,
                    finding.shownKey(),
                    Text.word(finding.standing()),
                    finding.why(),
                    explanations.of(part, finding.id())));
            for (AgreementCalls.Standing standing : AgreementCalls.Standing.values()) {
                long more = cell.result().counts().of(standing)
                        - findings.stream()
                                .filter(finding -> finding.standing() == standing)
                                .count();
                if (more > 0) {
                    exception(
                            cell,
                            null,
                            Text.word(standing),
                            "And %s more, which are not listed.".formatted(Text.number(more)),
                            null);
                }
            }
        }
    }

    private void exception(
            Cell cell, @Nullable String key, String kind, String why, Closing.@Nullable Explanation given) {
        Optional<Closing.Explanation> explanation = Optional.ofNullable(given);
        row(
                cell.partyName(),
                cell.topicName(),
                cell.tableName(),
                key,
                kind,
                why,
                explanation.map(Closing.Explanation::text).orElse(null),
                explanation.map(Closing.Explanation::author).orElse(null),
                explanation.map(Closing.Explanation::at).orElse(null));
    }

    private void signOff() {
        sheet("Sign-off", List.of("Closing", closing.name()));
        row("Company", closing.companyName());
        row("Period from (UTC)", Objects.toString(closing.since(), "the beginning"));
        row("Period until (UTC)", closing.until());
        row("Frozen (UTC)", closing.frozenAt());
        row("Made by", closing.author());
        row("Signed off by", requireNonNullElse(closing.signer(), "not signed off"));
        row("Signed off (UTC)", closing.signedAt());
        row("Comment", closing.comment());
        if (closing.prunedAt() != null) {
            row("Changes were no longer kept up to (UTC)", closing.prunedAt());
        }
    }

    /** They go on in further sheets where one is full. */
    private void change(@Nullable String[] cells) {
        long perSheet = XlsxOutput.MOST_ROWS - 1;
        if (changeRows > 0 && changeRows % perSheet == 0) {
            sheet("Changes " + (1 + changeRows / perSheet), HistoryExport.HEADERS);
        }
        changeRows++;
        row((Object[]) cells);
    }
}
