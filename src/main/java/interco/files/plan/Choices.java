package interco.files.plan;

import static java.util.stream.Collectors.joining;

import interco.base.Fault;
import interco.base.Faults;
import interco.base.Json;
import interco.base.Text;
import interco.doubt.Doubt;
import interco.files.read.Separator;
import interco.files.spelling.DateOrder;
import interco.files.spelling.DecimalMark;
import java.nio.charset.Charset;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * What a person or a program has said about an import, under the names of the API's parameters. What isn't said is
 * detected. A name such as {@code decimal.Price} speaks of one column, or of one sheet.
 */
@Json.Stored
public record Choices(Map<String, List<String>> given) {
    public enum Mode {
        MERGE,
        REPLACE,
        COMPARE
    }

    public static final Choices NONE = new Choices(Map.of());

    /** As a header row or as a type: there is none. */
    public static final String WITHOUT = "none";

    private static final int LONGEST = 255;
    private static final Set<String> PLAIN = Set.of(
            "filename",
            "table",
            "name",
            "sheet",
            "key",
            "mode",
            "encoding",
            "separator",
            "headerRow",
            "lastRow",
            "decimal",
            "dates",
            "timeZone",
            "nullAsEmpty",
            "skipBadRows",
            "override",
            "accept",
            "repair");
    private static final Set<String> REPEATED = Set.of("key", "sheet", "accept", "repair");
    private static final Set<String> QUALIFIED = Set.of("column", "type", "decimal", "dates", "table", "key");

    public static Choices parse(Map<String, List<String>> parameters) {
        Faults faults = new Faults();
        parameters.forEach((name, values) -> {
            String stem = name.split("\\.", 2)[0];
            if (!(name.contains(".") ? QUALIFIED : PLAIN).contains(stem) || !Text.isOneLine(name)) {
                faults.add(Fault.of("An import has no parameter %s.".formatted(Text.quote(name))));
            } else if (values.size() > 1 && !REPEATED.contains(stem)) {
                faults.add(name, "%s is given more than once.".formatted(Text.quote(name)));
            } else if (values.stream().anyMatch(value -> value.length() > LONGEST || !Text.isOneLine(value))) {
                faults.add(name, "%s must be one line of up to %d characters.".formatted(Text.quote(name), LONGEST));
            } else {
                values.stream()
                        .filter(value -> !value.isEmpty())
                        .forEach(value -> expectation(stem, value)
                                .ifPresent(expected -> faults.add(
                                        name,
                                        "%s is %s, and must be %s.".formatted(name, Text.quote(value), expected))));
            }
        });
        faults.refuseIfAny();
        return new Choices(Map.copyOf(parameters));
    }

    /** What a value should have been, if it is wrong. */
    private static Optional<String> expectation(String stem, String value) {
        return switch (stem) {
            case "mode" -> oneOf(Mode.class, value);
            case "accept", "repair" -> Doubt.expectation(Doubt.OF_IMPORTS, value);
            case "separator" -> oneOf(Separator.class, value);
            case "decimal" -> oneOf(DecimalMark.class, value);
            case "dates" -> oneOf(DateOrder.class, value);
            case "type" ->
                unless(
                        value.matches("text|integer|decimal|boolean|date|datetime|choice|none"),
                        "one of text, integer, decimal, boolean, date, datetime, none");
            case "headerRow" -> unless(value.matches("[1-9]\\d{0,6}|none"), "a row's number, or none");
            case "lastRow" -> unless(value.matches("[1-9]\\d{0,7}"), "a row's number");
            case "nullAsEmpty", "skipBadRows", "override" -> unless(value.matches("true|false"), "true or false");
            case "timeZone" ->
                unless(
                        ZoneId.getAvailableZoneIds().contains(value) || value.matches("[+-](0\\d|1[0-4]):[0-5]\\d"),
                        "a zone such as Europe/Berlin or UTC, or an offset such as +01:00");
            case "encoding" ->
                unless(
                        value.matches("\\p{Alnum}[\\w.:-]*") && Charset.isSupported(value),
                        "an encoding such as UTF-8 or windows-1250");
            default -> Optional.empty();
        };
    }

    private static <E extends Enum<E>> Optional<String> oneOf(Class<E> type, String value) {
        return unless(
                Text.constant(type, value).isPresent(),
                "one of "
                        + Arrays.stream(type.getEnumConstants()).map(Text::word).collect(joining(", ")));
    }

    private static Optional<String> unless(boolean sound, String expectation) {
        return sound ? Optional.empty() : Optional.of(expectation);
    }

    /** These choices, with others in the place of those of the same name. */
    public Choices with(Map<String, List<String>> others) {
        Map<String, List<String>> all = new HashMap<>(given);
        all.putAll(others);
        return parse(all);
    }

    public Choices only(Predicate<String> names) {
        Map<String, List<String>> kept = new HashMap<>(given);
        kept.keySet().removeIf(names.negate());
        return new Choices(kept);
    }

    public List<String> all(String name) {
        return given.getOrDefault(name, List.of()).stream()
                .filter(value -> !value.isEmpty())
                .toList();
    }

    public Optional<String> one(String name) {
        return all(name).stream().findFirst();
    }

    public <E extends Enum<E>> Optional<E> constant(String name, Class<E> type) {
        return one(name).flatMap(word -> Text.constant(type, word));
    }

    public Optional<Boolean> flag(String name) {
        return one(name).map(Boolean::valueOf);
    }

    public String filename() {
        return one("filename").orElse("");
    }

    public Mode mode() {
        return constant("mode", Mode.class).orElse(Mode.MERGE);
    }

    public boolean skipsBadRows() {
        return flag("skipBadRows").orElse(false);
    }

    public boolean overrides() {
        return flag("override").orElse(false);
    }

    public boolean repairs(Suspicion suspicion) {
        return suspicion.repair() != null && all("repair").contains(Text.word(suspicion.doubt()));
    }

    public boolean accepts(Doubt doubt) {
        return all("accept").contains(Text.word(doubt));
    }

    /** The choices as they hold for one sheet, whose own table and key go before the general ones. */
    Choices forSheet(String sheet) {
        Map<String, List<String>> all = new HashMap<>(given);
        if (all("sheet").size() > 1) {
            all.keySet().removeAll(Set.of("table", "name", "key"));
        }
        for (String name : List.of("table", "key")) {
            if (given.containsKey(name + "." + sheet)) {
                all.put(name, all(name + "." + sheet));
            }
        }
        return new Choices(all);
    }
}
