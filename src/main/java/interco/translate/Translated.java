package interco.translate;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import interco.base.Refusal;
import interco.base.Text;
import interco.data.table.Catalog;
import interco.data.table.Table;
import interco.db.Tx;
import interco.markup.EditableBody;
import interco.markup.Spot;
import interco.markup.Xml;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What translations make of a body.
 *
 * @param body null where it can't be translated
 * @param obstacle why it can't, in whole sentences
 * @param codes each code that was found, once for each translation, in the body's order
 * @param awaited some of the codes that stand in the way. It is worth another try once one of them has other translations.
 */
@SuppressWarnings("ArrayRecordComponent") // Bodies are large, and never compared.
public record Translated(byte @Nullable [] body, @Nullable String obstacle, List<Code> codes, List<Code> awaited) {
    private static final int MOST_AWAITED = 20;
    private static final int MOST_NAMED = 5;
    private static final int MOST_CODES = 200_000;

    /** One code, with what master data has for it. */
    public record Code(Translation by, String before, List<String> after) {
        public boolean isClear() {
            return after.size() == 1;
        }

        String whyUnclear(Catalog catalog) {
            return after.isEmpty()
                    ? "%s has no translation %s.".formatted(Text.quote(before), by.words(catalog))
                    : "%s has several translations %s: %s."
                            .formatted(
                                    Text.quote(before),
                                    by.words(catalog),
                                    Text.some(after.stream().map(Text::quote).toList()));
        }
    }

    public static Translated of(Tx tx, byte[] bytes, String contentType, List<Translation> all) {
        boolean xml = Xml.is(contentType, "xml");
        List<Translation> fitting = all.stream()
                .filter(one -> xml ? one.xpath() != null : Xml.is(contentType, "json") && one.pointer() != null)
                .toList();
        if (contentType.matches("(?i)(multipart/signed|application/(jose|jwt|(x-)?pkcs7)).*")) {
            return signed();
        }
        if (fitting.isEmpty()) {
            return refused(
                    "The flow's paths are for %s, and its body is %s."
                            .formatted(
                                    all.get(0).xpath() != null ? "XML" : "JSON",
                                    contentType.equals("text/plain")
                                            ? "plain text, or is not well formed"
                                            : contentType),
                    List.of());
        }
        try {
            EditableBody body = EditableBody.of(
                    bytes, contentType, fitting.stream().map(Translation::path).toList());
            return body.isSigned() ? signed() : of(tx, body, fitting);
        } catch (Refusal refusal) {
            return refused(refusal.detail(), List.of());
        }
    }

    private static Translated of(Tx tx, EditableBody body, List<Translation> translations) {
        List<Map<String, List<String>>> found = new ArrayList<>();
        List<Code> codes = new ArrayList<>();
        for (Translation translation : translations) {
            List<String> given = body.spots().stream()
                    .filter(spot -> spot.path() == found.size())
                    .map(Spot::value)
                    .distinct()
                    .limit(MOST_CODES + 1)
                    .toList();
            if (codes.size() + given.size() > MOST_CODES) {
                return refused("It has more than %s different codes.".formatted(Text.number(MOST_CODES)), List.of());
            }
            Map<String, List<String>> looked = Lookup.of(tx, translation, given);
            found.add(looked);
            given.forEach(code -> codes.add(new Code(translation, code, requireNonNull(looked.get(code)))));
        }
        List<Code> unclear = codes.stream().filter(code -> !code.isClear()).toList();
        if (!unclear.isEmpty()) {
            return new Translated(
                    null,
                    unclear.stream()
                                    .limit(MOST_NAMED)
                                    .map(code -> code.whyUnclear(Catalog.of(tx)))
                                    .collect(joining(" "))
                            + (unclear.size() > MOST_NAMED
                                    ? " So it is with %s more.".formatted(Text.number(unclear.size() - MOST_NAMED))
                                    : ""),
                    codes,
                    first(unclear));
        }
        try {
            byte[] edited = body.with(spot ->
                    requireNonNull(found.get(spot.path()).get(spot.value())).get(0));
            return new Translated(edited, null, codes, List.of());
        } catch (Refusal refusal) {
            return refused(refusal.detail(), codes);
        }
    }

    private static Translated signed() {
        return refused("Its body is signed, and a translation would break the signature.", List.of());
    }

    private static Translated refused(String obstacle, List<Code> codes) {
        return new Translated(
                null,
                obstacle,
                codes,
                first(codes.stream()
                        .sorted(Comparator.comparing(code -> Xml.canCarry(code.after.get(0))))
                        .toList()));
    }

    /** What is longer than a key is no code, and is not kept. */
    private static List<Code> first(List<Code> codes) {
        return codes.stream()
                .filter(code -> code.before.length() <= Table.LONGEST_KEY && Text.isStorable(code.before))
                .limit(MOST_AWAITED)
                .toList();
    }

    /** Those of some codes that have other translations now. */
    public static Set<Code> outdated(Tx tx, Collection<Code> codes) {
        Set<Code> outdated = new HashSet<>();
        codes.stream().collect(Collectors.groupingBy(Code::by)).forEach((by, its) -> {
            Map<String, List<String>> now =
                    Lookup.of(tx, by, its.stream().map(Code::before).collect(toSet()));
            its.stream()
                    .filter(code -> !code.after.equals(now.get(code.before)))
                    .forEach(outdated::add);
        });
        return outdated;
    }
}
