package interco.files.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import interco.data.table.FieldType;
import interco.files.read.Cell;
import interco.files.read.Footers;
import interco.files.read.FormulaGuard;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** CSV as Excel opens it: UTF-8 behind a byte-order mark, and no text that it would run. */
public final class CsvOutput implements Output {
    /** A file that began with one of these could pass for JSON, markup or a PDF. */
    private static final String OTHER_FORMATS = "[{</%`";

    /** Quotes keep a text whole where a spreadsheet assumes another separator, and keep the spaces around it. */
    private final class Quoting implements QuoteStrategy {
        @Override
        public boolean quoteEmpty(int line, int column) {
            return quotesAll;
        }

        @Override
        public boolean quoteValue(int line, int column, String value) {
            return quotesAll
                    || (!value.isEmpty() && OTHER_FORMATS.indexOf(value.charAt(0)) >= 0)
                    || value.indexOf(';') >= 0
                    || value.indexOf('\t') >= 0
                    || value.indexOf('|') >= 0
                    || !Cell.trim(value).equals(value);
        }
    }

    private final CsvWriter csv;
    private final List<FieldType> types;
    private final UnaryOperator<String> guard;
    private boolean closed;

    private final List<String> headers;

    /** By this an import knows a record that it might else take for a note or a total. */
    private boolean quotesAll;

    public CsvOutput(OutputStream out, List<String> headers, List<FieldType> types) throws IOException {
        this(out, headers, types, FormulaGuard::add);
    }

    /** For a program, which would store the apostrophe that keeps a spreadsheet from running a text such as a phone number. */
    public static CsvOutput forProgram(OutputStream out, List<String> headers, List<FieldType> types)
            throws IOException {
        return new CsvOutput(out, headers, types, FormulaGuard::addSparingly);
    }

    private CsvOutput(OutputStream out, List<String> headers, List<FieldType> types, UnaryOperator<String> guard)
            throws IOException {
        this.guard = guard;
        out.write("\ufeff".getBytes(UTF_8));
        this.csv = CsvWriter.builder().quoteStrategy(new Quoting()).build(out, UTF_8);
        this.types = types;
        this.headers = headers;
        csv.writeRecord(headers.stream().map(guard).toList());
    }

    @Override
    public void write(@Nullable String[] values) {
        String[] cells = new String[values.length];
        for (int i = 0; i < cells.length; i++) {
            String value = requireNonNullElse(values[i], "");
            // History may hold text from before a field became a number.
            boolean negative = value.startsWith("-")
                    && types.get(i).isNumber()
                    && types.get(i).spell(value) != null;
            cells[i] = negative ? value : guard.apply(value);
        }
        quotesAll = Footers.couldMislead(
                Stream.of(values).map(value -> requireNonNullElse(value, "")).toList(), headers);
        csv.writeRecord(cells);
    }

    @Override
    public void close() {
        try {
            if (!closed) {
                closed = true;
                csv.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
