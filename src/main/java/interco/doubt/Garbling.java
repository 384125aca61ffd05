package interco.doubt;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import interco.base.Text;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.StandardCharsets;
import java.text.Normalizer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What becomes of text that is saved in one encoding and read in another. */
public final class Garbling {
    private static final Charset WESTERN = Charset.forName("windows-1252");
    private static final List<Charset> SINGLE_BYTE = Stream.of(
                    "windows-1252",
                    "ISO-8859-1",
                    "ISO-8859-15",
                    "windows-1250",
                    "ISO-8859-2",
                    "windows-1251",
                    "windows-1253",
                    "windows-1254",
                    "windows-1257",
                    "IBM850",
                    "IBM437",
                    "IBM852",
                    "x-MacRoman")
            .filter(Charset::isSupported)
            .map(Charset::forName)
            .toList();
    private static final char LOST = '\ufffd';
    private static final Pattern WORD = Pattern.compile("[^\\x00-\\x20]+");
    private static final Pattern BEYOND_ASCII = Pattern.compile("[?\\P{ASCII}]+");

    /** What the letters of one encoding turn into in another, and no language writes. */
    private static final Pattern NO_LANGUAGE = Pattern.compile(
            String.join(
                    "|",
                    // Signs, capitals and other alphabets within a word, and Cyrillic or Greek as a run of accents
                    "\\p{L}[£¥¤¦¨¬¯±¶¸¿¡ˇ˘˛˝†‡ˆ‰‹›‚„]\\p{L}|\\p{L}[¹³¼¾]\\p{Ll}|\\p{Ll}{3}¹|£\\p{Ll}{2}|[\\x80-\\x9f]",
                    "\\p{Ll}[À-ÖØ-ÞŸŠŽ]\\p{Ll}|\\p{Lu}Ÿ\\p{Ll}|\\p{IsLatin}[\\p{IsCyrillic}\\p{IsHebrew}\\p{IsArabic}]\\p{IsLatin}|[À-ÖØ-öø-ÿ]{4}",
                    // Czech, Polish, Hungarian and Turkish read as Western European
                    "[øØ]\\p{L}{0,20}[áíýì]|[áíý]\\p{L}{0,20}ø|\\p{L}[ìù]\\p{Ll}{2}|[èÈ][aeiouá]|[aeu]ò|ñ[cks]|œ[æclmpw]|õ[^e]|[aeiouöüý]þ|ýð\\p{L}{0,20}[çöüý]",
                    // Western European read as Central European
                    "ń[aeiouáíó]|ŕ\\b|\\bĺ"),
            Pattern.UNICODE_CHARACTER_CLASS);

    /** Garbling shows in a text's first words, and each word costs dozens of tries. */
    private static final int MOST_WORDS = 50;

    private Garbling() {}

    /** Whether it has lost letters, or is UTF-8 that was read as Western European. Neither happens by chance. */
    public static boolean isGarbled(String text) {
        return text.indexOf(LOST) >= 0 || undone(text).isPresent();
    }

    /** Whether it is spelled as text is that was read in the wrong encoding, and as no language is. */
    public static boolean isNoLanguage(String text) {
        return !isAscii(text) && NO_LANGUAGE.matcher(text).find();
    }

    /** The text that was meant, where this is its UTF-8 read as Western European, once or more. */
    public static Optional<String> undone(String text) {
        if (isAscii(text)) {
            return Optional.empty();
        }
        byte[] bytes = text.getBytes(WESTERN);
        if (bytes.length != text.length()) {
            return Optional.empty();
        }
        for (int i = 0; i < bytes.length; i++) {
            // Windows passes on the five bytes that its encoding lacks, as ISO 8859-1 does with all of them.
            if (text.charAt(i) <= 0xff) {
                bytes[i] = (byte) text.charAt(i);
            } else if (bytes[i] == '?') {
                return Optional.empty();
            }
        }
        // Ü before a no-break space or a guillemet is good UTF-8 too, but for a letter that no Western text has.
        return Text.fromUtf8(bytes)
                .filter(meant -> meant.chars()
                        .noneMatch(c ->
                                (c >= 0x250 && c < 0x370) || (c >= 0x4c0 && c < 0x5d0) || (c >= 0x680 && c < 0x900)))
                .map(meant -> undone(meant).orElse(meant));
    }

    /** The incoming text with the stored one's words in the place of their garbled forms, if it has any such. */
    static Optional<String> restored(String stored, String incoming) {
        if (isAscii(stored)) {
            return Optional.empty();
        }
        Set<String> theirs = words(incoming).collect(toSet());
        Set<String> ours = words(stored).collect(toSet());
        Set<String> outlines = theirs.stream()
                .filter(word -> !ours.contains(word))
                .map(Garbling::outline)
                .collect(toSet());
        Map<String, String> meant = new HashMap<>();
        words(stored)
                .filter(word -> !isAscii(word) && !theirs.contains(word))
                .limit(MOST_WORDS)
                .forEach(word -> Stream.concat(
                                outlines.contains(outline(word)) ? misread(word) : Stream.empty(),
                                Stream.of(approximated(word)))
                        .filter(form -> theirs.contains(form) && !ours.contains(form))
                        .forEach(form -> meant.put(form, word)));
        return meant.isEmpty()
                ? Optional.empty()
                : Optional.of(WORD.matcher(incoming)
                        .replaceAll(word -> Matcher.quoteReplacement(meant.getOrDefault(word.group(), word.group()))));
    }

    /** What no encoding changes. */
    static String outline(String text) {
        return BEYOND_ASCII.matcher(text).replaceAll("?");
    }

    private static Stream<String> words(String text) {
        return WORD.matcher(text).results().map(MatchResult::group);
    }

    private static Stream<String> misread(String word) {
        Stream<String> fromUnicode = SINGLE_BYTE.stream().map(read -> recoded(word, UTF_8, read));
        Stream<String> fromOthers = SINGLE_BYTE.stream()
                .flatMap(saved -> Stream.of(WESTERN, UTF_8).map(read -> recoded(word, saved, read)));
        Stream<String> fromWestern = SINGLE_BYTE.stream()
                .filter(read -> read.name().matches("(windows|ISO).*"))
                .map(read -> recoded(word, WESTERN, read));
        Stream<String> others = Stream.of(
                recoded(recoded(word, UTF_8, WESTERN), UTF_8, WESTERN),
                recoded(word, UTF_8, StandardCharsets.US_ASCII),
                recoded(word, StandardCharsets.US_ASCII, UTF_8));
        return Stream.of(fromUnicode, fromOthers, fromWestern, others)
                .flatMap(forms -> forms)
                .flatMap(form -> Stream.of(form, form.replace(LOST, '?')));
    }

    private static String recoded(String text, Charset saved, Charset read) {
        return new String(text.getBytes(saved), read);
    }

    /** Saving as Western European, Windows puts the nearest letter for one that it lacks: Łódź becomes Lódz. */
    static String approximated(String text) {
        CharsetEncoder western = WESTERN.newEncoder();
        return text.codePoints()
                .mapToObj(Character::toString)
                .map(letter -> {
                    int stroked = "ŁłĐđı".indexOf(letter);
                    String bare = stroked >= 0
                            ? "LlÐdi".substring(stroked, stroked + 1)
                            : Normalizer.normalize(letter, Normalizer.Form.NFD).substring(0, 1);
                    return western.canEncode(letter) ? letter : western.canEncode(bare) ? bare : "?";
                })
                .collect(joining());
    }

    static boolean isAscii(String text) {
        return Text.isWithin(text, '\0', '\u007f');
    }
}
