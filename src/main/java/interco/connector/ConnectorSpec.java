package interco.connector;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import interco.base.Fault;
import interco.base.Faults;
import interco.base.Json;
import interco.base.Text;
import interco.broker.spi.Connector;
import interco.broker.spi.Parameter;
import interco.net.Guard;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A connector as the API and the pages state it.
 *
 * @param values by parameter, the secret among them if it is given
 */
public record ConnectorSpec(@Nullable String kind, @Nullable String name, Map<String, String> values) {
    static final String KIND = "kind";
    static final String NAME = "name";

    private static final Set<String> READ_ONLY = Set.of("code", "syncs", "hasSecret");
    private static final int LONGEST = 2000;
    private static final int LONGEST_SECRET = 20_000;
    private static final int MOST_VALUES = 100;
    private static final Pattern HOST =
            Pattern.compile("[A-Za-z0-9]([A-Za-z0-9._-]{0,252})|[\\p{XDigit}.]*:[\\p{XDigit}:.]{1,45}");

    public static ConnectorSpec of(ObjectNode json) {
        Faults faults = new Faults();
        Map<String, String> values = flat(json, faults);
        faults.refuseIfAny();
        return new ConnectorSpec(json.path(KIND).textValue(), json.path(NAME).textValue(), values);
    }

    static Map<String, String> flat(ObjectNode json, Faults faults) {
        Map<String, String> values = new LinkedHashMap<>();
        BiConsumer<String, JsonNode> add = (name, value) -> {
            if (value.isContainerNode()) {
                faults.add(name, Text.quote(name) + " must be a string.");
            } else if (!value.isNull()) {
                values.put(name, value.asText());
            }
        };
        json.forEachEntry((name, value) -> {
            if (name.equals(KIND) || name.equals(NAME) || READ_ONLY.contains(name)) {
                return;
            }
            if (value.isObject()) {
                value.forEachEntry((inner, text) -> add.accept(name + "." + inner, text));
            } else {
                add.accept(name, value);
            }
        });
        return values;
    }

    /** With the defaults, and without what doesn't apply. Where {@code complete}, what the system offers must have been chosen too. */
    ConnectorSpec checked(Connector connector, Guard guard, boolean complete, Faults faults) {
        Map<String, String> checked = new LinkedHashMap<>();
        Set<String> rest = new LinkedHashSet<>(values.keySet());
        for (Parameter parameter : connector.parameters()) {
            List<String> names = parameter.type() == Parameter.Type.PAIRS
                    ? rest.stream()
                            .filter(one -> one.startsWith(parameter.name() + "."))
                            .sorted()
                            .toList()
                    : List.of(parameter.name());
            names.forEach(rest::remove);
            for (String one : parameter.appliesTo(checked) ? names : List.<String>of()) {
                String value = tidy(parameter, values.getOrDefault(one, ""));
                if (!value.isEmpty()) {
                    checked.put(one, value);
                    objection(parameter, one, value).ifPresent(objection -> faults.add(parameter.name(), objection));
                } else if (parameter.required() && (complete || parameter.type() != Parameter.Type.OFFERED)) {
                    faults.add(parameter.name(), parameter.label() + " is needed.");
                }
            }
        }
        rest.forEach(unknown -> faults.add(
                unknown,
                "%s is not a known member. Known here: kind, name, %s."
                        .formatted(
                                Text.quote(unknown),
                                connector.parameters().stream()
                                        .map(Parameter::name)
                                        .collect(joining(", ")))));
        if (checked.size() > MOST_VALUES) {
            faults.add(Fault.of("A connector can have 100 values at most."));
        }
        if (faults.isEmpty()) {
            connector.objections(checked).forEach(faults::add);
            judgeAddresses(connector, checked, guard, faults);
        }
        return new ConnectorSpec(connector.name(), name, checked);
    }

    /** People paste addresses with the spaces of a company's name in them. A secret stays as it is. */
    private static String tidy(Parameter parameter, String given) {
        String value = parameter.type() == Parameter.Type.SECRET ? given : given.strip();
        return value.isEmpty()
                ? requireNonNullElse(parameter.fallback(), "")
                : parameter.type() == Parameter.Type.URL ? value.replace(" ", "%20") : value;
    }

    private static Optional<String> objection(Parameter parameter, String name, String value) {
        String label = parameter.label();
        if (parameter.type() == Parameter.Type.SECRET) {
            return Optional.of(label + " is too long, or holds a character that can't be stored.")
                    .filter(unfit -> value.length() > LONGEST_SECRET || !Text.isStorable(value));
        }
        if (name.length() + value.length() > LONGEST || !Text.isOneLine(name + value)) {
            return Optional.of(label + " must be one line of up to 2,000 characters.");
        }
        return Optional.ofNullable(
                switch (parameter.type()) {
                    case HOST ->
                        HOST.matcher(value).matches()
                                ? null
                                : label + " must be a name or an IP address, and nothing else.";
                    case PORT ->
                        value.matches("[1-9]\\d{0,4}") && Integer.parseInt(value) <= 65_535
                                ? null
                                : label + " must be a number from 1 to 65535.";
                    case CHOICE ->
                        parameter.options().containsKey(value)
                                ? null
                                : "%s must be one of %s."
                                        .formatted(
                                                label,
                                                String.join(
                                                        ", ",
                                                        parameter.options().keySet()));
                    default -> null;
                });
    }

    private static void judgeAddresses(Connector connector, Map<String, String> values, Guard guard, Faults faults) {
        int port = connector.parameters().stream()
                .filter(parameter -> parameter.type() == Parameter.Type.PORT)
                .flatMap(parameter -> Stream.ofNullable(values.get(parameter.name())))
                .mapToInt(Integer::parseInt)
                .findFirst()
                .orElse(0);
        for (Parameter parameter : connector.parameters()) {
            Optional.ofNullable(values.get(parameter.name()))
                    .flatMap(value -> parameter.type() == Parameter.Type.URL
                            ? guard.objection(value)
                            : parameter.type() == Parameter.Type.HOST ? guard.objection(value, port) : Optional.empty())
                    .ifPresent(objection -> faults.add(parameter.name(), objection));
        }
    }

    /** Stands for where the secret would be sent. */
    String address(Connector connector) {
        return connector.name()
                + connector.parameters().stream()
                        .filter(Parameter::address)
                        .map(parameter -> "\n" + tidy(parameter, values.getOrDefault(parameter.name(), "")))
                        .collect(joining());
    }

    ConnectorSpec with(String parameter, String value) {
        Map<String, String> more = new LinkedHashMap<>(values);
        more.put(parameter, value);
        return new ConnectorSpec(kind, name, more);
    }

    /** Without the secret. */
    ObjectNode json(Connector connector) {
        ObjectNode json = Json.MAPPER.createObjectNode().put(KIND, kind).put(NAME, name);
        values.forEach((parameter, value) -> {
            String[] parts = parameter.split("\\.", 2);
            if (parts.length == 2) {
                json.withObjectProperty(parts[0]).put(parts[1], value);
            } else if (connector.parameters().stream()
                    .anyMatch(one -> one.name().equals(parameter) && one.type() == Parameter.Type.PORT)) {
                json.put(parameter, Integer.parseInt(value));
            } else if (!parameter.equals(Connector.SECRET)) {
                json.put(parameter, value);
            }
        });
        return json;
    }
}
