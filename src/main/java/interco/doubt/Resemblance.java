package interco.doubt;

import interco.data.table.PlainKey;
import interco.data.table.Table;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the stored keys that a new one may be a damaged form of, for {@link Damage#ofKey} to judge. Where all of a table's keys are
 * read, such a pair shares a print. Where that would take too long, the likely ones are looked up.
 */
public final class Resemblance {
    private static final int LONGEST_PADDED = 20;
    private static final int MOST_PRINTS = 64;
    private static final Pattern SPACES = Pattern.compile(" +");
    private static final Pattern DASH = Pattern.compile("[\\u2010-\\u2015\\u2212]");
    private static final Pattern LEADING = Pattern.compile("^'?0*");

    /** The numbers of digits to which new keys may have been rounded. */
    private final Set<Integer> precisions = new TreeSet<>();

    public List<String> printsOfNew(String key) {
        return prints(key, part -> {
            BigDecimal number = part.length() >= Digits.LONG || Digits.hasExponent(part) ? Digits.read(part) : null;
            if (number != null
                    && number.scale() < 0
                    && (number.precision() <= Digits.SHOWN || part.length() > Digits.KEPT)) {
                precisions.add(number.precision() <= Digits.SHOWN ? number.precision() : Digits.KEPT);
            }
            Stream<String> garbled = Garbling.isAscii(part) && part.indexOf('?') < 0
                    ? Stream.empty()
                    : Stream.of(Garbling.undone(part).map(Resemblance::loose).orElseGet(() -> Garbling.outline(part)));
            return Stream.of(FalseDates.printsOfDate(part).stream(), Recasting.printsOfResult(part).stream(), garbled)
                    .flatMap(prints -> prints);
        });
    }

    /** Ask after all the new ones. */
    public List<String> printsOfStored(String key) {
        return prints(key, part -> {
            BigDecimal number = precisions.isEmpty() ? null : Digits.read(part);
            Stream<String> rounded = number == null
                    ? Stream.empty()
                    : precisions.stream()
                            .flatMap(digits -> Digits.roundings(number, digits).stream())
                            .map(BigDecimal::toString);
            Stream<String> garbled = Garbling.isAscii(part) && part.indexOf('?') < 0
                    ? Stream.empty()
                    : Stream.of(
                            Garbling.outline(part),
                            loose(Garbling.undone(part).orElseGet(() -> Garbling.approximated(part))));
            return Stream.of(
                            rounded,
                            garbled,
                            FalseDates.printOfCode(part).stream(),
                            Recasting.printOfCode(part).stream())
                    .flatMap(prints -> prints);
        });
    }

    private static List<String> prints(String key, Function<String, Stream<String>> others) {
        List<String> prints = List.of();
        for (String part : Table.keyParts(PlainKey.of(key))) {
            List<String> forms =
                    Stream.concat(Stream.of(loose(part)), others.apply(part)).toList();
            List<String> starts = prints;
            prints = starts.isEmpty()
                    ? forms
                    : forms.stream()
                            .flatMap(form -> starts.stream().map(start -> Table.key(List.of(start, form))))
                            .limit(MOST_PRINTS)
                            .toList();
        }
        return prints;
    }

    /** The keys that this one is most likely meant for, if it is not new. */
    public static List<String> likelyOrigins(String key) {
        List<String> parts = Table.keyParts(PlainKey.of(key));
        return varied(parts, i -> likelyParts(parts.get(i)))
                .filter(other -> !other.equals(key))
                .distinct()
                .toList();
    }

    private static Stream<String> likelyParts(String part) {
        List<String> forms = new ArrayList<>(List.of(
                part.toUpperCase(Locale.ROOT),
                part.toLowerCase(Locale.ROOT),
                part.replace(" ", ""),
                part.startsWith("'") ? part.substring(1) : part));
        Garbling.undone(part).ifPresent(forms::add);
        BigDecimal number = Digits.hasExponent(part) ? null : Digits.read(part);
        if (number != null) {
            String bare = number.toPlainString();
            String pointed = bare.contains(".") ? bare : bare + ".";
            forms.addAll(List.of(bare, pointed + "0", pointed + "00"));
            IntStream.range(0, LONGEST_PADDED - bare.length())
                    .forEach(zeros -> forms.add("0".repeat(zeros + 1) + bare));
        }
        return forms.stream();
    }

    /** The key with one part at a time in another form. */
    private static Stream<String> varied(List<String> parts, IntFunction<Stream<String>> forms) {
        return IntStream.range(0, parts.size())
                .boxed()
                .flatMap(i -> forms.apply(i).map(form -> {
                    List<String> varied = new ArrayList<>(parts);
                    varied.set(i, form);
                    return Table.key(varied);
                }));
    }

    /** Without case, spaces, the length of a dash, a leading apostrophe, and the zeros that a number doesn't need. */
    static String loose(String part) {
        String squeezed = DASH.matcher(SPACES.matcher(part).replaceAll("")).replaceAll("-");
        BigDecimal number = Digits.read(squeezed.startsWith("'") ? squeezed.substring(1) : squeezed);
        return number != null
                ? number.toString()
                : LEADING.matcher(squeezed).replaceFirst("").toLowerCase(Locale.ROOT);
    }
}
