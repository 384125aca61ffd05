package interco.doubt;

import interco.base.MonthNames;
import interco.base.Text;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What becomes of a code such as 1-2, 10/2020 or MAR1 that a spreadsheet takes for a date. */
final class FalseDates {
    private static final int LONGEST = 30;
    private static final LocalDate DAY_ZERO = LocalDate.of(1899, 12, 30);
    private static final String PART = "(\\d{1,4}|\\p{L}{3,10})";
    private static final String GAP = "(\\.? |[-/.]|(?<=\\p{L})(?=\\d)|(?<=\\d)(?=\\p{L}))";
    private static final Pattern PARTS =
            Pattern.compile(PART + GAP + PART + "(?:" + GAP + PART + ")?\\.?(?:[ T]00?:00(?::00)?)?");
    private static final Pattern SERIAL = Pattern.compile("[1-5]\\d{4}");

    /**
     * Two or three numbers that a date could be made of.
     *
     * @param layout where it has a month's name or a year of four digits (Z for one that only a spreadsheet takes for that), and what stands between its parts
     */
    private record Parts(List<Integer> numbers, String layout) {
        boolean isPlainlyDate() {
            return layout.contains("M") || (layout.contains("Y") && numbers.size() == 3);
        }

        /** What a code may have had that became this date: all of it, or two neighbours, since a spreadsheet adds a year or a day. */
        Set<String> origins() {
            return numbers.size() == 2
                    ? Set.of(print(numbers))
                    : Set.copyOf(List.of(
                            print(numbers),
                            print(numbers.subList(0, 2)),
                            print(numbers.subList(1, 3)),
                            numbers.get(1) == 1 ? print(List.of(numbers.get(0), numbers.get(2))) : print(numbers)));
        }
    }

    private FalseDates() {}

    static boolean isMadeOf(String code, String incoming) {
        Parts before = parts(code);
        Parts after = before == null ? null : date(incoming);
        if (before == null
                || after == null
                || after.layout.contains("Z")
                || !after.origins().contains(print(before.numbers))) {
            return false;
        }
        // To a month and its year, a spreadsheet adds the first day.
        if (before.layout.contains("Y")
                && before.numbers.size() < after.numbers.size()
                && !print(after.numbers)
                        .equals(print(Stream.concat(before.numbers.stream(), Stream.of(1))
                                .toList()))) {
            return false;
        }
        // In the same layout, other numbers are another code; and 1.2.3 is a code of its own below 1.2.
        return before.layout.equals(after.layout)
                ? before.numbers.equals(after.numbers) && after.isPlainlyDate()
                : after.isPlainlyDate()
                        || (after.numbers.size() == 3
                                && !after.layout.startsWith(before.layout)
                                && incoming.matches(".*\\D\\d\\d"));
    }

    /** Each code that a new key may have been made of shares a print with it. */
    static Set<String> printsOfDate(String incoming) {
        Parts parts = date(incoming);
        return parts == null ? Set.of() : parts.origins();
    }

    static Optional<String> printOfCode(String code) {
        return Optional.ofNullable(parts(code)).map(parts -> print(parts.numbers));
    }

    private static String print(List<Integer> numbers) {
        return numbers.stream().sorted().toList().toString();
    }

    private static @Nullable Parts date(String text) {
        if (text.length() != 5 || !SERIAL.matcher(text).matches()) {
            return parts(text);
        }
        LocalDate day = DAY_ZERO.plusDays(Integer.parseInt(text));
        return new Parts(List.of(day.getDayOfMonth(), day.getMonthValue(), day.getYear() % 100), "Y");
    }

    /** Most values are plain numbers or start with a word that is no month, and every changed value and new key comes here. */
    private static boolean mayHaveParts(String text) {
        int start = 0;
        while (start < text.length() && Character.isLetter(text.charAt(start))) {
            start++;
        }
        return start == 0
                ? !Text.isWithin(text, '0', '9')
                : start >= 3 && start < text.length() && MonthNames.number(text.substring(0, start)) > 0;
    }

    private static @Nullable Parts parts(String text) {
        Matcher found = text.length() > LONGEST || !mayHaveParts(text) ? null : PARTS.matcher(text);
        if (found == null || !found.matches()) {
            return null;
        }
        List<Integer> numbers = new ArrayList<>();
        StringBuilder layout = new StringBuilder();
        for (int group = 1; group <= found.groupCount() && found.group(group) != null; group++) {
            String part = found.group(group);
            if (group % 2 == 0) {
                layout.append(part);
                continue;
            }
            boolean named = Character.isLetter(part.charAt(0));
            int number = named ? MonthNames.number(part) : Integer.parseInt(part);
            if ((named && number == 0) || (!named && part.length() > 2 && !part.matches("(19|[2-9]\\d)\\d\\d"))) {
                return null;
            }
            numbers.add(number % 100);
            layout.append(named ? 'M' : part.length() < 4 ? '9' : number < 2100 ? 'Y' : 'Z');
        }
        return numbers.stream().anyMatch(number -> number >= 1 && number <= 12)
                ? new Parts(numbers, layout.toString())
                : null;
    }
}
