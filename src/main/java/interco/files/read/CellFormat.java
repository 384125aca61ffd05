package interco.files.read;

import interco.base.Text;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a spreadsheet's number format says about a stored number: that it is a date or a time, or which zeros are shown
 * around it. A format never rounds a value here.
 *
 * @param digits the format, where it is a run of zeros with perhaps a fixed prefix or dashes, as for codes
 */
record CellFormat(Kind kind, int decimals, String digits) {
    enum Kind {
        NUMBER,
        PERCENT,
        DATE,
        TIME,
        DURATION
    }

    static final CellFormat GENERAL = new CellFormat(Kind.NUMBER, 0, "");

    /** What lies beyond is the noise of binary floating point, which a spreadsheet doesn't show either. */
    private static final MathContext SHOWN = new MathContext(15);

    private static final Pattern STORED = Pattern.compile("[-+]?[\\d.]{1,400}([eE][-+]?\\d{1,3})?");
    private static final long SECONDS_A_DAY = 86_400;
    private static final int LAST_DAY = 2_958_465;
    private static final int FALSE_LEAP_DAY = 60;
    private static final Pattern DECORATION = Pattern.compile("\"[^\"]*\"|[\\\\_*].|\\[[^\\]]*]|(?i:general)|[eE][+-]");
    private static final Pattern CODE =
            Pattern.compile("(?:\"[^\"0]*\"|\\\\[^0]|[ /-])*+0(?:0|\\\\[^0]|\"[^\"0]*\"|[ /-])*0");
    private static final Pattern DECIMALS = Pattern.compile("\\.(0{1,30})");

    static CellFormat builtIn(int id) {
        if ((id >= 18 && id <= 21) || id == 32 || id == 33 || id == 45 || id == 47) {
            return of("h:mm");
        }
        if ((id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58)) {
            return of("yyyy");
        }
        return switch (id) {
            case 2, 4, 7, 8, 39, 40, 43, 44 -> of("0.00");
            case 9, 10 -> of("0%");
            case 46 -> of("[h]");
            default -> GENERAL;
        };
    }

    static CellFormat of(String code) {
        String first = code.substring(0, Math.min(code.length(), 255)).split(";", 2)[0];
        String bare = DECORATION.matcher(first).replaceAll("").toLowerCase(Locale.ROOT);
        Matcher decimals = DECIMALS.matcher(bare);
        if (first.matches("(?i).*\\[(h+|m+|s+)].*")) {
            return new CellFormat(Kind.DURATION, 0, "");
        }
        if (bare.matches(".*[ydmhs].*")) {
            return new CellFormat(bare.matches(".*[yd].*|[^hs]*") ? Kind.DATE : Kind.TIME, 0, "");
        }
        if (bare.contains("%")) {
            return new CellFormat(Kind.PERCENT, 0, "");
        }
        return new CellFormat(
                Kind.NUMBER,
                decimals.find() && !first.matches(".*[eE][+-].*")
                        ? decimals.group(1).length()
                        : 0,
                CODE.matcher(first).matches() ? first.replaceAll("[\"\\\\]", "") : "");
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
        String plain = number.setScale(Math.max(number.scale(), decimals), RoundingMode.UNNECESSARY)
                .toPlainString();
        if (digits.isEmpty() || number.signum() < 0 || number.scale() > 0) {
            return Cell.of(plain, Cell.Kind.FLOAT);
        }
        StringBuilder code = new StringBuilder(digits);
        int left = plain.length();
        for (int i = code.length() - 1; i >= 0 && left > 0; i--) {
            if (code.charAt(i) == '0') {
                code.setCharAt(i, plain.charAt(--left));
            }
        }
        return Cell.of(code.insert(digits.indexOf('0'), plain, 0, left).toString());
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
