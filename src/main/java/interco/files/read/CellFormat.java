package interco.files.read;

import interco.base.Text;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * What a spreadsheet's number format says about a stored number: that it is a date or a time, or which zeros are shown
 * around it. A format never rounds a value here.
 */
record CellFormat(Kind kind, List<NumberMask> sections) {
    enum Kind {
        NUMBER,
        PERCENT,
        DATE,
        TIME,
        DURATION
    }

    static final CellFormat GENERAL = new CellFormat(Kind.NUMBER, List.of());

    /** What lies beyond is the noise of binary floating point, which a spreadsheet doesn't show either. */
    private static final MathContext SHOWN = new MathContext(15);

    private static final Pattern STORED = Pattern.compile("[-+]?[\\d.]{1,400}([eE][-+]?\\d{1,3})?");
    private static final long SECONDS_A_DAY = 86_400;
    private static final int LAST_DAY = 2_958_465;
    private static final int FALSE_LEAP_DAY = 60;
    private static final Pattern DECORATION = Pattern.compile("\"[^\"]*\"|[\\\\_*].|\\[[^\\]]*]|(?i:general)|[eE][+-]");

    static CellFormat builtIn(int id) {
        if ((id >= 18 && id <= 21) || id == 32 || id == 33 || id == 45 || id == 47) {
            return of("h:mm");
        }
        if ((id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58)) {
            return of("yyyy");
        }
        return switch (id) {
            case 2 -> of("0.00");
            case 3, 5, 6, 37, 38, 41, 42 -> of("#,##0");
            case 4, 7, 8, 39, 40, 43, 44 -> of("#,##0.00");
            case 12, 13 -> of("# ?/?");
            case 9, 10 -> of("0%");
            case 46 -> of("[h]");
            default -> GENERAL;
        };
    }

    static CellFormat of(String code) {
        String format = code.substring(0, Math.min(code.length(), 255));
        String first = format.split(";", 2)[0];
        String bare = DECORATION.matcher(first).replaceAll("").toLowerCase(Locale.ROOT);

        if (first.matches("(?i).*\\[(h+|m+|s+)].*")) {
            return new CellFormat(Kind.DURATION, List.of());
        }
        if (bare.matches(".*[ydmhs].*")) {
            return new CellFormat(bare.matches(".*[yd].*|[^hs]*") ? Kind.DATE : Kind.TIME, List.of());
        }
        if (bare.contains("%")) {
            return new CellFormat(Kind.PERCENT, List.of());
        }
        return new CellFormat(Kind.NUMBER, NumberMask.of(format));
    }

    Cell cell(String stored, boolean from1904) {
        BigDecimal number = !STORED.matcher(stored).matches() ? null : new BigDecimal(stored);
        if (number == null) {
            return Cell.of("holds %s, which is no number".formatted(Text.quote(stored)), Cell.Kind.BROKEN);
        }
        return switch (kind) {
            case NUMBER -> number(number);
            case PERCENT -> Cell.of(number(number).text(), Cell.Kind.PERCENT);
            case DATE, TIME, DURATION -> moment(number, from1904);
        };
    }

    private Cell number(BigDecimal stored) {
        BigDecimal number = (stored.scale() == 0 ? stored : stored.round(SHOWN)).stripTrailingZeros();
        for (NumberMask section : sections) {
            if (section.appliesTo(number)) {
                return section.cell(number);
            }
        }
        return Cell.of(number.toPlainString(), Cell.Kind.FLOAT);
    }

    private Cell moment(BigDecimal serial, boolean from1904) {
        if (serial.signum() < 0 || serial.compareTo(BigDecimal.valueOf(LAST_DAY + 1L)) >= 0) {
            return Cell.of("is formatted as a date or time, but holds " + serial.round(SHOWN), Cell.Kind.BROKEN);
        }
        long millis = serial.multiply(BigDecimal.valueOf(SECONDS_A_DAY * 1000))
                .setScale(0, RoundingMode.HALF_UP)
                .longValue();
        long days = millis / 1000 / SECONDS_A_DAY;
        LocalTime time = LocalTime.MIDNIGHT.plus(Duration.ofMillis(millis));
        if (kind == Kind.DURATION) {
            return Cell.of(String.format(
                    Locale.ROOT, "%d:%02d:%02d", days * 24 + time.getHour(), time.getMinute(), time.getSecond()));
        }
        if (days == 0 && (kind == Kind.TIME || !from1904)) {
            return Cell.of(DateTimeFormatter.ISO_LOCAL_TIME.format(time));
        }
        // The 1900 system counts a 29 February 1900, which never was.
        LocalDate day = from1904
                ? LocalDate.of(1904, 1, 1).plusDays(days)
                : LocalDate.of(1899, 12, 30).plusDays(days < FALSE_LEAP_DAY ? days + 1 : days);
        return Cell.of(
                time.equals(LocalTime.MIDNIGHT)
                        ? day.toString()
                        : DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(day.atTime(time)));
    }
}
