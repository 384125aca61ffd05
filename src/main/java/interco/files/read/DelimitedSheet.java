package interco.files.read;

import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.CsvRecordHandler;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.reader.FieldModifier;
import interco.base.Fault;
import interco.base.Refusal;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** CSV and its kin. A line break inside quotes starts no new row, and a {@code sep=} line is none, as in Excel. */
record DelimitedSheet(TextFile file, Separator separator, boolean declared, boolean crLf) implements Sheet {
    private static final Pattern DECLARATION = Pattern.compile("(?i)\"?sep=([,;\t|])\"?[,;\t| ]*(\r\n|\r|\n)");

    /** A comma before a space is prose, and one between digits is a number's. */
    private static final Pattern UNSPLIT = Pattern.compile("[;\t|]|(?<!\\d),(?! )|,(?![ \\d])");

    static DelimitedSheet open(TextFile file, String start, @Nullable Separator chosen, HeaderFinder headers) {
        Matcher declaration = DECLARATION.matcher(start);
        boolean declared = declaration.lookingAt();
        Separator separator = chosen;
        if (separator == null) {
            separator = Arrays.stream(Separator.values())
                    .filter(candidate -> !declared || declaration.group(1).charAt(0) == candidate.character())
                    .map(candidate -> Map.entry(candidate, fit(start, candidate, headers)))
                    .reduce((best, next) -> Arrays.compare(next.getValue(), best.getValue()) > 0 ? next : best)
                    .orElseThrow()
                    .getKey();
        }
        int lineEnd = start.indexOf('\n');
        return new DelimitedSheet(file, separator, declared, lineEnd > 0 && start.charAt(lineEnd - 1) == '\r');
    }

    /**
     * How well a separator explains the start: by the names it finds, the rows as wide as the header, the cells that it
     * leaves with another separator in them, and that width.
     */
    private static int[] fit(String start, Separator separator, HeaderFinder headers) {
        List<Row> rows = new ArrayList<>();
        try {
            parse(new StringReader(start), separator, false, row -> rows.add(row) && rows.size() < FileLimits.TOP_ROWS);
        } catch (Refusal brokenOff) {
            // The start may end inside quotes, and a wrong separator makes quotes look misplaced: the rows so far tell.
        }
        if (rows.isEmpty()) {
            return new int[4];
        }
        Row header = headers.find(rows).orElse(rows.get(0));
        int width = header.cells().size();
        int alike =
                (int) rows.stream().filter(row -> row.cells().size() == width).count();
        boolean splits =
                width > 1 && (alike > 1 || header.number() == rows.get(0).number());
        int unsplit = (int) rows.stream()
                .flatMap(row -> row.cells().stream())
                .filter(cell -> UNSPLIT.matcher(cell.text()).find())
                .count();
        return splits
                ? new int[] {headers.matches(header), alike, -unsplit, width}
                : new int[] {headers.matches(header), 0, 0, 0};
    }

    @Override
    public List<List<String>> rowsWithin(String cell) {
        return !cell.contains(crLf ? "\r\n" : "\n") && cell.indexOf('\r') < 0
                ? List.of()
                : cell.lines()
                        .map(line -> List.of(line.split(Pattern.quote(Character.toString(separator.character())), -1)))
                        .toList();
    }

    @Override
    public void read(Predicate<Row> reader) {
        try (BufferedReader text = file.reader()) {
            if (declared) {
                text.readLine();
            }
            parse(text, separator, file.endsMidLine(), reader);
        } catch (IOException e) {
            throw file.failure(e);
        } catch (UncheckedIOException e) {
            throw file.failure(requireNonNull(e.getCause()));
        }
    }

    /** An export marks a record that could pass for something else by quoting all its cells, below a header that it doesn't quote so. */
    private static void parse(Reader text, Separator separator, boolean endsMidLine, Predicate<Row> reader) {
        int number = 0;
        AtomicInteger unquoted = new AtomicInteger();
        FieldModifier counting = new FieldModifier() {
            @Override
            public String modify(long line, int column, boolean quoted, String field) {
                unquoted.addAndGet(quoted ? 0 : 1);
                return field;
            }
        };
        try {
            Iterator<CsvRecord> records = CsvReader.builder()
                    .fieldSeparator(separator.character())
                    .skipEmptyLines(false)
                    .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                    .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                    .trimWhitespacesAroundQuotes(true)
                    .allowUnclosedQuote(false)
                    .maxBufferSize(FileLimits.LONGEST_ROW)
                    .build(
                            CsvRecordHandler.of(handler -> handler.maxFields(FileLimits.MOST_COLUMNS)
                                    .maxFieldSize(FileLimits.LONGEST_ROW)
                                    .maxRecordSize(FileLimits.LONGEST_ROW)
                                    .fieldModifier(counting)),
                            text)
                    .iterator();
            int markableCells = 0;
            while (records.hasNext()) {
                CsvRecord record = records.next();
                boolean allQuoted = unquoted.getAndSet(0) == 0;
                markableCells = number == 0 && !allQuoted && separator == Separator.COMMA
                        ? record.getFieldCount()
                        : markableCells;
                List<Cell> cells = new ArrayList<>(record.getFieldCount());
                for (int i = 0; i < record.getFieldCount(); i++) {
                    cells.add(FormulaGuard.remove(Cell.of(record.getField(i))));
                }
                Row row = new Row(
                        ++number, cells, allQuoted && cells.size() == markableCells, endsMidLine && !records.hasNext());
                if (row.width() > 0 && !reader.test(row)) {
                    return;
                }
            }
        } catch (CsvParseException e) {
            String detail =
                    "Row %d can't be read: a quotation mark is out of place or never closed, or the row is longer than 1 MB. Inside quotes, a quotation mark is written twice."
                            .formatted(number + 1);
            throw new Refusal(Refusal.Kind.INVALID, detail, List.of(new Fault(detail, null, number + 1L, null)));
        }
    }
}
