package interco.setup;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import interco.base.Json;
import interco.data.proposal.Action;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One setting that differs between two states of a piece of set-up. */
public record SetupDifference(String setting, String from, String to) {
    public static List<SetupDifference> between(@Nullable String before, @Nullable String after) {
        Map<String, String> old = settings(before);
        Map<String, String> now = settings(after);
        return Stream.concat(old.keySet().stream(), now.keySet().stream())
                .distinct()
                .map(name -> new SetupDifference(name, old.getOrDefault(name, ""), now.getOrDefault(name, "")))
                .filter(difference -> !difference.from.equals(difference.to))
                .toList();
    }

    /** What a proposed act would change of some set-up. None for other acts, and for a removal. */
    public static List<SetupDifference> of(Action action) {
        return action.asked() != null
                        && EnumSet.of(Action.Kind.TABLE, Action.Kind.TOPIC, Action.Kind.SUBSCRIPTION, Action.Kind.SYNC)
                                .contains(action.kind())
                ? between(action.before(), action.asked())
                : List.of();
    }

    private static Map<String, String> settings(@Nullable String json) {
        Map<String, String> settings = new LinkedHashMap<>();
        if (json != null) {
            flatten(Json.read(json, JsonNode.class), "", settings);
        }
        return settings;
    }

    /** A list's members go by what they are about, so that one added in front doesn't make all the rest differ. */
    private static void flatten(JsonNode node, String name, Map<String, String> settings) {
        if (node.isObject() && !node.isEmpty()) {
            node.forEachEntry(
                    (member, value) -> flatten(value, name.isEmpty() ? member : name + " › " + member, settings));
        } else if (node.path(0).isObject()) {
            node.forEach(item -> flatten(
                    item,
                    name + " › "
                            + Stream.of("code", "table", "target", "source", "remote")
                                    .filter(item::hasNonNull)
                                    .findFirst()
                                    .map(member -> item.get(member).asText())
                                    .orElse(""),
                    settings));
        } else if (!node.isNull()) {
            settings.put(
                    name,
                    node.isObject()
                            ? "(all)"
                            : node.isArray()
                                    ? node.valueStream().map(JsonNode::asText).collect(joining(", "))
                                    : node.asText());
        }
    }
}
