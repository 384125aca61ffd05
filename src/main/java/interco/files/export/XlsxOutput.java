package interco.files.export;

import interco.base.Refusal;
import interco.base.Text;
import interco.data.table.FieldType;
import interco.files.read.TabularFile;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.jspecify.annotations.Nullable;

/** A workbook, sheet by sheet. A value is a number or a date only where a spreadsheet can hold it exactly; else it is text. */
public final class XlsxOutput implements Output {
    public static final int MOST_ROWS = 1_048_576;
    public static final int LONGEST_CELL = 32_767;
    private static final int EXACT_DIGITS = 15;
    private static final int FLUSH_CHARACTERS = 256 * 1024;
    private static final int CELL_OVERHEAD = 20;
    private static final int COLUMN_WIDTH = 18;
    private static final LocalDate DAY_ZERO = LocalDate.of(1899, 12, 30);
    private static final String FIRST_SOUND_DAY = "1900-03-01";

    /** What XML can't hold or would change, and text that looks like the escape for it. */
    private static final Pattern UNSAFE =
            Pattern.compile("[\\x00-\\x08\\x0b-\\x1f\\ufffe\\uffff]|_(?=x\\p{XDigit}{4})");

    private final OutputStream out;
    private final Workbook workbook;
    private Worksheet sheet;
    private List<String> headers;
    private List<FieldType> types;
    private int row;
    private long unflushed;

    public XlsxOutput(OutputStream out, String name, List<String> headers, List<FieldType> types) {
        this.out = out;
        workbook = new Workbook(out, TabularFile.OWN_APPLICATION, "1.0");
        begin(name, headers, types);
    }

    /** Ends the sheet that is being written. */
    public void nextSheet(String name, List<String> newHeaders, List<FieldType> newTypes) {
        try {
            sheet.finish();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        begin(name, newHeaders, newTypes);
    }

    private void begin(String name, List<String> newHeaders, List<FieldType> newTypes) {
        headers = newHeaders;
        types = newTypes;
        row = 0;
        String title =
                name.replaceAll("[^\\p{L}\\p{N} .,&()-]|[^\\x00-\\uffff]", " ").strip();
        sheet = workbook.newWorksheet(title.isEmpty() ? "Records" : title);
        sheet.freezePane(0, 1);
        for (int column = 0; column < headers.size(); column++) {
            sheet.width(column, COLUMN_WIDTH);
            sheet.inlineString(0, column, escape(headers.get(column)));
            sheet.style(0, column).bold().set();
        }
    }

    @Override
    public void write(@Nullable String[] values) {
        if (++row == MOST_ROWS) {
            throw tooLarge("A sheet holds %s rows, and there are more".formatted(Text.number(MOST_ROWS)));
        }
        for (int column = 0; column < values.length; column++) {
            String value = values[column];
            if (value != null) {
                cell(column, value);
                unflushed += value.length();
            }
            unflushed += CELL_OVERHEAD;
        }
        if (unflushed > FLUSH_CHARACTERS) {
            unflushed = 0;
            try {
                sheet.flush();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    private void cell(int column, String value) {
        FieldType type = value.equals(types.get(column).spell(value)) ? types.get(column) : FieldType.TEXT;
        BigDecimal number = type.isNumber() ? new BigDecimal(value) : null;
        if (number != null && Math.max(number.precision(), number.scale()) <= EXACT_DIGITS) {
            sheet.value(row, column, number);
            sheet.style(row, column)
                    .format(number.scale() == 0 ? "0" : "0." + "0".repeat(number.scale()))
                    .set();
        } else if (type == FieldType.BOOLEAN) {
            sheet.value(row, column, Boolean.valueOf(value));
        } else if (type == FieldType.DATE && value.compareTo(FIRST_SOUND_DAY) >= 0) {
            sheet.value(row, column, ChronoUnit.DAYS.between(DAY_ZERO, LocalDate.parse(value)));
            sheet.style(row, column).format("yyyy-mm-dd").set();
        } else if (value.length() > LONGEST_CELL) {
            throw tooLarge("A cell holds %s characters, and a value of %s has more"
                    .formatted(Text.number(LONGEST_CELL), headers.get(column)));
        } else {
            // The text format keeps 0100 and =A1 as they are when someone edits the cell.
            sheet.inlineString(row, column, escape(value));
            sheet.style(row, column).format("@").set();
        }
    }

    private static String escape(String text) {
        return UNSAFE.matcher(text)
                .replaceAll(found -> "_x%04X_".formatted((int) found.group().charAt(0)));
    }

    private static Refusal tooLarge(String why) {
        return new Refusal(Refusal.Kind.TOO_LARGE, why + ". Export as CSV, or narrow the list.");
    }

    @Override
    public void close() {
        try (out) {
            workbook.finish();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
