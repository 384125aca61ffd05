package interco.sync.state;

import static java.util.Objects.requireNonNullElse;

import interco.base.Text;
import interco.broker.spi.Property;
import interco.broker.spi.RemoteRecord;
import interco.data.table.Field;
import interco.data.table.FieldType;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A field and the property that it is kept in step with: how each side spells the other's values, and when two count as the same.
 *
 * @param fromTheirs whether its map was stated from their values to ours
 * @param anyCase whether texts that differ only in case agree
 * @param since the version of the mapping that made it what it is
 */
public record FieldLink(
        Field field,
        Property property,
        FieldType theirType,
        Map<String, String> oursByTheirs,
        Map<String, String> theirsByOurs,
        boolean fromTheirs,
        boolean anyCase,
        int since) {
    private static final Pattern MIDNIGHT = Pattern.compile("T00:00(:00(\\.0+)?)?Z$");
    private static final Pattern NO_FRACTION = Pattern.compile("\\.0+$");

    static FieldLink of(
            Field field, boolean isKey, Property property, Map<String, String> map, boolean fromTheirs, int since) {
        Map<String, String> inverse = new HashMap<>();
        map.forEach((from, to) -> inverse.putIfAbsent(to, from));
        return new FieldLink(
                field,
                property,
                typeOf(property),
                fromTheirs ? map : inverse,
                fromTheirs ? inverse : map,
                fromTheirs,
                property.respells() || (isKey && property.caseless()),
                since);
    }

    public static FieldType typeOf(Property property) {
        return Text.constant(FieldType.class, property.type()).orElse(FieldType.TEXT);
    }

    public int slot() {
        return field.slot();
    }

    public String name() {
        return property.name();
    }

    private static @Nullable String translated(Map<String, String> map, @Nullable String value) {
        String translated = map.isEmpty() ? value : map.getOrDefault(requireNonNullElse(value, ""), value);
        return translated == null || translated.isEmpty() ? null : translated;
    }

    /** A value as a type spells it. One that is none of that type stays as it is, to be refused. */
    private static @Nullable String spelled(FieldType type, List<String> options, @Nullable String value) {
        if (value == null || type == FieldType.TEXT) {
            return value;
        }
        String near = switch (type) {
            case BOOLEAN -> value.equals("1") ? "true" : value.equals("0") ? "false" : value;
            case INTEGER ->
                value.equals("true")
                        ? "1"
                        : value.equals("false")
                                ? "0"
                                : NO_FRACTION.matcher(value).replaceFirst("");
            case DATE -> MIDNIGHT.matcher(value).replaceFirst("");
            case DATETIME -> FieldType.DATE.spell(value) == null ? value : value + "T00:00:00Z";
            case CHOICE ->
                options.contains(value)
                        ? value
                        : options.stream()
                                .filter(value::equalsIgnoreCase)
                                .findFirst()
                                .orElse(value);
            case TEXT, DECIMAL -> value;
        };
        return requireNonNullElse(type.spell(near), value);
    }

    public @Nullable String toOurs(@Nullable String theirs) {
        return spelled(field.type(), field.options(), translated(oursByTheirs, theirs));
    }

    /** Null for a blank. */
    public @Nullable String toTheirs(@Nullable String ours) {
        return spelled(theirType, property.options(), translated(theirsByOurs, ours));
    }

    /** Why the outside system would not take one of its own spellings. */
    public Optional<String> objection(@Nullable String theirs) {
        return objection(field.label(), property, theirs);
    }

    public static Optional<String> objection(String label, Property property, @Nullable String theirs) {
        return Optional.ofNullable(new Field(
                        0, "", label, typeOf(property), false, property.maxLength(), property.options(), null, Map.of())
                .read(theirs)
                .problem());
    }

    private static boolean same(FieldType type, @Nullable String one, @Nullable String other) {
        return Objects.equals(one, other)
                || (one != null
                        && other != null
                        && (type.isNumber() || type == FieldType.DATETIME)
                        && type.spell(one) != null
                        && type.spell(other) != null
                        && type.compare(one, other) == 0);
    }

    /** Whether two of their values are one. None is the same as their blank. */
    public boolean sameThere(@Nullable String one, @Nullable String other) {
        return same(theirType, one != null ? one : property.blank(), other != null ? other : property.blank());
    }

    /** Whether the two sides have the same, as far as can be told without having written it. A map counts in its own direction. */
    public boolean agrees(@Nullable String ours, RemoteRecord record) {
        String theirs = record.values().get(name());
        String wanted = toTheirs(ours);
        boolean plain = oursByTheirs.isEmpty();
        return ((plain || fromTheirs) && same(field.type(), ours, toOurs(theirs)))
                || ((plain || !fromTheirs)
                        && (sameThere(wanted, theirs)
                                || (wanted == null
                                        ? record.blanks().contains(name())
                                        : anyCase && wanted.strip().equalsIgnoreCase(theirs))));
    }

    /** Whether a record has a value that it was sent, in its system's own spelling: in another case, trimmed, or to a coarser second. */
    public boolean keeps(@Nullable String sent, RemoteRecord record) {
        String theirs = record.values().get(name());
        if (sameThere(sent, theirs)) {
            return true;
        }
        if (sent == null || theirs == null) {
            return sent == null ? record.blanks().contains(name()) : sent.isBlank();
        }
        if (theirType == FieldType.DATETIME && theirType.spell(sent) != null && theirType.spell(theirs) != null) {
            return Duration.between(OffsetDateTime.parse(sent), OffsetDateTime.parse(theirs))
                            .abs()
                            .toSeconds()
                    < 1;
        }
        return folded(sent).equals(folded(theirs));
    }

    /** The form in which their spellings of one key are the same. */
    public static String folded(String text) {
        return text.strip().toUpperCase(Locale.ROOT);
    }
}
