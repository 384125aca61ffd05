package interco.source.format;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import interco.base.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells by what an event is called whether it changes its records or deletes them. */
public final class EventNames {
    /** In lower case, as X-Shopify-Topic, X-GitHub-Event or Event-Type. */
    private static final Pattern HEADER = Pattern.compile(
            "ce-type|(.+-)?(event|topic|action|operation)(-?(type|name|key))?|x-ms-dynamics-request-name|x-debezium-__op");

    private static final Pattern MEMBER = Pattern.compile(
            "(?i)_{0,2}(type|topic|action|op|operation|(webhook_?)?event(_?(type|name))?|(change|detail|subscription)[-_]?(type|flag))");
    private static final Pattern FLAG = Pattern.compile("(?i)_{0,2}(is_?)?deleted|@(odata\\.)?removed");
    private static final Pattern BETWEEN_WORDS = Pattern.compile("[^\\p{L}\\p{N}]+|(?<=\\p{Ll})(?=\\p{Lu})");
    private static final Pattern VERSION = Pattern.compile("v|v?\\d.*|(alpha|beta|version)\\d*");
    private static final Pattern DELETES = Pattern.compile("deleted?|destroy(ed)?");
    private static final Pattern QUALIFIES =
            Pattern.compile("not?|soft|pre|before|will|to|un|be|for|failed|cancel(l?ed)?");
    private static final Pattern MAY_DELETE = Pattern.compile(
            "d|del|gone|(delet|remov|purg|eras|archiv)(e[ds]?|ing|ion|al|ure)|(destroy|trash|discard|redact|unlink)(ed|s|ing)?|tombstoned?|(gel(ö|oe)scht|supprim|elimin|verwijder).*");

    /** Members that only wrap a record, and don't say what it is. */
    private static final Pattern WRAPPER = Pattern.compile(
            "(?i)|\\d+|data|object|payload|body|detail|record|row|item|entity|resource|value|result|content|attributes|properties|fields|current|previous|before|after|old|new|document|model|message");

    /**
     * What an event does to a record.
     *
     * @param action null where that is unclear
     * @param noun what it is about, by its name
     */
    public record Meaning(SourceSpec.@Nullable Action action, String name, String noun) {}

    private final SourceSpec spec;
    private final Set<String> mapped;

    /** {@code mapped} are the pointers that fill fields. Such a member is data, whatever it is called. */
    public EventNames(SourceSpec spec, Set<String> mapped) {
        this.spec = spec;
        this.mapped = mapped;
    }

    public static boolean isHeader(String name) {
        return HEADER.matcher(name).matches();
    }

    static List<String> in(Map<String, String> headers) {
        return new TreeMap<>(headers)
                .entrySet().stream()
                        .filter(header -> isHeader(header.getKey()))
                        .map(Map.Entry::getValue)
                        .toList();
    }

    public Meaning of(Event event, JsonNode record) {
        if (event.change() != null) {
            return new Meaning(
                    event.change().op().equals("d") ? SourceSpec.Action.DELETE : SourceSpec.Action.CHANGE, "", "");
        }
        List<String> names = new ArrayList<>(event.names());
        if (spec.format() == SourceSpec.Format.JSON) {
            List<String> own =
                    namesIn(record, mapped).stream().filter(one -> !isData(one)).toList();
            List<String> outer = isEnvelope(event, record)
                    ? List.of()
                    : Stream.of(event.envelope(), event.envelope().path("meta"))
                            .flatMap(json -> namesIn(json, Set.of()).stream())
                            .toList();
            // The records of a list may each be an event, whatever the list is called.
            boolean listed = event.data().at(requireNonNull(spec.records())).isArray();
            names.addAll(outer.isEmpty() || (listed && own.stream().anyMatch(EventNames::isDelete)) ? own : outer);
        }
        String name = Text.shortened(String.join(" ", names), SourceSpec.LONGEST_NAME);
        List<String> all = names.stream().flatMap(one -> words(one).stream()).toList();
        String noun = all.size() < 2 ? "" : all.get(all.size() - 2);
        boolean deletes = names.stream().anyMatch(EventNames::isDelete)
                && !isAboutAPart(noun, event, record)
                && !isAboutAnother(noun, event, record);
        if (deletes
                || spec.actionOf(name).isPresent()
                || all.stream().anyMatch(word -> MAY_DELETE.matcher(word).matches())) {
            return new Meaning(spec.actionOf(name).orElse(deletes ? SourceSpec.Action.DELETE : null), name, noun);
        }
        return record.propertyStream()
                .filter(member -> FLAG.matcher(member.getKey()).matches()
                        && !mapped.contains("/" + member.getKey())
                        && (member.getValue().isObject()
                                || member.getValue().asText().matches("(?i)true|1")))
                .map(member -> member.getKey() + ": true")
                .findFirst()
                .map(flag -> new Meaning(
                        spec.actionOf(flag).orElse(flag.matches("(__|@).*") ? SourceSpec.Action.DELETE : null),
                        flag,
                        noun))
                .orElse(new Meaning(SourceSpec.Action.CHANGE, name, noun));
    }

    @SuppressWarnings("ReferenceEquality") // Comparing two large trees for each record would take long.
    private static boolean isEnvelope(Event event, JsonNode record) {
        return event.envelope() == record;
    }

    /** A record's own type or topic may be a thing, such as "Archive box" or "D", and no event. */
    private static boolean isData(String name) {
        return name.contains(" ") || name.equals("D");
    }

    private static List<String> namesIn(JsonNode json, Set<String> data) {
        return json.propertyStream()
                .filter(member -> member.getValue().isTextual()
                        && MEMBER.matcher(member.getKey()).matches())
                .filter(member -> !data.contains("/" + member.getKey())
                        || member.getValue().asText().contains(".deleted"))
                .map(member -> member.getValue().asText())
                .toList();
    }

    /** In lower case, and without the version at the end. */
    private static List<String> words(String name) {
        List<String> words = new ArrayList<>(BETWEEN_WORDS
                .splitAsStream(Text.shortened(name, SourceSpec.LONGEST_NAME))
                .filter(word -> !word.isEmpty())
                .map(word -> word.toLowerCase(Locale.ROOT))
                .toList());
        while (!words.isEmpty() && VERSION.matcher(words.get(words.size() - 1)).matches()) {
            words.remove(words.size() - 1);
        }
        return words;
    }

    private static boolean isDelete(String name) {
        List<String> words = words(name);
        return !words.isEmpty()
                && DELETES.matcher(words.get(words.size() - 1)).matches()
                && (words.size() == 1
                        || !QUALIFIES.matcher(words.get(words.size() - 2)).matches());
    }

    /** A deleted comment comes with its issue, and a deleted image with its product. */
    private boolean isAboutAPart(String noun, Event event, JsonNode record) {
        List<String> path = List.of(requireNonNull(spec.records()).split("/", -1));
        return !noun.isEmpty()
                && Stream.of(noun, noun + "s")
                        .anyMatch(member -> !path.contains(member)
                                && mapped.stream().noneMatch(pointer -> pointer.startsWith("/" + member + "/"))
                                && Stream.of(record, event.data())
                                        .anyMatch(json -> json.path(member).isContainerNode()));
    }

    /** GitHub sends the repository along when a star or a branch is deleted. It names the event in a header. */
    private boolean isAboutAnother(String noun, Event event, JsonNode record) {
        String pointer = requireNonNull(spec.records());
        String member = String.join("", words(pointer.substring(pointer.lastIndexOf('/') + 1)));
        String named = String.join("", words(String.join(" ", event.names())));
        return spec.format() == SourceSpec.Format.JSON
                && !event.names().isEmpty()
                && record.isObject()
                && event.data().at(pointer).isObject()
                && !WRAPPER.matcher(member).matches()
                && !named.contains(member)
                && !noun.startsWith(member);
    }
}
